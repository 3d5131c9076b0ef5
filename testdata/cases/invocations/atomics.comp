// flags:
// input: 0
// expect: 128 63 4294967295 1 2016 2016 4294967264 128
// Equal atomics are not one, an unused result does not make one dead, and each ticket is given out once.
#version 450
layout(local_size_x = 64) in;
layout(std430, binding = 0) coherent buffer B { uint v[]; };

shared uint tickets, owner;
shared int least;

void main() {
    uint self = gl_LocalInvocationIndex;
    if (self == 0u) {
        tickets = 0u;
        owner = 0u;
        least = 0;
    }
    barrier();
    atomicAdd(v[0], 1u);
    atomicAdd(v[0], 1u);
    atomicMax(v[1], self);
    atomicOr(v[2], 1u << (self & 31u));
    if (atomicCompSwap(owner, 0u, self + 1u) == 0u)
        atomicAdd(v[3], 1u);
    atomicAdd(v[4], self);
    atomicAdd(v[5], atomicAdd(tickets, 1u));
    atomicMin(least, int(self) - 32);
    memoryBarrierBuffer();
    barrier();
    if (self == 17u) {
        v[6] = uint(least);
        v[7] = v[0];
    }
}
