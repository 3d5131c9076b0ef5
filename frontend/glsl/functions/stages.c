/* stages.c: GLSL's functions for particular stages, and those that give hints or look at the machine. */
#include "frontend/glsl/functions/functions.h"

bool glsl_require_derivatives(Checker *checker, const char *what, SourcePosition position)
{
    static const Availability IN_FRAGMENTS = IN_STAGES(FRAGMENT_STAGE);
    static const Availability IN_WORKGROUPS =
        NEEDS(KHR_compute_shader_derivatives, NV_compute_shader_derivatives);
    bool has_workgroups = STAGE_BIT(checker->unit->stage) & WORKGROUP_STAGES;
    return glsl_require(glsl_of(checker), has_workgroups ? IN_WORKGROUPS : IN_FRAGMENTS, what, position);
}

static Expr *check_interpolant(Checker *checker, Expr *call)
{
    const Expr *interpolant = call->operands[0];
    if (origin_of(interpolant).storage != SpvStorageClassInput)
        return fail_at(checker, interpolant->position, "the first argument of '%s' must be a shader input",
                       called_name(call));
    for (const Expr *part = interpolant; expr_selects_part(part); part = part->operands[0]) {
        if (glsl_of(checker)->is_es && part->kind == EXPR_MEMBER && !part->operands[0]->type->block)
            return fail_at(checker, interpolant->position,
                           "in GLSL ES, '%s' cannot take a member of a struct", called_name(call));
    }
    bool is_component =
        interpolant->kind == EXPR_SWIZZLE ||
        (interpolant->kind == EXPR_INDEX && interpolant->operands[0]->type->kind == TYPE_VECTOR);
    if (is_component && (glsl_of(checker)->is_es || glsl_of(checker)->version < 440))
        return fail_at(checker, interpolant->position,
                       "'%s' takes components of an input only in desktop GLSL 440 and later",
                       called_name(call));
    return call;
}

static Expr *check_explicit_interpolant(Checker *checker, Expr *call)
{
    if (!(origin_of(call->operands[0]).qualifiers & QUALIFIER_BIT(QUALIFIER_EXPLICIT_INTERPOLATION)))
        return fail_at(checker, call->operands[0]->position,
                       "the first argument of '%s' must be an '__explicitInterpAMD' input",
                       called_name(call));
    return call;
}

Expr *glsl_check_outside_of_flow(Checker *checker, Expr *call)
{
    const FunctionContext *context = &checker->context;
    if (!context->function || !name_is(context->function->name, "main"))
        return fail_at(checker, call->position, "'%s' can only be called from 'main'", called_name(call));
    if (context->loop_depth || context->switch_depth || context->branch_depth)
        return fail_at(checker, call->position, "'%s' cannot be called within control flow",
                       called_name(call));
    if (context->has_returned)
        return fail_at(checker, call->position, "'%s' cannot be called after a return", called_name(call));
    return call;
}

static Expr *check_interlock(Checker *checker, Expr *call)
{
    Glsl *glsl = glsl_of(checker);
    bool is_end = overload_of(call)->row->codes[0] == SpvOpEndInvocationInterlockEXT;
    bool is_in_order = glsl->has_begun_interlock == is_end && !glsl->has_ended_interlock;
    *(is_end ? &glsl->has_ended_interlock : &glsl->has_begun_interlock) = true;
    if (!is_in_order)
        return fail_at(checker, call->position, "a shader begins its interlock once, and then ends it once");
    return glsl_check_outside_of_flow(checker, call);
}

/* The one that is used, or else any; null if there is none. */
static Variable *task_payload(const Unit *unit)
{
    Variable *payload = NULL;
    VEC_FOR_EACH (Variable *, global, unit->globals) {
        if ((*global)->storage == SpvStorageClassTaskPayloadWorkgroupEXT && (!payload || (*global)->is_used))
            payload = *global;
    }
    return payload;
}

static IrInst *emit_mesh_tasks(Lowering *lowering, Call *call)
{
    Variable *payload = task_payload(lowering->unit);
    IrArgument arguments[] = { IR_ID(call_argument(call, 0)), IR_ID(call_argument(call, 1)),
                               IR_ID(call_argument(call, 2)),
                               IR_ID(payload ? lower_variable(lowering, payload) : NULL) };
    emit_terminator(lowering, SpvOpEmitMeshTasksEXT, payload ? 4 : 3, arguments);
    return NULL;
}

static Expr *check_abort(Checker *checker, Expr *call)
{
    return call->count ? built_in_check_printf(checker, call) : call;
}

/* The text with its NUL, padded to whole words, as a constant array of bytes. */
static Operand message_text(Lowering *lowering, const char *text)
{
    uint32_t length = (uint32_t)strlen(text), count = length / 4 + 1;
    IrArgument *words = ARENA_ARRAY(lowering->arena, IrArgument, count);
    for (uint32_t i = 0; i < length; i++)
        words[i / 4].word |= (uint32_t)(uint8_t)text[i] << 8 * (i % 4);
    Type *type = type_array(vector_of(lowering, SCALAR_INT8, 1), 4 * count);
    return (Operand){ .type = type,
                      .value =
                          ir_intern(lowering->module, SpvOpConstantDataKHR, lower_type(type), count, words) };
}

/* The message is a struct of the format and the values. The instruction also names it with a layout. */
static IrInst *emit_abort(Lowering *lowering, Call *call)
{
    Operand text = message_text(lowering, call->count ? ir_name(call_argument(call, 0)) : "");
    uint32_t count = MAX(call->count, 1);
    Member *members = ARENA_ARRAY(lowering->arena, Member, count);
    IrInst **values = ARENA_ARRAY(lowering->arena, IrInst *, count);
    for (uint32_t i = 0; i < count; i++) {
        const Operand *operand = i ? &call->operands[i] : &text;
        members[i].type =
            type_is_bool(operand->type) ? type_with_scalar(operand->type, SCALAR_UINT) : operand->type;
        values[i] = emit_conversion(lowering, operand->value, operand->type, members[i].type);
    }
    Type *message = type_new(&lowering->unit->types, TYPE_STRUCT, NULL);
    type_set_members(message, members, count);
    IrInst *stored = lower_stored_type(message, (Layout){ PACKING_SCALAR });
    ir_decorate(lowering->module, ir_operand(stored, 0), IR_WHOLE, SpvDecorationUTFEncodedKHR);
    IrInst *value =
        ir_emit_values(&lowering->builder, SpvOpCompositeConstruct, lower_type(message), count, values);
    emit_terminator(lowering, SpvOpAbortKHR, IR_ARGUMENTS(IR_ID(stored), IR_ID(value)));
    return NULL;
}

/* The numbers of instructions in AMD's extended sets. */
enum { AMD_CUBE_FACE_INDEX = 1, AMD_CUBE_FACE_COORD, AMD_TIME };
enum { AMD_INTERPOLATE_AT_VERTEX = 1 };

/* clang-format off */
#define DERIVATIVE(name, instruction, ...) \
    CALL(name, T, (T), OVER(SHORT_FLOATS), .flags = BUILT_IN_NEEDS_DERIVATIVES, .emit = emit_derivative, \
         OP(instruction), __VA_ARGS__)
#define DERIVATIVE_CONTROL \
    SINCE_OR(450, 0, ARB_derivative_control, NV_compute_shader_derivatives, KHR_compute_shader_derivatives)
#define DERIVATIVES(name, instruction) \
    DERIVATIVE(name, instruction, .needs = NULL), \
    DERIVATIVE(name "Fine", instruction##Fine, DERIVATIVE_CONTROL), \
    DERIVATIVE(name "Coarse", instruction##Coarse, DERIVATIVE_CONTROL)
#define INTERPOLATION(name, list, instruction) \
    CALL(name, T, list, OVER(SHORT_FLOATS), STD(instruction), .check = check_interpolant, \
         .emit = emit_interpolation, .stages = FRAGMENT_STAGE, \
         SINCE_OR(400, 320, ARB_gpu_shader5, OES_shader_multisample_interpolation))
#define INTERLOCK(name, instruction) \
    CALL(name, VOID, (NOTHING), OP(instruction), .check = check_interlock, \
         .stages = FRAGMENT_STAGE, WITH(ARB_fragment_shader_interlock))
#define CLOCK(name, result, scope, extension) \
    CALL(name, result, (NOTHING), OP(ReadClockKHR), .flags = BUILT_IN_APPENDS_CONSTANT, \
         .constant = SpvScope##scope, WITH(extension))
static const BuiltIn ROWS[] = {
    DERIVATIVES("dFdx", DPdx),
    DERIVATIVES("dFdy", DPdy),
    DERIVATIVES("fwidth", Fwidth),
    INTERPOLATION("interpolateAtCentroid", (T | POINTER), InterpolateAtCentroid),
    INTERPOLATION("interpolateAtSample", (T | POINTER, INT), InterpolateAtSample),
    INTERPOLATION("interpolateAtOffset", (T | POINTER, VEC2), InterpolateAtOffset),
    CALL("interpolateAtVertexAMD", T, (T | POINTER, UINT | CONSTANT), OVER(SHORT_FLOATS | WORDS),
         .set = SET_AMD_VERTEX_PARAMETER, CODE(AMD_INTERPOLATE_AT_VERTEX), .check = check_explicit_interpolant,
         .emit = emit_interpolation, .stages = FRAGMENT_STAGE, WITH(AMD_shader_explicit_vertex_parameter)),
    CALL("helperInvocationEXT", BOOL, (NOTHING), OP(IsHelperInvocationEXT), .stages = FRAGMENT_STAGE,
         WITH(EXT_demote_to_helper_invocation)),
    INTERLOCK("beginInvocationInterlockARB", BeginInvocationInterlockEXT),
    INTERLOCK("endInvocationInterlockARB", EndInvocationInterlockEXT),

    CALL("EmitVertex", VOID, (NOTHING), OP(EmitVertex), .stages = GEOMETRY_STAGE),
    CALL("EndPrimitive", VOID, (NOTHING), OP(EndPrimitive), .stages = GEOMETRY_STAGE),
    CALL("EmitStreamVertex", VOID, (INT | CONSTANT), OP(EmitStreamVertex), .stages = GEOMETRY_STAGE,
         SINCE_OR(400, 0, ARB_gpu_shader5)),
    CALL("EndStreamPrimitive", VOID, (INT | CONSTANT), OP(EndStreamPrimitive), .stages = GEOMETRY_STAGE,
         SINCE_OR(400, 0, ARB_gpu_shader5)),

    CALL("EmitMeshTasksEXT", VOID, (UINT, UINT, UINT), .emit = emit_mesh_tasks, .stages = TASK_STAGE,
         WITH(EXT_mesh_shader)),
    CALL("SetMeshOutputsEXT", VOID, (UINT, UINT), OP(SetMeshOutputsEXT), .stages = MESH_STAGE,
         WITH(EXT_mesh_shader)),
    CALL("writePackedPrimitiveIndices4x8NV", VOID, (UINT, UINT), OP(WritePackedPrimitiveIndices4x8NV),
         .stages = MESH_STAGE, WITH(NV_mesh_shader)),

    CALL("debugPrintfEXT", VOID, (ANY, ANY | REPEATED), .set = SET_DEBUG_PRINTF, CODE(DEBUG_PRINTF),
         .check = built_in_check_printf, WITH(EXT_debug_printf)),
    CALL("abortEXT", VOID, (ANY | REPEATED), .check = check_abort, .emit = emit_abort, WITH(EXT_abort)),
    CALL("assumeEXT", VOID, (BOOL), OP(AssumeTrueKHR), WITH(EXT_expect_assume)),
    CALL("expectEXT", T, (T, T), OVER(INTEGERS | BOOLS), OP(ExpectKHR), WITH(EXT_expect_assume)),
    CLOCK("clockARB", ONE(UINT64), Subgroup, ARB_shader_clock),
    CLOCK("clock2x32ARB", UVEC2, Subgroup, ARB_shader_clock),
    CLOCK("clockRealtimeEXT", ONE(UINT64), Device, EXT_shader_realtime_clock),
    CLOCK("clockRealtime2x32EXT", UVEC2, Device, EXT_shader_realtime_clock),
    CALL("timeAMD", ONE(UINT64), (NOTHING), .set = SET_AMD_GCN, CODE(AMD_TIME), WITH(AMD_gcn_shader)),
    CALL("cubeFaceIndexAMD", FLOAT, (VEC3), .set = SET_AMD_GCN, CODE(AMD_CUBE_FACE_INDEX), WITH(AMD_gcn_shader)),
    CALL("cubeFaceCoordAMD", VEC2, (VEC3), .set = SET_AMD_GCN, CODE(AMD_CUBE_FACE_COORD), WITH(AMD_gcn_shader)),
};
/* clang-format on */

const BuiltInTable GLSL_STAGE_FUNCTIONS = TABLE("", ROWS);
