/* resources.c: the globals that the application provides: resources, constant buffers and $Globals. */
#include "frontend/hlsl/resources/descriptors.h"
#include "frontend/layout.h"

#include <stdlib.h>

enum { REGISTER_SIZE = 16, SPLIT_LIMIT = 4096 /* parts of a global struct that holds resources */ };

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

static Descriptor *new_descriptor(Hlsl *hlsl, Variable *variable, ResourceClass class, const Traits *traits)
{
    static const Setting kept[] = { SETTING_BINDING, SETTING_SET, SETTING_ATTACHMENT_INDEX };
    Descriptor *descriptor = ARENA_NEW(hlsl->checker.arena, Descriptor);
    *descriptor = (Descriptor){ .variable = variable, .slot = traits->slot, .class = class };
    bool is_subpass = type_innermost(variable->type)->kind == TYPE_IMAGE &&
                      type_innermost(variable->type)->image.dimension == SpvDimSubpassData;
    for (size_t i = 0; i < COUNT_OF(kept); i++) {
        if (has_setting(&traits->qualifiers, kept[i]) && (is_subpass || kept[i] != SETTING_ATTACHMENT_INDEX))
            set_setting(&variable->qualifiers, kept[i], traits->qualifiers.settings[kept[i]]);
    }
    variable->qualifiers.decorations = traits->qualifiers.decorations;
    variable->is_on_demand = is_subpass && hlsl->checker.unit->stage != STAGE_FRAGMENT;
    map_put(hlsl->checker.arena, &hlsl->resources->descriptor_of, map_key(variable), descriptor);
    return descriptor;
}

static Descriptor *add_descriptor(Hlsl *hlsl, Descriptor *descriptor)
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
    Descriptor *descriptor =
        add_descriptor(hlsl, new_descriptor(hlsl, counter, RESOURCE_STORAGE_BUFFER, &(Traits){ 0 }));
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

/* Makes the variable of a resource or an array of them, and gives the symbol that meaning. */
static void define_resource(Hlsl *hlsl, Symbol *symbol, Type *type, const Traits *traits, DescriptorHeap heap)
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

    Descriptor *descriptor = add_descriptor(hlsl, new_descriptor(hlsl, variable, class, traits));
    descriptor->is_writable = object_has(resource, OBJECT_WRITES);
    descriptor->is_ordered = object_has(resource, OBJECT_IS_ORDERED);
    descriptor->heap = heap;
    descriptor->is_combined = traits->is_combined;
    if (traits->is_combined && descriptor->slot.letter == 's')
        descriptor->slot.letter = 't';
    /* One that no stage of this file uses must not ask for ray tracing. */
    variable->is_on_demand |=
        heap || resource->kind == TYPE_SPIRV || (traits->is_combined && class == RESOURCE_SAMPLER);
    if (is_handle && resource->count > 1)
        add_counter(hlsl, descriptor, resource, traits);
}

/* Blocks */

static SpvStorageClass unbound_storage(Hlsl *hlsl, const Traits *traits)
{
    if (!traits->is_push_constant)
        return SpvStorageClassShaderRecordBufferKHR;
    if (hlsl->resources->has_push_constants)
        diag_error(hlsl->checker.diags, traits->position, "a shader has only one block of push constants");
    hlsl->resources->has_push_constants = true;
    return SpvStorageClassPushConstant;
}

static void open_block(Hlsl *hlsl, OpenBlock *block)
{
    const Traits *traits = &block->traits;
    bool is_unbound = traits->is_push_constant || traits->is_shader_record;
    SpvStorageClass storage = is_unbound          ? unbound_storage(hlsl, traits)
                              : block->is_storage ? SpvStorageClassStorageBuffer
                                                  : SpvStorageClassUniform;
    Type *type = hlsl_new_block(hlsl, block->name->text, block->is_storage || is_unbound, block->is_storage);
    type->position = traits->position;
    block->variable = variable_new(&hlsl->checker, block->name, type, storage, traits->position);
    block->variable->is_on_demand = traits->is_shader_record;
    if (!is_unbound)
        block->descriptor =
            new_descriptor(hlsl, block->variable,
                           block->is_storage ? RESOURCE_STORAGE_BUFFER : RESOURCE_UNIFORM_BUFFER, traits);
    if (block == &hlsl->resources->globals)
        add_descriptor(hlsl, block->descriptor);
}

/* Code may use a block's first members before its last are declared, as those of $Globals come at any time.
 */
static void define_member(Hlsl *hlsl, Symbol *symbol, Type *type, const Traits *traits)
{
    OpenBlock *block = hlsl->resources->block;
    if (type->kind == TYPE_ARRAY && type->sizing != ARRAY_SIZED)
        type = fail_at(&hlsl->checker, traits->position, "this array needs a size")->type;
    if (block->members.count == MEMBER_LIMIT)
        diag_fatal(hlsl->checker.diags, traits->position, "the block has more members than SPIR-V allows");
    if (!block->traits.position)
        block->traits.position = traits->position;
    if (!block->variable)
        open_block(hlsl, block);
    Type *structure = block->variable->type;
    Member member = hlsl_member(hlsl, symbol->name, hlsl_value_type(hlsl, type, traits->position), traits);
    member.qualifiers.flags = structure->block->flags;
    if (block == &hlsl->resources->globals && traits->slot.letter == 'c')
        set_setting(&member.qualifiers, SETTING_OFFSET, MIN(traits->slot.number, UINT16_MAX) * REGISTER_SIZE);
    symbol->kind = SYMBOL_MEMBER;
    symbol->variable = block->variable;
    symbol->member = block->members.count;
    VEC_PUSH(hlsl->checker.arena, block->members, member);
    structure->members = block->members.items;
    structure->count = block->members.count;
}

typedef struct Span {
    uint64_t start, end;
    const Member *member;
} Span;

static int compare_spans(const void *a, const void *b)
{
    const Span *x = a;
    const Span *y = b;
    return x->start != y->start ? (x->start > y->start) - (x->start < y->start)
                                : (x->member > y->member) - (x->member < y->member);
}

static Extent extent_of(const Type *block, const Member *member)
{
    return layout_extent(member->type,
                         layout_within(layout_within((Layout){ 0 }, block->block), &member->qualifiers));
}

/* Offsets that the shader has chosen must be ones that Vulkan allows. */
static void check_offsets(Hlsl *hlsl, Type *block)
{
    bool has_offsets = false;
    for (uint32_t i = 0; i < block->count; i++)
        has_offsets |= has_setting(&block->members[i].qualifiers, SETTING_OFFSET);
    if (!has_offsets || hlsl->checker.diags->error_count)
        return;
    const uint32_t *offsets = layout_offsets(block, (Layout){ 0 });
    Span *spans = ARENA_ARRAY(hlsl->checker.arena, Span, block->count);
    for (uint32_t i = 0; i < block->count; i++) {
        const Member *member = &block->members[i];
        Extent extent = extent_of(block, member);
        spans[i] = (Span){ offsets[i], offsets[i] + extent.size, member };
        bool is_in_one_register = type_is_scalar_or_vector(member->type) &&
                                  offsets[i] % REGISTER_SIZE + extent.size <= REGISTER_SIZE;
        if (has_setting(&member->qualifiers, SETTING_OFFSET) &&
            offsets[i] % (is_in_one_register ? extent.stride : extent.alignment))
            diag_error(hlsl->checker.diags, member->position, "a '%s' cannot be at offset %u",
                       type_name(member->type), offsets[i]);
    }
    qsort(spans, block->count, sizeof *spans, compare_spans);
    for (uint32_t i = 1; i < block->count; i++) {
        if (spans[i].start < spans[i - 1].end)
            diag_error(hlsl->checker.diags, spans[i].member->position,
                       "this member overlaps another, at offset %u", (uint32_t)spans[i].start);
    }
}

static void close_block(Hlsl *hlsl, OpenBlock *block)
{
    type_set_members(block->variable->type, block->members.items, block->members.count);
    check_offsets(hlsl, block->variable->type);
}

void hlsl_declare_block(Hlsl *hlsl, const Declaration *declaration)
{
    OpenBlock *outer = hlsl->resources->block;
    OpenBlock *block = hlsl->resources->block = ARENA_NEW(hlsl->checker.arena, OpenBlock);
    block->traits = hlsl_read_traits(hlsl, declaration, NULL, ORDER_INHERITED);
    block->is_storage = declaration->kind == DECLARATION_TEXTURE_BLOCK;
    block->name = declaration->name ? declaration->name : name_of(&hlsl->checker.unit->names, "anonymous");
    LIST_FOR_EACH (const Declaration, member, declaration->members)
        hlsl_declare_outside_function(hlsl, member);
    hlsl->resources->block = outer;
    if (block->variable)
        close_block(hlsl, block);
    if (block->descriptor)
        add_descriptor(hlsl, block->descriptor);
}

/* Where some globals have a `register(c#)`, the others follow the highest of those. */
static void place_globals(Hlsl *hlsl, OpenBlock *globals)
{
    MemberVec order = { 0 };
    VEC_FOR_EACH (const Member, member, globals->members) {
        if (!has_setting(&member->qualifiers, SETTING_OFFSET))
            continue;
        if (!order.count || member->qualifiers.settings[SETTING_OFFSET] >
                                order.items[0].qualifiers.settings[SETTING_OFFSET]) {
            order.count = 0;
            VEC_PUSH(hlsl->checker.arena, order, *member);
        }
    }
    if (!order.count || hlsl->checker.diags->error_count)
        return;
    VEC_FOR_EACH (const Member, member, globals->members) {
        if (!has_setting(&member->qualifiers, SETTING_OFFSET))
            VEC_PUSH(hlsl->checker.arena, order, *member);
    }
    Type *rearranged = hlsl_new_block(hlsl, NULL, false, false);
    type_set_members(rearranged, order.items, order.count);
    const uint32_t *offset = layout_offsets(rearranged, (Layout){ 0 });
    VEC_FOR_EACH (Member, member, globals->members) {
        if (!has_setting(&member->qualifiers, SETTING_OFFSET))
            set_setting(&member->qualifiers, SETTING_OFFSET, *++offset);
    }
}

void hlsl_begin_globals(Hlsl *hlsl)
{
    Resources *resources = hlsl->resources = ARENA_NEW(hlsl->checker.arena, Resources);
    resources->globals.name = name_of(&hlsl->checker.unit->names, "$Globals");
    resources->block = &resources->globals;
}

void hlsl_finish_globals(Hlsl *hlsl)
{
    OpenBlock *globals = &hlsl->resources->globals;
    if (globals->variable) {
        place_globals(hlsl, globals);
        close_block(hlsl, globals);
    }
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
        define_resource(hlsl, symbol, type, traits, HEAP_NONE);
        uint32_t count = register_count(type);
        traits->slot.number += count;
        traits->qualifiers.settings[SETTING_BINDING] += count;
    } else if (type->contents & TYPE_HOLDS_OPAQUE) {
        define_split(hlsl, symbol, type, traits);
    } else {
        define_member(hlsl, symbol, type, traits);
    }
    if (object_kind(type_innermost(type)) == OBJECT_CONSTANT_BUFFER)
        check_offsets(hlsl, type_innermost(type));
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

static void define_unbound_block(Hlsl *hlsl, Symbol *symbol, Type *type, const Traits *traits)
{
    Type *structure = hlsl_value_type(hlsl, type, traits->position);
    Type *block = hlsl_block_of_struct(hlsl, structure, NULL, traits->position);
    SpvStorageClass storage = unbound_storage(hlsl, traits);
    symbol->variable = variable_new(&hlsl->checker, symbol->name, block, storage, traits->position);
    symbol->variable->is_on_demand = traits->is_shader_record;
    if (!type_is_error(block))
        check_offsets(hlsl, block);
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
        define_unbound_block(hlsl, symbol, type, traits);
    else
        define_whole_uniform(hlsl, symbol, type, traits);
}

Expr *hlsl_uniform_value(Hlsl *hlsl, Name *name, Type *type, const Traits *traits)
{
    Symbol symbol = { .name = name };
    define_whole_uniform(hlsl, &symbol, type, traits);
    return hlsl_symbol_value(hlsl, &symbol, traits->position);
}

/* Descriptor heaps. A heap is a runtime array for each type that is taken from it, all at one binding. */

static IrInst *refuse_heap(Lowering *lowering, const Expr *call)
{
    return hlsl_refuse_lowering(lowering, call,
                                "an entry of a descriptor heap must be converted to a resource");
}

static const Intrinsic heap_access = { .lower = refuse_heap };

Expr *hlsl_heap_named(Hlsl *hlsl, const Name *name)
{
    if (!name_is(name, "ResourceDescriptorHeap") && !name_is(name, "SamplerDescriptorHeap"))
        return NULL;
    return make_intrinsic(&hlsl->checker, &heap_access, hlsl->checker.types->void_type, 0, 0, NULL);
}

Expr *hlsl_index_heap(Hlsl *hlsl, Expr *heap, Expr *index, SourcePosition position)
{
    if (heap->kind != EXPR_INTRINSIC || heap->intrinsic != &heap_access || heap->count)
        return NULL;
    Type *type = hlsl_object_named(hlsl, "descriptor heap entry", NULL, position);
    return make_intrinsic(&hlsl->checker, &heap_access, type, position, OPERANDS(index));
}

Expr *hlsl_convert_heap_entry(Hlsl *hlsl, Expr *entry, Type *type)
{
    Checker *checker = &hlsl->checker;
    if (entry->kind != EXPR_INTRINSIC || entry->intrinsic != &heap_access)
        return fail_at(checker, entry->position,
                       "an entry of a descriptor heap must be converted where it is taken");
    if (!hlsl_is_resource(type) &&
        type_is_error(type = hlsl_object_named(hlsl, "ConstantBuffer", type, entry->position)))
        return make_error(checker, entry->position);
    Symbol *heap = map_get(&hlsl->resources->heaps, map_key(type));
    if (!heap) {
        bool is_sampler = type->kind == TYPE_SAMPLER;
        heap = ARENA_NEW(checker->arena, Symbol);
        heap->name =
            name_of(&checker->unit->names, is_sampler ? "SamplerDescriptorHeap" : "ResourceDescriptorHeap");
        define_resource(hlsl, heap, type_unsized_array(type, ARRAY_RUNTIME),
                        &(Traits){ .position = entry->position },
                        is_sampler ? HEAP_SAMPLERS : HEAP_RESOURCES);
        map_put(checker->arena, &hlsl->resources->heaps, map_key(type), heap);
    }
    if (hlsl->resources->takes_coherent)
        heap->variable->qualifiers.flags |= QUALIFIER_BIT(QUALIFIER_COHERENT);
    return hlsl_decay(hlsl, hlsl_index(checker, hlsl_symbol_value(hlsl, heap, entry->position),
                                       entry->operands[0], entry->position));
}
