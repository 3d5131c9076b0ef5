/* global_names.c: names for the ids of types, constants and variables, made from what they are:
 * %v4float, %uint_3, %_ptr_Input_v2float, %set0_binding1. */
#include "spirv_builder/text/text.h"

/* A longer name is cut short and ends with a hash, so that names of nested types stay small. */
enum { MAX_NAME_LENGTH = 48, TAG_LENGTH = 3 };

typedef struct TakenName {
    const char *text;
    uint32_t repeats;
} TakenName;

/* What its decorations say of an id. */
typedef struct Decorated {
    const char *role; /* such as "gl_Position" or "location2" */
    uint64_t hash;
} Decorated;

IdNames id_names_new(const SpirvListing *listing, Arena *arena)
{
    return (IdNames){ listing, arena, arena, ARENA_ARRAY(arena, const char *, listing->bound + 1) };
}

/* Golden files hold these hashes, so they are the same on every machine and must never change. */
uint64_t hash_string(uint64_t hash, const char *text)
{
    for (; text && *text; text++)
        hash = (hash ^ (uint8_t)*text) * 0x100000001B3U;
    return (hash ^ hash >> 29) * 0x100000001B3U + 1;
}

const char *hash_tag(Arena *arena, uint64_t hash)
{
    static const char LETTERS[] = "abcdefghjkmnpqrstuvwxyz", DIGITS[] = "23456789";
    char tag[TAG_LENGTH];

    /* A digit in the middle keeps tags from spelling words. */
    hash = hash_string(hash, "tag") >> 16;
    tag[0] = LETTERS[hash % (sizeof LETTERS - 1)];
    tag[1] = DIGITS[(hash >> 16) % (sizeof DIGITS - 1)];
    tag[2] = LETTERS[(hash >> 24) % (sizeof LETTERS - 1)];
    return arena_string(arena, tag, sizeof tag);
}

static bool is_digit(char byte)
{
    return byte >= '0' && byte <= '9';
}

static char *make_identifier(Arena *arena, const char *wanted)
{
    size_t length = strlen(wanted), kept = MIN(length, MAX_NAME_LENGTH), at = 0;
    char *name = arena_allocate(arena, kept + TAG_LENGTH + sizeof "__");

    if (!length || is_digit(*wanted))
        name[at++] = '_';
    for (size_t i = 0; i < kept; i++) {
        bool is_letter = (wanted[i] | ' ') >= 'a' && (wanted[i] | ' ') <= 'z';
        name[at++] = is_letter || is_digit(wanted[i]) ? wanted[i] : '_';
    }
    if (kept < length) {
        name[at++] = '_';
        memcpy(name + at, hash_tag(arena, hash_string(0, wanted)), TAG_LENGTH);
    }
    return name;
}

static bool has_text(const void *taken, const void *text)
{
    return strcmp(((const TakenName *)taken)->text, text) == 0;
}

const char *name_id(IdNames *names, uint32_t id, const char *wanted)
{
    if (names->names[id])
        return names->names[id];

    const char *name = make_identifier(names->lasting, wanted);
    TakenName *first = map_find(&names->taken, hash_string(0, name), has_text, name);
    for (bool is_taken = first; is_taken;) {
        name = arena_format(names->lasting, "%s_%u", first->text, first->repeats++);
        is_taken = map_find(&names->taken, hash_string(0, name), has_text, name);
    }
    TakenName *taken = ARENA_NEW(names->lasting, TakenName);
    taken->text = name;
    map_add(names->lasting, &names->taken, hash_string(0, name), taken);
    return names->names[id] = name;
}

const char **find_source_names(const SpirvListing *listing, Arena *arena)
{
    const char **names = ARENA_ARRAY(arena, const char *, listing->bound + 1);

    for (uint32_t i = 0; i < listing->count; i++) {
        const uint32_t *operands = listing->instructions[i].operands;
        if (listing->instructions[i].op == SpvOpEntryPoint)
            names[operands[1]] = spirv_string(arena, operands + 2);
        else if (listing->instructions[i].op == SpvOpName && (operands[1] & 0xFF))
            names[operands[0]] = spirv_string(arena, operands + 1);
    }
    return names;
}

static const char *enumerant_name(SpvKind kind, uint32_t value)
{
    return grammar_name(grammar_find(kind, value));
}

/* Covers the operands from `first` on, with ids by their names. */
static uint64_t hash_operands(const IdNames *names, const SpirvInstruction *instruction, uint32_t first)
{
    uint64_t hash = hash_string(instruction->op, names->names[instruction->type]);

    for (uint32_t i = first; i < instruction->operand_count; i++) {
        uint32_t word = instruction->operands[i];
        hash = spirv_operand_is_id(names->listing, instruction, i) ? hash_string(hash, names->names[word])
                                                                   : hash_string(hash + word, "word");
    }
    return hash;
}

static const char *add_role(Arena *arena, const char *role, SpvDecoration kind, const uint32_t *argument)
{
    switch (kind) {
    case SpvDecorationBuiltIn:
        return arena_format(arena, "gl_%s", enumerant_name(SpvKindBuiltIn, *argument));
    case SpvDecorationLocation:
        return arena_format(arena, "location%u", *argument);
    case SpvDecorationSpecId:
        return arena_format(arena, "spec%u", *argument);
    case SpvDecorationDescriptorSet:
        return arena_format(arena, "set%u%s%s", *argument, role ? "_" : "", role ? role : "");
    case SpvDecorationBinding:
        return arena_format(arena, "%.16s%sbinding%u", role ? role : "", role ? "_" : "", *argument);
    default:
        return role;
    }
}

static Decorated *find_decorated(const IdNames *names)
{
    const SpirvListing *listing = names->listing;
    Decorated *decorated = ARENA_ARRAY(names->arena, Decorated, listing->bound + 1);

    for (uint32_t i = 0; i < listing->count && listing->instructions[i].op != SpvOpFunction; i++) {
        const SpirvInstruction *instruction = &listing->instructions[i];
        if (instruction->op != SpvOpDecorate && instruction->op != SpvOpMemberDecorate)
            continue;
        Decorated *target = &decorated[instruction->operands[0]];
        target->hash += hash_operands(names, instruction, 1);
        if (instruction->op == SpvOpDecorate && !(target->role && strlen(target->role) > MAX_NAME_LENGTH))
            target->role =
                add_role(names->arena, target->role, instruction->operands[1], instruction->operands + 2);
    }
    return decorated;
}

static const char *operand_name(const IdNames *names, const SpirvInstruction *instruction, uint32_t index)
{
    const char *name = names->names[instruction->operands[index]];
    return name ? name : "forward";
}

static const char *describe_number_type(Arena *arena, const SpirvInstruction *type)
{
    static const char *const FLOATS[] = {
        [FLOAT_HALF] = "half",      [FLOAT_SINGLE] = "float", [FLOAT_DOUBLE] = "double",
        [FLOAT_BRAIN] = "bfloat16", [FLOAT_E4M3] = "fp8e4m3", [FLOAT_E5M2] = "fp8e5m2",
    };
    uint32_t width = type->operands[0];

    if (type->op == SpvOpTypeFloat)
        return FLOATS[float_format_of(type->operands, type->operand_count)];
    return arena_format(arena, "%s%s", type->operands[1] ? "" : "u",
                        width == 8    ? "char"
                        : width == 16 ? "short"
                        : width == 64 ? "long"
                                      : "int");
}

/* Null for a type that has no usual name. */
static const char *describe_type(const IdNames *names, const SpirvInstruction *type)
{
    Arena *arena = names->arena;

    switch (type->op) {
    case SpvOpTypeInt:
    case SpvOpTypeFloat:
        return describe_number_type(arena, type);
    case SpvOpTypeVector:
    case SpvOpTypeMatrix:
        return arena_format(arena, "%s%u%s", type->op == SpvOpTypeVector ? "v" : "mat", type->operands[1],
                            operand_name(names, type, 0));
    case SpvOpTypeArray:
        return arena_format(arena, "_arr_%s_%s", operand_name(names, type, 0), operand_name(names, type, 1));
    case SpvOpTypeRuntimeArray:
        return arena_format(arena, "_runtimearr_%s", operand_name(names, type, 0));
    case SpvOpTypePointer:
        return arena_format(arena, "_ptr_%s_%s", enumerant_name(SpvKindStorageClass, type->operands[0]),
                            operand_name(names, type, 1));
    case SpvOpTypeSampledImage:
        return arena_format(arena, "sampled_%s", operand_name(names, type, 0));
    case SpvOpTypeFunction: {
        Text text = { .arena = arena };
        text_add(&text, "_fn");
        for (uint32_t i = 0; i < type->operand_count; i++)
            text_format(&text, "_%s", operand_name(names, type, i));
        return text_string(&text);
    }
    default:
        return NULL;
    }
}

/* Null for a constant that has no usual name. */
static const char *describe_constant(const IdNames *names, const SpirvInstruction *constant)
{
    Text text = { .arena = names->arena };
    const char *type = names->names[constant->type];

    if (constant->op == SpvOpConstantTrue || constant->op == SpvOpConstantFalse)
        return constant->op == SpvOpConstantTrue ? "true" : "false";
    if (!type)
        return NULL;
    text_format(&text, "%s_", type);
    if (constant->op == SpvOpConstant) {
        print_number(&text, names->listing->definitions[constant->type], constant->operands);
        VEC_FOR_EACH (char, byte, text.bytes)
            *byte = *byte == '-' ? 'n' : *byte;
    } else if (constant->op == SpvOpConstantComposite) {
        /* The parts' values, without their type: %v2float_0_1. */
        for (uint32_t i = 0; i < constant->operand_count; i++) {
            const char *part = operand_name(names, constant, i), *value = strchr(part, '_');
            text_format(&text, "%s%s", i ? "_" : "", value ? value + 1 : part);
        }
    } else if (constant->op == SpvOpConstantNull || constant->op == SpvOpUndef) {
        text_add(&text, constant->op == SpvOpUndef ? "undef" : "null");
    } else {
        return NULL;
    }
    return text_string(&text);
}

/* A word for what the instruction makes: its storage class, or its opcode. */
static const char *describe_kind(const IdNames *names, const SpirvInstruction *instruction)
{
    const char *opcode = grammar_name(grammar_instruction(instruction->op)) + strlen("Op");

    if (instruction->op == SpvOpVariable) {
        opcode = enumerant_name(SpvKindStorageClass, instruction->operands[0]);
    } else if (instruction->op == SpvOpExtInst) {
        const GrammarEntry *entry =
            grammar_find(names->listing->set_kinds[instruction->operands[0]], instruction->operands[1]);
        opcode = entry ? grammar_name(entry) : opcode;
    } else if (strncmp(opcode, "Type", strlen("Type")) == 0) {
        opcode += strlen("Type");
    }
    char *word = arena_string(names->arena, opcode, strlen(opcode));
    word[0] |= ' ';
    return word;
}

static const char *describe(const IdNames *names, const SpirvInstruction *instruction, Decorated decorated)
{
    if (instruction->op == SpvOpExtInstImport)
        return spirv_string(names->arena, instruction->operands);
    if (decorated.role && instruction->op == SpvOpVariable && *decorated.role == 'l')
        return arena_format(names->arena, "%s_%s", describe_kind(names, instruction), decorated.role);
    if (decorated.role)
        return decorated.role;

    const char *usual =
        instruction->type ? describe_constant(names, instruction) : describe_type(names, instruction);
    if (usual && !decorated.hash)
        return usual;
    if (!instruction->operand_count && !decorated.hash)
        return describe_kind(names, instruction);
    return arena_format(names->arena, "%s_%s", usual ? usual : describe_kind(names, instruction),
                        hash_tag(names->arena, hash_operands(names, instruction, 0) + decorated.hash));
}

/* For a walk over all instructions: true outside the functions, and for an OpFunction itself. */
static bool is_global(const SpirvInstruction *instruction, bool *is_in_function)
{
    bool was_in_function = *is_in_function;

    if (instruction->op == SpvOpFunction || instruction->op == SpvOpFunctionEnd)
        *is_in_function = instruction->op == SpvOpFunction;
    return !was_in_function;
}

void name_globals(IdNames *names, const char *const *source_names)
{
    const SpirvListing *listing = names->listing;
    const SpirvInstruction *end = listing->instructions + listing->count;
    const Decorated *decorated = find_decorated(names);
    bool is_in_function = false;

    /* Source names first: a pointer may be named after a struct that comes later. */
    for (const SpirvInstruction *at = listing->instructions; at < end; at++) {
        if (is_global(at, &is_in_function) && source_names[at->result])
            name_id(names, at->result, source_names[at->result]);
    }
    is_in_function = false;
    for (const SpirvInstruction *at = listing->instructions; at < end; at++) {
        const SpirvInstruction *named =
            at->op == SpvOpTypeForwardPointer ? listing->definitions[at->operands[0]] : at;
        if (is_global(at, &is_in_function) && named && named->result && !names->names[named->result])
            name_id(names, named->result, describe(names, named, decorated[named->result]));
    }
}
