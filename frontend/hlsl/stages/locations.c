/* locations.c: giving out the locations of a stage's inputs and outputs. */
#include "frontend/hlsl/stages/interface.h"
#include "frontend/layout.h"
#include "support/bitset.h"

#include <stdlib.h>

static int compare_semantics(const void *a, const void *b)
{
    const Port *x = *(Port *const *)a;
    const Port *y = *(Port *const *)b;
    int order = strcmp(x->semantic ? x->semantic : "", y->semantic ? y->semantic : "");
    return order ? order : (int)(x->first - y->first);
}

/* Takes the port's locations from `first` on, unless one of them is taken or past the limit. */
static bool take_locations(Bitset taken, const Port *port, uint64_t first)
{
    Qualifiers *qualifiers = &port->variable->qualifiers;
    uint64_t end = first + layout_location_count(port->type);
    uint32_t shift = qualifiers->settings[SETTING_INDEX] ? LOCATION_LIMIT : 0;
    for (uint64_t location = first; location < end; location++) {
        if (location >= LOCATION_LIMIT || bitset_has(taken, (uint32_t)location + shift))
            return false;
    }
    for (uint64_t location = first; location < end; location++)
        bitset_add(taken, (uint32_t)location + shift);
    set_setting(qualifiers, SETTING_LOCATION, (uint32_t)first);
    return true;
}

/* False if another variable is that built-in already. */
static bool take_built_in(Hlsl *hlsl, Map *taken, Variable *variable)
{
    const Variable *other = map_get(taken, variable->qualifiers.settings[SETTING_BUILT_IN]);
    map_put(hlsl->checker.arena, taken, variable->qualifiers.settings[SETTING_BUILT_IN], variable);
    return !other || other == variable;
}

void hlsl_assign_locations(Hlsl *hlsl, bool of_outputs)
{
    Checker *checker = &hlsl->checker;
    Bitset taken = bitset_new(checker->arena, 2 * LOCATION_LIMIT);
    Map built_ins = { 0 };
    PortVec unplaced = { 0 };
    VEC_FOR_EACH (Signature *, signature, hlsl->entry->signatures) {
        for (uint32_t i = 0; (*signature)->is_output == of_outputs && i < (*signature)->leaves.count; i++) {
            Port *port = (*signature)->leaves.items[i];
            const Qualifiers *qualifiers = &port->variable->qualifiers;
            port->variable->is_on_demand = false;
            if (has_setting(qualifiers, SETTING_BUILT_IN)) {
                if (!take_built_in(hlsl, &built_ins, port->variable))
                    diag_error(checker->diags, port->position, "this system value is given twice");
            } else if (!has_setting(qualifiers, SETTING_LOCATION)) {
                port->first = unplaced.count;
                VEC_PUSH(checker->arena, unplaced, port);
            } else if (!take_locations(taken, port, qualifiers->settings[SETTING_LOCATION])) {
                diag_error(checker->diags, port->position, "location %u is taken, or too high",
                           qualifiers->settings[SETTING_LOCATION]);
            }
        }
    }
    /* Hull and domain shaders may list control points and patch constants in either order. */
    if (unplaced.count && checker->unit->stage == (of_outputs ? STAGE_TESS_CONTROL : STAGE_TESS_EVALUATION))
        qsort((void *)unplaced.items, unplaced.count, sizeof(Port *), compare_semantics);
    uint32_t next = 0;
    VEC_FOR_EACH (Port *, port, unplaced) {
        while (next < LOCATION_LIMIT && !take_locations(taken, *port, next))
            next++;
        if (next == LOCATION_LIMIT)
            diag_fatal(checker->diags, (*port)->position, "the stage needs more than %d locations",
                       LOCATION_LIMIT);
    }
}
