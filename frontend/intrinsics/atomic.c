/* atomic.c: barriers and atomic operations, with their scopes and memory semantics. */
#include "frontend/intrinsics/call.h"

enum { BARRIER_SCOPE_BITS = 3, BARRIER_SCOPE_MASK = (1 << BARRIER_SCOPE_BITS) - 1 };

static bool has_vulkan_memory_model(const Lowering *lowering)
{
    return lowering->module->memory_model == SpvMemoryModelVulkan;
}

static IrInst *scope_or(Lowering *lowering, const Call *call, uint32_t role, uint32_t fallback)
{
    IrInst *given = call_value(call, role);
    return given ? given : ir_constant_uint(lowering->module, fallback);
}

/* The source gives storage classes and ordering apart, as two constants; SPIR-V has one mask for both. */
static uint32_t semantics_or(const Call *call, uint32_t role, uint32_t fallback)
{
    const Operand *given = call_operand(call, role);
    if (!given)
        return fallback;
    /* Where nothing is ordered, Vulkan allows no storage classes. */
    uint64_t ordering = ir_constant_bits(given[1].value);
    bool orders_nothing = !(ordering & ~(uint64_t)SpvMemorySemanticsVolatileMask);
    return (uint32_t)(orders_nothing ? ordering : ordering | ir_constant_bits(given[0].value));
}

IrInst *emit_barrier(Lowering *lowering, Call *call)
{
    uint32_t barrier = call->row->constant;
    uint32_t execution = barrier & BARRIER_SCOPE_MASK;
    uint32_t scope = barrier >> BARRIER_SCOPE_BITS & BARRIER_SCOPE_MASK;
    uint32_t storage = barrier >> 2 * BARRIER_SCOPE_BITS << 2 * BARRIER_SCOPE_BITS;
    /* A patch's invocations share only their outputs, which the older memory model orders by itself. */
    if (lowering->unit->stage == STAGE_TESS_CONTROL && execution == SpvScopeWorkgroup) {
        storage = has_vulkan_memory_model(lowering) ? SpvMemorySemanticsOutputMemoryMask : 0;
        scope = storage ? SpvScopeWorkgroup : SpvScopeInvocation;
    }

    uint32_t semantics =
        semantics_or(call, ROLE_SEMANTICS, storage ? storage | SpvMemorySemanticsAcquireReleaseMask : 0);
    IrArgument arguments[3];
    uint32_t count = 0;
    if (call_code(call) == SpvOpControlBarrier)
        arguments[count++] = IR_ID(scope_or(lowering, call, ROLE_EXECUTION_SCOPE, execution));
    arguments[count++] = IR_ID(scope_or(lowering, call, ROLE_SCOPE, scope));
    arguments[count++] = IR_ID(ir_constant_uint(lowering->module, semantics));
    return emit_row(lowering, call, count, arguments);
}

bool require_atomic_format(Diagnostics *diags, SourcePosition position, const IrInst *image, const Type *data)
{
    enum { FORMAT_OPERAND = 6 };
    uint32_t format = ir_word(image, FORMAT_OPERAND);
    bool is_atomic = data->count > 1
                         ? format == (data->count == 2 ? SpvImageFormatRg16f : SpvImageFormatRgba16f)
                         : format == SpvImageFormatR32i || format == SpvImageFormatR32ui ||
                               format == SpvImageFormatR32f || format == SpvImageFormatR64i ||
                               format == SpvImageFormatR64ui;
    if (!is_atomic)
        diag_error(diags, position, "this atomic operation needs an image of format %s",
                   data->count == 1   ? "r32i, r32ui, r32f, r64i or r64ui"
                   : data->count == 2 ? "rg16f"
                                      : "rgba16f");
    return is_atomic;
}

IrInst *emit_texel_pointer(Lowering *lowering, const Call *call, IrInst *image, Type *texel)
{
    IrInst *sample = call_value(call, ROLE_SAMPLE);
    /* An image in a descriptor heap has an untyped address, so the instruction names its type. */
    bool is_untyped = image->type->op == SpvOpTypeUntypedPointerKHR;
    IrInst *image_type = is_untyped ? lower_type(call->operands[0].type) : ir_pointee(image->type);
    require_atomic_format(lowering->unit->diags, call->operands[0].expr->position, image_type, texel);
    IrInst *values[] = { image_type, image, call_value(call, ROLE_COORDINATE),
                         sample ? sample : ir_constant_uint(lowering->module, 0) };
    IrInst *pointer;
    if (is_untyped) {
        IrInst *type = ir_intern(lowering->module, SpvOpTypeUntypedPointerKHR, NULL,
                                 IR_ARGUMENTS(IR_WORD(SpvStorageClassImage)));
        pointer = emit_values(lowering, SpvOpUntypedImageTexelPointerEXT, type, COUNT_OF(values), values);
    } else {
        IrInst *type = ir_type_pointer(lowering->module, SpvStorageClassImage, lower_type(texel));
        pointer = emit_values(lowering, SpvOpImageTexelPointer, type, COUNT_OF(values) - 1, values + 1);
    }
    return inherit_non_uniform(pointer, call->operands);
}

static SpvScope default_scope(const Lowering *lowering, const IrInst *pointer)
{
    if (has_vulkan_memory_model(lowering))
        return SpvScopeQueueFamily;
    bool is_shared = ir_storage_class(pointer->type) == SpvStorageClassWorkgroup;
    return is_shared && lowering->unit->options->language == LANGUAGE_HLSL ? SpvScopeWorkgroup
                                                                           : SpvScopeDevice;
}

IrInst *emit_atomic(Lowering *lowering, Call *call)
{
    const Operand *image = call_operand(call, ROLE_IMAGE), *data = call_operand(call, ROLE_DATA);
    const Operand *memory = image ? image : call_operand(call, ROLE_MEMORY);
    Type *type = data ? data->type : call->result;
    IrInst *pointer = place_pointer(lowering, memory->place);
    if (image)
        pointer = emit_texel_pointer(lowering, call, pointer, type);

    bool is_volatile =
        has_vulkan_memory_model(lowering) && memory->place->qualifiers & QUALIFIER_BIT(QUALIFIER_VOLATILE);
    uint32_t implied = is_volatile ? SpvMemorySemanticsVolatileMask : 0;
    IrInst *comparand = call_value(call, ROLE_COMPARAND);
    IrInst *values[6] = { pointer, scope_or(lowering, call, ROLE_SCOPE, default_scope(lowering, pointer)),
                          ir_constant_uint(lowering->module,
                                           semantics_or(call, ROLE_SEMANTICS, 0) | implied) };
    uint32_t count = 3;
    if (comparand)
        values[count++] =
            ir_constant_uint(lowering->module, semantics_or(call, ROLE_UNEQUAL_SEMANTICS, 0) | implied);
    if (data)
        values[count++] = data->value;
    if (comparand)
        values[count++] = comparand;

    SpvOp op = (SpvOp)call_code(call);
    IrInst *old = emit_values(lowering, op, op == SpvOpAtomicStore ? NULL : lower_type(type), count, values);
    Operand *output = call_operand(call, ROLE_RESULT);
    if (output)
        output->value = old;
    return old;
}
