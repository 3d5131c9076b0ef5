// Each takes out its own part, and leaves the other's.
// golden-check debug: -gVS --strip-debug
// CHECK-NOT debug: OpName
// CHECK-NOT debug: DebugLine
// CHECK debug: OpExtInst %void
// CHECK-NOT debug: DebugLine
// golden-check nonsemantic: -gVS --strip-nonsemantic
// CHECK-NOT nonsemantic: OpExtInstImport
// CHECK nonsemantic: OpName %main
// CHECK-NOT nonsemantic: OpExtInst
#version 450
#extension GL_EXT_debug_printf : require
layout(local_size_x = 1) in;

void main() {
    int counted = 1;
    debugPrintfEXT("%d", counted);
}
