#!/bin/sh
# demo.sh PROGRAM FOLDER: compiles the shaders of testdata/demo/ into the folder, and shows what happened.
set -eu
sprig=$1 out=$2
mkdir -p "$out"

code() { "$sprig" dis "$1" | sed -n '/OpFunction /,$p' | grep Op; }
count() { code "$1" | wc -l; }

printf '%-22s %26s %20s\n' shader 'instructions, -O0 and -O' 'bytes, -O0 and -O'
for shader in testdata/demo/*.vert testdata/demo/*.frag testdata/demo/*.comp testdata/demo/*.hlsl; do
    name=$(basename "$shader")
    "$sprig" "$shader" -o "$out/$name.O0.spv"
    "$sprig" -O "$shader" -o "$out/$name.spv"
    printf '%-22s %18d -> %4d %11d -> %5d\n' "$name" "$(count "$out/$name.O0.spv")" "$(count "$out/$name.spv")" \
        "$(wc -c <"$out/$name.O0.spv")" "$(wc -c <"$out/$name.spv")"
done

printf '\n== tint.frag\n'
sed -n '/^vec4 dim/,$p' testdata/demo/tint.frag
printf '\n== What is left of it after sprig -O\n'
"$sprig" -O --keep-names testdata/demo/tint.frag -o "$out/named.spv"
code "$out/named.spv"

printf '\n== With a mistake in it\n'
sed 's/(tint, 0)/(tnit, 0)/' testdata/demo/tint.frag >"$out/mistake.frag"
if "$sprig" "$out/mistake.frag" -o /dev/null 2>&1; then
    exit 1
fi

"$sprig" explain -O testdata/demo/lighting.frag -o "$out/lighting.html"
printf '\nThe modules are in %s. Open %s/lighting.html to follow a shader through every stage.\n' "$out" "$out"
