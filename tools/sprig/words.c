/* words.c: split a text into words, much as a shell does. */
#include "tools/sprig/words.h"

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

Bytes without_byte_order_mark(Bytes text)
{
    static const char MARK[] = "\xEF\xBB\xBF";
    size_t size = sizeof MARK - 1;
    bool has_mark = text.size >= size && memcmp(text.data, MARK, size) == 0;
    return has_mark ? (Bytes){ text.data + size, text.size - size } : text;
}

bool split_words(Arena *arena, Bytes text, Strings *words)
{
    const char *at = without_byte_order_mark(text).data;
    const char *end = text.data + text.size;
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
