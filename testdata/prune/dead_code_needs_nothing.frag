// golden:
// Features are derived after pruning, so dead code brings no capability; the dead write still gives its mode.
#version 450

layout(location = 0) in float x;
layout(location = 0) out float y;

void main()
{
    y = x;
    return;
    y = dFdxFine(x) + float(double(x) / 3.0lf);
    gl_FragDepth = x;
}
