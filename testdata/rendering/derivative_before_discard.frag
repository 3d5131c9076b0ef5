// Each derivative is used only where its neighbours have been discarded or have gone another way,
// so it must be taken where it stands.
#version 450
layout(location = 1) noperspective in vec2 screen;
layout(location = 0) out vec4 colour;

void cut(bool condition) {
    if (condition)
        discard;
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float curve = 0.0;
    for (int i = 0; i <= pixel.x; i++)
        curve += screen.y;
    float across = dFdxFine(curve);
    float down = dFdyFine(curve * curve);
    cut((pixel.x & 1) == 1 && pixel.y > 1);
    colour = vec4(screen.x, 0.0, 0.0, 1.0);
    if ((pixel.y & 1) == 0)
        colour.y = across;
    else
        colour.z = down;
    for (int i = 0; i < 3; i++, cut(pixel.y == 5))
        colour.w += across;
}
