/* json.h: writing JSON. The library may depend on nothing but libc, and nothing in sprig reads JSON. */
#ifndef SUPPORT_JSON_H
#define SUPPORT_JSON_H

#include "support/text.h"

/* A quoted string, in which each byte that is not UTF-8 is a question mark. It has no '<', so it cannot end
 * the script element of a page. */
void json_quote(Text *json, const char *string, size_t length);

/* Writes objects and arrays with an item on each line. Start one as `{ .text.arena = arena }`.
 * A key is null within an array, and for the outermost value. */
typedef struct JsonWriter {
    Text text;
    int depth;
    bool follows_item;
} JsonWriter;

/* The bracket is that of an object or of an array. */
void json_open(JsonWriter *writer, const char *key, char bracket);
void json_close(JsonWriter *writer, char bracket);
void json_string(JsonWriter *writer, const char *key, const char *string);
void json_number(JsonWriter *writer, const char *key, uint32_t number);
/* Text that is JSON already, such as `true`. */
void json_literal(JsonWriter *writer, const char *key, const char *literal);

#endif
