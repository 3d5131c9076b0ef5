/* evaluator.c: the constant evaluator against lavapipe.
 *
 * One shader runs every instruction of a width, and each invocation has other edge values for operands.
 * The evaluator must give what the driver stores, wherever it claims to know the result.
 */
#include "postprocess/postprocess.h"
#include "spirv_builder/binary.h"
#include "spirv_builder/evaluate.h"
#include "spirv_builder/grammar.h"
#include "tests/harness/expressions.h"
#include "tests/harness/harness.h"

enum { INVOCATIONS = 160, SLOT_WORDS = 2, MOST_SLOTS = 400 };

/* A signature is the result's letter and then the operands'. In the width that is being tested: i integer,
 * f float, v vec3, m mat3, s a struct of two integers, p of two floats, x of a float and an int.
 * In every width: b bool, u uint, F float, 2 vec2, 4 vec4. */
typedef struct Operations {
    const char *signature, *names;
    uint32_t widths;     /* their sum */
    bool is_approximate; /* the driver may round differently, and do as it likes with NaN and infinity */
} Operations;

enum { EVERY = 8 + 16 + 32 + 64, FLOATS = 16 + 32 + 64, WIDE = 32 + 64 };

static const Operations OPERATIONS[] = {
    { "ii", "OpSNegate OpNot SAbs SSign", EVERY },
    { "iii", "OpIAdd OpISub OpIMul OpUDiv OpSDiv OpUMod OpSRem OpSMod OpBitwiseAnd OpBitwiseOr OpBitwiseXor",
      EVERY },
    { "iii", "OpShiftLeftLogical OpShiftRightLogical OpShiftRightArithmetic UMin SMin UMax SMax", EVERY },
    { "iiii", "UClamp SClamp", EVERY },
    { "ibii", "OpSelect", EVERY },
    { "bii", "OpIEqual OpINotEqual OpULessThan OpSLessThan OpULessThanEqual OpSLessThanEqual", EVERY },
    { "bii", "OpUGreaterThan OpSGreaterThan OpUGreaterThanEqual OpSGreaterThanEqual", EVERY },
    { "bbb", "OpLogicalEqual OpLogicalNotEqual OpLogicalAnd OpLogicalOr", 32 },
    { "bb", "OpLogicalNot", 32 },
    { "ii", "OpBitReverse OpBitCount FindILsb FindSMsb FindUMsb", 32 },
    { "iiuu", "OpBitFieldSExtract OpBitFieldUExtract", 32 },
    { "iiiuu", "OpBitFieldInsert", 32 },
    { "sii", "OpIAddCarry OpISubBorrow OpUMulExtended OpSMulExtended", 32 },
    { "ui", "OpUConvert OpSConvert", 8 + 16 + 64 },
    { "Fi", "OpConvertUToF OpConvertSToF", EVERY },
    { "uf", "OpConvertFToU OpConvertFToS", FLOATS },
    { "if", "OpBitcast", WIDE, true },
    { "Ff", "OpFConvert", 16 + 64 },
    { "ff", "OpQuantizeToF16", 32, true },
    { "ff", "OpFNegate FAbs", FLOATS },
    { "fff", "OpFAdd OpFSub OpFMul OpFDiv", WIDE },
    { "fff", "OpFAdd OpFSub OpFMul OpFDiv", 16, true },
    { "bff", "OpFOrdEqual OpFOrdNotEqual OpFOrdLessThan OpFOrdLessThanEqual OpFOrdGreaterThan", FLOATS },
    { "bff", "OpFOrdGreaterThanEqual OpFUnordEqual OpFUnordNotEqual OpFUnordLessThan", FLOATS },
    { "bff", "OpFUnordLessThanEqual OpFUnordGreaterThan OpFUnordGreaterThanEqual", FLOATS },
    { "bf", "OpIsNan OpIsInf", FLOATS },
    { "ff", "Round RoundEven Trunc Floor Ceil Fract FSign Sqrt InverseSqrt", FLOATS, true },
    { "ff", "Radians Degrees Sin Cos Tan Asin Acos Atan Sinh Cosh Tanh Asinh Acosh Atanh Exp Log Exp2 Log2",
      32, true },
    { "fff", "Atan2 Pow", 32, true },
    { "fff", "OpFMod OpFRem FMin FMax NMin NMax Step", WIDE, true },
    { "ffff", "FClamp NClamp FMix SmoothStep Fma", WIDE, true },
    { "pf", "ModfStruct", WIDE, true },
    { "xf", "FrexpStruct", WIDE, true },
    { "ffu", "Ldexp", 32, true },
    { "fv", "Length", WIDE, true },
    { "fvv", "OpDot Distance", WIDE, true },
    { "vv", "Normalize", WIDE, true },
    { "vvv", "Cross Reflect", WIDE, true },
    { "vvvv", "FaceForward", WIDE, true },
    { "vvvf", "Refract", 32, true },
    { "vvf", "OpVectorTimesScalar", 32, true },
    { "vvm", "OpVectorTimesMatrix", 32, true },
    { "vmv", "OpMatrixTimesVector", 32, true },
    { "mvv", "OpOuterProduct", 32, true },
    { "mmf", "OpMatrixTimesScalar", 32, true },
    { "mmm", "OpMatrixTimesMatrix", 32, true },
    { "mm", "OpTranspose MatrixInverse", 32, true },
    { "fm", "Determinant", 32, true },
    { "u4", "PackSnorm4x8 PackUnorm4x8", 32, true },
    { "u2", "PackSnorm2x16 PackUnorm2x16", 32, true },
    { "4u", "UnpackSnorm4x8 UnpackUnorm4x8", 32, true },
    { "2u", "UnpackSnorm2x16 UnpackUnorm2x16 UnpackHalf2x16", 32, true },
};

/* A scalar that the shader loads or stores. */
typedef struct Slot {
    IrInst *value;
    const char *name; /* of the instruction, for a result */
    bool is_approximate;
} Slot;

typedef struct Shader {
    IrModule *module;
    IrBuilder builder;
    uint32_t width;
    IrInst *buffer, *start;
    VEC(Slot) slots;
    Map inputs; /* by letter and position */
} Shader;

static IrInst *type_for(const Shader *shader, char letter)
{
    IrModule *module = shader->module;
    IrInst *integer = ir_type_int(module, shader->width, false);
    IrInst *real = ir_type_float(module, shader->width == 16   ? FLOAT_HALF
                                         : shader->width == 64 ? FLOAT_DOUBLE
                                                               : FLOAT_SINGLE);
    IrInst *word = ir_type_int(module, 32, false);
    IrInst *single = ir_type_float(module, FLOAT_SINGLE);
    IrInst *vector = ir_type_vector(module, real, 3);
    IrInst *types[] = { integer,
                        real,
                        vector,
                        ir_type_matrix(module, vector, 3),
                        ir_type_bool(module),
                        word,
                        single,
                        ir_type_vector(module, single, 2),
                        ir_type_vector(module, single, 4) };
    const char *letters = "ifvmbuF24";
    if (strchr(letters, letter))
        return types[strchr(letters, letter) - letters];
    IrInst *first = letter == 's' ? integer : real;
    return ir_intern(module, SpvOpTypeStruct, NULL,
                     IR_ARGUMENTS(IR_ID(first), IR_ID(letter == 'x' ? word : first)));
}

static IrInst *next_slot(Shader *shader)
{
    IrInst *index = ir_binary(&shader->builder, SpvOpIAdd, shader->start->type, shader->start,
                              ir_constant_uint(shader->module, shader->slots.count));
    return ir_access_chain(&shader->builder, shader->buffer,
                           IR_VALUES(ir_constant_uint(shader->module, 0), index));
}

static IrInst *cast(Shader *shader, SpvOp op, IrInst *type, IrInst *value)
{
    return value->type == type ? value : ir_unary(&shader->builder, op, type, value);
}

static IrInst *load_input(Shader *shader, IrInst *type)
{
    IrModule *module = shader->module;
    IrInst *parts[4];
    for (uint32_t i = 0; i < ir_element_count(type); i++)
        parts[i] = load_input(shader, ir_element_type(type, i));
    if (ir_element_count(type))
        return ir_emit_values(&shader->builder, SpvOpCompositeConstruct, type, ir_element_count(type), parts);
    IrInst *value = ir_load(&shader->builder, next_slot(shader));
    if (type->op == SpvOpTypeBool)
        value = ir_binary(&shader->builder, SpvOpINotEqual, type, value, ir_constant(module, value->type, 0));
    else
        value = cast(shader, SpvOpBitcast, type,
                     cast(shader, SpvOpUConvert, ir_type_int(module, ir_scalar_width(type), false), value));
    VEC_PUSH(test_arena(), shader->slots, (Slot){ value });
    return value;
}

static void store_result(Shader *shader, Slot slot)
{
    IrModule *module = shader->module;
    IrInst *type = slot.value->type;
    for (uint32_t i = 0; i < ir_element_count(type); i++)
        store_result(shader,
                     (Slot){ ir_extract(&shader->builder, slot.value, i), slot.name, slot.is_approximate });
    if (ir_element_count(type))
        return;
    IrInst *wide = ir_type_int(module, 64, false);
    IrInst *bits =
        type->op == SpvOpTypeBool
            ? ir_emit_values(
                  &shader->builder, SpvOpSelect, wide,
                  IR_VALUES(slot.value, ir_constant(module, wide, 1), ir_constant(module, wide, 0)))
            : cast(shader, SpvOpBitcast, ir_type_int(module, ir_scalar_width(type), false), slot.value);
    ir_store(&shader->builder, next_slot(shader), cast(shader, SpvOpUConvert, wide, bits));
    VEC_PUSH(test_arena(), shader->slots, slot);
}

static void add_operation(Shader *shader, const Operations *row, const char *name)
{
    bool is_core = strncmp(name, "Op", 2) == 0;
    uint32_t op =
        grammar_find_name(is_core ? SpvKindOp : grammar_extended_set("GLSL.std.450"), name, strlen(name))
            ->value;
    IrArgument arguments[6] = { IR_ID(ir_import(shader->module, "GLSL.std.450")), IR_WORD(op) };
    uint32_t count = is_core ? 0 : 2;
    for (uint32_t i = 1; row->signature[i]; i++) {
        uint64_t key = (uint64_t)row->signature[i] << 8 | i;
        if (!map_get(&shader->inputs, key))
            map_put(test_arena(), &shader->inputs, key,
                    load_input(shader, type_for(shader, row->signature[i])));
        arguments[count++] = IR_ID(map_get(&shader->inputs, key));
    }
    IrInst *result = ir_emit(&shader->builder, is_core ? op : SpvOpExtInst,
                             type_for(shader, row->signature[0]), count, arguments);
    store_result(shader, (Slot){ result, name, row->is_approximate });
}

static IrInst *new_variable(IrModule *module, SpvStorageClass storage, IrInst *type, SpvDecoration kind,
                            uint32_t word)
{
    IrInst *variable = ir_new_global(module, SpvOpVariable, ir_type_pointer(module, storage, type),
                                     IR_ARGUMENTS(IR_WORD(storage)));
    ir_decorate_word(module, variable, IR_WHOLE, kind, word);
    return variable;
}

static void start_shader(Shader *shader)
{
    IrModule *module = shader->module = new_test_module();
    IrInst *array = ir_new_global(module, SpvOpTypeRuntimeArray, NULL,
                                  IR_ARGUMENTS(IR_ID(ir_type_int(module, 64, false))));
    ir_decorate_word(module, array, IR_WHOLE, SpvDecorationArrayStride, sizeof(uint64_t));
    IrInst *block = ir_new_global(module, SpvOpTypeStruct, NULL, IR_ARGUMENTS(IR_ID(array)));
    ir_decorate(module, block, IR_WHOLE, SpvDecorationBlock);
    ir_decorate_word(module, block, 0, SpvDecorationOffset, 0);
    shader->buffer = new_variable(module, SpvStorageClassStorageBuffer, block, SpvDecorationBinding, 0);
    ir_decorate_word(module, shader->buffer, IR_WHOLE, SpvDecorationDescriptorSet, 0);
    IrInst *invocation = new_variable(module, SpvStorageClassInput, type_for(shader, 'u'),
                                      SpvDecorationBuiltIn, SpvBuiltInLocalInvocationIndex);

    IrFunction *function =
        ir_function_new(module, ir_type_function(module, ir_type_void(module), 0, NULL), 0);
    IrEntryPoint *entry = ir_add_entry_point(function, SpvExecutionModelGLCompute, "main");
    ir_add_execution_mode(entry, SpvExecutionModeLocalSize,
                          IR_ARGUMENTS(IR_WORD(INVOCATIONS), IR_WORD(1), IR_WORD(1)));
    if (shader->width > 8)
        ir_add_execution_mode(entry, SpvExecutionModeSignedZeroInfNanPreserve,
                              IR_ARGUMENTS(IR_WORD(shader->width)));
    shader->builder = ir_builder_at_end(function->first);
    shader->start = ir_binary(&shader->builder, SpvOpIMul, type_for(shader, 'u'),
                              ir_load(&shader->builder, invocation), ir_constant_uint(module, MOST_SLOTS));
}

static Module make_shader(Shader *shader)
{
    start_shader(shader);
    for (const Operations *row = OPERATIONS; row < OPERATIONS + COUNT_OF(OPERATIONS); row++) {
        for (const char *name = row->names; *name && (row->widths & shader->width);
             name += strspn(name, " ")) {
            add_operation(shader, row, arena_string(test_arena(), name, strcspn(name, " ")));
            name += strcspn(name, " ");
        }
    }
    ir_emit(&shader->builder, SpvOpReturn, NULL, 0, NULL);
    ck_assert_uint_le(shader->slots.count, MOST_SLOTS);
    Arena scratch = { .heap = test_arena()->heap };
    derive_features(shader->module, &scratch);
    SpirvWords words = spirv_write(shader->module, test_arena(), &scratch, &(Diagnostics){ test_arena() });
    arena_reset(&scratch);
    return (Module){ words.items, words.count, SPRIG_VULKAN_1_1 };
}

/* The first half of the invocations get small floats, for which Vulkan promises some precision. */
static IrInst *input_for(const Shader *shader, uint32_t invocation, uint32_t slot)
{
    IrInst *type = shader->slots.items[slot].value->type;
    uint64_t seed = hash_mix(hash_mix(0, invocation), slot);
    if (invocation < INVOCATIONS / 2 && type->op == SpvOpTypeFloat)
        return ir_constant_float(shader->module, type, (double)(seed % 41) / 8 - 2.5);
    return edge_value(shader->module, type, seed);
}

static void check_invocation(const Shader *shader, uint32_t invocation, const uint64_t *stored,
                             uint32_t *compared)
{
    Interpreter interpreter = { shader->module };
    for (uint32_t i = 0; i < shader->slots.count; i++) {
        Slot slot = shader->slots.items[i];
        IrInst *found = ir_constant(shader->module, slot.value->type, stored[i]);
        if (!slot.name) {
            map_put(test_arena(), &interpreter.values, map_key(slot.value), found);
            continue;
        }
        interpreter.met_specials = false;
        IrInst *expected = interpret(&interpreter, slot.value);
        if (!expected || (slot.is_approximate && (interpreter.met_specials || invocation >= INVOCATIONS / 2)))
            continue;
        if (!constants_agree(expected, found, slot.is_approximate ? 2e-3 : 0))
            ck_abort_msg("%s in %u bits, invocation %u: %s, but the driver has %s", slot.name, shader->width,
                         invocation, describe_constant(expected), describe_constant(found));
        compared[i]++;
    }
}

TEST_EACH(evaluator_agrees_with_the_driver, 4)
{
    Shader shader = { .width = 8U << index };
    Module module = make_shader(&shader);
    assert_valid(module, "");
    uint64_t *slots = ARENA_ARRAY(test_arena(), uint64_t, INVOCATIONS * MOST_SLOTS);
    for (uint32_t i = 0; i < INVOCATIONS * MOST_SLOTS; i++) {
        if (i % MOST_SLOTS < shader.slots.count && !shader.slots.items[i % MOST_SLOTS].name)
            slots[i] = ir_constant_bits(input_for(&shader, i / MOST_SLOTS, i % MOST_SLOTS));
    }
    run_compute(module, (uint32_t *)slots, INVOCATIONS * MOST_SLOTS * SLOT_WORDS);
    uint32_t compared[MOST_SLOTS] = { 0 };
    for (uint32_t invocation = 0; invocation < INVOCATIONS; invocation++)
        check_invocation(&shader, invocation, slots + invocation * MOST_SLOTS, compared);
    for (uint32_t i = 0; i < shader.slots.count; i++)
        ck_assert_msg(compared[i] || !shader.slots.items[i].name, "%s is never evaluated",
                      shader.slots.items[i].name);
}

TEST(constant_expressions_have_values_that_folding_declines)
{
    IrModule *module = new_test_module();
    IrInst *type = ir_type_int(module, 32, true);
    static const struct {
        SpvOp op;
        int32_t left, right, result;
    } cases[] = {
        { SpvOpSDiv, 1, 0, INT32_MAX },
        { SpvOpSDiv, INT32_MIN, -1, INT32_MIN },
        { SpvOpSMod, 5, 0, 5 },
        { SpvOpShiftLeftLogical, 1, 33, 2 },
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        IrArgument operands[] = { IR_ID(ir_constant_int(module, cases[i].left)),
                                  IR_ID(ir_constant_int(module, cases[i].right)) };
        ck_assert_ptr_null(ir_evaluate(module, IR_EVALUATE_IF_EXACT, cases[i].op, type, 2, operands));
        ck_assert_ptr_eq(ir_evaluate(module, IR_EVALUATE_ALWAYS, cases[i].op, type, 2, operands),
                         ir_constant_int(module, cases[i].result));
    }
}
