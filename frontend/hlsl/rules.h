/* rules.h: what the parts of HLSL's checker share. Each section names the file that it describes,
 * which is here or in a folder below. */
#ifndef FRONTEND_HLSL_RULES_H
#define FRONTEND_HLSL_RULES_H

#include "frontend/hlsl/hlsl.h"
#include "frontend/hlsl/syntax.h"

/* scopes.c: functions, structs, namespaces and templates keep their names in a Scope. Locals and the
 * global names are the core's. */

typedef struct Scope {
    struct Scope *parent; /* null for the global one */
    const char *prefix;   /* such as "a::b::" */
    Map symbols;
    VEC(struct Scope *) imports; /* base classes, and namespaces that it uses */
    Type *owner;                 /* if it is a struct's */
    bool binds_parameters;       /* those of a template, for one instance */
    uint32_t visit;
} Scope;

/* A SYMBOL_TYPE has the MatrixOrder of a typedef in `member`, and an enum's Scope in `details`.
 * A SYMBOL_FUNCTION has its first Template there, and in `member` whether it is in a struct. */
enum {
    SYMBOL_VALUE = SYMBOL_LANGUAGE, /* `details` is a checked Expr */
    SYMBOL_BUFFER,                  /* `variable`; `details` is the type of its handle, or array of them */
    SYMBOL_FIELD,                   /* of the struct `type`; `member` counts its Fields */
    SYMBOL_NAMESPACE,               /* `details` is its Scope */
    SYMBOL_TEMPLATE,                /* of a type or variable; `details` is the Template */
    SYMBOL_OBJECT,                  /* a built-in type; `details` is its Object */
};

Scope *hlsl_new_scope(Hlsl *hlsl, Scope *parent, const Name *name);
/* Both return the context to restore. A scope that is resumed cannot see the locals that are open. */
NameContext hlsl_enter_scope(Hlsl *hlsl, Scope *scope);
NameContext hlsl_resume_scope(Hlsl *hlsl, Scope *scope);
Symbol *hlsl_declare(Hlsl *hlsl, Name *name, int kind, SourcePosition position);
/* What `hlsl_declare` would clash with. */
Symbol *hlsl_find_here(Hlsl *hlsl, Name *name);
Symbol *hlsl_find_in(Hlsl *hlsl, Scope *scope, Name *name);
Symbol *hlsl_find(Hlsl *hlsl, Name *name);
/* The scope that the last name of a qualified path is in. Null after an error. */
Scope *hlsl_qualifier_scope(Hlsl *hlsl, const Expr *path);
/* Without the last name's template arguments. Null, with nothing reported, if only that name is unknown;
 * the error type after an error. */
Symbol *hlsl_find_path(Hlsl *hlsl, const Expr *path);
/* With them, and never null. `what` is a noun. */
Symbol *hlsl_resolve_path(Hlsl *hlsl, const Expr *path, const char *what);
typedef VEC(const Symbol *) SymbolVec;
/* The functions outside structs that a call may mean: those in sight, those that `using` has brought there,
 * and those in the namespaces of its arguments' structs. */
SymbolVec hlsl_find_overloads(Hlsl *hlsl, const Expr *path, ExprVec arguments);
Symbol *hlsl_type_symbol(Hlsl *hlsl, Type *type);
bool hlsl_is_error_symbol(const Symbol *symbol);
void hlsl_declare_namespace(Hlsl *hlsl, const Declaration *declaration);
void hlsl_declare_using(Hlsl *hlsl, const Declaration *declaration);

/* Diagnostics can be taken back, to try whether something compiles. */
typedef struct Attempt {
    uint32_t count, error_count;
} Attempt;

Attempt hlsl_begin_attempt(const Hlsl *hlsl);
/* True, with its diagnostics gone, if it had errors. */
bool hlsl_undo_if_failed(Hlsl *hlsl, Attempt attempt);

/* traits.c: all that the annotations of a declaration say. */

typedef struct Register {
    char letter; /* lower case; zero if there is no number */
    bool has_space;
    uint32_t number, element, space; /* register(t1[2], space3) */
} Register;

/* What only some stages allow. It counts if the entry point reaches it. */
typedef struct StageNeed {
    uint32_t stages;
    bool takes_derivatives;
    SpvCapability capability;      /* one that no instruction shows; or zero */
    const char *extension;         /* likewise */
    uint32_t vertices, primitives; /* that a mesh shader must have room for */
    const char *name;
    SourcePosition position;
} StageNeed;

typedef VEC(StageNeed) StageNeeds;

typedef struct Traits {
    Qualifiers qualifiers;
    uint32_t words; /* a bit for each Word */
    const Name *semantic;
    const char *built_in; /* of vk::builtin */
    Register slot;
    uint32_t counter_binding;
    bool has_counter_binding, is_push_constant, is_shader_record, is_built_in_output, is_combined;
    StageNeeds needs;
    SourcePosition position;
} Traits;

static inline bool has_word(const Traits *traits, Word word)
{
    return traits->words >> word & 1;
}

/* The declarator may be null. `order` is that of the type's typedef. */
Traits hlsl_read_traits(Hlsl *hlsl, const Declaration *declaration, const Declarator *declarator,
                        uint8_t order);
/* The MatrixOrder that a qualifier chooses, or `order`. */
uint8_t hlsl_matrix_order(const Annotation *annotation, uint8_t order);
static inline uint8_t hlsl_default_order(const HlslOptions *options)
{
    return options->packs_row_major ? ORDER_COLUMN_MAJOR : ORDER_ROW_MAJOR;
}

/* `name` is in lower case, with any scope. */
bool hlsl_is_attribute(const Annotation *annotation, const char *name);
const Annotation *hlsl_find_attribute(const Annotation *first, const char *name);
/* These two report an argument that is missing or of another kind. */
bool hlsl_integer_argument(Hlsl *hlsl, const Annotation *annotation, uint32_t index, uint32_t *value);
const char *hlsl_string_argument(Hlsl *hlsl, const Annotation *annotation);
/* Ignoring case. `lower` is in lower case, and need only match the first `length` bytes of `text`. */
bool hlsl_spells(const char *text, size_t length, const char *lower);

/* inline_spirv.c */

void hlsl_read_inline_spirv(Hlsl *hlsl, const Annotation *attribute, Traits *traits);
void hlsl_apply_mode_by_number(Hlsl *hlsl, const Annotation *attribute);
void hlsl_declare_built_in_variable(Hlsl *hlsl, const Declarator *declarator, Type *type,
                                    const Traits *traits);
void hlsl_define_as_instruction(Hlsl *hlsl, Function *function, const Annotation *attribute);

/* objects.c: the built-in types other than those of numbers. */

typedef enum {
    OBJECT_NONE, /* a struct of the shader's */
    OBJECT_VECTOR,
    OBJECT_MATRIX,
    OBJECT_TEXTURE,
    OBJECT_SAMPLER,
    OBJECT_CONSTANT_BUFFER,
    OBJECT_STRUCTURED_BUFFER,
    OBJECT_BYTE_BUFFER,
    OBJECT_INPUT_PATCH,
    OBJECT_OUTPUT_PATCH,
    OBJECT_STREAM,
    OBJECT_ACCELERATION_STRUCTURE,
    OBJECT_RAY_QUERY,
    OBJECT_RAY,
    OBJECT_TRIANGLE_ATTRIBUTES,
    OBJECT_BUFFER_POINTER,
    OBJECT_HEAP_ENTRY, /* ResourceDescriptorHeap[i], until it is converted */
    OBJECT_VOID,
    OBJECT_STRING,
} ObjectKind;

enum {
    OBJECT_WRITES = 1 << 0,
    OBJECT_IS_ORDERED = 1 << 1, /* a rasterizer-ordered view */
    OBJECT_IS_ARRAYED = 1 << 2,
    OBJECT_IS_MULTISAMPLED = 1 << 3,
    OBJECT_IS_COMBINED = 1 << 4, /* with a sampler */
    OBJECT_COMPARES = 1 << 5,
    OBJECT_APPENDS = 1 << 6,
    OBJECT_CONSUMES = 1 << 7,
    OBJECT_IS_STORAGE = 1 << 8, /* a TextureBuffer */
};

typedef struct Object {
    char name[sizeof "BuiltInTriangleIntersectionAttributes"];
    uint8_t kind;
    uint16_t flags;
    uint16_t variant; /* a texture's SpvDim, or a stream's SpvExecutionMode */
} Object;

/* A type, or else a constant. */
typedef struct TemplateArgument {
    Type *type;
    Expr *value;
    uint8_t order; /* MatrixOrder */
} TemplateArgument;

typedef VEC(TemplateArgument) TemplateArguments;

typedef struct Field {
    Name *name;
    Type *type;
    uint32_t member;
    uint8_t bit_offset, bit_width; /* the width is zero unless it is a bit field */
    Traits traits;
} Field;

/* The `details` of a struct or an object. */
typedef struct TypeDetails {
    const Object *object;
    Type *element; /* an object's first template argument */
    struct Template *template;
    TemplateArguments arguments;

    Scope *scope;
    Type *base; /* which is member 0 */
    VEC(Field) fields;

    bool is_complete;
    bool checks_methods; /* as they are defined, and not only when they are called */
    bool has_bit_fields; /* at any depth */

    Type *unpacked; /* with a member for each bit field; null until it is needed */

    Function *append;   /* of a stream */
    Type *bare_texture; /* of one that vk::combinedImageSampler has given a sampler */
} TypeDetails;

static inline TypeDetails *details_of(const Type *type)
{
    return type->details;
}

static inline ObjectKind object_kind(const Type *type)
{
    return type->details && details_of(type)->object ? details_of(type)->object->kind : OBJECT_NONE;
}

static inline bool object_has(const Type *type, uint32_t flags)
{
    return object_kind(type) && details_of(type)->object->flags & flags;
}

static inline bool is_buffer_handle(const Type *type)
{
    return object_kind(type) == OBJECT_STRUCTURED_BUFFER || object_kind(type) == OBJECT_BYTE_BUFFER;
}

/* A struct or array whose parts the shader can see. */
static inline bool has_parts(const Type *type)
{
    return type_is_aggregate(type) && !is_buffer_handle(type);
}

const Object *hlsl_find_object(const char *name);
void hlsl_suggest_object(Suggestion *suggestion);
Type *hlsl_object_type(Hlsl *hlsl, const Object *object, TemplateArguments arguments,
                       SourcePosition position);
/* With at most one argument. */
Type *hlsl_object_named(Hlsl *hlsl, const char *name, Type *element, SourcePosition position);
/* The texture as the attributes vk::image_format and vk::combinedImageSampler make it. */
Type *hlsl_texture_with_traits(Hlsl *hlsl, Type *texture, const Traits *traits);
/* An interface block with no members yet, laid out as the options ask. */
Type *hlsl_new_block(Hlsl *hlsl, const char *name, bool is_storage, bool is_read_only);
/* A block with the members of the struct. It decays to the struct. */
Type *hlsl_block_of_struct(Hlsl *hlsl, Type *structure, const Object *object, SourcePosition position);

/* built_in_names.c */
void hlsl_declare_built_in(Checker *checker, Name *name);

/* types.c */

const char *hlsl_spell(const Type *type);

/* `order`, unless it is null, gets the MatrixOrder of a typedef or qualifier. */
Type *hlsl_resolve_type(Hlsl *hlsl, const Expr *syntax, uint8_t *order);
/* The type that the syntax stands for, or null if it is a value. */
Type *hlsl_try_type(Hlsl *hlsl, const Expr *syntax, uint8_t *order);
/* Reports why no variable can have this type, and then gives the error type. A ConstantBuffer<T> gives T. */
Type *hlsl_value_type(Hlsl *hlsl, Type *type, SourcePosition position);
/* With the declarator's sizes. A buffer of matrices takes the order that the declaration has. */
Type *hlsl_declared_type(Hlsl *hlsl, Type *element, const Declarator *declarator, const Traits *traits);
void hlsl_declare_typedef(Hlsl *hlsl, const Declaration *declaration, const Declarator *declarator,
                          Type *type, uint8_t order);
bool hlsl_is_auto(const Expr *syntax);
Type *hlsl_shaped(Hlsl *hlsl, Scalar scalar, uint32_t rows, uint32_t columns);

static inline Type *hlsl_scalar(Hlsl *hlsl, Scalar scalar)
{
    return type_scalar(hlsl->checker.types, scalar);
}

static inline bool is_enum(const Type *type)
{
    return type->kind == TYPE_SCALAR && type->name;
}

/* Arithmetic on an enum gives its underlying integer. */
static inline Type *without_enum(Type *type)
{
    return is_enum(type) ? type_scalar(type->table, type->scalar) : type;
}

/* structs.c */

typedef VEC(Member) MemberVec;

/* A struct or an enum. */
Type *hlsl_define_type(Hlsl *hlsl, const Declaration *declaration);
/* `instance`, unless it is null, says which template the struct comes from. */
Type *hlsl_define_struct(Hlsl *hlsl, const Declaration *declaration, const TypeDetails *instance,
                         const char *name);
Type *hlsl_new_struct(Hlsl *hlsl, const char *name, Scope *scope);
/* A struct that has just these members, each of which is a field. */
void hlsl_set_plain_members(Hlsl *hlsl, Type *structure, uint32_t count, const Member *members);
/* How many steps up from `derived` the base is, or -1. */
int hlsl_base_distance(const Type *derived, const Type *base);
Expr *hlsl_as_base(Hlsl *hlsl, Expr *object, Type *base);
Expr *hlsl_field_value(Hlsl *hlsl, Expr *object, const Field *field, SourcePosition position);

/* A member of a struct or block, with those of the traits that concern its memory. */
Member hlsl_member(const Hlsl *hlsl, Name *name, Type *type, const Traits *traits);

/* enums.c */
Type *hlsl_define_enum(Hlsl *hlsl, const Declaration *declaration);

/* bit_fields.c */

/* Gives the struct's next field the width that `syntax` says, and its place. */
void hlsl_place_bit_field(Hlsl *hlsl, const TypeDetails *details, Field *field, const Expr *syntax);
Expr *hlsl_bit_field_value(Hlsl *hlsl, Expr *word, const Field *field, SourcePosition position);
/* The word with the bit field's value put in. */
Expr *hlsl_insert_bits(Hlsl *hlsl, Expr *word, const Field *field, Expr *value);

/* templates/ */

typedef struct Template Template;

bool hlsl_is_in_template(const Scope *scope);
void hlsl_declare_template(Hlsl *hlsl, const Declaration *declaration);
/* Of an EXPR_TEMPLATE; any other syntax has none. False after an error. */
bool hlsl_check_template_arguments(Hlsl *hlsl, const Expr *syntax, TemplateArguments *arguments);
bool hlsl_same_template_arguments(TemplateArguments a, TemplateArguments b);
const char *hlsl_instance_name(Hlsl *hlsl, const char *name, TemplateArguments arguments);
/* The type or variable that the symbol gives with these arguments. */
Symbol *hlsl_instantiate(Hlsl *hlsl, const Symbol *symbol, TemplateArguments arguments,
                         SourcePosition position);
typedef VEC(Function *) FunctionVec;
/* Adds the instance that each of the symbol's templates has for this call, if any. */
void hlsl_add_instances(Hlsl *hlsl, FunctionVec *functions, const Symbol *symbol, TemplateArguments given,
                        ExprVec arguments);

/* functions.c */

/* A parameter as it was written, which the entry point's wrapper needs. */
typedef struct ParameterTraits {
    const Declarator *declarator;
    Type *type;
    Traits traits;
    bool is_stage_variable; /* it stands for the stage's own variables, and is not passed */
} ParameterTraits;

/* Every Function of HLSL's is one of these. */
typedef struct HlslFunction {
    Function base;
    const Declaration *syntax; /* the definition, once there is one */
    Scope *scope;              /* that it is in */
    Variable *self;            /* `this`, which is the first parameter; null unless it is a method */
    SourcePosition instantiated_at;
    bool is_checked, is_reached;
    VEC(ParameterTraits) written_parameters;
    Traits traits;      /* of its result */
    Map loop_variables; /* from a name to the Symbol that the latest `for` gave it */
    StageNeeds needs;
    VEC(struct Descriptor *) descriptors; /* that it names */
} HlslFunction;

static inline HlslFunction *hlsl_function(Function *function)
{
    return (HlslFunction *)function;
}

HlslFunction *hlsl_new_function(Hlsl *hlsl, Name *name, Type *result, SourcePosition position);
/* A function of the current scope, but not declared in it. `owner` is null unless it is in a struct. */
HlslFunction *hlsl_check_signature(Hlsl *hlsl, const Declaration *declaration, Type *owner);
/* The overloads of this name in the current scope, which may be none yet. */
Symbol *hlsl_function_symbol(Hlsl *hlsl, const Declarator *declarator);
/* The body is checked now, unless it is a method's. */
HlslFunction *hlsl_declare_function(Hlsl *hlsl, const Declaration *declaration);
void hlsl_set_definition(Hlsl *hlsl, HlslFunction *function, const HlslFunction *definition);
/* Checks the body, if it is known and that has not been done. */
void hlsl_require_body(Hlsl *hlsl, HlslFunction *function);

/* declarations.c */

void hlsl_declare_outside_function(Hlsl *hlsl, const Declaration *declaration);
Stmt *hlsl_declare_local(Checker *checker, const Declaration *declaration);
/* A static, groupshared or specialization-constant variable of the current scope. */
Stmt *hlsl_declare_static(Hlsl *hlsl, const HlslDeclarator *declarator, Type *type, const Traits *traits);
/* Enters the scope that qualifies the declarator's name, if any does. Returns the scope in which the rest of
 * the declaration is looked up, which also has the parameters of a template that it is written in. */
Scope *hlsl_enter_qualifier(Hlsl *hlsl, const HlslDeclarator *declarator);

/* literals.c */

Expr *hlsl_check_literal(Hlsl *hlsl, const Token *token);
/* The 64-bit twin of a literal, or else the value itself. */
Expr *hlsl_wide_literal(Hlsl *hlsl, Expr *value);
void hlsl_set_wide_literal(Hlsl *hlsl, Expr *literal, Expr *wide);

/* conversion.c */

int hlsl_conversion_cost(Checker *checker, const Type *from, const Type *to);
Expr *hlsl_convert(Checker *checker, Expr *value, Type *type);
/* A ConstantBuffer<T> as a T; any other value as it is. */
Expr *hlsl_decay(Hlsl *hlsl, Expr *value);
/* The same value, but no literal. */
Expr *hlsl_settled(Hlsl *hlsl, Expr *value);
Expr *hlsl_to_uint(Hlsl *hlsl, Expr *value, const char *context);

/* flatten.c: initializer lists, constructors and the casts that go scalar by scalar. */

/* A value of the type from the operands' scalars. An unsized array gets its size. Unless `may_drop`, all
 * must be used. */
Expr *hlsl_reassemble(Hlsl *hlsl, Type *type, ExprVec operands, bool may_drop, SourcePosition position);
/* Each scalar of the type from one scalar. */
Expr *hlsl_spread(Hlsl *hlsl, Type *type, Expr *scalar);
Expr *hlsl_check_initializer(Hlsl *hlsl, const Expr *syntax, Type *type);

/* nodes.c: small pieces of checked tree. */

Expr *hlsl_copy_at(Hlsl *hlsl, const Expr *expr, SourcePosition position);
Expr *hlsl_uint(Hlsl *hlsl, uint32_t value, SourcePosition position);
Expr *hlsl_temporary(Hlsl *hlsl, Type *type, SourcePosition position);
Expr *hlsl_compose(Hlsl *hlsl, Type *type, ExprVec parts, SourcePosition position);
/* An element, row, component or member. */
Expr *hlsl_part(Hlsl *hlsl, Expr *whole, uint32_t index, SourcePosition position);
/* Has the value of the last; with none, it is void. */
Expr *hlsl_sequence(Hlsl *hlsl, ExprVec steps, SourcePosition position);
/* A value that may be used several times within `hlsl_with_shared(shared, ...)`. */
Expr *hlsl_share(Hlsl *hlsl, Expr *value, ExprVec *shared);
Expr *hlsl_with_shared(Hlsl *hlsl, ExprVec shared, Expr *body);
/* One instruction, whose operands are the values. The type is null if it has no result. */
Expr *hlsl_instruction(Hlsl *hlsl, SpvOp op, Type *type, SourcePosition position, uint32_t count,
                       Expr *const *operands);
Stmt *hlsl_statement(Hlsl *hlsl, Expr *value);
Stmt *hlsl_if(Hlsl *hlsl, Expr *condition, Expr *action);
Expr *hlsl_void(Hlsl *hlsl, Expr *value);
Expr *hlsl_address(Hlsl *hlsl, Expr *place);
/* For a node that makes sense only inside another, and was left alone. */
IrInst *hlsl_refuse_lowering(Lowering *lowering, const Expr *expr, const char *message);
/* Converts each argument to its type, unless that is null. False after an error. */
typedef struct CallRequest CallRequest;
bool hlsl_expect_arguments(Hlsl *hlsl, const CallRequest *call, uint32_t count, Type *const *types);

/* These expand to an ExprVec of the given values, and to a count and an array of types. */
#define EXPRS(...)                                                                                           \
    ((ExprVec){ (Expr *[]){ __VA_ARGS__ }, (uint32_t)COUNT_OF(((Expr *[]){ __VA_ARGS__ })), 0 })
#define TYPES(...) (uint32_t) COUNT_OF(((Type *[]){ __VA_ARGS__ })), ((Type *[]){ __VA_ARGS__ })

/* operators.c: the LanguageRules of those names. */

/* Before that, `&&`, `||` and `?:` evaluated all their operands. */
static inline bool hlsl_is_2021(const Hlsl *hlsl)
{
    return !hlsl->options->version || hlsl->options->version >= 2021;
}

Expr *hlsl_unary(Checker *checker, TokenKind op, Expr *operand, SourcePosition position);
Expr *hlsl_binary(Checker *checker, TokenKind op, Expr *left, Expr *right, SourcePosition position);
Expr *hlsl_conditional(Checker *checker, Expr *condition, Expr *if_true, Expr *if_false,
                       SourcePosition position);
Expr *hlsl_assign(Checker *checker, TokenKind op, Expr *target, Expr *value, SourcePosition position);

/* expressions.c */

Expr *hlsl_check_expression(Checker *checker, const Expr *syntax);
Expr *hlsl_index(Checker *checker, Expr *base, Expr *index, SourcePosition position);
Expr *hlsl_symbol_value(Hlsl *hlsl, const Symbol *symbol, SourcePosition position);
/* `this`, or null outside a method. */
Expr *hlsl_self(Hlsl *hlsl, SourcePosition position);

/* arguments.c */

Candidate hlsl_candidate_for(Hlsl *hlsl, const Function *function);
/* Like `require_writable`, but reports nothing. */
bool hlsl_can_write(Hlsl *hlsl, Expr *target);
Expr *hlsl_call_function(Hlsl *hlsl, Function *function, ExprVec arguments, SourcePosition position);
/* Once all bodies are checked. */
void hlsl_mark_atomic_parameters(Hlsl *hlsl);

/* calls.c */

/* A call whose callee has not been chosen yet. */
struct CallRequest {
    Name *name;
    SourcePosition position;
    Expr *object; /* null unless a method is called */
    TemplateArguments template_arguments;
    ExprVec arguments;
};

Expr *hlsl_check_call(Hlsl *hlsl, const Expr *syntax);

/* Null, with nothing reported, if no such operator is declared for these operands. */
Expr *hlsl_call_operator(Hlsl *hlsl, const char *spelling, Expr *object, ExprVec arguments,
                         SourcePosition position);

/* The built-in calls that are not in intrinsics/. Each gives null, with nothing reported, for another name.
 */

Expr *hlsl_call_buffer_method(Hlsl *hlsl, const CallRequest *call);      /* buffers.c */
Expr *hlsl_call_byte_buffer_method(Hlsl *hlsl, const CallRequest *call); /* byte_buffers.c */
Expr *hlsl_call_pointer_function(Hlsl *hlsl, const CallRequest *call);   /* pointers.c; `Get` too */
Expr *hlsl_call_ray_function(Hlsl *hlsl, const CallRequest *call);       /* rays.c */
Expr *hlsl_call_ray_query_method(Hlsl *hlsl, const CallRequest *call);   /* rays.c */
Expr *hlsl_call_stage_function(Hlsl *hlsl, const CallRequest *call);     /* stages.c */
Expr *hlsl_call_stream_method(Hlsl *hlsl, const CallRequest *call);      /* streams.c */

/* pointers.c: between a vk::BufferPointer and an integer, a bool or another pointer. Null for other casts. */
Expr *hlsl_cast_pointer(Hlsl *hlsl, Expr *value, Type *type, SourcePosition position);

/* buffers.c. A buffer's value is a handle: a struct of pointers to its block and to any counter's. */

/* The handle, or array of them, of a global. */
Expr *hlsl_buffer_handle(Hlsl *hlsl, Variable *variable, Type *type, SourcePosition position);
/* Null unless `base` is a structured buffer or a global array of buffers. */
Expr *hlsl_index_buffer(Hlsl *hlsl, Expr *base, Expr *index, SourcePosition position);
/* The buffer's runtime array. */
Expr *hlsl_buffer_elements(Hlsl *hlsl, Expr *handle, SourcePosition position);

/* resources.c */

void hlsl_declare_uniform(Hlsl *hlsl, const Declarator *declarator, Type *type, const Traits *traits);
/* The value of a uniform that has no symbol: a parameter of the entry point. */
Expr *hlsl_uniform_value(Hlsl *hlsl, Name *name, Type *type, const Traits *traits);

bool hlsl_is_resource(const Type *type);
/* Notes that the current function names this variable, if it is bound to a descriptor. */
void hlsl_use_resource(Hlsl *hlsl, Variable *variable);

/* blocks.c */
void hlsl_declare_block(Hlsl *hlsl, const Declaration *declaration);
void hlsl_begin_globals(Hlsl *hlsl);
void hlsl_finish_globals(Hlsl *hlsl);

/* heaps.c */
/* ResourceDescriptorHeap or SamplerDescriptorHeap; or null. */
Expr *hlsl_heap_named(Hlsl *hlsl, const Name *name);
/* These two give null for any other operand. */
Expr *hlsl_index_heap(Hlsl *hlsl, Expr *heap, Expr *index, SourcePosition position);
Expr *hlsl_convert_heap_entry(Hlsl *hlsl, Expr *entry, Type *type);

/* bindings.c */

/* Whether vk::combinedImageSampler has made one descriptor of the two. */
bool hlsl_are_combined(Hlsl *hlsl, const Expr *texture, const Expr *sampler);
void hlsl_assign_bindings(Hlsl *hlsl);

/* entry.c */

/* Whether it declares the entry point. If so, the stage may be learnt from its attributes. */
bool hlsl_note_entry(Hlsl *hlsl, const Declaration *declaration);
bool hlsl_is_stage_parameter(Hlsl *hlsl, bool is_entry, const Traits *traits);
/* Declares it in the current scope. */
void hlsl_declare_stage_parameter(Hlsl *hlsl, const ParameterTraits *parameter);
/* The one variable of this storage class and type. Left out unless it is used. */
Expr *hlsl_hidden_variable(Hlsl *hlsl, SpvStorageClass storage, Type *type, SourcePosition position);
/* Those of the current function, or else of the whole shader. */
void hlsl_add_needs(Hlsl *hlsl, const StageNeed *needs, uint32_t count);
const char *hlsl_why_read_only(Checker *checker, const Variable *variable);
bool hlsl_is_function_attribute(
    const Annotation *attribute); /* `first` starts the list of the file's declarations. */
void hlsl_begin_entry(Hlsl *hlsl, const Declaration *first);
void hlsl_finish_entry(Hlsl *hlsl);

/* mesh.c. The first three give null unless they are given a part of a mesh shader's outputs. */

Expr *hlsl_index_mesh_output(Hlsl *hlsl, Expr *base, Expr *index, SourcePosition position);
Expr *hlsl_mesh_output_part(Hlsl *hlsl, Expr *base, uint32_t member, SourcePosition position);
Expr *hlsl_assign_mesh_output(Hlsl *hlsl, Expr *target, Expr *value, SourcePosition position);
bool hlsl_is_whole_mesh_output(const Expr *expr);
/* Whole outputs are not passed, so they must be just those that the callee names. Reports it if not. */
void hlsl_check_mesh_arguments(Hlsl *hlsl, const HlslFunction *callee, const CallRequest *call);

#endif
