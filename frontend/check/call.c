/* call.c: choosing among overloads, and making the call. */
#include "frontend/check/checker.h"

enum { MOST_CANDIDATES_SHOWN = 8 };

static bool goes_out(Parameter parameter)
{
    return parameter.qualifiers & QUALIFIER_BIT(QUALIFIER_OUT);
}

static bool goes_in(Parameter parameter)
{
    return parameter.qualifiers & QUALIFIER_BIT(QUALIFIER_IN) || !goes_out(parameter);
}

void add_function_candidates(Checker *checker, CandidateVec *candidates, Function *first)
{
    for (Function *function = first; function; function = function->next_overload) {
        uint32_t count = function->parameters.count;
        Parameter *parameters = ARENA_ARRAY(checker->arena, Parameter, count);
        for (uint32_t i = 0; i < count; i++) {
            const Variable *parameter = function->parameters.items[i];
            parameters[i] = (Parameter){ parameter->type, parameter->qualifiers.flags };
        }
        VEC_PUSH(checker->arena, *candidates,
                 (Candidate){ function->result, parameters, count, function, NULL });
    }
}

static int argument_cost(Checker *checker, Parameter parameter, const Expr *argument)
{
    if (type_equal(parameter.type, argument->type) || type_is_error(parameter.type))
        return CONVERSION_EXACT;
    if (parameter.qualifiers & QUALIFIER_BIT(QUALIFIER_BY_REFERENCE))
        return CONVERSION_NONE;
    int (*cost)(Checker *, const Type *, const Type *) = checker->rules->conversion_cost;
    int in = goes_in(parameter) ? cost(checker, argument->type, parameter.type) : CONVERSION_EXACT;
    int out = goes_out(parameter) ? cost(checker, parameter.type, argument->type) : CONVERSION_EXACT;
    return in == CONVERSION_NONE || out == CONVERSION_NONE ? CONVERSION_NONE : MAX(in, out);
}

static bool takes_count(const Candidate *candidate, uint32_t count)
{
    if (count >= candidate->count)
        return count == candidate->count;
    return candidate->function && candidate->function->parameters.items[count]->default_value;
}

/* The sum over the arguments, or CONVERSION_NONE. */
static int total_cost(Checker *checker, const Candidate *candidate, ExprVec arguments)
{
    int total = takes_count(candidate, arguments.count) ? CONVERSION_EXACT : CONVERSION_NONE;
    for (uint32_t i = 0; i < arguments.count && total != CONVERSION_NONE; i++) {
        int cost = argument_cost(checker, candidate->parameters[i], arguments.items[i]);
        total = cost == CONVERSION_NONE ? cost : total + cost;
    }
    return total;
}

/* GLSL 4.60, 6.1: better in some argument and worse in none. A copy of its signature is no rival. */
static bool beats(Checker *checker, const Candidate *best, const Candidate *rival, ExprVec arguments)
{
    bool is_better = false;
    bool is_copy = true;
    for (uint32_t i = 0; i < arguments.count; i++) {
        int ours = argument_cost(checker, best->parameters[i], arguments.items[i]);
        int theirs = argument_cost(checker, rival->parameters[i], arguments.items[i]);
        if (ours > theirs)
            return false;
        is_better |= ours < theirs;
        is_copy &= type_equal(best->parameters[i].type, rival->parameters[i].type);
    }
    return is_better || is_copy;
}

static void describe_candidate(Checker *checker, const Name *name, const Candidate *candidate)
{
    Text text = { .arena = checker->arena };
    for (uint32_t i = 0; i < candidate->count; i++) {
        Parameter parameter = candidate->parameters[i];
        const char *direction = !goes_out(parameter) ? "" : goes_in(parameter) ? "inout " : "out ";
        text_format(&text, "%s%s%s", i ? ", " : "", direction, type_name(parameter.type));
    }
    diag_note(checker->diags, candidate->function ? candidate->function->position : 0, "candidate: %s %s(%s)",
              type_name(candidate->result), name->text, text_string(&text));
}

static void report_overloads(Checker *checker, const Name *name, SourcePosition position,
                             CandidateVec candidates, ExprVec arguments, bool is_ambiguous)
{
    Text types = { .arena = checker->arena };
    for (uint32_t i = 0; i < arguments.count; i++)
        text_format(&types, "%s%s", i ? ", " : "", type_name(arguments.items[i]->type));
    diag_error(checker->diags, position, "%s overload of '%s' takes (%s)",
               is_ambiguous ? "more than one" : "no", name->text, text_string(&types));
    uint32_t listed = 0;
    VEC_FOR_EACH (const Candidate, candidate, candidates) {
        if (is_ambiguous && total_cost(checker, candidate, arguments) == CONVERSION_NONE)
            continue;
        if (listed++ < MOST_CANDIDATES_SHOWN)
            describe_candidate(checker, name, candidate);
    }
    if (listed > MOST_CANDIDATES_SHOWN)
        diag_note(checker->diags, 0, "and %u more", listed - MOST_CANDIDATES_SHOWN);
}

const Candidate *choose_overload(Checker *checker, const Name *name, SourcePosition position,
                                 CandidateVec candidates, ExprVec arguments)
{
    /* One that beats all others also has the lowest total. */
    const Candidate *best = NULL;
    int best_cost = CONVERSION_NONE;
    VEC_FOR_EACH (const Candidate, candidate, candidates) {
        int cost = total_cost(checker, candidate, arguments);
        if (cost == CONVERSION_EXACT)
            return candidate;
        if (cost != CONVERSION_NONE && (!best || cost < best_cost)) {
            best = candidate;
            best_cost = cost;
        }
    }
    bool is_ambiguous = false;
    for (uint32_t i = 0; best && i < candidates.count && !is_ambiguous; i++) {
        int cost = total_cost(checker, &candidates.items[i], arguments);
        bool is_rival =
            cost != CONVERSION_NONE && (cost == best_cost || !checker->rules->sums_conversion_costs);
        is_ambiguous = is_rival && !beats(checker, best, &candidates.items[i], arguments);
    }
    if (best && !is_ambiguous)
        return best;
    report_overloads(checker, name, position, candidates, arguments, is_ambiguous);
    return NULL;
}

static Expr *pass_argument(Checker *checker, Parameter parameter, Expr *argument)
{
    if (goes_out(parameter))
        return require_writable(checker, argument) ? argument : make_error(checker, argument->position);
    if (parameter.qualifiers & QUALIFIER_BIT(QUALIFIER_BY_REFERENCE)) {
        /* The callee may write through it. */
        Variable *variable = origin_of(argument).variable;
        if (variable)
            variable->is_written = true;
        return argument;
    }
    return type_equal(argument->type, parameter.type)
               ? argument
               : checker->rules->convert(checker, argument, parameter.type);
}

static Expr *make_function_call(Checker *checker, Function *function, SourcePosition position,
                                ExprVec arguments)
{
    Expr *call = make_node(checker, EXPR_CALL, function->result, position, arguments.count, arguments.items);
    call->function = function;
    call->flags = EXPR_HAS_EFFECTS | EXPR_NEEDS_GUARD;
    if (has_qualifier(&function->qualifiers, QUALIFIER_NON_UNIFORM))
        call->flags |= EXPR_IS_NON_UNIFORM;
    call->precision = function->qualifiers.precision;
    note_call(checker, function, position);
    return call;
}

Expr *make_call(Checker *checker, const Candidate *callee, SourcePosition position, ExprVec arguments)
{
    VEC_RESERVE(checker->arena, arguments, callee->count);
    for (uint32_t i = 0; i < callee->count; i++) {
        Expr *argument =
            i < arguments.count ? arguments.items[i] : callee->function->parameters.items[i]->default_value;
        arguments.items[i] = pass_argument(checker, callee->parameters[i], argument);
    }
    arguments.count = callee->count;
    const Intrinsic *intrinsic = callee->function ? callee->function->intrinsic : callee->intrinsic;
    if (intrinsic)
        return make_intrinsic(checker, intrinsic, callee->result, position, arguments.count, arguments.items);
    return make_function_call(checker, callee->function, position, arguments);
}
