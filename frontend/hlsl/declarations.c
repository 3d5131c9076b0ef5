/* declarations.c: variables and typedefs, inside functions and out. */
#include "frontend/hlsl/resources/descriptors.h"
#include "frontend/lower/lower.h"

Scope *hlsl_enter_qualifier(Hlsl *hlsl, const HlslDeclarator *declarator)
{
    Scope *written_in = hlsl->names.scope;
    if (!is_qualified(declarator->path))
        return written_in;
    Scope *home = hlsl_qualifier_scope(hlsl, declarator->path);
    if (!home)
        home = hlsl_new_scope(hlsl, written_in, NULL);
    hlsl_enter_scope(hlsl, home);
    if (!written_in->binds_parameters)
        return home;
    Scope *lookup = hlsl_new_scope(hlsl, home, NULL);
    lookup->symbols = written_in->symbols;
    lookup->binds_parameters = true;
    return lookup;
}

/* Checks the initializer, if any, and sets `*type` to the variable's final type. It is null for `auto`. */
static Expr *check_initial_value(Hlsl *hlsl, const Declarator *declarator, Type **type)
{
    Checker *checker = &hlsl->checker;
    const Expr *syntax = declarator->initializer;
    Expr *value = NULL;
    if (*type && object_kind(*type) == OBJECT_RAY_QUERY && syntax && syntax->kind == EXPR_APPLY &&
        syntax->count == 1 && hlsl_try_type(hlsl, syntax->operands[0], NULL))
        return NULL; /* `RayQuery<0>()` is one that has not been started */
    if (!*type && (!syntax || syntax->kind == EXPR_LIST))
        value = fail_at(checker, declarator->position, "'auto' needs one value to take the type from");
    else if (!*type)
        value = hlsl_settled(hlsl, hlsl_decay(hlsl, check_expression(checker, syntax)));
    *type = hlsl_value_type(hlsl, value ? value->type : *type, declarator->position);
    if (!value && syntax)
        value = hlsl_check_initializer(hlsl, syntax, *type);

    bool is_unsized = (*type)->kind == TYPE_ARRAY && (*type)->sizing != ARRAY_SIZED;
    if (is_unsized)
        *type = value ? value->type : fail_at(checker, declarator->position, "this array needs a size")->type;
    if (value && object_kind(*type) == OBJECT_RAY_QUERY)
        return fail_at(checker, value->position, "a RayQuery cannot be copied");
    return value;
}

static Variable *declare(Hlsl *hlsl, const Declarator *declarator, Type *type, SpvStorageClass storage,
                         const Traits *traits)
{
    Variable *variable = variable_new(&hlsl->checker, declarator->name, type, storage, declarator->position);
    variable->qualifiers.flags =
        traits->qualifiers.flags & (QUALIFIER_BIT(QUALIFIER_CONST) | QUALIFIER_BIT(QUALIFIER_PRECISE));
    variable->qualifiers.decorations = traits->qualifiers.decorations;
    variable->is_on_demand = true;
    hlsl_declare(hlsl, declarator->name, SYMBOL_VARIABLE, declarator->position)->variable = variable;
    return variable;
}

static void specialize(Hlsl *hlsl, Variable *variable, const Expr *value, uint32_t id)
{
    Checker *checker = &hlsl->checker;
    if (value && expr_is_error(value))
        return;
    if (!value || !expr_is_known(value) || variable->type->kind != TYPE_SCALAR) {
        diag_error(checker->diags, variable->position,
                   "a specialization constant must be a scalar with a constant value");
        return;
    }
    variable->qualifiers.flags |= QUALIFIER_BIT(QUALIFIER_CONST);
    variable->constant = make_specialization_constant(checker, value->value, id);
    if (checker->unit->options->keeps_names)
        ir_set_name(checker->module, variable->constant, variable->name->text);
}

/* A static local is initialized when it is first reached. */
static Stmt *initialize_once(Hlsl *hlsl, Variable *variable, Expr *value)
{
    Checker *checker = &hlsl->checker;
    SourcePosition position = variable->position;
    Type *bool_type = hlsl_scalar(hlsl, SCALAR_BOOL);
    Variable *is_fresh = variable_new(checker, NULL, bool_type, SpvStorageClassPrivate, 0);
    is_fresh->is_on_demand = true;
    is_fresh->initializer = ir_constant_bool(checker->module, true);
    Expr *flag = make_variable(checker, is_fresh, position);
    Expr *steps[] = {
        make_node(checker, EXPR_ASSIGN, value->type, position,
                  OPERANDS(make_variable(checker, variable, position), value)),
        make_assignment(checker, TOKEN_ASSIGN, flag, make_number(checker, bool_type, false, position),
                        position),
    };
    return hlsl_if(hlsl, flag, hlsl_sequence(hlsl, EXPRS(steps[0], steps[1]), position));
}

/* The variable that `static int x;` in a struct has promised. */
static Variable *find_promised(Hlsl *hlsl, const HlslDeclarator *declarator, const Type *type)
{
    const Symbol *earlier =
        is_qualified(declarator->path) ? hlsl_find_here(hlsl, declarator->base.name) : NULL;
    if (!earlier || earlier->kind != SYMBOL_VARIABLE)
        return NULL;
    Type *promised = earlier->variable->type;
    return type_equal(promised, type) ? earlier->variable : NULL;
}

Stmt *hlsl_declare_static(Hlsl *hlsl, const HlslDeclarator *declarator, Type *type, const Traits *traits)
{
    Checker *checker = &hlsl->checker;
    NameContext outer = hlsl->names;
    Scope *lookup = hlsl_enter_qualifier(hlsl, declarator);
    Scope *home = hlsl->names.scope;
    hlsl->names.scope = lookup;
    Expr *value = check_initial_value(hlsl, &declarator->base, &type);
    hlsl->names.scope = home;
    bool is_shared = has_word(traits, WORD_GROUPSHARED);
    Variable *variable = find_promised(hlsl, declarator, type);
    if (!variable)
        variable = declare(hlsl, &declarator->base, type,
                           is_shared ? SpvStorageClassWorkgroup : SpvStorageClassPrivate, traits);
    hlsl->names = outer;

    if (has_setting(&traits->qualifiers, SETTING_CONSTANT_ID)) {
        specialize(hlsl, variable, value, traits->qualifiers.settings[SETTING_CONSTANT_ID]);
    } else if (is_shared) {
        if (type->contents & TYPE_HOLDS_OPAQUE)
            diag_error(checker->diags, variable->position, "a groupshared variable cannot hold a resource");
        if (value)
            diag_warning(checker->diags, value->position,
                         "the initializer of a groupshared variable is ignored");
    } else if (!value) {
        if (!type_is_error(type) && !(type->contents & (TYPE_HOLDS_OPAQUE | TYPE_HOLDS_POINTER)))
            variable->initializer = ir_constant_null(checker->module, lower_type(type));
    } else if (outer.declares_locals && value->kind != EXPR_CONSTANT) {
        return initialize_once(hlsl, variable, value);
    } else {
        initialize_variable(checker, variable, value);
    }
    return NULL;
}

static Stmt *declare_automatic(Hlsl *hlsl, const Declarator *declarator, Type *type, const Traits *traits)
{
    Expr *value = check_initial_value(hlsl, declarator, &type);

    return initialize_variable(&hlsl->checker,
                               declare(hlsl, declarator, type, SpvStorageClassFunction, traits), value);
}

static Stmt *declare_variable_of(Hlsl *hlsl, const HlslDeclarator *declarator, Type *type,
                                 const Traits *traits)
{
    Checker *checker = &hlsl->checker;
    const Declarator *base = &declarator->base;
    if (declarator->bit_width)
        diag_error(checker->diags, base->position, "only a member of a struct can be a bit field");
    if (type && type->kind == TYPE_STRING && base->initializer) {
        Expr *text = hlsl_check_initializer(hlsl, base->initializer, type);
        hlsl_declare(hlsl, base->name, SYMBOL_VALUE, base->position)->details = text;
        return NULL;
    }
    if (type && has_setting(&traits->qualifiers, SETTING_BUILT_IN)) {
        hlsl_declare_built_in_variable(hlsl, base, type, traits);
        return NULL;
    }
    if (has_word(traits, WORD_STATIC) || has_word(traits, WORD_GROUPSHARED) ||
        is_qualified(declarator->path) || has_setting(&traits->qualifiers, SETTING_CONSTANT_ID) ||
        hlsl->names.scope->binds_parameters) {
        if (!traits->is_push_constant || !type)
            return hlsl_declare_static(hlsl, declarator, type, traits);
    }
    if (hlsl->names.declares_locals)
        return declare_automatic(hlsl, base, type, traits);
    hlsl_declare_uniform(hlsl, base,
                         type ? type : fail_at(checker, base->position, "a uniform cannot be 'auto'")->type,
                         traits);
    return NULL;
}

static Stmt *declare_variables(Hlsl *hlsl, const Declaration *declaration)
{
    uint8_t order = ORDER_INHERITED;
    bool is_auto = hlsl_is_auto(declaration->type) && !declaration->declarators->sizes.count;
    Type *element = is_auto ? NULL : hlsl_resolve_type(hlsl, declaration->type, &order);
    NodeList statements = { 0 };
    LIST_FOR_EACH (const Declarator, declarator, declaration->declarators) {
        Traits traits = hlsl_read_traits(hlsl, declaration, declarator, order);
        Type *type = element ? hlsl_declared_type(hlsl, element, declarator, &traits) : NULL;
        if (declaration->kind == DECLARATION_TYPEDEF) {
            hlsl_declare_typedef(hlsl, declaration, declarator, type, traits.qualifiers.order);
            continue;
        }
        hlsl->resources->takes_coherent = has_word(&traits, WORD_GLOBALLYCOHERENT);
        Stmt *statement = declare_variable_of(hlsl, (const HlslDeclarator *)declarator, type, &traits);
        hlsl->resources->takes_coherent = false;
        if (declaration->special && hlsl->checker.context.function)
            map_put(hlsl->checker.arena, &hlsl_function(hlsl->checker.context.function)->loop_variables,
                    map_key(declarator->name), declarator->name->symbol);
        if (statement)
            statements = list_append(statements, statement);
    }
    return statements.first;
}

static void check_assertion(Hlsl *hlsl, const Declaration *declaration)
{
    Checker *checker = &hlsl->checker;
    const Expr *list = declaration->type;
    Expr *condition = hlsl_check_initializer(hlsl, list->operands[0], hlsl_scalar(hlsl, SCALAR_BOOL));
    if (expr_is_error(condition) || (expr_is_known(condition) && ir_constant_bits(condition->value)))
        return;
    const Expr *message = list->operands[list->count - 1];
    bool has_message = message->kind == EXPR_LITERAL && message->token->kind == TOKEN_STRING;
    if (expr_is_known(condition))
        diag_error(checker->diags, declaration->position, "the assertion fails%s%s", has_message ? ": " : "",
                   has_message ? read_quoted(&hlsl->checker, message->token) : "");
    else
        diag_error(checker->diags, condition->position, "an assertion needs a constant");
}

Stmt *hlsl_declare_local(Checker *checker, const Declaration *declaration)
{
    Hlsl *hlsl = hlsl_of(checker);
    switch (declaration->kind) {
    case DECLARATION_VARIABLES:
    case DECLARATION_TYPEDEF:
        return declare_variables(hlsl, declaration);
    case DECLARATION_USING:
    case DECLARATION_USING_NAMESPACE:
        hlsl_declare_using(hlsl, declaration);
        break;
    case DECLARATION_ASSERTION:
        check_assertion(hlsl, declaration);
        break;
    default:
        hlsl_define_type(hlsl, declaration);
    }
    return NULL;
}

void hlsl_declare_outside_function(Hlsl *hlsl, const Declaration *declaration)
{
    nest(&hlsl->checker, declaration->position);
    switch (declaration->kind) {
    case DECLARATION_FUNCTION:
        hlsl_declare_function(hlsl, declaration);
        break;
    case DECLARATION_NAMESPACE:
        hlsl_declare_namespace(hlsl, declaration);
        break;
    case DECLARATION_TEMPLATE:
        hlsl_declare_template(hlsl, declaration);
        break;
    case DECLARATION_BLOCK:
    case DECLARATION_TEXTURE_BLOCK:
        hlsl_declare_block(hlsl, declaration);
        break;
    default:
        hlsl_declare_local(&hlsl->checker, declaration);
    }
    unnest(&hlsl->checker);
}
