// flags: -fshader-stage=comp
RWTexture2D<uint2> pairs;
[[vk::image_format("r8ui")]] RWTexture2D<uint> bytes;

[numthreads(1, 1, 1)]
void main(uint2 at : SV_DispatchThreadID) {
    uint local = 0;
    InterlockedAdd(local, 1); // error: needs a groupshared variable
    InterlockedAdd(pairs[at].y, 1); // error: a texel of one component
    InterlockedAdd(bytes[at], 1); // error: needs an image of format
}
