/* features.c: a module declares exactly the capabilities and extensions that it needs. */
#include "tests/harness/harness.h"

#include <stdio.h>

#define STORAGE_16 "#extension GL_EXT_shader_16bit_storage : require\n"
#define ARITHMETIC "#extension GL_EXT_shader_explicit_arithmetic_types : require\n"
#define NON_UNIFORM "#extension GL_EXT_nonuniform_qualifier : require\n"
#define IN_OUT "layout(location = 0) flat in int i; layout(location = 0) out vec4 color;\n"
#define VULKAN_1_2 "--target-env=vulkan1.2"

static const struct {
    const char *name, *flags, *source;
    const char *features; /* in the module's order */
} SHADERS[] = {
    { "plain.vert", "", "void main() { gl_Position = vec4(1); gl_PointSize = 1.0; }", "Shader" },
    { "clip.vert", "", "void main() { gl_ClipDistance[0] = 1.0; }", "ClipDistance" },
    { "implied.geom", "",
      "layout(points) in; layout(points, max_vertices = 1) out; void main() { gl_Layer = 1; }", "Geometry" },
    { "size.geom", "",
      "layout(points) in; layout(points, max_vertices = 1) out;"
      "void main() { gl_Position = vec4(gl_in[0].gl_PointSize); }",
      "GeometryPointSize" },
    { "old_layer.vert", "",
      "#extension GL_ARB_shader_viewport_layer_array : require\nvoid main() { gl_Layer = 1; }",
      "ShaderViewportIndexLayerEXT SPV_EXT_shader_viewport_index_layer" },
    { "layer.vert", VULKAN_1_2,
      "#extension GL_ARB_shader_viewport_layer_array : require\nvoid main() { gl_Layer = 1; }",
      "Shader ShaderLayer" },
    { "stored.comp", "",
      STORAGE_16
      "layout(binding = 0) buffer B { float16_t a, b; }; void main() { a = float16_t(float(b) * 2.0); }",
      "Shader StorageBuffer16BitAccess SPV_KHR_16bit_storage" },
    { "classes.comp", VULKAN_1_2,
      STORAGE_16 "#extension GL_EXT_shader_8bit_storage : require\n"
                 "layout(binding = 0) buffer B { uint8_t a; }; layout(binding = 1) uniform U { int16_t b; };"
                 "layout(push_constant) uniform P { float16_t c; }; void main() { a = uint8_t(int(b) + "
                 "int(float(c))); }",
      "Shader UniformAndStorageBuffer16BitAccess StoragePushConstant16 StorageBuffer8BitAccess" },
    { "computed.comp", VULKAN_1_2,
      ARITHMETIC "layout(binding = 0) buffer B { float16_t a, b; }; void main() { a *= b; }",
      "Shader Float16 StorageBuffer16BitAccess" },
    { "dropped.comp", VULKAN_1_2 " -O",
      ARITHMETIC "layout(binding = 0) buffer B { float16_t a, b; };"
                 "void main() { float16_t copy = b; int64_t unused = int64_t(b); a = copy; }",
      "Shader StorageBuffer16BitAccess" },
    { "textures.frag", VULKAN_1_2,
      NON_UNIFORM IN_OUT "layout(binding = 0) uniform sampler2D t[]; void main() { color = "
                         "texture(t[nonuniformEXT(i)], vec2(0)); }",
      "RuntimeDescriptorArray SampledImageArrayNonUniformIndexing" },
    { "buffers.frag", VULKAN_1_2 " -O",
      NON_UNIFORM IN_OUT
      "layout(binding = 0) uniform U { vec4 v; } u[4]; void main() { color = u[nonuniformEXT(i)].v; }",
      "UniformBufferArrayNonUniformIndexing" },
    { "images.comp", "",
      "layout(binding = 0, rg16f) uniform imageCubeArray a; layout(binding = 1) writeonly uniform image1D b;"
      "void main() { imageStore(b, 0, imageLoad(a, ivec3(0))); }",
      "ImageCubeArray Image1D StorageImageExtendedFormats StorageImageWriteWithoutFormat" },
    { "clustered.comp", VULKAN_1_2,
      "#extension GL_KHR_shader_subgroup_clustered : require\n"
      "layout(binding = 0) buffer B { uint a; }; void main() { a = subgroupClusteredAdd(gl_SubgroupSize, 2); "
      "}",
      "Shader GroupNonUniformClustered" },
    { "atomic.comp", VULKAN_1_2,
      ARITHMETIC "#extension GL_EXT_shader_atomic_int64 : require\n"
                 "layout(binding = 0) buffer B { uint64_t a; }; void main() { atomicAdd(a, 1ul); }",
      "Shader Int64Atomics" },
    { "pointer.comp", "--target-env=vulkan1.1",
      "#extension GL_EXT_buffer_reference : require\nlayout(buffer_reference) buffer R { int a; };"
      "layout(push_constant) uniform P { R r; }; void main() { R copy = r; copy.a = 1; }",
      "PhysicalStorageBufferAddresses SPV_KHR_physical_storage_buffer" },
    { "query.comp", VULKAN_1_2,
      "#extension GL_EXT_ray_query : require\nlayout(binding = 0) uniform accelerationStructureEXT scene; "
      "void main() {}",
      "RayQueryKHR SPV_KHR_ray_query" },
};

static const char *features_of(Module module)
{
    Text list = { .arena = test_arena() };
    char word[64], name[64];

    for (const char *at = disassemble(module); (at = strstr(at, " Op")); at++) {
        if (sscanf(at, " %63s %*[\"]%63[^\"]", word, name) == 2 ? strcmp(word, "OpExtension") == 0
                                                                : sscanf(at, " OpCapability %63s", name) == 1)
            text_format(&list, "%s%s", list.bytes.count ? " " : "", name);
    }
    return text_string(&list);
}

static const char *shader_name(int index)
{
    return SHADERS[index].name;
}

TEST_EACH_LABELLED(a_shader_gets_the_features_that_it_needs, COUNT_OF(SHADERS), shader_name)
{
    Module module = compile_text(SHADERS[index].name, FORMAT("#version 460\n%s\n", SHADERS[index].source),
                                 SHADERS[index].flags);
    ck_assert_str_eq(features_of(module), SHADERS[index].features);
    assert_valid(module, "");
}

TEST(non_uniform_reaches_the_sampled_image)
{
    Module module =
        compile_text("a.frag",
                     "#version 460\n" NON_UNIFORM IN_OUT "layout(binding = 0) uniform texture2D t[4];\n"
                     "layout(binding = 1) uniform sampler s;\n"
                     "void main() { color = texture(sampler2D(t[nonuniformEXT(i)], s), vec2(0)); }\n",
                     "-O");
    const char *text = disassemble(module), *definition = strstr(text, " = OpSampledImage"), *id = definition;
    while (*id != '%')
        id--;
    assert_contains(text, FORMAT("OpDecorate %.*s NonUniform", (int)(definition - id), id));
}

TEST(a_module_that_was_read_keeps_what_may_have_unknown_uses)
{
    Module module =
        compile_text("a.spvasm",
                     "OpCapability Shader OpCapability Int64 OpCapability VariablePointers\n"
                     "OpMemoryModel Logical GLSL450 OpEntryPoint GLCompute %main \"main\"\n"
                     "%void = OpTypeVoid %function = OpTypeFunction %void\n"
                     "%main = OpFunction %void None %function %1 = OpLabel OpReturn OpFunctionEnd\n",
                     "-O");
    ck_assert_str_eq(features_of(module), "VariablePointers");
}

TEST_EACH(an_interface_lists_what_its_version_wants, 2)
{
    const char *text = disassemble(compile_text(
        "a.frag",
        "#version 460\n" IN_OUT "layout(binding = 0) uniform sampler2D image;\n"
        "vec4 fetch() { return texelFetch(image, ivec2(i), 0); } void main() { color = fetch(); }\n",
        index ? VULKAN_1_2 : ""));
    const char *start = strstr(text, "OpEntryPoint"),
               *line = FORMAT("%.*s", (int)strcspn(start, "\n"), start);
    assert_contains(line, " %color");
    ck_assert_int_eq(strstr(line, " %image") != NULL, index);
}
