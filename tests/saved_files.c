/* saved_files.c: however an editor has saved a shader, it gives the same code as a clean file. */
#include "tests/harness/harness.h"

static const char *const SHADERS[] = {
    "#version 450\n"
    "layout(local_size_x = 1) in; // COMMENT\n"
    "layout(binding = 0) buffer B { uint v[]; };\n"
    "#define SUM(a, b) \\\n"
    "    ((a) + (b))\n"
    "void main() { /* COMMENT */\n"
    "    v[0] = SUM(v[1], __LINE__);\n"
    "#include \"FOLDER/end.h\"\n",

    "RWStructuredBuffer<uint> v; // COMMENT\n"
    "#define SUM(a, b) \\\n"
    "    ((a) + (b))\n"
    "[numthreads(1, 1, 1)] void main() { /* COMMENT */\n"
    "    v[0] = SUM(v[1], __LINE__);\n"
    "#include \"FOLDER/end.h\"\n",
};

static const char HEADER[] = "    v[2] = 7u; // COMMENT\n}\n";

typedef struct Saving {
    const char *name, *start, *line_end, *comment;
    const char *folder, *folder_in_include;
    bool lacks_last_line_end;
} Saving;

static const Saving CLEAN = { "clean", "", "\n", "plain", "parts", "parts/" };
static const Saving SAVINGS[] = {
    { "CRLF", "", "\r\n", "plain", "parts", "parts/" },
    { "byte-order mark", "\xEF\xBB\xBF", "\r\n", "plain", "parts", "parts/" },
    { "Latin-1", "", "\n", "caf\xE9 \xB5m \xFF", "parts", "parts/" },
    { "Shift-JIS", "", "\r\n", "\x95\x5C\x8E\xA6 \x83\x65\x83\x58\x83\x67", "parts", "parts/" },
    { "no last line end", "", "\n", "plain", "parts", "parts/", true },
    { "backslash in a path", "", "\n", "plain", "parts", "parts\\" },
    { "path beyond ASCII", "", "\n", "plain", "\xC3\xBC\xE6\x97\xA5 x", "\xC3\xBC\xE6\x97\xA5 x/" },
};

static void save(const char *path, const char *text, const Saving *saving)
{
    Text saved = { .arena = test_arena() };
    text_add(&saved, saving->start);
    for (; *text; text++) {
        bool is_comment = strncmp(text, "COMMENT", strlen("COMMENT")) == 0;
        if (is_comment || strncmp(text, "FOLDER/", strlen("FOLDER/")) == 0) {
            text_add(&saved, is_comment ? saving->comment : saving->folder_in_include);
            text += strlen("COMMENT") - 1;
        } else if (*text != '\n') {
            text_add_char(&saved, *text);
        } else if (text[1] || !saving->lacks_last_line_end) {
            text_add(&saved, saving->line_end);
        }
    }
    write_scratch(path, text_string(&saved));
}

static const char *code_of(bool is_hlsl, const Saving *saving)
{
    const char *path = scratch_path(is_hlsl ? "a.comp.hlsl" : "a.comp");
    must_run("mkdir -p '%s'", saving->folder);
    save(is_hlsl ? "a.comp.hlsl" : "a.comp", SHADERS[is_hlsl], saving);
    save(FORMAT("%s/end.h", saving->folder), HEADER, saving);
    assert_valid(compile_file(path, "-O -gVS"), "");
    return disassemble(compile_file(path, "-O"));
}

static const char *saving_label(int index)
{
    return SAVINGS[index].name;
}

TEST_EACH_LABELLED(saved_files_give_the_same_code, COUNT_OF(SAVINGS), saving_label)
{
    for (int is_hlsl = 0; is_hlsl < 2; is_hlsl++) {
        const char *clean = code_of(is_hlsl, &CLEAN);
        assert_contains(clean, "%uint_7");
        ck_assert_str_eq(code_of(is_hlsl, &SAVINGS[index]), clean);
    }
}

TEST(files_that_hold_no_shader_are_errors)
{
    static const char *const CASES[][2] = {
        { "printf '\\377\\376#\\0v\\0' >a.comp", "UTF-16" },
        { ": >a.comp", "error" },
        { "printf '#version 450\\nvoid main() { int a = (1' >a.comp", "end of" },
        { "printf '#version 450\\n#include \"a.comp\"\\n' >a.comp", "error" },
        { "printf '#version 450\\n#include \"b.h\"\\n' >a.comp; echo '#include \"b.h\"' >b.h", "deep" },
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Outcome outcome = run_shell("echo old >a.spv; %s; sprig a.comp -o a.spv", CASES[i][0]);
        ck_assert_int_eq(outcome.status, 1);
        assert_contains(outcome.errors, CASES[i][1]);
        ck_assert_str_eq(read_scratch("a.spv").data, "old\n");
    }
}
