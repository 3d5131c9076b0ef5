/* templates.c: templates of structs, functions, aliases and variables.
 *
 * A template is kept as syntax. An instance is that syntax checked as any other, in a scope of its own that
 * binds the parameters; so nothing is known of a template, not even its errors, until it is used.
 */
#include "frontend/hlsl/rules.h"

typedef struct TemplateInstance {
    TemplateArguments arguments;
    Scope *scope;           /* that binds them, and holds the type or variable */
    HlslFunction *function; /* null if its signature makes no sense for these arguments */
} TemplateInstance;

struct Template {
    Template *next; /* of the overloads, specializations or outside members */
    Name *name;
    const Declaration *parameters, *declaration;
    Scope *scope; /* that it is written in */
    Template *specializations;
    Template *outside_members; /* of a struct: those that are defined after it */
    Map instances;
    VEC(TemplateInstance *) instance_list;
};

static void push_template(Template **first, Template *template)
{
    template->next = *first;
    *first = template;
}

bool hlsl_is_in_template(const Scope *scope)
{
    while (scope && !scope->binds_parameters)
        scope = scope->parent;
    return scope;
}

/* Arguments */

static bool check_argument(Hlsl *hlsl, const Expr *syntax, TemplateArgument *argument)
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
        is_sound &= check_argument(hlsl, syntax->operands[i], &argument);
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

static bool are_same(TemplateArgument a, TemplateArgument b)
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
        is_same = are_same(a.items[i], b.items[i]);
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

/* Deduction */

/* An argument for each parameter; one with neither a type nor a value is still unknown. */
typedef struct Deduction {
    Hlsl *hlsl;
    const Template *template;
    TemplateArguments arguments;
    uint32_t given; /* the first so many were written out */
} Deduction;

static Deduction begin_deduction(Hlsl *hlsl, const Template *template, TemplateArguments given)
{
    Deduction deduction = { hlsl, template, .given = given.count };
    uint32_t index = 0;
    for (const Declaration *parameter = template->parameters; parameter || index < given.count; index++) {
        VEC_PUSH(hlsl->checker.arena, deduction.arguments,
                 index < given.count ? given.items[index] : (TemplateArgument){ 0 });
        parameter = parameter ? parameter->next : NULL;
    }
    return deduction;
}

static TemplateArgument *slot_named(const Deduction *deduction, const Expr *syntax)
{
    TemplateArgument *slot = deduction->arguments.items;
    for (const Declaration *parameter = deduction->template->parameters; parameter;
         parameter = parameter->next, slot++) {
        if (syntax->kind == EXPR_NAME && parameter->declarators->name == syntax->name)
            return slot;
    }
    return NULL;
}

static TemplateArgument number_argument(Hlsl *hlsl, uint32_t number)
{
    return (TemplateArgument){ .value = hlsl_uint(hlsl, number, 0) };
}

static bool match(Deduction *deduction, const Expr *pattern, TemplateArgument actual);

/* The arguments that the type was made with, if it is an instance of what the pattern names. */
static TemplateArguments arguments_of(Hlsl *hlsl, const Expr *pattern, Type *type)
{
    const Name *name = path_name(pattern);
    TemplateArguments arguments = { 0 };
    Arena *arena = hlsl->checker.arena;
    if (type->kind == TYPE_VECTOR || type->kind == TYPE_MATRIX) {
        if (!name_is(name, type->kind == TYPE_VECTOR ? "vector" : "matrix"))
            return arguments;
        VEC_PUSH(arena, arguments, (TemplateArgument){ .type = hlsl_scalar(hlsl, type->scalar) });
        for (; type->kind != TYPE_SCALAR; type = type->element)
            VEC_PUSH(arena, arguments, number_argument(hlsl, type->count));
        return arguments;
    }
    if (object_kind(type) == OBJECT_TEXTURE && !details_of(type)->arguments.count) {
        VEC_PUSH(arena, arguments, (TemplateArgument){ .type = type->element });
        return arguments;
    }
    if (name_is(name, "ConstantBuffer")) {
        VEC_PUSH(arena, arguments, (TemplateArgument){ .type = type });
        return arguments;
    }
    for (; type && type->details; type = details_of(type)->base) {
        if (details_of(type)->object ||
            (details_of(type)->template && details_of(type)->template->name == name))
            return details_of(type)->arguments;
    }
    return arguments;
}

static bool match_all(Deduction *deduction, const Expr *pattern, TemplateArguments actual)
{
    bool is_match = true;
    for (uint32_t i = 1; is_match && i < pattern->count && i <= actual.count; i++)
        is_match = match(deduction, pattern->operands[i], actual.items[i - 1]);
    return is_match;
}

/* Learns what it can. False only if a parameter would have to be two things. */
static bool match(Deduction *deduction, const Expr *pattern, TemplateArgument actual)
{
    while (pattern->kind == EXPR_SPECIAL && pattern->op == SPECIAL_QUALIFIED)
        pattern = pattern->operands[0];
    TemplateArgument *slot = slot_named(deduction, pattern);
    if (slot && !slot->type && !slot->value)
        *slot = actual;
    if (slot)
        return slot < deduction->arguments.items + deduction->given || are_same(*slot, actual);
    if (!actual.type)
        return true;
    if (pattern->kind == EXPR_INDEX && actual.type->kind == TYPE_ARRAY)
        return match(deduction, pattern->operands[1], number_argument(deduction->hlsl, actual.type->count)) &&
               match(deduction, pattern->operands[0], (TemplateArgument){ .type = actual.type->element });
    return pattern->kind != EXPR_TEMPLATE || !is_path(pattern) ||
           match_all(deduction, pattern, arguments_of(deduction->hlsl, pattern, actual.type));
}

static bool match_parameter(Deduction *deduction, const Declaration *parameter, Type *type)
{
    VEC_FOR_EACH (Expr *, size, parameter->declarators->sizes) {
        if (type->kind != TYPE_ARRAY ||
            (*size && !match(deduction, *size, number_argument(deduction->hlsl, type->count))))
            return false;
        type = type->element;
    }
    return match(deduction, parameter->type, (TemplateArgument){ .type = type });
}

/* Instances */

static bool bind_parameter(Hlsl *hlsl, const Declaration *parameter, TemplateArgument *argument)
{
    const Declarator *declarator = parameter->declarators;
    if (!argument->type && !argument->value &&
        !(declarator->initializer && check_argument(hlsl, declarator->initializer, argument)))
        return false;
    if (!parameter->type != !argument->value)
        return false;
    if (argument->value) {
        Type *type = hlsl_resolve_type(hlsl, parameter->type, NULL);
        argument->value = convert_implicitly(&hlsl->checker, argument->value, type, "in a template argument");
        if (!expr_is_known(argument->value) || type->kind != TYPE_SCALAR)
            return false;
    }
    if (declarator->name) {
        Symbol *symbol = hlsl_declare(hlsl, declarator->name, argument->type ? SYMBOL_TYPE : SYMBOL_VALUE,
                                      declarator->position);
        symbol->type = argument->type;
        symbol->member = argument->order;
        symbol->details = argument->value;
    }
    return true;
}

/* Completes the arguments with their defaults. The scope that binds them, or null if they do not fit. */
static Scope *bind(Deduction *deduction)
{
    Hlsl *hlsl = deduction->hlsl;
    Scope *scope = hlsl_new_scope(hlsl, deduction->template->scope, NULL);
    scope->binds_parameters = true;
    NameContext outer = hlsl_resume_scope(hlsl, scope);
    uint32_t count = 0;
    const Declaration *parameter = deduction->template->parameters;
    while (parameter && bind_parameter(hlsl, parameter, &deduction->arguments.items[count++]))
        parameter = parameter->next;
    hlsl->names = outer;
    return !parameter && count == deduction->arguments.count ? scope : NULL;
}

static bool has_arguments(const void *object, const void *wanted)
{
    return hlsl_same_template_arguments(((const TemplateInstance *)object)->arguments,
                                        *(const TemplateArguments *)wanted);
}

/* An instance that is new has no scope yet. */
static TemplateInstance *find_instance(Hlsl *hlsl, Template *template, TemplateArguments arguments,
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

static const Expr *declared_path(const Declaration *declaration)
{
    if (declaration->kind == DECLARATION_STRUCT)
        return struct_head_of(declaration)->path;
    bool is_named = declaration->kind == DECLARATION_FUNCTION || declaration->kind == DECLARATION_VARIABLES ||
                    declaration->kind == DECLARATION_TYPEDEF;
    return is_named ? ((const HlslDeclarator *)declaration->declarators)->path : NULL;
}

/* The scope that binds the template's parameters so that its pattern spells these arguments; or null. */
static Scope *fit_pattern(Hlsl *hlsl, const Template *template, const Expr *pattern,
                          TemplateArguments arguments)
{
    Deduction deduction = begin_deduction(hlsl, template, (TemplateArguments){ 0 });
    Attempt attempt = hlsl_begin_attempt(hlsl);
    Scope *scope = match_all(&deduction, pattern, arguments) ? bind(&deduction) : NULL;
    if (scope) {
        TemplateArguments spelt = { 0 };
        NameContext outer = hlsl_resume_scope(hlsl, scope);
        bool is_sound = hlsl_check_template_arguments(hlsl, pattern, &spelt);
        hlsl->names = outer;
        arguments.count = MIN(arguments.count, spelt.count); /* the pattern may leave defaults out */
        scope = is_sound && hlsl_same_template_arguments(spelt, arguments) ? scope : NULL;
    }
    return hlsl_undo_if_failed(hlsl, attempt) ? NULL : scope;
}

/* Of two patterns that fit, the one that says more beyond its parameters is the more special. */
static int specificity(const Template *template, const Expr *pattern)
{
    int nodes = 1;
    LIST_FOR_EACH (const Declaration, parameter, template ? template->parameters : NULL)
        nodes--;
    for (uint32_t i = 0; i < pattern->count; i++)
        nodes += specificity(NULL, pattern->operands[i]);
    return nodes;
}

static void define_outside_member(Hlsl *hlsl, const Template *member, const TemplateInstance *instance)
{
    const Expr *path = declared_path(member->declaration);
    Scope *scope = fit_pattern(hlsl, member, path->operands[0], instance->arguments);
    if (!scope)
        return;
    NameContext outer = hlsl_resume_scope(hlsl, scope);
    hlsl_declare_outside_function(hlsl, member->declaration);
    hlsl->names = outer;
}

static void define_instance(Hlsl *hlsl, Template *template, TemplateInstance *instance)
{
    const Template *chosen = template;
    int best = INT32_MIN;
    LIST_FOR_EACH (const Template, special, template->specializations) {
        const Expr *pattern = declared_path(special->declaration);
        Scope *scope = fit_pattern(hlsl, special, pattern, instance->arguments);
        int rank = special->parameters ? specificity(special, pattern) : INT32_MAX;
        if (scope && rank > best) {
            chosen = special;
            best = rank;
            instance->scope = scope;
        }
    }
    NameContext outer = hlsl_resume_scope(hlsl, instance->scope);
    FunctionContext function = hlsl->checker.context;
    hlsl->checker.context = (FunctionContext){ 0 };
    if (chosen->declaration->kind == DECLARATION_STRUCT)
        hlsl_define_struct(hlsl, chosen->declaration,
                           &(TypeDetails){ .template = template, .arguments = instance->arguments },
                           hlsl_instance_name(hlsl, template->name->text, instance->arguments));
    else
        hlsl_declare_outside_function(hlsl, chosen->declaration);
    LIST_FOR_EACH (const Template, member, template->outside_members)
        define_outside_member(hlsl, member, instance);
    hlsl->checker.context = function;
    hlsl->names = outer;
}

static Symbol *refuse_instance(Hlsl *hlsl, const Symbol *symbol, SourcePosition position, const char *reason)
{
    return hlsl_type_symbol(hlsl,
                            fail_at(&hlsl->checker, position, "'%s' %s", symbol->name->text, reason)->type);
}

Symbol *hlsl_instantiate(Hlsl *hlsl, const Symbol *symbol, TemplateArguments arguments,
                         SourcePosition position)
{
    if (symbol->kind == SYMBOL_OBJECT)
        return hlsl_type_symbol(hlsl, hlsl_object_type(hlsl, symbol->details, arguments, position));
    /* Inside an instance, the template's name is that of the instance. */
    Template *template = symbol->kind == SYMBOL_TEMPLATE ? (Template *)symbol->details
                         : symbol->kind == SYMBOL_TYPE && symbol->type->details
                             ? details_of(symbol->type)->template
                             : NULL;
    if (!template)
        return refuse_instance(hlsl, symbol, position, "is not a template of a type or variable");
    Deduction deduction = begin_deduction(hlsl, template, arguments);
    Scope *scope = bind(&deduction);
    if (!scope)
        return refuse_instance(hlsl, symbol, position, "does not have the template arguments that it needs");

    TemplateInstance *instance = find_instance(hlsl, template, deduction.arguments, position);
    if (!instance->scope) {
        uint32_t earlier_errors = hlsl->checker.diags->error_count;
        instance->scope = scope;
        define_instance(hlsl, template, instance);
        if (hlsl->checker.diags->error_count > earlier_errors)
            diag_note(hlsl->checker.diags, position, "in '%s', as it is used here",
                      hlsl_instance_name(hlsl, template->name->text, instance->arguments));
    }
    Symbol *result = map_get(&instance->scope->symbols, map_key(template->name));
    return result ? result : refuse_instance(hlsl, symbol, position, "is used in its own definition");
}

/* Functions */

/* Null if the arguments do not fit, or the signature has an error with them; neither is reported. */
static HlslFunction *instantiate_function(Deduction *deduction, Template *template)
{
    Hlsl *hlsl = deduction->hlsl;
    Attempt attempt = hlsl_begin_attempt(hlsl);
    Scope *scope = bind(deduction);
    if (hlsl_undo_if_failed(hlsl, attempt) || !scope)
        return NULL;
    TemplateInstance *instance =
        find_instance(hlsl, template, deduction->arguments, template->declaration->position);
    if (!instance->scope) {
        NameContext outer = hlsl_resume_scope(hlsl, instance->scope = scope);
        HlslFunction *function = hlsl_check_signature(hlsl, template->declaration, template->scope->owner);
        hlsl->names = outer;
        instance->function = hlsl_undo_if_failed(hlsl, attempt) ? NULL : function;
    }
    return instance->function;
}

void hlsl_add_instances(Hlsl *hlsl, FunctionVec *functions, const Symbol *symbol, TemplateArguments given,
                        ExprVec arguments)
{
    LIST_FOR_EACH (Template, template, (Template *)symbol->details) {
        Deduction deduction = begin_deduction(hlsl, template, given);
        bool is_match = true;
        /* A literal converts to whatever the other arguments have decided. */
        for (int literals = 0; literals < 2; literals++) {
            const Declaration *parameter = template->declaration->members;
            for (uint32_t i = 0; parameter && i < arguments.count; i++, parameter = parameter->next) {
                if (literals == !!(arguments.items[i]->flags & EXPR_IS_LITERAL))
                    is_match &= match_parameter(&deduction, parameter, arguments.items[i]->type) || literals;
            }
        }
        HlslFunction *function = is_match ? instantiate_function(&deduction, template) : NULL;
        if (function)
            VEC_PUSH(hlsl->checker.arena, *functions, &function->base);
    }
}

static bool have_same_types(const Function *a, const Function *b)
{
    bool is_same = a->parameters.count == b->parameters.count && type_equal(a->result, b->result);
    for (uint32_t i = 0; is_same && i < a->parameters.count; i++)
        is_same = type_equal(a->parameters.items[i]->type, b->parameters.items[i]->type);
    return is_same;
}

/* `template<> float f<float>(float x) {...}` gives one instance a body of its own. */
static void specialize_function(Hlsl *hlsl, const Declaration *declaration, const Symbol *symbol)
{
    TemplateArguments given = { 0 };
    hlsl_check_template_arguments(hlsl, declared_path(declaration), &given);
    LIST_FOR_EACH (Template, template, (Template *)symbol->details) {
        NameContext outer = hlsl_enter_scope(hlsl, template->scope);
        HlslFunction *special = hlsl_check_signature(hlsl, declaration, template->scope->owner);
        hlsl->names = outer;
        Deduction deduction = begin_deduction(hlsl, template, given);
        const Declaration *parameter = template->declaration->members;
        for (uint32_t i = 0; parameter && i < special->written_parameters.count;
             i++, parameter = parameter->next)
            match_parameter(&deduction, parameter, special->written_parameters.items[i].type);
        match(&deduction, template->declaration->type, (TemplateArgument){ .type = special->base.result });
        HlslFunction *instance = instantiate_function(&deduction, template);
        if (instance && have_same_types(&instance->base, &special->base)) {
            hlsl_set_definition(hlsl, instance, special);
            return;
        }
    }
    diag_error(hlsl->checker.diags, declaration->declarators->position,
               "no template '%s' has this specialization", symbol->name->text);
}

static bool is_same_syntax(const Expr *a, const Expr *b)
{
    if (!a || !b)
        return a == b;
    bool is_same =
        a->kind == b->kind && a->count == b->count && (a->kind == EXPR_LITERAL || a->special == b->special);
    for (uint32_t i = 0; is_same && i < a->count; i++)
        is_same = is_same_syntax(a->operands[i], b->operands[i]);
    return is_same;
}

static bool are_spelt_alike(const Declaration *a, const Declaration *b)
{
    for (; a && b && is_same_syntax(a->type, b->type); a = a->next)
        b = b->next;
    return !a && !b;
}

static int function_specificity(const Template *template)
{
    int nodes = 0;
    LIST_FOR_EACH (const Declaration, parameter, template->parameters)
        nodes--;
    /* A size is two nodes, as it is in the pattern `T[N]`. */
    LIST_FOR_EACH (const Declaration, parameter, template->declaration->members)
        nodes += specificity(NULL, parameter->type) + 2 * (int)parameter->declarators->sizes.count;
    return nodes;
}

/* Of instances that fit a call equally the first is chosen, so the more special templates come first. */
static void insert_overload(Template **link, Template *template)
{
    int rank = function_specificity(template);
    while (*link && function_specificity(*link) >= rank)
        link = &(*link)->next;
    push_template(link, template);
}

/* A definition completes a prototype that is spelt as it is, and the instances that have been made of that.
 */
static void declare_function_template(Hlsl *hlsl, Template *template, Symbol *symbol)
{
    LIST_FOR_EACH (Template, earlier, (Template *)symbol->details) {
        if (earlier->declaration->body || !are_spelt_alike(earlier->parameters, template->parameters) ||
            !are_spelt_alike(earlier->declaration->members, template->declaration->members))
            continue;
        earlier->declaration = template->declaration;
        VEC_FOR_EACH (TemplateInstance *, instance, earlier->instance_list) {
            if ((*instance)->function && !(*instance)->function->syntax && template->declaration->body) {
                NameContext outer = hlsl_resume_scope(hlsl, (*instance)->scope);
                hlsl_set_definition(hlsl, (*instance)->function,
                                    hlsl_check_signature(hlsl, template->declaration, earlier->scope->owner));
                hlsl->names = outer;
            }
        }
        return;
    }
    insert_overload((Template **)&symbol->details, template);
}

/* Declarations */

/* The template that the path names, or null after an error. */
static Template *find_primary(Hlsl *hlsl, const Expr *path)
{
    const Symbol *symbol = hlsl_find_path(hlsl, path);
    if (symbol && symbol->kind == SYMBOL_TEMPLATE)
        return (Template *)symbol->details;
    if (!symbol || !hlsl_is_error_symbol(symbol))
        diag_error(hlsl->checker.diags, path->position, "'%s' is not a template", path_name(path)->text);
    return NULL;
}

static void declare_outside_member(Hlsl *hlsl, Template *member, const Expr *path)
{
    if (!member->parameters) {
        hlsl_declare_outside_function(hlsl, member->declaration);
        return;
    }
    Template *primary = find_primary(hlsl, path->operands[0]);
    if (!primary)
        return;
    push_template(&primary->outside_members, member);
    for (uint32_t i = 0, count = primary->instance_list.count; i < count; i++)
        define_outside_member(hlsl, member, primary->instance_list.items[i]);
}

static void declare_primary(Hlsl *hlsl, Template *template)
{
    const Symbol *symbol = hlsl_find_here(hlsl, template->name);
    Template *earlier = symbol && symbol->kind == SYMBOL_TEMPLATE ? (Template *)symbol->details : NULL;
    if (!earlier || earlier->declaration->kind != DECLARATION_STRUCT ||
        struct_head_of(earlier->declaration)->has_body) {
        hlsl_declare(hlsl, template->name, SYMBOL_TEMPLATE, template->declaration->position)->details =
            template;
        return;
    }
    earlier->parameters = template->parameters;
    earlier->declaration = template->declaration;
}

void hlsl_declare_template(Hlsl *hlsl, const Declaration *declaration)
{
    const Declaration *inner = declaration->special;
    const Expr *path = declared_path(inner);
    if (!path) {
        diag_error(hlsl->checker.diags, inner->position, "this cannot be a template");
        return;
    }
    Template *template = ARENA_NEW(hlsl->checker.arena, Template);
    *template = (Template){ .name = path_name(path),
                            .parameters = declaration->members,
                            .declaration = inner,
                            .scope = hlsl->names.scope };
    if (path->kind == EXPR_SPECIAL && path->count && path->operands[0]->kind == EXPR_TEMPLATE) {
        declare_outside_member(hlsl, template, path);
    } else if (inner->kind == DECLARATION_FUNCTION) {
        NameContext outer = hlsl->names;
        hlsl_enter_qualifier(hlsl, (const HlslDeclarator *)inner->declarators);
        Symbol *symbol = hlsl_function_symbol(hlsl, inner->declarators);
        if (template->parameters)
            declare_function_template(hlsl, template, symbol);
        else
            specialize_function(hlsl, inner, symbol);
        hlsl->names = outer;
    } else if (path->kind != EXPR_TEMPLATE) {
        declare_primary(hlsl, template);
    } else {
        Template *primary = find_primary(hlsl, path);
        if (primary)
            push_template(&primary->specializations, template);
    }
}
