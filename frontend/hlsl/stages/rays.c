/* rays.c: ray tracing and ray queries. */
#include "frontend/hlsl/rules.h"

typedef enum { NOTHING, BOOL, UINT, UINT3, FLOAT, FLOAT2, FLOAT3, FLOAT4X3, FLOAT3X4 } Shape;

/* SPIR-V has only the float4x3, so a float3x4 is that and a transposition. */
static Type *type_of(Hlsl *hlsl, Shape shape)
{
    static const uint8_t SHAPES[][3] = {
        [BOOL] = { SCALAR_BOOL },
        [UINT] = { SCALAR_UINT },
        [UINT3] = { SCALAR_UINT, 0, 3 },
        [FLOAT] = { SCALAR_FLOAT },
        [FLOAT2] = { SCALAR_FLOAT, 0, 2 },
        [FLOAT3] = { SCALAR_FLOAT, 0, 3 },
        [FLOAT4X3] = { SCALAR_FLOAT, 4, 3 },
        [FLOAT3X4] = { SCALAR_FLOAT, 4, 3 },
    };
    return shape == NOTHING ? NULL : hlsl_shaped(hlsl, SHAPES[shape][0], SHAPES[shape][1], SHAPES[shape][2]);
}

static Expr *as_shape(Hlsl *hlsl, Expr *value, Shape shape)
{
    if (shape != FLOAT3X4)
        return value;
    return hlsl_instruction(hlsl, SpvOpTranspose, hlsl_shaped(hlsl, SCALAR_FLOAT, 3, 4), value->position,
                            OPERANDS(value));
}

static const struct SystemValue {
    char name[sizeof "DispatchRaysDimensions"];
    uint8_t shape;
    uint16_t built_in, stages;
} SYSTEM_VALUES[] = {
    { "DispatchRaysIndex", UINT3, SpvBuiltInLaunchIdKHR, RAY_STAGES },
    { "DispatchRaysDimensions", UINT3, SpvBuiltInLaunchSizeKHR, RAY_STAGES },
    { "WorldRayOrigin", FLOAT3, SpvBuiltInWorldRayOriginKHR, INCOMING_RAY_STAGES },
    { "WorldRayDirection", FLOAT3, SpvBuiltInWorldRayDirectionKHR, INCOMING_RAY_STAGES },
    { "RayTMin", FLOAT, SpvBuiltInRayTminKHR, INCOMING_RAY_STAGES },
    { "RayTCurrent", FLOAT, SpvBuiltInRayTmaxKHR, INCOMING_RAY_STAGES },
    { "RayFlags", UINT, SpvBuiltInIncomingRayFlagsKHR, INCOMING_RAY_STAGES },
    { "InstanceIndex", UINT, SpvBuiltInInstanceId, CANDIDATE_STAGES },
    { "InstanceID", UINT, SpvBuiltInInstanceCustomIndexKHR, CANDIDATE_STAGES },
    { "GeometryIndex", UINT, SpvBuiltInRayGeometryIndexKHR, CANDIDATE_STAGES },
    { "PrimitiveIndex", UINT, SpvBuiltInPrimitiveId, CANDIDATE_STAGES },
    { "ObjectRayOrigin", FLOAT3, SpvBuiltInObjectRayOriginKHR, CANDIDATE_STAGES },
    { "ObjectRayDirection", FLOAT3, SpvBuiltInObjectRayDirectionKHR, CANDIDATE_STAGES },
    { "ObjectToWorld", FLOAT3X4, SpvBuiltInObjectToWorldKHR, CANDIDATE_STAGES },
    { "ObjectToWorld3x4", FLOAT3X4, SpvBuiltInObjectToWorldKHR, CANDIDATE_STAGES },
    { "ObjectToWorld4x3", FLOAT4X3, SpvBuiltInObjectToWorldKHR, CANDIDATE_STAGES },
    { "WorldToObject", FLOAT3X4, SpvBuiltInWorldToObjectKHR, CANDIDATE_STAGES },
    { "WorldToObject3x4", FLOAT3X4, SpvBuiltInWorldToObjectKHR, CANDIDATE_STAGES },
    { "WorldToObject4x3", FLOAT4X3, SpvBuiltInWorldToObjectKHR, CANDIDATE_STAGES },
    { "HitKind", UINT, SpvBuiltInHitKindKHR, HIT_STAGES },
};

/* A method with `of_intersection` is called with Candidate or Committed before its name. */
static const struct QueryMethod {
    char name[sizeof "CandidateProceduralPrimitiveNonOpaque"];
    uint8_t shape;
    uint16_t op;
    bool of_intersection;
} QUERY_METHODS[] = {
    { "Proceed", BOOL, SpvOpRayQueryProceedKHR },
    { "Abort", NOTHING, SpvOpRayQueryTerminateKHR },
    { "CommitNonOpaqueTriangleHit", NOTHING, SpvOpRayQueryConfirmIntersectionKHR },
    { "CommitProceduralPrimitiveHit", NOTHING, SpvOpRayQueryGenerateIntersectionKHR },
    { "CandidateProceduralPrimitiveNonOpaque", BOOL, SpvOpRayQueryGetIntersectionCandidateAABBOpaqueKHR },
    { "RayFlags", UINT, SpvOpRayQueryGetRayFlagsKHR },
    { "RayTMin", FLOAT, SpvOpRayQueryGetRayTMinKHR },
    { "WorldRayOrigin", FLOAT3, SpvOpRayQueryGetWorldRayOriginKHR },
    { "WorldRayDirection", FLOAT3, SpvOpRayQueryGetWorldRayDirectionKHR },
    { "Type", UINT, SpvOpRayQueryGetIntersectionTypeKHR, true },
    { "Status", UINT, SpvOpRayQueryGetIntersectionTypeKHR, true },
    { "RayT", FLOAT, SpvOpRayQueryGetIntersectionTKHR, true },
    { "TriangleRayT", FLOAT, SpvOpRayQueryGetIntersectionTKHR, true },
    { "InstanceIndex", UINT, SpvOpRayQueryGetIntersectionInstanceIdKHR, true },
    { "InstanceID", UINT, SpvOpRayQueryGetIntersectionInstanceCustomIndexKHR, true },
    { "InstanceContributionToHitGroupIndex", UINT,
      SpvOpRayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR, true },
    { "GeometryIndex", UINT, SpvOpRayQueryGetIntersectionGeometryIndexKHR, true },
    { "PrimitiveIndex", UINT, SpvOpRayQueryGetIntersectionPrimitiveIndexKHR, true },
    { "ObjectRayOrigin", FLOAT3, SpvOpRayQueryGetIntersectionObjectRayOriginKHR, true },
    { "ObjectRayDirection", FLOAT3, SpvOpRayQueryGetIntersectionObjectRayDirectionKHR, true },
    { "ObjectToWorld3x4", FLOAT3X4, SpvOpRayQueryGetIntersectionObjectToWorldKHR, true },
    { "ObjectToWorld4x3", FLOAT4X3, SpvOpRayQueryGetIntersectionObjectToWorldKHR, true },
    { "WorldToObject3x4", FLOAT3X4, SpvOpRayQueryGetIntersectionWorldToObjectKHR, true },
    { "WorldToObject4x3", FLOAT4X3, SpvOpRayQueryGetIntersectionWorldToObjectKHR, true },
    { "TriangleBarycentrics", FLOAT2, SpvOpRayQueryGetIntersectionBarycentricsKHR, true },
    { "TriangleFrontFace", BOOL, SpvOpRayQueryGetIntersectionFrontFaceKHR, true },
};

static void push(Hlsl *hlsl, ExprVec *list, Expr *value)
{
    VEC_PUSH(hlsl->checker.arena, *list, value);
}

/* The arguments in order, the last of which is a RayDesc and gives four operands. */
static void push_ray_operands(Hlsl *hlsl, ExprVec arguments, ExprVec *shared, ExprVec *operands)
{
    VEC_FOR_EACH (Expr *, argument, arguments) {
        Expr *value = hlsl_share(hlsl, *argument, shared);
        for (uint32_t i = 0; value->type->kind == TYPE_STRUCT && i < value->type->count; i++)
            push(hlsl, operands, hlsl_part(hlsl, value, i, value->position));
        if (value->type->kind != TYPE_STRUCT)
            push(hlsl, operands, value);
    }
}

static void note_ray_flags(Hlsl *hlsl, const Expr *flags)
{
    if (expr_is_known(flags) &&
        ir_constant_bits(flags->value) & (SpvRayFlagsSkipTrianglesKHRMask | SpvRayFlagsSkipAABBsKHRMask))
        hlsl_add_needs(
            hlsl, &(StageNeed){ UINT32_MAX, .capability = SpvCapabilityRayTraversalPrimitiveCullingKHR }, 1);
}

/* The callee works on a variable of a storage class of its own, so the payload is copied there and back. */
static Expr *with_payload(Hlsl *hlsl, const CallRequest *call, SpvOp op, SpvStorageClass storage)
{
    Checker *checker = &hlsl->checker;
    SourcePosition position = call->position;
    ExprVec arguments = call->arguments;
    Expr *payload = VEC_POP(arguments);
    if (payload->type->contents & TYPE_HOLDS_OPAQUE || payload->flags & EXPR_HAS_EFFECTS)
        return fail_at(checker, payload->position,
                       "a payload cannot hold a resource, or be chosen with side effects");
    ExprVec shared = { 0 };
    ExprVec operands = { 0 };
    push_ray_operands(hlsl, arguments, &shared, &operands);
    Expr *variable = hlsl_hidden_variable(hlsl, storage, payload->type, position);
    push(hlsl, &operands, hlsl_address(hlsl, variable));
    Expr *steps[] = { make_assignment(checker, TOKEN_ASSIGN, variable, payload, position),
                      hlsl_instruction(hlsl, op, NULL, position, operands.count, operands.items),
                      make_assignment(checker, TOKEN_ASSIGN, payload, variable, position) };
    return hlsl_void(
        hlsl,
        hlsl_with_shared(hlsl, shared, hlsl_sequence(hlsl, (ExprVec){ steps, COUNT_OF(steps) }, position)));
}

static Type *object_named(Hlsl *hlsl, const char *name)
{
    return hlsl_object_named(hlsl, name, NULL, 0);
}

static Expr *trace_ray(Hlsl *hlsl, const CallRequest *call)
{
    Type *uint = type_of(hlsl, UINT);
    if (!hlsl_expect_arguments(hlsl, call,
                               TYPES(object_named(hlsl, "RaytracingAccelerationStructure"), uint, uint, uint,
                                     uint, uint, object_named(hlsl, "RayDesc"), NULL)))
        return NULL;
    note_ray_flags(hlsl, call->arguments.items[1]);
    return with_payload(hlsl, call, SpvOpTraceRayKHR, SpvStorageClassRayPayloadKHR);
}

static Expr *call_shader(Hlsl *hlsl, const CallRequest *call)
{
    return hlsl_expect_arguments(hlsl, call, TYPES(type_of(hlsl, UINT), NULL))
               ? with_payload(hlsl, call, SpvOpExecuteCallableKHR, SpvStorageClassCallableDataKHR)
               : NULL;
}

static Expr *report_hit(Hlsl *hlsl, const CallRequest *call)
{
    SourcePosition position = call->position;
    if (!hlsl_expect_arguments(hlsl, call, TYPES(type_of(hlsl, FLOAT), type_of(hlsl, UINT), NULL)))
        return NULL;
    Expr **arguments = call->arguments.items;
    ExprVec shared = { 0 };
    ExprVec operands = { 0 };
    push_ray_operands(hlsl, (ExprVec){ arguments, 2 }, &shared, &operands);
    Expr *attributes =
        hlsl_hidden_variable(hlsl, SpvStorageClassHitAttributeKHR, arguments[2]->type, position);
    Expr *store = make_assignment(&hlsl->checker, TOKEN_ASSIGN, attributes, arguments[2], position);
    Expr *report = hlsl_instruction(hlsl, SpvOpReportIntersectionKHR, type_of(hlsl, BOOL), position,
                                    operands.count, operands.items);
    return hlsl_with_shared(hlsl, shared, hlsl_sequence(hlsl, EXPRS(store, report), position));
}

static Expr *end_any_hit(Hlsl *hlsl, const CallRequest *call)
{
    SpvOp op = name_is(call->name, "IgnoreHit") ? SpvOpIgnoreIntersectionKHR : SpvOpTerminateRayKHR;
    return hlsl_expect_arguments(hlsl, call, 0, NULL)
               ? hlsl_instruction(hlsl, op, NULL, call->position, 0, NULL)
               : NULL;
}

static const struct {
    char name[sizeof "AcceptHitAndEndSearch"];
    uint16_t stages;
    Expr *(*call)(Hlsl *hlsl, const CallRequest *call); /* null after an error */
} FUNCTIONS[] = {
    { "TraceRay", TRACING_STAGES, trace_ray },
    { "CallShader", CALLING_STAGES, call_shader },
    { "ReportHit", INTERSECTION_STAGE, report_hit },
    { "IgnoreHit", ANY_HIT_STAGE, end_any_hit },
    { "AcceptHitAndEndSearch", ANY_HIT_STAGE, end_any_hit },
};

static Expr *read_system_value(Hlsl *hlsl, const CallRequest *call, const struct SystemValue *row)
{
    hlsl_require_stages(hlsl, row->stages, row->name, call->position);
    if (!hlsl_expect_arguments(hlsl, call, 0, NULL))
        return make_error(&hlsl->checker, call->position);
    return as_shape(hlsl, hlsl_built_in_input(hlsl, row->built_in, type_of(hlsl, row->shape), call->position),
                    row->shape);
}

Expr *hlsl_call_ray_function(Hlsl *hlsl, const CallRequest *call)
{
    for (size_t i = 0; i < COUNT_OF(SYSTEM_VALUES); i++) {
        if (name_is(call->name, SYSTEM_VALUES[i].name))
            return read_system_value(hlsl, call, &SYSTEM_VALUES[i]);
    }
    for (size_t i = 0; i < COUNT_OF(FUNCTIONS); i++) {
        if (name_is(call->name, FUNCTIONS[i].name)) {
            hlsl_require_stages(hlsl, FUNCTIONS[i].stages, FUNCTIONS[i].name, call->position);
            Expr *result = FUNCTIONS[i].call(hlsl, call);
            return result ? result : make_error(&hlsl->checker, call->position);
        }
    }
    return NULL;
}

/* The flags of the query's type are added to those of the call. */
static Expr *trace_ray_inline(Hlsl *hlsl, const CallRequest *call)
{
    SourcePosition position = call->position;
    Type *uint = type_of(hlsl, UINT);
    if (!hlsl_expect_arguments(hlsl, call,
                               TYPES(object_named(hlsl, "RaytracingAccelerationStructure"), uint, uint,
                                     object_named(hlsl, "RayDesc"))))
        return make_error(&hlsl->checker, position);
    Expr *own_flags = hlsl_to_uint(hlsl, details_of(call->object->type)->arguments.items[0].value, "");
    note_ray_flags(hlsl, own_flags);
    note_ray_flags(hlsl, call->arguments.items[1]);
    call->arguments.items[1] =
        hlsl_binary(&hlsl->checker, TOKEN_BAR, call->arguments.items[1], own_flags, position);
    ExprVec shared = { 0 };
    ExprVec operands = { 0 };
    push(hlsl, &operands, hlsl_address(hlsl, call->object));
    push_ray_operands(hlsl, call->arguments, &shared, &operands);
    return hlsl_with_shared(
        hlsl, shared,
        hlsl_instruction(hlsl, SpvOpRayQueryInitializeKHR, NULL, position, operands.count, operands.items));
}

static Expr *call_query_method(Hlsl *hlsl, const CallRequest *call, const struct QueryMethod *row,
                               bool is_committed)
{
    SourcePosition position = call->position;
    bool takes_distance = row->op == SpvOpRayQueryGenerateIntersectionKHR;
    if (!hlsl_expect_arguments(hlsl, call, takes_distance, (Type *[]){ type_of(hlsl, FLOAT) }))
        return make_error(&hlsl->checker, position);
    Expr *operands[] = { hlsl_address(hlsl, call->object), takes_distance
                                                               ? call->arguments.items[0]
                                                               : hlsl_uint(hlsl, is_committed, position) };
    Expr *result = hlsl_instruction(hlsl, row->op, type_of(hlsl, row->shape), position,
                                    1 + (takes_distance || row->of_intersection), operands);
    if (row->op == SpvOpRayQueryGetIntersectionCandidateAABBOpaqueKHR)
        return hlsl_unary(&hlsl->checker, TOKEN_BANG, result, position);
    return as_shape(hlsl, result, row->shape);
}

Expr *hlsl_call_ray_query_method(Hlsl *hlsl, const CallRequest *call)
{
    enum { PREFIX_LENGTH = sizeof "Candidate" - 1 };
    const char *name = call->name->text;
    if (name_is(call->name, "TraceRayInline"))
        return trace_ray_inline(hlsl, call);
    bool is_committed = strncmp(name, "Committed", PREFIX_LENGTH) == 0;
    bool has_prefix = is_committed || strncmp(name, "Candidate", PREFIX_LENGTH) == 0;
    for (const struct QueryMethod *row = QUERY_METHODS; row < QUERY_METHODS + COUNT_OF(QUERY_METHODS);
         row++) {
        if (row->of_intersection ? has_prefix && strcmp(name + PREFIX_LENGTH, row->name) == 0
                                 : strcmp(name, row->name) == 0)
            return call_query_method(hlsl, call, row, is_committed);
    }
    return NULL;
}
