// flags: -fshader-stage=frag
// Each statement gets its own error, and what follows one gets none.
float4 main(float x : X) : SV_Target
{
    float a = x +; // error: expected an expression
    vector<float, 2 b = x; // error: but found 'b'
    bool c = x > 1;
    if (c) {
        a = max(a, 1; // error: expected ')'
    }
    return a a; // error: expected ';'
}
