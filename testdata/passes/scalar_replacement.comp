// Nested aggregates are split down to what is named. A variable index or a specialized size prevents it.
// golden-check all: --scalar-replacement
// golden-check limited: --scalar-replacement=2
// CHECK all: OpLabel
// CHECK-NOT all: %main_nested = OpVariable
// CHECK all: %main_indexed = OpVariable
// CHECK-NEXT all: %main_specialized = OpVariable
// CHECK-NOT all: OpVariable %_ptr_Function__arr_uint_uint_3
// CHECK limited: OpLabel
// CHECK-NOT limited: %main_nested = OpVariable
// CHECK limited: OpVariable %_ptr_Function__arr_uint_uint_3
#version 450
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uint v[]; };
layout(constant_id = 0) const uint SIZE = 4u;

struct Nested {
    uint list[3];
    mat2 turn;
};

void main()
{
    Nested nested;
    uint indexed[2];
    uint specialized[SIZE];
    nested.list[1] = v[0];
    nested.turn[1] = vec2(1.0);
    indexed[v[1]] = nested.list[1];
    specialized[0] = indexed[0];
    v[0] = specialized[0] + uint(nested.turn[1].x);
}
