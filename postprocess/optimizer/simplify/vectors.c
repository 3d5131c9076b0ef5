/* vectors.c: rules for putting vectors together and taking them apart.
 *
 * Constructs, inserts and shuffles only move components. So each component of a result is traced back to
 * where it was computed, and the vector is put together from those places in one instruction, if one will do.
 */
#include "postprocess/optimizer/simplify/lanes.h"
#include "postprocess/optimizer/simplify/simplifier.h"

typedef struct Lanes {
    IrInst *type;
    uint32_t count;
    Lane at[MOST_LANES];
} Lanes;

/* An instruction that might be made. */
typedef struct Plan {
    SpvOp op;
    uint32_t count;
    IrArgument arguments[2 + MOST_LANES];
} Plan;

static bool is_undefined(Lane lane)
{
    return lane.scalar && lane.scalar->op == SpvOpUndef;
}

static bool is_global(Lane lane)
{
    return !lane.vector && !lane.scalar->block;
}

/* How many of the vector's components are not in their places, were it laid down from lane `start` on. */
static uint32_t count_misplaced(const Lanes *lanes, uint32_t start, const IrInst *vector, uint32_t *last)
{
    uint32_t count = ir_component_count(vector->type);
    if (start + count > lanes->count)
        return count;
    uint32_t misplaced = 0;
    for (uint32_t i = 0; i < count; i++) {
        Lane lane = lanes->at[start + i];
        if (!is_undefined(lane) && (lane.vector != vector || lane.index != i)) {
            misplaced++;
            *last = i;
        }
    }
    return misplaced;
}

/* The constants among the lanes, in their places, and zeros elsewhere. */
static IrInst *constant_part(IrModule *module, const Lanes *lanes)
{
    IrInst *elements[MOST_LANES];
    for (uint32_t i = 0; i < lanes->count; i++) {
        Lane lane = lanes->at[i];
        bool is_constant = is_global(lane) && !is_undefined(lane);
        elements[i] = is_constant ? lane.scalar : ir_constant_null(module, ir_operand(lanes->type, 0));
    }
    return ir_constant_composite(module, lanes->type, lanes->count, elements);
}

static IrInst *existing_value(IrModule *module, const Lanes *lanes)
{
    uint32_t undefined = 0;
    for (uint32_t i = 0; i < lanes->count; i++) {
        Lane lane = lanes->at[i];
        undefined += is_undefined(lane);
        if (is_global(lane))
            continue;
        bool is_whole =
            lane.vector && lane.vector->type == lanes->type && !count_misplaced(lanes, 0, lane.vector, &i);
        return is_whole ? lane.vector : NULL;
    }
    return undefined == lanes->count ? ir_undef(module, lanes->type) : constant_part(module, lanes);
}

static bool plan_construct(const Lanes *lanes, bool may_use_extracts, Plan *plan)
{
    *plan = (Plan){ SpvOpCompositeConstruct };
    for (uint32_t i = 0, unused; i < lanes->count;) {
        Lane lane = lanes->at[i];
        bool is_whole = lane.vector && !lane.index && !count_misplaced(lanes, i, lane.vector, &unused);
        if (!is_whole && (!lane.scalar || (lane.vector && !may_use_extracts)))
            return false;
        plan->arguments[plan->count++] = IR_ID(is_whole ? lane.vector : lane.scalar);
        i += is_whole ? ir_component_count(lane.vector->type) : 1;
    }
    return true;
}

static bool plan_insert(const Lanes *lanes, Plan *plan)
{
    for (uint32_t i = 0, place = 0; i < lanes->count; i++) {
        IrInst *base = lanes->at[i].vector;
        if (base && base->type == lanes->type && count_misplaced(lanes, 0, base, &place) == 1 &&
            !lanes->at[place].vector) {
            *plan = (Plan){ SpvOpCompositeInsert,
                            3,
                            { IR_ID(lanes->at[place].scalar), IR_ID(base), IR_WORD(place) } };
            return true;
        }
    }
    return false;
}

static bool plan_shuffle(IrModule *module, const Lanes *lanes, Plan *plan)
{
    *plan = (Plan){ SpvOpVectorShuffle, 2 + lanes->count };
    IrInst *sources[2] = { NULL, NULL };
    for (uint32_t i = 0; i < lanes->count; i++) {
        Lane lane = lanes->at[i];
        if (is_undefined(lane))
            continue;
        if (is_global(lane))
            lane = (Lane){ NULL, constant_part(module, lanes), i };
        bool is_second = sources[0] && sources[0] != lane.vector;
        if (!lane.vector || (sources[is_second] && sources[is_second] != lane.vector))
            return false;
        sources[is_second] = lane.vector;
        plan->arguments[2 + i] = IR_WORD(lane.index + (is_second ? ir_component_count(sources[0]->type) : 0));
    }
    plan->arguments[0] = IR_ID(sources[0]);
    plan->arguments[1] = IR_ID(sources[1] ? sources[1] : sources[0]);
    return true;
}

static bool is_as_planned(const IrInst *inst, const Plan *plan)
{
    if (inst->op != plan->op || inst->operand_count != plan->count)
        return false;
    for (uint32_t i = 0; i < plan->count; i++) {
        IrArgument argument = ir_argument(inst, i);
        if (argument.value != plan->arguments[i].value || argument.word != plan->arguments[i].word)
            return false;
    }
    return true;
}

/* vec4(v.z, v.y, v.x, a): one shuffle does the work of several extracts. */
static IrInst *gather_extracts(Simplifier *simplifier, IrInst *inst)
{
    Plan construct = { SpvOpCompositeConstruct };
    for (uint32_t i = 0, run; i < inst->operand_count; i += MAX(run, 1)) {
        IrInst *source = lane_of_scalar(ir_operand(inst, i)).vector;
        Plan shuffle = { SpvOpVectorShuffle, 2, { IR_ID(source), IR_ID(source) } };
        for (run = 0; source && i + run < inst->operand_count; run++) {
            Lane lane = lane_of_scalar(ir_operand(inst, i + run));
            if (lane.vector != source || !has_one_use(lane.scalar))
                break;
            shuffle.arguments[shuffle.count++] = IR_WORD(lane.index);
        }
        IrInst *part = ir_operand(inst, i);
        if (run > 1) {
            IrInst *type = ir_type_vector(simplifier->module, part->type, run);
            part = simplifier_emit(simplifier, shuffle.op, type, shuffle.count, shuffle.arguments);
        }
        construct.arguments[construct.count++] = IR_ID(part);
    }
    if (construct.count == inst->operand_count)
        return NULL;
    return simplifier_emit(simplifier, construct.op, inst->type, construct.count, construct.arguments);
}

IrInst *simplify_vector(Simplifier *simplifier, IrInst *inst)
{
    IrModule *module = simplifier->module;
    Lanes lanes = { inst->type, ir_component_count(inst->type) };
    if (lanes.count > MOST_LANES)
        return NULL;
    for (uint32_t i = 0; i < lanes.count; i++) {
        lanes.at[i] = lane_trace(module, inst, i);
        if (lanes.at[i].vector == inst)
            lanes.at[i] = lane_step_back(inst, i);
    }
    IrInst *existing = existing_value(module, &lanes);
    if (existing)
        return by_rule(simplifier, "vector-exists", existing);

    /* The order is fixed, so that no two forms can turn into each other for ever. */
    Plan plan;
    bool is_planned = plan_construct(&lanes, false, &plan) || plan_insert(&lanes, &plan) ||
                      plan_shuffle(module, &lanes, &plan) || plan_construct(&lanes, true, &plan);
    if (is_planned && !is_as_planned(inst, &plan))
        return by_rule(simplifier, "vector-in-one-step",
                       simplifier_emit(simplifier, plan.op, inst->type, plan.count, plan.arguments));
    if (inst->op != SpvOpCompositeConstruct)
        return NULL;
    IrInst *gathered = gather_extracts(simplifier, inst);
    return gathered ? by_rule(simplifier, "gather-extracts", gathered)
                    : simplify_to_vector_operation(simplifier, inst);
}
