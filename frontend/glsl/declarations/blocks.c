/* blocks.c: interface blocks, and the reference types that point at them. */
#include "frontend/glsl/built_ins/built_ins.h"
#include "frontend/glsl/declarations/declarations.h"
#include "frontend/glsl/interface/interface.h"
#include "frontend/layout.h"

enum { DEFAULT_REFERENCE_ALIGNMENT = 16 };

/* PACKING_NONE for a block that is not laid out in memory. */
static Packing packing_of(Glsl *glsl, const Specifiers *specifiers)
{
    const Qualifiers *defaults = glsl_defaults_for(glsl, specifiers->storage);
    if (!defaults && !has_qualifier(&specifiers->qualifiers, QUALIFIER_PER_TASK))
        return PACKING_NONE;
    bool is_pushed = specifiers->marks & MARK_PUSH_CONSTANT;
    bool is_uniform_buffer = specifiers->storage == SpvStorageClassUniform && !is_pushed;
    Packing packing = specifiers->qualifiers.packing;
    if (!packing && defaults && !is_pushed)
        packing = defaults->packing;
    if (!packing)
        packing = is_uniform_buffer ? PACKING_STD140 : PACKING_STD430;
    if (packing == PACKING_STD430 && is_uniform_buffer)
        glsl_require_extension(glsl, EXT_scalar_block_layout, "std430 on a uniform block",
                               specifiers->position);
    if (glsl->checker.unit->options->uses_hlsl_offsets && packing != PACKING_SCALAR)
        return packing == PACKING_STD140 ? PACKING_RELAXED_STD140 : PACKING_RELAXED_STD430;
    return packing;
}

static bool may_end_in_runtime_array(const Glsl *glsl, const Specifiers *block)
{
    if (block->marks & (MARK_PUSH_CONSTANT | MARK_SHADER_RECORD))
        return false;
    if (block->storage == SpvStorageClassUniform)
        return glsl_has(glsl, EXT_uniform_buffer_unsized_array);
    return block->storage == SpvStorageClassStorageBuffer;
}

static void inherit(Qualifiers *member, const Qualifiers *block)
{
    uint32_t inherited = block->flags & ~QUALIFIER_BIT(QUALIFIER_NON_UNIFORM);
    if (member->flags & INTERPOLATION_QUALIFIERS)
        inherited &= ~INTERPOLATION_QUALIFIERS;
    member->flags |= inherited;
    if (has_setting(block, SETTING_ALIGN) && !has_setting(member, SETTING_ALIGN))
        set_setting(member, SETTING_ALIGN, block->settings[SETTING_ALIGN]);
}

/* An array without a size runs to the end of a buffer. Elsewhere, its largest index gives it one. */
static void settle_open_array(Glsl *glsl, Member *member, bool may_run_on)
{
    bool is_sized_by_stage =
        has_qualifier(&member->qualifiers, QUALIFIER_PER_VIEW) || glsl_is_reserved(member->name->text);
    if (may_run_on)
        member->type = type_unsized_array(member->type->element, ARRAY_RUNTIME);
    else if (glsl->is_es && !is_sized_by_stage)
        GLSL_ERROR(glsl, member->position,
                   "only the last member of a buffer block can be an array without a size");
}

static void define_block(Glsl *glsl, Type *block, const Declaration *declaration,
                         const Specifiers *specifiers)
{
    const Qualifiers *defaults = glsl_defaults_for(glsl, specifiers->storage);
    Qualifiers *qualifiers = arena_copy(glsl->checker.arena, &specifiers->qualifiers, sizeof *qualifiers);
    qualifiers->packing = (uint8_t)packing_of(glsl, specifiers);
    if (defaults && !qualifiers->order)
        qualifiers->order = defaults->order;
    if (!has_setting(qualifiers, SETTING_POINTER_ALIGNMENT))
        set_setting(qualifiers, SETTING_POINTER_ALIGNMENT, DEFAULT_REFERENCE_ALIGNMENT);

    uint32_t errors_before = glsl->checker.diags->error_count;
    block->position = declaration->position;
    glsl_check_members(glsl, block, declaration->members, specifiers);
    for (uint32_t i = 0; i < block->count; i++) {
        Member *member = &block->members[i];
        inherit(&member->qualifiers, &specifiers->qualifiers);
        if (member->type->sizing == ARRAY_UNSIZED)
            settle_open_array(glsl, member,
                              i + 1 == block->count && may_end_in_runtime_array(glsl, specifiers));
    }
    type_set_members(block, block->members, block->count);
    block->block = qualifiers;
    if (glsl->checker.diags->error_count == errors_before)
        glsl_vet_offsets(glsl, block);
}

Type *glsl_declare_reference(Glsl *glsl, Name *name, SourcePosition position)
{
    Checker *checker = &glsl->checker;
    const Symbol *earlier = scope_find(checker, name);
    if (earlier && earlier->kind == SYMBOL_TYPE && earlier->type->kind == TYPE_POINTER)
        return earlier->type->element;
    Type *block = type_new(checker->types, TYPE_STRUCT, name->text);
    glsl_vet_name(glsl, name, position);
    scope_declare(checker, name, SYMBOL_TYPE, position)->type =
        type_pointer(block, SpvStorageClassPhysicalStorageBuffer);
    return block;
}

/* Arithmetic on references needs its layout at once, and no variable brings it to the lowering's check of
 * size. */
static void define_referent(Glsl *glsl, Type *block, const Declaration *declaration,
                            const Specifiers *specifiers)
{
    define_block(glsl, block, declaration, specifiers);
    for (const Member *member = block->members; member < block->members + block->count; member++) {
        if (member->type->sizing == ARRAY_UNSIZED)
            GLSL_ERROR(glsl, member->position,
                       "behind a reference, only the last array can be without a size");
    }
    if (layout_extent(block, (Layout){ 0 }).size > UINT32_MAX)
        GLSL_ERROR(glsl, declaration->position, "the block '%s' is larger than 4 GiB", type_name(block));
}

static void define_reference(Glsl *glsl, Type *block, const Declaration *declaration,
                             const Specifiers *specifiers)
{
    Allowed allowed = glsl_allowed_on_buffer(SETTING_BIT(SETTING_POINTER_ALIGNMENT) | BINDING_SETTINGS,
                                             MARK_BUFFER_REFERENCE);
    glsl_vet_specifiers(glsl, specifiers, allowed, "a buffer reference");
    if (specifiers->storage != SpvStorageClassStorageBuffer)
        GLSL_ERROR(glsl, specifiers->position, "'buffer_reference' can only qualify a buffer block");
    else if (block->block)
        GLSL_ERROR(glsl, declaration->position, "'%s' is already defined", block->name);
    else
        define_referent(glsl, block, declaration, specifiers);
}

Type *glsl_define_inline_reference(Glsl *glsl, const Declaration *declaration)
{
    Specifiers specifiers;
    glsl_read_specifiers(glsl, declaration, false, &specifiers);
    if (!(specifiers.marks & MARK_BUFFER_REFERENCE))
        return fail_at(&glsl->checker, declaration->position,
                       "only a 'buffer_reference' block can be defined here")
            ->type;
    Type *block = type_new(glsl->checker.types, TYPE_STRUCT, NULL);
    define_reference(glsl, block, declaration, &specifiers);
    return type_pointer(block, SpvStorageClassPhysicalStorageBuffer);
}

/* It names the descriptor of such a buffer, which only a heap can hold. */
static void define_buffer_type(Glsl *glsl, const Declaration *declaration, const Specifiers *specifiers)
{
    SpvStorageClass storage = specifiers->storage;
    glsl_vet_specifiers(glsl, specifiers, glsl_allowed_on_buffer(0, MARK_BUFFER_TYPE), "a buffer type");
    if (!glsl_is_buffer(storage) || declaration->declarators)
        GLSL_ERROR(glsl, declaration->position,
                   "'buffer_type' needs a uniform or buffer block without an instance name");
    Type *block = type_new(glsl->checker.types, TYPE_STRUCT, declaration->name->text);
    define_block(glsl, block, declaration, specifiers);
    glsl_vet_name(glsl, declaration->name, declaration->position);
    scope_declare(&glsl->checker, declaration->name, SYMBOL_TYPE, declaration->position)->type =
        type_pointer(block, storage);
}

/* Each storage class has block names of its own. */
static uint64_t block_key(const Name *name, SpvStorageClass storage)
{
    return hash_mix(map_key(name), storage);
}

static bool may_declare_block(Glsl *glsl, const Declaration *declaration, const Specifiers *specifiers)
{
    static const Availability VARYING_BLOCKS =
        CORE(150, 320, EXT_shader_io_blocks, OES_shader_io_blocks, ARB_separate_shader_objects);
    SpvStorageClass storage = specifiers->storage;
    if (glsl->checker.depth != SCOPE_GLOBAL || storage == NO_STORAGE) {
        GLSL_ERROR(glsl, declaration->position,
                   "a block needs a storage qualifier, and must be outside of functions");
        return false;
    }
    if (glsl_is_varying(storage))
        glsl_require(glsl, VARYING_BLOCKS, "in or out block", declaration->position);
    if (specifiers->marks & MARK_PUSH_CONSTANT && !glsl_is_for_vulkan(glsl))
        GLSL_ERROR(glsl, declaration->position, "OpenGL has no push constants");
    if (storage == SpvStorageClassWorkgroup &&
        glsl_require_extension(glsl, EXT_shared_memory_block, "shared block", declaration->position) &&
        !glsl_has_spirv(glsl, 4))
        GLSL_ERROR(glsl, declaration->position, "a shared block needs SPIR-V 1.4");
    uint64_t key = block_key(declaration->name, storage);
    if (map_get(&glsl->interface->block_names, key))
        GLSL_ERROR(glsl, declaration->position, "there is already such a block named '%s'",
                   declaration->name->text);
    map_put(glsl->checker.arena, &glsl->interface->block_names, key, declaration->name);
    return true;
}

static void declare_instance(Glsl *glsl, Variable *variable)
{
    if (variable->name) {
        glsl_vet_name(glsl, variable->name, variable->position);
        if (glsl_is_varying(variable->storage) &&
            map_get(&glsl->interface->block_names, block_key(variable->name, variable->storage)))
            GLSL_ERROR(glsl, variable->position, "'%s' is already the name of a block", variable->name->text);
        declare_variable(&glsl->checker, variable);
        return;
    }
    for (uint32_t i = 0; i < variable->type->count; i++) {
        const Member *member = &variable->type->members[i];
        glsl_vet_name(glsl, member->name, member->position);
        Symbol *symbol = scope_declare(&glsl->checker, member->name, SYMBOL_MEMBER, member->position);
        symbol->variable = variable;
        symbol->member = i;
    }
}

static void declare_block_variable(Glsl *glsl, const Declaration *declaration, const Specifiers *specifiers)
{
    Checker *checker = &glsl->checker;
    const Declarator *instance = declaration->declarators;
    Type *block = type_new(checker->types, TYPE_STRUCT, declaration->name->text);
    define_block(glsl, block, declaration, specifiers);
    if (instance && instance->initializer)
        GLSL_ERROR(glsl, instance->initializer->position, "a block cannot have an initializer");

    Type *type = instance ? glsl_declarator_type(glsl, block, instance) : block;
    Variable *variable = variable_new(checker, instance ? instance->name : NULL, type, specifiers->storage,
                                      declaration->position);
    variable->qualifiers = specifiers->qualifiers;
    /* The members carry the rest. */
    variable->qualifiers.flags &= MEMORY_QUALIFIERS | QUALIFIER_BIT(QUALIFIER_NON_UNIFORM) |
                                  QUALIFIER_BIT(QUALIFIER_PER_VERTEX) |
                                  QUALIFIER_RANGE(QUALIFIER_PATCH, QUALIFIER_PER_TASK);
    if (type_is_error(type)) {
        declare_variable(checker, variable);
    } else if (glsl_is_reserved(block->name) && !specifiers->has_spirv_qualifier) {
        glsl_redeclare_block(glsl, variable, specifiers);
    } else {
        glsl_admit_global(glsl, variable, specifiers);
        declare_instance(glsl, variable);
    }
    if (glsl->is_es && type->sizing == ARRAY_UNSIZED && !glsl_is_arrayed(glsl, variable) &&
        !glsl_has(glsl, EXT_nonuniform_qualifier))
        GLSL_ERROR(glsl, variable->position, "in GLSL ES, an array needs a size");
    /* All shared blocks are views of the same memory. */
    if (variable->storage == SpvStorageClassWorkgroup)
        qualifiers_add_decoration(checker->arena, &variable->qualifiers, SpvDecorationAliased, 0, NULL);
}

static void declare_reference_block(Glsl *glsl, const Declaration *declaration, Specifiers specifiers)
{
    define_reference(glsl, glsl_declare_reference(glsl, declaration->name, declaration->position),
                     declaration, &specifiers);
    if (!declaration->declarators)
        return;
    /* With an instance name it is an ordinary buffer as well. */
    specifiers.marks &= ~MARK_BUFFER_REFERENCE;
    /* The name is often there by mistake, and glslang lets it pass. */
    if (!has_setting(&specifiers.qualifiers, SETTING_BINDING) &&
        !glsl->checker.unit->options->binds_automatically) {
        diag_warning(glsl->checker.diags, declaration->declarators->position,
                     "this name also declares a buffer, which gets binding 0");
        set_setting(&specifiers.qualifiers, SETTING_BINDING, 0);
    }
    specifiers.qualifiers.settings_given &= ~SETTING_BIT(SETTING_POINTER_ALIGNMENT);
    declare_block_variable(glsl, declaration, &specifiers);
}

void glsl_declare_block(Glsl *glsl, const Declaration *declaration)
{
    Specifiers specifiers;
    glsl_read_specifiers(glsl, declaration, false, &specifiers);
    if (!may_declare_block(glsl, declaration, &specifiers))
        return;
    if (glsl_is_heap(specifiers.storage))
        glsl_declare_heap_block(glsl, declaration, &specifiers);
    else if (specifiers.marks & MARK_BUFFER_TYPE)
        define_buffer_type(glsl, declaration, &specifiers);
    else if (specifiers.marks & MARK_BUFFER_REFERENCE)
        declare_reference_block(glsl, declaration, specifiers);
    else
        declare_block_variable(glsl, declaration, &specifiers);
}
