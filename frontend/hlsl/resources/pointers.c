/* pointers.c: physical addresses: vk::BufferPointer, vk::RawBufferLoad and vk::RawBufferStore. */
#include "frontend/hlsl/rules.h"

static bool is_pointer(const Type *type)
{
    return object_kind(type) == OBJECT_BUFFER_POINTER;
}

/* Pointers are not constants, whatever they are made from, so nothing is folded. */
static Expr *convert(Hlsl *hlsl, Expr *value, Type *type)
{
    return make_node(&hlsl->checker, EXPR_CONVERT, type, value->position, OPERANDS(value));
}

Expr *hlsl_cast_pointer(Hlsl *hlsl, Expr *value, Type *type, SourcePosition position)
{
    Type *address = hlsl_scalar(hlsl, SCALAR_UINT64);
    if (is_pointer(value->type) && type->kind == TYPE_SCALAR)
        return hlsl_cast(hlsl, convert(hlsl, value, address), type, position);
    if (!is_pointer(type) ||
        !(is_pointer(value->type) || (value->type->kind == TYPE_SCALAR && type_is_integer(value->type))))
        return NULL;
    return hlsl_settled(
        hlsl,
        convert(hlsl, is_pointer(value->type) ? value : hlsl_cast(hlsl, value, address, position), type));
}

static Expr *target_of(Hlsl *hlsl, Expr *pointer, SourcePosition position)
{
    return expr_is_error(pointer)
               ? pointer
               : make_member(&hlsl->checker, make_dereference(&hlsl->checker, pointer), 0, position);
}

static Type *pointer_type(Hlsl *hlsl, TemplateArguments arguments, SourcePosition position)
{
    return hlsl_object_type(hlsl, hlsl_find_object("vk::BufferPointer"), arguments, position);
}

/* RawBufferLoad<T>(address, alignment) and RawBufferStore<T>(address, value, alignment). */
static Expr *access_raw_buffer(Hlsl *hlsl, const CallRequest *call, bool is_store)
{
    enum { DEFAULT_ALIGNMENT = 4 };
    Checker *checker = &hlsl->checker;
    SourcePosition position = call->position;
    ExprVec given = call->arguments;
    uint32_t count = 1 + is_store;
    int64_t alignment = DEFAULT_ALIGNMENT;
    if (given.count != count && given.count != count + 1)
        return fail_at(checker, position, "'%s' takes %u or %u arguments", call->name->text, count,
                       count + 1);
    if (given.count > count &&
        !constant_integer(checker, given.items[count], false, "an alignment", &alignment))
        return make_error(checker, position);

    TemplateArguments arguments = { 0 };
    TemplateArgument deduced = { .type = is_store ? given.items[1]->type : hlsl_scalar(hlsl, SCALAR_UINT) };
    VEC_PUSH(checker->arena, arguments,
             call->template_arguments.count ? call->template_arguments.items[0] : deduced);
    VEC_PUSH(checker->arena, arguments,
             (TemplateArgument){ .value = hlsl_uint(hlsl, (uint32_t)alignment, position) });
    Expr *target = target_of(
        hlsl, hlsl_cast(hlsl, given.items[0], pointer_type(hlsl, arguments, position), position), position);
    return is_store
               ? hlsl_void(hlsl, make_assignment(checker, TOKEN_ASSIGN, target, given.items[1], position))
               : target;
}

Expr *hlsl_call_pointer_function(Hlsl *hlsl, const CallRequest *call)
{
    const Name *name = call->name;
    SourcePosition position = call->position;
    if (call->object && !name_is(name, "Get"))
        return NULL;
    if (call->object)
        return hlsl_expect_arguments(hlsl, call, 0, NULL) ? target_of(hlsl, call->object, position)
                                                          : make_error(&hlsl->checker, position);
    if (name_is(name, "vk::RawBufferLoad") || name_is(name, "vk::RawBufferStore"))
        return access_raw_buffer(hlsl, call, name_is(name, "vk::RawBufferStore"));
    if (!name_is(name, "vk::static_pointer_cast") && !name_is(name, "vk::reinterpret_pointer_cast"))
        return NULL;
    if (!hlsl_expect_arguments(hlsl, call, TYPES(NULL)))
        return make_error(&hlsl->checker, position);
    return hlsl_cast(hlsl, call->arguments.items[0], pointer_type(hlsl, call->template_arguments, position),
                     position);
}
