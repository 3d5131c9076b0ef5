// flags: --target-env=vulkan1.2
#version 460
#extension GL_EXT_control_flow_attributes2 : require
void main() {
    [[iteration_multiple(0)]] for (int i = 0; i < 4; i++) {} // error: out of range
    [[unroll, dont_unroll]] for (int i = 0; i < 4; i++) {} // error: contradict each other
    [[flatten]] while (false) {} // warning: not an attribute of a loop
}
