#!/bin/sh
# Fails if an #include runs against the layers of docs/architecture.md. Run it from the project's root.
status=0

# forbid PATH PATTERN: nothing below PATH includes a file whose path starts with the pattern.
forbid() {
    if grep -rnE "^#include \"($2)" "$1"; then
        echo "error: $1 may not include these" >&2
        status=1
    fi
}

# private FOLDER PATTERN: only the folder, and the tests, include a file whose path starts with the pattern.
private() {
    if grep -rnE "^#include \"($2)" support spirv_builder frontend postprocess api tools | grep -v "^$1/"; then
        echo "error: only $1 may include these" >&2
        status=1
    fi
}

forbid support 'spirv_builder|frontend|postprocess|api|tools|tests'
forbid spirv_builder 'frontend|postprocess|api|tools|tests'
forbid frontend 'postprocess|api|tools|tests'
forbid frontend/glsl 'frontend/hlsl'
forbid frontend/hlsl 'frontend/glsl'
forbid frontend/check 'frontend/(glsl|hlsl)'
forbid frontend/lower 'frontend/(glsl|hlsl)'
forbid postprocess 'frontend|api|tools|tests'
forbid api 'tools|tests'
forbid tools/sprig 'spirv_builder|frontend|postprocess|tests|api/[^s]'
forbid tools/generate 'spirv_builder|frontend|postprocess|api|tests'
forbid postprocess/features 'postprocess/optimizer'

private spirv_builder 'spirv_builder/(links|global_order|debug/)'
private spirv_builder/evaluate 'spirv_builder/evaluate/'
private spirv_builder/read 'spirv_builder/read/reader'
private spirv_builder/text 'spirv_builder/text/'
private spirv_builder/write 'spirv_builder/write/'
private postprocess/features 'postprocess/features/'
private postprocess/optimizer 'postprocess/optimizer/(analysis/|driver|folding|pass|restructure|worklist)'
private postprocess/optimizer/simplify 'postprocess/optimizer/simplify/'
private tools/sprig/system 'tools/sprig/system/'
exit $status
