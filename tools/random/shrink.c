/* shrink.c: making a failing program small.
 *
 * It tries one small edit after another, and keeps each that leaves the failure as it was. The edits know
 * nothing of scopes: one that breaks the program makes it undefined or gives another error, and is undone.
 */
#include "tools/random/trial.h"

#include <ctype.h>

typedef struct Shrinker {
    Arena *arena;
    const Tools *tools;
    Recipe *recipe;
    Program *program;
    Result failure;
    bool has_shrunk;
} Shrinker;

/* The first letters of the first error, less names, numbers and places, which shrinking changes. */
static const char *gist_of(Arena *arena, const char *message)
{
    const char *error = strstr(message, "error");
    Text gist = { .arena = arena };
    bool is_quoted = false;
    for (const char *byte = error ? error : ""; *byte && *byte != '\n' && gist.bytes.count < 48; byte++) {
        is_quoted ^= *byte == '\'';
        if (!is_quoted && isalpha((unsigned char)*byte))
            text_add_char(&gist, *byte);
    }
    return text_string(&gist);
}

static bool still_fails(Shrinker *shrinker)
{
    for (uint32_t i = 0; i < INVOCATIONS; i++) {
        if (run_program(shrinker->program, i))
            return false;
    }
    Arena scratch = { .heap = shrinker->arena->heap };
    Result result = run_trial(&scratch, shrinker->tools, shrinker->recipe, &shrinker->program, 1, 0);
    bool is_same =
        result.verdict == shrinker->failure.verdict &&
        strcmp(gist_of(&scratch, result.message), gist_of(&scratch, shrinker->failure.message)) == 0;
    if (is_same)
        shrinker->failure.message = arena_format(shrinker->arena, "%s", result.message);
    shrinker->has_shrunk |= is_same;
    arena_reset(&scratch);
    return is_same;
}

static bool try_replacing(Shrinker *shrinker, Node *node, const Node *replacement)
{
    Node before = *node;
    *node = *replacement;
    if (still_fails(shrinker))
        return true;
    *node = before;
    return false;
}

static void try_removing_children(Shrinker *shrinker, Node *node, uint32_t first)
{
    for (uint32_t i = node->children.count; i-- > first;) {
        Node smaller = *node;
        memset(&smaller.children, 0, sizeof smaller.children);
        for (uint32_t kept = 0; kept < node->children.count; kept++) {
            if (kept != i)
                VEC_PUSH(shrinker->arena, smaller.children, child(node, kept));
        }
        if (!child(node, i)->is_fixed)
            try_replacing(shrinker, node, &smaller);
    }
}

static bool is_written(const Node *node, uint32_t index)
{
    if (node->kind == CALL)
        return child(node->function, index)->variable->storage != PARAMETER_IN;
    return index == 0 && (node->kind == ASSIGN || node->kind == INCREMENT);
}

static bool try_simpler(Shrinker *shrinker, Node *node)
{
    bool is_value = node->kind < BLOCK;
    if (node->is_fixed || node->kind == LITERAL ||
        (is_value ? !node->type : node->kind < IF || node->kind > SWITCH))
        return false;
    for (uint32_t number = 0; is_value && node->type->shape < SHAPE_ARRAY && number < 2; number++) {
        if (try_replacing(shrinker, node, plain_value(shrinker->arena, node->type, 1 - number)))
            return true;
    }
    for (uint32_t i = 0; i < node->children.count; i++) {
        Node part = *child(node, i);
        part.kind = part.kind == CASE ? BLOCK : part.kind;
        if ((is_value ? part.type == node->type : part.kind == BLOCK) && try_replacing(shrinker, node, &part))
            return true;
    }
    return false;
}

/* Whole statements go first, since that leaves less to try. */
static void shrink_node(Shrinker *shrinker, Node *node, bool is_place, bool shrinks_values)
{
    if (node->kind < BLOCK && !shrinks_values)
        return;
    while (!is_place && try_simpler(shrinker, node))
        continue;
    if (node->kind == BLOCK || node->kind == CASE || node->kind == SWITCH || node->kind == IF)
        try_removing_children(shrinker, node, node->kind == IF ? 2 : node->kind == SWITCH);
    for (uint32_t i = node->children.count; i--;)
        shrink_node(shrinker, child(node, i), is_written(node, i) || (is_place && i == 0), shrinks_values);
}

static void shrink_options(Shrinker *shrinker)
{
    Recipe *recipe = shrinker->recipe;
    for (uint32_t i = 0; i < recipe->options.count && recipe->options.count > 1; i++) {
        const char *option = recipe->options.items[i];
        recipe->options.items[i] = "";
        if (!*option || !still_fails(shrinker))
            recipe->options.items[i] = option;
    }
}

Result shrink(Arena *arena, const Tools *tools, Recipe *recipe, Program *program, Result failure)
{
    Shrinker shrinker = { arena, tools, recipe, program, failure };
    for (bool shrinks_values = false, goes_on = true; goes_on;) {
        shrinker.has_shrunk = false;
        shrink_node(&shrinker, program->root, false, shrinks_values);
        shrink_options(&shrinker);
        goes_on = shrinker.has_shrunk || !shrinks_values;
        shrinks_values |= !shrinker.has_shrunk;
    }
    return shrinker.failure;
}
