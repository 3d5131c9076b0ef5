/* options.h: the options that only HLSL has. All zeros are DXC's defaults. */
#ifndef FRONTEND_HLSL_OPTIONS_H
#define FRONTEND_HLSL_OPTIONS_H

#include <stdbool.h>
#include <stdint.h>

typedef enum { HLSL_LAYOUT_RELAXED, HLSL_LAYOUT_DIRECT3D, HLSL_LAYOUT_OPENGL, HLSL_LAYOUT_SCALAR } HlslLayout;

#define HLSL_ALL_SPACES UINT32_MAX

/* DXC's -fvk-t-shift and its kin. */
typedef struct RegisterShift {
    char letter; /* b, s, t or u */
    uint32_t shift, space;
} RegisterShift;

/* glslc's -fresource-set-binding. */
typedef struct RegisterBinding {
    const char *name; /* such as "t4" */
    uint32_t set, binding;
} RegisterBinding;

typedef struct HlslOptions {
    uint32_t version; /* -HV; zero for 2021 */
    HlslLayout layout;
    bool has_16bit_types;
    bool packs_row_major;    /* -Zpr */
    bool has_functionality1; /* semantics and counter buffers are decorated */
    bool maps_by_register;   /* -fhlsl-iomap: the binding bases go by t, s, u and b */
    const RegisterShift *shifts;
    const RegisterBinding *register_bindings; /* those of this stage */
    uint32_t shift_count, register_binding_count;
} HlslOptions;

#endif
