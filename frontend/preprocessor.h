/* preprocessor.h: one preprocessor for GLSL and HLSL. The parser pulls tokens from it one at a time. */
#ifndef FRONTEND_PREPROCESSOR_H
#define FRONTEND_PREPROCESSOR_H

#include "frontend/options.h"
#include "frontend/token.h"
#include "support/diagnostics.h"

typedef struct Preprocessor Preprocessor;

/* A directive that belongs to the language: the tokens after its name, not expanded. */
typedef struct Directive {
    SourcePosition position;
    const Token *tokens;
    uint32_t count;
    bool is_first; /* no token or directive precedes it in the main file */
} Directive;

/* What a language adds to the preprocessor. Without a hook, its directive is an error. */
typedef struct PreprocessorHooks {
    void *language;
    void (*version)(void *language, const Directive *directive);
    void (*extension)(void *language, const Directive *directive);
    void (*pragma)(void *language, const Directive *directive); /* any but `once` */
    /* The value of a predefined integer macro such as __VERSION__ or an extension's, or -1 for any other
     * name. Asked only when a name that starts with "GL_", "__" or "VULKAN" is met, so none costs anything.
     */
    int (*predefined)(void *language, const Name *name);
    /* Whether the shader may define names that start with "GL_". May be null. */
    bool (*allows_reserved_names)(void *language);
} PreprocessorHooks;

/* Adds the main file to `diags->sources`, and defines the options' macros. */
Preprocessor *preprocessor_new(const FrontendOptions *options, const PreprocessorHooks *hooks,
                               NameTable *names, Diagnostics *diags);
/* TOKEN_END at the end, and from then on. */
Token preprocessor_next(Preprocessor *preprocessor);
/* Runs to the end and prints the tokens with the language's directives, as `-E` shows them. */
void preprocessor_print(Preprocessor *preprocessor, Text *output);

#endif
