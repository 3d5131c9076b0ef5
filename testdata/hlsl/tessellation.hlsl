// golden hull: -fshader-stage=tesc -fentry-point=hull -O --keep-names
// golden domain: -fshader-stage=tese -fentry-point=domain -O --keep-names
// The two stages agree on locations, which go by the alphabet.
struct Point { float z : ZED; };
struct Patch { float edges[2] : SV_TessFactor; float a : ALPHA; };

Patch constants(OutputPatch<Point, 2> points)
{
    Patch patch = { 1, 2, points[1].z };
    return patch;
}

[domain("isoline")] [partitioning("integer")] [outputtopology("line")] [outputcontrolpoints(2)]
[patchconstantfunc("constants")]
Point hull(InputPatch<Point, 2> points) { return points[1]; }

[domain("isoline")]
float4 domain(Patch patch, OutputPatch<Point, 2> points, float2 at : SV_DomainLocation) : SV_Position
{
    return float4(at, points[0].z, patch.a);
}
