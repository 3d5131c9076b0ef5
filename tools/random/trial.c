/* trial.c: see trial.h. The compilers run as programs, so that a crash is only one more failure. */
#define _DEFAULT_SOURCE
#include "tools/random/trial.h"

#include "support/map.h"
#include "tests/harness/device.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/time.h>

enum { MOST_DRIVER_SECONDS = 10, PADDING = 0xA5, MOST_SPECIALIZED = MOST_SLOTS * SPEC_IDS_PER_SLOT };

typedef struct Data {
    uint32_t buffer[MOST_SLOTS * BUFFER_SLOT_BYTES / 4], expected[MOST_SLOTS * BUFFER_SLOT_BYTES / 4];
    uint32_t uniform[MOST_SLOTS * UNIFORM_SLOT_BYTES / 4];
    VkSpecializationMapEntry entries[MOST_SPECIALIZED];
    uint32_t specialized[MOST_SPECIALIZED];
    uint32_t specialized_count;
} Data;

static Text read_stream(Arena *arena, FILE *stream)
{
    Text text = { .arena = arena };
    char chunk[4096];
    for (size_t count; stream && (count = fread(chunk, 1, sizeof chunk, stream));)
        text_append(&text, chunk, count);
    return text;
}

const char *run_command(Arena *arena, const char *command, bool *succeeded)
{
    FILE *pipe = popen(arena_format(arena, "ulimit -t 60; { %s; } 2>&1", command), "r");
    Text output = read_stream(arena, pipe);
    *succeeded = pipe && pclose(pipe) == 0;
    return text_string(&output);
}

void write_text(const char *path, const char *text)
{
    FILE *file = fopen(path, "w");
    if (!file || fputs(text, file) < 0 || fclose(file)) {
        perror(path);
        exit(2);
    }
}

const char *recipe_command(Arena *arena, const Tools *tools, const Recipe *recipe, Language language,
                           const char *source, const char *module)
{
    Text text = { .arena = arena };
    text_format(&text, "'%s' %s-w -fshader-stage=comp --target-env=%s '%s'",
                recipe->route == BY_SPRIG ? tools->sprig : tools->glslc,
                language == HLSL ? "-x hlsl -fhlsl-16bit-types " : "", recipe->environment, source);
    if (recipe->route == BY_GLSLC_AND_SPRIG)
        text_format(&text, " -o '%s' && '%s' opt '%s'", module, tools->sprig, module);
    VEC_FOR_EACH (const char *const, option, recipe->options)
        text_format(&text, " %s", *option);
    text_format(&text, " -o '%s'", module);
    return text_string(&text);
}

static void add_specializations(Data *data, const Program *program, uint32_t slot)
{
    VEC_FOR_EACH (Node *, node, program->root->children) {
        const Variable *variable = (*node)->variable;
        if (!variable || variable->storage != SPECIALIZED || !variable->inputs)
            continue;
        uint32_t at = data->specialized_count++;
        data->entries[at] =
            (VkSpecializationMapEntry){ slot * SPEC_IDS_PER_SLOT + variable->number, at * 4, 4 };
        layout_write((Layout){ 0 }, variable->type, variable->inputs->at, (uint8_t *)&data->specialized[at]);
    }
}

static Data *make_data(Arena *arena, Program *const *programs, uint32_t count)
{
    Data *data = memset(arena_allocate_uninitialized(arena, sizeof *data), PADDING, sizeof *data);
    data->specialized_count = 0;
    for (uint32_t slot = 0; slot < count; slot++) {
        const Program *program = programs[slot];
        const Variable *buffer = program->buffer;
        add_specializations(data, program, slot);
        layout_write(program->uniform_layout, program->uniform->type, program->uniform->inputs->at,
                     (uint8_t *)data->uniform + slot * UNIFORM_SLOT_BYTES);
        for (uint32_t i = 0; i < INVOCATIONS; i++) {
            uint32_t offset = buffer_offset(program, slot, i);
            run_program(program, i);
            layout_write(program->buffer_layout, buffer->type, buffer->inputs[i].at,
                         (uint8_t *)data->buffer + offset);
            layout_write(program->buffer_layout, buffer->type, buffer->value.at,
                         (uint8_t *)data->expected + offset);
        }
    }
    return data;
}

static void describe_words(Text *text, const char *title, const uint32_t *words, uint32_t count)
{
    text_format(text, "// %s:", title);
    for (uint32_t i = 0; i < count; i++)
        text_format(text, " %x", words[i]);
    text_add(text, "\n");
}

void describe_data(Text *text, const Program *program)
{
    const Data *data = make_data(text->arena, (Program *[]){ (Program *)program }, 1);
    uint32_t words = (buffer_offset(program, 0, INVOCATIONS) + 3) / 4;
    describe_words(text, "uniform", data->uniform,
                   (layout_stride(program->uniform_layout, program->uniform->type) + 3) / 4);
    describe_words(text, "buffer", data->buffer, words);
    describe_words(text, "expected", data->expected, words);
    for (uint32_t i = 0; i < data->specialized_count; i++)
        text_format(text, "// constant %u: %x\n", data->entries[i].constantID, data->specialized[i]);
}

/* The sign of a float's zero is not kept. Which words are floats shows when all numbers are written as -0. */
static bool is_only_sign_of_zero(Arena *arena, const Program *program, uint32_t slot, uint32_t word,
                                 uint32_t found, uint32_t expected)
{
    const uint32_t sign = 1U << 31;
    if ((found | expected) != sign)
        return false;
    Value floats = { 0 };
    for (uint32_t i = 0; i < program->buffer->type->scalar_count; i++) {
        if (type_scalar_at(program->buffer->type, i) == FLOAT)
            floats.at[i].real = -0.0;
    }
    uint32_t *words = ARENA_ARRAY(arena, uint32_t, MOST_SLOTS * BUFFER_SLOT_BYTES / 4);
    for (uint32_t i = 0; i < INVOCATIONS; i++)
        layout_write(program->buffer_layout, program->buffer->type, floats.at,
                     (uint8_t *)words + buffer_offset(program, slot, i));
    return words[word] == sign;
}

static Result run_module(Arena *arena, Text module, Program *const *programs, uint32_t count)
{
    Data *data = make_data(arena, programs, count);
    DeviceBuffer buffers[] = { { data->buffer, count * BUFFER_SLOT_BYTES / 4, 0, BUFFER_BINDING },
                               { data->uniform, count * UNIFORM_SLOT_BYTES / 4, 0, UNIFORM_BINDING, true } };
    VkSpecializationInfo specialization = { data->specialized_count, data->entries,
                                            data->specialized_count * 4, data->specialized };
    /* A loop that has become endless ends this process. */
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){ .it_value.tv_sec = MOST_DRIVER_SECONDS }, NULL);
    const char *error =
        device_dispatch(&(Dispatch){ (const uint32_t *)module.bytes.items, module.bytes.count / 4, buffers, 2,
                                     INVOCATIONS, .specialization = &specialization });
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){ 0 }, NULL);
    if (error)
        return (Result){ WRONG, error, UINT32_MAX };
    Result result = { PASSED };
    for (uint32_t word = 0; word < buffers[0].count; word++) {
        uint32_t slot = word * 4 / BUFFER_SLOT_BYTES;
        uint32_t found = data->buffer[word];
        uint32_t expected = data->expected[word];
        if (found == expected || is_only_sign_of_zero(arena, programs[slot], slot, word, found, expected))
            continue;
        if (!result.verdict)
            result = (Result){ WRONG, arena_format(arena, "word %u is %x, not %x", word, found, expected) };
        result.wrong_slots |= 1U << slot;
    }
    return result;
}

Result run_trial(Arena *arena, const Tools *tools, const Recipe *recipe, Program *const *programs,
                 uint32_t count, uint64_t passed)
{
    const char *source = arena_format(arena, "%s/shader", tools->folder);
    const char *module = arena_format(arena, "%s/shader.spv", tools->folder);
    Text text = { .arena = arena };
    print_shader(&text, programs, count);
    write_text(source, text_string(&text));

    bool succeeded;
    const char *messages = run_command(
        arena, recipe_command(arena, tools, recipe, programs[0]->language, source, module), &succeeded);
    if (!succeeded)
        return (Result){ REFUSED, messages, UINT32_MAX };
    FILE *file = fopen(module, "rb");
    Text words = read_stream(arena, file);
    if (file)
        fclose(file);
    uint64_t hash = hash_bytes(words.bytes.items, words.bytes.count);
    if (hash == passed)
        return (Result){ PASSED, .module_hash = hash };
    messages = run_command(arena,
                           arena_format(arena, "'%s' --target-env %s --scalar-block-layout '%s'",
                                        tools->validator, recipe->environment, module),
                           &succeeded);
    if (!succeeded)
        return (Result){ INVALID, messages, UINT32_MAX };
    Result result = run_module(arena, words, programs, count);
    result.module_hash = hash;
    return result;
}
