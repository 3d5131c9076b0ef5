/* reflection.c: `sprig reflect`. The expected offsets and sizes follow from the rules of std140 and std430.
 */
#include "tests/harness/harness.h"

static const char shader[] =
    "#version 450\n"
    "layout(local_size_x_id = 7, local_size_x = 8, local_size_y = 2) in;\n"
    "layout(constant_id = 1) const int bias = -3; layout(constant_id = 2) const float gain = 0.5;\n"
    "layout(constant_id = 3) const bool fast = true;\n"
    "struct Light { vec3 colour; float range[2]; };\n"
    "layout(set = 1, binding = 0) uniform Scene { layout(row_major) mat2x3 turn; Light lights[2]; } scene;\n"
    "layout(binding = 3) buffer Data { uint count; vec2 points[]; };\n"
    "layout(binding = 2) uniform sampler2DArrayShadow shadows[4];\n"
    "layout(binding = 1, r32ui) uniform uimageBuffer counters;\n"
    "layout(push_constant) uniform Push { layout(offset = 16) dvec2 origin; } push;\n"
    "void main() { points[bias] = vec2(push.origin) * gain * scene.turn[0].x * float(textureSize(shadows[1], "
    "0).x);\n"
    "    if (fast) count = imageLoad(counters, 0).x; }\n";

/* Without white space or quotes. */
static const char *reflect(const char *arguments)
{
    return must_run("sprig reflect %s >json && tr -d ' \\n\"' <json", arguments);
}

TEST(reflection_describes_bindings_layouts_and_constants)
{
    write_scratch("a.comp", shader);
    const char *json = reflect("-O a.comp");
    assert_contains(json, "{name:main,stage:comp,workgroup_size:[8,2,1],inputs:[],outputs:[]}");
    assert_contains(json,
                    "[{set:0,binding:1,descriptor:storage_texel_buffer,name:counters,type:uimageBuffer},"
                    "{set:0,binding:2,descriptor:combined_image_sampler,name:shadows,type:"
                    "sampler2DArrayShadow,array:[4]},"
                    "{set:0,binding:3,descriptor:storage_buffer,name:,type:Data,size:8,members:[");
    assert_contains(json, "{offset:8,name:points,type:vec2,array:[0],size:0,array_stride:8}");
    assert_contains(json, "descriptor:uniform_buffer,name:scene,type:Scene,size:144,");
    assert_contains(json, "{offset:0,name:turn,type:mat2x3,size:48,matrix_stride:16,row_major:true}");
    assert_contains(json, "{offset:48,name:lights,type:Light,array:[2],size:96,array_stride:48,members:[");
    assert_contains(json, "{offset:16,name:range,type:float,array:[2],size:32,array_stride:16}");
    assert_contains(json, "push_constants:[{name:push,type:Push,size:32,members:[{offset:16,name:origin,type:"
                          "dvec2,size:16}]}]");
    assert_contains(json, "{id:1,name:bias,type:int,default:-3}");
    assert_contains(json, "{id:2,name:gain,type:float,default:0.5}");
    assert_contains(json, "{id:3,name:fast,type:bool,default:true}");
}

TEST(a_module_reflects_as_its_source_does)
{
    write_scratch("a.comp", shader);
    must_run("sprig a.comp");
    ck_assert_str_eq(reflect("- <a.spv"), reflect("a.comp"));
}

TEST(reflection_lists_locations_without_built_ins)
{
    write_scratch(
        "a.vert",
        "#version 450\nlayout(location = 2, component = 1) in uint id; layout(location = 0) in mat2 m;\n"
        "out Block { layout(location = 5) vec2 uv; } block;\n"
        "void main() { gl_Position = vec4(m) * id * gl_VertexIndex; block.uv = m[0]; }\n");
    assert_contains(reflect("a.vert"),
                    "inputs:[{location:0,name:m,type:mat2},{location:2,component:1,name:id,type:uint}],"
                    "outputs:[{location:5,name:block,type:Block,members:[{name:uv,type:vec2}]}]");
}

TEST(a_default_is_a_json_number_where_there_is_one)
{
    write_scratch("a.comp", "#version 450\nlayout(local_size_x = 1) in;\n"
                            "layout(constant_id = 0) const float small = -1e-20;\n"
                            "layout(constant_id = 1) const float large = 1e20;\n"
                            "layout(constant_id = 2) const float endless = 1.0 / 0.0;\nvoid main() {}\n");
    const char *json = must_run("sprig reflect a.comp");
    assert_contains(json, "\"default\": -1e-20\n");
    assert_contains(json, "\"default\": 1e+20\n");
    assert_contains(json, "\"default\": \"0x1p+128\"\n");
}
