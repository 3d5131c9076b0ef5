// flags:
#version 450
#extension GL_SPRIG_imaginary : require // error: extension not supported: GL_SPRIG_imaginary
#extension GL_SPRIG_optional : enable // warning: extension not supported: GL_SPRIG_optional
#extension GL_EXT_shader_16bit_storage : require
#if defined(GL_SPRIG_optional) || !defined(GL_EXT_ray_query) || VULKAN != 100 || __VERSION__ != 450
#error the macros are not those of the supported extensions
#endif
layout(binding = 0) buffer B { float16_t narrow; float wide; };

void main() {
    wide = float(narrow);
    narrow = narrow + narrow; // error: can only be kept in blocks and converted
    wide = float(gl_SubgroupSize); // error: needs #extension GL_KHR_shader_subgroup_basic
}
#extension GL_KHR_shader_subgroup_basic : enable
uint later() { return gl_SubgroupSize; }
