// flags: -fauto-map-locations -fauto-bind-uniforms
#version 140
varying vec2 uv;
uniform sampler2D picture;

void main(void) {
    gl_FragColor = texture(picture, uv);
}
