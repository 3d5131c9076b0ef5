/* pending.c: refusals in place of the stages that are not written yet. */
#include "frontend/frontend.h"

__attribute__((weak)) IrModule *frontend_compile(const FrontendOptions *options, Arena *arena, Arena *scratch,
                                                 Diagnostics *diags)
{
    diag_fatal(diags, 0, "there is no front end yet");
}

__attribute__((weak)) void frontend_preprocess(const FrontendOptions *options, Arena *scratch,
                                               Diagnostics *diags, Text *output)
{
    diag_fatal(diags, 0, "there is no front end yet");
}
