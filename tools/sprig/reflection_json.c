/* reflection_json.c: what `sprig reflect` prints. docs/command-line.md describes it. */
#include "support/json.h"
#include "tools/sprig/job.h"

static const char *descriptor_name(uint32_t type)
{
    static const char *const names[] = {
        "sampler",        "combined_image_sampler", "sampled_image",
        "storage_image",  "uniform_texel_buffer",   "storage_texel_buffer",
        "uniform_buffer", "storage_buffer",         [10] = "input_attachment"
    };
    return type < COUNT_OF(names) ? names[type] : "acceleration_structure";
}

static void write_unless_zero(JsonWriter *json, const char *key, uint32_t value)
{
    if (value)
        json_number(json, key, value);
}

static void write_numbers(JsonWriter *json, const char *key, const uint32_t *numbers, size_t count)
{
    json_open(json, key, '[');
    for (size_t i = 0; i < count; i++)
        json_number(json, NULL, numbers[i]);
    json_close(json, ']');
}

/* Ends an object that holds what comes first. Sizes and offsets mean something only in memory. */
static void finish_variable(JsonWriter *json, const sprig_variable *variable, bool is_in_memory)
{
    json_string(json, "name", variable->name);
    json_string(json, "type", variable->type);
    if (variable->dimension_count)
        write_numbers(json, "array", variable->dimensions, variable->dimension_count);
    if (is_in_memory)
        json_number(json, "size", variable->size);
    write_unless_zero(json, "array_stride", variable->array_stride);
    write_unless_zero(json, "matrix_stride", variable->matrix_stride);
    if (variable->matrix_stride)
        json_literal(json, "row_major", variable->is_row_major ? "true" : "false");
    if (variable->member_count) {
        json_open(json, "members", '[');
        for (size_t i = 0; i < variable->member_count; i++) {
            json_open(json, NULL, '{');
            if (is_in_memory)
                json_number(json, "offset", variable->members[i].offset);
            finish_variable(json, &variable->members[i], is_in_memory);
        }
        json_close(json, ']');
    }
    json_close(json, '}');
}

static void write_locations(JsonWriter *json, const char *key, const sprig_location *locations, size_t count)
{
    json_open(json, key, '[');
    for (size_t i = 0; i < count; i++) {
        json_open(json, NULL, '{');
        json_number(json, "location", locations[i].location);
        write_unless_zero(json, "component", locations[i].component);
        finish_variable(json, &locations[i].variable, false);
    }
    json_close(json, ']');
}

static void write_entry_point(JsonWriter *json, const sprig_entry_point *entry)
{
    const char *stage = sprig_stage_name(entry->stage);
    json_open(json, NULL, '{');
    json_string(json, "name", entry->name);
    if (stage)
        json_string(json, "stage", stage);
    else
        json_literal(json, "stage", "null");
    if (entry->workgroup_size[0])
        write_numbers(json, "workgroup_size", entry->workgroup_size, COUNT_OF(entry->workgroup_size));
    write_locations(json, "inputs", entry->inputs, entry->input_count);
    write_locations(json, "outputs", entry->outputs, entry->output_count);
    json_close(json, '}');
}

static void write_binding(JsonWriter *json, const sprig_binding *binding)
{
    json_open(json, NULL, '{');
    json_number(json, "set", binding->set);
    json_number(json, "binding", binding->binding);
    json_string(json, "descriptor", descriptor_name(binding->descriptor_type));
    finish_variable(json, &binding->variable, binding->variable.member_count);
}

static void write_spec_constant(JsonWriter *json, const sprig_spec_constant *constant)
{
    /* JSON has no number for an infinity or a NaN, which are the only defaults in hexadecimal. */
    bool is_finite = !strchr(constant->default_text, 'x');
    json_open(json, NULL, '{');
    json_number(json, "id", constant->id);
    json_string(json, "name", constant->name);
    json_string(json, "type", constant->type);
    (is_finite ? json_literal : json_string)(json, "default", constant->default_text);
    json_close(json, '}');
}

Bytes format_reflection(Arena *arena, const sprig_reflection *reflection)
{
    JsonWriter json = { .text.arena = arena };
    json_open(&json, NULL, '{');
    json_open(&json, "entry_points", '[');
    for (size_t i = 0; i < reflection->entry_point_count; i++)
        write_entry_point(&json, &reflection->entry_points[i]);
    json_close(&json, ']');
    json_open(&json, "bindings", '[');
    for (size_t i = 0; i < reflection->binding_count; i++)
        write_binding(&json, &reflection->bindings[i]);
    json_close(&json, ']');
    json_open(&json, "push_constants", '[');
    for (size_t i = 0; i < reflection->push_constant_count; i++) {
        json_open(&json, NULL, '{');
        finish_variable(&json, &reflection->push_constants[i], true);
    }
    json_close(&json, ']');
    json_open(&json, "specialization_constants", '[');
    for (size_t i = 0; i < reflection->spec_constant_count; i++)
        write_spec_constant(&json, &reflection->spec_constants[i]);
    json_close(&json, ']');
    json_close(&json, '}');
    text_add_char(&json.text, '\n');
    return bytes_of_text(&json.text);
}
