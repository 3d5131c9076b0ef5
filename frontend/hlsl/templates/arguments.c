/* arguments.c: checking, comparing and spelling the arguments of templates, and finding the instance that has
 * them. */
#include "frontend/hlsl/templates/templates.h"

bool hlsl_check_template_argument(Hlsl *hlsl, const Expr *syntax, TemplateArgument *argument)
{
    *argument = (TemplateArgument){ 0 };
    nest(&hlsl->checker, syntax->position);
    argument->type = hlsl_try_type(hlsl, syntax, &argument->order);
    unnest(&hlsl->checker);
    if (argument->type)
        return !type_is_error(argument->type);
    Expr *value = argument->value = hlsl_settled(hlsl, check_expression(&hlsl->checker, syntax));
    bool is_sound = expr_is_known(value) && value->type->kind == TYPE_SCALAR && !type_is_float(value->type);
    if (!is_sound && !expr_is_error(value))
        diag_error(hlsl->checker.diags, syntax->position,
                   "a template argument must be a type or a constant integer");
    return is_sound;
}

bool hlsl_check_template_arguments(Hlsl *hlsl, const Expr *syntax, TemplateArguments *arguments)
{
    bool is_sound = true;
    for (uint32_t i = 1; syntax->kind == EXPR_TEMPLATE && i < syntax->count; i++) {
        TemplateArgument argument;
        is_sound &= hlsl_check_template_argument(hlsl, syntax->operands[i], &argument);
        VEC_PUSH(hlsl->checker.arena, *arguments, argument);
    }
    return is_sound;
}

static int64_t number_of(const Expr *value)
{
    return type_domain(value->type) == DOMAIN_SIGNED ? ir_constant_signed(value->value)
                                                     : (int64_t)ir_constant_bits(value->value);
}

static uint8_t order_of(TemplateArgument argument)
{
    return argument.order ? argument.order : hlsl_default_order(&argument.type->table->unit->options->hlsl);
}

bool hlsl_same_template_argument(TemplateArgument a, TemplateArgument b)
{
    if (a.type || b.type)
        return a.type && b.type && type_equal(a.type, b.type) &&
               (type_innermost(a.type)->kind != TYPE_MATRIX || order_of(a) == order_of(b));
    return number_of(a.value) == number_of(b.value);
}

bool hlsl_same_template_arguments(TemplateArguments a, TemplateArguments b)
{
    bool is_same = a.count == b.count;
    for (uint32_t i = 0; is_same && i < a.count; i++)
        is_same = hlsl_same_template_argument(a.items[i], b.items[i]);
    return is_same;
}

const char *hlsl_instance_name(Hlsl *hlsl, const char *name, TemplateArguments arguments)
{
    enum { NAME_LIMIT = 200 }; /* the names of nested instances could grow exponentially */
    Text text = { .arena = hlsl->checker.arena };
    text_add(&text, name);
    VEC_FOR_EACH (const TemplateArgument, argument, arguments) {
        text_add(&text, argument == arguments.items ? "<" : ", ");
        if (!argument->type)
            text_format(&text, "%lld", (long long)number_of(argument->value));
        else
            text_add(&text, text.bytes.count < NAME_LIMIT && strlen(type_name(argument->type)) < NAME_LIMIT
                                ? type_name(argument->type)
                                : "...");
    }
    text_add(&text, arguments.count ? ">" : "");
    return text_string(&text);
}

static bool has_arguments(const void *object, const void *wanted)
{
    return hlsl_same_template_arguments(((const TemplateInstance *)object)->arguments,
                                        *(const TemplateArguments *)wanted);
}

TemplateInstance *hlsl_find_instance(Hlsl *hlsl, Template *template, TemplateArguments arguments,
                                     SourcePosition position)
{
    enum { INSTANCE_LIMIT = 100000 };
    Checker *checker = &hlsl->checker;
    uint64_t hash = 0;
    VEC_FOR_EACH (const TemplateArgument, argument, arguments) {
        Type *type = argument->type ? type_innermost(argument->type) : NULL;
        hash = hash_mix(hash, !type                            ? (uint64_t)number_of(argument->value)
                              : type->element && type->details ? type->kind
                                                               : map_key(type));
    }
    TemplateInstance *instance = map_find(&template->instances, hash, has_arguments, &arguments);
    if (instance)
        return instance;
    if (++hlsl->instance_count > INSTANCE_LIMIT)
        diag_fatal(checker->diags, position, "the templates have more than %d instances", INSTANCE_LIMIT);
    instance = ARENA_NEW(checker->arena, TemplateInstance);
    instance->arguments = arguments;
    map_add(checker->arena, &template->instances, hash, instance);
    VEC_PUSH(checker->arena, template->instance_list, instance);
    return instance;
}
