// golden: -fshader-stage=geom -O --keep-names -finvert-y
struct Vertex { float4 position : SV_Position; float shade : SHADE; };

void emit(inout LineStream<Vertex> stream, Vertex vertex) { stream.Append(vertex); }

[maxvertexcount(2)] [instance(3)]
void main(line Vertex ends[2], uint id : SV_GSInstanceID, inout LineStream<Vertex> stream)
{
    ends[1].shade = id;
    emit(stream, ends[1]);
    stream.RestartStrip();
}
