/* canonical_ids.h: renumbering a written module, for --canonicalize-ids. */
#ifndef SPIRV_BUILDER_WRITE_CANONICAL_IDS_H
#define SPIRV_BUILDER_WRITE_CANONICAL_IDS_H

#include "spirv_builder/binary.h"

/* Changes the words in place. */
void spirv_canonicalize_ids(SpirvWords words, Arena *scratch, Diagnostics *diags);

#endif
