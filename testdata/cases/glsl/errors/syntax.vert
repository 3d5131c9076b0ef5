// flags:
// Parsing goes on after each statement that is malformed.
#version 450
void main() {
    float x = 1.0
    x = 2.0; // error: expected ';', but found 'x'
    x = (x + ; // error: expected an expression
    x = 3.0;
    float input; // error: 'input' is a reserved word
}
