// flags: -fshader-stage=vert
// Only what the entry point reaches is held against its stage.
float4 pixel() : SV_Target { discard; return ddx(1.0); }
void helper() { discard; } // error: 'discard' cannot be used in the vertex stage

void main(out float depth : SV_Depth) // error: 'SV_Depth' is not an output of a vertex shader
{
    helper();
}
