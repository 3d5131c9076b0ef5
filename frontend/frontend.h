/* frontend.h: from source text to a module that is ready for post-process. */
#ifndef FRONTEND_FRONTEND_H
#define FRONTEND_FRONTEND_H

#include "frontend/options.h"
#include "support/diagnostics.h"

/* The module is made in `arena`; `scratch` holds the tree, and may be reset afterwards.
 * Null if there were errors. */
IrModule *frontend_compile(const FrontendOptions *options, Arena *arena, Arena *scratch, Diagnostics *diags);

/* Only preprocesses. */
void frontend_preprocess(const FrontendOptions *options, Arena *scratch, Diagnostics *diags, Text *output);

#endif
