/* canonicalize_ids.c: make ids depend on content, so that similar modules compress and compare well.
 *
 * Does:    The IR has no ids, so this only asks the writer for them: see spirv_builder/write/canonical_ids.c.
 *          Its place among the passes therefore does not matter.
 * Keeps:   Everything.
 */
#include "postprocess/optimizer/pass.h"

PassResult canonicalize_ids_run(Pass *pass)
{
    pass->module->wants_canonical_ids = true;
    return PASS_UNCHANGED;
}
