/* rules.c: the algebraic rules, in the order of their opcodes. See rules.h.
 *
 * A rule for floats names the licence that it needs. None that changes rounding asks for an unshared
 * value, so that an invariant output is computed alike in every shader. Sums of floats are never regrouped,
 * and nothing moves across an integer division, which does not distribute over wrapping arithmetic.
 */
#include "postprocess/optimizer/simplify/rules.h"

#define NEG(a) OPERATOR(SpvOpSNegate, 1), a
#define ADD(a, b) OPERATOR(SpvOpIAdd, 2), a, b
#define SUB(a, b) OPERATOR(SpvOpISub, 2), a, b
#define MUL(a, b) OPERATOR(SpvOpIMul, 2), a, b
#define SHL(a, b) OPERATOR(SpvOpShiftLeftLogical, 2), a, b
#define SHR(a, b) OPERATOR(SpvOpShiftRightLogical, 2), a, b
#define SAR(a, b) OPERATOR(SpvOpShiftRightArithmetic, 2), a, b
#define NOT(a) OPERATOR(SpvOpNot, 1), a
#define AND(a, b) OPERATOR(SpvOpBitwiseAnd, 2), a, b
#define OR(a, b) OPERATOR(SpvOpBitwiseOr, 2), a, b
#define XOR(a, b) OPERATOR(SpvOpBitwiseXor, 2), a, b
#define FNEG(a) OPERATOR(SpvOpFNegate, 1), a
#define FADD(a, b) OPERATOR(SpvOpFAdd, 2), a, b
#define FSUB(a, b) OPERATOR(SpvOpFSub, 2), a, b
#define FMUL(a, b) OPERATOR(SpvOpFMul, 2), a, b
#define FDIV(a, b) OPERATOR(SpvOpFDiv, 2), a, b
#define SCALE(a, b) OPERATOR(SpvOpVectorTimesScalar, 2), a, b
#define LOGICAL_NOT(a) OPERATOR(SpvOpLogicalNot, 1), a
#define LOGICAL_AND(a, b) OPERATOR(SpvOpLogicalAnd, 2), a, b
#define LOGICAL_OR(a, b) OPERATOR(SpvOpLogicalOr, 2), a, b
#define SELECT(a, b, c) OPERATOR(SpvOpSelect, 3), a, b, c

#define EXACT FP_FOLD
#define FINITE (FP_FOLD | FP_NO_SPECIALS)
#define REGROUPED (FP_ANYTHING | MODERATE)

/* clang-format off */
const Rule simplify_rules[] = {
    { "transpose-twice", { OP1(SpvOpTranspose, OP1(SpvOpTranspose, X)) }, { X } },

    { "negate-twice",    { NEG(NEG(X)) },                               { X } },
    { "negate-isub",     { NEG(OP2(UNSHARED(SpvOpISub), X, Y)) },       { SUB(Y, X) } },
    { "negate-imul",     { NEG(MUL(X, A)) },                            { MUL(X, NEG(A)) } },
    { "fnegate-twice",   { FNEG(FNEG(X)) },                             { X }, EXACT },
    { "fnegate-fsub",    { FNEG(OP2(UNSHARED(SpvOpFSub), X, Y)) },      { FSUB(Y, X) }, FINITE },
    { "fnegate-fmul",    { FNEG(FMUL(X, A)) },                          { FMUL(X, FNEG(A)) }, EXACT },
    { "fnegate-fdiv",    { FNEG(OP2(UNSHARED(SpvOpFDiv), X, A)) },      { FDIV(X, FNEG(A)) }, EXACT },

    { "iadd-zero",       { ADD(X, ZERO) },                              { X } },
    { "iadd-constants",  { ADD(ADD(V, S), T) },                         { ADD(V, ADD(S, T)) } },
    { "iadd-isub-left",  { ADD(SUB(S, V), T) },                         { SUB(ADD(S, T), V) } },
    { "iadd-isub-right", { ADD(SUB(V, S), T) },                         { ADD(V, SUB(T, S)) } },
    { "iadd-cancel",     { ADD(SUB(X, Y), Y) },                         { X } },
    { "iadd-negate",     { ADD(X, NEG(Y)) },                            { SUB(X, Y) } },
    { "iadd-factor",     { ADD(OP2(UNSHARED(SpvOpIMul), X, Y), OP2(UNSHARED(SpvOpIMul), X, Z)) },
                                                                        { MUL(X, ADD(Y, Z)) } },
    { "iadd-factor-last", { ADD(OP2(UNSHARED(SpvOpIMul), Y, X), OP2(UNSHARED(SpvOpIMul), Z, X)) },
                                                                        { MUL(X, ADD(Y, Z)) } },
    { "fadd-zero",       { FADD(X, ZERO) },                             { X }, FINITE },
    { "fadd-fnegate",    { FADD(X, FNEG(Y)) },                          { FSUB(X, Y) }, EXACT },

    { "isub-zero",       { SUB(X, ZERO) },                              { X } },
    { "isub-self",       { SUB(X, X) },                                 { ZERO } },
    { "isub-from-zero",  { SUB(ZERO, X) },                              { NEG(X) } },
    { "isub-negate",     { SUB(X, NEG(Y)) },                            { ADD(X, Y) } },
    { "isub-cancel",     { SUB(ADD(X, Y), Y) },                         { X } },
    { "isub-cancel-first", { SUB(ADD(X, Y), X) },                       { Y } },
    { "isub-twice",      { SUB(X, SUB(X, Y)) },                         { Y } },
    { "isub-iadd",       { SUB(ADD(V, S), T) },                         { ADD(V, SUB(S, T)) } },
    { "isub-constants",  { SUB(SUB(V, S), T) },                         { SUB(V, ADD(S, T)) } },
    { "isub-from-constant", { SUB(T, ADD(V, S)) },                      { SUB(SUB(T, S), V) } },
    { "fsub-zero",       { FSUB(X, ZERO) },                             { X }, FINITE },
    { "fsub-from-zero",  { FSUB(ZERO, X) },                             { FNEG(X) }, FINITE },
    { "fsub-fnegate",    { FSUB(X, FNEG(Y)) },                          { FADD(X, Y) }, EXACT },

    { "imul-zero",       { MUL(X, ZERO) },                              { ZERO } },
    { "imul-one",        { MUL(X, ONE) },                               { X } },
    { "imul-minus-one",  { MUL(X, MINUS_ONE) },                         { NEG(X) } },
    { "imul-constants",  { MUL(MUL(V, S), T) },                         { MUL(V, MUL(S, T)) } },
    { "imul-negate",     { MUL(NEG(X), A) },                            { MUL(X, NEG(A)) } },
    /* Infinity * 0 is NaN, and -1 * 0 is -0. */
    { "fmul-zero",       { FMUL(X, ZERO) },                             { ZERO }, FINITE },
    { "fmul-one",        { FMUL(X, ONE) },                              { X }, EXACT },
    { "fmul-minus-one",  { FMUL(X, MINUS_ONE) },                        { FNEG(X) }, EXACT },
    { "fmul-fnegate",    { FMUL(FNEG(X), A) },                          { FMUL(X, FNEG(A)) }, EXACT },
    { "fmul-fnegates",   { FMUL(FNEG(X), FNEG(Y)) },                    { FMUL(X, Y) }, EXACT },
    { "fmul-constants",  { FMUL(FMUL(X, A), B) },                       { FMUL(X, FMUL(A, B)) }, REGROUPED },
    { "fmul-fdiv",       { FMUL(FDIV(X, A), B) },                       { FMUL(X, FDIV(B, A)) }, REGROUPED },

    { "udiv-one",        { OP2(SpvOpUDiv, X, ONE) },                    { X } },
    { "udiv-of-zero",    { OP2(SpvOpUDiv, ZERO, X) },                   { ZERO } },
    { "udiv-to-shift",   { OP2(SpvOpUDiv, X, POWER_OF_TWO) },           { SHR(X, OP1(GLSL(FindILsb), POWER_OF_TWO)) } },
    { "sdiv-one",        { OP2(SpvOpSDiv, X, ONE) },                    { X } },
    { "sdiv-of-zero",    { OP2(SpvOpSDiv, ZERO, X) },                   { ZERO } },
    { "fdiv-one",        { FDIV(X, ONE) },                              { X }, EXACT },
    { "fdiv-minus-one",  { FDIV(X, MINUS_ONE) },                        { FNEG(X) }, EXACT },
    { "fdiv-of-zero",    { FDIV(ZERO, V) },                             { ZERO }, FINITE },
    { "fdiv-fnegate",    { FDIV(FNEG(X), A) },                          { FDIV(X, FNEG(A)) }, EXACT },
    { "fdiv-fmul",       { FDIV(FMUL(X, A), B) },                       { FMUL(X, FDIV(A, B)) }, REGROUPED },
    { "fdiv-constants",  { FDIV(FDIV(X, A), B) },                       { FDIV(X, FMUL(A, B)) }, REGROUPED },
    { "fdiv-sqrt",       { FDIV(ONE, OP1(GLSL(Sqrt), X)) },             { OP1(GLSL(InverseSqrt), X) }, FP_ANYTHING },
    { "umod-of-zero",    { OP2(SpvOpUMod, ZERO, X) },                   { ZERO } },
    { "umod-to-mask",    { OP2(SpvOpUMod, X, POWER_OF_TWO) },           { AND(X, SUB(POWER_OF_TWO, ONE)) } },
    { "srem-one",        { OP2(SpvOpSRem, X, ONE) },                    { ZERO } },
    { "smod-one",        { OP2(SpvOpSMod, X, ONE) },                    { ZERO } },

    { "scale-zero",      { SCALE(X, ZERO) },                            { ZERO }, FINITE },
    { "scale-of-zero",   { SCALE(ZERO, X) },                            { ZERO }, FINITE },
    { "scale-one",       { SCALE(X, ONE) },                             { X }, EXACT },
    { "scale-minus-one", { SCALE(X, MINUS_ONE) },                       { FNEG(X) }, EXACT },
    { "scale-fnegate",   { SCALE(FNEG(X), A) },                         { SCALE(X, FNEG(A)) }, EXACT },
    { "scale-constants", { SCALE(SCALE(X, A), B) },                     { SCALE(X, FMUL(A, B)) }, REGROUPED },
    { "matrix-scale-one", { OP2(SpvOpMatrixTimesScalar, X, ONE) },      { X }, EXACT },
    { "times-transpose", { OP2(SpvOpVectorTimesMatrix, X, OP1(SpvOpTranspose, Y)) }, { OP2(SpvOpMatrixTimesVector, Y, X) }, EXACT },
    { "transpose-times", { OP2(SpvOpMatrixTimesVector, OP1(SpvOpTranspose, X), Y) }, { OP2(SpvOpVectorTimesMatrix, Y, X) }, EXACT },
    { "dot-zero",        { OP2(SpvOpDot, X, ZERO) },                    { ZERO }, FINITE },

    { "equal-true",      { OP2(SpvOpLogicalEqual, X, ONE) },            { X } },
    { "equal-false",     { OP2(SpvOpLogicalEqual, X, ZERO) },           { LOGICAL_NOT(X) } },
    { "not-equal-false", { OP2(SpvOpLogicalNotEqual, X, ZERO) },        { X } },
    { "not-equal-true",  { OP2(SpvOpLogicalNotEqual, X, ONE) },         { LOGICAL_NOT(X) } },
    { "or-false",        { LOGICAL_OR(X, ZERO) },                       { X } },
    { "or-true",         { LOGICAL_OR(X, ONE) },                        { ONE } },
    { "or-self",         { LOGICAL_OR(X, X) },                          { X } },
    { "or-opposite",     { LOGICAL_OR(LOGICAL_NOT(X), X) },             { ONE } },
    { "and-true",        { LOGICAL_AND(X, ONE) },                       { X } },
    { "and-false",       { LOGICAL_AND(X, ZERO) },                      { ZERO } },
    { "and-self",        { LOGICAL_AND(X, X) },                         { X } },
    { "and-opposite",    { LOGICAL_AND(LOGICAL_NOT(X), X) },            { ZERO } },
    { "not-twice",       { LOGICAL_NOT(LOGICAL_NOT(X)) },               { X } },

    { "select-not",      { SELECT(LOGICAL_NOT(X), Y, Z) },              { SELECT(X, Z, Y) } },

    { "iequal-self",     { OP2(SpvOpIEqual, X, X) },                    { ONE } },
    { "iequal-iadd",     { OP2(SpvOpIEqual, OP2(UNSHARED(SpvOpIAdd), V, S), T) },    { OP2(SpvOpIEqual, V, SUB(T, S)) } },
    { "inot-equal-self", { OP2(SpvOpINotEqual, X, X) },                 { ZERO } },
    { "inot-equal-iadd", { OP2(SpvOpINotEqual, OP2(UNSHARED(SpvOpIAdd), V, S), T) }, { OP2(SpvOpINotEqual, V, SUB(T, S)) } },
    { "ugreater-self",   { OP2(SpvOpUGreaterThan, X, X) },              { ZERO } },
    { "zero-ugreater",   { OP2(SpvOpUGreaterThan, ZERO, X) },           { ZERO } },
    { "sgreater-self",   { OP2(SpvOpSGreaterThan, X, X) },              { ZERO } },
    { "uat-least-self",  { OP2(SpvOpUGreaterThanEqual, X, X) },         { ONE } },
    { "uat-least-zero",  { OP2(SpvOpUGreaterThanEqual, X, ZERO) },      { ONE } },
    { "sat-least-self",  { OP2(SpvOpSGreaterThanEqual, X, X) },         { ONE } },
    { "uless-self",      { OP2(SpvOpULessThan, X, X) },                 { ZERO } },
    { "uless-zero",      { OP2(SpvOpULessThan, X, ZERO) },              { ZERO } },
    { "sless-self",      { OP2(SpvOpSLessThan, X, X) },                 { ZERO } },
    { "uat-most-self",   { OP2(SpvOpULessThanEqual, X, X) },            { ONE } },
    { "zero-uat-most",   { OP2(SpvOpULessThanEqual, ZERO, X) },         { ONE } },
    { "sat-most-self",   { OP2(SpvOpSLessThanEqual, X, X) },            { ONE } },

    { "shr-zero",        { SHR(X, ZERO) },                              { X } },
    { "shr-of-zero",     { SHR(ZERO, X) },                              { ZERO } },
    { "shr-twice",       { SHR(SHR(X, A), B) },                         { SHR(X, ADD(A, B)) }, SHIFTS_FIT },
    { "shr-shl",         { SHR(SHL(X, A), B) },                         { AND(X, SHR(MINUS_ONE, A)) }, SAME_DISTANCE },
    { "sar-zero",        { SAR(X, ZERO) },                              { X } },
    { "sar-of-zero",     { SAR(ZERO, X) },                              { ZERO } },
    { "sar-twice",       { SAR(SAR(X, A), B) },                         { SAR(X, ADD(A, B)) }, SHIFTS_FIT },
    { "shl-zero",        { SHL(X, ZERO) },                              { X } },
    { "shl-of-zero",     { SHL(ZERO, X) },                              { ZERO } },
    { "shl-twice",       { SHL(SHL(X, A), B) },                         { SHL(X, ADD(A, B)) }, SHIFTS_FIT },
    { "shl-shr",         { SHL(SHR(X, A), B) },                         { AND(X, SHL(MINUS_ONE, A)) }, SAME_DISTANCE },
    { "shl-imul",        { SHL(MUL(X, A), B) },                         { MUL(X, SHL(A, B)) } },

    { "bit-or-zero",     { OR(X, ZERO) },                               { X } },
    { "bit-or-ones",     { OR(X, MINUS_ONE) },                          { MINUS_ONE } },
    { "bit-or-self",     { OR(X, X) },                                  { X } },
    { "bit-or-constants", { OR(OR(V, S), T) },                          { OR(V, OR(S, T)) } },
    { "bit-or-masks",    { OR(AND(X, A), AND(X, B)) },                  { AND(X, OR(A, B)) } },
    { "bit-xor-zero",    { XOR(X, ZERO) },                              { X } },
    { "bit-xor-ones",    { XOR(X, MINUS_ONE) },                         { NOT(X) } },
    { "bit-xor-self",    { XOR(X, X) },                                 { ZERO } },
    { "bit-xor-constants", { XOR(XOR(V, S), T) },                       { XOR(V, XOR(S, T)) } },
    { "bit-xor-cancel",  { XOR(XOR(X, Y), Y) },                         { X } },
    { "bit-and-self",    { AND(X, X) },                                 { X } },
    { "bit-and-constants", { AND(AND(V, S), T) },                       { AND(V, AND(S, T)) } },
    { "bit-not-twice",   { NOT(NOT(X)) },                               { X } },

    { "abs-twice",       { OP1(GLSL(FAbs), OP1(GLSL(FAbs), X)) },       { OP1(GLSL(FAbs), X) }, EXACT },
    { "abs-fnegate",     { OP1(GLSL(FAbs), FNEG(X)) },                  { OP1(GLSL(FAbs), X) }, EXACT },
    { "pow-one",         { OP2(GLSL(Pow), X, ONE) },                    { X }, FINITE },
    { "fmin-self",       { OP2(GLSL(FMin), X, X) },                     { X }, EXACT },
    { "umin-self",       { OP2(GLSL(UMin), X, X) },                     { X } },
    { "smin-self",       { OP2(GLSL(SMin), X, X) },                     { X } },
    { "fmax-self",       { OP2(GLSL(FMax), X, X) },                     { X }, EXACT },
    { "umax-self",       { OP2(GLSL(UMax), X, X) },                     { X } },
    { "umax-zero",       { OP2(GLSL(UMax), X, ZERO) },                  { X } },
    { "smax-self",       { OP2(GLSL(SMax), X, X) },                     { X } },
    { "mix-zero",        { OP3(GLSL(FMix), X, Y, ZERO) },               { X }, FINITE },
    { "mix-one",         { OP3(GLSL(FMix), X, Y, ONE) },                { Y }, FINITE },
    { "fma-add-zero",    { OP3(GLSL(Fma), X, Y, ZERO) },                { FMUL(X, Y) }, FINITE },
    { "fma-one",         { OP3(GLSL(Fma), X, ONE, Y) },                 { FADD(X, Y) }, EXACT },
    { "fma-of-one",      { OP3(GLSL(Fma), ONE, X, Y) },                 { FADD(X, Y) }, EXACT },
    { "fma-zero",        { OP3(GLSL(Fma), X, ZERO, Y) },                { Y }, FINITE },
    { "fma-of-zero",     { OP3(GLSL(Fma), ZERO, X, Y) },                { Y }, FINITE },
    { "length-fsub",     { OP1(GLSL(Length), OP2(UNSHARED(SpvOpFSub), X, Y)) }, { OP2(GLSL(Distance), X, Y) }, EXACT },
    { "normalize-twice", { OP1(GLSL(Normalize), OP1(GLSL(Normalize), X)) }, { OP1(GLSL(Normalize), X) }, FP_ANYTHING },
};
/* clang-format on */

const uint32_t simplify_rule_count = COUNT_OF(simplify_rules);
