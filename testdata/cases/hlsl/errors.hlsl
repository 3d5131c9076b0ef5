// flags: -fshader-stage=frag
struct S { float a; uint b : 40; }; // error: cannot have a bit field of 40 bits
struct Flawed { uint low : 2; Nothing high : 30; }; // error: Nothing
cbuffer Constants { float scale; };
StructuredBuffer<Texture2D> textures; // error: a buffer cannot hold
StructuredBuffer<float> numbers;
Texture2D depths;
SamplerComparisonState comparer;
float tint = 1; // warning: the initializer of the uniform 'tint' is ignored
float16_t narrow; // error: needs the option -fhlsl-16bit-types
template <typename T> T half_of(T x) { return x.nothing; } // error: 'float' has no component
[[vk::ext_decorate(30)]] Texture2D placed; // error: too few operands
void share(groupshared float x) {}
int pick(int a, float b);
int pick(float a, int b);

float4 main() : SV_Target
{
    float3 v = float4(1, 2, 3, 4); // warning: implicitly truncated
    float4 w = v; // error: cannot convert 'float3' to 'float4'
    float4 list = { 1, 2, 3 }; // error: needs 4 scalars, but is given 3
    Flawed flawed = { 1, 2 };
    for (int step_count = 0; step_count < 2; step_count++) {}
    step_count(1); // error: cannot be called
    // warning@24: used after its loop
    scale = 1; // error: it is uniform
    numbers[0] = 1; // error: it is read-only
    numbers.Append(1); // error: has no method 'Append'
    half_of(scale); // note: in 'half_of', as it is called here
    share(v.x); // error: must be a groupshared variable
    pick(1, 1); // error: more than one overload
    InterlockedCompareStoreFloatBitwise(v.x, 0, 1); // error: cannot compare floats atomically
    depths.GatherCmpBlue(comparer, v.xy, 1); // error: compares only the red component
    v = lerpp(v, v, 1); // error: did you mean 'lerp'?
    return ((float2x2)0)._m22; // error: has no components '_m22'
}
