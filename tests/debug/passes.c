/* passes.c: what each pass does to debug information. Each test runs for both DebugInfo sets. */
#include "tests/debug/inspect.h"

/* The text that follows it starts on line 3. */
#define HEAD "#version 450\nlayout(binding = 0) buffer B { uint v[4]; };\n"

enum { SHADER_SET, OPENCL_SET, SET_COUNT };

static Module after(int set, const char *passes, const char *source)
{
    Module module = compile_text("a.comp", source, "-gVS");
    module = optimize(set == OPENCL_SET ? with_opencl_set(module) : module, passes);
    assert_valid(module, "");
    assert_debug_rules(module);
    assert_contains(disassemble(module),
                    set == OPENCL_SET ? "\"OpenCL.DebugInfo.100\"" : "Shader.DebugInfo.100\"");
    ck_assert(has_same_code(optimize(compile_text("a.comp", source, ""), passes), module));
    return module;
}

TEST_EACH(dead_code_leaves_undef_only_for_dead_values, SET_COUNT)
{
    Module module = after(index, "--ssa-rewrite --eliminate-dead-code-aggressive",
                          HEAD "void main() {\n"
                               "    uint live = v[0] + 1u;\n"
                               "    uint dead = live * 3u;\n"
                               "    v[1] = live;\n"
                               "}\n");
    assert_summary(module, "local dead in main\n", "DebugValue live = OpIAdd\n",
                   "DebugValue dead = OpUndef:32\n");
    assert_lacks(debug_summary(module), "live = OpUndef");
    assert_lacks(debug_summary(module), "OpIMul");
}

TEST_EACH(an_undef_adds_no_capability, SET_COUNT)
{
    Module module = after(index, "-O",
                          HEAD "void main() {\n"
                               "    double dead = double(v[0]) * 3.0lf, constant = 2.0lf;\n"
                               "    v[1] = 1u;\n"
                               "}\n");
    assert_summary(module, "DebugValue dead = OpUndef:32\n", "DebugValue constant = OpUndef:32\n");
    assert_lacks(disassemble(module), "Float64");
}

TEST_EACH(a_variable_that_is_never_loaded_gets_a_value_at_each_store, SET_COUNT)
{
    Module module = after(index, "--eliminate-dead-code-aggressive",
                          HEAD "void main() {\n"
                               "    uvec2 seen = uvec2(1u, 2u);\n"
                               "    v[0] = seen.y = v[1] + 1u;\n"
                               "    seen[v[2]] = 7u;\n"
                               "}\n");
    assert_summary(module, "DebugValue seen = OpConstantComposite\n", "DebugValue seen[1] = OpIAdd\n",
                   "DebugValue seen = OpUndef");
    assert_lacks(debug_summary(module), "DebugDeclare");
}

TEST_EACH(a_dead_global_refers_to_none, SET_COUNT)
{
    Module module = after(index, "--eliminate-dead-code-aggressive",
                          HEAD "shared uint unused, used;\n"
                               "void main() { v[0] = used; }\n");
    assert_summary(module, "global unused -> DebugInfoNone\n", "global used -> OpVariable\n");
}

TEST_EACH(expressions_and_operations_stay, SET_COUNT)
{
    Module split =
        after(index, "--scalar-replacement", HEAD "void main() { uint pair[2]; pair[0] = v[0]; }\n");
    Module module = optimize(split, "--eliminate-dead-code-aggressive");
    assert_valid(module, "");
    assert_summary(module, "local pair in main\n");
    assert_lacks(debug_summary(module), "*OpVariable");
    assert_contains(disassemble(module), "DebugOperation");
    ck_assert_uint_eq(count_occurrences(disassemble(module), "DebugExpression"), 2);
}

TEST_EACH(converted_chains_keep_line_and_scope, SET_COUNT)
{
    Module module = after(index, "--inline-entry-points-exhaustive --convert-local-access-chains",
                          HEAD "void put(uint loaded) { v[1] = loaded; }\n"
                               "void main() {\n"
                               "    uvec2 pair = uvec2(0u);\n"
                               "    {   pair.y = 5u;\n"
                               "        put(pair.x); }\n"
                               "}\n");
    assert_summary(module, "DebugDeclare pair = OpVariable\n",
                   "OpLoad @6 in main/\nOpCompositeInsert @6 in main/\nOpStore @6 in main/\n",
                   "OpLoad @7 in main/\nOpCompositeExtract @7 in main/\n",
                   "DebugValue loaded = OpCompositeExtract\n");
}

TEST_EACH(each_part_of_a_split_variable_has_its_indexes, SET_COUNT)
{
    static const char source[] = HEAD "struct S { uint a; uint b[2]; };\n"
                                      "void main() {\n"
                                      "    S s;\n"
                                      "    s.a = v[0];\n"
                                      "    s.b[1] = s.a + 1u;\n"
                                      "    v[1] = s.b[1];\n"
                                      "}\n";
    const char *split = debug_summary(after(index, "--scalar-replacement", source));
    assert_contains(split, "DebugValue s[0] = *OpVariable\n");
    assert_contains(split, "DebugValue s[1][1] = *OpVariable\n");
    assert_lacks(split, "DebugDeclare");
    assert_summary(after(index, "--scalar-replacement --ssa-rewrite", source), "DebugValue s[0] = OpLoad\n",
                   "DebugValue s[1][1] = OpIAdd\n");
}

/* Other compilers pass a member by its access chain, and inlining leaves a DebugDeclare of that. */
static Module declaring_a_chain(int set)
{
    IrModule *module = read_ir(
        compile_text("a.comp",
                     HEAD "struct Inner { uint a, b; };\n"
                          "struct Outer { uint first; Inner inner; };\n"
                          "void fill(out Inner part) { part.b = v[0] + 1u; }\n"
                          "void main() { Outer whole; Inner other; fill(other); v[1] = whole.inner.b; }\n",
                     "-gVS"));
    IrBlock *entry = module->entry_points.items[0]->function->first;
    IrInst *call = entry->first;
    while (call->op != SpvOpFunctionCall)
        call = call->next;
    IrBuilder builder = ir_builder_before(call);
    ir_set_operand(call, 1, ir_access_chain(&builder, entry->first, IR_VALUES(ir_constant_int(module, 1))));
    return set == OPENCL_SET ? with_opencl_set(write_ir(module)) : write_ir(module);
}

TEST_EACH(a_declared_access_chain_follows_the_split, SET_COUNT)
{
    Module inlined = optimize(declaring_a_chain(index), "--inline-entry-points-exhaustive");
    assert_debug_rules(inlined);
    assert_summary(inlined, "OpStore @5", "DebugValue part[1] = OpIAdd\n");

    Module module = optimize(declaring_a_chain(index),
                             "--inline-entry-points-exhaustive --scalar-replacement --ssa-rewrite");
    assert_valid(module, "");
    assert_debug_rules(module);
    assert_contains(debug_summary(module), "DebugValue part[1] = OpIAdd\n");
    assert_contains(debug_summary(module), "DebugValue whole[1][1] = OpIAdd\n");
}

TEST_EACH(a_localized_global_becomes_a_local_variable, SET_COUNT)
{
    Module module = after(index, "--private-to-local",
                          HEAD "uint total;\n"
                               "void main() { uint step = v[0]; total = step; v[1] = total; }\n");
    assert_summary(module, "local total in main\n", "OpVariable\nOpVariable\n",
                   "DebugDeclare total = OpVariable\n");
    assert_lacks(debug_summary(module), "global total");
}

static const char NESTED_CALLS[] = HEAD "uint inner(uint x) {\n"
                                        "    if (x > 9u) return 0u;\n"
                                        "    return x * x;\n"
                                        "}\n"
                                        "uint outer(uint y) {\n"
                                        "    return inner(y) + 1u;\n"
                                        "}\n"
                                        "void main() {\n"
                                        "    v[1] = outer(v[0]);\n"
                                        "    { v[2] = outer(v[1]); }\n"
                                        "}\n";

TEST_EACH(inlined_scopes_nest, SET_COUNT)
{
    Module module = after(index, "--merge-return --inline-entry-points-exhaustive", NESTED_CALLS);
    assert_summary(module, "DebugValue x = OpLoad\n", "OpIMul @5 in inner from outer@8 from main@11\n",
                   "OpIAdd @8 in outer from main@11\n", "OpIMul @5 in inner from outer@8 from main/@12\n",
                   "OpStore @12 in main/\n");
}

TEST_EACH(inlined_functions_lose_their_definitions, SET_COUNT)
{
    const char *summary = debug_summary(after(
        index, "--merge-return --inline-entry-points-exhaustive --eliminate-dead-functions", NESTED_CALLS));
    assert_contains(summary, "function main -> OpFunction\n");
    ck_assert_uint_eq(count_occurrences(summary, "-> OpFunction"), 1);
    ck_assert_uint_eq(count_occurrences(summary, "-> DebugInfoNone"), index == OPENCL_SET ? 2 : 0);
}

TEST(a_dead_function_refers_to_none)
{
    Module module = after(OPENCL_SET, "--eliminate-dead-functions",
                          HEAD "void never() { v[0] = 1u; }\n"
                               "void main() { return; never(); }\n");
    assert_summary(module, "function main -> OpFunction\n", "function never -> DebugInfoNone\n");
}

TEST_EACH(promotion_gives_a_value_at_each_store_and_phi, SET_COUNT)
{
    Module module = after(index, "--ssa-rewrite",
                          HEAD "void main() {\n"
                               "    uint x = 1u;\n"
                               "    if (v[0] > 0u)\n"
                               "        x = x + v[1];\n"
                               "    v[2] = x;\n"
                               "}\n");
    assert_summary(module, "DebugValue x = 1\n", "OpIAdd @6", "DebugValue x = OpIAdd\n",
                   "OpPhi\nDebugValue x = OpPhi\n");
    assert_lacks(debug_summary(module), "DebugDeclare");
}

TEST_EACH(the_parts_of_a_removed_composite_survive, SET_COUNT)
{
    Module module = after(index, "-O",
                          HEAD "void main() {\n"
                               "    uvec3 u = uvec3(v[0] + 1u, 7u, v[1] * 3u);\n"
                               "    v[2] = u.x;\n"
                               "}\n");
    assert_summary(module, "DebugValue u[0] = OpIAdd\nDebugValue u[1] = 7\nDebugValue u[2] = OpUndef:32\n");
}

TEST_EACH(what_a_removed_branch_assigns_is_unknown_after_it, SET_COUNT)
{
    Module module = after(index, "-O",
                          HEAD "void main() {\n"
                               "    uint x = 1u;\n"
                               "    v[1] = 4u;\n"
                               "    if (v[0] > 0u) x = 2u;\n"
                               "    v[2] = 5u;\n"
                               "}\n");
    assert_summary(module, "DebugValue x = 1\n", "OpStore @5", "DebugValue x = OpUndef:32\n", "OpStore @7");
}

TEST_EACH(the_start_of_a_vector_is_shown_by_that_vector, SET_COUNT)
{
    Module module = after(index, "-O",
                          "#version 450\n"
                          "layout(binding = 0) buffer B { uvec4 v[4]; };\n"
                          "void main() {\n"
                          "    uvec4 all = v[0] * 3u;\n"
                          "    uvec2 start = all.xy, end = all.zw;\n"
                          "    v[1] = all;\n"
                          "}\n");
    assert_summary(module, "DebugValue start = OpIMul\n", "DebugValue end[0] = OpUndef");
}

TEST_EACH(a_copy_does_not_follow_the_original_that_it_was_merged_with, SET_COUNT)
{
    Module module = after(index, "--coalesce-variables",
                          HEAD "void main() {\n"
                               "    uint original[2] = uint[2](1u, 2u);\n"
                               "    uint copy[2] = original;\n"
                               "    copy[v[0]] = 3u;\n"
                               "    original = copy;\n"
                               "    original[1] = 4u;\n"
                               "    v[1] = original[v[2]];\n"
                               "}\n");
    assert_summary(module, "DebugValue original[1] = 4\n");
    assert_lacks(debug_summary(module), "copy[1] = 4");
    assert_lacks(debug_summary(module), "DebugDeclare copy");
}

TEST_EACH(components_that_are_no_longer_computed_are_unknown, SET_COUNT)
{
    Module module = after(index, "--convert-local-access-chains --ssa-rewrite --vector-dce",
                          HEAD "void main() {\n"
                               "    uvec2 sum = uvec2(v[0], v[1] * 3u) + uvec2(1u, 2u);\n"
                               "    v[2] = sum.x;\n"
                               "}\n");
    assert_summary(module, "DebugValue sum = OpIAdd\nDebugValue sum[1] = OpUndef:32\n");
}
