/* reflection_json.c: what `sprig reflect` prints. docs/command-line.md describes it. */
#include "tools/sprig/job.h"

#include <jansson.h>
#include <stdlib.h>

static const char *descriptor_name(uint32_t type)
{
    static const char *const names[] = {
        "sampler",        "combined_image_sampler", "sampled_image",
        "storage_image",  "uniform_texel_buffer",   "storage_texel_buffer",
        "uniform_buffer", "storage_buffer",         [10] = "input_attachment"
    };
    return type < COUNT_OF(names) ? names[type] : "acceleration_structure";
}

/* JSON holds only UTF-8, and a name in a module may be any bytes. */
static json_t *name_json(const char *name)
{
    json_t *string = json_string(name);
    return string ? string : json_null();
}

static void set_unless_zero(json_t *object, const char *key, uint32_t value)
{
    if (value)
        json_object_set_new(object, key, json_integer(value));
}

static json_t *numbers_json(const uint32_t *numbers, size_t count)
{
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(array, json_integer(numbers[i]));
    return array;
}

/* Adds to an object that holds what comes first. Sizes and offsets mean something only in memory. */
static json_t *add_variable(json_t *object, const sprig_variable *variable, bool is_in_memory)
{
    json_object_set_new(object, "name", name_json(variable->name));
    json_object_set_new(object, "type", name_json(variable->type));
    if (variable->dimension_count)
        json_object_set_new(object, "array", numbers_json(variable->dimensions, variable->dimension_count));
    if (is_in_memory)
        json_object_set_new(object, "size", json_integer(variable->size));
    set_unless_zero(object, "array_stride", variable->array_stride);
    set_unless_zero(object, "matrix_stride", variable->matrix_stride);
    if (variable->matrix_stride)
        json_object_set_new(object, "row_major", json_boolean(variable->is_row_major));
    if (!variable->member_count)
        return object;
    json_t *members = json_array();
    for (const sprig_variable *member = variable->members;
         member < variable->members + variable->member_count; member++) {
        json_t *start =
            is_in_memory ? json_pack("{sI}", "offset", (json_int_t)member->offset) : json_object();
        json_array_append_new(members, add_variable(start, member, is_in_memory));
    }
    json_object_set_new(object, "members", members);
    return object;
}

static json_t *locations_json(const sprig_location *locations, size_t count)
{
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++) {
        json_t *start = json_pack("{sI}", "location", (json_int_t)locations[i].location);
        set_unless_zero(start, "component", locations[i].component);
        json_array_append_new(array, add_variable(start, &locations[i].variable, false));
    }
    return array;
}

static json_t *entry_point_json(const sprig_entry_point *entry)
{
    return json_pack("{so ss? so* so so}", "name", name_json(entry->name), "stage",
                     sprig_stage_name(entry->stage), "workgroup_size",
                     entry->workgroup_size[0] ? numbers_json(entry->workgroup_size, 3) : NULL, "inputs",
                     locations_json(entry->inputs, entry->input_count), "outputs",
                     locations_json(entry->outputs, entry->output_count));
}

static json_t *binding_json(const sprig_binding *binding)
{
    json_t *start =
        json_pack("{sI sI ss}", "set", (json_int_t)binding->set, "binding", (json_int_t)binding->binding,
                  "descriptor", descriptor_name(binding->descriptor_type));
    return add_variable(start, &binding->variable, binding->variable.member_count);
}

/* A default that is no JSON number, such as an infinity or an integer above 2^63, stays a string. */
static json_t *spec_constant_json(const sprig_spec_constant *constant)
{
    json_t *value = json_loads(constant->default_text, JSON_DECODE_ANY, NULL);
    return json_pack("{sI so ss so}", "id", (json_int_t)constant->id, "name", name_json(constant->name),
                     "type", constant->type, "default", value ? value : json_string(constant->default_text));
}

Bytes format_reflection(Arena *arena, const sprig_reflection *reflection)
{
    json_t *entry_points = json_array();
    for (size_t i = 0; i < reflection->entry_point_count; i++)
        json_array_append_new(entry_points, entry_point_json(&reflection->entry_points[i]));
    json_t *bindings = json_array();
    for (size_t i = 0; i < reflection->binding_count; i++)
        json_array_append_new(bindings, binding_json(&reflection->bindings[i]));
    json_t *push_constants = json_array();
    for (size_t i = 0; i < reflection->push_constant_count; i++)
        json_array_append_new(push_constants,
                              add_variable(json_object(), &reflection->push_constants[i], true));
    json_t *constants = json_array();
    for (size_t i = 0; i < reflection->spec_constant_count; i++)
        json_array_append_new(constants, spec_constant_json(&reflection->spec_constants[i]));

    json_t *root = json_pack("{so so so so}", "entry_points", entry_points, "bindings", bindings,
                             "push_constants", push_constants, "specialization_constants", constants);
    char *dumped = json_dumps(root, JSON_INDENT(2));
    const char *text = arena_format(arena, "%s\n", dumped);
    free(dumped);
    json_decref(root);
    return bytes_of(text);
}
