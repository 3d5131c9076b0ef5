/* abi.h: what libsprig-shaderc must know of shaderc's binary interface, and the state behind its handles.
 * Programs include shaderc's own header; building sprig does not need it. Its enumerations are ints here. */
#ifndef API_SHADERC_ABI_H
#define API_SHADERC_ABI_H

#include "api/sprig.h"

/* Nothing in sprig calls the exported functions, so they have no declarations. */
#pragma GCC diagnostic ignored "-Wmissing-prototypes"

typedef struct IncludeResult {
    const char *path; /* empty on failure, when the text is the reason */
    size_t path_length;
    const char *text;
    size_t text_length;
    void *user;
} IncludeResult;

typedef IncludeResult *IncludeResolver(void *user, const char *name, int is_angled, const char *from,
                                       size_t depth);
typedef void IncludeReleaser(void *user, IncludeResult *result);

/* A value of shaderc_shader_kind. */
typedef struct ShaderKind {
    sprig_stage stage;
    bool is_default; /* the source may name another stage */
} ShaderKind;

ShaderKind shader_kind_of(int kind);

typedef enum { SETTING_MACRO, SETTING_LIMIT, SETTING_SHIFT, SETTING_REGISTER } SettingKind;

/* An item of one of the lists in sprig_options. */
typedef struct Setting {
    struct Setting *next;
    SettingKind kind;
    sprig_stage stage;
    uint32_t key, value; /* a limit or a class of resource, and its value; or a set and a binding */
    size_t size;         /* of the whole, with the strings */
    char strings[];      /* a name and a text, each with a NUL */
} Setting;

typedef struct Options {
    sprig_options options; /* without the lists */
    Setting *first, *last;
    size_t setting_count;
    uint32_t id_bound;   /* zero for none */
    const char *refusal; /* setters cannot fail, so the compilation does */
    IncludeResolver *resolve;
    IncludeReleaser *release;
    void *include_user;
} Options;

/* Fills in the lists of `options`. They are in the block that it returns, to be freed; null without memory.
 */
void *gather_settings(const Options *from, sprig_options *options);

#endif
