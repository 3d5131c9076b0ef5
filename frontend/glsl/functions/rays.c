/* rays.c: GLSL's functions for ray tracing, ray queries and hit objects. */
#include "frontend/glsl/functions/functions.h"
#include "frontend/glsl/interface/interface.h"
#include "spirv_builder/grammar.h"

/* The variables that a location may stand for. */
static const struct Located {
    uint32_t role;
    SpvStorageClass storage[2];
    const char *description;
} LOCATED[] = {
    { ROLE_PAYLOAD, { SpvStorageClassRayPayloadKHR, SpvStorageClassIncomingRayPayloadKHR }, "ray payload" },
    { ROLE_CALLABLE_DATA,
      { SpvStorageClassCallableDataKHR, SpvStorageClassIncomingCallableDataKHR },
      "callable data" },
    { ROLE_HIT_ATTRIBUTES,
      { SpvStorageClassHitObjectAttributeNV, SpvStorageClassHitObjectAttributeEXT },
      "hit object attribute" },
};

/* Puts variables in place of their locations, and integers in place of `committed`. */
static Expr *check_ray_call(Checker *checker, Expr *call)
{
    Expr **committed = operand_with_role(call, ROLE_COMMITTED);
    if (committed)
        *committed = make_conversion(checker, *committed, type_scalar(checker->types, SCALAR_INT));

    for (const struct Located *located = LOCATED; located < LOCATED + COUNT_OF(LOCATED); located++) {
        Expr **operand = operand_with_role(call, located->role);
        if (!operand)
            continue;
        uint32_t location = (uint32_t)ir_constant_bits((*operand)->value);
        Variable *variable = glsl_find_by_location(glsl_of(checker), located->storage[0], location);
        if (!variable)
            variable = glsl_find_by_location(glsl_of(checker), located->storage[1], location);
        if (!variable)
            return fail_at(checker, (*operand)->position, "no %s variable has location %d",
                           located->description, (int)location);
        glsl_note_use(glsl_of(checker), variable);
        *operand = make_variable(checker, variable, (*operand)->position);
        overload_of(call)->slots[operand - call->operands] |= SLOT_POINTER;
    }
    return call;
}

/* The hit kind came later than the instruction. */
static Expr *check_record_from_query(Checker *checker, Expr *call)
{
    if (call->count > grammar_instruction(SpvOpHitObjectRecordFromQueryEXT)->operand_count)
        return fail_at(checker, call->position,
                       "this sprig was built with SPIRV-Headers in which '%s' has no hit kind",
                       called_name(call));
    return check_ray_call(checker, call);
}

/* GLSL has the hint and its bit count before the payload; SPIR-V has them last. */
static IrInst *emit_with_hint(Lowering *lowering, Call *call)
{
    Operand *hint = call->operands + call->count - 3, payload = hint[2];
    memmove(hint + 1, hint, 2 * sizeof *hint);
    *hint = payload;
    return emit_instruction(lowering, call);
}

enum {
    SCENE = FOR(ACCELERATION_STRUCTURE),
    QUERY = POINTER | FOR(RAY_QUERY),
    HIT_NV = POINTER | FOR(HIT_OBJECT_NV),
    HIT_EXT = POINTER | FOR(HIT_OBJECT_EXT),
    COMMITTED = BOOL | KNOWN | FOR(COMMITTED),
    PAYLOAD = INT | KNOWN | FOR(PAYLOAD),
    ATTRIBUTES = INT | KNOWN | FOR(HIT_ATTRIBUTES),
    TIME = FLOAT,
};

/* clang-format off */
/* The origin, least distance, direction and greatest distance. */
#define RAY VEC3, FLOAT, VEC3, FLOAT
/* The flags, cull mask, binding table offset and stride, and miss index come between. */
#define TRACE SCENE, UINT, UINT, UINT, UINT, UINT, RAY
#define HINT UINT, UINT
#define RAY_CALL(name, result, list, instruction, in_stages, ...) \
    CALL(name, result, list, OP(instruction), .check = check_ray_call, .stages = (in_stages), __VA_ARGS__)
#define REORDERS_NV WITH(NV_shader_invocation_reorder)
#define REORDERS_EXT WITH(EXT_shader_invocation_reorder)
#define REORDER(vendor) \
    RAY_CALL("reorderThread" #vendor, VOID, (HINT), ReorderThreadWithHint##vendor, GENERATION_STAGE, \
             REORDERS_##vendor), \
    RAY_CALL("reorderThread" #vendor, VOID, (HIT_##vendor, OPTIONAL | HINT), ReorderThreadWithHitObject##vendor, \
             GENERATION_STAGE, REORDERS_##vendor)
#define MICRO_TRIANGLE(name, result) \
    RAY_CALL("fetchMicroTriangleVertex" #name "NV", result, (SCENE, INT, INT, INT, IVEC2), \
             FetchMicroTriangleVertex##name##NV, GENERATION_STAGE | WORKGROUP_STAGES, WITH(NV_displacement_micromap))

static const BuiltIn TRACING[] = {
    RAY_CALL("traceRayEXT", VOID, (TRACE, PAYLOAD), TraceRayKHR, TRACING_STAGES, WITH(EXT_ray_tracing)),
    RAY_CALL("reportIntersectionEXT", BOOL, (FLOAT, UINT), ReportIntersectionKHR, INTERSECTION_STAGE,
             WITH(EXT_ray_tracing)),
    RAY_CALL("executeCallableEXT", VOID, (UINT, INT | KNOWN | FOR(CALLABLE_DATA)), ExecuteCallableKHR,
             CALLING_STAGES, WITH(EXT_ray_tracing)),

    RAY_CALL("traceNV", VOID, (TRACE, INT | CONSTANT), TraceNV, TRACING_STAGES, WITH(NV_ray_tracing)),
    RAY_CALL("reportIntersectionNV", BOOL, (FLOAT, UINT), ReportIntersectionKHR, INTERSECTION_STAGE,
             WITH(NV_ray_tracing)),
    RAY_CALL("executeCallableNV", VOID, (UINT, INT | CONSTANT), ExecuteCallableNV, CALLING_STAGES,
             WITH(NV_ray_tracing)),
    RAY_CALL("ignoreIntersectionNV", VOID, (NOTHING), IgnoreIntersectionNV, ANY_HIT_STAGE,
             WITH(NV_ray_tracing)),
    RAY_CALL("terminateRayNV", VOID, (NOTHING), TerminateRayNV, ANY_HIT_STAGE, WITH(NV_ray_tracing)),
    RAY_CALL("traceRayMotionNV", VOID, (TRACE, TIME, PAYLOAD), TraceRayMotionNV, TRACING_STAGES,
             WITH(NV_ray_tracing_motion_blur)),
    REORDER(NV),
    REORDER(EXT),
    MICRO_TRIANGLE(Position, VEC3),
    MICRO_TRIANGLE(Barycentric, VEC2),
};

#define ON_QUERY(name, result, list) \
    RAY_CALL("rayQuery" #name "EXT", result, list, RayQuery##name##KHR, 0, WITH(EXT_ray_query))
#define INTERSECTION(name, result) ON_QUERY(GetIntersection##name, result, (QUERY, COMMITTED))
#define ON_QUERY_NV(name, result, list, extension) \
    RAY_CALL("rayQuery" #name "NV", result, list, RayQuery##name##NV, 0, WITH(extension))
#define SWEPT_SPHERE(name, result, list) ON_QUERY_NV(name, result, list, NV_linear_swept_spheres)

static const BuiltIn QUERIES[] = {
    ON_QUERY(Initialize, VOID, (QUERY, SCENE, UINT, UINT, RAY)),
    ON_QUERY(Proceed, BOOL, (QUERY)),
    ON_QUERY(Terminate, VOID, (QUERY)),
    ON_QUERY(GenerateIntersection, VOID, (QUERY, FLOAT)),
    ON_QUERY(ConfirmIntersection, VOID, (QUERY)),
    ON_QUERY(GetRayTMin, FLOAT, (QUERY)),
    ON_QUERY(GetRayFlags, UINT, (QUERY)),
    ON_QUERY(GetWorldRayOrigin, VEC3, (QUERY)),
    ON_QUERY(GetWorldRayDirection, VEC3, (QUERY)),
    ON_QUERY(GetIntersectionCandidateAABBOpaque, BOOL, (QUERY)),
    INTERSECTION(Type, UINT),
    INTERSECTION(T, FLOAT),
    INTERSECTION(InstanceCustomIndex, INT),
    INTERSECTION(InstanceId, INT),
    INTERSECTION(InstanceShaderBindingTableRecordOffset, UINT),
    INTERSECTION(GeometryIndex, INT),
    INTERSECTION(PrimitiveIndex, INT),
    INTERSECTION(Barycentrics, VEC2),
    INTERSECTION(FrontFace, BOOL),
    INTERSECTION(ObjectRayDirection, VEC3),
    INTERSECTION(ObjectRayOrigin, VEC3),
    INTERSECTION(ObjectToWorld, AFFINE),
    INTERSECTION(WorldToObject, AFFINE),
    RAY_CALL("rayQueryGetIntersectionTriangleVertexPositionsEXT", VOID, (QUERY, COMMITTED, ARRAY(VEC3, 3) | RESULT),
             RayQueryGetIntersectionTriangleVertexPositionsKHR, 0, WITH(EXT_ray_tracing_position_fetch)),
    ON_QUERY_NV(GetIntersectionClusterId, INT, (QUERY, COMMITTED), NV_cluster_acceleration_structure),
    SWEPT_SPHERE(GetIntersectionSpherePosition, VEC3, (QUERY, COMMITTED)),
    SWEPT_SPHERE(GetIntersectionSphereRadius, FLOAT, (QUERY, COMMITTED)),
    SWEPT_SPHERE(GetIntersectionLSSPositions, VOID, (QUERY, COMMITTED, ARRAY(VEC3, 2) | RESULT)),
    SWEPT_SPHERE(GetIntersectionLSSRadii, VOID, (QUERY, COMMITTED, ARRAY(FLOAT, 2) | RESULT)),
    SWEPT_SPHERE(GetIntersectionLSSHitValue, FLOAT, (QUERY, COMMITTED)),
    SWEPT_SPHERE(IsSphereHit, BOOL, (QUERY, COMMITTED)),
    SWEPT_SPHERE(IsLSSHit, BOOL, (QUERY, COMMITTED)),
};

#define ON_HIT(name, vendor, result, list, ...) \
    RAY_CALL("hitObject" #name #vendor, result, list, HitObject##name##vendor, TRACING_STAGES, __VA_ARGS__)
#define ON_HIT_NV(name, ...) ON_HIT(name, NV, VOID, (HIT_NV, __VA_ARGS__), REORDERS_NV)
#define ON_HIT_EXT(name, result, ...) ON_HIT(name, EXT, result, (HIT_EXT, __VA_ARGS__), REORDERS_EXT)
#define ON_EITHER_HIT(name, result, ...) \
    ON_HIT(name, NV, result, (HIT_NV, __VA_ARGS__), REORDERS_NV), ON_HIT_EXT(name, result, __VA_ARGS__)
#define OF_HIT(name, result) ON_EITHER_HIT(name, result, NOTHING)
#define OF_SPHERE_HIT(name, result, output) ON_HIT(name, NV, result, (HIT_NV, output), WITH(NV_linear_swept_spheres))
#define REORDER_EXECUTE(name, instruction, ...) \
    RAY_CALL("hitObject" name "ReorderExecuteEXT", VOID, (__VA_ARGS__, PAYLOAD), instruction, GENERATION_STAGE, \
             REORDERS_EXT), \
    RAY_CALL("hitObject" name "ReorderExecuteEXT", VOID, (__VA_ARGS__, HINT, PAYLOAD), instruction, \
             GENERATION_STAGE, .emit = emit_with_hint, REORDERS_EXT)
/* The instance, primitive and geometry that were hit, and the kind of hit. */
#define HIT_AT SCENE, INT, INT, INT, UINT

static const BuiltIn HIT_OBJECTS[] = {
    ON_EITHER_HIT(TraceRay, VOID, TRACE, PAYLOAD),
    ON_EITHER_HIT(TraceRayMotion, VOID, TRACE, TIME, PAYLOAD),
    ON_EITHER_HIT(ExecuteShader, VOID, PAYLOAD),
    ON_EITHER_HIT(GetAttributes, VOID, ATTRIBUTES),
    OF_HIT(RecordEmpty, VOID),
    OF_HIT(IsEmpty, BOOL),
    OF_HIT(IsMiss, BOOL),
    OF_HIT(IsHit, BOOL),
    OF_HIT(GetRayTMin, FLOAT),
    OF_HIT(GetRayTMax, FLOAT),
    OF_HIT(GetObjectRayOrigin, VEC3),
    OF_HIT(GetObjectRayDirection, VEC3),
    OF_HIT(GetWorldRayOrigin, VEC3),
    OF_HIT(GetWorldRayDirection, VEC3),
    OF_HIT(GetObjectToWorld, AFFINE),
    OF_HIT(GetWorldToObject, AFFINE),
    OF_HIT(GetInstanceCustomIndex, INT),
    OF_HIT(GetInstanceId, INT),
    OF_HIT(GetGeometryIndex, INT),
    OF_HIT(GetPrimitiveIndex, INT),
    OF_HIT(GetHitKind, UINT),
    OF_HIT(GetShaderRecordBufferHandle, UVEC2),
    OF_HIT(GetShaderBindingTableRecordIndex, UINT),
    OF_HIT(GetCurrentTime, FLOAT),

    ON_HIT_NV(RecordHit, HIT_AT, UINT, UINT, RAY, ATTRIBUTES),
    ON_HIT_NV(RecordHitMotion, HIT_AT, UINT, UINT, RAY, TIME, ATTRIBUTES),
    ON_HIT_NV(RecordHitWithIndex, HIT_AT, UINT, RAY, ATTRIBUTES),
    ON_HIT_NV(RecordHitWithIndexMotion, HIT_AT, UINT, RAY, TIME, ATTRIBUTES),
    ON_HIT_NV(RecordMiss, UINT, RAY),
    ON_HIT_NV(RecordMissMotion, UINT, RAY, TIME),
    ON_HIT(GetClusterId, NV, INT, (HIT_NV), WITH(NV_cluster_acceleration_structure)),
    OF_SPHERE_HIT(GetSpherePosition, VEC3, NOTHING),
    OF_SPHERE_HIT(GetSphereRadius, FLOAT, NOTHING),
    OF_SPHERE_HIT(GetLSSPositions, VOID, ARRAY(VEC3, 2) | RESULT),
    OF_SPHERE_HIT(GetLSSRadii, VOID, ARRAY(FLOAT, 2) | RESULT),
    OF_SPHERE_HIT(IsSphereHit, BOOL, NOTHING),
    OF_SPHERE_HIT(IsLSSHit, BOOL, NOTHING),

    CALL("hitObjectRecordFromQueryEXT", VOID, (HIT_EXT, QUERY, UINT, ATTRIBUTES, UINT | OPTIONAL),
         OP(HitObjectRecordFromQueryEXT), .check = check_record_from_query, .stages = TRACING_STAGES, REORDERS_EXT),
    ON_HIT_EXT(RecordMiss, VOID, UINT, UINT, RAY),
    ON_HIT_EXT(RecordMissMotion, VOID, UINT, UINT, RAY, TIME),
    ON_HIT_EXT(GetRayFlags, UINT, NOTHING),
    ON_HIT_EXT(GetIntersectionTriangleVertexPositions, VOID, ARRAY(VEC3, 3) | RESULT),
    ON_HIT_EXT(SetShaderBindingTableRecordIndex, VOID, UINT),
    REORDER_EXECUTE("", HitObjectReorderExecuteShaderEXT, HIT_EXT),
    REORDER_EXECUTE("Trace", HitObjectTraceReorderExecuteEXT, HIT_EXT, TRACE),
    REORDER_EXECUTE("TraceMotion", HitObjectTraceMotionReorderExecuteEXT, HIT_EXT, TRACE, TIME),
};
/* clang-format on */

const BuiltInTable GLSL_RAY_TRACING = TABLE("", TRACING);
const BuiltInTable GLSL_RAY_QUERIES = TABLE("rayQuery", QUERIES);
const BuiltInTable GLSL_HIT_OBJECTS = TABLE("hitObject", HIT_OBJECTS);
