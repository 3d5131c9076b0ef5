/* source.c: the numbering of source bytes, and the way back from a number to a file, line and column.
 *
 * Readings of files take the positions up to SOURCE_SIZE_LIMIT and macro expansions those above it.
 * Both are handed out in rising order, so the owner of a position is found by bisection.
 */
#include "support/source.h"

typedef struct LineMark {
    uint32_t physical_line; /* the first that it applies to */
    uint32_t line, string_number;
    const char *path;
} LineMark;

/* A file that is included twice is read twice, and each reading has its own `#line` marks. */
typedef struct Reading {
    SourcePosition start, included_at;
    SourceFile *file;
    VEC(LineMark) marks;
} Reading;

typedef struct Expansion {
    SourcePosition start, body, call;
    SourcePosition outermost_call;
    const Name *macro;
} Expansion;

struct Sources {
    Arena *arena;
    VEC(SourceFile *) files;
    VEC(Reading) readings;
    VEC(Expansion) expansions;
    SourcePosition next_in_file, next_in_expansion;
    Map macro_names; /* from the preprocessor's names to copies that outlive them */
    uint32_t last_reading, last_expansion, last_line, last_mark; /* where each search starts */
};

Sources *sources_new(Arena *arena)
{
    Sources *sources = ARENA_NEW(arena, Sources);
    sources->arena = arena;
    sources->next_in_file = 1;
    sources->next_in_expansion = SOURCE_SIZE_LIMIT + 1;
    return sources;
}

uint32_t sources_file_count(const Sources *sources)
{
    return sources->files.count;
}

const SourceFile *sources_file(const Sources *sources, uint32_t index)
{
    return sources->files.items[index];
}

/* Copies the text with LF for each CRLF and lone CR, and returns the copy's length. */
static size_t copy_with_plain_line_ends(char *copy, const char *text, const char *end)
{
    char *next = copy;
    while (text < end) {
        const char *carriage_return = memchr(text, '\r', (size_t)(end - text));
        size_t length = (size_t)((carriage_return ? carriage_return : end) - text);
        memcpy(next, text, length);
        next += length;
        if (!carriage_return)
            break;
        text = carriage_return + 1;
        if (text == end || *text != '\n')
            *next++ = '\n';
    }
    *next = '\0';
    return (size_t)(next - copy);
}

SourceFile *sources_add_unlisted(Sources *sources, const char *path, const char *text, size_t length)
{
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    size_t mark_length = sizeof byte_order_mark - 1;
    if (length < mark_length || memcmp(text, byte_order_mark, mark_length) != 0)
        mark_length = 0;
    if (!length)
        text = "";

    SourceFile *file = ARENA_NEW(sources->arena, SourceFile);
    char *copy = arena_allocate_uninitialized(sources->arena, length + 1);
    file->path = arena_string(sources->arena, path, strlen(path));
    file->text = copy;
    file->length = (uint32_t)copy_with_plain_line_ends(copy, text + mark_length, text + length);
    return file;
}

SourceFile *sources_add_file(Sources *sources, const char *path, const char *text, size_t length)
{
    SourceFile *file = sources_add_unlisted(sources, path, text, length);
    file->index = sources->files.count;
    VEC_PUSH(sources->arena, sources->files, file);
    return file;
}

SourcePosition sources_enter_file(Sources *sources, SourceFile *file, SourcePosition included_at)
{
    SourcePosition start = sources->next_in_file;
    if (start + file->length > SOURCE_SIZE_LIMIT)
        return 0;
    sources->next_in_file += file->length + 1; /* the end of the file has a position too */
    VEC_PUSH(sources->arena, sources->readings,
             (Reading){ .start = start, .included_at = included_at, .file = file });
    return start;
}

/* The index of the last item whose first word is at most `key`, or zero. `*hint` is tried first, and set. */
static uint32_t bisect(const void *items, size_t item_size, uint32_t count, uint32_t key, uint32_t *hint)
{
#define KEY_AT(index) (*(const uint32_t *)((const char *)items + (index)*item_size))
    uint32_t low = 0;
    uint32_t high = count;
    if (*hint < count && KEY_AT(*hint) <= key) {
        low = *hint;
        if (low + 2 < count && KEY_AT(low + 2) > key)
            high = low + 2;
    }
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        if (KEY_AT(middle) <= key)
            low = middle;
        else
            high = middle;
    }
    return *hint = low;
#undef KEY_AT
}

#define BISECT(vec, key, hint)                                                                               \
    ((vec).items + bisect((vec).items, sizeof *(vec).items, (vec).count, key, hint))

static const Expansion *find_expansion(Sources *sources, SourcePosition position)
{
    if (position <= SOURCE_SIZE_LIMIT)
        return NULL;
    return BISECT(sources->expansions, position, &sources->last_expansion);
}

static SourcePosition position_in_file(Sources *sources, SourcePosition position)
{
    const Expansion *expansion = find_expansion(sources, position);
    return expansion ? expansion->outermost_call : position;
}

static const Name *lasting_name(Sources *sources, const Name *name)
{
    Name *copy = map_get(&sources->macro_names, map_key(name));
    if (!copy) {
        copy = arena_copy(sources->arena, name, sizeof *name + name->length + 1);
        map_put(sources->arena, &sources->macro_names, map_key(name), copy);
    }
    return copy;
}

SourcePosition sources_add_expansion(Sources *sources, const Name *macro, SourcePosition body,
                                     uint32_t length, SourcePosition call)
{
    SourcePosition start = sources->next_in_expansion;
    if (length >= UINT32_MAX - start)
        return 0;
    sources->next_in_expansion += length + 1;
    Expansion expansion = { start, body, call, position_in_file(sources, call),
                            lasting_name(sources, macro) };
    VEC_PUSH(sources->arena, sources->expansions, expansion);
    return start;
}

bool source_macro_origin(Sources *sources, SourcePosition position, MacroOrigin *origin)
{
    const Expansion *expansion = find_expansion(sources, position);
    if (expansion) {
        SourcePosition in_body = expansion->body + (position - expansion->start);
        *origin = (MacroOrigin){ expansion->macro->text, in_body, expansion->call };
    }
    return expansion != NULL;
}

static void find_line_starts(Arena *arena, SourceFile *file)
{
    const char *end = file->text + file->length;
    VEC_RESERVE(arena, file->line_starts, file->length / 32 + 1);
    VEC_PUSH(arena, file->line_starts, 0);
    for (const char *next = file->text; (next = memchr(next, '\n', (size_t)(end - next)));) {
        next++;
        VEC_PUSH(arena, file->line_starts, (uint32_t)(next - file->text));
    }
}

SourcePlace source_place(Sources *sources, SourcePosition position)
{
    if (!position)
        return (SourcePlace){ 0 };
    position = position_in_file(sources, position);
    const Reading *reading = BISECT(sources->readings, position, &sources->last_reading);
    SourceFile *file = reading->file;
    if (!file->line_starts.count)
        find_line_starts(sources->arena, file);

    uint32_t offset = position - reading->start;
    uint32_t column = offset - *BISECT(file->line_starts, offset, &sources->last_line) + 1;
    uint32_t line = sources->last_line + 1;
    SourcePlace place = { file, file->path, line, column, line, 0, reading->included_at };
    if (reading->marks.count && reading->marks.items[0].physical_line <= line) {
        const LineMark *mark = BISECT(reading->marks, line, &sources->last_mark);
        place.path = mark->path;
        place.line = mark->line + (line - mark->physical_line);
        place.string_number = mark->string_number;
    }
    return place;
}

void sources_mark_line(Sources *sources, SourcePosition position, uint32_t line, const char *path,
                       uint32_t string_number)
{
    SourcePlace place = source_place(sources, position);
    path = strcmp(path, place.path) == 0 ? place.path : arena_string(sources->arena, path, strlen(path));
    Reading *reading = &sources->readings.items[sources->last_reading];
    VEC_PUSH(sources->arena, reading->marks,
             (LineMark){ place.physical_line + 1, line, string_number, path });
}
