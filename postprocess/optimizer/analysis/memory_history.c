/* memory_history.c: following the writes to each region of memory. See memory_history.h. */
#include "postprocess/optimizer/analysis/memory_history.h"

/* How many stores a read looks past. */
enum { MOST_STORES_PASSED = 16 };

static bool is_plain_store(const IrInst *inst)
{
    return inst->op == SpvOpStore && is_pointer(ir_operand(inst, 0));
}

/* A local changes only through a pointer to it, or in another function. */
static bool may_write_local(const IrInst *inst)
{
    IR_FOR_EACH_OPERAND (operand, inst) {
        if (operand->op == SpvOpFunction ||
            (operand->type && operand->type->op == SpvOpTypeUntypedPointerKHR) ||
            region_of(operand) == REGION_LOCAL)
            return true;
    }
    return false;
}

static bool writes_local(const IrBlock *block)
{
    IR_FOR_EACH_INST (inst, block) {
        if (inst->op != SpvOpLoad && (ir_effects(inst) & IR_WRITES) && may_write_local(inst))
            return true;
    }
    return false;
}

/* A nest of loops is read as a whole when the walk gets to it. */
static bool loop_writes_local(MemoryHistory *history, const IrBlock *header)
{
    if (!history->next_local_write)
        history->next_local_write = ARENA_ARRAY(history->arena, uint32_t, history->function->block_count);
    if (header->index >= history->nest_end) {
        history->nest_end = header->merge->index;
        uint32_t next = UINT32_MAX;
        for (const IrBlock *block = header->merge; block != header;) {
            block = block->previous;
            history->next_local_write[block->index] = next = writes_local(block) ? block->index : next;
        }
    }
    return history->next_local_write[header->index] < header->merge->index;
}

static void add_write(MemoryHistory *history, Region region, Write write)
{
    history->now.latest[region] = arena_copy(history->arena, &write, sizeof write);
}

static void forget(MemoryHistory *history, Region region, const IrInst *at)
{
    add_write(history, region, (Write){ .index = at->index });
}

/* The history that every forward edge brings, or null. */
static const Write *common_history(const MemoryHistory *history, const IrBlock *block, Region region)
{
    const Write *common = NULL;
    IR_FOR_EACH_PREDECESSOR (predecessor, block) {
        if (predecessor->index >= block->index)
            continue;
        const Write *latest = history->at_end[predecessor->index].latest[region];
        if (common && common != latest)
            return NULL;
        common = latest;
    }
    return common;
}

void history_enter_block(MemoryHistory *history, const IrBlock *block)
{
    if (!history->at_end)
        history->at_end = ARENA_ARRAY(history->arena, MemoryState, history->function->block_count);
    for (Region region = 0; region < REGION_COUNT; region++) {
        history->now.latest[region] = common_history(history, block, region);
        /* A loop may be waiting for another invocation to write. */
        bool may_change =
            block->continue_target && (region != REGION_LOCAL || loop_writes_local(history, block));
        if (may_change || !history->now.latest[region])
            forget(history, region, &block->label);
    }
}

void history_step(MemoryHistory *history, IrInst *inst, IrEffects effects)
{
    if (is_plain_store(inst)) {
        Region region = region_of(ir_operand(inst, 0));
        add_write(history, region, (Write){ inst, history->now.latest[region], inst->index });
    } else if ((effects & (IR_WRITES | IR_CONVERGENT)) && inst != inst->block->last) {
        /* What other invocations have written may show after any instruction that they run together. */
        for (Region region = may_write_local(inst) ? REGION_LOCAL : REGION_OUTPUT; region < REGION_COUNT;
             region++)
            forget(history, region, inst);
    }
}

void history_leave_block(MemoryHistory *history, const IrBlock *block)
{
    history->at_end[block->index] = history->now;
}

/* Buffers may be bound to the same memory, and so may blocks in Workgroup memory. */
static bool has_memory_of_its_own(const IrInst *root)
{
    if (root->op != SpvOpVariable || region_of(root) == REGION_DEVICE)
        return false;
    return region_of(root) != REGION_WORKGROUP || ir_pointee(root->type)->op != SpvOpTypeStruct;
}

/* Splits an index into a value, which may be null, and a constant that is added to it. */
static uint64_t split_index(IrInst **index)
{
    IrInst *constant = (*index)->op == SpvOpIAdd ? ir_operand(*index, 1) : *index;
    if (constant->op != SpvOpConstant)
        return 0;
    *index = constant == *index ? NULL : ir_operand(*index, 0);
    return ir_constant_bits(constant);
}

static bool are_apart(IrInst *one, IrInst *other)
{
    if (ir_is_access_chain(one) && ir_is_access_chain(other) && ir_operand(one, 0) == ir_operand(other, 0)) {
        for (uint32_t i = 1; i < MIN(one->operand_count, other->operand_count); i++) {
            IrInst *indexes[] = { ir_operand(one, i), ir_operand(other, i) };
            /* Two descriptors of an array may name one buffer. */
            bool chooses_descriptor = i == 1 && region_of(one) == REGION_DEVICE &&
                                      ir_pointee(ir_operand(one, 0)->type)->op != SpvOpTypeStruct;
            bool differ = split_index(&indexes[0]) != split_index(&indexes[1]);
            if (chooses_descriptor && (differ || indexes[0] != indexes[1]))
                return false;
            if (differ && indexes[0] == indexes[1])
                return true;
        }
    }
    one = pointer_root(one);
    other = pointer_root(other);
    return one != other && has_memory_of_its_own(one) && has_memory_of_its_own(other);
}

const Write *history_last_write(const MemoryHistory *history, const IrInst *read)
{
    if (read->op != SpvOpLoad)
        return history->now.latest[REGION_DEVICE];
    IrInst *pointer = ir_operand(read, 0);
    if (points_to_read_only(pointer))
        return NULL;
    const Write *write = history->now.latest[region_of(pointer)];
    for (uint32_t passed = 0; passed < MOST_STORES_PASSED; passed++) {
        if (!write->store || !are_apart(pointer, ir_operand(write->store, 0)))
            break;
        write = write->earlier;
    }
    return write;
}
