/* varyings.c: inputs and outputs: the types that they may have, and their arrays of vertices. */
#include "frontend/glsl/declarations/declarations.h"
#include "frontend/glsl/interface/interface.h"
#include "frontend/glsl/types/types.h"

enum { VERTICES_OF_A_TRIANGLE = 3 };

static bool is_per_primitive(const Variable *variable)
{
    const Type *held = type_innermost(variable->type);
    for (uint32_t i = 0; held->block && i < held->count; i++) {
        if (has_qualifier(&held->members[i].qualifiers, QUALIFIER_PER_PRIMITIVE))
            return true;
    }
    return has_qualifier(&variable->qualifiers, QUALIFIER_PER_PRIMITIVE);
}

bool glsl_is_arrayed(const Glsl *glsl, const Variable *variable)
{
    uint32_t stage = STAGE_BIT(glsl_stage(glsl));
    if (has_qualifier(&variable->qualifiers, QUALIFIER_PATCH) ||
        has_qualifier(&variable->qualifiers, QUALIFIER_PER_TASK))
        return false;
    if (variable->storage == SpvStorageClassInput)
        return stage & AFTER_VERTEX_STAGES || has_qualifier(&variable->qualifiers, QUALIFIER_PER_VERTEX);
    return variable->storage == SpvStorageClassOutput && stage & (CONTROL_STAGE | MESH_STAGE);
}

/* Zero if none has been chosen. */
static uint32_t vertices_of(StageChoice primitive)
{
    return primitive.layout ? primitive.layout->least : 0;
}

/* Zero until a layout qualifier has told. */
static uint32_t arrayed_size(const Glsl *glsl, const Variable *variable)
{
    const StageChoice *chosen = glsl->interface->chosen;
    if (variable->storage == SpvStorageClassInput) {
        if (glsl_stage(glsl) == STAGE_GEOMETRY)
            return vertices_of(chosen[GROUP_INPUT_PRIMITIVE]);
        return glsl_stage(glsl) == STAGE_FRAGMENT ? VERTICES_OF_A_TRIANGLE : MAX_PATCH_VERTICES;
    }
    /* NVIDIA's list of indices is flat. */
    if (variable->qualifiers.settings[SETTING_BUILT_IN] == SpvBuiltInPrimitiveIndicesNV)
        return chosen[GROUP_PRIMITIVES].value * vertices_of(chosen[GROUP_OUTPUT_PRIMITIVE]);
    bool lists_indices = has_setting(&variable->qualifiers, SETTING_BUILT_IN);
    return chosen[lists_indices || is_per_primitive(variable) ? GROUP_PRIMITIVES : GROUP_VERTICES].value;
}

/* False if the size is not known yet. */
static bool fit(Glsl *glsl, Variable *variable, SourcePosition position)
{
    Type *array = variable->type;
    uint32_t size = arrayed_size(glsl, variable);
    if (!size)
        return false;
    bool may_be_smaller = variable->storage == SpvStorageClassInput && glsl_stage(glsl) != STAGE_GEOMETRY;
    if (array->sizing == ARRAY_UNSIZED)
        glsl_size_array(glsl, array, size, position);
    else if (may_be_smaller ? array->count > size : array->count != size)
        GLSL_ERROR(glsl, position, "'%s' has %u elements, but this shader needs %u", variable->name->text,
                   array->count, size);
    return true;
}

void glsl_fit_arrayed(Glsl *glsl, SourcePosition position)
{
    VariableVec *waiting = &glsl->interface->arrayed;
    uint32_t kept = 0;
    VEC_FOR_EACH (Variable *, variable, *waiting) {
        if (!fit(glsl, *variable, position))
            waiting->items[kept++] = *variable;
    }
    waiting->count = kept;
}

bool glsl_admit_arrayed(Glsl *glsl, Variable *variable)
{
    if (variable->type->kind != TYPE_ARRAY) {
        GLSL_ERROR(glsl, variable->position,
                   "in a %s shader this must be an array, with an element for each vertex or primitive",
                   stage_name(glsl_stage(glsl)));
        return false;
    }
    if (!fit(glsl, variable, variable->position))
        VEC_PUSH(glsl->checker.arena, glsl->interface->arrayed, variable);
    return true;
}

enum {
    INTEGERS = TYPE_HOLDS(SCALAR_UINT64 + 1) - TYPE_HOLDS(SCALAR_INT8),
    LONG_SCALARS = TYPE_HOLDS(SCALAR_DOUBLE) | TYPE_HOLDS(SCALAR_INT64) | TYPE_HOLDS(SCALAR_UINT64),
};

/* Vertex inputs and fragment outputs face the fixed parts of the pipeline, and not another shader. */
static const char *problem_at_pipeline_end(const Glsl *glsl, const Variable *variable, uint32_t contents,
                                           uint32_t flags)
{
    static const Availability DOUBLE_ATTRIBUTES = CORE(410, 0, ARB_vertex_attrib_64bit);
    if (variable->type->contents & TYPE_HOLDS_STRUCT)
        return "a vertex input or a fragment output cannot be a struct or a block";
    if (flags & (INTERPOLATION_QUALIFIERS | AUXILIARY_QUALIFIERS))
        return "a vertex input or a fragment output is not interpolated";
    if (variable->storage == SpvStorageClassOutput && contents & (TYPE_HOLDS_MATRIX | LONG_SCALARS))
        return "a fragment output cannot be a matrix, or have 64 bits";
    if (contents & TYPE_HOLDS(SCALAR_DOUBLE) && !glsl_has_feature(glsl, DOUBLE_ATTRIBUTES))
        return "a vertex input of doubles needs #version 410 or #extension GL_ARB_vertex_attrib_64bit";
    return NULL;
}

/* Of the variable, or of one member of its block. */
static const char *type_problem(const Glsl *glsl, const Variable *variable, uint32_t contents, uint32_t flags)
{
    Stage stage = glsl_stage(glsl);
    bool is_input = variable->storage == SpvStorageClassInput;
    if (contents & TYPE_HOLDS(SCALAR_BOOL))
        return "an input or output cannot be or hold a bool";
    if (contents & (UNCOMPUTED_FLOATS | TYPE_HOLDS_POINTER))
        return "an input or output cannot be or hold a reference, a bfloat16 or an 8-bit float";
    if (stage == (is_input ? STAGE_VERTEX : STAGE_FRAGMENT))
        return problem_at_pipeline_end(glsl, variable, contents, flags);
    uint32_t uninterpolated = QUALIFIER_BIT(QUALIFIER_FLAT) |
                              QUALIFIER_RANGE(QUALIFIER_EXPLICIT_INTERPOLATION, QUALIFIER_PER_VERTEX);
    if (stage == STAGE_FRAGMENT && contents & (INTEGERS | LONG_SCALARS) && !(flags & uninterpolated))
        return "a fragment input of integers or doubles must be 'flat'";
    if (flags & QUALIFIER_BIT(QUALIFIER_PATCH) && is_input != (stage == STAGE_TESS_EVALUATION))
        return "'patch' is for the outputs of tessellation control and the inputs of tessellation evaluation";
    return NULL;
}

static bool has_sound_types(Glsl *glsl, const Variable *variable)
{
    const Type *held = type_innermost(variable->type);
    const Member own = { variable->name, variable->type, variable->position, variable->qualifiers };
    const Member *members = held->block ? held->members : &own;
    for (const Member *member = members; member < members + (held->block ? held->count : 1); member++) {
        const char *problem = type_problem(glsl, variable, member->type->contents, member->qualifiers.flags);
        if (problem && !has_setting(&member->qualifiers, SETTING_BUILT_IN)) {
            GLSL_ERROR(glsl, member->position, "%s", problem);
            return false;
        }
    }
    return true;
}

static bool stage_has_varyings(Stage stage, SpvStorageClass storage)
{
    if (stage == STAGE_MESH)
        return storage == SpvStorageClassOutput;
    return !(STAGE_BIT(stage) & (RAY_STAGES | WORKGROUP_STAGES));
}

void glsl_admit_varying(Glsl *glsl, Variable *variable)
{
    if (has_qualifier(&variable->qualifiers, QUALIFIER_PER_TASK) ||
        has_setting(&variable->qualifiers, SETTING_BUILT_IN))
        return;
    if (!stage_has_varyings(glsl_stage(glsl), variable->storage)) {
        GLSL_ERROR(glsl, variable->position, "%s shaders cannot declare '%s' variables",
                   stage_name(glsl_stage(glsl)), glsl_storage_name(variable->storage));
        return;
    }
    if (!has_sound_types(glsl, variable) ||
        (glsl_is_arrayed(glsl, variable) && !glsl_admit_arrayed(glsl, variable)))
        return;
    if (variable->storage == SpvStorageClassOutput)
        glsl_admit_output(glsl, variable);
    glsl_locate_varying(glsl, variable);
}
