// flags: --target-env=vulkan1.3
// needs: SPV_NV_cooperative_matrix2
// Cooperative matrices and vectors, with tensor addressing and the functions that instructions call.
#version 460
#extension GL_KHR_memory_scope_semantics : require
#extension GL_KHR_cooperative_matrix : require
#extension GL_NV_cooperative_matrix2 : require
#extension GL_NV_cooperative_vector : require
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 32) in;
layout(binding = 0) coherent buffer Halves { float16_t halves[]; };
layout(buffer_reference) buffer Quantized { int8_t value; };
shared uint words[256];
#define MATRIX(type, use) coopmat<type, gl_ScopeSubgroup, 16, 16, gl_MatrixUse##use>

float16_t decode(const in Quantized block, const in uint which[2], const in uint within[2]) {
    return float16_t(block.value);
}
float greater(const in float a, const in float b) { return max(a, b); }
float scaled(const in uint row, const in uint column, const in float value, const in float other, const in float by) {
    return value * by + other;
}

void main() {
    MATRIX(float16_t, A) a;
    MATRIX(float16_t, B) b;
    MATRIX(float, Accumulator) sum = MATRIX(float, Accumulator)(0), most;
    coopMatLoad(a, words, 0, 8, gl_CooperativeMatrixLayoutRowMajor);
    tensorLayoutNV<2> tensor = setTensorLayoutDimensionNV(createTensorLayoutNV(2), 64, 64);
    coopMatLoadTensorNV(b, halves, 0, sliceTensorLayoutNV(tensor, 0, 16, 0, 16), createTensorViewNV(2, false, 1, 0), decode);
    sum = coopMatMulAdd(a, b, sum);
    coopMatReduceNV(most, sum, gl_CooperativeMatrixReduceRowNV, greater);
    coopMatPerElementNV(sum, sum, scaled, most, 2);
    coopMatTransposeNV(b, MATRIX(float16_t, Accumulator)(sum));
    coopMatStoreTensorNV(b, halves, 0, tensor);

    coopvecNV<float16_t, 16> vector;
    coopVecLoadNV(vector, halves, 0);
    coopVecMatMulNV(vector, tanh(vector), gl_ComponentTypeFloat16NV, halves, 64, gl_ComponentTypeFloat16NV, 16, 16,
                    gl_CooperativeVectorMatrixLayoutRowMajorNV, false, 32);
    coopVecStoreNV(vector, halves, 0);
}
