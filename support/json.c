/* json.c: quoting and indenting JSON. */
#include "support/json.h"

#include "support/utf8.h"

enum { INDENT = 2 };

void json_quote(Text *json, const char *string, size_t length)
{
    text_add_char(json, '"');
    for (size_t at = 0, size; at < length; at += MAX(size, 1)) {
        size = utf8_sequence_length(string + at);
        if (!size)
            text_add_char(json, '?');
        else if (string[at] == '"' || string[at] == '\\' || string[at] == '<' || (uint8_t)string[at] < ' ')
            text_format(json, "\\u%04x", string[at]);
        else
            text_append(json, string + at, size);
    }
    text_add_char(json, '"');
}

static void start_item(JsonWriter *writer, const char *key)
{
    if (writer->depth)
        text_format(&writer->text, "%s\n%*s", writer->follows_item ? "," : "", writer->depth * INDENT, "");
    if (key)
        text_format(&writer->text, "\"%s\": ", key);
    writer->follows_item = true;
}

void json_open(JsonWriter *writer, const char *key, char bracket)
{
    start_item(writer, key);
    text_add_char(&writer->text, bracket);
    writer->depth++;
    writer->follows_item = false;
}

void json_close(JsonWriter *writer, char bracket)
{
    writer->depth--;
    if (writer->follows_item)
        text_format(&writer->text, "\n%*s", writer->depth * INDENT, "");
    text_add_char(&writer->text, bracket);
    writer->follows_item = true;
}

void json_string(JsonWriter *writer, const char *key, const char *string)
{
    start_item(writer, key);
    json_quote(&writer->text, string, strlen(string));
}

void json_number(JsonWriter *writer, const char *key, uint32_t number)
{
    start_item(writer, key);
    text_format(&writer->text, "%u", number);
}

void json_literal(JsonWriter *writer, const char *key, const char *literal)
{
    start_item(writer, key);
    text_add(&writer->text, literal);
}
