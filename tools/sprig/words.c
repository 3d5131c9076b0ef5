/* words.c: split the text of a job file or a file of options into words. */
#include "tools/sprig/command_line.h"

static bool is_space(char byte)
{
    return byte == ' ' || (byte >= '\t' && byte <= '\r') || byte == '\0';
}

static bool escapes(char quote, char next)
{
    if (quote == '\'')
        return false;
    return next == '"' || next == '\\' || (!quote && (next == '\'' || next == ' ' || next == '#'));
}

/* Returns the end of the word, or null if a quote is left open. */
static const char *read_word(Text *word, const char *at, const char *end)
{
    char quote = 0;
    for (; at < end && (quote || !is_space(*at)); at++) {
        if (*at == '\\' && at + 1 < end && escapes(quote, at[1]))
            text_add_char(word, *++at);
        else if (quote && *at == quote)
            quote = 0;
        else if (!quote && (*at == '"' || *at == '\''))
            quote = *at;
        else
            text_add_char(word, *at);
    }
    return quote ? NULL : at;
}

bool split_words(Arena *arena, Bytes text, Strings *words)
{
    const char *at = text.data;
    const char *end = at + text.size;
    if (text.size >= 3 && memcmp(at, "\xEF\xBB\xBF", 3) == 0)
        at += 3;
    while (at && at < end) {
        if (is_space(*at)) {
            at++;
        } else if (*at == '#') {
            const char *line_end = memchr(at, '\n', (size_t)(end - at));
            at = line_end ? line_end : end;
        } else {
            Text word = { .arena = arena };
            at = read_word(&word, at, end);
            VEC_PUSH(arena, *words, text_string(&word));
        }
    }
    return at;
}
