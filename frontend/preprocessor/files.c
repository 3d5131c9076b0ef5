/* files.c: the stack of open files, and #include. */
#include "frontend/preprocessor/state.h"

/* Without a byte-order mark, UTF-16 shows in the NUL beside each ASCII character. */
static bool is_utf16(const SourceText *source)
{
    const char *text = source->text;
    if (source->length >= 2 && (memcmp(text, "\xFF\xFE", 2) == 0 || memcmp(text, "\xFE\xFF", 2) == 0))
        return true;
    return source->length >= 4 && !text[0] != !text[1] && !text[0] == !text[2] && !text[1] == !text[3];
}

static _Noreturn void refuse_size(Preprocessor *pp, SourcePosition position)
{
    diag_fatal(pp->diags, position, "the source is larger than %d MiB", SOURCE_SIZE_LIMIT >> 20);
}

static KnownFile *know_file(Preprocessor *pp, const SourceText *source, SourcePosition included_at)
{
    uint64_t key = map_key(name_of(pp->names, source->path));
    KnownFile *known = map_get(&pp->files_by_path, key);
    if (known)
        return known;
    if (source->length > SOURCE_SIZE_LIMIT)
        refuse_size(pp, included_at);

    Sources *sources = pp->diags->sources;
    if (is_utf16(source)) {
        SourceFile *empty = sources_add_file(sources, source->path, "", 0);
        diag_fatal(pp->diags, sources_enter_file(sources, empty, included_at),
                   "this file is encoded as UTF-16; save it as UTF-8");
    }
    known = ARENA_NEW(pp->arena, KnownFile);
    known->file = sources_add_file(sources, source->path, source->text, source->length);
    known->text = scanner_splice(pp->arena, known->file);
    map_put(pp->arena, &pp->files_by_path, key, known);
    return known;
}

static void open_file(Preprocessor *pp, KnownFile *known, SourcePosition included_at)
{
    SourcePosition start = sources_enter_file(pp->diags->sources, known->file, included_at);
    if (!start)
        refuse_size(pp, included_at);
    OpenFile file = { .known = known,
                      .outer_scanner = pp->scanner,
                      .outer_conditions = pp->conditions.count };
    pp->scanner = scanner_new(&known->text, start, pp->names, pp->diags);
    Scanner ahead = pp->scanner;
    file.first_token = scanner_next(&ahead).position;
    VEC_PUSH(pp->arena, pp->files, file);
}

void pp_open_main_file(Preprocessor *pp)
{
    open_file(pp, know_file(pp, &pp->options->source, 0), 0);
}

bool pp_close_file(Preprocessor *pp)
{
    while (pp->conditions.count > VEC_LAST(pp->files).outer_conditions)
        diag_error(pp->diags, VEC_POP(pp->conditions).position, "this conditional has no #endif");
    if (pp->files.count == 1)
        return false;
    pp->scanner = VEC_POP(pp->files).outer_scanner;
    return true;
}

/* The name with its opening quote or angle bracket, and without the closing one. Null after an error. */
static const char *read_request(Preprocessor *pp, const DirectiveLine *line, const Token *tokens)
{
    uint32_t count = 0;
    if (tokens[0].kind == TOKEN_STRING) {
        pp_expect_end(pp, line, &tokens[1]);
        return arena_string(pp->arena, tokens[0].text, tokens[0].length - 1U);
    }
    while (tokens[count].kind != TOKEN_END && tokens[count].kind != TOKEN_GREATER)
        count++;
    if (tokens[0].kind != TOKEN_LESS || tokens[count].kind != TOKEN_GREATER) {
        diag_error(pp->diags, tokens[0].position, "expected \"FILE\" or <FILE> after #include");
        return NULL;
    }
    pp_expect_end(pp, line, &tokens[count + 1]);
    return pp_spell(pp, tokens, count);
}

/* The includer hears each request of each file once. Null if an optional file is missing. */
static KnownFile *find_file(Preprocessor *pp, const char *request, SourcePosition position, bool is_optional)
{
    const SourceFile *from = VEC_LAST(pp->files).known->file;
    uint64_t key = map_key(name_of(pp->names, arena_format(pp->arena, "%u%s", from->index, request)));
    KnownFile *known = map_get(&pp->files_by_request, key);
    if (known)
        return known;

    const Includer *includer = &pp->options->includer;
    const char *name = request + 1;
    SourceText found = { 0 };
    if (!includer->find ||
        !includer->find(includer->user, name, request[0] == '<', from->path, pp->files.count, &found)) {
        if (is_optional)
            return NULL;
        if (found.text && found.length)
            diag_fatal(pp->diags, position, "cannot include '%s': %.*s", name, (int)found.length, found.text);
        diag_fatal(pp->diags, position, "cannot include '%s': %s", name,
                   found.text && *found.text ? found.text : "file not found");
    }
    known = know_file(pp, &found, position);
    map_put(pp->arena, &pp->files_by_request, key, known);
    return known;
}

bool pp_has_include(Preprocessor *pp, Token question, const Token *tokens)
{
    const char *request = read_request(pp, &(DirectiveLine){ .name = question }, tokens);
    return request && find_file(pp, request, question.position, true);
}

void pp_include(Preprocessor *pp, const DirectiveLine *line)
{
    SourcePosition position = line->tokens[0].position;
    const char *request = NULL;
    if (line->tokens[0].kind == TOKEN_NAME) {
        TokenList *expanded = pp_expand_range(pp, line->tokens, line->count, position);
        request = read_request(pp, line, expanded->tokens.items);
        pp_return_list(pp, expanded);
    } else {
        request = read_request(pp, line, line->tokens);
    }
    if (!request)
        return;
    if (pp->files.count > INCLUDE_DEPTH_LIMIT)
        diag_fatal(pp->diags, position, "includes are nested more than %d deep; is there a cycle?",
                   INCLUDE_DEPTH_LIMIT);

    KnownFile *known = find_file(pp, request, position, false);
    if (known->is_once || (known->guard && known->guard->macro))
        return;
    if (++pp->include_count > INCLUDE_COUNT_LIMIT)
        diag_fatal(pp->diags, position, "more than %d files are included", INCLUDE_COUNT_LIMIT);
    open_file(pp, known, position);
}
