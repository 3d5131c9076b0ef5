// flags: --target-env=vulkan1.3
// needs: SPV_KHR_bfloat16
#version 460
#extension GL_KHR_cooperative_matrix : require
#extension GL_EXT_bfloat16 : require
#extension GL_ARB_fragment_shader_interlock : require
coopmat<int, gl_ScopeWorkgroup, 16, 16, gl_MatrixUseA> wide; // error: the scope of a matrix
coopmat<int, gl_ScopeSubgroup, 16, 16, gl_MatrixUseA> matrix;
bfloat16_t brain;

void main() {
    matrix = ~matrix; // error: cannot be applied
    matrix = matrix << 1; // error: cannot be applied
    bool is_set = bool(brain); // error: cannot be made from a 'bfloat16_t'
    beginInvocationInterlockARB();
    beginInvocationInterlockARB(); // error: begins its interlock once
}
