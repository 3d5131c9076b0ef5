// golden:
// RelaxedPrecision follows the operands. NoContraction reaches back from a precise variable, into callees too.
#version 320 es
precision mediump float;
layout(location = 0) in float low;
layout(location = 1) in highp float high;
layout(location = 0) out highp vec3 colour;

highp float square(highp float x) { return x * x; }

void main() {
    precise highp float exact = square(high + 1.0);
    colour = vec3(low * low, low * high, exact);
}
