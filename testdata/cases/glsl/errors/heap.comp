// flags: --target-env=vulkan1.3
// needs: SPV_EXT_descriptor_heap
#version 460
#extension GL_EXT_structured_descriptor_heap : require
uint moving;
layout(buffer_type) buffer Counts { uint hits; };
layout(binding = 0) uniform Counts outside; // error: must be a member of a heap block
layout(heap_offset = moving) resourceheap Resources { // error: a variable that cannot be written
    sampler misplaced; // error: a 'resourceheap' block cannot hold a 'sampler'
    layout(descriptor_size = 16) uint number; // error: 'descriptor_size' cannot qualify
    readonly Counts counts;
} resources;
samplerheap Samplers { texture2D image; } samplers; // error: cannot hold a 'texture2D'

void main() {
    resources.number = 1; // error: cannot write
    resources.counts.hits = 1; // error: it is read-only
}
