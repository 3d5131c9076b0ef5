/* resources.c: the globals that the application provides, and the descriptor of each. */
#include "frontend/hlsl/resources/descriptors.h"

enum { SPLIT_LIMIT = 4096 /* parts of a global struct that holds resources */ };

bool hlsl_is_resource(const Type *type)
{
    ObjectKind kind = object_kind(type);
    return (kind >= OBJECT_TEXTURE && kind <= OBJECT_BYTE_BUFFER) || kind == OBJECT_ACCELERATION_STRUCTURE;
}

void hlsl_use_resource(Hlsl *hlsl, Variable *variable)
{
    if (variable->storage == SpvStorageClassFunction)
        return;
    if (variable->storage == SpvStorageClassShaderRecordBufferKHR)
        hlsl_require_stages(hlsl, RAY_STAGES, variable->name->text, variable->position);
    Descriptor *descriptor = map_get(&hlsl->resources->descriptor_of, map_key(variable));
    Function *function = hlsl->checker.context.function;
    if (descriptor && function)
        VEC_PUSH(hlsl->checker.arena, hlsl_function(function)->descriptors, descriptor);
    else if (descriptor)
        descriptor->is_live = true;
}

/* Descriptors */

Descriptor *hlsl_new_descriptor(Hlsl *hlsl, Variable *variable, ResourceClass class, const Traits *traits)
{
    static const Setting KEPT[] = { SETTING_BINDING, SETTING_SET, SETTING_ATTACHMENT_INDEX };
    Descriptor *descriptor = ARENA_NEW(hlsl->checker.arena, Descriptor);
    *descriptor = (Descriptor){ .variable = variable, .slot = traits->slot, .class = class };
    bool is_subpass = type_innermost(variable->type)->kind == TYPE_IMAGE &&
                      type_innermost(variable->type)->image.dimension == SpvDimSubpassData;
    for (size_t i = 0; i < COUNT_OF(KEPT); i++) {
        if (has_setting(&traits->qualifiers, KEPT[i]) && (is_subpass || KEPT[i] != SETTING_ATTACHMENT_INDEX))
            set_setting(&variable->qualifiers, KEPT[i], traits->qualifiers.settings[KEPT[i]]);
    }
    variable->qualifiers.decorations = traits->qualifiers.decorations;
    variable->is_on_demand = is_subpass && hlsl->checker.unit->stage != STAGE_FRAGMENT;
    map_put(hlsl->checker.arena, &hlsl->resources->descriptor_of, map_key(variable), descriptor);
    return descriptor;
}

Descriptor *hlsl_add_descriptor(Hlsl *hlsl, Descriptor *descriptor)
{
    VEC_PUSH(hlsl->checker.arena, hlsl->resources->descriptors, descriptor);
    return descriptor;
}

static Name *suffixed(Hlsl *hlsl, const Name *name, const char *suffix)
{
    return name_of(&hlsl->checker.unit->names, arena_format(hlsl->checker.arena, "%s%s", name->text, suffix));
}

static void add_counter(Hlsl *hlsl, Descriptor *buffer, Type *handle, const Traits *traits)
{
    Variable *data = buffer->variable;
    Variable *counter = variable_new(&hlsl->checker, suffixed(hlsl, data->name, "@count"),
                                     type_with_innermost(data->type, handle->members[1].type->element),
                                     SpvStorageClassStorageBuffer, data->position);
    Descriptor *descriptor = hlsl_add_descriptor(
        hlsl, hlsl_new_descriptor(hlsl, counter, RESOURCE_STORAGE_BUFFER, &(Traits){ 0 }));
    descriptor->buffer = buffer;
    descriptor->is_writable = true;
    descriptor->is_late = !object_has(handle, OBJECT_APPENDS | OBJECT_CONSUMES);
    descriptor->heap = buffer->heap ? HEAP_COUNTERS : HEAP_NONE;
    if (traits->has_counter_binding)
        set_setting(&counter->qualifiers, SETTING_BINDING, traits->counter_binding);
    counter->is_on_demand = true;
    buffer->counter = descriptor;
    if (hlsl->options->has_functionality1)
        data->counter = counter;
}

static ResourceClass class_of(Type *resource)
{
    if (resource->kind == TYPE_SAMPLER)
        return RESOURCE_SAMPLER;
    if (resource->kind != TYPE_STRUCT)
        return object_has(resource, OBJECT_WRITES) ? RESOURCE_IMAGE : RESOURCE_TEXTURE;
    return is_buffer_handle(resource) || object_has(resource, OBJECT_IS_STORAGE) ? RESOURCE_STORAGE_BUFFER
                                                                                 : RESOURCE_UNIFORM_BUFFER;
}

static Descriptor *describe_resource(Hlsl *hlsl, Variable *variable, Type *resource, const Traits *traits)
{
    Descriptor *descriptor =
        hlsl_add_descriptor(hlsl, hlsl_new_descriptor(hlsl, variable, class_of(resource), traits));
    descriptor->is_writable = object_has(resource, OBJECT_WRITES);
    descriptor->is_ordered = object_has(resource, OBJECT_IS_ORDERED);
    descriptor->is_combined = traits->is_combined;
    if (traits->is_combined && descriptor->slot.letter == 's')
        descriptor->slot.letter = 't';
    return descriptor;
}

void hlsl_define_resource(Hlsl *hlsl, Symbol *symbol, Type *type, const Traits *traits, DescriptorHeap heap)
{
    Checker *checker = &hlsl->checker;
    Type *resource = type_innermost(type);
    if (type->kind == TYPE_ARRAY && type->element != resource)
        diag_error(checker->diags, traits->position,
                   "Vulkan has no arrays of resources with several dimensions");
    if (resource->kind == TYPE_IMAGE)
        resource = hlsl_texture_with_traits(hlsl, resource, traits);
    if (type->kind == TYPE_ARRAY && type->sizing != ARRAY_SIZED)
        type = type_unsized_array(resource, ARRAY_RUNTIME);

    ResourceClass class = class_of(resource);
    bool is_handle = is_buffer_handle(resource);
    SpvStorageClass storage = class == RESOURCE_STORAGE_BUFFER   ? SpvStorageClassStorageBuffer
                              : class == RESOURCE_UNIFORM_BUFFER ? SpvStorageClassUniform
                                                                 : SpvStorageClassUniformConstant;
    Type *stored = type_with_innermost(type, is_handle ? resource->members[0].type->element : resource);
    Variable *variable = symbol->variable =
        variable_new(checker, symbol->name, stored, storage, traits->position);
    symbol->kind = is_handle ? SYMBOL_BUFFER : SYMBOL_VARIABLE;
    symbol->details = type;
    if (object_has(resource, OBJECT_WRITES))
        variable->qualifiers.flags = traits->qualifiers.flags & QUALIFIER_BIT(QUALIFIER_COHERENT);
    if (object_has(resource, OBJECT_IS_ORDERED))
        variable->qualifiers.flags |= QUALIFIER_BIT(QUALIFIER_COHERENT);

    Descriptor *descriptor = describe_resource(hlsl, variable, resource, traits);
    descriptor->heap = heap;
    /* One that no stage of this file uses must not ask for ray tracing. */
    variable->is_on_demand |=
        heap || resource->kind == TYPE_SPIRV || (traits->is_combined && class == RESOURCE_SAMPLER);
    if (is_handle && resource->count > 1)
        add_counter(hlsl, descriptor, resource, traits);
}

/* Uniforms */

static void define_uniform(Hlsl *hlsl, Symbol *symbol, Type *type, Traits *traits);

/* A struct that holds resources becomes a uniform for each part, with bindings that count up. */
static void define_split(Hlsl *hlsl, Symbol *symbol, Type *type, Traits *traits)
{
    Checker *checker = &hlsl->checker;
    symbol->kind = SYMBOL_VALUE;
    if (!has_parts(type) || type->sizing != ARRAY_SIZED || type_leaf_count(type) > SPLIT_LIMIT) {
        symbol->details = fail_at(checker, traits->position, "a '%s' cannot be a uniform", type_name(type));
        return;
    }
    ExprVec parts = { 0 };
    for (uint32_t i = 0; i < type->count; i++) {
        const Name *member = type->kind == TYPE_STRUCT ? type->members[i].name : NULL;
        const char *suffix = member ? arena_format(checker->arena, ".%s", member->text)
                                    : arena_format(checker->arena, "[%u]", i);
        Symbol part = { .name = suffixed(hlsl, symbol->name, suffix) };
        traits->qualifiers.order =
            type->kind == TYPE_STRUCT ? type->members[i].qualifiers.order : ORDER_INHERITED;
        define_uniform(hlsl, &part, type_part(type, i), traits);
        Expr *value = hlsl_symbol_value(hlsl, &part, traits->position);
        VEC_PUSH(checker->arena, parts, value);
    }
    symbol->details = hlsl_compose(hlsl, type, parts, traits->position);
}

static void define_uniform(Hlsl *hlsl, Symbol *symbol, Type *type, Traits *traits)
{
    if (hlsl_is_resource(type_innermost(type))) {
        hlsl_define_resource(hlsl, symbol, type, traits, HEAP_NONE);
        uint32_t count = register_count(type);
        traits->slot.number += count;
        traits->qualifiers.settings[SETTING_BINDING] += count;
    } else if (type->contents & TYPE_HOLDS_OPAQUE) {
        define_split(hlsl, symbol, type, traits);
    } else {
        hlsl_define_member(hlsl, symbol, type, traits);
    }
    if (object_kind(type_innermost(type)) == OBJECT_CONSTANT_BUFFER)
        hlsl_check_offsets(hlsl, type_innermost(type));
}

/* The descriptors from `first` on are those of one struct, and get neighbouring bindings. */
static void join_descriptors(Resources *resources, uint32_t first)
{
    Descriptor *previous = NULL;
    for (uint32_t i = first; i < resources->descriptors.count; i++) {
        Descriptor *descriptor = resources->descriptors.items[i];
        if (descriptor->buffer || descriptor == resources->globals.descriptor)
            continue;
        first = previous ? first : i;
        resources->descriptors.items[first]->run +=
            MIN(register_count(descriptor->variable->type), RUN_LIMIT);
        resources->has_structs = true;
        descriptor->previous = previous;
        previous = descriptor;
    }
}

static void define_whole_uniform(Hlsl *hlsl, Symbol *symbol, Type *type, const Traits *traits)
{
    Traits counting = *traits;
    uint32_t first = hlsl->resources->descriptors.count;
    define_uniform(hlsl, symbol, type, &counting);
    if (!hlsl_is_resource(type_innermost(type)))
        join_descriptors(hlsl->resources, first);
}

void hlsl_declare_uniform(Hlsl *hlsl, const Declarator *declarator, Type *type, const Traits *traits)
{
    Checker *checker = &hlsl->checker;
    if (declarator->initializer) {
        diag_warning(checker->diags, declarator->position,
                     "the initializer of the uniform '%s' is ignored; make it 'static' to keep it",
                     declarator->name->text);
        if (type->kind == TYPE_ARRAY && type->sizing != ARRAY_SIZED)
            type = hlsl_check_initializer(hlsl, declarator->initializer, type)->type;
    }
    Symbol *symbol = hlsl_declare(hlsl, declarator->name, SYMBOL_VARIABLE, declarator->position);
    if (traits->is_push_constant || traits->is_shader_record)
        hlsl_define_unbound_block(hlsl, symbol, type, traits);
    else
        define_whole_uniform(hlsl, symbol, type, traits);
}

Expr *hlsl_uniform_value(Hlsl *hlsl, Name *name, Type *type, const Traits *traits)
{
    Symbol symbol = { .name = name };
    define_whole_uniform(hlsl, &symbol, type, traits);
    return hlsl_symbol_value(hlsl, &symbol, traits->position);
}
