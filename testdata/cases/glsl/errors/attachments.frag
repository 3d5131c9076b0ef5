// flags:
#version 460
#extension GL_EXT_optional_input_attachment_index : require
layout(binding = 0) uniform subpassInput depth;
layout(binding = 1) uniform subpassInput several[2]; // error: needs layout(input_attachment_index

void main() {}
