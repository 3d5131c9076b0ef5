/* preprocessor.c: the preprocessor alone, with source positions and the rendering of diagnostics. */
#include "frontend/preprocessor.h"
#include "tests/harness/harness.h"

static const struct {
    const char *name, *text;
} headers[] = {
    { "guarded.h", "// A comment.\n#ifndef GUARD\n#define GUARD\nguarded\n#endif\n" },
    { "half_guarded.h", "#ifndef HALF\n#define HALF\n#endif\nalways" },
    { "else_guarded.h", "#ifndef ELSE\n#define ELSE\nfirst\n#else\nagain\n#endif" },
    { "once.h", "#pragma once\nonce" },
    { "sub/line.h", "\n__LINE__ __FILE__" },
    { "cycle.h", "#include \"cycle.h\"" },
    { "open.h", "#if 1" },
    { "faulty.h", "#define INNER(x) x ## +\n#define OUTER INNER(a)\n\tOUTER" },
    { "wide.h", "\xFF\xFEv" },
};

static bool find_header(void *user, const char *name, bool is_angled, const char *from, size_t depth,
                        SourceText *found)
{
    (void)is_angled, (void)from, (void)depth;
    ++*(int *)user;
    for (size_t i = 0; i < COUNT_OF(headers); i++) {
        if (strcmp(name, headers[i].name) == 0) {
            *found = (SourceText){ name, headers[i].text, strlen(headers[i].text) };
            return true;
        }
    }
    return false;
}

typedef enum { GLSL, GLSL_150, ES, HLSL } Flavour;

typedef struct Run {
    Flavour flavour;
    bool prints, uses_colour;
    const MacroOption *macros;
    uint32_t macro_count;
    size_t length; /* zero for that of the string */

    const char *text; /* the tokens with a space between each two, or what -E shows */
    const char *messages;
    int requests, first_directives;
} Run;

static int predefined(void *language, const Name *name)
{
    Flavour flavour = ((Run *)language)->flavour;
    if (name_is(name, "__VERSION__"))
        return flavour == HLSL ? -1 : flavour == GLSL ? 450 : flavour == ES ? 310 : 150;
    return name_is(name, "GL_ES") && flavour == ES ? 1 : -1;
}

static void note_directive(void *language, const Directive *directive)
{
    ((Run *)language)->first_directives += directive->is_first;
}

static void read_all(Run *run, Preprocessor *preprocessor, Text *output)
{
    if (run->prints)
        preprocessor_print(preprocessor, output);
    for (Token token; (token = preprocessor_next(preprocessor)).kind != TOKEN_END;)
        text_format(output, "%s%.*s", output->bytes.count ? " " : "", token.length, token_text(&token));
}

static Run *preprocess(Run *run, const char *source)
{
    /* A fatal error leaves through the heap, so this has one of its own. */
    static Heap heap;
    static Arena arena = { .heap = &heap };
    static Diagnostics diags;
    static Text output;
    diags = (Diagnostics){ .arena = &arena, .sources = sources_new(&arena) };
    output = (Text){ .arena = &arena };
    FrontendOptions options = { .source = { "main", source, run->length ? run->length : strlen(source) },
                                .language = run->flavour == HLSL ? LANGUAGE_HLSL : LANGUAGE_GLSL,
                                .macros = run->macros,
                                .macro_count = run->macro_count,
                                .includer = { find_header, &run->requests } };
    PreprocessorHooks hooks = { run, note_directive, note_directive, note_directive, predefined };
    NameTable names = { .arena = &arena };
    if (!setjmp(heap.exit))
        read_all(run, preprocessor_new(&options, &hooks, &names, &diags), &output);
    Text messages = { .arena = &arena };
    diagnostics_render(&diags, "subject", run->uses_colour, &messages);
    run->text = text_string(&output);
    run->messages = text_string(&messages);
    return run;
}

typedef struct Example {
    Flavour flavour;
    const char *source, *expected;
} Example;

static const Example expansions[] = {
    /* Scanning */
    { GLSL, "a+++b>>=c^^d", "a ++ + b >>= c ^^ d" },
    { GLSL, "0xE+1 1e+5f .5 1.0.xx 1.xx 2.f", "0xE + 1 1e+5f .5 1.0 . xx 1 . xx 2.f" },
    { GLSL, "a/*\n*/b/*/ */c//d\ne", "a b c e" },
    { GLSL, "fl\\\noat +\\\n= 1\\\n2 // c\\\nd\n__LINE__", "float += 12 6" },
    { GLSL, "\xEF\xBB\xBF#define A \\\r\n1\r\nA\r__LINE__ /* \xE9\x83\x5C */ __LINE__", "1 4 4" },
    /* Macros */
    { GLSL, "#define A B\n#define B A\nA B", "A B" },
    { GLSL, "#define F(x) [x]\n#define G F\nG(1) F F\n(2) F(F(3))", "[ 1 ] F [ 2 ] [ [ 3 ] ]" },
    { GLSL, "#define F(x) x G\n#define G(x) x F\nF(1)(2)(3)", "1 2 3 G" },
    { GLSL, "#define S S+1\n#define ID(x) x\nID(ID(S))", "S + 1" },
    { GLSL, "#define F (x) x\nF", "( x ) x" },
    { GLSL, "#define F(a, b) b a\n#define N() n\nF((1, 2), ) N()", "( 1 , 2 ) n" },
    { GLSL, "#define F(a) a\nF(1\n#ifdef F\n2\n#else\n3\n#endif\n)", "1 2" },
    { GLSL, "#define J(a, b, c) a##b##c\nJ(x,1,y) J(,,z) J(<,,=) J(,,) J(a b,c,d e)", "x1y z <= a bcd e" },
    { GLSL,
      "#define J(a, b) a##b\n#define K(a, b) J(a, b)\n#define N 2\n#define vec2 ok\nJ(vec, N) K(vec, N)",
      "vecN ok" },
    { HLSL, "#define J(a, b) a.##b\nJ(v, x)", "v . x" },
    { HLSL, "#define S(x) #x\n#define N 1\nS( a  +\n\"b\\n\" ) S(N) S()",
      "\"a + \\\"b\\\\n\\\"\" \"N\" \"\"" },
    { HLSL, "#define V(a, ...) a(__VA_ARGS__)\nV(f) V(f, 1, 2)", "f ( ) f ( 1 , 2 )" },
    { HLSL, "#define V(a, rest...) f(a, ##rest)\nV(1) V(1, 2)", "f ( 1 ) f ( 1 , 2 )" },
    { GLSL, "#define A 1 + 2\n#define A 1  /**/ + 2\n#undef A\nA", "A" },
    { HLSL, "__COUNTER__ __COUNTER__ __FILE__", "0 1 \"main\"" },
    { GLSL, "#define L __LINE__\n\nL __VERSION__ __FILE__ GL_ES", "3 450 0 GL_ES" },
    /* Conditions */
    { GLSL, "#if 0\na\n#elif 1\nb\n#elif 1/0\nc\n#else\nd\n#endif", "b" },
    { GLSL, "#if 0\n#if 1\n#else\n#nonsense '\n#endif\nx # else\n#else\na\n#endif", "a" },
    { GLSL, "#if 0\n/*\n#else\n*/ \"/*\" // /*\n /**/ # else\na\n#endif", "a" },
    { GLSL, "#if 0\nx \\\n#else\nb\n#endif\n#\na", "a" },
    { GLSL, "#define A\n#if defined A && !defined(B) && defined __LINE__ && !B\na\n#endif", "a" },
    { GLSL,
      "#if 1+2*3 == 7 && -7/2 == -3 && -7%2 == -1 && (1<<4|1) == 0x11 && 010 == 8 && -8>>1 == ~3\na\n#endif",
      "a" },
    { GLSL, "#if -1 < 0 && -1 > 0u && (1 || 1/0) && (-9223372036854775807-1)/-1\na\n#endif", "a" },
    { HLSL, "#if true ? 'a' == 97 : 1/0\na\n#endif", "a" },
    { ES, "#if defined(A) && A\na\n#endif\nb", "b" },
    /* #line */
    { GLSL, "#define N 10\n#line N + 1 7\n__LINE__ __FILE__\n__LINE__", "11 7 12" },
    { GLSL_150, "#line 10\n__LINE__", "11" },
    { HLSL, "#line 5 \"a\\\\b\"\n__LINE__ __FILE__", "5 \"a\\\\b\"" },
    /* #include */
    { HLSL, "#if __has_include(<once.h>) && !__has_include(\"none\") && !__has_feature(x)\na\n#endif", "a" },
    { GLSL, "#include \"guarded.h\"\n#include <guarded.h>\n#undef GUARD\n#include \"guarded.h\"",
      "guarded guarded" },
    { GLSL, "#include \"half_guarded.h\"\n#include \"half_guarded.h\"", "always always" },
    { GLSL, "#include \"else_guarded.h\"\n#include \"else_guarded.h\"", "first again" },
    { GLSL, "#define H \"once.h\"\n#include H\n#include H", "once" },
    { HLSL, "#line 50\n#include <sub/line.h>\n__LINE__", "2 \"sub/line.h\" 51" },
};

TEST_EACH(expands, COUNT_OF(expansions))
{
    const Run *run = preprocess(&(Run){ expansions[index].flavour }, expansions[index].source);
    ck_assert_str_eq(run->messages, "");
    ck_assert_str_eq(run->text, expansions[index].expected);
}

static const Example faults[] = {
    { GLSL, "a /* b", "main:1:3: error: this comment has no closing" },
    { GLSL, "#define A 1\n#define A 2", "main:2:9: error: the macro 'A' is redefined" },
    { HLSL, "#define A(x) 1\n#define A(y) 1", "main:2:9: warning: the macro 'A' is redefined" },
    { GLSL, "#define GL_A", "main:1:9: error: 'GL_A': macro names that start with 'GL_' are reserved" },
    { GLSL, "#undef __LINE__", "main:1:8: error: '__LINE__' is built in" },
    { GLSL, "#define F(a, a)", "main:1:14: error: the macro already has a parameter" },
    { GLSL, "#define F(a", "main:1:12: error: expected ',' or ')'" },
    { GLSL, "#define F(a) #b", "main:1:14: error: expected a macro parameter" },
    { GLSL, "#define F(a) a ##", "main:1:16: error: '##' needs a token on each side" },
    { GLSL, "#define F(a)\nF(1, 2)", "main:2:1: error: the macro 'F' takes 1 argument, but is given 2" },
    { GLSL, "#define F(a)\nF(1", "main:2:1: error: this call of the macro 'F' has no closing" },
    { GLSL, "#if 1 +\n#endif", "main:1:8: error: expected an integer expression, but found the end" },
    { GLSL, "#if 1.0\n#endif", "main:1:5: error: expected an integer" },
    { GLSL, "#if 1 % 0\n#endif", "main:1:7: error: division by zero" },
    { GLSL, "#if 1 ? 1 : 1\n#endif", "main:1:7: error: GLSL's preprocessor has no operator '?'" },
    { ES, "#if A\n#endif", "main:1:5: error: GLSL ES gives no value to the undefined macro 'A'" },
    { GLSL, "#if 0\n#else\n#elif 1\n#endif", "main:3:1: error: #elif follows #else" },
    { GLSL, "#if 0", "main:1:1: error: this conditional has no #endif" },
    { GLSL, "#include \"open.h\"\n#endif", "main:2:1: error: #endif has no #if" },
    { GLSL, "#if 1\n#endif A", "main:2:8: error: unexpected 'A' at the end of #endif" },
    { GLSL, "#defin A", "main:1:2: error: GLSL has no directive #defin; did you mean #define?" },
    { GLSL, "#line 40 \"other\"\n#error it's  so", "other:40:1: error: #error it's so" },
    { GLSL, "#include \"missing.h\"", "main:1:10: error: cannot include 'missing.h'" },
    { GLSL, "#include \"cycle.h\"", "cycle.h:1:10: error: includes are nested more than 200 deep" },
    { GLSL, "#include \"wide.h\"", "wide.h:1:1: error: this file is encoded as UTF-16" },
};

TEST_EACH(reports, COUNT_OF(faults))
{
    assert_contains(preprocess(&(Run){ faults[index].flavour }, faults[index].source)->messages,
                    faults[index].expected);
}

TEST(takes_any_byte_in_a_comment_and_names_utf16_without_a_mark)
{
    static const char comment[] = "#if 0\n\0\n#endif\na /* \0 */ b // \0\nc";
    ck_assert_str_eq(preprocess(&(Run){ .length = sizeof comment - 1 }, comment)->text, "a b c");
    assert_contains(preprocess(&(Run){ .length = 4 }, "a\0b\0")->messages, "UTF-16");
}

TEST(defines_the_macros_of_the_options_in_order)
{
    MacroOption macros[] = { { "A", "1" }, { "A", "2" }, { "F(x)", "[x]" }, { "B", "" }, { "B", NULL } };
    const Run *run = preprocess(&(Run){ .macros = macros, .macro_count = COUNT_OF(macros) }, "F(A) B");
    ck_assert_str_eq(run->messages, "");
    ck_assert_str_eq(run->text, "[ 2 ] B");
}

TEST(asks_for_each_include_once)
{
    ck_assert_int_eq(
        preprocess(&(Run){ 0 }, "#include \"half_guarded.h\"\n#include \"half_guarded.h\"")->requests, 1);
}

TEST(tells_whether_a_directive_comes_first)
{
    ck_assert_int_eq(preprocess(&(Run){ 0 }, "/**/\n #version 450\n#pragma a")->first_directives, 1);
    ck_assert_int_eq(preprocess(&(Run){ 0 }, "#define A\n#version 450")->first_directives, 0);
}

TEST(prints_text_that_keeps_its_lines_and_tokens)
{
    const char *source = "// c\n#version 450\n#define M -\n  a = -M b;\n#include \"once.h\"\nc\n#pragma x(y)";
    ck_assert_str_eq(
        preprocess(&(Run){ .prints = true }, source)->text,
        "\n#version 450\n\n  a = - - b;\n#extension GL_GOOGLE_cpp_style_line_directive : enable\n"
        "#line 2 \"once.h\"\nonce\n#line 6 \"main\"\nc\n#pragma x(y)\n");
}

TEST(renders_the_trail_of_macros_and_includes)
{
    ck_assert_str_eq(preprocess(&(Run){ 0 }, "\n#include \"faulty.h\"")->messages,
                     "faulty.h:3:2: error: '##' makes 'a+', which is not one token\n"
                     "    3 | \tOUTER\n"
                     "      | \t^\n"
                     "faulty.h:2:21: note: in the macro 'OUTER'\n"
                     "    2 | #define OUTER INNER(a)\n"
                     "      |                     ^\n"
                     "main:2:10: note: included from here\n");
}

TEST(renders_colour_but_none_of_the_source_s_control_bytes)
{
    const char *source = "/* \xC3\xA9 \xE9 \033[2J */ #x";
    assert_contains(preprocess(&(Run){ 0 }, source)->messages,
                    "| /* \xC3\xA9 ? ?[2J */ #x\n      |                 ^\n");
    assert_contains(preprocess(&(Run){ .uses_colour = true }, source)->messages, "\033[1;31merror: \033[0m");
}

static const char *repeated(const char *head, const char *part, int count)
{
    Text text = { .arena = test_arena() };
    text_add(&text, head);
    while (count--)
        text_add(&text, part);
    return text_string(&text);
}

TEST(stops_at_its_limits)
{
    const char *doubling = FORMAT("%s%s", repeated("#define D(x) x x\n", "D(", 40), repeated("1", ")", 40));
    assert_contains(preprocess(&(Run){ 0 }, doubling)->messages, "macro expansion is too large");
    const char *nested = FORMAT("%s%s", repeated("#define F(x) x\n", "F(", 300), repeated("1", ")", 300));
    assert_contains(preprocess(&(Run){ 0 }, nested)->messages, "nested more than 200 deep");
    assert_contains(preprocess(&(Run){ 0 }, repeated("#if ", "(", 300))->messages,
                    "nested more than 200 deep");
    assert_contains(preprocess(&(Run){ 0 }, repeated("", "a", 70000))->messages, "longer than 65535 bytes");
    const char *messages = preprocess(&(Run){ 0 }, repeated("", "#x\n", 500))->messages;
    ck_assert_uint_eq(count_occurrences(messages, "error:"), DIAGNOSTICS_ERROR_LIMIT + 1);
    assert_contains(messages, "too many errors");
}
