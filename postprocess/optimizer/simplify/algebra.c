/* algebra.c: matching an instruction against the table of rules, and building the result. */
#include "postprocess/optimizer/simplify/rules.h"
#include "postprocess/optimizer/simplify/simplifier.h"
#include "spirv_builder/evaluate.h"

#include <math.h>

enum { MOST_TERM_OPERANDS = 3 };

typedef struct Match {
    const IrInst *root;
    uint32_t bound; /* a bit for each variable that has its value */
    IrInst *values[VARIABLE_COUNT];
} Match;

static uint32_t operator_of(const IrInst *inst)
{
    if (inst->op == SpvOpExtInst)
        return TERM_GLSL | ir_glsl_instruction(inst);
    return inst->op < TERM_GLSL ? inst->op : SpvOpNop;
}

static uint64_t bits_of_literal(Leaf literal, IrInst *type)
{
    int value = literal == ZERO ? 0 : literal == ONE ? 1 : -1;
    if (ir_scalar_type(type)->op == SpvOpTypeFloat)
        return float_encode(value, ir_float_format(type));
    return (uint64_t)(int64_t)value;
}

/* A bit for each leaf that may stand for the value. */
static uint32_t leaves_for(IrInst *value)
{
    uint32_t leaves = 1U << X | 1U << Y | 1U << Z;
    if (value->block)
        return leaves | 1U << V;
    IrInst *scalar = uniform_constant(value);
    if (!scalar && !ir_is_constant(value))
        return ir_is_spec_constant(value) ? leaves | 1U << S | 1U << T : leaves;
    leaves |= 1U << A | 1U << B | 1U << S | 1U << T;
    if (!scalar)
        return leaves;
    uint64_t bits = ir_constant_bits(scalar);
    if (scalar->type->op == SpvOpTypeFloat) {
        double real = ir_constant_double(scalar);
        return leaves | (real == 0) << ZERO | (real == 1) << ONE | (real == -1) << MINUS_ONE;
    }
    return leaves | (bits == 0) << ZERO | (bits == 1) << ONE |
           (ir_constant_signed(scalar) == -1) << MINUS_ONE | (bits && !(bits & (bits - 1))) << POWER_OF_TWO;
}

static bool match_leaf(Match *match, Leaf leaf, IrInst *value)
{
    if (match->bound >> leaf & 1)
        return match->values[leaf] == value;
    if (leaf < VARIABLE_COUNT) {
        match->bound |= 1U << leaf;
        match->values[leaf] = value;
    }
    return leaves_for(value) >> leaf & 1;
}

/* An inner instruction must not promise more than the one that would take over its work. */
static bool may_absorb(const IrInst *root, const IrInst *inner)
{
    return !is_decorated(inner) && !(inner->flags & IR_NO_CONTRACTION) &&
           !(root->flags & ~inner->flags & IR_RELAXED_PRECISION);
}

static const Term *match_operands(Match *match, const Term *term, const IrInst *inst);

/* These return the term after the pattern, or null if it does not match. */
static const Term *match_value(Match *match, const Term *term, IrInst *value)
{
    if (!term_arity(*term))
        return match_leaf(match, (Leaf)*term, value) ? term + 1 : NULL;
    if (operator_of(value) != (*term & TERM_OPERATOR) || !may_absorb(match->root, value) ||
        ((*term & TERM_UNSHARED) && !has_one_use(value)))
        return NULL;
    return match_operands(match, term, value);
}

static const Term *match_operands(Match *match, const Term *term, const IrInst *inst)
{
    uint32_t bound = match->bound;
    uint32_t first = first_argument(inst);
    if (inst->operand_count != first + term_arity(*term))
        return NULL;
    for (uint32_t swap = 0;; swap = 1) {
        const Term *next = term + 1;
        for (uint32_t i = 0; next && i < term_arity(*term); i++)
            next = match_value(match, next, ir_operand(inst, first + (i ^ swap)));
        if (next || swap || !is_commutative((SpvOp)inst->op))
            return next;
        match->bound = bound;
    }
}

/* So that the product and the quotient of two such fit even in a half. */
static bool is_moderate(IrInst *scalar)
{
    double magnitude = fabs(ir_constant_double(scalar));
    double bound = ir_scalar_width(scalar->type) < 32 ? 0x1p7 : 0x1p20;
    return magnitude <= bound && magnitude >= 1 / bound;
}

static bool meets_conditions(const Match *match, uint32_t conditions)
{
    if (!(conditions & (SHIFTS_FIT | MODERATE | SAME_DISTANCE)))
        return true;
    IrInst *a = uniform_constant(match->values[A]);
    IrInst *b = uniform_constant(match->values[B]);
    if (!a || !b)
        return false;
    if (conditions & MODERATE)
        return is_moderate(a) && is_moderate(b);
    uint64_t width = ir_scalar_width(match->root->type);
    if (ir_constant_bits(a) >= width)
        return false;
    if (conditions & SAME_DISTANCE)
        return ir_constant_bits(a) == ir_constant_bits(b);
    return ir_constant_bits(b) < width - ir_constant_bits(a);
}

static IrInst *build(Simplifier *simplifier, const Match *match, const Term **cursor, bool is_whole)
{
    IrInst *type = match->root->type;
    Term term = *(*cursor)++;
    if (!term_arity(term)) {
        return term < VARIABLE_COUNT
                   ? match->values[term]
                   : ir_constant(simplifier->module, type, bits_of_literal((Leaf)term, type));
    }
    IrArgument arguments[2 + MOST_TERM_OPERANDS] = { 0 };
    uint32_t count = 0;
    SpvOp op = (SpvOp)(term & TERM_OPERATOR);
    if (term & TERM_GLSL) {
        arguments[count++] = IR_ID(ir_import(simplifier->module, "GLSL.std.450"));
        arguments[count++] = IR_WORD(op - TERM_GLSL);
        op = SpvOpExtInst;
    }
    for (uint32_t i = 0; i < term_arity(term); i++) {
        IrInst *operand = build(simplifier, match, cursor, false);
        if (!is_whole && i == 0)
            type = operand->type;
        arguments[count++] = IR_ID(operand);
    }
    IrInst *constant = ir_evaluate(simplifier->module, IR_EVALUATE_IF_EXACT, op, type, count, arguments);
    return constant ? constant : simplifier_emit(simplifier, op, type, count, arguments);
}

/* A binary search whose steps do not depend on what it finds, so that the processor need not guess them. */
static const Rule *first_rule_for(uint32_t wanted)
{
    const Rule *first = simplify_rules;
    for (uint32_t count = simplify_rule_count; count > 1; count -= count / 2)
        first += (first[count / 2 - 1].match[0] & TERM_OPERATOR) < wanted ? count / 2 : 0;
    return first;
}

/* A bit for each leaf and operator that a term may be and match an operand. Operators share bits, so this can
 * only turn a rule down; but it does so for most, and is worked out once for all of them. */
typedef uint64_t Outline;

static uint32_t bit_of_term(Term term)
{
    return term_arity(term) ? 32 + term % 32 : term;
}

static Outline outline_of(const IrInst *inst, uint32_t index)
{
    IrInst *operand = ir_operand(inst, MIN(first_argument(inst) + index, inst->operand_count - 1));
    return operand ? leaves_for(operand) | (Outline)1 << bit_of_term(OPERATOR(operator_of(operand), 1)) : 0;
}

static bool might_match(const Term *pattern, Outline left, Outline right, bool may_swap)
{
    uint32_t first = bit_of_term(pattern[1]);
    if (term_arity(pattern[0]) == 1)
        return left >> first & 1;
    uint32_t second = bit_of_term(pattern[2 + term_arity(pattern[1])]);
    return ((left >> first & right >> second) | (may_swap & right >> first & left >> second)) & 1;
}

static bool is_rule_for(const Rule *rule, uint32_t wanted)
{
    return rule < simplify_rules + simplify_rule_count && (rule->match[0] & TERM_OPERATOR) == wanted;
}

IrInst *simplify_by_rules(Simplifier *simplifier, IrInst *inst)
{
    uint32_t wanted = operator_of(inst);
    const Rule *rule = first_rule_for(wanted);
    if (!is_rule_for(rule, wanted))
        return NULL;
    uint32_t forbidden = inst->flags & IR_NO_CONTRACTION ? FP_ANYTHING : FP_ANYTHING & ~simplifier->licence;
    Outline left = outline_of(inst, 0), right = outline_of(inst, 1);
    bool may_swap = is_commutative((SpvOp)inst->op);
    for (; is_rule_for(rule, wanted); rule++) {
        if (!might_match(rule->match, left, right, may_swap) || (rule->only_if & forbidden))
            continue;
        Match match;
        match.root = inst;
        match.bound = 0;
        /* A cooperative matrix has no width, and no literals. */
        if (match_operands(&match, rule->match, inst) && meets_conditions(&match, rule->only_if) &&
            ir_scalar_width(inst->type)) {
            IrInst *result = build(simplifier, &match, &(const Term *){ rule->result }, true);
            return by_rule(simplifier, rule->name, simplifier_cast(simplifier, result, inst->type));
        }
    }
    return NULL;
}
