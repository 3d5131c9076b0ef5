/* pass_table.h: every pass. A row gives the name of its function, less `_run`; its flag; its argument;
 * and a summary. The file that includes this one says what to make of a row. */

/* clang-format off */

/* Sequences of other passes. */
PIPELINE(optimize_speed, "-O", "", "Optimize for speed")
PIPELINE(optimize_size, "-Os", "", "Optimize for size")
PIPELINE(legalize_hlsl, "--legalize-hlsl", "", "Resolve resources that are held in variables and parameters")
PIPELINE(inline_all, "--inline-entry-points-exhaustive", "", "Inline all calls, within the growth budget")
PIPELINE(aggressive_dce, "--eliminate-dead-code-aggressive", "", "Remove all that no side effect depends on")

/* Functions. */
MODULE_PASS(dead_functions, "--eliminate-dead-functions", "", "Remove functions that no entry point calls")
FUNCTION_PASS(merge_return, "--merge-return", "", "Give each function one return, at its end")
FUNCTION_PASS(inline_calls, "--inline-calls", "", "Inline the calls to functions that have one return")

/* Memory. */
MODULE_PASS(private_to_local, "--private-to-local", "", "Move Private variables into the entry points that use them")
FUNCTION_PASS(output_to_local, "--output-to-local", "", "Build each output in a local variable and store it once")
FUNCTION_PASS(scalar_replacement, "--scalar-replacement", "[=N]", "Split variables of up to N elements (0: any number)")
FUNCTION_PASS(local_access_chains, "--convert-local-access-chains", "", "Access local variables as wholes")
FUNCTION_PASS(ssa_rewrite, "--ssa-rewrite", "", "Turn local variables into values and phis")
FUNCTION_PASS(array_copies, "--copy-propagate-arrays", "", "Read the original in place of a local copy")
FUNCTION_PASS(coalesce_variables, "--coalesce-variables", "", "Let a local variable and its copy be one")
FUNCTION_PASS(dead_stores, "--eliminate-dead-stores", "", "Remove stores that are overwritten or change nothing")
FUNCTION_PASS(resolve_resources, "--resolve-resources", "", "Lead the uses of HLSL resources to their global variables")
FUNCTION_PASS(interpolants, "--interpolate-fixup", "", "Let each interpolation name its input variable")

/* Control flow. */
FUNCTION_PASS(dead_branches, "--eliminate-dead-branches", "", "Decide branches on constants")
FUNCTION_PASS(dissolve_constructs, "--dissolve-constructs", "", "Remove loops that never repeat and switches with one target")
FUNCTION_PASS(merge_blocks, "--merge-blocks", "", "Join blocks and skip empty ones")
FUNCTION_PASS(if_conversion, "--if-conversion", "", "Turn small selections into selects")
FUNCTION_PASS(loop_unroll, "--loop-unroll", "", "Unroll loops with a known number of iterations")
FUNCTION_PASS(loop_invariants, "--loop-invariant-code-motion", "", "Compute before a loop what does not change in it")

/* Dead code. */
FUNCTION_PASS(dead_code, "--eliminate-dead-code", "", "Remove dead instructions, branches and loops")
MODULE_PASS(unread_globals, "--eliminate-unread-globals", "", "Remove stores to Private and Workgroup variables that nothing reads")
MODULE_PASS(dead_globals, "--eliminate-dead-variables", "", "Remove unused global variables and constants")

/* Values. */
FUNCTION_PASS(simplify, "--simplify-instructions", "", "Fold constants and apply algebraic rules")
FUNCTION_PASS(ccp, "--ccp", "", "Propagate constants through branches and loops")
FUNCTION_PASS(value_numbering, "--redundancy-elimination", "", "Reuse values that were computed, loaded or stored before")
FUNCTION_PASS(dead_components, "--vector-dce", "", "Stop computing vector components that nothing reads")
FUNCTION_PASS(narrow_loads, "--reduce-load-size", "", "Load only the parts of a composite that are used")

/* Changes that -O never makes. */
MODULE_PASS(set_spec_defaults, "--set-spec-const-default-value", "=\"ID:VALUE ...\"", "Change the defaults of specialization constants")
MODULE_PASS(freeze_spec_constants, "--freeze-spec-const", "", "Make the defaults of specialization constants final")
MODULE_PASS(fold_spec_constants, "--fold-spec-const-op-composite", "", "Evaluate specialization constants made of plain ones")
MODULE_PASS(debug_printf, "--inst-debug-printf", "[=SET:BINDING:SHADER_ID]", "Make DebugPrintf write to a buffer, for sprig printf (7:3:23)")
MODULE_PASS(canonicalize_ids, "--canonicalize-ids", "", "Derive ids from content, for compression and diffs")
MODULE_PASS(strip_debug, "--strip-debug", "", "Remove names, source text, lines and debug information")
MODULE_PASS(strip_nonsemantic, "--strip-nonsemantic", "", "Remove NonSemantic instructions and reflection decorations")

/* clang-format on */

#undef FUNCTION_PASS
#undef MODULE_PASS
#undef PIPELINE
