// flags: -fshader-stage=comp
// input: 4 0 0 0 0 0 0 0
// expect: 6 9 5 6 7 11 0 0
// The counters are at the binding of the data, so each is word 0.
[[vk::binding(0), vk::counter_binding(0)]] globallycoherent AppendStructuredBuffer<uint> appended;
[[vk::binding(0), vk::counter_binding(0)]] globallycoherent ConsumeStructuredBuffer<uint> consumed;
[[vk::binding(0), vk::counter_binding(0)]] globallycoherent RWStructuredBuffer<uint> words;

void add(AppendStructuredBuffer<uint> list, uint value) { list.Append(value); }

[numthreads(1, 1, 1)]
void main()
{
    appended.Append(7);
    add(appended, 9);
    DeviceMemoryBarrier();
    words[1] = consumed.Consume();
    RWStructuredBuffer<uint> alias = words;
    words[2] = alias.IncrementCounter();
    words.IncrementCounter();
    words[3] = words.DecrementCounter();
    words[5] = 11;
}
