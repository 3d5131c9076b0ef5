/* reader.c: makes a module of the IR from SPIR-V's words.
 *
 * SPIR-V names an id before defining it in a few places. The reader avoids them all by the order of its
 * steps: globals, the functions' declarations, their bodies, the annotations, and last debug information.
 * Every instruction passes the type rules before it is made, so no later stage meets a malformed one.
 */
#include "spirv_builder/read/reader.h"

#include "spirv_builder/binary.h"
#include "spirv_builder/checker.h"
#include "spirv_builder/debug.h"
#include "spirv_builder/edit.h"

void refuse_if(const Reader *reader, const SpirvInstruction *instruction, const char *fault)
{
    if (fault)
        spirv_malformed(reader->listing, instruction, "%s", fault);
}

void check_limit(const Reader *reader, const SpirvInstruction *instruction, uint32_t count, uint32_t limit,
                 const char *what)
{
    if (count > limit)
        spirv_malformed(reader->listing, instruction, "there are more than %u %s", limit, what);
}

IrInst *read_id(const Reader *reader, const SpirvInstruction *user, uint32_t id)
{
    const SpirvInstruction *definition = reader->listing->definitions[id];
    if (!definition->inst)
        spirv_malformed(reader->listing, user, "%%%u is used where it is not available", id);
    return definition->inst;
}

Candidate read_candidate(Reader *reader, const SpirvInstruction *instruction, uint32_t first)
{
    Candidate candidate = { .op = (SpvOp)instruction->op,
                            .count = instruction->operand_count - first,
                            .has_long_vectors = reader->has_long_vectors };

    if (instruction->type) {
        candidate.type = read_id(reader, instruction, instruction->type);
        if (!is_type(candidate.type) || candidate.type->op == SpvOpTypeFunction)
            refuse_if(reader, instruction, "its result type is not the type of a value");
    }
    VEC_RESERVE(reader->scratch, reader->arguments, candidate.count + 1);
    for (uint32_t i = first; i < instruction->operand_count; i++) {
        uint32_t word = instruction->operands[i];
        reader->arguments.items[i - first] = spirv_operand_is_id(reader->listing, instruction, i)
                                                 ? IR_ID(read_id(reader, instruction, word))
                                                 : IR_WORD(word);
    }
    candidate.arguments = reader->arguments.items;
    return candidate;
}

bool is_debug_instruction(const Reader *reader, const SpirvInstruction *instruction)
{
    return instruction->op == SpvOpLine || instruction->op == SpvOpNoLine ||
           (spirv_is_extended(instruction->op) && bitset_has(reader->debug_sets, instruction->operands[0]));
}

static void check_ids_are_defined(const SpirvListing *listing, const SpirvInstruction *instruction)
{
    if (instruction->type && !listing->definitions[instruction->type])
        spirv_malformed(listing, instruction, "%%%u is never defined", instruction->type);
    for (uint32_t i = 0; i < instruction->operand_count; i++) {
        if (spirv_operand_is_id(listing, instruction, i) && !listing->definitions[instruction->operands[i]])
            spirv_malformed(listing, instruction, "%%%u is never defined", instruction->operands[i]);
    }
}

static void read_capability(Reader *reader, const SpirvInstruction *instruction)
{
    SpvCapability capability = (SpvCapability)instruction->operands[0];

    if (grammar_implies(capability, SpvCapabilityKernel) || capability == SpvCapabilityAddresses ||
        capability == SpvCapabilityLinkage)
        spirv_malformed(reader->listing, instruction,
                        "capability %s is not supported: sprig takes whole shaders",
                        grammar_name(grammar_find(SpvKindCapability, capability)));
    reader->has_long_vectors |= capability == SpvCapabilityLongVectorEXT;
    ir_add_capability(reader->module, capability);
}

static void read_import(Reader *reader, SpirvInstruction *instruction)
{
    const char *name = spirv_string(reader->scratch, instruction->operands);
    SpvKind set = (SpvKind)reader->listing->set_kinds[instruction->result];

    if (set == SpvKindNone && !spirv_is_nonsemantic_set(name))
        spirv_malformed(reader->listing, instruction, "the instruction set '%s' is not supported", name);
    if (debug_set_named(name) != DEBUG_SET_NONE)
        bitset_add(reader->debug_sets, instruction->result);
    instruction->inst = ir_import(reader->module, name);
}

/* The pointer gets its pointee when its OpTypePointer comes. */
static void read_forward_pointer(Reader *reader, const SpirvInstruction *instruction)
{
    SpirvInstruction *pointer = reader->listing->definitions[instruction->operands[0]];

    if (pointer->op == SpvOpTypeUntypedPointerKHR && !pointer->inst) {
        pointer->inst = ir_new_global(reader->module, SpvOpTypeUntypedPointerKHR, NULL,
                                      IR_ARGUMENTS(IR_WORD(pointer->operands[0])));
        return;
    }
    if (pointer->op != SpvOpTypePointer || pointer->operands[0] != SpvStorageClassPhysicalStorageBuffer ||
        reader->listing->definitions[pointer->operands[1]]->op != SpvOpTypeStruct)
        refuse_if(reader, instruction, "it must declare a physical pointer to a struct");
    if (!pointer->inst)
        pointer->inst =
            ir_new_global(reader->module, SpvOpTypePointer, NULL,
                          IR_ARGUMENTS(IR_WORD(pointer->operands[0]), IR_ID(ir_type_bool(reader->module))));
}

static bool has_identity(SpvOp op)
{
    return op == SpvOpTypeStruct || spirv_is_variable(op) || op == SpvOpExtInst ||
           (op >= SpvOpSpecConstantTrue && op <= SpvOpSpecConstantOp);
}

/* SPIR-V forbids two declarations of any other type, so those are always shared. */
static bool may_be_distinct(const Candidate *candidate)
{
    return candidate->type || candidate->op == SpvOpTypeArray || candidate->op == SpvOpTypeRuntimeArray ||
           candidate->op == SpvOpTypePointer || candidate->op == SpvOpTypeUntypedPointerKHR;
}

/* Constants go through the calls that give each value one spelling. */
static IrInst *intern_global(Reader *reader, const Candidate *candidate)
{
    const IrArgument *arguments = candidate->arguments;

    if (candidate->op == SpvOpConstantNull && !reader->has_long_vectors)
        return ir_constant_null(reader->module, candidate->type);
    if (candidate->op == SpvOpConstant)
        return ir_constant(reader->module, candidate->type,
                           arguments[0].word |
                               (candidate->count > 1 ? (uint64_t)arguments[1].word << 32 : 0));
    if (candidate->op != SpvOpConstantComposite)
        return ir_intern(reader->module, candidate->op, candidate->type, candidate->count, arguments);
    IrInst **elements = ARENA_ARRAY(reader->scratch, IrInst *, candidate->count);
    for (uint32_t i = 0; i < candidate->count; i++)
        elements[i] = arguments[i].value;
    return ir_constant_composite(reader->module, candidate->type, candidate->count, elements);
}

/* Passes recurse over the parts of a type, though not through a pointer. */
static void check_type_depth(Reader *reader, const SpirvInstruction *instruction)
{
    enum { MAX_TYPE_DEPTH = 255 };
    uint8_t *depths = reader->type_depths, deepest = 0;

    if (instruction->op != SpvOpTypeStruct && instruction->op != SpvOpTypeArray &&
        instruction->op != SpvOpTypeRuntimeArray)
        return;
    for (uint32_t i = 0; i < instruction->operand_count; i++)
        deepest = MAX(deepest, depths[instruction->operands[i]]);
    if (deepest == MAX_TYPE_DEPTH)
        spirv_malformed(reader->listing, instruction, "structs and arrays are nested more than %d deep",
                        MAX_TYPE_DEPTH);
    depths[instruction->result] = deepest + 1;
}

static void read_declaration(Reader *reader, SpirvInstruction *instruction, bool is_decorated)
{
    Candidate candidate = read_candidate(reader, instruction, 0);
    IrModule *module = reader->module;

    for (uint32_t i = 0; i < candidate.count; i++) {
        if (candidate.arguments[i].value && candidate.arguments[i].value->block)
            refuse_if(reader, instruction, "a global cannot use what belongs to a function");
    }
    refuse_if(reader, instruction, check_declaration(&candidate));
    check_type_depth(reader, instruction);
    if (candidate.op == SpvOpVariable && ir_storage_class(candidate.type) == SpvStorageClassFunction)
        refuse_if(reader, instruction, "a Function variable must be in a function");

    if (instruction->inst) {
        if (candidate.op == SpvOpTypePointer)
            ir_set_operand(instruction->inst, 1, candidate.arguments[1].value);
    } else if (has_identity(candidate.op) || (is_decorated && may_be_distinct(&candidate))) {
        instruction->inst =
            ir_new_global(module, candidate.op, candidate.type, candidate.count, candidate.arguments);
    } else {
        instruction->inst = intern_global(reader, &candidate);
    }
}

static bool is_declaration(SpvOp op)
{
    uint8_t instruction_class = grammar_instruction(op)->instruction_class;
    return instruction_class == GRAMMAR_CLASS_TYPE || instruction_class == GRAMMAR_CLASS_CONSTANT ||
           spirv_is_variable(op) || op == SpvOpUndef || op == SpvOpPoisonKHR;
}

static void read_global(Reader *reader, SpirvInstruction *instruction, Bitset decorated)
{
    IrModule *module = reader->module;
    SpvOp op = (SpvOp)instruction->op;

    if (op == SpvOpCapability) {
        read_capability(reader, instruction);
    } else if (op == SpvOpExtension) {
        ir_add_extension(module, spirv_string(reader->scratch, instruction->operands));
        check_limit(reader, instruction, module->extensions.count, MOST_EXTENSIONS, "extensions");
    } else if (op == SpvOpExtInstImport) {
        read_import(reader, instruction);
    } else if (op == SpvOpMemoryModel) {
        module->addressing_model = (SpvAddressingModel)instruction->operands[0];
        module->memory_model = (SpvMemoryModel)instruction->operands[1];
    } else if (op == SpvOpString) {
        instruction->inst = ir_string(module, spirv_string(reader->scratch, instruction->operands));
    } else if (op == SpvOpTypeForwardPointer) {
        read_forward_pointer(reader, instruction);
    } else if (is_declaration(op) && instruction->result) {
        read_declaration(reader, instruction, bitset_has(decorated, instruction->result));
    } else if (!is_annotation(op) && !spirv_is_extended(instruction->op) &&
               !is_debug_instruction(reader, instruction) && op != SpvOpNop) {
        refuse_if(reader, instruction, "it is not supported outside a function");
    }
}

/* A NonSemantic instruction outside the functions may name one of them. */
static void read_global_remark(Reader *reader, SpirvInstruction *instruction)
{
    const IrInst *set = read_id(reader, instruction, instruction->operands[0]);

    if (set->op != SpvOpExtInstImport || !spirv_is_nonsemantic_set(ir_name(set)))
        refuse_if(reader, instruction, "only a NonSemantic instruction may be outside a function");
    instruction->op = SpvOpExtInst;
    read_declaration(reader, instruction, false);
    ir_list_global(reader->module, instruction->inst);
}

static void read_functions(Reader *reader, SpirvInstruction *first, const SpirvInstruction *end)
{
    for (SpirvInstruction *instruction = first; instruction < end; instruction++) {
        if (instruction->op == SpvOpFunction)
            read_function_declaration(reader, instruction);
    }
    for (SpirvInstruction *instruction = reader->listing->instructions; instruction < end; instruction++) {
        if (is_debug_instruction(reader, instruction))
            continue;
        if (instruction->op == SpvOpFunction)
            instruction = read_function(reader, instruction);
        else if (spirv_is_extended(instruction->op))
            read_global_remark(reader, instruction);
        else if (instruction > first)
            refuse_if(reader, instruction, "it cannot stand between functions");
    }
}

/* Dominance, the nesting of constructs and the like. */
static void check_module(const Reader *reader)
{
    const SpirvListing *listing = reader->listing;
    IrFault fault = ir_check_module(reader->module, IR_CHECK_MEANING, reader->scratch);

    IR_FOR_EACH_FUNCTION (function, reader->module) {
        if (!fault.message)
            fault = check_constructs(function, reader->scratch);
    }
    if (!fault.message)
        return;
    for (uint32_t i = 0; fault.inst && i < listing->count; i++) {
        if (listing->instructions[i].inst == fault.inst)
            refuse_if(reader, &listing->instructions[i], fault.message);
    }
    diag_fatal(listing->diags, 0, "%s", fault.message);
}

IrModule *spirv_read(const uint32_t *words, size_t count, Arena *arena, Arena *scratch, Diagnostics *diags)
{
    SpirvListing *listing = spirv_list(words, count, arena, diags);
    IrTarget target = { .client = IR_CLIENT_NONE, .spirv_version = listing->words[SPIRV_HEADER_VERSION] };
    Reader reader = { listing, ir_module_new(arena, target), scratch, bitset_new(scratch, listing->bound) };
    SpirvInstruction *code = listing->instructions, *end = code + listing->count;

    reader.module->listing = listing;
    reader.type_depths = ARENA_ARRAY(scratch, uint8_t, listing->bound);
    VEC_FOR_EACH (const SpirvInstruction *, user, listing->forward_users)
        check_ids_are_defined(listing, *user);
    for (Bitset decorated = find_decorated_ids(&reader); code < end && code->op != SpvOpFunction; code++)
        read_global(&reader, code, decorated);
    read_functions(&reader, code, end);
    read_annotations(&reader, code);
    if (!reader.module->entry_points.count)
        diag_fatal(diags, 0, "the module has no entry point");
    check_module(&reader);
    debug_lift(reader.module, listing, scratch);
    return reader.module;
}
