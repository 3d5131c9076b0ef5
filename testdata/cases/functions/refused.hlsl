// flags: -fshader-stage=frag
Texture2D plain;
TextureCube cube;
SamplerState filter;
struct Pair { float a, b; };

float4 main(float4 at : AT) : SV_Target {
    Pair pair = { 1, 2 };
    sin(pair); // error: no overload of 'sin' takes (Pair)
    cross(at.xy, at.zw); // error: no overload of 'cross'
    mul(pair, at); // error: 'mul' cannot multiply
    plain.Sample(at.xy); // error: has no method 'Sample' that takes (float2)
    cube.Load(int4(0, 0, 0, 0)); // error: has no method 'Load'
    plain.Smaple(filter, at.xy); // error: has no method 'Smaple'
    return 0;
}
