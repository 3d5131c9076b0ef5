/* call.c: lowers a call of a built-in function, and has the emitters for plain instructions. */
#include "frontend/intrinsics/call.h"

#include "spirv_builder/grammar.h"

static const char *const SET_NAMES[] = {
    [SET_GLSL] = "GLSL.std.450",
    [SET_DEBUG_PRINTF] = "NonSemantic.DebugPrintf",
    [SET_DEBUG_BREAK] = "NonSemantic.DebugBreak",
    [SET_AMD_BALLOT] = "SPV_AMD_shader_ballot",
    [SET_AMD_GCN] = "SPV_AMD_gcn_shader",
    [SET_AMD_TRINARY] = "SPV_AMD_shader_trinary_minmax",
    [SET_AMD_VERTEX_PARAMETER] = "SPV_AMD_shader_explicit_vertex_parameter",
};

Operand *call_operand(const Call *call, uint32_t role)
{
    for (uint32_t i = 0; i < call->count; i++) {
        if (slot_role(call->operands[i].slot) == role)
            return &call->operands[i];
    }
    return NULL;
}

IrInst *call_value(const Call *call, uint32_t role)
{
    const Operand *operand = call_operand(call, role);
    return operand ? operand->value : NULL;
}

IrInst *operand_id(Lowering *lowering, const Operand *operand)
{
    return operand->slot & SLOT_POINTER ? place_pointer(lowering, operand->place) : operand->value;
}

static IrInst *run_emitter(Lowering *lowering, Call *call)
{
    return call->row->emit ? call->row->emit(lowering, call) : emit_instruction(lowering, call);
}

static bool is_split(const Call *call)
{
    uint8_t kind = call->generic ? call->generic->kind : TYPE_VOID;
    return (kind == TYPE_MATRIX && call->row->flags & (BUILT_IN_EACH_COLUMN | BUILT_IN_EACH_COMPONENT)) ||
           (kind == TYPE_VECTOR && call->row->flags & BUILT_IN_EACH_COMPONENT);
}

static bool has_generic_shape(Slot slot)
{
    return slot_shape(slot) == SHAPE_OF_T;
}

/* Makes the call once for each part of T, as far down as its instruction needs. */
static IrInst *emit_in_parts(Lowering *lowering, Call *call)
{
    if (!is_split(call))
        return run_emitter(lowering, call);

    /* The parts of the result, then those of each operand. */
    size_t count = call->generic->count;
    IrInst **parts = ARENA_ARRAY(lowering->arena, IrInst *, count * (call->count + 1));
    bool has_result = call->result->kind != TYPE_VOID;
    Call part = { call->row, call->generic->element, has_result ? call->result->element : call->result,
                  call->count, arena_copy(lowering->arena, call->operands, sizeof(Operand) * call->count) };
    for (uint32_t at = 0; at < count; at++) {
        for (uint32_t i = 0; i < call->count; i++) {
            const Operand *whole = &call->operands[i];
            if (has_generic_shape(whole->slot))
                part.operands[i].type = whole->type->element;
            if (has_generic_shape(whole->slot) && whole->value)
                part.operands[i].value = emit_part(lowering, whole->value, whole->type, at);
        }
        parts[at] = emit_in_parts(lowering, &part);
        for (uint32_t i = 0; i < call->count; i++)
            parts[(i + 1) * count + at] = part.operands[i].value;
    }
    for (uint32_t i = 0; i < call->count; i++) {
        if (call->operands[i].slot & SLOT_OUT)
            call->operands[i].value =
                emit_composite(lowering, call->operands[i].type, parts + (i + 1) * count);
    }
    return has_result ? emit_composite(lowering, call->result, parts) : NULL;
}

static void evaluate_operand(Lowering *lowering, const Call *call, Operand *operand)
{
    if (operand->slot & (SLOT_POINTER | SLOT_OUT | SLOT_IN_OUT)) {
        operand->place = ARENA_NEW(lowering->arena, Place);
        *operand->place = lower_place(lowering, operand->expr);
        if (operand->slot & SLOT_IN_OUT)
            operand->value = place_load(lowering, operand->place);
        return;
    }
    operand->value = lower_value(lowering, operand->expr);
    if (operand->slot & SLOT_SPREAD)
        operand->value = emit_conversion(lowering, operand->value, operand->type, call->generic);
}

static void store_output(Lowering *lowering, const Operand *output)
{
    IrInst *value = output->value;
    if (!type_equal(output->type, output->expr->type))
        value = emit_conversion(lowering, value, output->type, output->expr->type);
    place_store(lowering, output->place, value);
}

bool has_derivatives(const Unit *unit)
{
    VEC_FOR_EACH (const IrExecutionMode, mode, unit->modes) {
        if (mode->mode == SpvExecutionModeDerivativeGroupQuadsKHR ||
            mode->mode == SpvExecutionModeDerivativeGroupLinearKHR)
            return true;
    }
    return unit->stage == STAGE_FRAGMENT;
}

static bool is_subgroup_instruction(const BuiltIn *row)
{
    const GrammarEntry *instruction =
        row->set == SET_CORE ? grammar_instruction(row->codes[DOMAIN_UNSIGNED]) : NULL;
    return instruction && instruction->instruction_class == GRAMMAR_CLASS_NON_UNIFORM;
}

/* Only code that the entry point reaches has these needs, and a derivative group may be declared after it. */
static void report_unmet_needs(const Unit *unit, const Call *call, SourcePosition position)
{
    const BuiltIn *row = call->row;
    if (unit->module->target.spirv_version < SPIRV_VERSION(1, 3) && is_subgroup_instruction(row))
        diag_error(unit->diags, position, "'%s' needs SPIR-V 1.3: use --target-env=vulkan1.1 or later",
                   row->name);
    if ((row->flags & BUILT_IN_NEEDS_DERIVATIVES || call_operand(call, ROLE_BIAS)) && !has_derivatives(unit))
        diag_error(unit->diags, position,
                   "'%s' needs derivatives, which a %s shader has only with a derivative group", row->name,
                   stage_name(unit->stage));
}

IrInst *lower_built_in(Lowering *lowering, const Expr *expr)
{
    const Overload *overload = overload_of(expr);
    Call call = { overload->row, overload->generic, expr->type, expr->count,
                  ARENA_ARRAY(lowering->arena, Operand, expr->count) };
    for (uint32_t i = 0; i < call.count; i++) {
        call.operands[i] = (Operand){ expr->operands[i], overload->slots[i], overload->parameters[i].type };
        evaluate_operand(lowering, &call, &call.operands[i]);
    }
    report_unmet_needs(lowering->unit, &call, expr->position);
    IrInst *result = emit_in_parts(lowering, &call);
    for (uint32_t i = 0; i < call.count; i++) {
        if (call.operands[i].slot & (SLOT_OUT | SLOT_IN_OUT))
            store_output(lowering, &call.operands[i]);
    }
    return call.result->kind == TYPE_VOID ? NULL : result;
}

/* -fnan-clamp: these give the other operand where one is NaN. */
static uint32_t avoiding_nan(uint32_t instruction)
{
    switch (instruction) {
    case GLSLstd450FMin:
        return GLSLstd450NMin;
    case GLSLstd450FMax:
        return GLSLstd450NMax;
    case GLSLstd450FClamp:
        return GLSLstd450NClamp;
    default:
        return instruction;
    }
}

static IrInst *emit_code(Lowering *lowering, const Call *call, IrInst *type, uint32_t count,
                         const IrArgument *arguments)
{
    uint32_t code = call_code(call);
    if (call->row->set == SET_CORE)
        return emit(lowering, (SpvOp)code, type->op == SpvOpTypeVoid ? NULL : type, count, arguments);

    if (call->row->set == SET_GLSL && lowering->unit->options->clamps_nan)
        code = avoiding_nan(code);
    IrArgument *extended = ARENA_ARRAY(lowering->arena, IrArgument, count + 2);
    extended[0] = IR_ID(ir_import(lowering->module, SET_NAMES[call->row->set]));
    extended[1] = IR_WORD(code);
    memcpy(extended + 2, arguments, count * sizeof *arguments);
    return emit(lowering, SpvOpExtInst, type, count + 2, extended);
}

IrInst *emit_row(Lowering *lowering, Call *call, uint32_t count, const IrArgument *arguments)
{
    Operand *output = call_operand(call, ROLE_RESULT);
    IrInst *value =
        emit_code(lowering, call, lower_type(output ? output->type : call->result), count, arguments);
    if (output)
        output->value = value;
    return value;
}

IrInst *emit_instruction(Lowering *lowering, Call *call)
{
    const BuiltIn *row = call->row;
    IrArgument *arguments = ARENA_ARRAY(lowering->arena, IrArgument, call->count + 2);
    uint32_t count = 0;
    if (row->flags & BUILT_IN_SUBGROUP)
        arguments[count++] = IR_ID(ir_constant_uint(lowering->module, SpvScopeSubgroup));
    if (row->flags & BUILT_IN_GROUP_OPERATION)
        arguments[count++] = IR_WORD(row->constant);
    for (uint32_t i = 0; i < call->count; i++) {
        if (!(call->operands[i].slot & SLOT_OUT))
            arguments[count++] = IR_ID(operand_id(lowering, &call->operands[i]));
    }
    if (row->flags & BUILT_IN_APPENDS_CONSTANT)
        arguments[count++] = IR_ID(ir_constant_uint(lowering->module, row->constant));
    return emit_row(lowering, call, count, arguments);
}

IrInst *emit_pair(Lowering *lowering, Call *call)
{
    Operand *last = &call->operands[call->count - 1];
    bool has_result = call->result->kind != TYPE_VOID;
    Operand *second = has_result ? last : last - 1;
    IrInst *pair_type = ir_intern(lowering->module, SpvOpTypeStruct, NULL,
                                  IR_ARGUMENTS(IR_ID(lower_type(has_result ? call->result : last->type)),
                                               IR_ID(lower_type(second->type))));

    IrArgument inputs[] = { IR_ID(call_argument(call, 0)), IR_ID(call_argument(call, 1)) };
    IrInst *pair = emit_code(lowering, call, pair_type, (uint32_t)(second - call->operands), inputs);
    IrInst *first = emit_extract(lowering, pair, 0);
    second->value = emit_extract(lowering, pair, 1);
    if (!has_result)
        last->value = first;
    return first;
}

IrInst *emit_bitcast(Lowering *lowering, Call *call)
{
    IrInst *value = call_argument(call, 0), *type = lower_type(call->result);
    return value->type == type ? value : emit_unary(lowering, SpvOpBitcast, type, value);
}

IrInst *emit_dot_product(Lowering *lowering, IrInst *type, IrInst *left, IrInst *right)
{
    uint32_t count = ir_component_count(left->type);
    if (type->op == SpvOpTypeFloat)
        return emit_binary(lowering, left->type == type ? SpvOpFMul : SpvOpDot, type, left, right);

    IrInst *products = emit_binary(lowering, SpvOpIMul, left->type, left, right);
    IrInst *sum = count > 1 ? emit_extract(lowering, products, 0) : products;
    for (uint32_t i = 1; i < count; i++)
        sum = emit_binary(lowering, SpvOpIAdd, type, sum, emit_extract(lowering, products, i));
    return sum;
}

IrInst *emit_dot(Lowering *lowering, Call *call)
{
    return emit_dot_product(lowering, lower_type(call->result), call_argument(call, 0),
                            call_argument(call, 1));
}

IrInst *emit_integer_dot(Lowering *lowering, Call *call)
{
    static const SpvOp OPS_BY_SIGNED_COUNT[2][3] = { { SpvOpUDot, SpvOpSUDot, SpvOpSDot },
                                                     { SpvOpUDotAccSat, SpvOpSUDotAccSat, SpvOpSDotAccSat } };
    bool is_left_signed = type_domain(call->operands[0].type) == DOMAIN_SIGNED;
    bool is_right_signed = type_domain(call->operands[1].type) == DOMAIN_SIGNED;
    bool is_swapped = is_right_signed && !is_left_signed, accumulates = call->count == 3;

    IrArgument arguments[4] = { IR_ID(call_argument(call, is_swapped)),
                                IR_ID(call_argument(call, !is_swapped)) };
    uint32_t count = 2;
    if (accumulates)
        arguments[count++] = IR_ID(call_argument(call, 2));
    if (call->operands[0].type->kind == TYPE_SCALAR)
        arguments[count++] = IR_WORD(SpvPackedVectorFormatPackedVectorFormat4x8Bit);
    return emit(lowering, OPS_BY_SIGNED_COUNT[accumulates][is_left_signed + is_right_signed],
                lower_type(call->result), count, arguments);
}

/* A swizzle has no address, so the whole vector is interpolated and the swizzle applied to that. */
IrInst *emit_interpolation(Lowering *lowering, Call *call)
{
    Place *place = call->operands[0].place;
    Swizzle swizzle = place->swizzle;
    place->swizzle.count = 0;
    call->result = place->type;
    IrInst *value = emit_instruction(lowering, call);
    return swizzle.count && place->type->kind == TYPE_VECTOR ? emit_swizzle(lowering, value, swizzle)
           : swizzle.count > 1                               ? emit_splat(lowering, value, swizzle.count)
                                                             : value;
}

/* Vulkan has derivatives of 32-bit floats only. */
IrInst *emit_derivative(Lowering *lowering, Call *call)
{
    Type *wide = type_with_scalar(call->result, SCALAR_FLOAT);
    IrInst *value = emit_conversion(lowering, call_argument(call, 0), call->result, wide);
    value = emit_unary(lowering, (SpvOp)call_code(call), lower_type(wide), value);
    return emit_conversion(lowering, value, wide, call->result);
}
