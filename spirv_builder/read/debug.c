/* debug.c: turning the debug instructions of a module that was read into nodes, locations and records.
 */
#include "spirv_builder/debug/records.h"
#include "spirv_builder/listing.h"

/* An extended instruction's own operands follow its set and its number. */
enum { EXTENDED_START = 2 };
/* In OpenCL.DebugInfo.100, a DebugFunction names its function. */
enum { OPENCL_FUNCTION_OPERAND = 9 };

typedef struct Lifter {
    IrModule *module;
    const SpirvListing *listing;
    const SpirvInstruction *instruction; /* the one being lifted */
    DebugNode **nodes;                   /* by id; null until the module proves to have a DebugInfo set */

    IrBuilder cursor; /* for records; its location is zero while `state` is not in the table */
    DebugLocation state;
} Lifter;

_Noreturn static void refuse(const Lifter *lifter, const char *problem)
{
    spirv_malformed(lifter->listing, lifter->instruction, "%s", problem);
}

static IrInst *value_of(const Lifter *lifter, uint32_t id)
{
    const SpirvInstruction *definition =
        id < lifter->listing->bound ? lifter->listing->definitions[id] : NULL;
    return definition ? definition->inst : NULL;
}

static IrInst *string_of(const Lifter *lifter, uint32_t id)
{
    IrInst *string = value_of(lifter, id);
    if (!string || string->op != SpvOpString)
        refuse(lifter, "a file's name must be an OpString");
    return string;
}

static uint32_t operand_count(const Lifter *lifter)
{
    return lifter->instruction->operand_count - EXTENDED_START;
}

static uint32_t operand(const Lifter *lifter, uint32_t index)
{
    if (index >= operand_count(lifter))
        refuse(lifter, "this debug instruction has too few operands");
    return lifter->instruction->operands[EXTENDED_START + index];
}

static DebugNode *node_of(const Lifter *lifter, uint32_t id)
{
    return id < lifter->listing->bound ? lifter->nodes[id] : NULL;
}

static DebugNode *node_operand(const Lifter *lifter, uint32_t index)
{
    DebugNode *node = node_of(lifter, operand(lifter, index));
    if (!node)
        refuse(lifter, "an operand of this debug instruction must be debug information");
    return node;
}

static DebugNode *operand_of_kind(const Lifter *lifter, uint32_t index, DebugOp op)
{
    DebugNode *node = node_operand(lifter, index);
    if (node->op != op)
        refuse(lifter, "an operand of this debug instruction is of the wrong kind");
    return node;
}

static uint32_t number_operand(const Lifter *lifter, uint32_t index)
{
    const IrInst *constant = value_of(lifter, operand(lifter, index));
    if (!constant || constant->op != SpvOpConstant)
        refuse(lifter, "a line or column must be a constant");
    return ir_word(constant, 0);
}

/* The instruction's number if it is of a DebugInfo set, else -1. */
static int64_t debug_op(const Lifter *lifter, const SpirvInstruction *instruction)
{
    return spirv_is_extended(instruction->op) && !instruction->inst && lifter->nodes
               ? (int64_t)instruction->operands[1]
               : -1;
}

static bool is_node(int64_t op)
{
    return op >= 0 && op != DEBUG_SCOPE && op != DEBUG_NO_SCOPE && op != DEBUG_DECLARE && op != DEBUG_VALUE &&
           op != DEBUG_FUNCTION_DEFINITION && op != DEBUG_LINE && op != DEBUG_NO_LINE;
}

static void take_import(Lifter *lifter, Arena *scratch)
{
    const char *name = spirv_string(lifter->module->arena, lifter->instruction->operands);
    DebugSet set = debug_set_named(name);
    if (!set)
        return;
    IrDebug *debug = debug_enable(lifter->module);
    if (debug->set && debug->set != set)
        refuse(lifter,
               "a module with both OpenCL.DebugInfo.100 and NonSemantic.Shader.DebugInfo is not supported");
    /* A later version has all that an earlier one has. */
    if (!debug->set || strcmp(name, debug->set_name) > 0)
        debug->set_name = name;
    debug->set = set;
    if (!lifter->nodes)
        lifter->nodes = ARENA_ARRAY(scratch, DebugNode *, lifter->listing->bound);
}

/* Nodes may refer forwards, so all are made before any is filled in. */
static void make_nodes(Lifter *lifter, Arena *scratch)
{
    const SpirvListing *listing = lifter->listing;
    for (uint32_t i = 0; i < listing->count; i++) {
        const SpirvInstruction *instruction = lifter->instruction = &listing->instructions[i];
        int64_t op = debug_op(lifter, instruction);
        if (instruction->op == SpvOpExtInstImport)
            take_import(lifter, scratch);
        else if (instruction->op == SpvOpLine)
            debug_enable(lifter->module);
        else if (is_node(op))
            lifter->nodes[instruction->result] =
                debug_node(lifter->module, (DebugOp)op, operand_count(lifter), NULL);
    }
}

static DebugOperand lift_operand(const Lifter *lifter, uint32_t index)
{
    uint32_t word = operand(lifter, index);
    if (lifter->module->debug->set == DEBUG_SET_OPENCL &&
        !spirv_operand_is_id(lifter->listing, lifter->instruction, EXTENDED_START + index))
        return DEBUG_NUMBER(word);
    if (node_of(lifter, word))
        return DEBUG_NODE(node_of(lifter, word));
    IrInst *global = value_of(lifter, word);
    if (!global || global->block)
        refuse(lifter, "an operand of this debug instruction must be declared outside of functions");
    return DEBUG_GLOBAL(global);
}

static void fill_node(Lifter *lifter, DebugNode *node)
{
    for (uint32_t i = 0; i < node->operand_count; i++)
        node->operands[i] = lift_operand(lifter, i);
    if (node->op == DEBUG_GLOBAL_VARIABLE && node->operand_count > DEBUG_GLOBAL_STORAGE)
        debug_declare_global(lifter->module, node);
    if (node->op == DEBUG_INLINED_AT) {
        node_operand(lifter, 1);
        if (node->operand_count > 2 && operand_of_kind(lifter, 2, DEBUG_INLINED_AT)->index >= node->index)
            refuse(lifter, "a DebugInlinedAt must follow the one that it names");
    }
    IrInst *function = node->op == DEBUG_FUNCTION && node->operand_count > OPENCL_FUNCTION_OPERAND
                           ? node->operands[OPENCL_FUNCTION_OPERAND].global
                           : NULL;
    if (function && function->op == SpvOpFunction)
        ir_as_function(function)->description = node;
}

static IrLocation current_location(Lifter *lifter)
{
    if (!lifter->cursor.location)
        lifter->cursor.location = debug_add_location(lifter->module, &lifter->state);
    return lifter->cursor.location;
}

/* Keeps the scope. */
static void set_line(Lifter *lifter, DebugLocation line)
{
    line.scope = lifter->state.scope;
    line.inlined_at = lifter->state.inlined_at;
    lifter->state = line;
    lifter->cursor.location = 0;
}

static void set_scope(Lifter *lifter, DebugNode *scope, DebugNode *inlined_at)
{
    lifter->state.scope = scope;
    lifter->state.inlined_at = inlined_at;
    lifter->cursor.location = 0;
}

/* The components of a variable that is a scalar or vector, if the value has more. */
static uint8_t leading_count(const DebugNode *variable, const IrInst *value)
{
    const DebugNode *type = variable->operands[DEBUG_VARIABLE_TYPE].node;
    uint32_t count = type && type->op == DEBUG_TYPE_BASIC;
    if (type && type->op == DEBUG_TYPE_VECTOR && type->operand_count == 2)
        count = debug_number(type->operands[1]);
    return count < ir_component_count(value->type) ? (uint8_t)count : 0;
}

static void lift_record(Lifter *lifter, bool is_declare)
{
    if (!lifter->cursor.block)
        refuse(lifter, "DebugDeclare and DebugValue must be inside a block");
    DebugNode *variable = operand_of_kind(lifter, 0, DEBUG_LOCAL_VARIABLE);
    if (variable->operand_count <= DEBUG_VARIABLE_SCOPE)
        refuse(lifter, "its DebugLocalVariable has too few operands");
    DebugNode *expression = operand_of_kind(lifter, 2, DEBUG_EXPRESSION);
    IrInst *value = value_of(lifter, operand(lifter, 1));
    if (value && (!value->type || value->op == SpvOpFunction ||
                  (value->block && value->block->function != lifter->cursor.block->function)))
        refuse(lifter, "the value of a debug variable must be one of its function");

    bool is_pointer = value && ir_is_pointer_type(value->type);
    bool dereferences = is_pointer && !is_declare && debug_is_dereference(expression);
    current_location(lifter);
    IrRecord *record =
        record_new(&lifter->cursor,
                   dereferences || (is_pointer && is_declare) ? RECORD_DECLARATION : RECORD_VALUE, variable);
    if (expression->operand_count && !dereferences)
        record->expression = expression;
    for (uint32_t i = 3; i < operand_count(lifter) && value; i++) {
        const IrInst *index = value_of(lifter, operand(lifter, i));
        if (!index || index->op != SpvOpConstant || !debug_path_append(&record->part, ir_word(index, 0)))
            value = NULL;
    }
    if (value && !record->part.count)
        record->leading_count = leading_count(variable, value);
    record_bind(record, value);
}

static void lift_extended(Lifter *lifter, DebugOp op)
{
    if (op == DEBUG_SCOPE) {
        set_scope(lifter, node_operand(lifter, 0),
                  operand_count(lifter) > 1 ? operand_of_kind(lifter, 1, DEBUG_INLINED_AT) : NULL);
    } else if (op == DEBUG_NO_SCOPE) {
        set_scope(lifter, NULL, NULL);
    } else if (op == DEBUG_LINE) {
        set_line(lifter, (DebugLocation){ .source = operand_of_kind(lifter, 0, DEBUG_SOURCE),
                                          .line = number_operand(lifter, 1),
                                          .last_line = number_operand(lifter, 2),
                                          .column = number_operand(lifter, 3),
                                          .last_column = number_operand(lifter, 4) });
    } else if (op == DEBUG_NO_LINE) {
        set_line(lifter, (DebugLocation){ 0 });
    } else if (op == DEBUG_FUNCTION_DEFINITION) {
        IrInst *function = value_of(lifter, operand(lifter, 1));
        if (!function || function->op != SpvOpFunction)
            refuse(lifter, "DebugFunctionDefinition must name a function");
        ir_as_function(function)->description = operand_of_kind(lifter, 0, DEBUG_FUNCTION);
    } else if (op == DEBUG_DECLARE || op == DEBUG_VALUE) {
        lift_record(lifter, op == DEBUG_DECLARE);
    } else {
        fill_node(lifter, lifter->nodes[lifter->instruction->result]);
    }
}

/* Gives the instruction its location, and moves the cursor past it. */
static void place(Lifter *lifter, IrInst *inst)
{
    if (inst->op == SpvOpFunction || inst->block)
        inst->location = current_location(lifter);
    if (inst->op == SpvOpLabel) {
        lifter->cursor.block = inst->block;
        lifter->cursor.before = ir_first_ordinary(inst->block);
    } else if (inst == lifter->cursor.before) {
        lifter->cursor.before = inst->next;
    }
    if (inst->block && inst == inst->block->last) {
        lifter->cursor = (IrBuilder){ lifter->module };
        lifter->state = (DebugLocation){ 0 };
    }
}

static void lift(Lifter *lifter)
{
    const SpirvInstruction *instruction = lifter->instruction;
    const uint32_t *operands = instruction->operands;
    int64_t op = debug_op(lifter, instruction);
    if (op >= 0)
        lift_extended(lifter, (DebugOp)op);
    else if (instruction->op == SpvOpLine && !lifter->state.source)
        set_line(lifter, (DebugLocation){ .path = string_of(lifter, operands[0]),
                                          .line = operands[1],
                                          .column = operands[2] });
    else if (instruction->op == SpvOpNoLine && !lifter->state.source)
        set_line(lifter, (DebugLocation){ 0 });
    else if (instruction->inst)
        place(lifter, instruction->inst);
}

void debug_lift(IrModule *module, const SpirvListing *listing, Arena *scratch)
{
    Lifter lifter = { .module = module, .listing = listing, .cursor.module = module };
    make_nodes(&lifter, scratch);
    for (uint32_t i = 0; i < listing->count && module->debug; i++) {
        lifter.instruction = &listing->instructions[i];
        lift(&lifter);
    }
}
