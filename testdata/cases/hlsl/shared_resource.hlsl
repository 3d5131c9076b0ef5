// flags: -fshader-stage=comp
struct Pool { uint count; RWStructuredBuffer<uint> cells; };
groupshared Pool pool; // error: cannot hold a resource
groupshared Texture2D images[2]; // error: cannot hold a resource

[numthreads(4, 1, 1)]
void main()
{
    pool.count = 0;
}
