// Accesses that the qualifiers forbid and glslang accepts. Only the members that they reach lose their decoration.
// golden-check: --target-env=vulkan1.2
// CHECK-NOT: OpMemberDecorate %Flags 0 NonReadable
// CHECK: OpMemberDecorate %Flags 1 NonReadable
// CHECK-NOT: OpMemberDecorate %Table 0 NonWritable
// CHECK: OpMemberDecorate %Table 1 NonWritable
// CHECK: OpDecorate %stray Binding 0
#version 460
#extension GL_EXT_buffer_reference : require
layout(local_size_x = 1) in;
layout(binding = 1) writeonly buffer Flags { uint mask; uint count; };
layout(buffer_reference) readonly buffer Table { uint written; uint kept; };
layout(push_constant) uniform Push { Table table; };
layout(buffer_reference) buffer Named { uint unused; } stray;

void main()
{
    atomicOr(mask, table.kept);
    table.written = 1;
}
