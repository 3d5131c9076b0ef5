// Optimizes an embedded module through sprig.h, from C++.
#include "tint.frag.h"

#include <sprig.h>

int main()
{
    sprig_compiler *compiler = sprig_compiler_new(nullptr);
    sprig_source module = { "tint.spv", tint_frag, sizeof tint_frag };
    sprig_options options = {};
    options.optimization = SPRIG_OPTIMIZE_SPEED;
    const sprig_result *result = sprig_compile(compiler, &module, &options);
    bool has_shrunk = result->status == SPRIG_OK && result->size < sizeof tint_frag;
    sprig_compiler_free(compiler);
    return has_shrunk ? 0 : 1;
}
