// A demoted invocation goes on helping its neighbours, and can tell that it does.
#version 450
#extension GL_EXT_demote_to_helper_invocation : require
layout(location = 1) noperspective in vec2 screen;
layout(location = 0) out vec4 colour;

void main() {
    float before = helperInvocationEXT() ? 1.0 : 0.0;
    if ((int(gl_FragCoord.x) & 1) == 1)
        demote;
    float after = helperInvocationEXT() ? 1.0 : 0.0;
    colour = vec4(screen.x, dFdxFine(before), dFdxFine(after), fwidth(screen.x * screen.y));
}
