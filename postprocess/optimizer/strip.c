/* strip.c: the passes that take out what does not affect how a module runs.
 *
 * Does:    --strip-debug removes names, source text, lines and DebugInfo. --strip-nonsemantic removes every
 *          NonSemantic instruction and the decorations that only serve reflection.
 * Keeps:   All code.
 */
#include "postprocess/optimizer/pass.h"
#include "spirv_builder/debug.h"

PassResult strip_debug_run(Pass *pass)
{
    return debug_strip(pass->module, pass->scratch);
}

PassResult strip_nonsemantic_run(Pass *pass)
{
    return debug_strip_nonsemantic(pass->module, pass->scratch);
}
