// flags: --target-env=vulkan1.3
// needs: SPV_NV_cooperative_matrix2
#version 460
#extension GL_KHR_memory_scope_semantics : require
#extension GL_KHR_cooperative_matrix : require
#extension GL_NV_cooperative_matrix2 : require
layout(binding = 0) readonly buffer Source { float source[]; };
int narrow(const in int a, const in int b) { return a; }

void main() {
    coopmat<float, gl_ScopeSubgroup, 16, 8, gl_MatrixUseA> a;
    coopmat<float, gl_ScopeSubgroup, 16, 16, gl_MatrixUseB> b;
    coopmat<float, gl_ScopeSubgroup, 16, 16, gl_MatrixUseAccumulator> sum;
    float local[256];
    coopMatLoad(a, local, 0, 8, 0); // error: must be an array in a buffer or in shared memory
    coopMatStore(a, source, 0, 8, 0); // error: read-only
    coopMatMulAdd(b, b, sum); // error: gl_MatrixUseA
    coopMatMulAdd(a, b, sum); // error: MxK, KxN and MxN
    coopMatReduceNV(sum, sum, gl_CooperativeMatrixReduceRowNV, narrow); // error: combines two
    sliceTensorLayoutNV(createTensorLayoutNV(2), 0, 16); // error: an offset and a span for each dimension
}
