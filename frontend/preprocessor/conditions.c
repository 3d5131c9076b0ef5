/* conditions.c: #if and its relatives. A skipped group is searched for directives, and never tokenized. */
#include "frontend/preprocessor/state.h"

static bool evaluate_condition(Preprocessor *pp, const DirectiveLine *line)
{
    pp_begin_range(pp, line->tokens, line->count, line->tokens[line->count].position);
    Token next = preprocessor_next(pp);
    int64_t value = 0;
    bool is_valid = pp_evaluate(pp, &next, &value);
    pp_end_range(pp);
    if (is_valid && next.kind != TOKEN_END)
        diag_error(pp->diags, next.position, "expected an operator, but found '%.*s'", next.length,
                   token_text(&next));
    return is_valid && value;
}

/* Starts the group after an #else or #elif. True if it is compiled. */
static bool enter_alternative(Preprocessor *pp, const DirectiveLine *line)
{
    Condition *condition = &VEC_LAST(pp->conditions);
    bool is_else = name_is(line->name.name, "else");
    if (condition->has_else)
        diag_error(pp->diags, line->hash, "#%s follows #else", line->name.name->text);
    if (is_else)
        pp_expect_end(pp, line, line->tokens);
    condition->has_else |= is_else;
    condition->guard = NULL;
    if (condition->was_taken)
        return false;
    condition->was_taken = is_else || evaluate_condition(pp, line);
    return condition->was_taken;
}

static bool opens_conditional(const Name *name)
{
    return name->text[0] == 'i' && (name_is(name, "if") || name_is(name, "ifdef") || name_is(name, "ifndef"));
}

/* Skips to the next group of the innermost conditional that is compiled, or past its #endif. */
static void skip_groups(Preprocessor *pp)
{
    uint32_t depth = 0;
    bool is_skipping = true;
    while (is_skipping && scanner_skip_to_directive(&pp->scanner)) {
        DirectiveLine line = { .hash = scanner_next(&pp->scanner).position };
        line.name = pp_next_on_line(pp);
        if (line.name.kind != TOKEN_NAME)
            continue;
        const Name *name = line.name.name;
        depth += opens_conditional(name);
        if (name->text[0] != 'e')
            continue;
        bool is_endif = name_is(name, "endif");
        if (depth) {
            depth -= is_endif;
        } else if (is_endif || name_is(name, "else") || name_is(name, "elif")) {
            TokenList *list = pp_read_line(pp, &line);
            if (is_endif)
                pp_endif(pp, &line);
            is_skipping = !is_endif && !enter_alternative(pp, &line);
            pp_return_list(pp, list);
        }
    }
}

void pp_if(Preprocessor *pp, const DirectiveLine *line)
{
    Condition condition = { .position = line->hash };
    if (name_is(line->name.name, "if")) {
        condition.was_taken = evaluate_condition(pp, line);
    } else if (pp_expect_name(pp, line)) {
        Name *name = line->tokens[0].name;
        bool is_ifndef = name_is(line->name.name, "ifndef");
        condition.was_taken = pp_is_defined(pp, name) != is_ifndef;
        if (is_ifndef && line->hash == VEC_LAST(pp->files).first_token)
            condition.guard = name;
        pp_expect_end(pp, line, line->tokens + 1);
    }
    VEC_PUSH(pp->arena, pp->conditions, condition);
    if (!condition.was_taken)
        skip_groups(pp);
}

static bool expect_open_conditional(Preprocessor *pp, const DirectiveLine *line)
{
    bool is_open = pp->conditions.count > VEC_LAST(pp->files).outer_conditions;
    if (!is_open)
        diag_error(pp->diags, line->hash, "#%s has no #if", line->name.name->text);
    return is_open;
}

void pp_else(Preprocessor *pp, const DirectiveLine *line)
{
    if (expect_open_conditional(pp, line) && !enter_alternative(pp, line))
        skip_groups(pp);
}

void pp_endif(Preprocessor *pp, const DirectiveLine *line)
{
    if (!expect_open_conditional(pp, line))
        return;
    pp_expect_end(pp, line, line->tokens);
    Name *guard = VEC_POP(pp->conditions).guard;
    Scanner ahead = pp->scanner;
    if (guard && scanner_next(&ahead).kind == TOKEN_END)
        VEC_LAST(pp->files).known->guard = guard;
}
