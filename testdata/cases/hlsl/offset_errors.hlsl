// flags: -fshader-stage=frag
cbuffer Constants {
    float2 straddling : packoffset(c0.w); // error: a 'float2' cannot be at offset 12
    float4 whole : packoffset(c2);
    float inside : packoffset(c2.y); // error: 'inside' overlaps 'whole'
};

void main() {}
