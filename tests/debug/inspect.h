/* inspect.h: looking at debug information in a module's words, without the code that lifts it. */
#ifndef TESTS_DEBUG_INSPECT_H
#define TESTS_DEBUG_INSPECT_H

#include "spirv_builder/debug.h"
#include "tests/ir/workbench.h"

/* A line for each global and local variable, function, and instruction in a function:
 *
 *     global total -> OpVariable             local sum in main           function add -> DebugInfoNone
 *     DebugDeclare sum = OpVariable          DebugValue pair[1] = *OpVariable (through Deref)
 *     DebugValue sum = 7 (a constant)        DebugValue half = OpUndef:16 (of that width)
 *     OpIAdd @12 in add/ from main@20 (line 12, in a block of `add`, inlined at line 20)
 */
const char *debug_summary(Module module);
/* The parts are in the summary, in this order. */
#define assert_summary(module, ...)                                                                          \
    assert_in_order(debug_summary(module), (const char *[]){ __VA_ARGS__, NULL })
void assert_in_order(const char *text, const char *const *parts);

/* The rules that debuggers need and validators do not check. */
void assert_debug_rules(Module module);
/* The same capabilities, and the same words in all functions but for debug information. */
bool has_same_code(Module left, Module right);
/* The module with OpenCL.DebugInfo.100 and OpLine in place of NonSemantic.Shader.DebugInfo.100. */
Module with_opencl_set(Module module);

#endif
