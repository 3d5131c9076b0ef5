/* print.c: the text that -E shows. It compiles to the same code as the source, with errors on the same lines.
 */
#include "frontend/preprocessor/state.h"

/* A longer gap is bridged by #line. */
enum { BLANK_LINE_LIMIT = 32, INDENT_LIMIT = 80 };

struct Printer {
    Text *output;
    const char *path; /* and line, that a reader of the output would give to the current line */
    uint32_t line;
    Token last; /* on the current line; TOKEN_END if it is empty */
    bool has_printed, has_enabled_paths;
};

static void end_line(Printer *printer)
{
    text_add_char(printer->output, '\n');
    printer->line++;
    printer->last.kind = TOKEN_END;
}

static void print_line_directive(Preprocessor *pp, SourcePlace place, bool changes_path)
{
    Printer *printer = pp->printer;
    if (printer->last.kind != TOKEN_END)
        end_line(printer);
    if (changes_path && pp_is_glsl(pp) && !printer->has_enabled_paths) {
        text_add(printer->output, "#extension GL_GOOGLE_cpp_style_line_directive : enable\n");
        printer->has_enabled_paths = true;
    }
    text_format(printer->output, "#line %u", place.line - MIN(pp_line_directive_offset(pp), place.line));
    if (changes_path)
        text_format(printer->output, " %s", pp_quote_path(pp, place.path));
    text_add_char(printer->output, '\n');
    printer->path = place.path;
    printer->line = place.line;
}

static void move_to(Preprocessor *pp, SourcePlace place)
{
    Printer *printer = pp->printer;
    bool changes_path = place.path != printer->path && strcmp(place.path, printer->path) != 0;
    /* Nothing may precede #version, however long the comment above it is. */
    bool is_unmarked_start = !printer->has_printed && place.line == place.physical_line;
    if (changes_path || place.line < printer->line ||
        (place.line - printer->line > BLANK_LINE_LIMIT && !is_unmarked_start))
        print_line_directive(pp, place, changes_path);
    while (printer->line < place.line)
        end_line(printer);
    printer->has_printed = true;
}

/* Whether two tokens that a macro has made neighbours would be read as something else. */
static bool would_merge(const Token *left, const Token *right)
{
    char first = token_text(right)[0];
    if (right->position == left->position + left->length && left->kind != TOKEN_NUMBER)
        return false;
    if (left->kind == TOKEN_NAME || left->kind == TOKEN_NUMBER)
        return right->kind == TOKEN_NAME || right->kind == TOKEN_NUMBER ||
               (left->kind == TOKEN_NUMBER && first == '.');
    if (left->kind == TOKEN_STRING || left->kind == TOKEN_CHARACTER)
        return false;
    char pair[] = { left->text[left->length - 1], first, '\0' };
    const char *end = pair;
    scanner_match(&end);
    return end != pair + 1 || (pair[0] == '/' && (first == '/' || first == '*')) || pair[0] == '.';
}

static void print_token(Preprocessor *pp, const Token *token)
{
    Printer *printer = pp->printer;
    SourcePlace place = source_place(pp->diags->sources, token->position);
    /* A macro's body and its arguments alternate, and the arguments may lie on later lines. */
    bool goes_back = printer->last.kind != TOKEN_END && place.path == printer->path &&
                     place.line < printer->line && pp->contexts.count;
    if (!goes_back)
        move_to(pp, place);
    if (printer->last.kind == TOKEN_END)
        text_format(printer->output, "%*s", (int)MIN(place.column - 1, INDENT_LIMIT), "");
    else if (token->flags & TOKEN_AFTER_SPACE || would_merge(&printer->last, token))
        text_add_char(printer->output, ' ');
    text_append(printer->output, token_text(token), token->length);
    printer->last = *token;
}

void pp_print_directive(Preprocessor *pp, const DirectiveLine *line)
{
    Printer *printer = pp->printer;
    if (printer->last.kind != TOKEN_END)
        end_line(printer);
    move_to(pp, source_place(pp->diags->sources, line->hash));
    text_format(printer->output, "#%s %s", line->name.name->text, pp_spell(pp, line->tokens, line->count));
    end_line(printer);
}

void preprocessor_print(Preprocessor *preprocessor, Text *output)
{
    Printer *printer = preprocessor->printer = ARENA_NEW(preprocessor->arena, Printer);
    *printer =
        (Printer){ .output = output, .path = preprocessor->files.items[0].known->file->path, .line = 1 };
    for (Token token; (token = preprocessor_next(preprocessor)).kind != TOKEN_END;)
        print_token(preprocessor, &token);
    if (printer->last.kind != TOKEN_END)
        end_line(printer);
}
