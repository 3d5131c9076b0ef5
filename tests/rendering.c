/* rendering.c: vertex and fragment shaders draw what glslc's draw, at each level. */
#include "tests/harness/render.h"

#include <math.h>

static const char *const VERTEX_SHADER = "testdata/rendering/triangle.vert";
static const char *const FRAGMENT_SHADERS[] = {
    "testdata/rendering/interpolation.frag",
    "testdata/rendering/derivative_before_discard.frag",
    "testdata/rendering/derivative_after_demotion.frag",
};

static Module by_glslc(const char *path)
{
    must_run("glslc --target-env=vulkan1.1 \"$ROOT/%s\" -o reference.spv", path);
    Bytes bytes = read_scratch("reference.spv");
    return (Module){ (const uint32_t *)bytes.data, bytes.size / sizeof(uint32_t) };
}

static Module by_sprig(const char *path, const char *level)
{
    Module module = compile_file(path, FORMAT("--target-env=vulkan1.1 %s", level));
    assert_valid(module, "");
    return module;
}

TEST_EACH(pictures_match_those_of_glslc, COUNT_OF(FRAGMENT_SHADERS))
{
    static const char *const LEVELS[] = { "-O0", "-O", "-Os -gVS" };
    Image expected = render_triangle(by_glslc(VERTEX_SHADER), by_glslc(FRAGMENT_SHADERS[index]));
    /* Each shader's red is its column, which shows that something is drawn at all. */
    ck_assert_float_eq_tol(expected.pixels[2][4][0], 4.5F, 1e-3F);
    for (size_t level = 0; level < COUNT_OF(LEVELS); level++) {
        Image found = render_triangle(by_sprig(VERTEX_SHADER, LEVELS[level]),
                                      by_sprig(FRAGMENT_SHADERS[index], LEVELS[level]));
        for (uint32_t i = 0; i < IMAGE_SIZE * IMAGE_SIZE * 4; i++) {
            uint32_t row = i / 4 / IMAGE_SIZE, column = i / 4 % IMAGE_SIZE;
            float want = expected.pixels[row][column][i % 4], have = found.pixels[row][column][i % 4];
            if (!(fabsf(have - want) <= 1e-4F * (1 + fabsf(want))))
                ck_abort_msg("at %s, component %u of pixel %u, %u is %g, not %g", LEVELS[level], i % 4,
                             column, row, have, want);
        }
    }
}
