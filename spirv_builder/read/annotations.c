/* annotations.c: reads what a module says about its ids ahead of their definitions: entry points,
 * execution modes, sources, names and decorations. */
#include "spirv_builder/read/reader.h"

typedef VEC(const SpirvInstruction *) InstructionVec;

typedef struct Annotator {
    Reader *reader;
    Map groups;       /* from the id of a decoration group to an InstructionVec of its decorations */
    Text source_text; /* of the last OpSource */
} Annotator;

static bool is_member_decoration(SpvOp op)
{
    return op == SpvOpMemberDecorate || op == SpvOpMemberDecorateString || op == SpvOpMemberDecorateIdEXT;
}

static bool is_decoration(SpvOp op)
{
    return op == SpvOpDecorate || op == SpvOpDecorateId || op == SpvOpDecorateString ||
           is_member_decoration(op);
}

bool is_annotation(SpvOp op)
{
    return (op >= SpvOpSourceContinued && op <= SpvOpMemberName) || op == SpvOpModuleProcessed ||
           op == SpvOpEntryPoint || op == SpvOpExecutionMode || op == SpvOpExecutionModeId ||
           (op >= SpvOpDecorationGroup && op <= SpvOpGroupMemberDecorate) || is_decoration(op);
}

/* The decorations that are flags say nothing about a constant, which is better off shared. */
Bitset find_decorated_ids(const Reader *reader)
{
    const SpirvListing *listing = reader->listing;
    const SpirvInstruction *end = listing->instructions + listing->count;
    Bitset decorated = bitset_new(reader->scratch, listing->bound);

    for (const SpirvInstruction *at = listing->instructions; at < end && at->op != SpvOpFunction; at++) {
        if (is_decoration(at->op) && !is_member_decoration(at->op) && !ir_decoration_flag(at->operands[1]))
            bitset_add(decorated, at->operands[0]);
        for (uint32_t i = 1; at->op == SpvOpGroupDecorate && i < at->operand_count; i++)
            bitset_add(decorated, at->operands[i]);
    }
    return decorated;
}

static void check_member(const Reader *reader, const SpirvInstruction *user, const IrInst *target,
                         uint32_t member)
{
    if (target->op != SpvOpTypeStruct || member >= target->operand_count)
        spirv_malformed(reader->listing, user, "its target has no member %u", member);
}

static void check_arguments_are_global(const Reader *reader, const SpirvInstruction *user,
                                       const Candidate *candidate)
{
    for (uint32_t i = 0; i < candidate->count; i++) {
        const IrInst *value = candidate->arguments[i].value;
        if (value && (value->block || value->op == SpvOpFunction))
            refuse_if(reader, user, "its operands must be constants or global variables");
    }
}

static uint32_t count_decorations(const IrInst *target, int32_t member)
{
    uint32_t count = 0;
    LIST_FOR_EACH (const IrDecoration, decoration, ir_decorations_of(target, member))
        count++;
    return count;
}

/* `member` is null for the whole of the target. */
static void decorate(Reader *reader, const SpirvInstruction *instruction, uint32_t id, const uint32_t *member)
{
    uint32_t kind_at = is_member_decoration(instruction->op) ? 2 : 1;
    SpvDecoration kind = (SpvDecoration)instruction->operands[kind_at];
    IrInst *target = read_id(reader, instruction, id);
    Candidate candidate = read_candidate(reader, instruction, kind_at + 1);

    if (member)
        check_member(reader, instruction, target, *member);
    check_arguments_are_global(reader, instruction, &candidate);
    if (target->flags & IR_INTERNED) {
        if (!ir_decoration_flag(kind))
            refuse_if(reader, instruction, "a decoration of this target is not supported");
        return;
    }
    if (kind == SpvDecorationCounterBuffer && candidate.arguments[0].value->op != SpvOpVariable)
        refuse_if(reader, instruction, "a counter must be a variable");
    IrDecoration *decoration = ir_decorate_with(reader->module, target, member ? (int32_t)*member : IR_WHOLE,
                                                kind, candidate.count, candidate.arguments);
    if (!decoration)
        return;
    check_limit(reader, instruction, count_decorations(target, decoration->member), MOST_DECORATIONS,
                "decorations of one target");
    decoration->is_text |=
        instruction->op == SpvOpDecorateString || instruction->op == SpvOpMemberDecorateString;
    /* The workgroup size has its effect though nothing uses it. */
    if (kind == SpvDecorationBuiltIn && !target->block && is_value(target))
        ir_list_global(reader->module, target);
}

static void read_decoration(Annotator *annotator, const SpirvInstruction *instruction)
{
    Reader *reader = annotator->reader;
    uint32_t id = instruction->operands[0];

    if (is_member_decoration(instruction->op)) {
        decorate(reader, instruction, id, &instruction->operands[1]);
    } else if (reader->listing->definitions[id]->op != SpvOpDecorationGroup) {
        decorate(reader, instruction, id, NULL);
    } else {
        if (!map_get(&annotator->groups, id))
            map_put(reader->scratch, &annotator->groups, id, ARENA_NEW(reader->scratch, InstructionVec));
        InstructionVec *group = map_get(&annotator->groups, id);
        VEC_PUSH(reader->scratch, *group, instruction);
        check_limit(reader, instruction, group->count, MOST_DECORATIONS, "decorations in one group");
    }
}

static void apply_group(const Annotator *annotator, const SpirvInstruction *instruction)
{
    const InstructionVec *group = map_get(&annotator->groups, instruction->operands[0]);
    bool has_members = instruction->op == SpvOpGroupMemberDecorate;

    for (uint32_t i = 1; group && i < instruction->operand_count; i += 1 + has_members) {
        VEC_FOR_EACH (const SpirvInstruction *, decoration, *group)
            decorate(annotator->reader, *decoration, instruction->operands[i],
                     has_members ? &instruction->operands[i + 1] : NULL);
    }
}

/* What is shared, such as a plain constant, goes without a name. */
static void read_name(Reader *reader, const SpirvInstruction *instruction)
{
    IrInst *target = reader->listing->definitions[instruction->operands[0]]->inst;
    const uint32_t *operands = instruction->operands;

    if (!target || (target->flags & IR_INTERNED))
        return;
    if (instruction->op == SpvOpName) {
        ir_set_name(reader->module, target, spirv_string(reader->scratch, operands + 1));
        return;
    }
    check_member(reader, instruction, target, operands[1]);
    ir_set_member_name(reader->module, target, operands[1], spirv_string(reader->scratch, operands + 2));
}

/* A NonSemantic instruction may name a function without calling it. */
static bool is_called(const IrInst *function)
{
    IR_FOR_EACH_USE (use, function) {
        if (use->user->op != SpvOpExtInst)
            return true;
    }
    return false;
}

static void read_entry_point(Reader *reader, const SpirvInstruction *instruction)
{
    IrInst *function = read_id(reader, instruction, instruction->operands[1]);
    const char *name = spirv_string(reader->scratch, instruction->operands + 2);

    if (function->op != SpvOpFunction || function->type->op != SpvOpTypeVoid ||
        ir_as_function(function)->parameters.count || is_called(function))
        refuse_if(reader, instruction, "an entry point is a function with no parameters, result or callers");
    IrEntryPoint *entry =
        ir_add_entry_point(ir_as_function(function), (SpvExecutionModel)instruction->operands[0], name);
    check_limit(reader, instruction, reader->module->entry_points.count, MOST_ENTRY_POINTS, "entry points");
    for (uint32_t i = 2 + spirv_string_word_count(name); i < instruction->operand_count; i++) {
        IrInst *variable = read_id(reader, instruction, instruction->operands[i]);
        if (variable->block || !ir_is_variable(variable))
            refuse_if(reader, instruction, "an interface lists only global variables");
        VEC_PUSH(reader->module->arena, entry->interface, variable);
    }
}

static void read_execution_mode(Reader *reader, const SpirvInstruction *instruction)
{
    IrInst *function = read_id(reader, instruction, instruction->operands[0]);
    Candidate candidate = read_candidate(reader, instruction, 2);
    check_arguments_are_global(reader, instruction, &candidate);
    if (function->op != SpvOpFunction || !ir_as_function(function)->is_entry_point)
        refuse_if(reader, instruction, "its target is not an entry point");
    VEC_FOR_EACH (IrEntryPoint *, entry, reader->module->entry_points) {
        if (&(*entry)->function->inst != function)
            continue;
        uint32_t old_count = (*entry)->modes.count;
        ir_add_execution_mode(*entry, (SpvExecutionMode)instruction->operands[1], candidate.count,
                              candidate.arguments);
        if ((*entry)->modes.count == old_count)
            return; /* a repeat, which the function's other entry points have too */
        check_limit(reader, instruction, (*entry)->modes.count, MOST_MODES,
                    "execution modes of one entry point");
    }
}

static void continue_source(Annotator *annotator, const uint32_t *words)
{
    IrModule *module = annotator->reader->module;

    text_add(&annotator->source_text, spirv_string(annotator->reader->scratch, words));
    if (module->sources.count)
        VEC_LAST(module->sources).text = text_string(&annotator->source_text);
}

static void read_source(Annotator *annotator, const SpirvInstruction *instruction)
{
    IrModule *module = annotator->reader->module;
    IrSource source = { (SpvSourceLanguage)instruction->operands[0], instruction->operands[1] };

    if (instruction->operand_count > 2) {
        const IrInst *path = read_id(annotator->reader, instruction, instruction->operands[2]);
        if (path->op != SpvOpString)
            refuse_if(annotator->reader, instruction, "its file is not an OpString");
        source.path = ir_name(path);
    }
    VEC_PUSH(module->arena, module->sources, source);
    annotator->source_text = (Text){ .arena = module->arena };
    if (instruction->operand_count > 3)
        continue_source(annotator, instruction->operands + 3);
}

void read_annotations(Reader *reader, const SpirvInstruction *end)
{
    IrModule *module = reader->module;
    Annotator annotator = { .reader = reader, .source_text.arena = module->arena };

    for (const SpirvInstruction *instruction = reader->listing->instructions; instruction < end;
         instruction++) {
        SpvOp op = (SpvOp)instruction->op;
        if (is_decoration(op))
            read_decoration(&annotator, instruction);
        else if (op == SpvOpName || op == SpvOpMemberName)
            read_name(reader, instruction);
        else if (op == SpvOpGroupDecorate || op == SpvOpGroupMemberDecorate)
            apply_group(&annotator, instruction);
        else if (op == SpvOpEntryPoint)
            read_entry_point(reader, instruction);
        else if (op == SpvOpExecutionMode || op == SpvOpExecutionModeId)
            read_execution_mode(reader, instruction);
        else if (op == SpvOpSource)
            read_source(&annotator, instruction);
        else if (op == SpvOpSourceContinued)
            continue_source(&annotator, instruction->operands);
        else if (op == SpvOpSourceExtension)
            VEC_PUSH(module->arena, module->source_extensions,
                     spirv_string(module->arena, instruction->operands));
        else if (op == SpvOpModuleProcessed)
            VEC_PUSH(module->arena, module->processes, spirv_string(module->arena, instruction->operands));
    }
}
