// golden generation: -fentry-point=generation --target-env=vulkan1.2 -O --keep-names
// golden any_hit: -fentry-point=any_hit --target-env=vulkan1.2 -O --keep-names
// golden intersection: -fentry-point=intersection --target-env=vulkan1.2 -O --keep-names
// golden query: -fentry-point=query --target-env=vulkan1.2 -O --keep-names
RaytracingAccelerationStructure scene;
RWStructuredBuffer<float> results;
struct Payload { float value; };
static const RayDesc ray = { 1, 2, 3, 0.5, 0, 0, 1, 100 };

[shader("raygeneration")]
void generation()
{
    Payload payload = { 4 };
    TraceRay(scene, RAY_FLAG_FORCE_OPAQUE, 0xFF, 0, 1, 2, ray, payload);
    results[DispatchRaysIndex().x] = payload.value;
}

// The store must reach the payload, though the shader never returns.
[shader("anyhit")]
void any_hit(inout Payload payload, BuiltInTriangleIntersectionAttributes hit)
{
    payload.value = hit.barycentrics.y + ObjectToWorld3x4()[1][3];
    IgnoreHit();
}

[shader("intersection")]
void intersection()
{
    Payload attributes = { 1 };
    ReportHit(RayTCurrent(), 3, attributes);
}

void finish(inout RayQuery<RAY_FLAG_CULL_OPAQUE> search) { search.Proceed(); }

[shader("compute")] [numthreads(1, 1, 1)]
void query()
{
    RayQuery<RAY_FLAG_CULL_OPAQUE> search;
    search.TraceRayInline(scene, RAY_FLAG_FORCE_OPAQUE, 0xFF, ray);
    finish(search);
    results[0] = search.CommittedRayT();
}
