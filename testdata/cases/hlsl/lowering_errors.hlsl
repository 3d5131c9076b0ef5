// flags: -fshader-stage=comp
// These show only once it is known what a call is given.
[[vk::ext_instruction(129)]] float add_floats(float a, int b);
[[vk::ext_instruction(129)]] float add_one(float a);
[[vk::ext_instruction(81)]] float extract(float2 v, int index);
[[vk::ext_instruction(31, "GLSL.std.450")]] int root(int x);
[[vk::ext_instruction(249)]] void branch(int target);
[[vk::ext_instruction(13, "GLSL.std.451")]] float sine(float x);

struct Vast { uint4 cells[1 << 28]; };
RWStructuredBuffer<Vast> vast; // error: larger than 4 GiB

struct Counter {
    uint count;
    void step() { InterlockedAdd(count, 1); } // error: needs a groupshared variable or a writable resource
};
void step(inout uint count) { InterlockedOr(count, 1); } // error: needs a groupshared variable

[numthreads(1, 1, 1)]
void main()
{
    add_floats(1, 2); // error: an operand is of the wrong kind or type
    add_one(1); // error: too few operands
    extract(1, 0); // error: a value in place of a literal
    root(4); // error: cannot give a result of this type
    branch(1); // error: no operation that a function can stand for
    sine(1); // error: no such set of instructions
    Counter counter;
    counter.step();
    step(counter.count);
}
