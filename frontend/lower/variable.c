/* variable.c: storage for variables, and the decorations that their qualifiers ask for. */
#include "frontend/lower/debug.h"

static const uint16_t QUALIFIER_DECORATIONS[QUALIFIER_COUNT] = {
    [QUALIFIER_INVARIANT] = SpvDecorationInvariant,
    [QUALIFIER_FLAT] = SpvDecorationFlat,
    [QUALIFIER_NO_PERSPECTIVE] = SpvDecorationNoPerspective,
    [QUALIFIER_EXPLICIT_INTERPOLATION] = SpvDecorationExplicitInterpAMD,
    [QUALIFIER_PER_VERTEX] = SpvDecorationPerVertexKHR,
    [QUALIFIER_CENTROID] = SpvDecorationCentroid,
    [QUALIFIER_SAMPLE] = SpvDecorationSample,
    [QUALIFIER_PATCH] = SpvDecorationPatch,
    [QUALIFIER_PER_PRIMITIVE] = SpvDecorationPerPrimitiveEXT,
    [QUALIFIER_PER_VIEW] = SpvDecorationPerViewNV,
    [QUALIFIER_PER_TASK] = SpvDecorationPerTaskNV,
    [QUALIFIER_READ_ONLY] = SpvDecorationNonWritable,
    [QUALIFIER_WRITE_ONLY] = SpvDecorationNonReadable,
    [QUALIFIER_RESTRICT] = SpvDecorationRestrict,
    [QUALIFIER_VOLATILE] = SpvDecorationVolatile,
    [QUALIFIER_COHERENT] = SpvDecorationCoherent,
};

/* The settings before SETTING_OFFSET. The others shape the type or the constant. */
static const uint16_t SETTING_DECORATIONS[SETTING_OFFSET] = {
    [SETTING_BUILT_IN] = SpvDecorationBuiltIn,
    [SETTING_LOCATION] = SpvDecorationLocation,
    [SETTING_COMPONENT] = SpvDecorationComponent,
    [SETTING_INDEX] = SpvDecorationIndex,
    [SETTING_BINDING] = SpvDecorationBinding,
    [SETTING_SET] = SpvDecorationDescriptorSet,
    [SETTING_ATTACHMENT_INDEX] = SpvDecorationInputAttachmentIndex,
    [SETTING_XFB_BUFFER] = SpvDecorationXfbBuffer,
    [SETTING_XFB_STRIDE] = SpvDecorationXfbStride,
    [SETTING_XFB_OFFSET] = SpvDecorationOffset,
    [SETTING_STREAM] = SpvDecorationStream,
};

void lower_qualifiers(IrModule *module, IrInst *target, int32_t member, const Qualifiers *qualifiers)
{
    uint32_t flags = qualifiers->flags;
    /* The Vulkan memory model says these two at each access. The old one has only one scope of coherence. */
    if (module->memory_model == SpvMemoryModelVulkan)
        flags &= ~(COHERENCE_QUALIFIERS | QUALIFIER_BIT(QUALIFIER_VOLATILE));
    else if (flags & COHERENCE_QUALIFIERS ||
             (flags & QUALIFIER_BIT(QUALIFIER_VOLATILE) && !has_setting(qualifiers, SETTING_BUILT_IN)))
        flags |= QUALIFIER_BIT(QUALIFIER_COHERENT);
    for (Qualifier qualifier = 0; flags >> qualifier; qualifier++) {
        if (flags & QUALIFIER_BIT(qualifier) && QUALIFIER_DECORATIONS[qualifier])
            ir_decorate(module, target, member, (SpvDecoration)QUALIFIER_DECORATIONS[qualifier]);
    }
    for (Setting setting = 0; setting < SETTING_OFFSET; setting++) {
        if (has_setting(qualifiers, setting))
            ir_decorate_word(module, target, member, (SpvDecoration)SETTING_DECORATIONS[setting],
                             qualifiers->settings[setting]);
    }
    if (member != IR_WHOLE && precision_is_relaxed(qualifiers->precision))
        ir_decorate(module, target, member, SpvDecorationRelaxedPrecision);
    LIST_FOR_EACH (const IrDecoration, given, qualifiers->decorations) {
        IrDecoration *added =
            ir_decorate_with(module, target, member, given->kind, given->argument_count, given->arguments);
        if (given->is_text)
            added->is_text = true;
    }
}

void describe_value(Lowering *lowering, IrInst *value, const Variable *variable)
{
    if (variable->name && lowering->unit->options->keeps_names)
        ir_set_name(lowering->module, value, variable->name->text);
    if (is_relaxed(variable->type, variable->qualifiers.precision))
        value->flags |= IR_RELAXED_PRECISION;
    if (has_qualifier(&variable->qualifiers, QUALIFIER_RESTRICT) &&
        type_innermost(variable->type)->kind == TYPE_POINTER) {
        bool holds_pointer = value->type != lower_type(variable->type);
        ir_decorate(lowering->module, value, IR_WHOLE,
                    holds_pointer ? SpvDecorationRestrictPointer : SpvDecorationRestrict);
    }
}

static void check_block_size(Lowering *lowering, const Variable *variable)
{
    Type *block = type_innermost(variable->type);
    if (block->block && block->block->packing && layout_extent(block, (Layout){ 0 }).size > UINT32_MAX)
        diag_error(lowering->unit->diags, variable->position, "the block '%s' is larger than 4 GiB",
                   type_name(block));
}

static void make_global(Lowering *lowering, Variable *variable)
{
    IrModule *module = lowering->module;
    Unit *unit = lowering->unit;
    SpvStorageClass storage = lower_storage_class(unit, variable->storage);
    check_block_size(lowering, variable);
    if (variable->storage == SpvStorageClassStorageBuffer)
        mark_as_storage_buffer(unit, type_innermost(variable->type));
    IrInst *counter = variable->counter ? lower_variable(lowering, variable->counter) : NULL;

    IrInst *type = ir_type_pointer(module, storage, lower_type(variable->type));
    IrArgument operands[] = { IR_WORD(storage), IR_ID(variable->initializer) };
    variable->ir = ir_new_global(module, SpvOpVariable, type, variable->initializer ? 2 : 1, operands);
    describe_value(lowering, variable->ir, variable);
    if (storage != SpvStorageClassPrivate || variable->qualifiers.decorations)
        lower_qualifiers(module, variable->ir, IR_WHOLE, &variable->qualifiers);
    if (counter)
        ir_decorate_with(module, variable->ir, IR_WHOLE, SpvDecorationCounterBuffer,
                         IR_ARGUMENTS(IR_ID(counter)));
    VEC_PUSH(module->arena, lowering->entry->interface, variable->ir);
    if (lowering->debug)
        debug_describe_global(lowering, variable);
}

IrInst *lower_variable(Lowering *lowering, Variable *variable)
{
    if (variable->ir)
        return variable->ir;
    if (variable->storage != SpvStorageClassFunction) {
        make_global(lowering, variable);
        return variable->ir;
    }
    variable->ir = ir_local_variable(lowering->instance->ir, lower_type(variable->type));
    describe_value(lowering, variable->ir, variable);
    VEC_PUSH(lowering->arena, lowering->locals, variable);
    return variable->ir;
}
