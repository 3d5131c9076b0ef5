/* types.c: GLSL's type names, and the types that expressions spell. */
#include "frontend/glsl/types/types.h"
#include "frontend/glsl/declarations/declarations.h"

static const struct {
    char name[12], prefix[6];
    Availability arithmetic;
    uint8_t storage_extension; /* which lets it be declared in a block and converted, and no more */
} GLSL_SCALARS[SCALAR_COUNT] = {
    [SCALAR_BOOL] = { "bool", "b" },
    [SCALAR_INT8] = { "int8_t", "i8", NEEDS(EXT_shader_explicit_arithmetic_types_int8),
                      EXT_shader_8bit_storage },
    [SCALAR_UINT8] = { "uint8_t", "u8", NEEDS(EXT_shader_explicit_arithmetic_types_int8),
                       EXT_shader_8bit_storage },
    [SCALAR_INT16] = { "int16_t", "i16",
                       NEEDS(EXT_shader_explicit_arithmetic_types_int16, AMD_gpu_shader_int16),
                       EXT_shader_16bit_storage },
    [SCALAR_UINT16] = { "uint16_t", "u16",
                        NEEDS(EXT_shader_explicit_arithmetic_types_int16, AMD_gpu_shader_int16),
                        EXT_shader_16bit_storage },
    [SCALAR_INT] = { "int", "i" },
    [SCALAR_UINT] = { "uint", "u" },
    [SCALAR_INT64] = { "int64_t", "i64",
                       NEEDS(EXT_shader_explicit_arithmetic_types_int64, ARB_gpu_shader_int64) },
    [SCALAR_UINT64] = { "uint64_t", "u64",
                        NEEDS(EXT_shader_explicit_arithmetic_types_int64, ARB_gpu_shader_int64) },
    [SCALAR_HALF] = { "float16_t", "f16",
                      NEEDS(EXT_shader_explicit_arithmetic_types_float16, AMD_gpu_shader_half_float),
                      EXT_shader_16bit_storage },
    [SCALAR_FLOAT] = { "float", "" },
    [SCALAR_DOUBLE] = { "double", "d",
                        CORE(400, 0, ARB_gpu_shader_fp64, ARB_vertex_attrib_64bit,
                             EXT_shader_explicit_arithmetic_types_float64) },
    [SCALAR_BFLOAT] = { "bfloat16_t", "bf16", NEEDS(EXT_bfloat16) },
    [SCALAR_E4M3] = { "floate4m3_t", "fe4m3", NEEDS(EXT_float_e4m3) },
    [SCALAR_E5M2] = { "floate5m2_t", "fe5m2", NEEDS(EXT_float_e5m2) },
};

static const struct {
    char name[26];
    uint16_t op;
    Availability availability;
} HANDLE_TYPES[] = {
    { "accelerationStructureEXT", SpvOpTypeAccelerationStructureKHR,
      NEEDS(EXT_ray_tracing, EXT_ray_query, NV_displacement_micromap) },
    { "accelerationStructureNV", SpvOpTypeAccelerationStructureKHR, NEEDS(NV_ray_tracing) },
    { "rayQueryEXT", SpvOpTypeRayQueryKHR, NEEDS(EXT_ray_query) },
    { "hitObjectNV", SpvOpTypeHitObjectNV, NEEDS(NV_shader_invocation_reorder) },
    { "hitObjectEXT", SpvOpTypeHitObjectEXT, NEEDS(EXT_shader_invocation_reorder) },
    { "atomic_uint", SpvOpTypeInt, CORE(420, 310, ARB_shader_atomic_counters) },
};

Availability glsl_arithmetic_availability(Scalar scalar)
{
    return GLSL_SCALARS[scalar].arithmetic;
}

Availability glsl_storage_availability(Scalar scalar)
{
    Availability availability = GLSL_SCALARS[scalar].arithmetic;
    availability.extensions[COUNT_OF(availability.extensions) - 1] = GLSL_SCALARS[scalar].storage_extension;
    return availability;
}

bool glsl_has_arithmetic(const Glsl *glsl, Scalar scalar)
{
    return glsl_has_feature(glsl, GLSL_SCALARS[scalar].arithmetic);
}

void glsl_update_storage_only_scalars(Glsl *glsl)
{
    uint32_t scalars = 0;
    bool has_storage = glsl_has(glsl, EXT_shader_8bit_storage) || glsl_has(glsl, EXT_shader_16bit_storage);
    for (Scalar scalar = 0; has_storage && scalar < SCALAR_COUNT; scalar++) {
        if (glsl_has(glsl, (Extension)GLSL_SCALARS[scalar].storage_extension) &&
            !glsl_has_arithmetic(glsl, scalar))
            scalars |= TYPE_HOLDS(scalar);
    }
    glsl->checker.unit->storage_only_scalars = scalars;
}

bool glsl_require_arithmetic(Glsl *glsl, const Type *type, SourcePosition position)
{
    uint32_t offending = type->contents & glsl->checker.unit->storage_only_scalars;
    if (!offending || type->contents & TYPE_HOLDS_COOPERATIVE)
        return true;
    Scalar scalar = 0;
    while (!(offending & TYPE_HOLDS(scalar)))
        scalar++;
    GLSL_ERROR(glsl, position,
               "'%s' can only be kept in blocks and converted, unless #extension %s is enabled",
               GLSL_SCALARS[scalar].name,
               glsl_extension_name((Extension)GLSL_SCALARS[scalar].arithmetic.extensions[0]));
    return false;
}

bool glsl_may_be_local(const Type *type)
{
    SpvOp op = type->kind == TYPE_SPIRV ? (SpvOp)type->ir->op : SpvOpNop;
    return op == SpvOpTypeRayQueryKHR || op == SpvOpTypeHitObjectNV || op == SpvOpTypeHitObjectEXT;
}

bool glsl_is_cooperative_matrix(const Type *type)
{
    return type->kind == TYPE_COOPERATIVE && type->ir->op != SpvOpTypeVectorIdEXT;
}

bool glsl_is_atomic_counter(const Type *type)
{
    return type->kind == TYPE_SPIRV && type->ir->op == SpvOpTypeInt;
}

static const char *spell_image(const Type *type)
{
    static const char DIMENSIONS[][8] = { "1D", "2D", "3D", "Cube", "2DRect", "Buffer" };
    ImageShape shape = type->image;
    const char *prefix = GLSL_SCALARS[type->scalar].prefix;
    const char *samples = shape.is_multisampled ? "MS" : "";
    if (shape.dimension >= COUNT_OF(DIMENSIONS))
        return arena_format(type->table->arena, "%s%s%s", prefix,
                            shape.dimension == SpvDimSubpassData ? "subpassInput" : "attachmentEXT", samples);
    const char *noun = "sampler";
    if (type->kind == TYPE_IMAGE)
        noun = shape.is_storage ? "image" : "texture";
    return arena_format(type->table->arena, "%s%s%s%s%s%s", prefix, noun, DIMENSIONS[shape.dimension],
                        samples, shape.is_arrayed ? "Array" : "", shape.depth ? "Shadow" : "");
}

static const char *spell_cooperative(const Type *type)
{
    Text text = { .arena = type->table->arena };
    const char *name = "vector";
    if (glsl_is_cooperative_matrix(type))
        name = type->ir->op == SpvOpTypeCooperativeMatrixKHR ? "coopmat" : "coopmatNV";
    text_format(&text, "%s<%s", name, GLSL_SCALARS[type->scalar].name);
    for (uint32_t i = 1; i < type->ir->operand_count; i++) {
        const IrInst *argument = ir_operand(type->ir, i);
        if (ir_is_constant(argument))
            text_format(&text, ", %u", (unsigned)ir_constant_bits(argument));
        else
            text_add(&text, ", specialized");
    }
    text_add_char(&text, '>');
    return text_string(&text);
}

const char *glsl_spell_type(const Type *type)
{
    Arena *arena = type->table->arena;
    const char *prefix = GLSL_SCALARS[type->scalar].prefix;
    switch (type->kind) {
    case TYPE_SCALAR:
        return GLSL_SCALARS[type->scalar].name;
    case TYPE_VECTOR:
        if (type->count > MAX_VECTOR || type->count == 1)
            return arena_format(arena, "vector<%s, %u>", GLSL_SCALARS[type->scalar].name, type->count);
        return arena_format(arena, "%svec%u", prefix, type->count);
    case TYPE_MATRIX:
        if (type->count == type->element->count)
            return arena_format(arena, "%smat%u", prefix, type->count);
        return arena_format(arena, "%smat%ux%u", prefix, type->count, type->element->count);
    case TYPE_COOPERATIVE:
        return spell_cooperative(type);
    case TYPE_SAMPLER:
        return type->image.depth ? "samplerShadow" : "sampler";
    case TYPE_IMAGE:
    case TYPE_SAMPLED_IMAGE:
        return spell_image(type);
    default:
        return type->kind == TYPE_STRUCT ? "struct" : "function";
    }
}

static Type *find_type(Glsl *glsl, const char *name, Availability *availability)
{
    TypeTable *types = glsl->checker.types;
    *availability = (Availability){ 0 };
    Type *type =
        strcmp(name, "void") == 0 ? types->void_type : glsl_scan_type_name(types, name, availability);
    for (size_t i = 0; !type && i < COUNT_OF(HANDLE_TYPES); i++) {
        if (name[0] != HANDLE_TYPES[i].name[0] || strcmp(name, HANDLE_TYPES[i].name) != 0)
            continue;
        SpvOp op = (SpvOp)HANDLE_TYPES[i].op;
        IrInst *ir = op == SpvOpTypeInt ? ir_type_int(types->module, 32, false)
                                        : ir_intern(types->module, op, NULL, 0, NULL);
        *availability = HANDLE_TYPES[i].availability;
        type = type_spirv(types, HANDLE_TYPES[i].name, ir);
    }
    return type;
}

Type *glsl_type_named(Glsl *glsl, const char *name)
{
    Availability availability;
    return find_type(glsl, name, &availability);
}

void glsl_declare_built_in_type(Glsl *glsl, Name *name)
{
    Availability availability;
    Type *type = find_type(glsl, name->text, &availability);
    if (type) {
        Symbol *symbol = scope_declare_built_in(&glsl->checker, name, SYMBOL_TYPE);
        symbol->type = type;
        symbol->details = arena_copy(glsl->checker.arena, &availability, sizeof availability);
    }
}

void glsl_suggest_type(Suggestion *suggestion)
{
    static const char COMMON[][16] = {
        "void",
        "bool",
        "int",
        "uint",
        "float",
        "double",
        "vec2",
        "vec3",
        "vec4",
        "ivec2",
        "ivec3",
        "ivec4",
        "uvec2",
        "uvec3",
        "uvec4",
        "mat2",
        "mat3",
        "mat4",
        "sampler2D",
        "sampler3D",
        "samplerCube",
        "sampler2DArray",
        "sampler2DShadow",
        "texture2D",
        "image2D",
        "float16_t",
    };
    for (size_t i = 0; i < COUNT_OF(COMMON); i++)
        suggestion_consider(suggestion, COMMON[i]);
}

bool glsl_is_type(Glsl *glsl, const Expr *syntax)
{
    while (syntax->kind == EXPR_INDEX)
        syntax = syntax->operands[0];
    if (syntax->kind != EXPR_NAME)
        return syntax->kind == EXPR_TEMPLATE ||
               (syntax->kind == EXPR_SPECIAL && syntax->op == SPECIAL_SPIRV_TYPE);
    const Symbol *symbol = scope_find(&glsl->checker, syntax->name);
    return symbol && symbol->kind == SYMBOL_TYPE;
}

static Type *named_type(Glsl *glsl, Name *name, SourcePosition position)
{
    Checker *checker = &glsl->checker;
    const Symbol *symbol = scope_find(checker, name);
    if (!symbol)
        return report_undeclared(checker, name, position, "type")->type;
    if (symbol->kind == SYMBOL_VARIABLE && type_is_error(symbol->variable->type))
        return checker->types->error;
    if (symbol->kind != SYMBOL_TYPE)
        return fail_at(checker, position, "'%s' is not a type", name->text)->type;
    if (symbol->details)
        glsl_require(glsl, *(const Availability *)symbol->details, name->text, position);
    return symbol->type;
}

Type *glsl_check_type(Glsl *glsl, const Expr *syntax)
{
    Checker *checker = &glsl->checker;
    const Expr *base = syntax;
    while (base->kind == EXPR_INDEX)
        base = base->operands[0];

    Type *type;
    nest(checker, syntax->position);
    if (base->kind == EXPR_NAME)
        type = named_type(glsl, base->name, base->position);
    else if (base->kind == EXPR_DEFINITION)
        type = glsl_declare_struct(glsl, base->declaration);
    else if (base->kind == EXPR_TEMPLATE)
        type = glsl_check_template(glsl, base);
    else if (base->kind == EXPR_SPECIAL && base->op == SPECIAL_SPIRV_TYPE)
        type = glsl_check_spirv_type(glsl, base);
    else
        type =
            fail_at(checker, syntax->position, "expected a type here, or a ';' after this expression")->type;
    unnest(checker);

    /* The last size written is the outermost node, and the innermost array. */
    for (; syntax != base; syntax = syntax->operands[0])
        type = make_array_type(checker, type,
                               syntax->count > 1 ? check_expression(checker, syntax->operands[1]) : NULL,
                               syntax->position);
    return type;
}
