/* effects.c: what the effects of an instruction let the optimizer do with an unused or repeated one. */
#include "tests/harness/harness.h"

static const struct {
    const char *declaration, *statement, *opcode;
    uint32_t count; /* after -O */
} SHADERS[] = {
    { "buffer B { int a; };", "int unused = a;", "OpLoad", 0 },
    { "volatile buffer B { int a; };", "int unused = a;", "OpLoad", 1 },
    { "buffer B { volatile int a; } b[2];", "int unused = b[1].a;", "OpLoad", 1 },
    { "readonly buffer B { int a; };", "result = a * a;", "OpLoad", 1 },
    { "coherent buffer B { int a; };", "result = a * a;", "OpLoad", 2 },
    { "coherent buffer B { int a; };", "a = 1; a = 2;", "OpStore", 2 },
    { "buffer B { int a; };", "int unused = atomicAdd(a, 1);", "OpAtomicIAdd", 1 },
    { "layout(r32i) uniform iimage2D a;", "ivec4 unused = imageLoad(a, ivec2(0));", "OpImageRead", 0 },
    { "layout(r32i) volatile uniform iimage2D a;", "ivec4 unused = imageLoad(a, ivec2(0));", "OpImageRead",
      1 },
    { "uniform sampler2D a;", "vec4 unused = texture(a, vec2(0));", "OpImageSample", 0 },
};

TEST_EACH(effects_decide_what_may_go, COUNT_OF(SHADERS))
{
    const char *source = FORMAT("#version 460\nlayout(location = 0) out int result;\nlayout(binding = 0) %s\n"
                                "void main() { %s }\n",
                                SHADERS[index].declaration, SHADERS[index].statement);
    const char *text = disassemble(compile_text("a.frag", source, "-O"));
    ck_assert_uint_eq(count_occurrences(text, SHADERS[index].opcode), SHADERS[index].count);
}
