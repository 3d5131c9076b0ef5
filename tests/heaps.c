/* heaps.c: the byte at which each member of a GL_EXT_structured_descriptor_heap block is read.
 *
 * The blocks are those of the extension's overview. The offsets follow from its text: data has `scalar`
 * layout, a descriptor is aligned to its size, and a struct is padded to its greatest alignment. Its sample
 * assembly pads by the remainder, which does not align; these offsets are rounded up.
 */
#include "tests/harness/harness.h"

/* clang-format off */
static const char DECLARATIONS[] =
    "#version 460\n"
    "#extension GL_EXT_structured_descriptor_heap : require\n"
    "#extension GL_EXT_samplerless_texture_functions : require\n"
    "layout(buffer_type) uniform Tint { uint data; };\n"
    "layout(buffer_type) buffer Counts { uint data; };\n"
    "struct Material { texture2D image; Tint tint; vec4 colour; uint flags; };\n"
    "layout(heap_offset = 1024) resourceheap Materials { uint material_count; Material materials[]; };\n"
    "layout(heap_offset = 4096) resourceheap Buffers {\n"
    "    uint buffer_count; layout(descriptor_size = 128) Counts wide; Counts others[];\n"
    "};\n"
    "layout(heap_offset = 64) samplerheap Samplers { uint sampler_count; sampler samplers[]; };\n"
    "resourceheap Data {\n"
    "    float first; vec3 packed_after; float next; double aligned;\n"
    "    layout(offset = 64) uint placed; layout(row_major) mat2x3 by_rows; mat2x3 by_columns; uint last;\n"
    "};\n"
    "layout(binding = 0) uniform texture2D bound;\n"
    "layout(binding = 1) buffer Result { float result; };\n";

/* The sizes of descriptors on two devices. */
static const struct { uint32_t image, buffer, sampler; } DEVICES[] = { { 32, 16, 8 }, { 16, 64, 32 } };

static const struct { const char *expression; uint32_t offsets[COUNT_OF(DEVICES)]; } READS[] = {
    { "material_count",                        { 1024,                    1024 } },
    { "textureSize(materials[0].image, 0).x",  { 1024 + 32,               1024 + 64 } },
    { "materials[0].tint.data",                { 1024 + 32 + 32,          1024 + 64 + 64 } },
    { "materials[0].colour.x",                 { 1024 + 32 + 48,          1024 + 64 + 128 } },
    { "materials[0].flags",                    { 1024 + 32 + 64,          1024 + 64 + 144 } },
    { "materials[2].flags",                    { 1024 + 32 + 2 * 96 + 64, 1024 + 64 + 2 * 192 + 144 } },
    { "wide.data",                             { 4096 + 128,              4096 + 128 } },
    { "others[3].data",                        { 4096 + 256 + 3 * 16,     4096 + 256 + 3 * 64 } },
    { "textureLod(sampler2D(bound, samplers[2]), vec2(0), 0).x", { 64 + 8 + 2 * 8, 64 + 32 + 2 * 32 } },
    { "packed_after.x",                        { 4,                       4 } },
    { "aligned",                               { 24,                      24 } },
    { "placed",                                { 64,                      64 } },
    { "by_rows[1][2]",                         { 68 + 2 * 8 + 4,          68 + 2 * 8 + 4 } },
    { "by_columns[1].x",                       { 92 + 12,                 92 + 12 } },
    { "last",                                  { 116,                     116 } },
};
/* clang-format on */

static const char *read_label(int index)
{
    return READS[index].expression;
}

/* As a driver would, gives each descriptor its size and folds the offsets. Returns the accesses to the heap.
 */
static const char *accesses_on(size_t device)
{
    return must_run(
        "sed -E 's/OpConstantSizeOfEXT %%uint %%image.*/OpConstant %%uint %u/;"
        "        s/OpConstantSizeOfEXT %%uint %%[Bb]uffer.*/OpConstant %%uint %u/;"
        "        s/OpConstantSizeOfEXT %%uint %%sampler.*/OpConstant %%uint %u/' a.spvasm >b.spvasm &&"
        "sprig opt --freeze-spec-const -O -S b.spvasm | grep OpUntypedAccessChainKHR",
        DEVICES[device].image, DEVICES[device].buffer, DEVICES[device].sampler);
}

TEST_EACH_LABELLED(heap_members_lie_at_their_offsets, COUNT_OF(READS), read_label)
{
    skip_without_extension("SPV_EXT_descriptor_heap");
    const char *source =
        FORMAT("%svoid main() { result = float(%s); }\n", DECLARATIONS, READS[index].expression);
    Module module = compile_text("a.comp", source, "--target-env=vulkan1.3");
    assert_valid(module, "");
    write_scratch("a.spvasm", disassemble(module));
    for (size_t device = 0; device < COUNT_OF(DEVICES); device++) {
        const char *accesses = accesses_on(device);
        ck_assert_uint_eq(count_occurrences(accesses, "\n"), 1);
        assert_contains(accesses, FORMAT(" %%uint_%u\n", READS[index].offsets[device]));
    }
}
