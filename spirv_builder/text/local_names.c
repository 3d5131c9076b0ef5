/* local_names.c: names for the ids in functions that an edit elsewhere does not change.
 *
 * Code is cut into statements. A statement ends with an instruction that has no result, or whose result has
 * not just one user, later in its block. It takes in the values that lead only to it. Its name comes from
 * what it stores to and a hash of its own instructions; its values are numbered within it:
 *
 *     %sum_k3x_1 = OpLoad %float %main_a
 *     %sum_k3x_2 = OpFAdd %float %sum_k3x_1 %float_1
 *     OpStore %main_sum %sum_k3x_2
 *
 * Blocks are named after the statement that branches to them.
 */
#include "spirv_builder/text/text.h"

/* One for each instruction of the module. */
typedef struct Node {
    uint32_t block; /* the id of its label; zero outside the blocks */
    uint32_t user_count, user;
    uint32_t root; /* the last instruction of its statement */
    uint32_t value_count;
    uint64_t hash;
    const char *statement; /* of a root: its name, once it is asked for */
} Node;

typedef struct LocalNamer {
    IdNames *names;
    const SpirvListing *listing;
    const char *const *source_names;
    Node *nodes;
    uint32_t start, end; /* of the function at hand */
    const char *function;
    Map statement_counts; /* from the hash of a statement's name to how many have had it */
} LocalNamer;

static const SpirvInstruction *at(const LocalNamer *namer, uint32_t index)
{
    return &namer->listing->instructions[index];
}

/* The index of the instruction that defines an operand within the function, or zero. */
static uint32_t local_operand(const LocalNamer *namer, const SpirvInstruction *user, uint32_t operand)
{
    if (!spirv_operand_is_id(namer->listing, user, operand))
        return 0;
    const SpirvInstruction *definition = namer->listing->definitions[user->operands[operand]];
    uint32_t index = definition ? (uint32_t)(definition - namer->listing->instructions) : 0;
    return index > namer->start && index < namer->end ? index : 0;
}

static void find_statements(LocalNamer *namer)
{
    Node *nodes = namer->nodes;
    uint32_t block = 0;

    for (uint32_t i = namer->start + 1; i < namer->end; i++) {
        const SpirvInstruction *instruction = at(namer, i);
        block = instruction->op == SpvOpLabel ? instruction->result : block;
        nodes[i].block = block;
        for (uint32_t j = 0; j < instruction->operand_count; j++) {
            Node *used = &nodes[local_operand(namer, instruction, j)];
            used->user_count += used->user != i;
            used->user = i;
        }
    }
    for (uint32_t i = namer->end - 1; i > namer->start; i--) {
        Node *node = &nodes[i];
        SpvOp op = (SpvOp)at(namer, i)->op;
        bool is_inner = node->user_count == 1 && node->user > i && nodes[node->user].block == node->block &&
                        op != SpvOpVariable && op != SpvOpLabel && op != SpvOpPhi;
        node->root = is_inner ? nodes[node->user].root : i;
    }
}

/* A value from another statement counts only by its source name or opcode, so changes do not spread. */
static uint64_t hash_operand(const LocalNamer *namer, uint64_t hash, uint32_t user, uint32_t operand)
{
    const SpirvInstruction *instruction = at(namer, user);
    uint32_t word = instruction->operands[operand], local = local_operand(namer, instruction, operand);

    if (!spirv_operand_is_id(namer->listing, instruction, operand))
        return hash_string(hash + word, "word");
    if (!local)
        return hash_string(hash, namer->names->names[word]);
    if (namer->nodes[local].root != local)
        return hash_string(hash + namer->nodes[local].hash, "value");
    return hash_string(hash + at(namer, local)->op, namer->source_names[word]);
}

static void hash_statements(LocalNamer *namer)
{
    for (uint32_t i = namer->start + 1; i < namer->end; i++) {
        const SpirvInstruction *instruction = at(namer, i);
        uint64_t hash = hash_string(instruction->op, namer->names->names[instruction->type]);
        for (uint32_t j = 0; j < instruction->operand_count; j++)
            hash = hash_operand(namer, hash, i, j);
        namer->nodes[i].hash = hash;
    }
}

/* What a store writes or a call calls. */
static const char *target_name(const LocalNamer *namer, const SpirvInstruction *root)
{
    enum { MAX_CHAINS = 8 };
    uint32_t id = root->operands[0];

    for (int i = 0; i < MAX_CHAINS; i++) {
        const SpirvInstruction *pointer = namer->listing->definitions[id];
        if (pointer && pointer->op == SpvOpAccessChain)
            id = pointer->operands[0];
    }
    const SpirvInstruction *target = namer->listing->definitions[id];
    if (namer->source_names[id])
        return namer->source_names[id];
    return target && target < at(namer, namer->start) ? namer->names->names[id] : NULL;
}

static const char *stem_of(const LocalNamer *namer, const SpirvInstruction *root)
{
    const char *target =
        root->op == SpvOpStore || root->op == SpvOpFunctionCall ? target_name(namer, root) : NULL;
    if (target)
        return target;
    if (root->op == SpvOpBranchConditional)
        return "if";
    if (grammar_instruction(root->op)->instruction_class == GRAMMAR_CLASS_IMAGE)
        return "image";
    const char *opcode = grammar_name(grammar_instruction(root->op)) + strlen("Op");
    char *stem = arena_string(namer->names->arena, opcode, strlen(opcode));
    for (char *letter = stem; *letter; letter++)
        *letter |= ' ';
    return stem;
}

/* Statements that are exactly alike are told apart by counting them. */
static const char *unique_name(LocalNamer *namer, const char *stem, uint64_t hash)
{
    Arena *arena = namer->names->arena;
    const char *name =
        arena_format(arena, "%.24s_%s", stem, hash_tag(arena, hash_string(hash, namer->function)));
    uint32_t *count = map_get(&namer->statement_counts, hash_string(0, name));

    if (count)
        return arena_format(arena, "%s%u", name, ++*count + 1);
    map_put(arena, &namer->statement_counts, hash_string(0, name), ARENA_NEW(arena, uint32_t));
    return name;
}

static const char *statement_name(LocalNamer *namer, uint32_t index)
{
    uint32_t root = namer->nodes[index].root;
    Node *node = &namer->nodes[root];

    if (!node->statement)
        node->statement = unique_name(namer, stem_of(namer, at(namer, root)), node->hash);
    return node->statement;
}

static void name_part(LocalNamer *namer, uint32_t id, const char *whole, const char *part)
{
    if (!namer->names->names[id])
        name_id(namer->names, id, arena_format(namer->names->arena, "%s_%s", whole, part));
}

static void name_values(LocalNamer *namer)
{
    for (uint32_t i = namer->start + 1; i < namer->end; i++) {
        const SpirvInstruction *instruction = at(namer, i);
        uint32_t id = instruction->result;
        Node *root = &namer->nodes[namer->nodes[i].root];

        /* A variable without a name belongs to the first statement that uses it. */
        for (uint32_t j = 0; j < instruction->operand_count; j++) {
            uint32_t local = local_operand(namer, instruction, j);
            if (local && at(namer, local)->op == SpvOpVariable &&
                !namer->names->names[instruction->operands[j]])
                name_part(namer, instruction->operands[j], statement_name(namer, i), "variable");
        }
        if (id && namer->source_names[id])
            name_part(namer, id, namer->function, namer->source_names[id]);
        else if (instruction->op == SpvOpFunctionParameter)
            name_part(namer, id, namer->function, "parameter");
        else if (!instruction->type || (instruction->op == SpvOpVariable && root->user_count))
            continue;
        else if (root == &namer->nodes[i])
            name_id(namer->names, id, statement_name(namer, i));
        else
            name_part(namer, id, statement_name(namer, i),
                      arena_format(namer->names->arena, "%u", ++root->value_count));
    }
}

/* A loop is known by its first test, which comes in or soon after its header. */
static void name_loop(LocalNamer *namer, uint32_t merge)
{
    const SpirvInstruction *instruction = at(namer, merge);
    uint32_t test = merge + 1;

    while (test < namer->end && at(namer, test)->op != SpvOpBranchConditional &&
           at(namer, test)->op != SpvOpLoopMerge && at(namer, test)->result != instruction->operands[0])
        test++;
    const char *loop = unique_name(namer, "loop", namer->nodes[test].hash);
    name_part(namer, namer->nodes[merge].block, loop, "header");
    name_part(namer, instruction->operands[0], loop, "merge");
    name_part(namer, instruction->operands[1], loop, "continue");
}

static void name_targets(LocalNamer *namer, uint32_t branch)
{
    const SpirvInstruction *instruction = at(namer, branch);
    const uint32_t *operands = instruction->operands;
    Arena *arena = namer->names->arena;

    if (at(namer, branch - 1)->op == SpvOpSelectionMerge)
        name_part(namer, at(namer, branch - 1)->operands[0], statement_name(namer, branch), "merge");
    if (instruction->op == SpvOpBranchConditional) {
        name_part(namer, operands[1], statement_name(namer, branch), "true");
        name_part(namer, operands[2], statement_name(namer, branch), "false");
        return;
    }
    name_part(namer, operands[1], statement_name(namer, branch), "default");
    for (uint32_t i = 3; i < instruction->operand_count; i++) {
        if (spirv_operand_is_id(namer->listing, instruction, i))
            name_part(namer, operands[i], statement_name(namer, branch),
                      arena_format(arena, "case%u", operands[i - 1]));
    }
}

static void name_blocks(LocalNamer *namer)
{
    const char *previous = NULL;

    for (uint32_t i = namer->start + 1; i < namer->end; i++) {
        if (at(namer, i)->op == SpvOpLoopMerge && namer->nodes[i].block)
            name_loop(namer, i);
    }
    for (uint32_t i = namer->start + 1; i < namer->end; i++) {
        const SpirvInstruction *instruction = at(namer, i);
        if (instruction->op == SpvOpBranchConditional || instruction->op == SpvOpSwitch)
            name_targets(namer, i);
        if (instruction->op != SpvOpLabel)
            continue;
        if (!previous)
            name_part(namer, instruction->result, namer->function, "entry");
        else if (!namer->names->names[instruction->result])
            name_id(namer->names, instruction->result, unique_name(namer, "block", hash_string(0, previous)));
        previous = namer->names->names[instruction->result];
    }
}

void name_named_locals(IdNames *names, const char *const *source_names)
{
    for (uint32_t i = 0; i < names->listing->count; i++) {
        uint32_t id = names->listing->instructions[i].result;
        if (source_names[id])
            name_id(names, id, source_names[id]);
    }
}

void name_locals(IdNames *names, const char *const *source_names)
{
    const SpirvListing *listing = names->listing;
    LocalNamer namer = { names, listing, source_names, ARENA_ARRAY(names->arena, Node, listing->count + 1) };

    for (uint32_t i = 0; i < listing->count; i++) {
        if (listing->instructions[i].op == SpvOpFunction && !namer.function) {
            namer.start = i;
            namer.function = names->names[listing->instructions[i].result];
        } else if (listing->instructions[i].op == SpvOpFunctionEnd && namer.function) {
            namer.end = i;
            find_statements(&namer);
            hash_statements(&namer);
            name_values(&namer);
            name_blocks(&namer);
            namer.function = NULL;
        }
    }
}
