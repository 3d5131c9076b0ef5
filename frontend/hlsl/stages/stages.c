/* stages.c: the attributes of the entry point, and the calls that belong to one stage. */
#include "frontend/hlsl/stages/interface.h"
#include "spirv_builder/builder.h"
#include "spirv_builder/grammar.h"

enum {
    NO_MODE = UINT16_MAX,
};

/* An attribute with a string has a row for each that it takes. */
static const struct ModeAttribute {
    char name[sizeof "vk::stencil_ref_greater_equal_front"];
    char value[sizeof "fractional_even"];
    uint16_t stages, mode;
} MODE_ATTRIBUTES[] = {
    { "domain", "tri", TESSELLATION_STAGES, SpvExecutionModeTriangles },
    { "domain", "quad", TESSELLATION_STAGES, SpvExecutionModeQuads },
    { "domain", "isoline", TESSELLATION_STAGES, SpvExecutionModeIsolines },
    { "partitioning", "integer", CONTROL_STAGE, SpvExecutionModeSpacingEqual },
    { "partitioning", "fractional_even", CONTROL_STAGE, SpvExecutionModeSpacingFractionalEven },
    { "partitioning", "fractional_odd", CONTROL_STAGE, SpvExecutionModeSpacingFractionalOdd },
    { "outputtopology", "point", CONTROL_STAGE, SpvExecutionModePointMode },
    { "outputtopology", "line", CONTROL_STAGE, NO_MODE },
    { "outputtopology", "triangle_cw", CONTROL_STAGE, SpvExecutionModeVertexOrderCw },
    { "outputtopology", "triangle_ccw", CONTROL_STAGE, SpvExecutionModeVertexOrderCcw },
    { "outputtopology", "point", MESH_STAGE, SpvExecutionModeOutputPoints },
    { "outputtopology", "line", MESH_STAGE, SpvExecutionModeOutputLinesEXT },
    { "outputtopology", "triangle", MESH_STAGE, SpvExecutionModeOutputTrianglesEXT },
    { "earlydepthstencil", "", FRAGMENT_STAGE, SpvExecutionModeEarlyFragmentTests },
    { "vk::post_depth_coverage", "", FRAGMENT_STAGE, SpvExecutionModePostDepthCoverage },
    { "vk::early_and_late_tests", "", FRAGMENT_STAGE, SpvExecutionModeEarlyAndLateFragmentTestsAMD },
    { "vk::depth_unchanged", "", FRAGMENT_STAGE, SpvExecutionModeDepthUnchanged },
    { "vk::stencil_ref_unchanged_front", "", FRAGMENT_STAGE, SpvExecutionModeStencilRefUnchangedFrontAMD },
    { "vk::stencil_ref_greater_equal_front", "", FRAGMENT_STAGE, SpvExecutionModeStencilRefGreaterFrontAMD },
    { "vk::stencil_ref_less_equal_front", "", FRAGMENT_STAGE, SpvExecutionModeStencilRefLessFrontAMD },
    { "vk::stencil_ref_unchanged_back", "", FRAGMENT_STAGE, SpvExecutionModeStencilRefUnchangedBackAMD },
    { "vk::stencil_ref_greater_equal_back", "", FRAGMENT_STAGE, SpvExecutionModeStencilRefGreaterBackAMD },
    { "vk::stencil_ref_less_equal_back", "", FRAGMENT_STAGE, SpvExecutionModeStencilRefLessBackAMD },
    { "waveopsincludehelperlanes", "", FRAGMENT_STAGE, SpvExecutionModeMaximallyReconvergesKHR },
    { "waveopsincludehelperlanes", "", FRAGMENT_STAGE, SpvExecutionModeRequireFullQuadsKHR },
};

bool hlsl_is_function_attribute(const Annotation *attribute)
{
    static const char OTHERS[][sizeof "vk::spvexecutionmode"] = { "shader", "numthreads", "instance",
                                                                  "maxvertexcount", "outputcontrolpoints",
                                                                  "patchconstantfunc", "noinline",
                                                                  "vk::spvexecutionmode",
                                                                  /* Vulkan has no use for these. */
                                                                  "rootsignature", "maxtessfactor" };
    bool is_known = false;
    for (size_t i = 0; i < COUNT_OF(OTHERS); i++)
        is_known |= hlsl_is_attribute(attribute, OTHERS[i]);
    for (size_t i = 0; !is_known && i < COUNT_OF(MODE_ATTRIBUTES); i++)
        is_known = hlsl_is_attribute(attribute, MODE_ATTRIBUTES[i].name);
    return is_known;
}

void hlsl_add_mode(Hlsl *hlsl, SpvExecutionMode mode)
{
    unit_add_mode(hlsl->checker.unit, mode, 0, NULL);
}

void hlsl_add_counted_mode(Hlsl *hlsl, SpvExecutionMode mode, uint32_t count)
{
    unit_add_mode(hlsl->checker.unit, mode, IR_ARGUMENTS(IR_WORD(count)));
}

static void apply_mode_attribute(Hlsl *hlsl, const Annotation *attribute)
{
    Checker *checker = &hlsl->checker;
    const char *value = NULL;
    bool is_known = false;
    if (hlsl_is_attribute(attribute, "vk::spvexecutionmode"))
        hlsl_apply_mode_by_number(hlsl, attribute);
    for (const struct ModeAttribute *row = MODE_ATTRIBUTES; row < MODE_ATTRIBUTES + COUNT_OF(MODE_ATTRIBUTES);
         row++) {
        if (!(row->stages & STAGE_BIT(checker->unit->stage)) || !hlsl_is_attribute(attribute, row->name))
            continue;
        if (row->value[0] && !value && !(value = hlsl_string_argument(hlsl, attribute)))
            return;
        if (value && !hlsl_spells(value, strlen(value), row->value))
            continue;
        is_known = true;
        if (row->mode != NO_MODE && !grammar_find(SpvKindExecutionMode, row->mode))
            diag_error(checker->diags, attribute->position,
                       "'%s' needs a build of sprig with newer SPIRV-Headers", attribute->name->text);
        else if (row->mode != NO_MODE)
            hlsl_add_mode(hlsl, row->mode);
    }
    if (value && !is_known)
        diag_error(checker->diags, attribute->position, "Vulkan has no %s '%s'", attribute->name->text,
                   value);
}

const Annotation *hlsl_required_attribute(Hlsl *hlsl, const char *name)
{
    const HlslFunction *function = hlsl->entry->function;
    const Annotation *attribute = hlsl_find_attribute(function->syntax->annotations, name);
    if (!attribute)
        diag_error(hlsl->checker.diags, function->base.position, "a %s shader needs the attribute [%s]",
                   stage_name(hlsl->checker.unit->stage), name);
    return attribute;
}

static uint32_t positive_argument(Hlsl *hlsl, const Annotation *attribute, uint32_t index)
{
    uint32_t value = 1;
    if (attribute && hlsl_integer_argument(hlsl, attribute, index, &value) && !value)
        diag_error(hlsl->checker.diags, attribute->position, "the argument of '%s' must be positive",
                   attribute->name->text);
    return MAX(value, 1);
}

static void apply_numthreads(Hlsl *hlsl)
{
    Checker *checker = &hlsl->checker;
    const HlslFunction *function = hlsl->entry->function;
    const Annotation *attribute = hlsl_find_attribute(function->syntax->annotations, "numthreads");
    uint32_t *size = hlsl->entry->workgroup_size;
    if (!attribute)
        diag_warning(checker->diags, function->base.position, "without [numthreads], a group has one thread");
    else if (attribute->arguments.count != 3)
        diag_error(checker->diags, attribute->position, "'numthreads' takes three numbers");
    Expr *parts[3];
    for (uint32_t i = 0; i < 3; i++) {
        int64_t value = 1;
        parts[i] =
            attribute && i < attribute->arguments.count
                ? hlsl_check_initializer(hlsl, attribute->arguments.items[i], hlsl_scalar(hlsl, SCALAR_UINT))
                : hlsl_uint(hlsl, 1, 0);
        if (constant_integer(checker, parts[i], true, "the number of threads", &value) &&
            (value < 1 || value > INT32_MAX))
            diag_error(checker->diags, parts[i]->position, "the number of threads must be positive");
        size[i] = (uint32_t)value;
    }
    if (!checker->diags->error_count)
        add_workgroup_size_mode(
            checker,
            make_workgroup_size(checker, (IrInst *[]){ parts[0]->value, parts[1]->value, parts[2]->value }));
}

void hlsl_apply_entry_attributes(Hlsl *hlsl)
{
    Entry *entry = hlsl->entry;
    const Annotation *attributes = entry->function->syntax->annotations;
    Stage stage = hlsl->checker.unit->stage;
    LIST_FOR_EACH (const Annotation, attribute, attributes)
        apply_mode_attribute(hlsl, attribute);
    if (stage == STAGE_FRAGMENT)
        hlsl_add_mode(hlsl, SpvExecutionModeOriginUpperLeft);
    if (stage == STAGE_COMPUTE || stage == STAGE_TASK || stage == STAGE_MESH)
        apply_numthreads(hlsl);
    if (stage == STAGE_MESH)
        hlsl_required_attribute(hlsl, "outputtopology");
    if (stage == STAGE_GEOMETRY)
        hlsl_add_counted_mode(hlsl, SpvExecutionModeInvocations,
                              positive_argument(hlsl, hlsl_find_attribute(attributes, "instance"), 0));
    if (stage == STAGE_GEOMETRY || stage == STAGE_TESS_CONTROL) {
        const char *name = stage == STAGE_GEOMETRY ? "maxvertexcount" : "outputcontrolpoints";
        entry->vertex_count = positive_argument(hlsl, hlsl_required_attribute(hlsl, name), 0);
    }
}

/* Amplification */

/* A groupshared variable becomes the payload itself. Anything else is copied to it. */
static Expr *dispatch_mesh(Hlsl *hlsl, const CallRequest *call)
{
    Checker *checker = &hlsl->checker;
    SourcePosition position = call->position;
    Type *uint = hlsl_scalar(hlsl, SCALAR_UINT);
    hlsl_require_stages(hlsl, TASK_STAGE, call->name->text, position);
    if (!hlsl_expect_arguments(hlsl, call, TYPES(uint, uint, uint, NULL)))
        return make_error(checker, position);
    Expr **arguments = call->arguments.items;
    Expr *payload = arguments[3];
    Expr *barrier = hlsl_instruction(
        hlsl, SpvOpControlBarrier, NULL, position,
        OPERANDS(hlsl_uint(hlsl, SpvScopeWorkgroup, position), hlsl_uint(hlsl, SpvScopeWorkgroup, position),
                 hlsl_uint(hlsl, SpvMemorySemanticsAcquireReleaseMask | SpvMemorySemanticsWorkgroupMemoryMask,
                           position)));
    ExprVec steps = { 0 };
    VEC_PUSH(checker->arena, steps, barrier);
    SpvStorageClass storage =
        payload->kind == EXPR_VARIABLE ? payload->variable->storage : SpvStorageClassMax;
    if (storage != SpvStorageClassWorkgroup && storage != SpvStorageClassTaskPayloadWorkgroupEXT) {
        payload = hlsl_hidden_variable(hlsl, SpvStorageClassTaskPayloadWorkgroupEXT, payload->type, position);
        Expr *copy = make_assignment(checker, TOKEN_ASSIGN, payload, arguments[3], position);
        VEC_PUSH(checker->arena, steps, copy);
    } else if (checker->unit->stage == STAGE_TASK) {
        payload->variable->storage = SpvStorageClassTaskPayloadWorkgroupEXT;
    }
    arguments[3] = hlsl_address(hlsl, payload);
    Expr *emission =
        hlsl_instruction(hlsl, SpvOpEmitMeshTasksEXT, NULL, position, call->arguments.count, arguments);
    VEC_PUSH(checker->arena, steps, emission);
    return hlsl_sequence(hlsl, steps, position);
}

Expr *hlsl_call_stage_function(Hlsl *hlsl, const CallRequest *call)
{

    if (name_is(call->name, "GetAttributeAtVertex"))
        return hlsl_get_attribute_at_vertex(hlsl, call);
    if (name_is(call->name, "DispatchMesh"))
        return dispatch_mesh(hlsl, call);
    if (!name_is(call->name, "SetMeshOutputCounts"))
        return NULL;
    Type *uint = hlsl_scalar(hlsl, SCALAR_UINT);
    if (!hlsl_expect_arguments(hlsl, call, TYPES(uint, uint)))
        return make_error(&hlsl->checker, call->position);
    Expr *const *counts = call->arguments.items;
    hlsl_add_needs(
        hlsl,
        &(StageNeed){ MESH_STAGE, .name = call->name->text, .position = call->position,
                      .vertices = expr_is_known(counts[0]) ? (uint32_t)ir_constant_bits(counts[0]->value) : 0,
                      .primitives =
                          expr_is_known(counts[1]) ? (uint32_t)ir_constant_bits(counts[1]->value) : 0 },
        1);
    return hlsl_instruction(hlsl, SpvOpSetMeshOutputsEXT, NULL, call->position, 2, call->arguments.items);
}
