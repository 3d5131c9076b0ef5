/* buffers.c: the handles of buffers, and the methods of structured ones.
 *
 * A buffer can be copied into locals and passed to functions, so its value is a handle: a struct of pointers
 * to its block and to its counter's. Vulkan allows no such thing, and legalization removes it. But nearly
 * every use names the global itself, and then the pointers are taken straight out again here.
 */
#include "frontend/hlsl/resources/descriptors.h"
#include "frontend/lower/lower.h"

enum { HANDLE_DATA, HANDLE_COUNTER };

/* The operands are the arrays of blocks and of counters. */
static IrInst *lower_handle_array(Lowering *lowering, const Expr *call)
{
    enum { HANDLE_LIMIT = 1024 };
    Type *type = call->type;
    if (type->sizing != ARRAY_SIZED || type->count > HANDLE_LIMIT)
        return hlsl_refuse_lowering(lowering, call,
                                    "this array of buffers is too large to be copied; index it");
    IrInst **handles = ARENA_ARRAY(lowering->arena, IrInst *, type->count);
    for (uint32_t i = 0; i < type->count; i++) {
        IrInst *pointers[HANDLE_COUNTER + 1];
        for (uint32_t part = 0; part < call->count; part++) {
            Place place = lower_place(lowering, call->operands[part]);
            place_index(lowering, &place, ir_constant_uint(lowering->module, i));
            pointers[part] = place_pointer(lowering, &place);
        }
        handles[i] = emit_composite(lowering, type->element, pointers);
    }
    return emit_composite(lowering, type, handles);
}

static const Intrinsic HANDLE_ARRAY = { .lower = lower_handle_array, .is_pure = true };

static Expr *make_handle(Hlsl *hlsl, Type *type, uint32_t count, Expr **blocks, SourcePosition position)
{
    if (type->kind == TYPE_ARRAY)
        return make_intrinsic(&hlsl->checker, &HANDLE_ARRAY, type, position, count, blocks);
    for (uint32_t i = 0; i < count; i++)
        blocks[i] = hlsl_address(hlsl, blocks[i]);
    return hlsl_compose(hlsl, type, (ExprVec){ blocks, count }, position);
}

Expr *hlsl_buffer_handle(Hlsl *hlsl, Variable *variable, Type *type, SourcePosition position)
{
    const Descriptor *descriptor = map_get(&hlsl->resources->descriptor_of, map_key(variable));
    Expr *blocks[] = { make_variable(&hlsl->checker, variable, position),
                       descriptor->counter
                           ? make_variable(&hlsl->checker, descriptor->counter->variable, position)
                           : NULL };
    return make_handle(hlsl, type, 1 + (descriptor->counter != NULL), blocks, position);
}

/* The one member of the buffer's block or of its counter's. Each part of a handle has the same effects, so
 * one of them may be dropped. */
static Expr *contents_of(Hlsl *hlsl, Expr *handle, uint32_t part, SourcePosition position)
{
    Checker *checker = &hlsl->checker;
    bool is_global = handle->kind == EXPR_COMPOSE && handle->operands[part]->kind == EXPR_ADDRESS;
    Expr *block = is_global ? handle->operands[part]->operands[0]
                            : make_dereference(checker, make_member(checker, handle, part, position));
    if (is_global && origin_of(block).variable)
        hlsl_use_resource(hlsl, origin_of(block).variable);
    return make_member(checker, block, 0, position);
}

Expr *hlsl_buffer_elements(Hlsl *hlsl, Expr *handle, SourcePosition position)
{
    return contents_of(hlsl, handle, HANDLE_DATA, position);
}

Expr *hlsl_index_buffer(Hlsl *hlsl, Expr *base, Expr *index, SourcePosition position)
{
    Checker *checker = &hlsl->checker;
    if (object_kind(base->type) == OBJECT_STRUCTURED_BUFFER)
        return make_index(checker, hlsl_buffer_elements(hlsl, base, position), index, position);
    if (base->kind != EXPR_INTRINSIC || base->intrinsic != &HANDLE_ARRAY)
        return NULL;
    ExprVec shared = { 0 };
    if (base->count > 1 && index->flags & EXPR_HAS_EFFECTS)
        index = hlsl_share(hlsl, index, &shared);
    Expr *blocks[HANDLE_COUNTER + 1];
    for (uint32_t i = 0; i < base->count; i++)
        blocks[i] = make_index(checker, base->operands[i], index, position);
    return hlsl_with_shared(hlsl, shared,
                            make_handle(hlsl, base->type->element, base->count, blocks, position));
}

/* Adds to the counter, and gives the lower of its values before and after. */
static Expr *step_counter(Hlsl *hlsl, Expr *handle, int step, SourcePosition position)
{
    Checker *checker = &hlsl->checker;
    Type *int_type = hlsl_scalar(hlsl, SCALAR_INT);
    Expr *amount = make_number(checker, int_type, step, position);
    Expr *old = hlsl_instruction(
        hlsl, SpvOpAtomicIAdd, int_type, position,
        OPERANDS(hlsl_address(hlsl, contents_of(hlsl, handle, HANDLE_COUNTER, position)),
                 hlsl_uint(hlsl, SpvScopeDevice, position), hlsl_uint(hlsl, 0, position), amount));
    return hlsl_to_uint(hlsl, step > 0 ? old : hlsl_binary(checker, TOKEN_PLUS, old, amount, position), "");
}

static Expr *append_or_consume(Hlsl *hlsl, const CallRequest *call, bool is_append)
{
    SourcePosition position = call->position;
    if (!hlsl_expect_arguments(hlsl, call, is_append, &details_of(call->object->type)->element))
        return make_error(&hlsl->checker, position);
    ExprVec shared = { 0 };
    Expr *handle =
        call->object->flags & EXPR_HAS_EFFECTS ? hlsl_share(hlsl, call->object, &shared) : call->object;
    Expr *value = is_append ? hlsl_share(hlsl, call->arguments.items[0], &shared) : NULL;
    Expr *index = hlsl_share(hlsl, step_counter(hlsl, handle, is_append ? 1 : -1, position), &shared);
    Expr *element = hlsl_index_buffer(hlsl, handle, index, position);
    if (is_append)
        element = hlsl_void(hlsl, make_assignment(&hlsl->checker, TOKEN_ASSIGN, element, value, position));
    return hlsl_with_shared(hlsl, shared, element);
}

static Expr *get_dimensions(Hlsl *hlsl, const CallRequest *call)
{
    Checker *checker = &hlsl->checker;
    SourcePosition position = call->position;
    if (!hlsl_expect_arguments(hlsl, call, TYPES(NULL, NULL)))
        return make_error(checker, position);
    Expr *elements = hlsl_buffer_elements(hlsl, call->object, position);
    const Type *block = elements->operands[0]->type;
    Layout layout = layout_within(layout_within((Layout){ 0 }, block->block), &block->members[0].qualifiers);
    Expr *count = hlsl_to_uint(hlsl, make_length(checker, elements, position), "");
    Expr *stride = hlsl_uint(hlsl, layout_extent(elements->type, layout).stride, position);
    return hlsl_void(
        hlsl,
        hlsl_sequence(hlsl,
                      EXPRS(hlsl_assign(checker, TOKEN_ASSIGN, call->arguments.items[0], count, position),
                            hlsl_assign(checker, TOKEN_ASSIGN, call->arguments.items[1], stride, position)),
                      position));
}

Expr *hlsl_call_buffer_method(Hlsl *hlsl, const CallRequest *call)
{
    Type *type = call->object->type;
    const Name *name = call->name;
    Type *uint_type = hlsl_scalar(hlsl, SCALAR_UINT);
    if (name_is(name, "GetDimensions"))
        return get_dimensions(hlsl, call);
    if (object_has(type, OBJECT_APPENDS | OBJECT_CONSUMES)) {
        bool is_append = object_has(type, OBJECT_APPENDS);
        return name_is(name, is_append ? "Append" : "Consume") ? append_or_consume(hlsl, call, is_append)
                                                               : NULL;
    }
    if (name_is(name, "Load"))
        return hlsl_expect_arguments(hlsl, call, 1, &uint_type)
                   ? hlsl_index_buffer(hlsl, call->object, call->arguments.items[0], call->position)
                   : make_error(&hlsl->checker, call->position);
    if (!name_is_counter_method(name) || !object_has(type, OBJECT_WRITES))
        return NULL;
    return hlsl_expect_arguments(hlsl, call, 0, NULL)
               ? step_counter(hlsl, call->object, name->text[0] == 'I' ? 1 : -1, call->position)
               : make_error(&hlsl->checker, call->position);
}
