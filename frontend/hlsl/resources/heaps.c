/* heaps.c: ResourceDescriptorHeap and SamplerDescriptorHeap.
 * A heap is a runtime array for each type that is taken from it, all at one binding. */
#include "frontend/hlsl/resources/descriptors.h"

static IrInst *refuse_heap(Lowering *lowering, const Expr *call)
{
    return hlsl_refuse_lowering(lowering, call,
                                "an entry of a descriptor heap must be converted to a resource");
}

static const Intrinsic HEAP_ACCESS = { .lower = refuse_heap };

Expr *hlsl_heap_named(Hlsl *hlsl, const Name *name)
{
    if (!name_is(name, "ResourceDescriptorHeap") && !name_is(name, "SamplerDescriptorHeap"))
        return NULL;
    return make_intrinsic(&hlsl->checker, &HEAP_ACCESS, hlsl->checker.types->void_type, 0, 0, NULL);
}

Expr *hlsl_index_heap(Hlsl *hlsl, Expr *heap, Expr *index, SourcePosition position)
{
    if (heap->kind != EXPR_INTRINSIC || heap->intrinsic != &HEAP_ACCESS || heap->count)
        return NULL;
    Type *type = hlsl_object_named(hlsl, "descriptor heap entry", NULL, position);
    return make_intrinsic(&hlsl->checker, &HEAP_ACCESS, type, position, OPERANDS(index));
}

Expr *hlsl_convert_heap_entry(Hlsl *hlsl, Expr *entry, Type *type)
{
    Checker *checker = &hlsl->checker;
    if (entry->kind != EXPR_INTRINSIC || entry->intrinsic != &HEAP_ACCESS)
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
        hlsl_define_resource(hlsl, heap, type_unsized_array(type, ARRAY_RUNTIME),
                             &(Traits){ .position = entry->position },
                             is_sampler ? HEAP_SAMPLERS : HEAP_RESOURCES);
        map_put(checker->arena, &hlsl->resources->heaps, map_key(type), heap);
    }
    if (hlsl->resources->takes_coherent)
        heap->variable->qualifiers.flags |= QUALIFIER_BIT(QUALIFIER_COHERENT);
    return hlsl_decay(hlsl, hlsl_index(checker, hlsl_symbol_value(hlsl, heap, entry->position),
                                       entry->operands[0], entry->position));
}
