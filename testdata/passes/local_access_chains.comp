// Components become inserts and extracts, even where the index is a variable.
// golden-check: --convert-local-access-chains
// CHECK: [[old]] = OpLoad %v3uint %main_triple
// CHECK-NEXT: [[new]] = OpCompositeInsert %v3uint %uint_5 [[old]] 1
// CHECK-NEXT: OpStore %main_triple [[new]]
// CHECK: OpVectorInsertDynamic
// CHECK: OpVectorExtractDynamic
#version 450
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uint v[]; };
void main()
{
    uvec3 triple = uvec3(v[0]);
    triple.y = 5u;
    triple[v[1]] = 6u;
    v[0] = triple[v[2]];
}
