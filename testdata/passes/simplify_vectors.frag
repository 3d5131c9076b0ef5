// However a vector is spelt, it is put together in one step from where its components were computed.
// golden-check: --convert-local-access-chains --ssa-rewrite --simplify-instructions --redundancy-elimination --simplify-instructions
// CHECK: [[p]] = OpLoad %v3float %p
// CHECK-NEXT: [[whole]] = OpCompositeConstruct %v4float [[p]] %float_1
// CHECK-NEXT: OpStore %extended [[whole]]
// CHECK-NEXT: [[q]] = OpLoad %v4float %q
// CHECK-NEXT: [[mixed]] = OpVectorShuffle %v4float [[q]] [[p]] 3 6 1 4
// CHECK-NEXT: OpStore %shuffled [[mixed]]
// CHECK-NEXT: OpStore %unchanged [[q]]
// CHECK: OpConvertSToF %v3float
// CHECK-NOT: OpTranspose
// CHECK-NOT: OpCompositeExtract %float
// CHECK: OpVectorTimesMatrix %v2float
#version 450
layout(location = 0) in vec3 p;
layout(location = 1) in vec4 q;
layout(location = 2) flat in ivec3 n;
layout(location = 3) in mat2 m;
layout(location = 0) out vec4 extended;
layout(location = 1) out vec4 shuffled;
layout(location = 2) out vec4 unchanged;
layout(location = 3) out vec3 converted;
layout(location = 4) out vec2 turned;

struct Pair { vec4 first; float second; };

void main() {
    extended = vec4(p.x, p.y, p.z, 1.0);
    vec4 t = q.wzyx;
    t.y = p.z;
    t[3] = p.x;
    shuffled = t;
    Pair pair = Pair(q.yxwz, 2.0);
    pair.second = 3.0;
    unchanged = pair.first.yxwz;
    converted = vec3(float(n.x), float(n.y), float(n.z));
    vec2 a = m[0], b = m[1];
    turned = mat2(vec2(a.x, b.x), vec2(a.y, b.y)) * q.xy;
}
