/* locations.c: the locations of inputs, outputs, tile images and payloads, given or automatic. */
#include "frontend/glsl/interface/interface.h"
#include "frontend/layout.h"

enum { MAX_LOCATIONS = 4096 };

/* What is in one location so far. */
typedef struct Slot {
    uint32_t components;
    uint32_t kind; /* all that shares a location must agree in this */
    const Variable *first;
} Slot;

typedef struct Claim {
    const Variable *variable;
    const Qualifiers *qualifiers;
    SourcePosition position;
    uint32_t location;
    bool has_failed;
} Claim;

/* Each storage class has locations of its own, and so has each index of dual-source blending. */
static uint64_t slot_key(const Variable *variable, uint32_t location)
{
    uint64_t space = (uint64_t)variable->storage * 2 + variable->qualifiers.settings[SETTING_INDEX];
    return space << 32 | location;
}

static const char *why_not_claimed(const Slot *slot, uint32_t location, uint32_t components, uint32_t kind)
{
    if (location >= MAX_LOCATIONS)
        return "is past the last";
    if (slot->components & components)
        return "is already in use";
    return slot->kind == kind ? NULL : "is shared with another type or interpolation";
}

static void claim_components(Glsl *glsl, Claim *claim, uint32_t components, uint32_t kind)
{
    uint32_t location = claim->location++;
    Slot *slot = map_get(&glsl->interface->locations, slot_key(claim->variable, location));
    if (!slot) {
        slot = ARENA_NEW(glsl->checker.arena, Slot);
        slot->kind = kind;
        slot->first = claim->variable;
        map_put(glsl->checker.arena, &glsl->interface->locations, slot_key(claim->variable, location), slot);
    }
    const char *problem = why_not_claimed(slot, location, components, kind);
    if (problem && !claim->has_failed)
        GLSL_ERROR(glsl, claim->position, "location %u %s", location, problem);
    claim->has_failed |= problem != NULL;
    slot->components |= components;
}

static void claim_locations(Glsl *glsl, Claim *claim, const Type *type)
{
    if (type->kind == TYPE_MATRIX || type_is_aggregate(type)) {
        for (uint32_t i = 0; i < MAX(type->count, 1) && !claim->has_failed; i++)
            claim_locations(glsl, claim, type_part(type, i));
        return;
    }
    uint32_t first = claim->qualifiers->settings[SETTING_COMPONENT];
    uint32_t words = type_width(type) == 64 ? 2 : 1;
    uint32_t count = type_is_scalar_or_vector(type) ? type->count * words : MAX_VECTOR;
    bool is_long_vector =
        type->kind == TYPE_COOPERATIVE || (type->kind == TYPE_VECTOR && type->count > MAX_VECTOR);
    bool is_misplaced = first && (first + count > MAX_VECTOR || first % words);
    if (is_long_vector || is_misplaced) {
        GLSL_ERROR(glsl, claim->position, "a '%s' does not fit from component %u on", type_name(type), first);
        claim->has_failed = true;
        return;
    }
    uint32_t interpolation = claim->qualifiers->flags & (INTERPOLATION_QUALIFIERS | AUXILIARY_QUALIFIERS) &
                             ~QUALIFIER_BIT(QUALIFIER_SMOOTH);
    uint32_t kind = interpolation << 8 | type_width(type) << 1 | type_is_float(type);
    uint32_t components = ((1U << count) - 1) << first;
    for (; components; components >>= MAX_VECTOR)
        claim_components(glsl, claim, components & 0xF, kind);
}

/* The type whose parts have the locations. */
static Type *located_type(const Glsl *glsl, const Variable *variable)
{
    Type *type = glsl_is_arrayed(glsl, variable) ? variable->type->element : variable->type;
    return has_qualifier(&variable->qualifiers, QUALIFIER_PER_VIEW) && type->kind == TYPE_ARRAY
               ? type->element
               : type;
}

static uint32_t claim_for(Glsl *glsl, const Variable *variable, const Qualifiers *qualifiers,
                          const Type *type, SourcePosition position)
{
    Claim claim = { variable, qualifiers, position, qualifiers->settings[SETTING_LOCATION] };
    if (has_setting(qualifiers, SETTING_COMPONENT) &&
        type->contents & (TYPE_HOLDS_MATRIX | TYPE_HOLDS_STRUCT))
        GLSL_ERROR(glsl, position, "'component' cannot qualify a matrix, struct or block");
    else
        claim_locations(glsl, &claim, type);
    return claim.location;
}

static uint32_t count_located_members(const Type *block)
{
    uint32_t count = 0;
    for (uint32_t i = 0; block->block && i < block->count; i++)
        count += has_setting(&block->members[i].qualifiers, SETTING_LOCATION) ||
                 has_setting(&block->members[i].qualifiers, SETTING_BUILT_IN);
    return count;
}

/* Once a member has a location, SPIR-V wants one on each member and none on the block. */
static void locate_members(Glsl *glsl, Variable *variable, Type *block)
{
    Qualifiers *qualifiers = &variable->qualifiers;
    if (located_type(glsl, variable) != block)
        GLSL_ERROR(glsl, variable->position, "the members of an array of blocks cannot have locations");
    else if (!has_setting(qualifiers, SETTING_LOCATION) && count_located_members(block) < block->count)
        GLSL_ERROR(glsl, variable->position, "either the block or each of its members needs a location");
    uint32_t next = qualifiers->settings[SETTING_LOCATION];
    qualifiers->settings_given &= ~SETTING_BIT(SETTING_LOCATION);
    for (Member *member = block->members; member < block->members + block->count; member++) {
        if (has_setting(&member->qualifiers, SETTING_BUILT_IN))
            continue;
        if (!has_setting(&member->qualifiers, SETTING_LOCATION))
            set_setting(&member->qualifiers, SETTING_LOCATION, next);
        next = claim_for(glsl, variable, &member->qualifiers, member->type, member->position);
    }
}

static bool needs_location(const Variable *variable)
{
    const Qualifiers *qualifiers = &variable->qualifiers;
    if (!glsl_is_varying(variable->storage) || variable->is_on_demand ||
        has_qualifier(qualifiers, QUALIFIER_PER_TASK))
        return false;
    return !has_setting(qualifiers, SETTING_LOCATION) && !has_setting(qualifiers, SETTING_BUILT_IN) &&
           !count_located_members(type_innermost(variable->type));
}

/* Whether later indexes may yet make it take more locations. */
static bool has_open_size(const Type *type)
{
    for (uint32_t i = 0; type->block && i < type->count; i++) {
        if (type->members[i].type->sizing == ARRAY_UNSIZED)
            return true;
    }
    return type->sizing == ARRAY_UNSIZED || (type->kind == TYPE_ARRAY && has_open_size(type->element));
}

static void claim_given_locations(Glsl *glsl, Variable *variable)
{
    Qualifiers *qualifiers = &variable->qualifiers;
    Type *held = type_innermost(variable->type);
    if (count_located_members(held))
        locate_members(glsl, variable, held);
    else if (has_setting(qualifiers, SETTING_LOCATION))
        claim_for(glsl, variable, qualifiers, located_type(glsl, variable), variable->position);
    else if (!glsl->checker.unit->options->maps_locations_automatically ||
             qualifiers->settings_given & (SETTING_BIT(SETTING_COMPONENT) | SETTING_BIT(SETTING_INDEX)))
        GLSL_ERROR(glsl, variable->position,
                   "'%s' needs layout(location = ...), or give -fauto-map-locations",
                   variable->name ? variable->name->text : held->name);
}

void glsl_locate_varying(Glsl *glsl, Variable *variable)
{
    if (has_open_size(located_type(glsl, variable)))
        VEC_PUSH(glsl->checker.arena, glsl->interface->open_varyings, variable);
    else
        claim_given_locations(glsl, variable);
}

static uint32_t first_free_run(Glsl *glsl, const Variable *variable, uint32_t start, uint64_t length)
{
    for (uint32_t location = start; location < MAX_LOCATIONS && location - start < length; location++) {
        if (map_get(&glsl->interface->locations, slot_key(variable, location)))
            start = location + 1;
    }
    return start;
}

/* A tile image reads what the output at its location writes. */
static void vet_tile_image(Glsl *glsl, const Variable *image)
{
    Variable probe = { .storage = SpvStorageClassOutput };
    uint32_t location = image->qualifiers.settings[SETTING_LOCATION];
    const Slot *slot = map_get(&glsl->interface->locations, slot_key(&probe, location));
    const Type *written = slot ? type_innermost(slot->first->type) : NULL;
    if (written && type_domain(written) != type_domain(type_innermost(image->type)))
        GLSL_ERROR(glsl, slot->first->position, "a '%s' does not suit the tile image '%s' at location %u",
                   type_name(written), image->name->text, location);
}

void glsl_assign_locations(Glsl *glsl)
{
    VEC_FOR_EACH (Variable *, variable, glsl->interface->open_varyings)
        claim_given_locations(glsl, *variable);
    uint32_t next[2] = { 0 };
    VEC_FOR_EACH (Variable *, each, glsl->checker.unit->globals) {
        Variable *variable = *each;
        if (variable->storage == SpvStorageClassTileImageEXT)
            vet_tile_image(glsl, variable);
        if (!needs_location(variable))
            continue;
        const Type *type = located_type(glsl, variable);
        uint32_t *start = &next[variable->storage == SpvStorageClassOutput];
        set_setting(&variable->qualifiers, SETTING_LOCATION,
                    first_free_run(glsl, variable, *start, layout_location_count(type)));
        *start = claim_for(glsl, variable, &variable->qualifiers, type, variable->position);
    }
}

/* A payload's location is one whether it comes in or goes out. */
static uint64_t handle_key(SpvStorageClass storage, uint32_t location)
{
    if (storage == SpvStorageClassIncomingRayPayloadKHR)
        storage = SpvStorageClassRayPayloadKHR;
    else if (storage == SpvStorageClassIncomingCallableDataKHR)
        storage = SpvStorageClassCallableDataKHR;
    return (uint64_t)storage << 32 | location;
}

void glsl_admit_located(Glsl *glsl, Variable *variable)
{
    uint32_t location = variable->qualifiers.settings[SETTING_LOCATION];
    if (variable->storage == SpvStorageClassTileImageEXT) {
        claim_for(glsl, variable, &variable->qualifiers, variable->type, variable->position);
        return;
    }
    if (glsl_find_by_location(glsl, variable->storage, location))
        GLSL_ERROR(glsl, variable->position, "location %u is already in use", location);
    map_put(glsl->checker.arena, &glsl->interface->located, handle_key(variable->storage, location),
            variable);
}

Variable *glsl_find_by_location(Glsl *glsl, SpvStorageClass storage, uint32_t location)
{
    return map_get(&glsl->interface->located, handle_key(storage, location));
}
