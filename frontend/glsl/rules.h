/* rules.h: how the files of GLSL's checker call each other. */
#ifndef FRONTEND_GLSL_RULES_H
#define FRONTEND_GLSL_RULES_H

#include "frontend/glsl/syntax.h"
#include "frontend/preprocessor.h"

static inline Stage glsl_stage(const Glsl *glsl)
{
    return glsl->checker.unit->stage;
}

static inline bool glsl_is_for_vulkan(const Glsl *glsl)
{
    return glsl->checker.module->target.client != IR_CLIENT_OPENGL;
}

enum {
    SYMBOL_WORKGROUP_SIZE = SYMBOL_LANGUAGE,
    SYMBOL_VIEW,
    SYMBOL_PRECISION,
    SYMBOL_HEAP_BLOCK,
    SYMBOL_HEAP_MEMBER
};

#define GLSL_ERROR(glsl, position, ...) diag_error((glsl)->checker.diags, position, __VA_ARGS__)

/* extensions.c, directives.c */

/* NO_EXTENSION unless this build supports it. `missing` names what its SPIRV-Headers lack for that, if so. */
Extension glsl_find_extension(const char *name, const char **missing);
void glsl_set_extension(Glsl *glsl, Extension extension, bool is_enabled);
/* Whether the version or an extension has it, whatever the stage. */
bool glsl_has_feature(const Glsl *glsl, Availability availability);
PreprocessorHooks glsl_hooks(Glsl *glsl);
/* Reports a version or stage that is missing, or that do not go together. */
void glsl_begin(Glsl *glsl, SourcePosition position);

/* types.c, templates.c */

const char *glsl_spell_type(const Type *type);
bool glsl_declare_built_in_type(Glsl *glsl, Name *name);
void glsl_suggest_type(Suggestion *suggestion);
/* Whether this syntax, in front of a parenthesis, is a type and so a constructor. */
bool glsl_is_type(Glsl *glsl, const Expr *syntax);
Type *glsl_check_type(Glsl *glsl, const Expr *syntax);
Type *glsl_check_template(Glsl *glsl, const Expr *syntax);
/* An opaque type that is the state of a computation, such as a ray query, and not a resource. */
bool glsl_may_be_local(const Type *type);
bool glsl_is_cooperative_matrix(const Type *type);
bool glsl_is_atomic_counter(const Type *type);
/* Reports if the type holds a scalar that may only be stored. */
bool glsl_require_arithmetic(Glsl *glsl, const Type *type, SourcePosition position);
void glsl_update_storage_only_scalars(Glsl *glsl);

/* expression.c, operators.c, constructors.c */

Expr *glsl_check_expression(Checker *checker, const Expr *syntax);
/* Passes on an expression whose value may be read, and reports any other. */
Expr *glsl_readable(Glsl *glsl, Expr *value);
int glsl_conversion_cost(Checker *checker, const Type *from, const Type *to);
Expr *glsl_unary(Checker *checker, TokenKind op, Expr *operand, SourcePosition position);
Expr *glsl_binary(Checker *checker, TokenKind op, Expr *left, Expr *right, SourcePosition position);
Expr *glsl_conditional(Checker *checker, Expr *condition, Expr *if_true, Expr *if_false,
                       SourcePosition position);
Expr *glsl_index(Checker *checker, Expr *base, Expr *index, SourcePosition position);
Expr *glsl_assign(Checker *checker, TokenKind op, Expr *target, Expr *value, SourcePosition position);
Expr *glsl_construct(Glsl *glsl, Type *type, ExprVec arguments, SourcePosition position);
/* Checks and converts an initializer, which may be a list. Its type has the sizes that `type` leaves open. */
Expr *glsl_check_initializer(Glsl *glsl, Type *type, const Expr *syntax);

/* specifiers.c, layouts.c, stage.c */

/* Layout qualifiers that only the checker sees. Most say what kind of thing is declared. */
typedef enum {
    MARK_PUSH_CONSTANT = 1 << 0,
    MARK_BUFFER_REFERENCE = 1 << 1,
    MARK_SHADER_RECORD = 1 << 2,
    MARK_HIT_OBJECT_RECORD = 1 << 3,
    MARK_DESCRIPTOR_HEAP = 1 << 4,
    MARK_TILE_ATTACHMENT = 1 << 5,
    MARK_BUFFER_TYPE = 1 << 6,
    MARK_DESCRIPTOR_STRIDE = 1 << 7, /* these two set `descriptor_stride` */
    MARK_DESCRIPTOR_SIZE = 1 << 8,
    MARK_HEAP_OFFSET = 1 << 9,
} Mark;

/* Of the execution modes in a group, a shader has at most one. */
typedef enum {
    GROUP_NONE,
    GROUP_INPUT_PRIMITIVE,
    GROUP_OUTPUT_PRIMITIVE,
    GROUP_SPACING,
    GROUP_WINDING,
    GROUP_VERTICES,
    GROUP_PRIMITIVES,
    GROUP_INVOCATIONS,
    GROUP_ORIGIN,
    GROUP_DEPTH,
    GROUP_STENCIL_FRONT,
    GROUP_STENCIL_BACK,
    GROUP_INTERLOCK,
    GROUP_DERIVATIVES,
    GROUP_RATE_X,
    GROUP_RATE_Y,
    GROUP_RATE_Z,
    GROUP_SIZE_X,
    GROUP_SIZE_Y,
    GROUP_SIZE_Z,
    GROUP_SIZE_X_ID,
    GROUP_SIZE_Y_ID,
    GROUP_SIZE_Z_ID,
    GROUP_COUNT
} ModeGroup;

/* A layout qualifier that is about the whole shader. */
typedef struct StageLayout {
    const char *name;
    uint16_t mode; /* SpvExecutionMode */
    uint8_t group;
    SpvStorageClass storage; /* it goes on a lone `in` or `out` */
    uint32_t least, most;    /* of its value; if it takes none, `least` counts a primitive's vertices */
    Availability availability;
    const char *variable; /* or else where this variable is redeclared */
} StageLayout;

typedef struct StageChoice {
    const StageLayout *layout;
    uint32_t value;
    SourcePosition position;
} StageChoice;

#define NO_STORAGE SpvStorageClassMax

/* All the qualifiers of one declaration. */
typedef struct Specifiers {
    Qualifiers qualifiers;
    SpvStorageClass storage;
    uint32_t marks;
    uint32_t descriptor_stride;
    Expr *heap_offset;
    Variable *counter; /* from spirv_decorate_id */
    SourcePosition position;
    VEC(StageChoice) choices;
    const Intrinsic *instruction; /* from spirv_instruction */
    bool has_layout, has_spirv_qualifier, has_spirv_storage;
} Specifiers;

void glsl_read_specifiers(Glsl *glsl, const Declaration *declaration, bool is_parameter,
                          Specifiers *specifiers);
void glsl_read_layout(Glsl *glsl, const Annotation *annotation, Specifiers *specifiers);
bool glsl_is_layout_named(const char *written, const char *name);
/* Null if the name is no such qualifier in this stage. NO_STORAGE stands for any. */
const StageLayout *glsl_find_stage_layout(const Glsl *glsl, const char *name, SpvStorageClass storage);
/* Applies the choices of a lone `in` or `out`, or of the redeclaration of `variable`. */
void glsl_apply_choices(Glsl *glsl, const Specifiers *specifiers, const Name *variable);
Expr *glsl_workgroup_size(Glsl *glsl, SourcePosition position);
void glsl_finish_stage(Glsl *glsl);

/* What a declaration may have. */
typedef struct Allowed {
    uint32_t flags, settings, marks;
    bool has_storage, has_packing, has_order, has_choices;
} Allowed;

#define SETTING_BIT(setting) (1U << (setting))

/* Reports the first qualifier that is not allowed. `what` is like "a parameter". */
void glsl_vet_specifiers(Glsl *glsl, const Specifiers *specifiers, Allowed allowed, const char *what);
const char *glsl_flag_name(Qualifier qualifier);
const char *glsl_layout_name(const Specifiers *specifiers, Allowed allowed);
const char *glsl_storage_name(SpvStorageClass storage);
/* Fills in the default precision, and vets a given one. */
void glsl_settle_precision(Glsl *glsl, Qualifiers *qualifiers, Type *type, SourcePosition position);
void glsl_declare_precision(Glsl *glsl, const Declaration *declaration);

/* declarations.c, globals.c, blocks.c, definitions.c */

Stmt *glsl_check_declaration(Checker *checker, const Declaration *declaration);
/* Whether `invariant` may qualify a variable of that storage. */
bool glsl_may_be_invariant(const Glsl *glsl, SpvStorageClass storage);
/* Reports a name that is not the shader's to declare. */
void glsl_vet_name(Glsl *glsl, Name *name, SourcePosition position);
Type *glsl_declare_struct(Glsl *glsl, const Declaration *declaration);
/* `block` is null for a struct. */
void glsl_check_members(Glsl *glsl, Type *structure, const Declaration *first, const Specifiers *block);
Type *glsl_declarator_type(Glsl *glsl, Type *element, const Declarator *declarator);

/* Gives an unsized array its size, in place. */
void glsl_size_array(Glsl *glsl, Type *array, uint32_t count, SourcePosition position);
Allowed glsl_allowed_on_member(SpvStorageClass storage);
Allowed glsl_allowed_on_global(const Glsl *glsl, SpvStorageClass storage, const Type *held);
/* Reports globals that cannot be in one shader together. */
void glsl_finish_globals(Glsl *glsl);
/* Of blocks with that storage; null if they have none. */
Qualifiers *glsl_defaults_for(Glsl *glsl, SpvStorageClass storage);
/* Qualifiers with nothing after them. */
void glsl_declare_defaults(Glsl *glsl, const Specifiers *specifiers);
/* Vets a new global, block or not, and adds it to the interface. It may change the type and storage. */
void glsl_admit_global(Glsl *glsl, Variable *variable, const Specifiers *specifiers);
void glsl_declare_block(Glsl *glsl, const Declaration *declaration);
/* Returns the block that it points at, which may have no members yet. */
Type *glsl_declare_reference(Glsl *glsl, Name *name, SourcePosition position);
/* The type of a reference to a block that is defined as a member of a heap. */
Type *glsl_define_inline_reference(Glsl *glsl, const Declaration *declaration);
/* The images' type with the format that the qualifiers give, which is part of it in SPIR-V. */
Type *glsl_apply_format(Glsl *glsl, Type *type, const Qualifiers *qualifiers, SourcePosition position);
void glsl_declare_function(Glsl *glsl, const Declaration *declaration);

/* interface.c, bindings.c, feedback.c */

enum { MAX_XFB_BUFFERS = 4 };

typedef struct CapturedRange {
    uint32_t start, end;
} CapturedRange;

typedef struct FeedbackBuffer {
    uint32_t stride; /* zero unless it was given */
    uint32_t size, alignment;
    VEC(CapturedRange) ranges;
} FeedbackBuffer;

typedef struct ResourceUse {
    Variable *variable;
    Function *function;
} ResourceUse;

typedef struct Interface {
    StageChoice chosen[GROUP_COUNT];
    Qualifiers uniform_defaults, buffer_defaults, shared_defaults, output_defaults;
    FeedbackBuffer buffers[MAX_XFB_BUFFERS];
    bool has_xfb, has_streams, has_push_constants, has_shader_record;
    IrInst *workgroup_size;
    VariableVec arrayed; /* those that wait to hear how many vertices or primitives there are */
    Map built_ins, locations, located, block_names, constant_ids, counter_bindings;
    VariableVec open_varyings;      /* whose locations wait until their arrays have sizes */
    Variable *vertex_block;         /* gl_PerVertex without an instance name */
    VEC(ResourceUse) resource_uses; /* for automatic bindings */
} Interface;

/* Whether the variable's outermost array runs over vertices or primitives. */
bool glsl_is_arrayed(const Glsl *glsl, const Variable *variable);
bool glsl_admit_arrayed(Glsl *glsl, Variable *variable);
void glsl_fit_arrayed(Glsl *glsl, SourcePosition position);
/* Vets an input or output, and takes its locations. */
void glsl_admit_varying(Glsl *glsl, Variable *variable);
/* Takes a location in a class that has one variable to each, such as the ray payloads. */
void glsl_admit_located(Glsl *glsl, Variable *variable);
void glsl_assign_locations(Glsl *glsl);
bool glsl_is_resource(const Variable *variable);
void glsl_assign_bindings(Glsl *glsl);
void glsl_admit_binding(Glsl *glsl, Variable *variable, const Specifiers *specifiers);

void glsl_place_counter(Glsl *glsl, Variable *variable);
/* `layout(binding = 0, offset = 8) uniform atomic_uint;` says where the next counter goes. */
void glsl_set_counter_offset(Glsl *glsl, const Qualifiers *qualifiers);
void glsl_set_feedback_defaults(Glsl *glsl, const Qualifiers *given, SourcePosition position);
void glsl_admit_output(Glsl *glsl, Variable *variable);
void glsl_finish_outputs(Glsl *glsl);

/* heaps.c */

static inline bool glsl_is_heap(SpvStorageClass storage)
{
    return storage == STORAGE_RESOURCE_HEAP || storage == STORAGE_SAMPLER_HEAP;
}

void glsl_admit_to_heap(Glsl *glsl, Variable *variable, const Specifiers *specifiers);
void glsl_declare_heap_block(Glsl *glsl, const Declaration *declaration, const Specifiers *specifiers);
void glsl_admit_heap_member(Glsl *glsl, Member *member, const Specifiers *specifiers, SpvStorageClass heap);
/* What a SYMBOL_HEAP_BLOCK or SYMBOL_HEAP_MEMBER stands for. */
Expr *glsl_heap_value(Glsl *glsl, const Symbol *symbol, SourcePosition position);
/* Turns a member or element of something in a heap into an offset there. Passes on any other expression. */
Expr *glsl_select_in_heap(Glsl *glsl, Expr *selection);

/* variables.c, constants.c */

bool glsl_declare_built_in_variable(Glsl *glsl, Name *name);
void glsl_declare_built_in_constant(Glsl *glsl, Name *name);
/* What a SYMBOL_VIEW stands for: a built-in variable in another form than SPIR-V has it. */
Expr *glsl_view_of(Glsl *glsl, Variable *variable, SourcePosition position);
void glsl_suggest_variable(Glsl *glsl, Suggestion *suggestion);
/* Reports a name that is built in elsewhere than in this stage or client; false for any other. */
bool glsl_explain_missing_variable(Glsl *glsl, const Name *name, SourcePosition position);
void glsl_redeclare_variable(Glsl *glsl, Symbol *symbol, Type *type, const Specifiers *specifiers,
                             SourcePosition position);
void glsl_redeclare_block(Glsl *glsl, Variable *variable, const Specifiers *specifiers);

/* spirv_intrinsics.c */

void glsl_read_spirv_qualifier(Glsl *glsl, SpirvQualifier qualifier, const Annotation *annotation,
                               Specifiers *specifiers);
const Intrinsic *glsl_bind_instruction(Glsl *glsl, const Intrinsic *instruction, const Function *function);
Type *glsl_check_spirv_type(Glsl *glsl, const Expr *syntax);

#endif
