/* narrow_loads.c: load only the parts of a composite that are used.
 *
 * Does:    Where a loaded value only has parts extracted from it, loads each part by itself, at the place of
 *          the whole load. It does so if that saves an instruction, or if at most a quarter of a large
 *          struct or array is used.
 *              %1 = load %lights;  %2 = extract %1, 3, 0    becomes    %2 = load (chain %lights, 3, 0)
 * Assumes: Chains of extracts have been joined; otherwise it narrows less.
 * Keeps:   Blocks and edges; loads that are volatile or coherent or state an alignment.
 */
#include "postprocess/optimizer/analysis/pointers.h"
#include "postprocess/optimizer/pass.h"

/* In scalars. */
enum { LARGE = 32, MOST_COUNTED = 1 << 16 };

/* As deep as the type is. `most` keeps it from taking long. */
static uint32_t count_scalars(const IrInst *type, uint32_t most)
{
    uint32_t count = ir_element_count(type);
    if (!count)
        return type->op == SpvOpTypeArray ? most : 1;
    if (type->op != SpvOpTypeStruct)
        return (uint32_t)MIN((uint64_t)count * count_scalars(ir_element_type(type, 0), most), most);
    uint32_t sum = 0;
    for (uint32_t i = 0; i < count && sum < most; i++)
        sum += count_scalars(ir_element_type(type, i), most - sum);
    return sum;
}

static bool is_worth_narrowing(const IrInst *load)
{
    IR_FOR_EACH_USE (use, load) {
        if (use->user->op != SpvOpCompositeExtract || is_decorated(use->user))
            return false;
    }
    IrInst *pointer = ir_operand(load, 0);
    if (has_one_use(load) && ir_is_access_chain(pointer) && has_one_use(pointer))
        return true;
    uint32_t whole = count_scalars(load->type, MOST_COUNTED);
    uint64_t used = 0;
    IR_FOR_EACH_USE (use, load)
        used += count_scalars(use->user->type, MOST_COUNTED);
    return used && whole >= LARGE && used * 4 <= whole;
}

static bool may_narrow(const IrInst *load)
{
    IrInst *pointer = ir_operand(load, 0);
    return load->operand_count == 1 && is_pointer(pointer) && ir_element_count(load->type) &&
           !ir_is_opaque(load->type) && !is_decorated(load) && !is_decorated(pointer) &&
           ir_effects(load) == IR_READS;
}

static void load_part(Pass *pass, IrInst *load, IrInst *extract)
{
    IrInst *base = ir_operand(load, 0);
    IrBuilder builder = ir_builder_replacing(load);
    builder.flags |= base->flags & IR_NON_UNIFORM;
    IrInstVec indexes = { 0 };
    for (uint32_t i = 1; ir_is_access_chain(base) && i < base->operand_count; i++)
        VEC_PUSH(pass->scratch, indexes, ir_operand(base, i));
    for (uint32_t i = 1; i < extract->operand_count; i++)
        VEC_PUSH(pass->scratch, indexes, ir_constant_uint(pass->module, ir_word(extract, i)));
    IrInst *pointer = ir_access_chain(&builder, ir_is_access_chain(base) ? ir_operand(base, 0) : base,
                                      indexes.count, indexes.items);
    IrInst *part = ir_load(&builder, pointer);
    pass_remark(pass, REMARK_CHANGED, "narrow-load", extract, part);
    ir_replace(extract, part);
}

static void narrow(Pass *pass, IrInst *load)
{
    IrInst *pointer = ir_operand(load, 0);
    IR_FOR_EACH_USE (use, load)
        load_part(pass, load, use->user);
    ir_remove(load);
    if (ir_is_access_chain(pointer) && !pointer->uses)
        ir_remove(pointer);
}

PassResult narrow_loads_run(Pass *pass)
{
    IrInstVec loads = { 0 };
    IR_FOR_EACH_BLOCK (block, pass->function) {
        IR_FOR_EACH_INST (inst, block) {
            if (inst->op == SpvOpLoad && may_narrow(inst) && is_worth_narrowing(inst))
                VEC_PUSH(pass->scratch, loads, inst);
        }
    }
    VEC_FOR_EACH (IrInst *, load, loads)
        narrow(pass, *load);
    return loads.count > 0;
}
