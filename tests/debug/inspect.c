/* inspect.c: summing up and checking the debug instructions in a module's words. */
#include "tests/debug/inspect.h"

enum { NOT_DEBUG = -1 };

/* Walks a module, and knows the line and scope in force. */
typedef struct Walk {
    const SpirvListing *listing;
    const SpirvInstruction *at;
    const SpirvInstruction *line, *scope; /* the OpLine or DebugLine, and the DebugScope */
    bool is_in_function;
} Walk;

static const SpirvInstruction *operand(const Walk *walk, const SpirvInstruction *extended, uint32_t index)
{
    return 2 + index < extended->operand_count ? walk->listing->definitions[extended->operands[2 + index]]
                                               : NULL;
}

static const char *text_of(const SpirvInstruction *string)
{
    return spirv_string(test_arena(), string->operands);
}

static DebugSet set_of(const Walk *walk, const SpirvInstruction *instruction)
{
    if (instruction->op != SpvOpExtInst && instruction->op != SpvOpExtInstWithForwardRefsKHR)
        return DEBUG_SET_NONE;
    return debug_set_named(text_of(walk->listing->definitions[instruction->operands[0]]));
}

static int debug_op(const Walk *walk, const SpirvInstruction *instruction)
{
    return set_of(walk, instruction) ? (int)instruction->operands[1] : NOT_DEBUG;
}

static uint32_t number(const Walk *walk, const SpirvInstruction *extended, uint32_t index)
{
    return set_of(walk, extended) == DEBUG_SET_OPENCL ? extended->operands[2 + index]
                                                      : operand(walk, extended, index)->operands[0];
}

static bool is_line(const Walk *walk)
{
    int op = debug_op(walk, walk->at);
    return op == DEBUG_LINE || op == DEBUG_NO_LINE || walk->at->op == SpvOpLine ||
           walk->at->op == SpvOpNoLine;
}

/* The line and scope are those from before the new instruction. */
static bool step(Walk *walk)
{
    const SpirvInstruction *last = walk->at;
    int op = last ? debug_op(walk, last) : NOT_DEBUG;
    if (last && is_line(walk))
        walk->line = op == DEBUG_LINE || last->op == SpvOpLine ? last : NULL;
    if (op == DEBUG_SCOPE || op == DEBUG_NO_SCOPE)
        walk->scope = op == DEBUG_SCOPE ? last : NULL;
    if (last && ir_is_terminator((SpvOp)last->op))
        walk->line = walk->scope = NULL;
    walk->at = last ? last + 1 : walk->listing->instructions;
    if (walk->at == walk->listing->instructions + walk->listing->count)
        return false;
    walk->is_in_function |= walk->at->op == SpvOpFunction;
    return true;
}

static const SpirvInstruction *outer_scope(const Walk *walk, const SpirvInstruction *scope)
{
    return debug_op(walk, scope) == DEBUG_LEXICAL_BLOCK ? operand(walk, scope, 3) : NULL;
}

static const char *scope_name(const Walk *walk, const SpirvInstruction *scope)
{
    const SpirvInstruction *outer = outer_scope(walk, scope);
    return outer ? FORMAT("%s/", scope_name(walk, outer)) : text_of(operand(walk, scope, 0));
}

static const char *value_name(const Walk *walk, const SpirvInstruction *value)
{
    const SpirvInstruction *type = walk->listing->definitions[value->type];
    if (debug_op(walk, value) == DEBUG_INFO_NONE)
        return "DebugInfoNone";
    if (value->op == SpvOpConstant)
        return FORMAT("%u", value->operands[0]);
    if (value->op == SpvOpUndef && (type->op == SpvOpTypeInt || type->op == SpvOpTypeFloat))
        return FORMAT("OpUndef:%u", type->operands[0]);
    return grammar_name(grammar_instruction(value->op));
}

static void describe_record(const Walk *walk, Text *text)
{
    const SpirvInstruction *record = walk->at;
    text_format(text, "%s %s", debug_op(walk, record) == DEBUG_VALUE ? "DebugValue" : "DebugDeclare",
                text_of(operand(walk, operand(walk, record, 0), 0)));
    for (uint32_t i = 3; operand(walk, record, i); i++)
        text_format(text, "[%u]", operand(walk, record, i)->operands[0]);
    text_format(text, " = %s%s\n", operand(walk, operand(walk, record, 2), 0) ? "*" : "",
                value_name(walk, operand(walk, record, 1)));
}

static void describe_code(const Walk *walk, Text *text)
{
    text_add(text, grammar_name(grammar_instruction(walk->at->op)));
    if (walk->line)
        text_format(text, " @%u",
                    walk->line->op == SpvOpLine ? walk->line->operands[1] : number(walk, walk->line, 1));
    if (walk->scope) {
        text_format(text, " in %s", scope_name(walk, operand(walk, walk->scope, 0)));
        for (const SpirvInstruction *call = operand(walk, walk->scope, 1); call;
             call = operand(walk, call, DEBUG_INLINED_OUTER))
            text_format(text, " from %s@%u", scope_name(walk, operand(walk, call, DEBUG_INLINED_SCOPE)),
                        number(walk, call, DEBUG_INLINED_LINE));
    }
    text_add_char(text, '\n');
}

static void describe(const Walk *walk, Text *text)
{
    enum { OPENCL_FUNCTION = 9 };
    const SpirvInstruction *at = walk->at;
    int op = debug_op(walk, at);
    if (op == DEBUG_GLOBAL_VARIABLE)
        text_format(text, "global %s -> %s\n", text_of(operand(walk, at, 0)),
                    value_name(walk, operand(walk, at, DEBUG_GLOBAL_STORAGE)));
    else if (op == DEBUG_LOCAL_VARIABLE)
        text_format(text, "local %s in %s\n", text_of(operand(walk, at, 0)),
                    scope_name(walk, operand(walk, at, DEBUG_VARIABLE_SCOPE)));
    else if (op == DEBUG_FUNCTION && set_of(walk, at) == DEBUG_SET_OPENCL)
        text_format(text, "function %s -> %s\n", scope_name(walk, at),
                    value_name(walk, operand(walk, at, OPENCL_FUNCTION)));
    else if (op == DEBUG_FUNCTION_DEFINITION)
        text_format(text, "function %s -> OpFunction\n", scope_name(walk, operand(walk, at, 0)));
    else if (op == DEBUG_DECLARE || op == DEBUG_VALUE)
        describe_record(walk, text);
    else if (op == NOT_DEBUG && walk->is_in_function && !is_line(walk))
        describe_code(walk, text);
}

const char *debug_summary(Module module)
{
    Text text = { .arena = test_arena() };
    for (Walk walk = { list_module(module) }; step(&walk);)
        describe(&walk, &text);
    return text_string(&text);
}

void assert_in_order(const char *text, const char *const *parts)
{
    for (const char *rest = text; *parts; rest += strlen(*parts++)) {
        rest = strstr(rest, *parts);
        ck_assert_msg(rest, "'%s' is missing or out of order in:\n%s", *parts, text);
    }
}

static bool repeats(const SpirvInstruction *now, const SpirvInstruction *before)
{
    return before && now->op == before->op && now->operand_count == before->operand_count &&
           memcmp(now->operands, before->operands, now->operand_count * sizeof(uint32_t)) == 0;
}

static const char *fault_of_record(const Walk *walk)
{
    const SpirvInstruction *record = walk->at, *scope = walk->scope ? operand(walk, walk->scope, 0) : NULL;
    SpvOp value = (SpvOp)operand(walk, record, 1)->op;
    if (debug_op(walk, record) == DEBUG_DECLARE && value != SpvOpVariable && value != SpvOpFunctionParameter)
        return "a DebugDeclare names something other than a variable or a parameter";
    for (uint32_t i = 3; operand(walk, record, i); i++) {
        if (operand(walk, record, i)->op != SpvOpConstant)
            return "an index is not a constant";
    }
    while (scope && scope != operand(walk, operand(walk, record, 0), DEBUG_VARIABLE_SCOPE))
        scope = outer_scope(walk, scope);
    return scope ? NULL : "a record is outside its variable's scope";
}

static const char *fault_at(const Walk *walk, bool has_scopes)
{
    const SpirvInstruction *at = walk->at;
    int op = debug_op(walk, at);
    bool is_alone = at[-1].op == SpvOpLabel;
    if (repeats(at, walk->line) || repeats(at, walk->scope) ||
        (!walk->line && (op == DEBUG_NO_LINE || at->op == SpvOpNoLine)))
        return "a line or scope is redundant";
    if (op == DEBUG_DECLARE || op == DEBUG_VALUE)
        return fault_of_record(walk);
    if ((at->op == SpvOpPhi || at->op == SpvOpVariable) && debug_op(walk, at - 1) != NOT_DEBUG)
        return "debug information precedes a phi or variable";
    bool may_be_stub = is_alone && (at->op == SpvOpUnreachable || at->op == SpvOpBranch);
    return has_scopes && ir_is_terminator((SpvOp)at->op) && !may_be_stub && !walk->scope
               ? "a block has no scope"
               : NULL;
}

void assert_debug_rules(Module module)
{
    bool has_scopes = false;
    for (Walk walk = { list_module(module) }; step(&walk);) {
        has_scopes |= debug_op(&walk, walk.at) == DEBUG_FUNCTION;
        const char *fault = walk.is_in_function ? fault_at(&walk, has_scopes) : NULL;
        if (fault)
            ck_abort_msg("%s, at instruction %d of:\n%s", fault, (int)(walk.at - walk.listing->instructions),
                         disassemble(module));
    }
}

static bool step_to_code(Walk *walk)
{
    while (step(walk)) {
        SpvOp op = (SpvOp)walk->at->op;
        if (op == SpvOpCapability ||
            (walk->is_in_function && !is_line(walk) && debug_op(walk, walk->at) == NOT_DEBUG))
            return true;
    }
    return false;
}

/* The code's globals have the same ids in both, and each must be the same thing. */
static bool has_same_globals(const SpirvListing *left, const SpirvListing *right)
{
    const SpirvInstruction *function = left->instructions;
    while (function->op != SpvOpFunction)
        function++;
    for (uint32_t id = 1; id < function->result; id++) {
        if (id >= right->bound || !repeats(left->definitions[id], right->definitions[id]) ||
            left->definitions[id]->type != right->definitions[id]->type)
            return false;
    }
    return true;
}

bool has_same_code(Module left, Module right)
{
    Walk first = { list_module(left) }, second = { list_module(right) };
    while (step_to_code(&first)) {
        if (!step_to_code(&second) || !repeats(first.at, second.at) ||
            first.at->result != second.at->result || first.at->type != second.at->type)
            return false;
    }
    return !step_to_code(&second) && has_same_globals(first.listing, second.listing);
}
