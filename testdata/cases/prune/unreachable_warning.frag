// flags: -Wunreachable-code
// One warning for each stretch of removed statements, and none for a needless break or a missing return.
#version 450
layout(location = 0) in float x;
layout(location = 0) out float result;

float pick(int which) {
    switch (which) {
    case 0:
        return 1.0;
        break;
    default:
        return 2.0;
    }
}

void main() {
    if (x < 0.0) {
        discard;
        result = 100.0; // warning: never reached
        if (x < -1.0)
            result = 101.0;
    }
    result = pick(int(x));
    return;
    result = 102.0; // warning: never reached
}
