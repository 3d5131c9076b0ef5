#!/bin/sh
# check.sh: keeps the course true. It works in a copy of the project, and reuses what MODE has built.
set -eu
mode=${MODE:-debug}
sprig=build/$mode/sprig
objects=build/$mode
[ "$mode" != release ] || sprig=build/sprig objects=build/program
tick='`'
fence=$tick$tick$tick

fail() {
    echo "$lesson: $1" >&2
    exit 1
}

build() {
    make -s -j"$(nproc)" MODE="$mode" BUILD=build
}

# What is in backquotes and looks like a path, or like a C name with an underscore, must exist.
check_names() {
    grep -o "${tick}[^$tick ]*$tick" "$lesson/README.md" | tr -d "$tick" | while read -r name; do
        case $name in
        *[!a-zA-Z0-9_./-]*) ;;
        */*) [ -e "$name" ] || fail "there is no $name" ;;
        *_*) grep -rqw -- "$name" support spirv_builder frontend postprocess "$lesson"/solution.* || fail "nothing is called $name" ;;
        esac
    done
}

run_commands() {
    sed -n "/^${fence}sh/,/^$fence/{/^$fence/!p;}" "$lesson/README.md" | sed "s|^build/sprig|$sprig|" >commands.sh
    [ -s commands.sh ] || fail "it has no commands"
    sh -e commands.sh >log 2>&1 || fail "a command failed: $(tail -n 5 log)"
}

# A solution is a patch, or a pass whose head comment has its row for the table.
apply_solution() {
    if [ -e "$lesson/solution.patch" ]; then
        patch -s -p1 <"$lesson/solution.patch" || fail "the solution no longer applies"
        return
    fi
    cp "$lesson/solution.c" "postprocess/optimizer/lesson_$(basename "$lesson").c"
    sed -n 's/^ \* Row: *//p' "$lesson/solution.c" >row
    sed -i '/clang-format off/r row' postprocess/optimizer/pass_table.h
}

cd "$(dirname "$0")/../.."
copy=$(mktemp -d)
trap 'rm -rf "$copy"' EXIT
build
cp -a --parents Makefile api docs frontend postprocess spirv_builder support tests tools build/generated \
    "$objects/objects" "$objects/flags.stamp" "$sprig" "$copy"
cd "$copy"

for lesson in docs/course/[0-9]*; do
    check_names
    run_commands
    ! "$sprig" golden "$lesson/exercise" >log || fail "the exercise passes without a solution"
done
for lesson in docs/course/[0-9]*; do
    apply_solution
done
build
for lesson in docs/course/[0-9]*; do
    "$sprig" golden "$lesson/exercise" >log || fail "the exercise fails with the solutions: $(cat log)"
done
echo "the course's commands work, and each exercise fails before its solution and passes after"
