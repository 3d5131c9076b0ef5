/* feedback.c: the transform feedback buffers and vertex streams that outputs go to. */
#include "frontend/glsl/interface/interface.h"
#include "frontend/layout.h"

#define FEEDBACK                                                                                             \
    (SETTING_BIT(SETTING_XFB_BUFFER) | SETTING_BIT(SETTING_XFB_STRIDE) | SETTING_BIT(SETTING_XFB_OFFSET))

static uint64_t padded(uint64_t size, uint32_t alignment)
{
    return (size + alignment - 1) / alignment * alignment;
}

static uint32_t setting_or_default(const Glsl *glsl, const Qualifiers *qualifiers, Setting setting)
{
    return (has_setting(qualifiers, setting) ? qualifiers : &glsl->interface->output_defaults)
        ->settings[setting];
}

static void note_settings(Glsl *glsl, const Qualifiers *qualifiers, uint32_t buffer, SourcePosition position)
{
    Interface *interface = glsl->interface;
    interface->has_xfb |= (qualifiers->settings_given & FEEDBACK) != 0;
    interface->has_streams |= qualifiers->settings[SETTING_STREAM] > 0;
    if (!has_setting(qualifiers, SETTING_XFB_STRIDE))
        return;
    uint32_t *stride = &interface->buffers[buffer].stride;
    if (*stride && *stride != qualifiers->settings[SETTING_XFB_STRIDE])
        GLSL_ERROR(glsl, position, "buffer %u already has an xfb_stride of %u", buffer, *stride);
    *stride = qualifiers->settings[SETTING_XFB_STRIDE];
}

void glsl_set_feedback_defaults(Glsl *glsl, const Qualifiers *given, SourcePosition position)
{
    Qualifiers *defaults = &glsl->interface->output_defaults;
    defaults->settings[SETTING_XFB_BUFFER] = setting_or_default(glsl, given, SETTING_XFB_BUFFER);
    defaults->settings[SETTING_STREAM] = setting_or_default(glsl, given, SETTING_STREAM);
    note_settings(glsl, given, defaults->settings[SETTING_XFB_BUFFER], position);
}

static const CapturedRange *find_overlap(const FeedbackBuffer *buffer, CapturedRange wanted)
{
    if (wanted.start >= buffer->size)
        return NULL;
    VEC_FOR_EACH (const CapturedRange, range, buffer->ranges) {
        if (wanted.start < range->end && range->start < wanted.end)
            return range;
    }
    return NULL;
}

/* Returns where it ends. Captured values are packed like scalars. */
static uint32_t capture(Glsl *glsl, FeedbackBuffer *buffer, Type *type, uint32_t offset,
                        SourcePosition position)
{
    if (type->sizing != ARRAY_SIZED) {
        GLSL_ERROR(glsl, position, "an array that is captured needs a size");
        return offset;
    }
    Extent extent = layout_extent(type, (Layout){ PACKING_SCALAR });
    uint32_t end = (uint32_t)MIN(offset + padded(extent.size, extent.alignment), UINT32_MAX / 2);
    if (offset % extent.alignment)
        GLSL_ERROR(glsl, position, "'xfb_offset' must be a multiple of %u here", extent.alignment);
    const CapturedRange *overlap = find_overlap(buffer, (CapturedRange){ offset, end });
    if (overlap)
        GLSL_ERROR(glsl, position, "offset %u of the buffer is already in use", MAX(offset, overlap->start));
    VEC_PUSH(glsl->checker.arena, buffer->ranges, (CapturedRange){ offset, end });
    buffer->alignment = MAX(buffer->alignment, extent.alignment);
    buffer->size = MAX(buffer->size, end);
    return end;
}

/* A member goes where its block goes. It may say so again, but only the block is decorated. */
static void merge_into_block(Glsl *glsl, Member *member, uint32_t buffer, uint32_t stream)
{
    Qualifiers *qualifiers = &member->qualifiers;
    if (has_setting(qualifiers, SETTING_XFB_BUFFER) && qualifiers->settings[SETTING_XFB_BUFFER] != buffer)
        GLSL_ERROR(glsl, member->position, "a member cannot go to another xfb_buffer than its block");
    if (has_setting(qualifiers, SETTING_STREAM) && qualifiers->settings[SETTING_STREAM] != stream)
        GLSL_ERROR(glsl, member->position, "a member cannot go to another stream than its block");
    note_settings(glsl, qualifiers, buffer, member->position);
    qualifiers->settings_given &=
        ~(SETTING_BIT(SETTING_XFB_BUFFER) | SETTING_BIT(SETTING_XFB_STRIDE) | SETTING_BIT(SETTING_STREAM));
}

/* An offset on the block has all members captured, one after the other. True if any is captured. */
static bool capture_members(Glsl *glsl, Variable *variable, Type *block, uint32_t buffer)
{
    bool is_captured = false;
    uint32_t next = variable->qualifiers.settings[SETTING_XFB_OFFSET];
    for (Member *member = block->members; member < block->members + block->count; member++) {
        Qualifiers *qualifiers = &member->qualifiers;
        merge_into_block(glsl, member, buffer, variable->qualifiers.settings[SETTING_STREAM]);
        if (has_setting(&variable->qualifiers, SETTING_XFB_OFFSET) &&
            !has_setting(qualifiers, SETTING_XFB_OFFSET)) {
            uint32_t alignment =
                layout_extent(type_innermost(member->type), (Layout){ PACKING_SCALAR }).alignment;
            set_setting(qualifiers, SETTING_XFB_OFFSET, (uint32_t)padded(next, alignment));
        }
        if (has_setting(qualifiers, SETTING_XFB_OFFSET)) {
            next = capture(glsl, &glsl->interface->buffers[buffer], member->type,
                           qualifiers->settings[SETTING_XFB_OFFSET], member->position);
            is_captured = true;
        }
    }
    variable->qualifiers.settings_given &= ~SETTING_BIT(SETTING_XFB_OFFSET);
    return is_captured;
}

void glsl_admit_output(Glsl *glsl, Variable *variable)
{
    Qualifiers *qualifiers = &variable->qualifiers;
    Type *held = type_innermost(variable->type);
    uint32_t buffer = setting_or_default(glsl, qualifiers, SETTING_XFB_BUFFER);
    note_settings(glsl, qualifiers, buffer, variable->position);
    qualifiers->settings[SETTING_STREAM] = setting_or_default(glsl, qualifiers, SETTING_STREAM);
    bool is_captured = held->block ? capture_members(glsl, variable, held, buffer)
                                   : has_setting(qualifiers, SETTING_XFB_OFFSET);
    if (is_captured && !held->block)
        capture(glsl, &glsl->interface->buffers[buffer], variable->type,
                qualifiers->settings[SETTING_XFB_OFFSET], variable->position);
    if (is_captured)
        set_setting(qualifiers, SETTING_XFB_BUFFER, buffer);
}

static void make_invariant(Variable *variable)
{
    Type *held = type_innermost(variable->type);
    if (!held->block)
        variable->qualifiers.flags |= QUALIFIER_BIT(QUALIFIER_INVARIANT);
    for (uint32_t i = 0; held->block && i < held->count; i++)
        held->members[i].qualifiers.flags |= QUALIFIER_BIT(QUALIFIER_INVARIANT);
}

static void finish_output(Glsl *glsl, Variable *variable)
{
    Qualifiers *qualifiers = &variable->qualifiers;
    qualifiers->settings_given &= ~SETTING_BIT(SETTING_STREAM);
    if (glsl->interface->has_streams)
        qualifiers->settings_given |= SETTING_BIT(SETTING_STREAM);
    if (glsl->is_all_invariant)
        make_invariant(variable);
    if (!has_setting(qualifiers, SETTING_XFB_BUFFER))
        return;
    const FeedbackBuffer *buffer = &glsl->interface->buffers[qualifiers->settings[SETTING_XFB_BUFFER]];
    uint32_t alignment = MAX(buffer->alignment, 1);
    if (buffer->stride && (buffer->stride < buffer->size || buffer->stride % alignment))
        GLSL_ERROR(glsl, variable->position, "the xfb_stride must be a multiple of %u, and at least %u",
                   alignment, buffer->size);
    set_setting(qualifiers, SETTING_XFB_STRIDE,
                buffer->stride ? buffer->stride : (uint32_t)padded(buffer->size, alignment));
}

void glsl_finish_outputs(Glsl *glsl)
{
    if (glsl->interface->has_xfb)
        unit_add_mode(glsl->checker.unit, SpvExecutionModeXfb, 0, NULL);
    VEC_FOR_EACH (Variable *, variable, glsl->checker.unit->globals) {
        if ((*variable)->storage == SpvStorageClassOutput)
            finish_output(glsl, *variable);
    }
}
