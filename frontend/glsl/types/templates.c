/* templates.c: the types that take arguments in angle brackets. */
#include "frontend/glsl/types/types.h"

enum { MAX_TENSOR_DIMENSIONS = 5, MAX_LONG_VECTOR = 65532 };

/* SPIR-V has these arguments as ids, so they may be specialization constants. Null after an error. */
static IrInst *integer_argument(Glsl *glsl, Expr *argument, int64_t least, int64_t most)
{
    Checker *checker = &glsl->checker;
    int64_t value;
    if (!constant_integer(checker, argument, true, "this argument of the type", &value))
        return NULL;
    if (!expr_is_known(argument))
        return argument->value;
    if (value >= least && value <= most)
        return ir_constant_uint(checker->module, (uint32_t)value);
    GLSL_ERROR(glsl, argument->position, "this argument of the type must be from %lld to %lld",
               (long long)least, (long long)most);
    return NULL;
}

static Type *component_argument(Glsl *glsl, const Expr *syntax, bool may_be_bool)
{
    Type *type = glsl_check_type(glsl, syntax);
    if (type_is_error(type) || (type->kind == TYPE_SCALAR && (may_be_bool || !type_is_bool(type))))
        return type;
    return fail_at(&glsl->checker, syntax->position, "'%s' cannot be the type of the components",
                   type_name(type))
        ->type;
}

static bool is_matrix_scope(Glsl *glsl, const IrInst *scope, SourcePosition position)
{
    if (!ir_is_constant(scope) || ir_constant_bits(scope) == SpvScopeSubgroup)
        return true;
    if (ir_constant_bits(scope) == SpvScopeWorkgroup && glsl_is_in(glsl, WORKGROUP_STAGES))
        return true;
    GLSL_ERROR(glsl, position,
               "the scope of a matrix is the subgroup, or the workgroup if the stage has one");
    return false;
}

/* The component type, and then the syntax's arguments after its first. */
static Type *cooperative_type(Glsl *glsl, SpvOp op, Type *component, const Expr *syntax)
{
    Checker *checker = &glsl->checker;
    IrArgument operands[5] = { IR_ID(scalar_ir_type(checker->module, (Scalar)component->scalar)) };
    bool is_sound = !type_is_error(component);
    for (uint32_t i = 2; i < syntax->count; i++) {
        Expr *argument = check_expression(checker, syntax->operands[i]);
        bool is_use = i == COUNT_OF(operands);
        operands[i - 1].value =
            is_use ? integer_argument(glsl, argument, 0, SpvCooperativeMatrixUseMatrixAccumulatorKHR)
                   : integer_argument(glsl, argument, 1, INT32_MAX);
        is_sound &= operands[i - 1].value != NULL;
    }
    if (!is_sound ||
        (op != SpvOpTypeVectorIdEXT && !is_matrix_scope(glsl, operands[1].value, syntax->position)))
        return checker->types->error;
    glsl->uses_vulkan_memory_model |= op != SpvOpTypeVectorIdEXT;
    return type_cooperative(checker->types, (Scalar)component->scalar,
                            ir_intern(checker->module, op, NULL, syntax->count - 1, operands));
}

static Type *khr_matrix(Glsl *glsl, const Expr *syntax)
{
    return cooperative_type(glsl, SpvOpTypeCooperativeMatrixKHR,
                            component_argument(glsl, syntax->operands[1], false), syntax);
}

/* The name gives the kind of the components, and the first argument their width. */
static Type *nv_matrix(Glsl *glsl, const Expr *syntax)
{
    Checker *checker = &glsl->checker;
    char letter = syntax->operands[0]->name->text[0];
    Domain domain = DOMAIN_FLOAT;
    if (letter != 'f')
        domain = letter == 'i' ? DOMAIN_SIGNED : DOMAIN_UNSIGNED;
    int64_t width;
    if (!constant_integer(checker, check_expression(checker, syntax->operands[1]), false, "the width",
                          &width))
        return checker->types->error;
    for (Scalar scalar = 0; scalar <= SCALAR_DOUBLE; scalar++) {
        if (SCALARS[scalar].domain == domain && SCALARS[scalar].width == width)
            return cooperative_type(glsl, SpvOpTypeCooperativeMatrixNV, type_scalar(checker->types, scalar),
                                    syntax);
    }
    return fail_at(checker, syntax->operands[1]->position, "there are no such components of %lld bits",
                   (long long)width)
        ->type;
}

static Type *cooperative_vector(Glsl *glsl, const Expr *syntax)
{
    ir_add_capability(glsl->checker.module, SpvCapabilityCooperativeVectorNV);
    return cooperative_type(glsl, SpvOpTypeVectorIdEXT, component_argument(glsl, syntax->operands[1], false),
                            syntax);
}

static Type *long_vector(Glsl *glsl, const Expr *syntax)
{
    Checker *checker = &glsl->checker;
    Type *component = component_argument(glsl, syntax->operands[1], true);
    IrInst *length =
        integer_argument(glsl, check_expression(checker, syntax->operands[2]), 1, MAX_LONG_VECTOR);
    if (!length || type_is_error(component))
        return checker->types->error;
    if (ir_is_constant(length))
        return type_true_vector(checker->types, (Scalar)component->scalar,
                                (uint32_t)ir_constant_bits(length));
    ir_add_capability(checker->module, SpvCapabilityLongVectorEXT);
    return cooperative_type(glsl, SpvOpTypeVectorIdEXT, component, syntax);
}

static Type *arm_tensor(Glsl *glsl, const Expr *syntax)
{
    static const uint8_t EXTENSION_FOR[SCALAR_COUNT] = { [SCALAR_BFLOAT] = ARM_tensors_bfloat16,
                                                         [SCALAR_E4M3] = ARM_tensors_float_e4m3,
                                                         [SCALAR_E5M2] = ARM_tensors_float_e5m2 };
    Checker *checker = &glsl->checker;
    Type *element = component_argument(glsl, syntax->operands[1], true);
    IrInst *rank = integer_argument(glsl, check_expression(checker, syntax->operands[2]), 1, INT32_MAX);
    if (!rank || type_is_error(element))
        return checker->types->error;
    const char *name = arena_format(checker->arena, "tensorARM<%s, %u>", type_name(element),
                                    (unsigned)ir_constant_bits(unit_default_value(checker->unit, rank)));
    if (EXTENSION_FOR[element->scalar])
        glsl_require_extension(glsl, (Extension)EXTENSION_FOR[element->scalar], name, syntax->position);
    IrArgument operands[] = { IR_ID(scalar_ir_type(checker->module, (Scalar)element->scalar)), IR_ID(rank) };
    return type_spirv(checker->types, name,
                      ir_intern(checker->module, SpvOpTypeTensorARM, NULL, COUNT_OF(operands), operands));
}

static IrInst *flag_argument(Glsl *glsl, const Expr *argument)
{
    if (argument->kind == EXPR_CONSTANT && argument->type->kind == TYPE_SCALAR &&
        type_is_bool(argument->type))
        return argument->value;
    GLSL_ERROR(glsl, argument->position, "this argument of the type must be a constant bool");
    return NULL;
}

/* One that follows the number of dimensions. If it is not `given`, a layout does not clamp, and a view has no
 * dimensions of its own and permutes nothing. */
static IrInst *addressing_argument(Glsl *glsl, bool is_view, uint32_t index, Expr *given)
{
    enum { LAST_CLAMP_MODE_OR_DIMENSION = 4 };
    IrModule *module = glsl->checker.module;
    if (is_view && index == 1)
        return given ? flag_argument(glsl, given) : ir_constant_bool(module, false);
    if (given)
        return integer_argument(glsl, given, 0, LAST_CLAMP_MODE_OR_DIMENSION);
    return ir_constant_uint(module, is_view ? index - 2 : 0);
}

Type *glsl_tensor_addressing_type(Glsl *glsl, bool is_view, ExprVec arguments, SourcePosition position)
{
    Checker *checker = &glsl->checker;
    IrModule *module = checker->module;
    const char *name = is_view ? "tensorViewNV" : "tensorLayoutNV";
    IrInst *dimensions = integer_argument(glsl, arguments.items[0], 1, MAX_TENSOR_DIMENSIONS);
    if (!dimensions)
        return checker->types->error;
    uint32_t rank = (uint32_t)ir_constant_bits(unit_default_value(checker->unit, dimensions));
    uint32_t count = is_view ? 2 + MIN(rank, MAX_TENSOR_DIMENSIONS) : 2;
    if (arguments.count > count)
        return fail_at(checker, position, "'%s' takes at most %u arguments here", name, count)->type;

    IrArgument operands[2 + MAX_TENSOR_DIMENSIONS] = { IR_ID(dimensions) };
    for (uint32_t i = 1; i < count; i++) {
        operands[i].value =
            addressing_argument(glsl, is_view, i, i < arguments.count ? arguments.items[i] : NULL);
        if (!operands[i].value)
            return checker->types->error;
    }
    IrInst *ir =
        ir_intern(module, is_view ? SpvOpTypeTensorViewNV : SpvOpTypeTensorLayoutNV, NULL, count, operands);
    Type *type = type_spirv(checker->types, name, ir);
    type->contents = 0; /* a plain value, which may be assigned and returned */
    return type;
}

static Type *tensor_addressing(Glsl *glsl, const Expr *syntax)
{
    ExprVec arguments;
    if (!check_operands(&glsl->checker, syntax, 1, &arguments))
        return glsl->checker.types->error;
    return glsl_tensor_addressing_type(glsl, name_is(syntax->operands[0]->name, "tensorViewNV"), arguments,
                                       syntax->position);
}

Type *glsl_check_template(Glsl *glsl, const Expr *syntax)
{
    static const struct {
        const char *name;
        uint32_t argument_count; /* zero if it varies */
        Type *(*make)(Glsl *glsl, const Expr *syntax);
    } TEMPLATES[] = {
        { "coopmat", 5, khr_matrix },
        { "tensorARM", 2, arm_tensor },
        { "fcoopmatNV", 4, nv_matrix },
        { "icoopmatNV", 4, nv_matrix },
        { "ucoopmatNV", 4, nv_matrix },
        { "coopvecNV", 2, cooperative_vector },
        { "vector", 2, long_vector },
        { "tensorLayoutNV", 0, tensor_addressing },
        { "tensorViewNV", 0, tensor_addressing },
    };
    const Name *name = syntax->operands[0]->name;
    size_t row = 0;
    while (!name_is(name, TEMPLATES[row].name))
        row++;
    uint32_t wanted = TEMPLATES[row].argument_count;
    if (wanted && syntax->count - 1 != wanted)
        return fail_at(&glsl->checker, syntax->position, "'%s' takes %u arguments", name->text, wanted)->type;
    return TEMPLATES[row].make(glsl, syntax);
}
