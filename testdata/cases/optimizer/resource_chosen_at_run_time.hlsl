// flags: -fshader-stage=frag
Texture2D day, night;
SamplerState nearest;

float4 main(float hour : HOUR) : SV_Target
{
    Texture2D sky = day;
    if (hour > 20)
        sky = night;
    return sky.Sample(nearest, 0); // error: cannot tell at compile time which resource
}
