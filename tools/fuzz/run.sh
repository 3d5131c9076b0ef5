#!/bin/bash
# Fuzzes one target, seeded from testdata/, and validates each module that a front end made of the corpus.
# `make fuzz` runs it. Usage: run.sh BUILD_FOLDER TARGET SECONDS [libFuzzer option...]
set -euo pipefail
build=$1 target=$2 seconds=$3
shift 3
work=$build/fuzz/$target
mkdir -p "$work/seeds" "$work/corpus"
export FUZZ_TARGET=$target

# The low bits of an input's first byte; see target.c.
stage_of() {
    local stage number=0
    for stage in vert tesc tese geom frag comp task mesh rgen rint rahit rchit rmiss rcall; do
        [[ $1 == *."$stage"* ]] && break
        number=$((number + 1))
    done
    if [ "$number" -lt 14 ]; then echo "$number"; elif grep -q numthreads "$1"; then echo 5; else echo 4; fi
}

seed_from() {
    local debug=()
    [[ $1 == *.spvasm || $(($2 & 32)) == 0 ]] || debug=(-gVS)
    case $target:$1 in
    reader:*) "$build/sprig" "${debug[@]}" --target-env=vulkan1.3 "$1" -o - ;;
    assembler:*) "$build/sprig" "${debug[@]}" --target-env=vulkan1.3 -S "$1" -o - ;;
    *.spvasm | glsl:*.hlsl) false ;;
    hlsl:*) [[ $1 == *.hlsl ]] && cat "$1" ;;
    *) cat "$1" ;;
    esac
}

count=0
while read -r file; do
    count=$((count + 1))
    choice=$(($(stage_of "$file") + 16 + count % 2 * 32 + 64))
    { printf '%b' "\\0$(printf %o "$choice")" && seed_from "$file" "$choice" 2>/dev/null; } >"$work/seeds/$count" ||
        rm "$work/seeds/$count"
done < <(find testdata -type f ! -name '*.golden' ! -name '*.md' | sort)

# The programs that the generator writes use much of each language, and all of them compile.
if [ "$target" = glsl ] || [ "$target" = hlsl ]; then
    for number in $(seq 0 63); do
        program=$("$build/random-programs" -p -x "$target" -s "$number" -n 1)
        [ -z "$program" ] || printf '\325%s\n' "$program" >"$work/seeds/random$number"
    done
fi

"$build/fuzz/target" -max_total_time="$seconds" -max_len=16384 -mutate_depth=2 -timeout=10 -rss_limit_mb=2048 \
    -artifact_prefix="$work/" "$@" "$work/corpus" "$work/seeds"

rm -rf "$work/modules"
mkdir "$work/modules"
FUZZ_MODULES=$work/modules "$build/fuzz/target" -runs=0 "$work/corpus" "$work/seeds" 2>/dev/null
status=0
for module in $(find "$work/modules" -name '*.spv' | sort); do
    name=${module%.spv}
    if ! fault=$("${SPIRV_VAL:-spirv-val}" --target-env "vulkan${name##*.vulkan}" --scalar-block-layout "$module" 2>&1); then
        echo "$name.input gives an invalid module: ${fault%%$'\n'*}"
        status=1
    fi
done
exit "$status"
