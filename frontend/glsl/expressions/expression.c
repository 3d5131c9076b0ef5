/* expression.c: GLSL's literals, names, fields and calls. */
#include "frontend/glsl/built_ins/built_ins.h"
#include "frontend/glsl/expressions/expressions.h"
#include "frontend/glsl/functions/call.h"
#include "frontend/glsl/interface/interface.h"
#include "frontend/glsl/types/types.h"

static Expr *check_number(Glsl *glsl, const Token *token)
{
    Checker *checker = &glsl->checker;
    const char *text = arena_string(checker->arena, token->text, token->length);
    NumberForm form;
    if (!glsl_scan_number(text, &form))
        return fail_at(checker, token->position, "'%s' is not a number", text);
    glsl_require(glsl, form.availability, text, token->position);
    ScalarInfo info = SCALARS[form.scalar];
    if (info.domain == DOMAIN_FLOAT)
        return make_float_literal(checker, token, form.length, form.scalar);
    uint64_t value;
    if (!read_integer(checker, token, form.length, &value))
        return make_error(checker, token->position);
    /* The bits are taken as they are, so 0xFFFFFFFF is the int -1. */
    if (info.width < 64 && value >> info.width)
        return fail_at(checker, token->position, "'%s' does not fit in %d bits", text, info.width);
    return make_number(checker, type_scalar(checker->types, form.scalar), (int64_t)value, token->position);
}

static Expr *check_literal(Glsl *glsl, const Expr *syntax)
{
    const Token *token = syntax->token;
    if (token->kind == TOKEN_NUMBER)
        return check_number(glsl, token);
    if (token->kind == TOKEN_STRING)
        return make_string_literal(&glsl->checker, token);
    return make_number(&glsl->checker, type_scalar(glsl->checker.types, SCALAR_BOOL),
                       token->name->text[0] == 't', token->position);
}

/* The callbacks of cooperative matrices are passed by name. */
static Expr *name_function(Glsl *glsl, const Symbol *symbol, SourcePosition position)
{
    Checker *checker = &glsl->checker;
    if (!glsl_has(glsl, NV_cooperative_matrix2) || symbol->function->next_overload)
        return fail_at(checker, position, "the function '%s' must be called", symbol->name->text);
    Expr *expr =
        make_node(checker, EXPR_FUNCTION, type_new(checker->types, TYPE_FUNCTION, NULL), position, 0, NULL);
    expr->function = symbol->function;
    note_call(checker, symbol->function, position);
    return expr;
}

static Expr *report_unknown(Glsl *glsl, Name *name, SourcePosition position, const char *what)
{
    const Keyword *keyword = glsl_keyword(name);
    if (keyword)
        glsl_report_dormant_keyword(glsl, keyword, position);
    else if (!glsl_explain_missing_variable(glsl, name, position))
        return report_undeclared(&glsl->checker, name, position, what);
    return make_error(&glsl->checker, position);
}

static Expr *check_name(Glsl *glsl, const Expr *syntax)
{
    Checker *checker = &glsl->checker;
    Name *name = syntax->name;
    const Symbol *symbol = scope_find(checker, name);
    if (!symbol)
        return report_unknown(glsl, name, syntax->position, "name");
    if (symbol->kind == SYMBOL_TYPE)
        return fail_at(checker, syntax->position, "'%s' is a type, not a value", name->text);
    if (symbol->kind == SYMBOL_FUNCTION)
        return name_function(glsl, symbol, syntax->position);
    if (symbol->kind == SYMBOL_HEAP_BLOCK || symbol->kind == SYMBOL_HEAP_MEMBER)
        return glsl_heap_value(glsl, symbol, syntax->position);
    if (symbol->details &&
        !glsl_require(glsl, *(const Availability *)symbol->details, name->text, syntax->position))
        return make_error(checker, syntax->position);
    if (symbol->kind == SYMBOL_WORKGROUP_SIZE)
        return glsl_workgroup_size(glsl, syntax->position);
    if (symbol->kind == SYMBOL_VIEW)
        return glsl_view_of(glsl, symbol->variable, syntax->position);
    glsl_note_use(glsl, symbol->variable);
    return make_symbol_value(checker, symbol, syntax->position);
}

static Expr *check_field(Glsl *glsl, const Expr *syntax)
{
    static const Availability SCALAR_SWIZZLE = CORE(420, 0, ARB_shading_language_420pack);
    Expr *base = check_expression(&glsl->checker, syntax->operands[0]);
    if (base->type->kind == TYPE_SCALAR)
        glsl_require(glsl, SCALAR_SWIZZLE, "swizzle of a scalar", syntax->position);
    if (base->type->kind == TYPE_VECTOR && syntax->name->length > 1)
        glsl_require_arithmetic(glsl, base->type, syntax->position);
    return glsl_select_in_heap(glsl, make_field(&glsl->checker, base, syntax->name, syntax->position));
}

static void vet_argument(Glsl *glsl, const Variable *parameter, Expr *argument)
{
    const Qualifiers *qualifiers = &parameter->qualifiers;
    if (!has_qualifier(qualifiers, QUALIFIER_OUT) || has_qualifier(qualifiers, QUALIFIER_IN))
        glsl_readable(glsl, argument);
    if (!has_qualifier(qualifiers, QUALIFIER_BY_REFERENCE))
        return;
    Origin origin = origin_of(argument);
    uint32_t dropped =
        origin.qualifiers & MEMORY_QUALIFIERS & ~QUALIFIER_BIT(QUALIFIER_RESTRICT) & ~qualifiers->flags;
    if (origin.storage == NO_STORAGE)
        GLSL_ERROR(glsl, argument->position,
                   "a '%s' made on the spot can only be given to a built-in function",
                   type_name(argument->type));
    for (Qualifier qualifier = 0; dropped >> qualifier; qualifier++) {
        if (dropped & QUALIFIER_BIT(qualifier))
            GLSL_ERROR(glsl, argument->position, "the argument is '%s', so the parameter must be too",
                       glsl_flag_name(qualifier));
    }
}

static Expr *call_function(Glsl *glsl, Name *name, SourcePosition position, ExprVec arguments)
{
    Checker *checker = &glsl->checker;
    const Symbol *symbol = scope_find(checker, name);
    if (symbol && symbol->kind == SYMBOL_VARIABLE && type_is_error(symbol->variable->type))
        return make_error(checker, position);
    if (symbol && symbol->kind != SYMBOL_FUNCTION)
        return fail_at(checker, position, "'%s' is not a function here", name->text);
    CandidateVec candidates = { 0 };
    add_function_candidates(checker, &candidates, symbol ? symbol->function : NULL);
    Expr *call = glsl_call_built_in(glsl, name, position, candidates, arguments);
    if (!call && !symbol)
        return report_unknown(glsl, name, position, "function");
    if (!call) {
        const Candidate *callee = choose_overload(checker, name, position, candidates, arguments);
        call = callee ? make_call(checker, callee, position, arguments) : make_error(checker, position);
    }
    for (uint32_t i = 0; call->kind == EXPR_CALL && !expr_is_error(call) && i < call->count; i++)
        vet_argument(glsl, call->function->parameters.items[i], call->operands[i]);
    return call;
}

static Expr *call_method(Glsl *glsl, const Expr *syntax)
{
    const Expr *method = syntax->operands[0];
    Expr *base = check_expression(&glsl->checker, method->operands[0]);
    bool is_long = name_is(method->name, "length64") && glsl_has(glsl, EXT_shader_64bit_indexing);
    if (!(is_long || name_is(method->name, "length")) || syntax->count > 1)
        return fail_at(&glsl->checker, method->position, "the only method is length()");
    if (base->type->sizing == ARRAY_RUNTIME && origin_of(base).storage == SpvStorageClassUniform)
        return fail_at(&glsl->checker, method->position, "an array in a uniform block has no known length");
    Expr *length = make_length(&glsl->checker, base, method->position);
    if (!is_long || expr_is_error(length))
        return length;
    Type *long_type = type_scalar(glsl->checker.types, SCALAR_INT64);
    if (length->kind == EXPR_LENGTH && base->type->kind == TYPE_ARRAY)
        length->type = long_type;
    return make_conversion(&glsl->checker, length, long_type);
}

static Expr *check_application(Glsl *glsl, const Expr *syntax)
{
    Checker *checker = &glsl->checker;
    const Expr *callee = syntax->operands[0];
    if (callee->kind == EXPR_FIELD)
        return call_method(glsl, syntax);
    Type *type = glsl_is_type(glsl, callee) ? glsl_check_type(glsl, callee) : NULL;
    bool says_void = syntax->count == 2 && syntax->operands[1]->kind == EXPR_NAME &&
                     name_is(syntax->operands[1]->name, "void");
    ExprVec arguments;
    if (!check_operands(checker, syntax, says_void ? 2 : 1, &arguments))
        return make_error(checker, syntax->position);
    if (type)
        return glsl_construct(glsl, type, arguments, syntax->position);
    if (callee->kind != EXPR_NAME)
        return fail_at(checker, syntax->position, "only a function or a type can be called");
    return call_function(glsl, callee->name, syntax->position, arguments);
}

static Expr *check_non_uniform(Glsl *glsl, const Expr *syntax)
{
    Expr *value = check_expression(&glsl->checker, syntax->operands[0]);
    if (value->type->kind == TYPE_VOID || value->type->kind >= TYPE_STRING)
        return glsl_readable(glsl, value);
    Expr *expr = make_node(&glsl->checker, EXPR_NON_UNIFORM, value->type, syntax->position, OPERANDS(value));
    expr->flags |= EXPR_IS_NON_UNIFORM;
    return expr;
}

Expr *glsl_check_expression(Checker *checker, const Expr *syntax)
{
    static Expr *(*const CHECKERS[EXPR_KIND_COUNT])(Glsl *, const Expr *) = {
        [EXPR_LITERAL] = check_literal,
        [EXPR_NAME] = check_name,
        [EXPR_FIELD] = check_field,
        [EXPR_APPLY] = check_application,
    };
    if (CHECKERS[syntax->kind])
        return CHECKERS[syntax->kind](glsl_of(checker), syntax);
    if (syntax->kind == EXPR_SPECIAL && syntax->op == SPECIAL_NON_UNIFORM)
        return check_non_uniform(glsl_of(checker), syntax);
    return fail_at(checker, syntax->position, "a value is needed here");
}
