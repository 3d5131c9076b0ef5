/* fold_rules.c: each algebraic rule against the constant evaluator.
 *
 * A rule's pattern is built in each width, as a scalar and as a vector, with edge values for its constants.
 * It is evaluated on edge values before and after --simplify-instructions, and the results must agree as
 * closely as the rule's licence promises.
 */
#include "postprocess/optimizer/optimizer.h"
#include "postprocess/optimizer/simplify/rules.h"
#include "tests/harness/expressions.h"
#include "tests/harness/harness.h"

enum { CONSTANT_CHOICES = 12, INPUT_CHOICES = 12, SHAPES = 8 };

typedef struct Instance {
    const Rule *rule;
    IrModule *module;
    IrBuilder builder;
    IrInst *numbers; /* the type in which it computes */
    IrInst *leaves[VARIABLE_COUNT];
    uint64_t seed;
    uint32_t times_applied;
} Instance;

static bool is_comparison(uint32_t op)
{
    return op >= SpvOpIEqual && op <= SpvOpSLessThanEqual;
}

static bool is_for_floats(const Rule *rule)
{
    return rule->only_if & FP_ANYTHING || (rule->match[0] & TERM_OPERATOR) == SpvOpTranspose;
}

static IrInst *like(const Instance *instance, IrInst *scalar)
{
    return ir_type_vector(instance->module, scalar, ir_component_count(instance->numbers));
}

static IrInst *result_type(const Instance *instance, uint32_t op)
{
    IrInst *vector = ir_type_vector(instance->module, ir_scalar_type(instance->numbers), 3);
    if (is_comparison(op) || (op >= SpvOpLogicalEqual && op <= SpvOpLogicalNot))
        return like(instance, ir_type_bool(instance->module));
    if (op == SpvOpTranspose || op == SpvOpMatrixTimesScalar)
        return ir_type_matrix(instance->module, vector, 3);
    if (op == SpvOpDot || op == GLSL(Length))
        return ir_scalar_type(vector);
    return op >= SpvOpVectorTimesScalar && op <= SpvOpMatrixTimesVector ? vector : instance->numbers;
}

static IrInst *operand_type(const Instance *instance, uint32_t op, uint32_t index, IrInst *type)
{
    if (op == SpvOpSelect && index == 0)
        return like(instance, ir_type_bool(instance->module));
    if ((op == SpvOpVectorTimesScalar || op == SpvOpMatrixTimesScalar) && index == 1)
        return ir_scalar_type(type);
    if (op == (index ? SpvOpVectorTimesMatrix : SpvOpMatrixTimesVector))
        return result_type(instance, SpvOpTranspose);
    if (op == SpvOpDot || op == GLSL(Length))
        return result_type(instance, SpvOpVectorTimesScalar);
    return is_comparison(op) ? instance->numbers : type;
}

static IrInst *make_constant(Instance *instance, Leaf leaf, IrInst *type)
{
    uint64_t seed = hash_mix(instance->seed, instance->rule->only_if & SAME_DISTANCE ? 0 : leaf);
    if (leaf == POWER_OF_TWO)
        return ir_constant(instance->module, type, (uint64_t)1 << seed % ir_scalar_width(type));
    IrInst *scalar = edge_value(instance->module, ir_scalar_type(type), seed);
    return instance->seed % 4 ? ir_constant(instance->module, type, ir_constant_bits(scalar))
                              : edge_value(instance->module, type, seed);
}

static IrInst *make_leaf(Instance *instance, Leaf leaf, IrInst *type)
{
    if (leaf >= VARIABLE_COUNT) {
        int value = leaf == ZERO ? 0 : leaf == ONE ? 1 : -1;
        return ir_scalar_type(type)->op == SpvOpTypeFloat
                   ? ir_constant_float(instance->module, type, value)
                   : ir_constant(instance->module, type, (uint64_t)(int64_t)value);
    }
    if (!instance->leaves[leaf]) {
        instance->leaves[leaf] =
            leaf <= Z || leaf == V
                ? ir_load(&instance->builder, ir_local_variable(instance->builder.block->function, type))
                : make_constant(instance, leaf, type);
    }
    return instance->leaves[leaf];
}

static IrInst *make_pattern(Instance *instance, const Term **cursor, IrInst *type)
{
    Term term = *(*cursor)++;
    if (!term_arity(term))
        return make_leaf(instance, term, type);
    uint32_t op = term & TERM_OPERATOR;
    IrArgument arguments[5] = { IR_ID(ir_import(instance->module, "GLSL.std.450")),
                                IR_WORD(op & ~TERM_GLSL) };
    uint32_t count = op & TERM_GLSL ? 2 : 0;
    for (uint32_t i = 0; i < term_arity(term); i++)
        arguments[count++] = IR_ID(make_pattern(instance, cursor, operand_type(instance, op, i, type)));
    return ir_emit(&instance->builder, op & TERM_GLSL ? SpvOpExtInst : op, type, count, arguments);
}

static void count_remark(void *user, const Remark *remark)
{
    Instance *instance = user;
    instance->times_applied += remark->rule == instance->rule->name;
}

/* Gives the instruction that returns the pattern's value. */
static IrInst *make_function(Instance *instance)
{
    IrInst *type = result_type(instance, instance->rule->match[0] & TERM_OPERATOR);
    IrFunction *function =
        ir_function_new(instance->module, ir_type_function(instance->module, type, 0, NULL), 0);
    instance->builder = ir_builder_at_end(function->first);
    IrInst *value = make_pattern(instance, &(const Term *){ instance->rule->match }, type);
    return ir_unary(&instance->builder, SpvOpReturnValue, NULL, value);
}

static IrInst *run_on_inputs(const Instance *instance, IrInst *value, uint64_t choice, bool *met_specials)
{
    Interpreter interpreter = { instance->module };
    for (Leaf leaf = 0; leaf < VARIABLE_COUNT; leaf++) {
        IrInst *input = instance->leaves[leaf];
        if (input && input->block)
            map_put(test_arena(), &interpreter.values, map_key(input),
                    edge_value(instance->module, input->type, hash_mix(instance->seed + choice, 100 + leaf)));
    }
    IrInst *result = interpret(&interpreter, value);
    *met_specials |= interpreter.met_specials;
    return result;
}

/* Gives how many results were compared. */
static uint32_t check_instance(Instance *instance)
{
    IrInst *end = make_function(instance);
    IrInst *before[INPUT_CHOICES];
    bool met_specials[INPUT_CHOICES] = { false };
    for (uint32_t i = 0; i < INPUT_CHOICES; i++)
        before[i] = run_on_inputs(instance, ir_operand(end, 0), i, &met_specials[i]);

    OptimizerOptions options = { (const char *[]){ "--simplify-instructions" }, 1,
                                 .observer = { .remark = count_remark, instance } };
    Arena scratch = { .heap = test_arena()->heap };
    optimize_module(instance->module, &options, &scratch, &(Diagnostics){ test_arena() });
    arena_reset(&scratch);

    uint32_t licence = instance->rule->only_if;
    bool is_rounded_anew =
        (licence & FP_REARRANGE) || (instance->rule->match[0] & TERM_OPERATOR) == GLSL(Length);
    double tolerance = is_rounded_anew ? 0x1p-8 : licence & FP_NO_SPECIALS ? 1e-300 : 0;
    uint32_t compared = 0;
    for (uint32_t i = 0; i < INPUT_CHOICES && instance->times_applied; i++) {
        IrInst *after = run_on_inputs(instance, ir_operand(end, 0), i, &met_specials[i]);
        if (!before[i] || (met_specials[i] && (is_rounded_anew || !after || (licence & FP_NO_SPECIALS))))
            continue;
        if (!after || !constants_agree(before[i], after, tolerance))
            ck_abort_msg("by %s, %s becomes %s", instance->rule->name, describe_constant(before[i]),
                         describe_constant(after));
        compared++;
    }
    return compared;
}

static uint32_t check_rule(const Rule *rule)
{
    static const FloatFormat FORMATS[] = { FLOAT_HALF, FLOAT_SINGLE, FLOAT_DOUBLE, FLOAT_SINGLE };
    uint32_t compared = 0;
    for (uint32_t i = 0; i < SHAPES * CONSTANT_CHOICES; i++) {
        ArenaMark mark = arena_mark(test_arena());
        Instance instance = { rule, new_test_module(), .seed = hash_mix(3, i) };
        IrInst *scalar = is_for_floats(rule)
                             ? ir_type_float(instance.module, FORMATS[i % 4])
                             : ir_type_int(instance.module, 8U << i % 4, instance.seed >> 8 & 1);
        instance.numbers = ir_type_vector(instance.module, scalar, i % SHAPES < 4 ? 1 : 3);
        compared += check_instance(&instance);
        arena_roll_back(test_arena(), mark);
    }
    return compared;
}

TEST(fold_rules_agree_with_the_evaluator)
{
    for (uint32_t i = 0; i < simplify_rule_count; i++) {
        const Rule *rule = &simplify_rules[i];
        ck_assert_msg(!i || (rule[-1].match[0] & TERM_OPERATOR) <= (rule->match[0] & TERM_OPERATOR),
                      "%s is out of order", rule->name);
        ck_assert_msg(check_rule(rule), "%s never applies", rule->name);
    }
}
