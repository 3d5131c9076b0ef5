/* writer.c: the order, the ids and the limits of what is written. */
#include "tests/ir/workbench.h"

static IrInst *new_variable(IrModule *module, SpvStorageClass storage, IrInst *type)
{
    return ir_new_global(module, SpvOpVariable, ir_type_pointer(module, storage, type),
                         IR_ARGUMENTS(IR_WORD(storage)));
}

static IrInst *new_buffer(IrModule *module, uint32_t binding, const char *name)
{
    IrInst *block =
        ir_new_global(module, SpvOpTypeStruct, NULL, IR_ARGUMENTS(IR_ID(ir_type_int(module, 32, false))));
    ir_decorate(module, block, IR_WHOLE, SpvDecorationBlock);
    ir_decorate_word(module, block, 0, SpvDecorationOffset, 0);
    IrInst *buffer = new_variable(module, SpvStorageClassStorageBuffer, block);
    ir_decorate_word(module, buffer, IR_WHOLE, SpvDecorationDescriptorSet, 0);
    ir_decorate_word(module, buffer, IR_WHOLE, SpvDecorationBinding, binding);
    ir_set_name(module, buffer, name);
    return buffer;
}

static IrModule *empty_shader(void)
{
    IrBuilder builder = new_compute_shader();
    emit_return(&builder);
    return builder.module;
}

TEST(ids_are_dense_and_the_tool_is_zero)
{
    IrBuilder builder = new_compute_shader();
    for (uint32_t i = 0; i < 10; i++) {
        IrInst *number = ir_constant_uint(builder.module, i);
        IrInst *sum = ir_binary(&builder, SpvOpIAdd, number->type, number, number);
        if (i % 2)
            ir_remove(sum);
    }
    emit_return(&builder);
    Module module = write_ir(builder.module);
    assert_valid(module, "");
    const SpirvListing *listing = list_module(module);
    for (uint32_t id = 1; id < listing->bound; id++)
        ck_assert_ptr_nonnull(listing->definitions[id]);
    ck_assert_uint_eq(count_occurrences(disassemble(module), "OpConstant "), 5);
    ck_assert(module.words[2] >> 16 == 0 && module.words[2] > 0);
}

TEST(a_counter_precedes_its_buffer_and_takes_its_decoration_along)
{
    IrModule *module = empty_shader();
    IrInst *buffer = new_buffer(module, 0, "items"), *counter = new_buffer(module, 1, "counter");
    ir_decorate_with(module, buffer, IR_WHOLE, SpvDecorationCounterBuffer, IR_ARGUMENTS(IR_ID(counter)));
    assert_valid(write_ir(module), "");
    const char *text = disassemble(write_ir(module));
    assert_contains(text, "OpDecorateId %items CounterBuffer %counter");
    assert_contains(strstr(text, "%counter = OpVariable"), "%items = OpVariable");

    ir_remove_global(module, counter);
    assert_valid(write_ir(module), "");
    assert_lacks(disassemble(write_ir(module)), "ounter");
}

TEST(types_that_refer_to_each_other_are_declared_forward)
{
    Module module = compile_text("a.comp",
                                 "#version 450\n"
                                 "#extension GL_EXT_buffer_reference : require\n"
                                 "layout(buffer_reference) buffer Leaf;\n"
                                 "layout(buffer_reference) buffer Tree { Leaf leaves[4]; Tree next; };\n"
                                 "layout(buffer_reference) buffer Leaf { Tree owner; uint values[4]; };\n"
                                 "layout(binding = 0) buffer B { Tree roots[4]; };\n"
                                 "void main() { roots[0].next.leaves[1].owner.leaves[2].values[3] = 1u; }\n",
                                 "--target-env=vulkan1.2");
    assert_valid(module, "");
    assert_contains(disassemble(module), "OpTypeForwardPointer");
    assert_valid(optimize(module, "-O"), "");
}

/* Far deeper than any stack would allow. */
TEST(writing_does_not_recurse)
{
    enum { DEPTH = 200000 };
    IrModule *module = empty_shader();
    IrInst *one = ir_constant_uint(module, 1), *sum = one;
    for (uint32_t i = 0; i < DEPTH; i++)
        sum = ir_intern(module, SpvOpSpecConstantOp, one->type,
                        IR_ARGUMENTS(IR_WORD(SpvOpIAdd), IR_ID(sum), IR_ID(one)));
    ir_list_global(module, sum);
    IrInstVec needed = ir_needed_globals(module, test_arena());
    ck_assert_uint_gt(needed.count, DEPTH);
    ck_assert(needed.items[1] == one && needed.items[1 + DEPTH] == sum);
    ck_assert_pstr_eq(writing_error(module), NULL);
}

/* The opcode, the type and the id take three of the 65,535 words. */
TEST_EACH(an_instruction_that_is_too_long_is_an_error, 2)
{
    uint32_t count = 65532 + (uint32_t)index;
    IrModule *module = empty_shader();
    IrInst *one = ir_constant_uint(module, 1), **elements = ARENA_ARRAY(test_arena(), IrInst *, count);
    for (uint32_t i = 0; i < count; i++)
        elements[i] = one;
    ir_list_global(module, ir_constant_composite(
                               module, ir_type_array(module, one->type, ir_constant_uint(module, count)),
                               count, elements));
    if (index)
        assert_contains(writing_error(module), "needs 65536 words");
    else
        ck_assert_pstr_eq(writing_error(module), NULL);
}

TEST(narrow_constants_are_extended_by_their_sign)
{
    IrModule *module = empty_shader();
    IrInst *negative = ir_constant(module, ir_type_int(module, 16, true), 0xFFFE);
    IrInst *large = ir_constant(module, ir_type_int(module, 16, false), (uint64_t)-2);
    ck_assert(ir_word(negative, 0) == 0xFFFFFFFE && ir_word(large, 0) == 0xFFFE);
    ck_assert(ir_constant_signed(negative) == -2 && ir_constant_bits(negative) == 0xFFFE);
    ck_assert(negative == ir_constant(module, negative->type, (uint64_t)-2));
}
