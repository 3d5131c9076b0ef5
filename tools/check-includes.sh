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
exit $status
