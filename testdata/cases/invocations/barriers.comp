// flags:
// input: 3
// expect: 3 1 1520 6112 320 2207920
// Every read of shared memory after a barrier sees what other invocations wrote before it, also where this
// invocation has itself just read or written the same place.
#version 450
layout(local_size_x = 64) in;
layout(std430, binding = 0) buffer B { uint v[]; };

shared uint sums[64];
shared uint message;

uint scan(uint self, uint value) {
    sums[self] = value;
    for (uint stride = 1u; stride < 64u; stride *= 2u) {
        barrier();
        uint before = self >= stride ? sums[self - stride] : 0u;
        barrier();
        sums[self] += before;
    }
    barrier();
    return sums[self];
}

void main() {
    uint self = gl_LocalInvocationIndex;
    if (self == 0u)
        message = 2u;
    uint prefix = scan(self, self * v[0] + 1u);
    if (self == 0u || self == 31u || self == 63u)
        v[1u + (self + 1u) / 32u] = prefix;

    uint first = message;
    barrier();
    if (self == 40u)
        message = 7u;
    barrier();
    atomicAdd(v[4], message - first);

    sums[self] = 0u;
    barrier();
    sums[63u - self] = prefix;
    barrier();
    atomicAdd(v[5], sums[self] * (self + 1u));
}
