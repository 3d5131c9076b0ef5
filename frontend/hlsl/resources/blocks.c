/* blocks.c: cbuffers, tbuffers, $Globals and push constants, and the offsets that a shader gives their
 * members. */
#include "frontend/hlsl/resources/descriptors.h"
#include "frontend/layout.h"

enum { REGISTER_SIZE = 16 };

static SpvStorageClass unbound_storage(Hlsl *hlsl, const Traits *traits)
{
    if (!traits->is_push_constant)
        return SpvStorageClassShaderRecordBufferKHR;
    if (hlsl->resources->has_push_constants)
        diag_error(hlsl->checker.diags, traits->position, "a shader has only one block of push constants");
    hlsl->resources->has_push_constants = true;
    return SpvStorageClassPushConstant;
}

static void open_block(Hlsl *hlsl, OpenBlock *block)
{
    const Traits *traits = &block->traits;
    bool is_unbound = traits->is_push_constant || traits->is_shader_record;
    SpvStorageClass storage = is_unbound          ? unbound_storage(hlsl, traits)
                              : block->is_storage ? SpvStorageClassStorageBuffer
                                                  : SpvStorageClassUniform;
    Type *type = hlsl_new_block(hlsl, block->name->text, block->is_storage || is_unbound, block->is_storage);
    type->position = traits->position;
    block->variable = variable_new(&hlsl->checker, block->name, type, storage, traits->position);
    block->variable->is_on_demand = traits->is_shader_record;
    if (!is_unbound)
        block->descriptor = hlsl_new_descriptor(
            hlsl, block->variable, block->is_storage ? RESOURCE_STORAGE_BUFFER : RESOURCE_UNIFORM_BUFFER,
            traits);
    if (block == &hlsl->resources->globals)
        hlsl_add_descriptor(hlsl, block->descriptor);
}

/* Code may use a block's first members before its last are declared, as those of $Globals come at any time.
 */
void hlsl_define_member(Hlsl *hlsl, Symbol *symbol, Type *type, const Traits *traits)
{
    OpenBlock *block = hlsl->resources->block;
    if (type->kind == TYPE_ARRAY && type->sizing != ARRAY_SIZED)
        type = fail_at(&hlsl->checker, traits->position, "this array needs a size")->type;
    if (!block->traits.position)
        block->traits.position = traits->position;
    if (!block->variable)
        open_block(hlsl, block);
    Type *structure = block->variable->type;
    Member member = hlsl_member(hlsl, symbol->name, hlsl_value_type(hlsl, type, traits->position), traits);
    member.qualifiers.flags = structure->block->flags;
    if (block == &hlsl->resources->globals && traits->slot.letter == 'c')
        set_setting(&member.qualifiers, SETTING_OFFSET, MIN(traits->slot.number, UINT16_MAX) * REGISTER_SIZE);
    symbol->kind = SYMBOL_MEMBER;
    symbol->variable = block->variable;
    symbol->member = block->members.count;
    VEC_PUSH(hlsl->checker.arena, block->members, member);
    structure->members = block->members.items;
    structure->count = block->members.count;
}

static Extent extent_of(const Type *block, const Member *member)
{
    return layout_extent(member->type,
                         layout_within(layout_within((Layout){ 0 }, block->block), &member->qualifiers));
}

/* Offsets that the shader has chosen must be ones that Vulkan allows. */
void hlsl_check_offsets(Hlsl *hlsl, Type *block)
{
    bool has_offsets = false;
    for (uint32_t i = 0; i < block->count; i++)
        has_offsets |= has_setting(&block->members[i].qualifiers, SETTING_OFFSET);
    if (!has_offsets || hlsl->checker.diags->error_count)
        return;
    const uint32_t *offsets = layout_offsets(block, (Layout){ 0 });
    for (uint32_t i = 0; i < block->count; i++) {
        const Member *member = &block->members[i];
        Extent extent = extent_of(block, member);
        bool is_in_one_register = type_is_scalar_or_vector(member->type) &&
                                  offsets[i] % REGISTER_SIZE + extent.size <= REGISTER_SIZE;
        if (has_setting(&member->qualifiers, SETTING_OFFSET) &&
            offsets[i] % (is_in_one_register ? extent.stride : extent.alignment))
            diag_error(hlsl->checker.diags, member->position, "a '%s' cannot be at offset %u",
                       type_name(member->type), offsets[i]);
    }
    report_overlaps(&hlsl->checker, block);
}

static void close_block(Hlsl *hlsl, OpenBlock *block)
{
    complete_struct(&hlsl->checker, block->variable->type, block->members.items, block->members.count);
    hlsl_check_offsets(hlsl, block->variable->type);
}

void hlsl_declare_block(Hlsl *hlsl, const Declaration *declaration)
{
    OpenBlock *outer = hlsl->resources->block;
    OpenBlock *block = hlsl->resources->block = ARENA_NEW(hlsl->checker.arena, OpenBlock);
    block->traits = hlsl_read_traits(hlsl, declaration, NULL, ORDER_INHERITED);
    block->is_storage = declaration->kind == DECLARATION_TEXTURE_BLOCK;
    block->name = declaration->name ? declaration->name : name_of(&hlsl->checker.unit->names, "anonymous");
    LIST_FOR_EACH (const Declaration, member, declaration->members)
        hlsl_declare_outside_function(hlsl, member);
    hlsl->resources->block = outer;
    if (block->variable)
        close_block(hlsl, block);
    if (block->descriptor)
        hlsl_add_descriptor(hlsl, block->descriptor);
}

/* Where some globals have a `register(c#)`, the others follow the highest of those. */
static void place_globals(Hlsl *hlsl, OpenBlock *globals)
{
    MemberVec order = { 0 };
    VEC_FOR_EACH (const Member, member, globals->members) {
        if (!has_setting(&member->qualifiers, SETTING_OFFSET))
            continue;
        if (!order.count || member->qualifiers.settings[SETTING_OFFSET] >
                                order.items[0].qualifiers.settings[SETTING_OFFSET]) {
            order.count = 0;
            VEC_PUSH(hlsl->checker.arena, order, *member);
        }
    }
    if (!order.count || hlsl->checker.diags->error_count)
        return;
    VEC_FOR_EACH (const Member, member, globals->members) {
        if (!has_setting(&member->qualifiers, SETTING_OFFSET))
            VEC_PUSH(hlsl->checker.arena, order, *member);
    }
    Type *rearranged = hlsl_new_block(hlsl, NULL, false, false);
    type_set_members(rearranged, order.items, order.count);
    const uint32_t *offset = layout_offsets(rearranged, (Layout){ 0 });
    VEC_FOR_EACH (Member, member, globals->members) {
        if (!has_setting(&member->qualifiers, SETTING_OFFSET))
            set_setting(&member->qualifiers, SETTING_OFFSET, *++offset);
    }
}

void hlsl_begin_globals(Hlsl *hlsl)
{
    Resources *resources = hlsl->resources = ARENA_NEW(hlsl->checker.arena, Resources);
    resources->globals.name = name_of(&hlsl->checker.unit->names, "$Globals");
    resources->block = &resources->globals;
}

void hlsl_finish_globals(Hlsl *hlsl)
{
    OpenBlock *globals = &hlsl->resources->globals;
    if (globals->variable) {
        place_globals(hlsl, globals);
        close_block(hlsl, globals);
    }
}

void hlsl_define_unbound_block(Hlsl *hlsl, Symbol *symbol, Type *type, const Traits *traits)
{
    Type *structure = hlsl_value_type(hlsl, type, traits->position);
    Type *block = hlsl_block_of_struct(hlsl, structure, NULL, traits->position);
    SpvStorageClass storage = unbound_storage(hlsl, traits);
    symbol->variable = variable_new(&hlsl->checker, symbol->name, block, storage, traits->position);
    symbol->variable->is_on_demand = traits->is_shader_record;
    if (!type_is_error(block))
        hlsl_check_offsets(hlsl, block);
}
