// golden amplification: -fentry-point=amplification --target-env=vulkan1.2 -O --keep-names
// golden mesh: -fentry-point=mesh --target-env=vulkan1.2 -O --keep-names
struct Payload { float scale; };
struct Vertex { float4 position : SV_Position; float shade : SHADE; };
struct Primitive { bool culled : SV_CullPrimitive; uint id : ID; };
groupshared Payload outgoing;

[shader("amplification")] [numthreads(1, 1, 1)]
void amplification()
{
    outgoing.scale = 2;
    DispatchMesh(1, 2, 3, outgoing);
}

void place(out vertices Vertex corners[3], uint i, float scale) { corners[i].position = scale; }
void describe(out Primitive primitive) { primitive.culled = false; primitive.id = 7; }

[shader("mesh")] [numthreads(3, 1, 1)] [outputtopology("triangle")]
void mesh(uint i : SV_GroupIndex, in payload Payload incoming, out vertices Vertex corners[3],
          out indices uint3 triangles[1], out primitives Primitive faces[1])
{
    SetMeshOutputCounts(3, 1);
    corners[i] = (Vertex)1;
    place(corners, i, incoming.scale);
    triangles[0] = uint3(0, 1, 2);
    describe(faces[0]);
}
