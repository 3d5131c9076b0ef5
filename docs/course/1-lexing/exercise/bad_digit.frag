// golden-check:
// CHECK: error: '0b102'
#version 450

void main()
{
    int wrong = 0b102;
}
