// golden: -fshader-stage=frag -O --keep-names -fhlsl-functionality1
// Inputs take locations in order, around those that are given. Integers are flat; clip distances are one array.
struct Base { float4 position : SV_Position; };
struct Input : Base {
    centroid float2 uv : TEXCOORD0;
    [[vk::location(1)]] uint layer : LAYER;
    noperspective float2x2 basis : BASIS;
    bool flag : FLAG;
    float2 later : SV_ClipDistance1;
    float earlier : SV_ClipDistance0;
};

float4 main(Input input, bool front : SV_IsFrontFace, out float depth : SV_DepthLessEqual) : SV_Target2
{
    depth = input.position.z * input.later.y + input.earlier;
    return float4(mul(input.basis, input.uv), input.layer, front && input.flag);
}
