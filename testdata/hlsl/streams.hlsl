// golden: -fshader-stage=geom -O --keep-names
struct Vertex { float4 position : SV_Position; };
struct Spark { float age : AGE; };

void emit(inout PointStream<Spark> stream, float age) { stream.Append((Spark)age); stream.RestartStrip(); }

[maxvertexcount(3)]
void main(point Vertex given[1], inout PointStream<Vertex> drawn, inout PointStream<Spark> young,
          inout PointStream<Spark> old)
{
    emit(old, 2);
    emit(young, 1);
    drawn.Append(given[0]);
}
