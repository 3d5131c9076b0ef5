/* pending.c: refusals in place of the stages that are not written yet. */
#include "frontend/frontend.h"
#include "postprocess/optimizer/optimizer.h"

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

__attribute__((weak)) void optimize_module(IrModule *module, const OptimizerOptions *options, Arena *scratch,
                                           Diagnostics *diags)
{
    diag_fatal(diags, 0, "there is no optimizer yet");
}

__attribute__((weak)) const PassDescription *optimizer_describe_pass(uint32_t index)
{
    return NULL;
}
