/* reflect.c: what a pipeline must know of a module, read off its IR. */
#include "api/compilation.h"
#include "spirv_builder/types.h"

#include <stdlib.h>

/* A struct that holds another twice, and so on, has exponentially many members in all. */
enum { DEEPEST_STRUCT = 255, MOST_MEMBERS = 1 << 18 };

/* The values of VkDescriptorType. */
enum {
    DESCRIPTOR_SAMPLER,
    DESCRIPTOR_COMBINED_IMAGE_SAMPLER,
    DESCRIPTOR_SAMPLED_IMAGE,
    DESCRIPTOR_STORAGE_IMAGE,
    DESCRIPTOR_UNIFORM_TEXEL_BUFFER,
    DESCRIPTOR_STORAGE_TEXEL_BUFFER,
    DESCRIPTOR_UNIFORM_BUFFER,
    DESCRIPTOR_STORAGE_BUFFER,
    DESCRIPTOR_INPUT_ATTACHMENT = 10,
    DESCRIPTOR_ACCELERATION_STRUCTURE = 1000150000,
};

typedef struct Reflector {
    IrModule *module;
    Arena *arena;
    Diagnostics *diags;
    uint32_t depth, member_count;
} Reflector;

static const char *name_or_empty(const char *name)
{
    return name ? name : "";
}

/* Zero where there is no such decoration. */
static uint32_t decoration_word(const IrInst *target, int32_t member, SpvDecoration kind)
{
    const IrDecoration *decoration = ir_find_decoration(target, member, kind);
    return decoration && decoration->argument_count ? decoration->arguments[0].word : 0;
}

/* That of a constant, the default of a specialization constant, and zero for an expression of those. */
static uint64_t default_bits(const IrInst *constant)
{
    if (constant->op != SpvOpConstant && constant->op != SpvOpSpecConstant)
        return constant->op == SpvOpSpecConstantTrue;
    uint64_t bits =
        ir_word(constant, 0) | (constant->operand_count > 1 ? (uint64_t)ir_word(constant, 1) << 32 : 0);
    return bits & low_bits(ir_scalar_width(constant->type));
}

/* ---- Variables ---- */

static void describe(Reflector *reflector, IrInst *type, sprig_variable *variable);

static void describe_members(Reflector *reflector, IrInst *type, sprig_variable *variable)
{
    uint32_t count = type->operand_count;
    reflector->member_count += count;
    if (++reflector->depth > DEEPEST_STRUCT || reflector->member_count > MOST_MEMBERS)
        diag_fatal(reflector->diags, 0, "the structs are too deep or too large to reflect");
    sprig_variable *members = ARENA_ARRAY(reflector->arena, sprig_variable, count);
    for (int32_t i = 0; i < (int32_t)count; i++) {
        sprig_variable *member = &members[i];
        member->name = name_or_empty(ir_member_name(type, (uint32_t)i));
        member->offset = decoration_word(type, i, SpvDecorationOffset);
        member->matrix_stride = decoration_word(type, i, SpvDecorationMatrixStride);
        member->is_row_major = ir_find_decoration(type, i, SpvDecorationRowMajor);
        describe(reflector, ir_operand(type, (uint32_t)i), member);
        if (ir_find_decoration(type, i, SpvDecorationOffset))
            variable->size = MAX(variable->size, member->offset + member->size);
        else
            member->size = 0;
    }
    variable->members = members;
    variable->member_count = count;
    reflector->depth--;
}

static uint32_t size_of_plain(IrInst *type, const sprig_variable *variable)
{
    if (type->op == SpvOpTypeMatrix)
        return variable->matrix_stride *
               ir_element_count(variable->is_row_major ? ir_element_type(type, 0) : type);
    if (type->op == SpvOpTypePointer)
        return sizeof(uint64_t);
    SpvOp scalar = ir_scalar_type(type)->op;
    bool is_number = scalar == SpvOpTypeInt || scalar == SpvOpTypeFloat;
    return is_number ? ir_component_count(type) * ir_scalar_width(type) / 8 : 0;
}

static void describe(Reflector *reflector, IrInst *type, sprig_variable *variable)
{
    VEC(uint32_t) dimensions = { 0 };
    IrInst *element = type;
    for (; ir_is_array_type(element); element = ir_operand(element, 0)) {
        bool is_sized = element->op == SpvOpTypeArray;
        VEC_PUSH(reflector->arena, dimensions, is_sized ? (uint32_t)default_bits(ir_operand(element, 1)) : 0);
    }
    variable->dimensions = dimensions.items;
    variable->dimension_count = dimensions.count;
    variable->type = glsl_name_of_type(reflector->arena, element);
    if (element->op == SpvOpTypeStruct)
        describe_members(reflector, element, variable);
    else
        variable->size = size_of_plain(element, variable);
    variable->array_stride = decoration_word(type, IR_WHOLE, SpvDecorationArrayStride);
    if (dimensions.count && variable->array_stride)
        variable->size = dimensions.items[0] * variable->array_stride;
}

static sprig_variable describe_global(Reflector *reflector, const IrInst *global)
{
    sprig_variable variable = { .name = name_or_empty(ir_name(global)) };
    describe(reflector, ir_pointee(global->type), &variable);
    return variable;
}

/* ---- Bindings ---- */

static uint32_t descriptor_type(const IrInst *variable)
{
    const IrInst *type = ir_without_arrays(ir_pointee(variable->type));
    if (type->op == SpvOpTypeSampler)
        return DESCRIPTOR_SAMPLER;
    if (type->op == SpvOpTypeAccelerationStructureKHR)
        return DESCRIPTOR_ACCELERATION_STRUCTURE;
    if (type->op != SpvOpTypeImage && type->op != SpvOpTypeSampledImage) {
        bool is_storage = ir_storage_class(variable->type) == SpvStorageClassStorageBuffer ||
                          ir_find_decoration(type, IR_WHOLE, SpvDecorationBufferBlock);
        return is_storage ? DESCRIPTOR_STORAGE_BUFFER : DESCRIPTOR_UNIFORM_BUFFER;
    }
    const IrInst *image = type->op == SpvOpTypeImage ? type : ir_operand(type, 0);
    bool is_storage = ir_is_storage_image(image);
    if (ir_word(image, IMAGE_DIM) == SpvDimSubpassData)
        return DESCRIPTOR_INPUT_ATTACHMENT;
    if (ir_word(image, IMAGE_DIM) == SpvDimBuffer)
        return is_storage ? DESCRIPTOR_STORAGE_TEXEL_BUFFER : DESCRIPTOR_UNIFORM_TEXEL_BUFFER;
    if (image != type)
        return DESCRIPTOR_COMBINED_IMAGE_SAMPLER;
    return is_storage ? DESCRIPTOR_STORAGE_IMAGE : DESCRIPTOR_SAMPLED_IMAGE;
}

/* qsort is not stable, and aliases share a binding: the index settles their order. */
typedef struct Ranked {
    uint64_t rank;
    const IrInst *variable;
} Ranked;

typedef VEC(Ranked) Ranking;

static int compare_ranks(const void *left, const void *right)
{
    const Ranked *a = left;
    const Ranked *b = right;
    if (a->rank != b->rank)
        return a->rank < b->rank ? -1 : 1;
    return (a->variable->index > b->variable->index) - (a->variable->index < b->variable->index);
}

static void add_ranked(Arena *arena, Ranking *ranking, const IrInst *variable, uint32_t major, uint32_t minor)
{
    VEC_PUSH(arena, *ranking, (Ranked){ (uint64_t)major << 32 | minor, variable });
}

static void sort_ranking(Ranking ranking)
{
    if (ranking.count)
        qsort(ranking.items, ranking.count, sizeof(Ranked), compare_ranks);
}

static void reflect_resources(Reflector *reflector, sprig_reflection *reflection)
{
    Ranking ranking = { 0 };
    VEC(sprig_variable) push_constants = { 0 };
    IR_FOR_EACH_GLOBAL (global, reflector->module) {
        if (global->op != SpvOpVariable)
            continue;
        if (ir_storage_class(global->type) == SpvStorageClassPushConstant)
            VEC_PUSH(reflector->arena, push_constants, describe_global(reflector, global));
        else if (ir_find_decoration(global, IR_WHOLE, SpvDecorationBinding))
            add_ranked(reflector->arena, &ranking, global,
                       decoration_word(global, IR_WHOLE, SpvDecorationDescriptorSet),
                       decoration_word(global, IR_WHOLE, SpvDecorationBinding));
    }
    sort_ranking(ranking);
    sprig_binding *bindings = ARENA_ARRAY(reflector->arena, sprig_binding, ranking.count);
    VEC_FOR_EACH (Ranked, ranked, ranking) {
        bindings[reflection->binding_count++] =
            (sprig_binding){ describe_global(reflector, ranked->variable), (uint32_t)(ranked->rank >> 32),
                             (uint32_t)ranked->rank, descriptor_type(ranked->variable) };
    }
    reflection->bindings = bindings;
    reflection->push_constants = push_constants.items;
    reflection->push_constant_count = push_constants.count;
}

/* ---- Entry points ---- */

/* A block may have its locations on its members. Null for a built-in. */
static const IrDecoration *find_location(const IrInst *variable)
{
    const IrDecoration *location = ir_find_decoration(variable, IR_WHOLE, SpvDecorationLocation);
    return location
               ? location
               : ir_find_decoration(ir_without_arrays(ir_pointee(variable->type)), 0, SpvDecorationLocation);
}

static const sprig_location *reflect_locations(Reflector *reflector, const IrEntryPoint *entry,
                                               SpvStorageClass storage, size_t *count)
{
    Ranking ranking = { 0 };
    VEC_FOR_EACH (IrInst *, item, entry->interface) {
        const IrInst *variable = *item;
        if (variable->op == SpvOpVariable && ir_storage_class(variable->type) == storage &&
            find_location(variable))
            add_ranked(reflector->arena, &ranking, variable, find_location(variable)->arguments[0].word,
                       decoration_word(variable, IR_WHOLE, SpvDecorationComponent));
    }
    sort_ranking(ranking);
    sprig_location *locations = ARENA_ARRAY(reflector->arena, sprig_location, ranking.count);
    VEC_FOR_EACH (Ranked, ranked, ranking) {
        locations[(*count)++] = (sprig_location){ describe_global(reflector, ranked->variable),
                                                  (uint32_t)(ranked->rank >> 32), (uint32_t)ranked->rank };
    }
    return locations;
}

static sprig_stage stage_of_model(SpvExecutionModel model)
{
    if (model <= SpvExecutionModelGLCompute)
        return (sprig_stage)(SPRIG_STAGE_VERTEX + model);
    if (model >= SpvExecutionModelRayGenerationKHR && model <= SpvExecutionModelCallableKHR)
        return (sprig_stage)(SPRIG_STAGE_RAY_GENERATION + model - SpvExecutionModelRayGenerationKHR);
    if (model == SpvExecutionModelTaskEXT || model == SpvExecutionModelTaskNV)
        return SPRIG_STAGE_TASK;
    bool is_mesh = model == SpvExecutionModelMeshEXT || model == SpvExecutionModelMeshNV;
    return is_mesh ? SPRIG_STAGE_MESH : SPRIG_STAGE_AUTOMATIC;
}

static void reflect_workgroup_size(IrModule *module, const IrEntryPoint *entry, uint32_t size[3])
{
    VEC_FOR_EACH (IrExecutionMode, mode, entry->modes) {
        bool is_size = mode->mode == SpvExecutionModeLocalSize || mode->mode == SpvExecutionModeLocalSizeId;
        for (uint32_t i = 0; is_size && i < MIN(mode->argument_count, 3); i++) {
            IrArgument argument = mode->arguments[i];
            size[i] = argument.value ? (uint32_t)default_bits(argument.value) : argument.word;
        }
    }
    /* A constant that is decorated WorkgroupSize overrides the mode. */
    IR_FOR_EACH_GLOBAL (global, module) {
        bool is_composite = global->op == SpvOpConstantComposite || global->op == SpvOpSpecConstantComposite;
        if (is_composite &&
            decoration_word(global, IR_WHOLE, SpvDecorationBuiltIn) == SpvBuiltInWorkgroupSize) {
            for (uint32_t i = 0; i < MIN(global->operand_count, 3); i++)
                size[i] = (uint32_t)default_bits(ir_operand(global, i));
        }
    }
}

static sprig_entry_point reflect_entry_point(Reflector *reflector, const IrEntryPoint *entry)
{
    sprig_entry_point point = { .name = entry->name, .stage = stage_of_model(entry->model) };
    if (point.stage >= SPRIG_STAGE_COMPUTE && point.stage <= SPRIG_STAGE_MESH)
        reflect_workgroup_size(reflector->module, entry, point.workgroup_size);
    point.inputs = reflect_locations(reflector, entry, SpvStorageClassInput, &point.input_count);
    point.outputs = reflect_locations(reflector, entry, SpvStorageClassOutput, &point.output_count);
    return point;
}

/* ---- Specialization constants ---- */

static sprig_spec_constant reflect_spec_constant(Arena *arena, IrInst *constant)
{
    IrInst *type = constant->type;
    uint64_t bits = default_bits(constant);
    uint32_t width = type->op == SpvOpTypeBool ? 32 : ir_scalar_width(type);
    Text text = { .arena = arena };
    if (type->op == SpvOpTypeBool)
        text_add(&text, bits ? "true" : "false");
    else if (type->op == SpvOpTypeFloat)
        float_print(&text, bits, ir_float_format(type));
    else if (ir_word(type, 1))
        text_format(&text, "%lld", (long long)extend_sign(bits, width));
    else
        text_format(&text, "%llu", (unsigned long long)bits);
    return (sprig_spec_constant){ name_or_empty(ir_name(constant)),
                                  glsl_name_of_type(arena, type),
                                  decoration_word(constant, IR_WHOLE, SpvDecorationSpecId),
                                  width / 8,
                                  bits,
                                  text_string(&text) };
}

const sprig_reflection *reflect_module(IrModule *module, Arena *arena, Diagnostics *diags)
{
    Reflector reflector = { module, arena, diags };
    sprig_reflection *reflection = ARENA_NEW(arena, sprig_reflection);
    reflect_resources(&reflector, reflection);

    sprig_entry_point *points = ARENA_ARRAY(arena, sprig_entry_point, module->entry_points.count);
    VEC_FOR_EACH (IrEntryPoint *, entry, module->entry_points)
        points[reflection->entry_point_count++] = reflect_entry_point(&reflector, *entry);
    reflection->entry_points = points;

    VEC(sprig_spec_constant) constants = { 0 };
    IR_FOR_EACH_GLOBAL (global, module) {
        bool is_scalar = global->op >= SpvOpSpecConstantTrue && global->op <= SpvOpSpecConstant;
        if (is_scalar && ir_find_decoration(global, IR_WHOLE, SpvDecorationSpecId))
            VEC_PUSH(arena, constants, reflect_spec_constant(arena, global));
    }
    reflection->spec_constants = constants.items;
    reflection->spec_constant_count = constants.count;
    return reflection;
}
