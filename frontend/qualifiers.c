#include "frontend/qualifiers.h"

void qualifiers_add_decoration(Arena *arena, Qualifiers *qualifiers, SpvDecoration kind, uint32_t count,
                               const IrArgument *arguments)
{
    IrDecoration *decoration = arena_allocate(arena, sizeof *decoration + count * sizeof *arguments);
    decoration->next = qualifiers->decorations;
    decoration->kind = kind;
    decoration->argument_count = count;
    for (uint32_t i = 0; i < count; i++)
        decoration->arguments[i] = arguments[i];
    qualifiers->decorations = decoration;
}
