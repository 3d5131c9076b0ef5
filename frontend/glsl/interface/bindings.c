/* bindings.c: the descriptor sets and bindings of resources, given or automatic. */
#include "frontend/glsl/interface/interface.h"
#include "frontend/layout.h"

enum { LONGEST_SPAN = 1 << 16 }; /* no more elements of an array are told apart */

bool glsl_is_resource(const Variable *variable)
{
    SpvStorageClass storage = variable->storage;
    return storage == SpvStorageClassUniform || storage == SpvStorageClassStorageBuffer ||
           storage == SpvStorageClassUniformConstant || storage == SpvStorageClassAtomicCounter ||
           storage == SpvStorageClassTileAttachmentQCOM;
}

/* OpenGL's plain uniforms have a location in place of a binding. */
static bool is_plain_uniform(const Variable *variable)
{
    return variable->storage == SpvStorageClassUniformConstant &&
           !(variable->type->contents & TYPE_HOLDS_OPAQUE);
}

/* With GL_EXT_descriptor_heap, an array without a size or a binding is a view of the heap by default. */
static bool is_heap_view(const Glsl *glsl, const Variable *variable, const Specifiers *specifiers)
{
    if (specifiers->marks & MARK_DESCRIPTOR_HEAP)
        return true;
    return glsl_has(glsl, EXT_descriptor_heap) && variable->type->sizing == ARRAY_UNSIZED &&
           !has_setting(&variable->qualifiers, SETTING_BINDING);
}

static Setting slot_setting(const Variable *variable)
{
    return is_plain_uniform(variable) ? SETTING_LOCATION : SETTING_BINDING;
}

void glsl_admit_binding(Glsl *glsl, Variable *variable, const Specifiers *specifiers)
{
    const FrontendOptions *options = glsl->checker.unit->options;
    const Type *type = variable->type;
    const char *name = variable->name ? variable->name->text : type->name;
    bool is_plain = is_plain_uniform(variable);
    bool is_automatic = is_plain ? options->maps_locations_automatically : options->binds_automatically;
    if (is_heap_view(glsl, variable, specifiers))
        glsl_admit_to_heap(glsl, variable, specifiers);
    else if (!is_automatic && !has_setting(&variable->qualifiers, slot_setting(variable)))
        GLSL_ERROR(glsl, variable->position, "'%s' needs layout(%s = ...), or give %s", name,
                   is_plain ? "location" : "binding",
                   is_plain ? "-fauto-map-locations" : "-fauto-bind-uniforms");
    else if (glsl_is_for_vulkan(glsl) && type->kind == TYPE_ARRAY && type->element->kind == TYPE_ARRAY)
        GLSL_ERROR(glsl, variable->position, "Vulkan has no arrays of arrays of resources");
}

/* The atomic counters of one binding. */
typedef struct CounterBinding {
    uint32_t next_offset;
    Map taken; /* by offset */
} CounterBinding;

static CounterBinding *counter_binding(Glsl *glsl, const Qualifiers *qualifiers)
{
    Map *bindings = &glsl->interface->counter_bindings;
    CounterBinding *binding = map_get(bindings, qualifiers->settings[SETTING_BINDING]);
    if (!binding) {
        binding = ARENA_NEW(glsl->checker.arena, CounterBinding);
        map_put(glsl->checker.arena, bindings, qualifiers->settings[SETTING_BINDING], binding);
    }
    return binding;
}

void glsl_set_counter_offset(Glsl *glsl, const Qualifiers *qualifiers)
{
    if (has_setting(qualifiers, SETTING_OFFSET))
        counter_binding(glsl, qualifiers)->next_offset = qualifiers->settings[SETTING_OFFSET];
}

/* Each counter follows the last one of its binding, unless it says where it is. */
void glsl_place_counter(Glsl *glsl, Variable *variable)
{
    CounterBinding *binding = counter_binding(glsl, &variable->qualifiers);
    glsl_set_counter_offset(glsl, &variable->qualifiers);
    /* This is the setting that becomes a variable's Offset decoration. */
    set_setting(&variable->qualifiers, SETTING_XFB_OFFSET, binding->next_offset);
    bool is_misplaced = binding->next_offset % sizeof(uint32_t);
    for (uint64_t count = MIN(type_leaf_count(variable->type), LONGEST_SPAN); count--;) {
        is_misplaced |= map_get(&binding->taken, binding->next_offset) != NULL;
        map_put(glsl->checker.arena, &binding->taken, binding->next_offset, variable);
        binding->next_offset += sizeof(uint32_t);
    }
    if (is_misplaced)
        GLSL_ERROR(glsl, variable->position, "a counter's offset must be a multiple of 4 that is not in use");
}

static ResourceClass class_of(const Variable *variable)
{
    const Type *held = type_innermost(variable->type);
    if (held->block)
        return variable->storage == SpvStorageClassUniform ? RESOURCE_UNIFORM_BUFFER
                                                           : RESOURCE_STORAGE_BUFFER;
    if (held->kind == TYPE_SAMPLER)
        return RESOURCE_SAMPLER;
    return held->kind == TYPE_IMAGE && held->image.is_storage && held->image.dimension != SpvDimSubpassData
               ? RESOURCE_IMAGE
               : RESOURCE_TEXTURE;
}

typedef struct Slot {
    uint32_t skip_to; /* all from this slot up to that one are taken */
} Slot;

typedef struct Binder {
    Glsl *glsl;
    Map taken; /* a Slot for each set and binding */
} Binder;

/* In OpenGL, each element of an array has a binding or location of its own. */
static uint32_t span_of(const Binder *binder, const Variable *variable)
{

    if (glsl_is_for_vulkan(binder->glsl))
        return 1;
    uint64_t span = variable->type->kind == TYPE_ARRAY ? variable->type->count : 1;
    return (uint32_t)MIN(is_plain_uniform(variable) ? layout_location_count(variable->type) : MAX(span, 1),
                         LONGEST_SPAN);
}

/* Shortens the way as it goes, so that no run of taken slots is walked twice. */
static uint32_t next_free_slot(Binder *binder, uint64_t space, uint32_t start)
{
    uint32_t free = start;
    for (const Slot *slot; (slot = map_get(&binder->taken, space | free));)
        free = slot->skip_to;
    while (start != free) {
        Slot *slot = map_get(&binder->taken, space | start);
        start = slot->skip_to;
        slot->skip_to = free;
    }
    return free;
}

static uint32_t first_free_run(Binder *binder, uint64_t space, uint32_t first, uint32_t length)
{
    for (uint32_t slot = first; slot - first < length; slot++) {
        if (map_get(&binder->taken, space | slot))
            first = slot = next_free_slot(binder, space, slot);
    }
    return first;
}

/* False if any was taken already. */
static bool take_slots(Binder *binder, uint64_t space, uint32_t first, uint32_t length)
{
    Arena *arena = binder->glsl->checker.arena;
    Slot *slot = ARENA_NEW(arena, Slot);
    slot->skip_to = first + length;
    bool were_free = true;
    for (uint32_t i = 0; i < length; i++) {
        were_free &= !map_get(&binder->taken, space | (first + i));
        map_put(arena, &binder->taken, space | (first + i), slot);
    }
    return were_free;
}

static void bind(Binder *binder, Variable *variable)
{
    Glsl *glsl = binder->glsl;
    Qualifiers *qualifiers = &variable->qualifiers;
    Setting setting = slot_setting(variable);
    uint32_t set = qualifiers->settings[SETTING_SET];
    uint64_t space = (uint64_t)(setting == SETTING_BINDING ? set : UINT32_MAX) << 32;
    uint32_t first = qualifiers->settings[setting];
    if (setting == SETTING_BINDING) {
        first += binding_shift(glsl->checker.unit->options, glsl_stage(glsl), class_of(variable), set);
        set_setting(qualifiers, SETTING_SET, set);
    }
    uint32_t span = span_of(binder, variable);
    if (!has_setting(qualifiers, setting))
        first = first_free_run(binder, space, first, span);
    set_setting(qualifiers, setting, first);
    /* Resources may alias, but plain uniforms may not. */
    if (!take_slots(binder, space, first, span) && setting == SETTING_LOCATION)
        GLSL_ERROR(glsl, variable->position, "a location of '%s' is already in use", variable->name->text);
}

/* The order in which glslang gives out bindings. A resource is used if the entry point reaches it. */
typedef enum { ROUND_GIVEN, ROUND_USED_WITH_SET, ROUND_USED, ROUND_UNUSED, ROUND_COUNT } Round;

static Round round_of(const Glsl *glsl, const Variable *variable)
{
    /* Samplers are about to be merged into their textures, and must not take their bindings. */
    if (glsl->checker.unit->options->combines_image_samplers && class_of(variable) == RESOURCE_SAMPLER)
        return ROUND_UNUSED;
    if (has_setting(&variable->qualifiers, slot_setting(variable)))
        return ROUND_GIVEN;
    if (!map_get(&glsl->interface->reached, map_key(variable)))
        return ROUND_UNUSED;
    return has_setting(&variable->qualifiers, SETTING_SET) ? ROUND_USED_WITH_SET : ROUND_USED;
}

void glsl_assign_bindings(Glsl *glsl)
{
    VariableVec rounds[ROUND_COUNT] = { 0 };
    VEC_FOR_EACH (Variable *, variable, glsl->checker.unit->globals) {
        if (!glsl_is_resource(*variable) || (*variable)->heap)
            continue;
        Round round = round_of(glsl, *variable);
        VEC_PUSH(glsl->checker.arena, rounds[round], *variable);
    }
    Binder binder = { glsl };
    for (Round round = 0; round < ROUND_COUNT; round++) {
        VEC_FOR_EACH (Variable *, variable, rounds[round])
            bind(&binder, *variable);
    }
}
