// golden: --target-env=vulkan1.2
// Narrow values that are only stored need the storage capabilities, and neither Int8 nor Float16.
#version 450
#extension GL_EXT_shader_16bit_storage : require
#extension GL_EXT_shader_8bit_storage : require
layout(binding = 0) buffer B { uint8_t byte; float16_t narrow; };

void main() {
    narrow = float16_t(byte);
    byte = uint8_t(1);
}
