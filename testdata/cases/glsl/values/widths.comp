// flags: --target-env=vulkan1.2
// input: 200 -3
// expect: 200 -3 -56 200 65533 -3 144 0xFFFFFFFF 1 2048.0 77 1 5 40
// Integers and floats of every width, and specialization constants.
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x_id = 9) in;
layout(std430, binding = 0) buffer B { int large, negative; int results[]; };
layout(constant_id = 0) const int SIZE = 2;
layout(constant_id = 1) const bool IS_LONG = true;
const uint LENGTH = IS_LONG ? SIZE * 2u + gl_WorkGroupSize.x : 1u;

int count = 0;
void put(int value) { results[count++] = value; }
shared int table[256];

void main() {
    put(int8_t(large));
    put(uint8_t(large));
    put(uint16_t(negative));
    put(int(int64_t(negative) * 0x100000000l >> 32));
    put(uint8_t(large) + uint8_t(large));
    put(int(uint64_t(negative) >> 32));
    put(int(uint64_t(uint(negative)) >> 32 == 0));
    put(floatBitsToInt(float16_t(large + 1848) + 0.5hf));

    // A narrow unsigned index is not negative.
    table[200] = 77;
    put(table[uint8_t(large)]);

    put(int(gl_WorkGroupSize.x));
    int scaled[LENGTH];
    for (int i = 0; i < scaled.length(); i++)
        scaled[i] = i * 10;
    put(scaled.length());
    put(scaled[LENGTH - 1]);
}
