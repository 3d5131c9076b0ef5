/* sprig.h: compile GLSL and HLSL to SPIR-V; optimize, reflect, assemble and disassemble modules.
 *
 *     sprig_compiler *compiler = sprig_compiler_new(NULL);
 *     sprig_source source = { "blur.frag", text, strlen(text) };
 *     sprig_options options = { .optimization = SPRIG_OPTIMIZE_SPEED };
 *     const sprig_result *result = sprig_compile(compiler, &source, &options);
 *     fputs(result->messages, stderr);
 *     if (result->status == SPRIG_OK)
 *         use(result->data, result->size);
 *     sprig_compiler_free(compiler);
 *
 * There is no initialization and no shared state: give each thread a compiler of its own. The library never
 * prints, exits or opens a file. It needs 256 KB of stack, and works in any locale.
 */
#ifndef SPRIG_H
#define SPRIG_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SPRIG_VERSION "0.1.0"

#ifdef __GNUC__
#define SPRIG_API __attribute__((visibility("default")))
#else
#define SPRIG_API
#endif

/* ---- Input ---- */

/* Source text, which needs no NUL at its end, or a module in either byte order. */
typedef struct sprig_source {
    const char *path; /* for messages, includes and debug information; may be null */
    const void *data;
    size_t size;
} sprig_source;

/* Finds the file `name` that the file `from` includes, `depth` levels down. What it puts in `found` need only
 * last until it is called again or the compilation ends. On failure it returns false, and may set
 * `found->data` to a string that says why. */
typedef bool sprig_includer(void *user, const char *name, bool is_angled, const char *from, size_t depth,
                            sprig_source *found);

/* ---- Options: zero is the default of each ---- */

typedef enum sprig_language {
    SPRIG_LANGUAGE_AUTOMATIC, /* a module by its first word; .hlsl, .spv, .spvasm; or else GLSL */
    SPRIG_LANGUAGE_GLSL,
    SPRIG_LANGUAGE_HLSL,
    SPRIG_LANGUAGE_SPIRV,
    SPRIG_LANGUAGE_ASSEMBLY
} sprig_language;

typedef enum sprig_stage {
    SPRIG_STAGE_AUTOMATIC, /* as the source says, or else its path. In a list of bindings: every stage */
    SPRIG_STAGE_VERTEX,
    SPRIG_STAGE_TESS_CONTROL,
    SPRIG_STAGE_TESS_EVALUATION,
    SPRIG_STAGE_GEOMETRY,
    SPRIG_STAGE_FRAGMENT,
    SPRIG_STAGE_COMPUTE,
    SPRIG_STAGE_TASK,
    SPRIG_STAGE_MESH,
    SPRIG_STAGE_RAY_GENERATION,
    SPRIG_STAGE_INTERSECTION,
    SPRIG_STAGE_ANY_HIT,
    SPRIG_STAGE_CLOSEST_HIT,
    SPRIG_STAGE_MISS,
    SPRIG_STAGE_CALLABLE
} sprig_stage;

typedef enum sprig_output {
    SPRIG_OUTPUT_SPIRV,
    SPRIG_OUTPUT_ASSEMBLY,
    SPRIG_OUTPUT_PREPROCESSED,
    SPRIG_OUTPUT_TOKENS,
    SPRIG_OUTPUT_TREE,
    SPRIG_OUTPUT_FLOW_GRAPHS, /* in Graphviz's language */
    SPRIG_OUTPUT_EXPLANATION  /* every stage as JSON, of which `sprig explain` makes its page */
} sprig_output;

typedef enum sprig_assembly_style {
    SPRIG_ASSEMBLY_FRIENDLY, /* names for types, constants and what the module names */
    SPRIG_ASSEMBLY_RAW,      /* numbers only */
    SPRIG_ASSEMBLY_STABLE    /* for golden files: nothing depends on the numbering of ids */
} sprig_assembly_style;

typedef enum sprig_environment {
    SPRIG_ENVIRONMENT_DEFAULT, /* Vulkan 1.0 for source; for a module, whatever it was made for */
    SPRIG_VULKAN_1_0,
    SPRIG_VULKAN_1_1,
    SPRIG_VULKAN_1_2,
    SPRIG_VULKAN_1_3,
    SPRIG_VULKAN_1_4,
    SPRIG_OPENGL_4_5
} sprig_environment;

/* As in a module's header. */
#define SPRIG_SPIRV(major, minor) ((major) << 16 | (minor) << 8)

typedef enum sprig_optimization {
    SPRIG_OPTIMIZE_NONE,
    SPRIG_OPTIMIZE_SPEED, /* -O */
    SPRIG_OPTIMIZE_SIZE   /* -Os */
} sprig_optimization;

typedef enum sprig_debug {
    SPRIG_DEBUG_NONE,
    SPRIG_DEBUG_LINES,             /* -g: names, source text and OpLine */
    SPRIG_DEBUG_VARIABLES,         /* -gV: NonSemantic.Shader.DebugInfo.100 */
    SPRIG_DEBUG_VARIABLES_AND_TEXT /* -gVS: that, with the source text */
} sprig_debug;

typedef struct sprig_macro {
    const char *name;  /* may have a parameter list */
    const char *value; /* null undefines it */
} sprig_macro;

typedef enum sprig_resource_class {
    SPRIG_RESOURCE_SAMPLER, /* HLSL's s registers */
    SPRIG_RESOURCE_TEXTURE, /* t */
    SPRIG_RESOURCE_IMAGE,
    SPRIG_RESOURCE_UNIFORM_BUFFER, /* b */
    SPRIG_RESOURCE_STORAGE_BUFFER,
    SPRIG_RESOURCE_UAV /* u */
} sprig_resource_class;

#define SPRIG_ANY_SET UINT32_MAX

/* Added to the bindings of one class of resource. Of those that apply, the last counts. */
typedef struct sprig_binding_shift {
    sprig_stage stage;
    sprig_resource_class resources;
    uint32_t set; /* or SPRIG_ANY_SET */
    uint32_t shift;
} sprig_binding_shift;

/* DXC's -fvk-t-shift and its kin. */
typedef struct sprig_register_shift {
    char letter;    /* b, s, t or u */
    uint32_t space; /* or SPRIG_ANY_SET */
    uint32_t shift;
} sprig_register_shift;

/* Where the HLSL resource with a register such as "t3" goes. */
typedef struct sprig_register_binding {
    sprig_stage stage;
    const char *name;
    uint32_t set, binding;
} sprig_register_binding;

/* The value of a GLSL constant such as gl_MaxDrawBuffers, named without the "gl_". */
typedef struct sprig_limit {
    const char *name;
    int32_t value;
} sprig_limit;

typedef enum sprig_hlsl_layout {
    SPRIG_HLSL_LAYOUT_DEFAULT, /* DXC's relaxed std140 and std430 */
    SPRIG_HLSL_LAYOUT_DIRECTX,
    SPRIG_HLSL_LAYOUT_OPENGL,
    SPRIG_HLSL_LAYOUT_SCALAR
} sprig_hlsl_layout;

/* Each list is a pointer and a count. Nothing is kept after the call. */
typedef struct sprig_options {
    sprig_language language;
    sprig_stage stage;
    sprig_stage default_stage; /* in place of what the path tells */
    sprig_output output;
    sprig_assembly_style assembly_style;
    sprig_environment environment;
    uint32_t spirv_version;       /* SPRIG_SPIRV(1, 4), say; by default the environment's highest */
    const char *entry_point;      /* the HLSL function; "main" by default */
    const char *entry_point_name; /* its name in the module, where that is to differ */
    bool reflects;                /* fills in `reflection` of the result */

    const sprig_macro *macros;
    size_t macro_count;
    sprig_includer *includer;
    void *includer_user;

    sprig_optimization optimization;
    /* Run in order before that, and spelt as for `sprig opt`: "--freeze-spec-const", "--ccp", "-O". */
    const char *const *passes;
    size_t pass_count;
    bool preserves_bindings, preserves_interface, preserves_spec_constants;
    bool reports_time; /* adds the time of each pass to `messages` */

    /* A stage is "build", "prune" or a pass without its dashes. */
    const char *print_after; /* adds the code to `messages` after this stage, or after "all" that change it */
    const char *stop_after;  /* the assembly or flow graphs are those after the first run of this stage */
    bool prints_remarks;     /* adds to `messages` why each pass did what it did */

    sprig_debug debug;
    const char *command_line; /* recorded in debug information */
    bool keeps_names;         /* when optimizing source without debug information */

    bool ignores_warnings, warnings_are_errors, warns_unreachable_code;
    bool colours_messages;

    bool binds_automatically, maps_locations_automatically, combines_image_samplers;
    const sprig_binding_shift *shifts;
    size_t shift_count;
    const sprig_register_binding *registers;
    size_t register_count;
    const sprig_register_shift *register_shifts;
    size_t register_shift_count;

    bool inverts_y, clamps_nan;
    /* If there are any, a module that needs another extension is an error. "KHR" stands for all SPV_KHR_. */
    const char *const *allowed_extensions;
    size_t allowed_extension_count;

    uint32_t glsl_version; /* overrides #version */
    bool glsl_es;          /* goes with `glsl_version` */
    bool glsl_uses_hlsl_offsets;
    const sprig_limit *limits;
    size_t limit_count;

    uint32_t hlsl_version; /* 2016 to 2021, the default */
    sprig_hlsl_layout hlsl_layout;
    bool hlsl_iomap, hlsl_16bit_types, hlsl_functionality1, hlsl_row_major;
} sprig_options;

/* ---- Reflection ---- */

/* A block, one of its members, or any other variable. */
typedef struct sprig_variable {
    const char *name;           /* empty where the module has none */
    const char *type;           /* as GLSL spells it, or a struct's name; of the elements, for an array */
    const uint32_t *dimensions; /* of an array, outermost first; 0 for a runtime array */
    size_t dimension_count;
    uint32_t offset, size; /* bytes, within blocks; a runtime array adds none */
    uint32_t array_stride, matrix_stride;
    bool is_row_major;
    const struct sprig_variable *members;
    size_t member_count;
} sprig_variable;

typedef struct sprig_binding {
    sprig_variable variable;
    uint32_t set, binding;
    uint32_t descriptor_type; /* a VkDescriptorType */
} sprig_binding;

typedef struct sprig_location {
    sprig_variable variable;
    uint32_t location, component;
} sprig_location;

typedef struct sprig_entry_point {
    const char *name;
    sprig_stage stage;
    uint32_t workgroup_size[3];             /* zeros for a stage without one */
    const sprig_location *inputs, *outputs; /* without built-ins */
    size_t input_count, output_count;
} sprig_entry_point;

typedef struct sprig_spec_constant {
    const char *name, *type;
    uint32_t id, size;
    uint64_t default_bits;
    const char *default_text;
} sprig_spec_constant;

typedef struct sprig_reflection {
    const sprig_entry_point *entry_points;
    size_t entry_point_count;
    const sprig_binding *bindings; /* by set, then binding */
    size_t binding_count;
    const sprig_variable *push_constants;
    size_t push_constant_count;
    const sprig_spec_constant *spec_constants;
    size_t spec_constant_count;
} sprig_reflection;

/* ---- Results ---- */

typedef enum sprig_status { SPRIG_OK, SPRIG_FAILED, SPRIG_OUT_OF_MEMORY } sprig_status;

typedef enum sprig_severity { SPRIG_NOTE, SPRIG_WARNING, SPRIG_ERROR } sprig_severity;

/* A note belongs to the error or warning before it. */
typedef struct sprig_diagnostic {
    sprig_severity severity;
    const char *path;
    uint32_t line, column; /* from 1; zero where there is no place in a text */
    const char *message;
} sprig_diagnostic;

/* It belongs to the compiler, and lasts until the next call with that compiler, whose input `data` may be. */
typedef struct sprig_result {
    sprig_status status;
    const void *data; /* aligned words, or text with a NUL after it; null on failure */
    size_t size;      /* in bytes */

    const char *messages; /* all diagnostics as a person reads them; never null */
    const sprig_diagnostic *diagnostics;
    size_t diagnostic_count;

    const char *const *files; /* the paths of the source and of all that it included, each once */
    size_t file_count;
    const sprig_reflection *reflection;
    const char *const *graphs; /* those that an explanation names by index, in Graphviz's language */
    size_t graph_count;
} sprig_result;

/* ---- Calls ---- */

/* `allocate` aligns as malloc does, and returns null when it fails. */
typedef struct sprig_allocator {
    void *(*allocate)(void *user, size_t size);
    void (*release)(void *user, void *memory);
    void *user;
} sprig_allocator;

/* Holds the memory that one call after another reuses. */
typedef struct sprig_compiler sprig_compiler;

/* A null allocator means malloc and free. Returns null if there is no memory. */
SPRIG_API sprig_compiler *sprig_compiler_new(const sprig_allocator *allocator);
SPRIG_API void sprig_compiler_free(sprig_compiler *compiler);

/* These three never return null, and take null for the default options. */

/* Compiles source. Given a module or assembly, it prunes it and optimizes or specializes it as asked. */
SPRIG_API const sprig_result *sprig_compile(sprig_compiler *compiler, const sprig_source *source,
                                            const sprig_options *options);
/* Translate word for word between a module and the standard assembly syntax. */
SPRIG_API const sprig_result *sprig_assemble(sprig_compiler *compiler, const sprig_source *text,
                                             const sprig_options *options);
SPRIG_API const sprig_result *sprig_disassemble(sprig_compiler *compiler, const sprig_source *module,
                                                const sprig_options *options);

/* The messages, as text, in the buffer that `module` has filled after --inst-debug-printf. `module` is the
 * original, from before that pass. A warning tells of messages that did not fit. Never returns null. */
SPRIG_API const sprig_result *sprig_printf_messages(sprig_compiler *compiler, const sprig_source *module,
                                                    const sprig_source *buffer);

/* What a file's name tells: "a.frag" and "a.frag.hlsl" have a stage; "a.glsl" has SPRIG_STAGE_AUTOMATIC. */
SPRIG_API sprig_language sprig_language_of_path(const char *path);
SPRIG_API sprig_stage sprig_stage_of_path(const char *path);
/* The stage's usual extension, such as "frag"; null for anything else. */
SPRIG_API const char *sprig_stage_name(sprig_stage stage);

typedef struct sprig_pass {
    const char *option;   /* "--ccp" */
    const char *argument; /* such as "[=N]", or empty */
    const char *summary;
} sprig_pass;

/* Each of the optimizer's passes in turn; false after the last. */
SPRIG_API bool sprig_describe_pass(size_t index, sprig_pass *pass);
/* Whether `passes` may hold this: one of those, with or without an argument, or spirv-opt's name for one. */
SPRIG_API bool sprig_is_pass(const char *option);

/* SPRIG_VERSION of the library that is loaded. */
SPRIG_API const char *sprig_version(void);

#ifdef __cplusplus
}
#endif

#endif
