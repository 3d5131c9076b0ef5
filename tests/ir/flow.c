/* flow.c: edges, phis, dominators and the checker. */
#include "spirv_builder/checker.h"
#include "spirv_builder/dominators.h"
#include "tests/ir/workbench.h"

static uint32_t random_below(uint64_t *state, uint32_t limit)
{
    *state = hash_mix(*state, 1) + 1;
    return (uint32_t)(*state >> 16) % limit;
}

enum { GRAPH_SIZE = 24 };

/* Any graph at all: with irreducible loops, double edges and blocks that nothing reaches. */
static IrFunction *random_graph(uint64_t *state, IrBlock **blocks)
{
    IrBuilder builder = new_compute_shader();
    IrFunction *function = builder.block->function;
    /* Kernels need no structure. */
    ir_add_capability(builder.module, SpvCapabilityKernel);
    for (uint32_t i = 0; i < GRAPH_SIZE; i++)
        blocks[i] = i ? ir_block_new(function, NULL) : function->first;
    for (uint32_t i = 0; i < GRAPH_SIZE; i++) {
        builder.block = blocks[i];
        IrBlock *first = blocks[1 + random_below(state, GRAPH_SIZE - 1)];
        IrBlock *second = blocks[1 + random_below(state, GRAPH_SIZE - 1)];
        if (random_below(state, 4))
            ir_branch_if(&builder, ir_constant_bool(builder.module, true), first, second);
        else
            ir_branch(&builder, first);
    }
    return function;
}

static void reach_avoiding(const IrBlock *block, const IrBlock *avoided, bool *reached)
{
    if (block == avoided || reached[block->index])
        return;
    reached[block->index] = true;
    IR_FOR_EACH_SUCCESSOR (successor, block)
        reach_avoiding(successor, avoided, reached);
}

TEST(dominators_follow_their_definition)
{
    uint64_t state = 1;
    for (uint32_t round = 0; round < 200; round++) {
        IrBlock *blocks[GRAPH_SIZE];
        IrFunction *function = random_graph(&state, blocks);
        IrDominators tree = ir_dominators(function, test_arena());
        bool reached[GRAPH_SIZE] = { false }, agrees = true;
        reach_avoiding(function->first, NULL, reached);
        for (uint32_t above = 0; above < GRAPH_SIZE; above++) {
            bool reached_without[GRAPH_SIZE] = { false };
            reach_avoiding(function->first, blocks[above], reached_without);
            for (uint32_t below = 0; below < GRAPH_SIZE; below++)
                agrees &= ir_dominates(&tree, blocks[above], blocks[below]) ==
                          (reached[below] && !reached_without[below]);
        }
        ck_assert_msg(agrees, "round %u", round);
    }
}

/* The edge's phi operand names the block that it came from at first; that of a new edge is undefined. */
static void label_edges(IrFunction *function, uint32_t origins[][GRAPH_SIZE])
{
    IR_FOR_EACH_BLOCK (block, function) {
        if (block == function->first)
            continue;
        IrInst *phi = ir_phi(block, ir_type_int(function->module, 32, false));
        IR_FOR_EACH_PREDECESSOR (predecessor, block) {
            origins[predecessor->index][block->index] = predecessor->index + 1;
            ir_set_operand(phi, ir_predecessor_index(block, predecessor),
                           ir_constant_uint(function->module, predecessor->index + 1));
        }
    }
}

static bool edges_keep_labels(const IrFunction *function, uint32_t origins[][GRAPH_SIZE])
{
    IR_FOR_EACH_BLOCK (block, function) {
        IR_FOR_EACH_PREDECESSOR (predecessor, block) {
            const IrInst *value = ir_operand(block->first, ir_predecessor_index(block, predecessor));
            if ((value->op == SpvOpUndef ? 0 : ir_word(value, 0)) !=
                origins[predecessor->index][block->index])
                return false;
        }
    }
    return true;
}

TEST(phi_operands_stay_with_their_edges)
{
    uint64_t state = 2;
    IrBlock *blocks[GRAPH_SIZE];
    uint32_t origins[GRAPH_SIZE][GRAPH_SIZE] = { 0 };
    IrFunction *function = random_graph(&state, blocks);
    label_edges(function, origins);
    for (uint32_t round = 0; round < 100; round++) {
        /* Few targets, so that their lists grow long. */
        IrBlock *block = blocks[random_below(&state, GRAPH_SIZE)],
                *target = blocks[1 + random_below(&state, 3)];
        IrBlock *old = ir_operand(block->last, block->last->operand_count - 1)->block;
        ir_redirect_edge(block, old, target);
        if (old != target)
            origins[block->index][old->index] = 0;
        ck_assert_pstr_eq(ir_check(function->module, test_arena()), NULL);
        ck_assert(edges_keep_labels(function, origins));
    }
}

/*     if (true) sum = 1 + 1;  phi(sum, 1) + 1 */
typedef struct Diamond {
    IrModule *module;
    IrBlock *header, *arm, *merge;
    IrInst *one, *sum, *phi, *use;
} Diamond;

static Diamond new_diamond(void)
{
    IrBuilder builder = new_compute_shader();
    IrFunction *function = builder.block->function;
    Diamond diamond = { builder.module, builder.block, .one = ir_constant_uint(builder.module, 1) };
    diamond.arm = ir_block_new(function, NULL);
    diamond.merge = ir_block_new(function, NULL);
    ir_set_structure(diamond.header, diamond.merge, NULL);
    ir_branch_if(&builder, ir_constant_bool(builder.module, true), diamond.arm, diamond.merge);
    builder.block = diamond.arm;
    diamond.sum = ir_binary(&builder, SpvOpIAdd, diamond.one->type, diamond.one, diamond.one);
    ir_branch(&builder, diamond.merge);
    builder.block = diamond.merge;
    diamond.phi = ir_phi(diamond.merge, diamond.one->type);
    ir_set_operand(diamond.phi, ir_predecessor_index(diamond.merge, diamond.arm), diamond.sum);
    diamond.use = ir_binary(&builder, SpvOpIAdd, diamond.one->type, diamond.phi, diamond.one);
    emit_return(&builder);
    return diamond;
}

/* Breaks one rule, and returns what the checker should say. */
static const char *plant_fault(Diamond *diamond, int number)
{
    switch (number) {
    case 0:
        ir_set_operand(diamond->use, 0, diamond->sum);
        return "does not dominate its use";
    case 1:
        ir_remove(diamond->sum);
        return "has been removed";
    case 2:
        ir_set_structure(diamond->header, NULL, NULL);
        return "needs a merge block";
    case 3:
        ir_set_operand(diamond->phi, 0, ir_constant_int(diamond->module, 1));
        return "wrong types";
    case 4:
        ir_remove_terminator(diamond->merge);
        return "must end with its only terminator";
    case 5:
        ir_set_operand(diamond->header->last, 2, &diamond->arm->label);
        return "a predecessor has no edge";
    case 6:
        diamond->use->operands[1].value = diamond->phi;
        diamond->use->operands[1].link_to_this = NULL;
        return "missing from its value's uses";
    case 7:
        ir_redirect_edge(diamond->arm, diamond->merge, diamond->arm);
        return "may branch back";
    default:
        diamond->use->index = diamond->sum->index;
        return "used twice";
    }
}

TEST_EACH(checker_finds_planted_faults, 9)
{
    Diamond diamond = new_diamond();
    ck_assert_pstr_eq(ir_check(diamond.module, test_arena()), NULL);
    const char *expected = plant_fault(&diamond, index);
    const char *fault = ir_check(diamond.module, test_arena());
    ck_assert_ptr_nonnull(fault);
    assert_contains(fault, expected);
}

TEST(splitting_and_absorbing_undo_each_other)
{
    Diamond diamond = new_diamond();
    const char *before = disassemble(write_ir(diamond.module));
    IrBlock *tail = ir_split_block(diamond.header->last);
    IrBlock *middle = ir_split_edge(diamond.arm, diamond.merge);
    ck_assert(tail->merge == diamond.merge && !diamond.header->merge);
    ck_assert(ir_operand(diamond.phi, ir_predecessor_index(diamond.merge, middle)) == diamond.sum);
    assert_valid(write_ir(diamond.module), "");

    ir_absorb_successor(diamond.header);
    ir_absorb_successor(diamond.arm);
    ck_assert_str_eq(disassemble(write_ir(diamond.module)), before);
}
