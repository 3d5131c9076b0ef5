// flags: --target-env=vulkan1.1
// flags: --target-env=vulkan1.2
// validate: --scalar-block-layout
// input: 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23
// expect: 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23
// expect: 4 7 12 16 4 7 9 10 1 4 6 7 20 1 4 7 12
// One buffer seen through several layouts: each word holds its own number, so a value tells where it lies.
#version 450
#extension GL_EXT_scalar_block_layout : require
layout(local_size_x = 1) in;

struct Item { uint first; uvec3 triple; uint after; uint pair[2]; bool flag; };

layout(std140, binding = 0) buffer Wide { Item item; } wide;
layout(std430, binding = 0) buffer Usual { Item item; layout(offset = 80) uint placed; } usual;
layout(scalar, binding = 0) buffer Tight { Item item; } tight;
layout(std430, binding = 0) buffer Results { uint words[24]; uint results[]; };

int count = 0;
void put(uint value) { results[count++] = value; }

void main() {
    put(wide.item.triple.x); put(wide.item.after); put(wide.item.pair[1]); put(wide.item.flag ? 16 : 0);
    put(usual.item.triple.x); put(usual.item.after); put(usual.item.pair[1]); put(usual.item.flag ? 10 : 0);
    put(tight.item.triple.x); put(tight.item.after); put(tight.item.pair[1]); put(tight.item.flag ? 7 : 0);
    put(usual.placed);

    Item copy = wide.item;
    put(uint(copy.flag)); put(copy.triple.x); put(copy.after); put(copy.pair[1]);
}
