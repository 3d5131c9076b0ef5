/* state.h: what the parts of the preprocessor share.
 *
 *   scanner.re    bytes to tokens                files.c       the stack of open files, #include
 *   expand.c      macro calls and rescanning     macros.c      #define, #undef, predefined macros
 *   directives.c  dispatch, #line, #error        conditions.c  #if and its relatives
 *   expression.c  the arithmetic of #if          print.c       the text that -E shows
 */
#ifndef FRONTEND_PREPROCESSOR_STATE_H
#define FRONTEND_PREPROCESSOR_STATE_H

#include "frontend/preprocessor.h"
#include "frontend/preprocessor/scanner.h"

enum {
    INCLUDE_DEPTH_LIMIT = 200,
    INCLUDE_COUNT_LIMIT = 100000,
    PREPROCESSOR_NESTING_LIMIT = 200, /* of macro calls in arguments, and of operands in #if */
    MACRO_PARAMETER_LIMIT = 256,
    EXPANSION_WORK_LIMIT = 4000000, /* tokens that macros copy in one compilation */
};

/* Lists are borrowed and given back, so memory follows the depth of expansion and not its amount. */
typedef struct TokenList {
    VEC(Token) tokens;
    struct TokenList *next_spare;
} TokenList;

typedef struct BodyToken {
    Token token;
    uint16_t parameter; /* its index plus one, or zero */
    bool is_stringized; /* `#` precedes it */
    bool is_pasted;     /* `##` precedes it */
} BodyToken;

typedef struct Macro {
    Name *name;
    SourcePosition position;
    bool is_function_like, is_variadic;
    bool is_expanding;
    VEC(Name *) parameters;
    VEC(BodyToken) body;
} Macro;

/* Tokens that are read before the file goes on. */
typedef struct Context {
    const Token *next, *end;
    Macro *macro;    /* null for an argument or a directive's line, whose end is TOKEN_END */
    TokenList *list; /* that holds a macro's tokens */
    SourcePosition end_position;
} Context;

/* A macro's argument, as a range of a list. */
typedef struct Argument {
    uint32_t start, end;
    TokenList *expanded; /* null until it is needed */
} Argument;

typedef struct KnownFile {
    SourceFile *file;
    SplicedText text;
    Name *guard; /* all of the file lies in an #ifndef of this name */
    bool is_once;
} KnownFile;

typedef struct OpenFile {
    KnownFile *known;
    Scanner outer_scanner;
    SourcePosition first_token;
    uint32_t outer_conditions;
} OpenFile;

typedef struct Condition {
    SourcePosition position;
    bool was_taken, has_else;
    Name *guard; /* if it may be its file's include guard */
} Condition;

typedef struct Printer Printer;

struct Preprocessor {
    Arena *arena;
    NameTable *names;
    Diagnostics *diags;
    const FrontendOptions *options;
    PreprocessorHooks hooks;

    Scanner scanner; /* of the innermost file */
    VEC(OpenFile) files;
    Map files_by_path, files_by_request;
    uint32_t include_count;
    VEC(Condition) conditions;

    VEC(Context) contexts;
    VEC(Argument) arguments; /* of the calls that are being expanded */
    TokenList *spare_lists;
    uint32_t nesting, expansion_work;
    uint32_t counter; /* __COUNTER__ */
    Printer *printer; /* null unless printing */
};

/* A directive's line. A TOKEN_END follows its `count` tokens. */
typedef struct DirectiveLine {
    SourcePosition hash;
    Token name;
    const Token *tokens;
    uint32_t count;
} DirectiveLine;

static inline bool pp_is_glsl(const Preprocessor *pp)
{
    return pp->options->language == LANGUAGE_GLSL;
}

/* files.c */
void pp_open_main_file(Preprocessor *pp);
/* False for the main file, which stays open. */
bool pp_close_file(Preprocessor *pp);
void pp_include(Preprocessor *pp, const DirectiveLine *line);
/* A TOKEN_END follows the tokens that name the file. */
bool pp_has_include(Preprocessor *pp, Token question, const Token *tokens);

/* expand.c */
TokenList *pp_borrow_list(Preprocessor *pp);
void pp_return_list(Preprocessor *pp, TokenList *list);
Token pp_next_unexpanded(Preprocessor *pp);
/* Between these two, tokens come from the range and then TOKEN_END. */
void pp_begin_range(Preprocessor *pp, const Token *tokens, uint32_t count, SourcePosition end_position);
void pp_end_range(Preprocessor *pp);
/* The range with its macros expanded, and a TOKEN_END after the list's count. */
TokenList *pp_expand_range(Preprocessor *pp, const Token *tokens, uint32_t count,
                           SourcePosition end_position);
void pp_enter_nesting(Preprocessor *pp, SourcePosition position);
/* The tokens' spellings, with one space where there was any. */
char *pp_spell(Preprocessor *pp, const Token *tokens, uint32_t count);

/* macros.c */
void pp_define(Preprocessor *pp, const DirectiveLine *line);
void pp_undefine(Preprocessor *pp, const DirectiveLine *line);
void pp_define_options(Preprocessor *pp);
bool pp_is_defined(Preprocessor *pp, const Name *name);
/* One of Clang's operators for #if, such as __has_include, which HLSL has from DXC. */
bool pp_is_question(const Preprocessor *pp, const Name *name);
/* Turns a name such as __LINE__ into its value, and leaves any other. */
void pp_replace_predefined(Preprocessor *pp, Token *token);
/* The value of one of the language's predefined macros, or -1. */
int pp_predefined_value(Preprocessor *pp, const char *name);
const char *pp_quote_path(Preprocessor *pp, const char *path);

/* directives.c */
void pp_obey_directive(Preprocessor *pp, SourcePosition hash);
/* Reads the rest of the line into `line`. The caller returns the list. */
TokenList *pp_read_line(Preprocessor *pp, DirectiveLine *line);
Token pp_next_on_line(Preprocessor *pp);
/* The name that the line starts with, or null after an error. */
Name *pp_expect_name(Preprocessor *pp, const DirectiveLine *line);
void pp_expect_end(Preprocessor *pp, const DirectiveLine *line, const Token *token);
/* What `#line N` adds to N to number the line after it. */
uint32_t pp_line_directive_offset(Preprocessor *pp);

/* conditions.c */
void pp_if(Preprocessor *pp, const DirectiveLine *line);
void pp_else(Preprocessor *pp, const DirectiveLine *line); /* also #elif */
void pp_endif(Preprocessor *pp, const DirectiveLine *line);

/* expression.c. Evaluates from the current range; `*next` is its first token, and then the one after it.
 * False after an error. */
bool pp_evaluate(Preprocessor *pp, Token *next, int64_t *value);

/* print.c */
void pp_print_directive(Preprocessor *pp, const DirectiveLine *line);

#endif
