// flags: --target-env=vulkan1.2
#version 460
#extension GL_EXT_shared_memory_block : require
layout(local_size_x = 65536, local_size_y = 65536) in;
shared Words { int words[4]; };
shared int loose; // error: must be in a block

void main() { loose = words[0]; } // error: too many invocations
