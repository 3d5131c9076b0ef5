/* bindings.c: the descriptor set and binding of each resource.
 *
 * What the shader says comes first: an attribute, or else a register. The rest take the lowest bindings that
 * are free, in DXC's order; or in glslc's, if one of glslc's binding options asks for that.
 */
#include "frontend/hlsl/resources/descriptors.h"

#include <stdlib.h>

typedef struct Binder {
    Hlsl *hlsl;
    const FrontendOptions *options;
    Map taken;     /* of sets and bindings */
    Map next_free; /* from a set, a base and a length to the last Descriptor that was bound so */
    Descriptor *heaps[HEAP_COUNTERS + 1];
} Binder;

static uint64_t key_of(uint32_t set, uint32_t binding)
{
    return (uint64_t)set << 32 | binding;
}

static uint32_t binding_of(const Descriptor *descriptor)
{
    return descriptor->variable->qualifiers.settings[SETTING_BINDING];
}

static uint32_t set_of(const Descriptor *descriptor)
{
    descriptor = descriptor->buffer ? descriptor->buffer : descriptor;
    return descriptor->variable->qualifiers.settings[SETTING_SET];
}

static bool is_bound(const Descriptor *descriptor)
{
    return has_setting(&descriptor->variable->qualifiers, SETTING_BINDING);
}

/* An array takes one binding. But in a shader with a struct of resources, DXC leaves one for each element. */
static uint32_t length_of(const Binder *binder, const Descriptor *descriptor)
{
    bool counts_elements = binder->hlsl->resources->has_structs && !binder->options->binds_automatically;
    return counts_elements ? MIN(register_count(descriptor->variable->type), RUN_LIMIT) : 1;
}

static void bind(Binder *binder, Descriptor *descriptor, uint32_t binding)
{
    set_setting(&descriptor->variable->qualifiers, SETTING_BINDING, binding);
    for (uint32_t i = 0; i < length_of(binder, descriptor); i++)
        map_put(binder->hlsl->checker.arena, &binder->taken, key_of(set_of(descriptor), binding + i),
                descriptor);
}

/* glslc's binding base. With -fhlsl-iomap, the classes are those of Direct3D's registers. */
static uint32_t base_of(const Binder *binder, const Descriptor *descriptor)
{
    ResourceClass class = descriptor->class;
    if (binder->options->hlsl.maps_by_register &&
        (class == RESOURCE_IMAGE || class == RESOURCE_STORAGE_BUFFER))
        class = descriptor->is_writable ? RESOURCE_UAV : RESOURCE_TEXTURE;
    return binding_shift(binder->options, binder->hlsl->checker.unit->stage, class, set_of(descriptor));
}

/* DXC's shift. Of those that apply, the last counts. */
static uint32_t shift_of(const HlslOptions *options, Register slot)
{
    for (uint32_t i = options->shift_count; i-- > 0;) {
        const RegisterShift *row = &options->shifts[i];
        if (row->letter == slot.letter && (row->space == HLSL_ALL_SPACES || row->space == slot.space))
            return row->shift;
    }
    return 0;
}

static void apply_register(const HlslOptions *options, Descriptor *descriptor)
{
    Qualifiers *qualifiers = &descriptor->variable->qualifiers;
    Register slot = descriptor->slot;
    if (is_bound(descriptor))
        return;
    if (!has_setting(qualifiers, SETTING_SET))
        set_setting(qualifiers, SETTING_SET, slot.space);
    if (!slot.letter)
        return;
    set_setting(qualifiers, SETTING_BINDING, slot.number + slot.element + shift_of(options, slot));
    for (uint32_t i = 0; i < options->register_binding_count; i++) {
        const RegisterBinding *row = &options->register_bindings[i];
        if ((row->name[0] | ' ') == slot.letter && strtoul(row->name + 1, NULL, 10) == slot.number) {
            set_setting(qualifiers, SETTING_SET, row->set);
            set_setting(qualifiers, SETTING_BINDING, row->binding + slot.element);
        }
    }
}

static void bind_to_free(Binder *binder, Descriptor *descriptor)
{
    bool keeps_structs_together = !binder->options->binds_automatically;
    if (descriptor->previous && keeps_structs_together) {
        bind(binder, descriptor, binding_of(descriptor->previous) + length_of(binder, descriptor->previous));
        return;
    }
    uint32_t set = set_of(descriptor);
    uint32_t base = base_of(binder, descriptor);
    uint32_t length =
        descriptor->run && keeps_structs_together ? descriptor->run : length_of(binder, descriptor);
    uint64_t search = hash_mix(key_of(set, base), length);
    const Descriptor *last = map_get(&binder->next_free, search);
    uint32_t start = last ? binding_of(last) : base;
    for (uint32_t binding = start; binding < (uint64_t)start + length; binding++) {
        if (map_get(&binder->taken, key_of(set, binding)))
            start = binding + 1;
    }
    bind(binder, descriptor, start);
    map_put(binder->hlsl->checker.arena, &binder->next_free, search, descriptor);
}

typedef enum {
    TURN_SPACE_ONLY,
    TURN_DECLARED,
    TURN_LATE,
    TURN_HEAPS,
    TURN_UNUSED = TURN_HEAPS + HEAP_COUNTERS
} Turn;

static int turn_of(const Binder *binder, const Descriptor *descriptor)
{
    bool is_glslc = binder->options->binds_automatically;
    if (!descriptor->is_live && (is_glslc || descriptor->is_late || descriptor->heap))
        return TURN_UNUSED;
    if (descriptor->heap)
        return TURN_HEAPS + (int)descriptor->heap - HEAP_RESOURCES;
    if (is_glslc)
        return descriptor->slot.has_space ? TURN_SPACE_ONLY : TURN_DECLARED;
    return descriptor->is_late ? TURN_LATE : TURN_DECLARED;
}

void hlsl_assign_bindings(Hlsl *hlsl)
{
    Binder binder = { .hlsl = hlsl, .options = hlsl->checker.unit->options };
    VEC_FOR_EACH (Descriptor *, item, hlsl->resources->descriptors) {
        Descriptor *descriptor = *item;
        apply_register(hlsl->options, descriptor);
        set_setting(&descriptor->variable->qualifiers, SETTING_SET, set_of(descriptor));
        if (is_bound(descriptor))
            bind(&binder, descriptor, binding_of(descriptor) + base_of(&binder, descriptor));
    }
    for (int turn = 0; turn <= TURN_UNUSED; turn++) {
        VEC_FOR_EACH (Descriptor *, item, hlsl->resources->descriptors) {
            Descriptor *descriptor = *item;
            if (is_bound(descriptor) || turn_of(&binder, descriptor) != turn)
                continue;
            if (descriptor->heap && binder.heaps[descriptor->heap])
                bind(&binder, descriptor, binding_of(binder.heaps[descriptor->heap]));
            else
                bind_to_free(&binder, binder.heaps[descriptor->heap] = descriptor);
        }
    }
}

static const Descriptor *descriptor_of(Hlsl *hlsl, const Expr *resource)
{
    const Variable *variable = origin_of(resource).variable;
    return variable ? map_get(&hlsl->resources->descriptor_of, map_key(variable)) : NULL;
}

static uint64_t written_place(const Descriptor *descriptor)
{
    return is_bound(descriptor) ? key_of(set_of(descriptor), binding_of(descriptor))
                                : key_of(descriptor->slot.space, descriptor->slot.number);
}

bool hlsl_are_combined(Hlsl *hlsl, const Expr *texture, const Expr *sampler)
{
    const Descriptor *first = descriptor_of(hlsl, texture);
    const Descriptor *second = descriptor_of(hlsl, sampler);
    return first && second && second->is_combined && !(sampler->flags & EXPR_HAS_EFFECTS) &&
           written_place(first) == written_place(second);
}
