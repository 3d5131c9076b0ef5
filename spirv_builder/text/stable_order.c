/* stable_order.c: sorts a module's declarations and functions, for golden files.
 *
 * A writer declares things in the order of their first use, so one new statement can move many lines.
 * Here a declaration's place follows from its name and from how deep its dependencies go, which also
 * keeps it after them.
 */
#include "spirv_builder/text/text.h"

#include <stdlib.h>

/* In the order that SPIR-V demands. */
typedef enum {
    PART_FEATURES,
    PART_IMPORTS,
    PART_MODES,
    PART_STRINGS,
    PART_SOURCES,
    PART_NAMES,
    PART_PROCESSES,
    PART_DECORATIONS,
    PART_GROUPS,
    PART_TYPES_AND_CONSTANTS,
    PART_VARIABLES,
    PART_REMARKS,
    PART_FUNCTIONS,
    PART_AFTER_FUNCTIONS,
} Part;

typedef struct SortKey {
    Part part;
    uint32_t depth;
    const char *name;
    const SpirvInstruction *instruction;
} SortKey;

static const struct {
    uint16_t first, last; /* opcodes */
    Part part;
} PARTS[] = {
    { SpvOpCapability, SpvOpCapability, PART_FEATURES },
    { SpvOpExtension, SpvOpExtension, PART_FEATURES },
    { SpvOpExtInstImport, SpvOpExtInstImport, PART_IMPORTS },
    { SpvOpMemoryModel, SpvOpExecutionMode, PART_MODES },
    { SpvOpExecutionModeId, SpvOpExecutionModeId, PART_MODES },
    { SpvOpString, SpvOpString, PART_STRINGS },
    { SpvOpSourceContinued, SpvOpSourceExtension, PART_SOURCES },
    { SpvOpName, SpvOpMemberName, PART_NAMES },
    { SpvOpModuleProcessed, SpvOpModuleProcessed, PART_PROCESSES },
    { SpvOpDecorate, SpvOpMemberDecorate, PART_DECORATIONS },
    { SpvOpDecorateId, SpvOpDecorateId, PART_DECORATIONS },
    { SpvOpDecorateString, SpvOpMemberDecorateString, PART_DECORATIONS },
    { SpvOpMemberDecorateIdEXT, SpvOpMemberDecorateIdEXT, PART_DECORATIONS },
    { SpvOpDecorationGroup, SpvOpGroupMemberDecorate, PART_GROUPS },
    { SpvOpVariable, SpvOpVariable, PART_VARIABLES },
    { SpvOpUntypedVariableKHR, SpvOpUntypedVariableKHR, PART_VARIABLES },
    { SpvOpExtInst, SpvOpExtInst, PART_REMARKS },
    { SpvOpExtInstWithForwardRefsKHR, SpvOpExtInstWithForwardRefsKHR, PART_REMARKS },
    { SpvOpLine, SpvOpLine, PART_REMARKS },
    { SpvOpNoLine, SpvOpNoLine, PART_REMARKS },
};

static Part part_of(SpvOp op)
{
    for (size_t i = 0; i < COUNT_OF(PARTS); i++) {
        if (op >= PARTS[i].first && op <= PARTS[i].last)
            return PARTS[i].part;
    }
    return PART_TYPES_AND_CONSTANTS;
}

/* One more than the deepest that the instruction names from operand `first` on. */
static uint32_t depth_after(const SpirvListing *listing, const uint32_t *depths,
                            const SpirvInstruction *instruction, uint32_t first)
{
    uint32_t depth = depths[instruction->type];
    for (uint32_t i = first; i < instruction->operand_count; i++) {
        if (spirv_operand_is_id(listing, instruction, i))
            depth = MAX(depth, depths[instruction->operands[i]]);
    }
    return depth + 1;
}

static int compare_keys(const void *left_key, const void *right_key)
{
    const SortKey *left = left_key, *right = right_key;

    if (left->part != right->part)
        return left->part < right->part ? -1 : 1;
    if (left->depth != right->depth)
        return left->depth < right->depth ? -1 : 1;
    int order = strcmp(left->name ? left->name : "", right->name ? right->name : "");
    return order ? order : left->instruction < right->instruction ? -1 : 1;
}

/* Each instruction of a function has the function's name, so they stay together. */
static void key_functions(const IdNames *names, SortKey *keys, uint32_t first)
{
    const char *function = NULL;

    for (uint32_t i = first; i < names->listing->count; i++) {
        const SpirvInstruction *instruction = &names->listing->instructions[i];
        if (instruction->op == SpvOpFunction)
            function = names->names[instruction->result];
        keys[i] = (SortKey){ function ? PART_FUNCTIONS : PART_AFTER_FUNCTIONS, 0, function, instruction };
        if (instruction->op == SpvOpFunctionEnd)
            function = NULL;
    }
}

const SpirvInstruction **sort_declarations(const IdNames *names)
{
    const SpirvListing *listing = names->listing;
    const SpirvInstruction **sorted = ARENA_ARRAY(names->arena, const SpirvInstruction *, listing->count);
    const SpirvInstruction **id_decorations =
        ARENA_ARRAY(names->arena, const SpirvInstruction *, listing->bound + 1);
    uint32_t *depths = ARENA_ARRAY(names->arena, uint32_t, listing->bound + 1);
    SortKey *keys = ARENA_ARRAY(names->arena, SortKey, listing->count);
    uint32_t count = 0;

    for (; count < listing->count && listing->instructions[count].op != SpvOpFunction; count++) {
        const SpirvInstruction *instruction = &listing->instructions[count];
        uint32_t id = instruction->result;
        SortKey *key = &keys[count];

        *key = (SortKey){ .part = part_of((SpvOp)instruction->op), .instruction = instruction };
        if (instruction->op == SpvOpDecorateId)
            id_decorations[instruction->operands[0]] = instruction;
        if (key->part == PART_NAMES || key->part == PART_DECORATIONS ||
            instruction->op == SpvOpTypeForwardPointer) {
            key->name = names->names[instruction->operands[0]];
        } else if (id && key->part != PART_GROUPS && key->part != PART_REMARKS) {
            key->name = names->names[id];
            key->depth = depth_after(listing, depths, instruction, 0);
            if (id_decorations[id])
                key->depth = MAX(key->depth, depth_after(listing, depths, id_decorations[id], 1));
            depths[id] = key->depth;
        }
    }
    key_functions(names, keys, count);
    qsort(keys, listing->count, sizeof *keys, compare_keys);
    for (uint32_t i = 0; i < listing->count; i++)
        sorted[i] = keys[i].instruction;
    return sorted;
}
