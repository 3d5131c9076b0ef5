/* diagnostics.c: gathering errors and warnings, and rendering them as text. */
#include "support/diagnostics.h"

#include "support/utf8.h"

static Diagnostic make_diagnostic(Diagnostics *diags, Severity severity, SourcePosition position,
                                  const char *format, va_list arguments) PRINTF_LIKE(4, 0);

static Diagnostic make_diagnostic(Diagnostics *diags, Severity severity, SourcePosition position,
                                  const char *format, va_list arguments)
{
    Text message = { .arena = diags->arena };
    text_format_list(&message, format, arguments);
    return (Diagnostic){ severity, position, text_string(&message) };
}

/* Code that is checked twice, such as a macro argument that is used twice, has its mistake told once. */
static bool repeats_last(const Diagnostics *diags, const Diagnostic *diagnostic)
{
    for (uint32_t i = diags->list.count; i-- > 0;) {
        const Diagnostic *last = &diags->list.items[i];
        if (last->severity != SEVERITY_NOTE)
            return last->position == diagnostic->position && strcmp(last->message, diagnostic->message) == 0;
    }
    return false;
}

static void add(Diagnostics *diags, Diagnostic diagnostic)
{
    diags->drops_notes = repeats_last(diags, &diagnostic);
    if (diags->drops_notes)
        return;
    bool is_one_too_many =
        diagnostic.severity == SEVERITY_ERROR && diags->error_count == DIAGNOSTICS_ERROR_LIMIT;
    if (is_one_too_many)
        diagnostic.message = "too many errors; stopping here";
    VEC_PUSH(diags->arena, diags->list, diagnostic);
    diags->error_count += diagnostic.severity == SEVERITY_ERROR;
    if (is_one_too_many)
        heap_exit(diags->arena->heap, HEAP_FATAL_ERROR);
}

void diag_error(Diagnostics *diags, SourcePosition position, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    Diagnostic error = make_diagnostic(diags, SEVERITY_ERROR, position, format, arguments);
    va_end(arguments);
    add(diags, error);
}

void diag_warning(Diagnostics *diags, SourcePosition position, const char *format, ...)
{
    if (diags->ignores_warnings) {
        diags->drops_notes = true;
        return;
    }
    Severity severity = diags->warnings_are_errors ? SEVERITY_ERROR : SEVERITY_WARNING;
    va_list arguments;
    va_start(arguments, format);
    Diagnostic warning = make_diagnostic(diags, severity, position, format, arguments);
    va_end(arguments);
    add(diags, warning);
}

void diag_note(Diagnostics *diags, SourcePosition position, const char *format, ...)
{
    if (diags->drops_notes)
        return;
    va_list arguments;
    va_start(arguments, format);
    Diagnostic note = make_diagnostic(diags, SEVERITY_NOTE, position, format, arguments);
    va_end(arguments);
    VEC_PUSH(diags->arena, diags->list, note);
}

void diag_fatal(Diagnostics *diags, SourcePosition position, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    Diagnostic error = make_diagnostic(diags, SEVERITY_ERROR, position, format, arguments);
    va_end(arguments);
    add(diags, error);
    heap_exit(diags->arena->heap, HEAP_FATAL_ERROR);
}

/* Rendering */

enum {
    EXCERPT_REACH = 100, /* bytes shown on each side of the caret */
    TRAIL_LIMIT = 8,     /* macros, and includes, shown for one diagnostic */
};

typedef struct Renderer {
    Sources *sources;
    const char *subject;
    bool uses_colour;
    Text *output;
} Renderer;

static const struct {
    const char *label, *colour;
} severities[] = {
    [SEVERITY_NOTE] = { "note", "1;36" },
    [SEVERITY_WARNING] = { "warning", "1;35" },
    [SEVERITY_ERROR] = { "error", "1;31" },
};

static void set_colour(const Renderer *renderer, const char *colour)
{
    if (renderer->uses_colour)
        text_format(renderer->output, "\033[%sm", colour);
}

/* The length of the printable character at `text`, or zero. */
static size_t printable_length(const char *text, const char *end)
{
    const unsigned char *bytes = (const unsigned char *)text;
    size_t length = utf8_sequence_length(text);
    bool is_control =
        (bytes[0] < ' ' && bytes[0] != '\t') || bytes[0] == 0x7F || (bytes[0] == 0xC2 && bytes[1] < 0xA0);
    return is_control || length > (size_t)(end - text) ? 0 : length;
}

/* The user's bytes must not steer the terminal, nor spoil the encoding of a build log. */
static void add_printable(Text *output, const char *text, const char *end)
{
    while (text < end) {
        size_t length = printable_length(text, end);
        text_append(output, length ? text : "?", MAX(length, 1));
        text += MAX(length, 1);
    }
}

static void render_excerpt(const Renderer *renderer, SourcePlace place)
{
    const SourceFile *file = place.file;
    const char *line = file->text + file->line_starts.items[place.physical_line - 1];
    const char *caret = MIN(line + place.column - 1, file->text + file->length);
    const char *start = caret - MIN(caret - line, EXCERPT_REACH);
    const char *end = caret;
    while (end < file->text + file->length && *end != '\n' && end < caret + EXCERPT_REACH)
        end++;

    Text *output = renderer->output;
    uint32_t margin_start = output->bytes.count;
    text_format(output, "%5u", place.line);
    int margin = (int)(output->bytes.count - margin_start);
    text_add(output, " | ");
    add_printable(output, start, end);
    text_format(output, "\n%*s | ", margin, "");
    for (const char *next = start; next < caret; next += MAX(printable_length(next, end), 1))
        text_add_char(output, *next == '\t' ? '\t' : ' ');
    set_colour(renderer, "1;32");
    text_add_char(output, '^');
    set_colour(renderer, "0");
    text_add_char(output, '\n');
}

static void render_heading(const Renderer *renderer, Severity severity, SourcePlace place,
                           const char *message)
{
    Text *output = renderer->output;
    const char *path = place.file ? place.path : renderer->subject;
    set_colour(renderer, "1");
    add_printable(output, path, path + strlen(path));
    if (place.file)
        text_format(output, ":%u:%u", place.line, place.column);
    text_add(output, ": ");
    set_colour(renderer, severities[severity].colour);
    text_format(output, "%s: ", severities[severity].label);
    set_colour(renderer, "0");
    add_printable(output, message, message + strlen(message));
    text_add_char(output, '\n');
}

static void render_trail(const Renderer *renderer, SourcePosition position)
{
    Sources *sources = renderer->sources;
    SourcePosition included_at = source_place(sources, position).included_at;
    MacroOrigin origin;
    for (int i = 0; i < TRAIL_LIMIT && source_macro_origin(sources, position, &origin); i++) {
        SourcePlace place = source_place(sources, origin.in_body);
        const char *message = arena_format(renderer->output->arena, "in the macro '%s'", origin.macro);
        render_heading(renderer, SEVERITY_NOTE, place, message);
        render_excerpt(renderer, place);
        position = origin.call;
    }
    for (int i = 0; i < TRAIL_LIMIT && included_at; i++) {
        SourcePlace place = source_place(sources, included_at);
        render_heading(renderer, SEVERITY_NOTE, place, "included from here");
        included_at = place.included_at;
    }
}

void diagnostics_render(const Diagnostics *diags, const char *subject, bool uses_colour, Text *output)
{
    Renderer renderer = { diags->sources, subject, uses_colour, output };
    VEC_FOR_EACH (const Diagnostic, diagnostic, diags->list) {
        SourcePlace place = source_place(diags->sources, diagnostic->position);
        render_heading(&renderer, diagnostic->severity, place, diagnostic->message);
        if (!place.file)
            continue;
        render_excerpt(&renderer, place);
        if (diagnostic->severity != SEVERITY_NOTE)
            render_trail(&renderer, diagnostic->position);
    }
}
