/* constructors.c: GLSL 4.60, 5.4, and the initializer lists of 4.1.11. */
#include "frontend/glsl/expressions/expressions.h"
#include "frontend/glsl/types/types.h"
#include "frontend/lower/lower.h"

static Expr *make(Glsl *glsl, ExprKind kind, Type *type, SourcePosition position, ExprVec operands)
{
    return fold(&glsl->checker,
                make_node(&glsl->checker, kind, type, position, operands.count, operands.items));
}

static Expr *cannot_construct(Glsl *glsl, const Type *type, const Expr *argument)
{
    return fail_at(&glsl->checker, argument->position, "a '%s' cannot be made from a '%s'", type_name(type),
                   type_name(argument->type));
}

/* The sizes that `type` leaves open are those of `actual`. */
static Type *with_sizes_of(Type *type, Type *actual)
{
    if (type->kind != TYPE_ARRAY || actual->kind != TYPE_ARRAY)
        return type;
    Type *element = with_sizes_of(type->element, actual->element);
    const Type *sized = type->sizing == ARRAY_SIZED ? type : actual;
    return sized->specialized_length
               ? type_specialized_array(element, sized->specialized_length, sized->count)
               : type_array(element, sized->count);
}

static Expr *compose(Glsl *glsl, Type *type, ExprVec parts, SourcePosition position)
{
    Checker *checker = &glsl->checker;
    if (type->kind == TYPE_ARRAY)
        type = with_sizes_of(type, type_array(parts.items[0]->type, parts.count));
    if (type->contents & TYPE_HOLDS_OPAQUE || type->block ||
        (type->kind == TYPE_ARRAY && type->specialized_length))
        return fail_at(checker, position, "a '%s' cannot be constructed", type_name(type));
    if (parts.count != type->count)
        return fail_at(checker, position, "a '%s' is made of %u parts, not %u", type_name(type), type->count,
                       parts.count);
    if (!glsl_require_arithmetic(glsl, type, position))
        return make_error(checker, position);
    for (uint32_t i = 0; i < parts.count; i++)
        parts.items[i] = convert_implicitly(checker, parts.items[i], type_part(type, i), "in a constructor");
    return make(glsl, EXPR_COMPOSE, type, position, parts);
}

static bool is_address(const Type *type)
{
    return (type->kind == TYPE_SCALAR && type->scalar == SCALAR_UINT64) ||
           (type->kind == TYPE_VECTOR && type->count == 2 && type->scalar == SCALAR_UINT);
}

static Expr *convert_reference(Glsl *glsl, Type *type, Expr *argument, SourcePosition position)
{
    const Type *other = type->kind == TYPE_POINTER ? argument->type : type;
    if (other->kind != TYPE_POINTER && !is_address(other))
        return cannot_construct(glsl, type, argument);
    if (other->kind == TYPE_VECTOR)
        glsl_require_extension(glsl, EXT_buffer_reference_uvec2, "conversion between a reference and uvec2",
                               position);
    return make_node(&glsl->checker, EXPR_CONVERT, type, position, OPERANDS(argument));
}

static Expr *construct_from_components(Glsl *glsl, Type *type, ExprVec arguments, SourcePosition position)
{
    Checker *checker = &glsl->checker;
    uint64_t wanted = type_leaf_count(type);
    uint64_t given = 0;
    VEC_FOR_EACH (Expr *, argument, arguments) {
        const Type *part = (*argument)->type;
        if (!type_has_scalar(part) || !part->count ||
            (part->kind == TYPE_MATRIX && type->kind == TYPE_MATRIX))
            return cannot_construct(glsl, type, *argument);
        if (given >= wanted)
            return fail_at(checker, (*argument)->position, "too many arguments: the '%s' is already complete",
                           type_name(type));
        given += type_leaf_count(part);
    }
    if (given < wanted)
        return fail_at(checker, position, "a '%s' needs %u components, but has only %u", type_name(type),
                       (unsigned)wanted, (unsigned)given);
    return make(glsl, EXPR_CONSTRUCT, type, position, arguments);
}

/* From one numeric value. Null if its components are to be taken one by one. */
static Expr *construct_from_one(Glsl *glsl, Type *type, ExprVec arguments, SourcePosition position)
{
    const Type *from = arguments.items[0]->type;
    if (type->kind == TYPE_MATRIX)
        return from->kind == TYPE_VECTOR ? NULL : make(glsl, EXPR_RESIZE, type, position, arguments);
    bool has_enough = from->kind == TYPE_SCALAR || (from->kind == TYPE_VECTOR && from->count >= type->count);
    return has_enough ? make(glsl, EXPR_CONVERT, type, position, arguments) : NULL;
}

static Expr *construct_numeric(Glsl *glsl, Type *type, ExprVec arguments, SourcePosition position)
{
    const Type *first = arguments.items[0]->type;
    if (arguments.count == 1 && first->kind == TYPE_POINTER)
        return convert_reference(glsl, type, arguments.items[0], position);
    bool is_from_one = arguments.count == 1 && type_is_numeric(first);
    /* A scalar that is only stored may be converted to, but nothing may be put together of it. */
    bool keeps_shape = is_from_one && first->count == type->count &&
                       (first->kind == TYPE_SCALAR || first->kind == type->kind);
    if (!keeps_shape && !glsl_require_arithmetic(glsl, type, position))
        return make_error(&glsl->checker, position);
    Expr *made = is_from_one ? construct_from_one(glsl, type, arguments, position) : NULL;
    return made ? made : construct_from_components(glsl, type, arguments, position);
}

/* A matrix keeps its scope and size. With NV_cooperative_matrix2, an accumulator may become an operand. */
static bool is_convertible(const Glsl *glsl, const IrInst *from, const IrInst *to)
{
    enum { USE_OPERAND = 4 };
    for (uint32_t i = 1; i < from->operand_count && from->op == to->op; i++) {
        if (ir_operand(from, i) != ir_operand(to, i) &&
            (i != USE_OPERAND || !glsl_has(glsl, NV_cooperative_matrix2)))
            return false;
    }
    return from->op == to->op;
}

static Expr *construct_cooperative(Glsl *glsl, Type *type, ExprVec arguments, SourcePosition position)
{
    Type *first = arguments.items[0]->type;
    bool has_same_shape = first->kind == TYPE_COOPERATIVE && is_convertible(glsl, first->ir, type->ir);
    if (arguments.count == 1 && (first->kind == TYPE_SCALAR || has_same_shape))
        return make(glsl, EXPR_CONVERT, type, position, arguments);
    return type_has_parts(type) ? construct_from_components(glsl, type, arguments, position)
                                : cannot_construct(glsl, type, arguments.items[0]);
}

static IrInst *lower_sampled_image(Lowering *lowering, const Expr *call)
{
    IrInst **operands = lower_operands(lowering, call);
    if (lower_type(call->type)->op != SpvOpTypeSampledImage)
        return operands[0];
    IrInst *type =
        ir_intern(lowering->module, SpvOpTypeSampledImage, NULL, IR_ARGUMENTS(IR_ID(operands[0]->type)));
    return emit_values(lowering, SpvOpSampledImage, type, 2, operands);
}

static Expr *combine_with_sampler(Glsl *glsl, Type *type, ExprVec arguments, SourcePosition position)
{
    static const Intrinsic COMBINE = { lower_sampled_image, .is_pure = true };
    ImageShape shape = type->image;
    shape.depth = 0;
    Type *texture = type_image(type->table, TYPE_IMAGE, (Scalar)type->scalar, shape);
    if (arguments.count != 2 || !type_equal(arguments.items[0]->type, texture) ||
        arguments.items[1]->type->kind != TYPE_SAMPLER)
        return fail_at(&glsl->checker, position, "a '%s' is made from a '%s' and a sampler", type_name(type),
                       type_name(texture));
    Expr *combined = make_intrinsic(&glsl->checker, &COMBINE, type, position, 2, arguments.items);
    combined->precision = arguments.items[0]->precision;
    return combined;
}

static IrInst *lower_acceleration_structure(Lowering *lowering, const Expr *call)
{
    return emit_unary(lowering, SpvOpConvertUToAccelerationStructureKHR, call->type->ir,
                      lower_value(lowering, call->operands[0]));
}

/* bfloat16 and the 8-bit floats cannot be compared with zero. */
static bool is_inconvertible(const Type *a, const Type *b)
{
    return type_is_bool(a) && type_has_scalar(b) && b->contents & UNCOMPUTED_FLOATS;
}

static Expr *construct_handle(Glsl *glsl, Type *type, ExprVec arguments, SourcePosition position)
{
    static const Intrinsic FROM_ADDRESS = { lower_acceleration_structure, .is_pure = true };
    Expr *first = arguments.items[0];
    bool is_scene = type->kind == TYPE_SPIRV && type->ir->op == SpvOpTypeAccelerationStructureKHR;
    if (type->kind == TYPE_SAMPLED_IMAGE)
        return combine_with_sampler(glsl, type, arguments, position);
    if (type->contents == TYPE_HOLDS_POINTER && arguments.count == 1)
        return convert_reference(glsl, type, first, position);
    if (is_scene && arguments.count == 1 && is_address(first->type))
        return make_intrinsic(&glsl->checker, &FROM_ADDRESS, type, position, OPERANDS(first));
    if (type->kind == TYPE_IMAGE && first->type->kind == TYPE_SAMPLED_IMAGE)
        return fail_at(&glsl->checker, position, "'%s' is a type here; the function is now called 'texture'",
                       type_name(type));
    return cannot_construct(glsl, type, first);
}

static bool is_ingredient(Glsl *glsl, const Type *type, Expr *argument)
{
    if (is_inconvertible(type, argument->type) || is_inconvertible(argument->type, type))
        argument = cannot_construct(glsl, type, argument);
    return !expr_is_error(glsl_readable(glsl, argument));
}

Expr *glsl_construct(Glsl *glsl, Type *type, ExprVec arguments, SourcePosition position)
{
    bool is_sound = !type_is_error(type);
    VEC_FOR_EACH (Expr *, argument, arguments)
        is_sound &= is_ingredient(glsl, type, *argument);
    if (!is_sound)
        return make_error(&glsl->checker, position);
    if (!arguments.count)
        return fail_at(&glsl->checker, position, "the constructor of '%s' needs arguments", type_name(type));
    if (type_is_numeric(type))
        return construct_numeric(glsl, type, arguments, position);
    if (type_is_aggregate(type))
        return compose(glsl, type, arguments, position);
    if (type->kind == TYPE_COOPERATIVE)
        return construct_cooperative(glsl, type, arguments, position);
    return construct_handle(glsl, type, arguments, position);
}

static Expr *null_initializer(Glsl *glsl, Type *type, SourcePosition position)
{
    if (!glsl_require_extension(glsl, EXT_null_initializer, "{}", position))
        return make_error(&glsl->checker, position);
    if (type->contents & (TYPE_HOLDS_OPAQUE | TYPE_HOLDS_POINTER) || type->sizing != ARRAY_SIZED)
        return fail_at(&glsl->checker, position, "a '%s' cannot be initialized with {}", type_name(type));
    return make_constant(&glsl->checker, type, ir_constant_null(glsl->checker.module, lower_type(type)),
                         position);
}

static Expr *check_list(Glsl *glsl, Type *type, const Expr *syntax)
{
    static const Availability LISTS = CORE(420, 0, ARB_shading_language_420pack);
    Checker *checker = &glsl->checker;
    if (type_is_error(type))
        return make_error(checker, syntax->position);
    if (!syntax->count)
        return null_initializer(glsl, type, syntax->position);
    glsl_require(glsl, LISTS, "initializer list", syntax->position);
    if (type->kind != TYPE_VECTOR && type->kind != TYPE_MATRIX && !type_is_aggregate(type))
        return fail_at(checker, syntax->position, "a '%s' cannot be initialized with a list",
                       type_name(type));
    if (type->sizing == ARRAY_SIZED && syntax->count != type->count)
        return fail_at(checker, syntax->position, "a '%s' is made of %u parts, not %u", type_name(type),
                       type->count, syntax->count);
    ExprVec parts = { ARENA_ARRAY(checker->arena, Expr *, syntax->count), syntax->count, syntax->count };
    bool is_sound = true;
    nest(checker, syntax->position);
    for (uint32_t i = 0; i < syntax->count; i++) {
        parts.items[i] = glsl_check_initializer(glsl, type_part(type, i), syntax->operands[i]);
        is_sound &= !expr_is_error(parts.items[i]);
    }
    unnest(checker);
    return is_sound ? compose(glsl, type, parts, syntax->position) : make_error(checker, syntax->position);
}

Expr *glsl_check_initializer(Glsl *glsl, Type *type, const Expr *syntax)
{
    if (syntax->kind == EXPR_LIST)
        return check_list(glsl, type, syntax);
    Expr *value = glsl_readable(glsl, check_expression(&glsl->checker, syntax));
    return convert_implicitly(&glsl->checker, value, with_sizes_of(type, value->type), "in an initializer");
}
