/* canonical_ids.c: ids that depend on what they name, and not on what else the module holds.
 *
 * Golden files need the same of their names, so each id is simply the hash of that name. Two similar modules
 * then have mostly the same words, which compress and compare well.
 */
#include "spirv_builder/write/canonical_ids.h"

#include "spirv_builder/id_names.h"
#include "support/bitset.h"

/* Drivers keep tables by id, so the range is small; it grows in few steps, since a step changes every id. */
static uint32_t range_for(uint32_t bound)
{
    uint32_t range = 1U << 14;
    while (range / 4 < bound && range < SPIRV_MAX_ID_BOUND)
        range *= 8;
    return MIN(range, SPIRV_MAX_ID_BOUND);
}

/* By old id. Of two names with the same hash, the later takes the next free id. */
static uint32_t *choose_ids(const SpirvListing *listing, Arena *scratch)
{
    IdNames names = id_names_new(listing, scratch);
    const char **source_names = find_source_names(listing, scratch);
    name_globals(&names, source_names);
    name_locals(&names, source_names);

    uint32_t range = range_for(listing->bound);
    Bitset taken = bitset_new(scratch, range);
    bitset_add(taken, 0);
    uint32_t *ids = ARENA_ARRAY(scratch, uint32_t, listing->bound);
    for (uint32_t i = 0; i < listing->count; i++) {
        uint32_t old = listing->instructions[i].result;
        if (!old)
            continue;
        uint32_t id =
            (uint32_t)((names.names[old] ? hash_string(0, names.names[old]) : hash_mix(0, old)) % range);
        while (!bitset_add(taken, id))
            id = (id + 1) % range;
        ids[old] = id;
    }
    return ids;
}

void spirv_canonicalize_ids(SpirvWords words, Arena *scratch, Diagnostics *diags)
{
    const SpirvListing *listing = spirv_list(words.items, words.count, scratch, diags);
    const uint32_t *ids = choose_ids(listing, scratch);
    words.items[SPIRV_HEADER_BOUND] = 1;
    for (uint32_t i = 0; i < listing->count; i++) {
        const SpirvInstruction *instruction = &listing->instructions[i];
        uint32_t *operands = words.items + (instruction->operands - listing->words);
        for (uint32_t *id = operands - !!instruction->type - !!instruction->result; id < operands; id++)
            *id = ids[*id];
        for (uint32_t at = 0; at < instruction->operand_count; at++) {
            if (spirv_operand_is_id(listing, instruction, at))
                operands[at] = ids[operands[at]];
        }
        words.items[SPIRV_HEADER_BOUND] = MAX(words.items[SPIRV_HEADER_BOUND], ids[instruction->result] + 1);
    }
}
