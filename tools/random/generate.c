/* generate.c: whole programs: their types, globals and functions, and the repair of what is undefined. */
#include "tools/random/generator.h"

enum { MOST_REPAIRS = 40, MOST_INNER_SCALARS = 12 };

static void choose_palette(Generator *generator)
{
    static const Scalar USUAL[] = { BOOL, FLOAT, INT, INT, UINT, UINT };
    Scalar first = generator->language == GLSL ? INT8 : INT16;
    for (uint32_t i = 0; i < PALETTE_SIZE; i++) {
        bool is_usual = i < COUNT_OF(USUAL) || chance(generator, 40);
        generator->palette[i] = is_usual ? USUAL[i < COUNT_OF(USUAL) ? i : 1 + i % 2]
                                         : first + below(generator, SCALAR_KINDS - first);
    }
}

static const Type *type_within(Generator *generator, uint32_t scalars)
{
    const Type *type = random_type(generator, SHAPE_STRUCT);
    return type->scalar_count <= scalars ? type : random_type(generator, SHAPE_SCALAR);
}

/* That of a block starts with a uint, where the hash can go. */
static const Type *add_struct(Generator *generator, Node *root, uint32_t count, uint32_t most_scalars)
{
    Type *type = ARENA_NEW(generator->arena, Type);
    *type = (Type){ SHAPE_STRUCT, BOOL, count, 0, generator->name_count++ };
    for (uint32_t i = 0; i < count; i++) {
        bool holds_hash = i == 0 && most_scalars > MOST_INNER_SCALARS;
        type->parts[i] = holds_hash
                             ? scalar_type(generator, UINT)
                             : type_within(generator, most_scalars - type->scalar_count - (count - 1 - i));
        type->scalar_count += type->parts[i]->scalar_count;
    }
    add_child(generator, root, new_node(generator, STRUCT, type, NULL, NULL));
    return type;
}

static void add_aggregates(Generator *generator, Node *root)
{
    for (uint32_t left = 1 + below(generator, 3); left; left--) {
        uint32_t count = 2 + below(generator, 3);
        const Type *type =
            chance(generator, 45)
                ? add_struct(generator, root, count - chance(generator, 20), MOST_INNER_SCALARS)
                : type_repeating(&generator->types, SHAPE_ARRAY, type_within(generator, 16 / count), count);
        VEC_PUSH(generator->arena, generator->aggregates, type);
    }
}

static const Value *random_inputs(Generator *generator, const Variable *variable)
{
    Value *inputs = ARENA_ARRAY(generator->arena, Value, INVOCATIONS);
    for (uint32_t i = 0; i < INVOCATIONS; i++)
        inputs[i] = i && variable->storage != BUFFER ? inputs[0] : random_value(generator, variable->type);
    return inputs;
}

static Variable *add_global(Generator *generator, Node *root, const Type *type, Storage storage)
{
    Variable *variable = new_variable(generator, type, storage);
    bool is_initialized = storage != SHARED && storage < UNIFORM;
    add_child(generator, root,
              declaration(generator, variable, is_initialized ? random_literal(generator, type) : NULL));
    if (storage >= UNIFORM || (storage == SPECIALIZED && chance(generator, 60)))
        variable->inputs = random_inputs(generator, variable);
    return variable;
}

/* Gives the block that sets the shared variables. */
static Node *add_globals(Generator *generator, Program *program)
{
    static const Scalar SPECIALIZABLE[] = { BOOL, FLOAT, INT, INT, UINT, UINT };
    Node *root = program->root;
    for (uint32_t count = below(generator, 3); count; count--)
        add_global(generator, root,
                   scalar_type(generator, SPECIALIZABLE[below(generator, COUNT_OF(SPECIALIZABLE))]),
                   SPECIALIZED);
    add_aggregates(generator, root);
    program->buffer = add_global(generator, root, add_struct(generator, root, MOST_MEMBERS, 40), BUFFER);
    program->uniform =
        add_global(generator, root, add_struct(generator, root, 3 + below(generator, 3), 32), UNIFORM);
    generator->hash = add_global(generator, root, scalar_type(generator, UINT), PRIVATE);
    VEC_FOR_EACH (const Type *, type, generator->aggregates)
        add_global(generator, root, *type, chance(generator, 30) ? CONSTANT : PRIVATE);

    Node *setting = new_node(generator, BLOCK, NULL, NULL, NULL);
    for (uint32_t count = below(generator, 3); count; count--) {
        const Type *type = random_type(generator, SHAPE_STRUCT);
        if (chance(generator, 50)) {
            add_global(generator, root, type, PRIVATE);
            continue;
        }
        Node *value = random_expression(generator, type, 0, PURE);
        Node *shared = variable_node(generator, add_global(generator, root, type, SHARED));
        add_child(generator, setting, new_node(generator, ASSIGN, type, shared, value));
        generator->expressions.count = 0;
    }
    return setting;
}

/* Whichever way the last function returns, this one then stores the hash. */
static Node *starting_function(Generator *generator, const Program *program, Node *body)
{
    Node *call = new_node(generator, CALL, NULL, NULL, NULL);
    call->function = VEC_LAST(generator->functions);
    const Type *word = generator->hash->type;
    Node *result = new_node(generator, MEMBER, word, variable_node(generator, program->buffer), NULL);
    Node *store = new_node(generator, ASSIGN, word, result, variable_node(generator, generator->hash));
    store->op = BIT_XOR;
    add_child(generator, add_child(generator, body, call), store);
    Node *function = fixed(new_node(generator, FUNCTION, NULL, body, NULL));
    function->detail = generator->name_count++;
    return function;
}

static void choose_layouts(Generator *generator, Program *program)
{
    bool is_glsl = generator->language == GLSL;
    bool relaxes = !is_glsl;
    program->buffer_layout = (Layout){ is_glsl ? below(generator, 3) : STD430, relaxes };
    program->buffer_layout.transposes_matrices = chance(generator, 50);
    program->uniform_layout = (Layout){ is_glsl ? below(generator, 3) : STD140, relaxes };
    /* In HLSL it is the struct that says. */
    program->uniform_layout.transposes_matrices =
        is_glsl ? chance(generator, 50) : program->buffer_layout.transposes_matrices;
}

static Node *first_fault(const Program *program)
{
    Node *fault = NULL;
    for (uint32_t i = 0; !fault && i < INVOCATIONS; i++)
        fault = run_program(program, i);
    return fault;
}

/* Whether a float stays exact is known only by running the program. What does not becomes a literal. */
static bool repair(Generator *generator, const Program *program)
{
    for (uint32_t repairs = 0; repairs < MOST_REPAIRS; repairs++) {
        Node *fault = first_fault(program);
        if (!fault)
            return true;
        if (!fault->type || fault->type->shape >= SHAPE_ARRAY || fault->is_fixed)
            return false;
        *fault = *random_literal(generator, fault->type);
    }
    return false;
}

Program *generate_program(Arena *arena, uint64_t seed, Language language)
{
    for (uint64_t seeds = seed;;) {
        ArenaMark mark = arena_mark(arena);
        Generator generator = { arena, random_next(&seeds), language, { arena } };
        Program *program = ARENA_NEW(arena, Program);
        *program = (Program){ seed, language, new_node(&generator, BLOCK, NULL, NULL, NULL) };
        generator.function = &(Node){ FUNCTION };
        choose_palette(&generator);
        choose_layouts(&generator, program);
        Node *setting = add_globals(&generator, program);
        for (uint32_t left = 1 + below(&generator, 3); left; left--)
            add_child(&generator, program->root, random_function(&generator, left == 1));
        add_child(&generator, program->root, starting_function(&generator, program, setting));
        if (repair(&generator, program))
            return program;
        arena_roll_back(arena, mark);
    }
}
