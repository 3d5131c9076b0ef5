/* globals.c: what each storage class requires of a global, and the defaults that lone qualifiers set. */
#include "frontend/glsl/interface/interface.h"
#include "frontend/glsl/types/types.h"
#include "spirv_builder/grammar.h"

/* The grammar's names of integer formats end in "i" or "ui". */
static bool suits_format(const Type *image, SpvImageFormat format)
{
    const char *name = grammar_name(grammar_find(SpvKindImageFormat, format));
    const char *end = name + strlen(name);
    Domain domain = DOMAIN_FLOAT;
    if (end[-1] == 'i')
        domain = end[-2] == 'u' ? DOMAIN_UNSIGNED : DOMAIN_SIGNED;
    bool has_64_bits = strstr(name, "64");
    return domain == type_domain(image) && has_64_bits == (type_width(image) == 64);
}

Type *glsl_apply_format(Glsl *glsl, Type *type, const Qualifiers *qualifiers, SourcePosition position)
{
    if (!has_setting(qualifiers, SETTING_IMAGE_FORMAT)) {
        bool may_read_any = !glsl->is_es && glsl_has(glsl, EXT_shader_image_load_formatted);
        if (!has_qualifier(qualifiers, QUALIFIER_WRITE_ONLY) && !may_read_any)
            GLSL_ERROR(glsl, position,
                       "an image needs a format such as layout(rgba8), or 'writeonly', or #extension "
                       "GL_EXT_shader_image_load_formatted");
        return type;
    }
    Type *image = type_innermost(type);
    ImageShape shape = image->image;
    shape.format = (uint8_t)qualifiers->settings[SETTING_IMAGE_FORMAT];
    if (!suits_format(image, (SpvImageFormat)shape.format))
        GLSL_ERROR(glsl, position, "the format does not suit '%s'", type_name(image));
    bool is_one_word = shape.format == SpvImageFormatR32f || shape.format == SpvImageFormatR32i ||
                       shape.format == SpvImageFormatR32ui;
    if (glsl->is_es && !is_one_word && !(qualifiers->flags & ACCESS_QUALIFIERS))
        GLSL_ERROR(glsl, position, "in GLSL ES, an image of this format must be 'readonly' or 'writeonly'");
    return type_with_innermost(type, type_image(image->table, TYPE_IMAGE, (Scalar)image->scalar, shape));
}

static void vet_subpass_input(Glsl *glsl, const Variable *variable)
{
    /* Without an index it is the one attachment of depth and stencil. */
    bool is_single = variable->type->kind != TYPE_ARRAY || variable->type->count == 1;
    bool may_lack_index = is_single && glsl_has(glsl, EXT_optional_input_attachment_index);
    if (!glsl_is_for_vulkan(glsl))
        GLSL_ERROR(glsl, variable->position, "OpenGL has no subpass inputs");
    else if (!has_setting(&variable->qualifiers, SETTING_ATTACHMENT_INDEX) && !may_lack_index)
        GLSL_ERROR(glsl, variable->position, "a subpass input needs layout(input_attachment_index = ...)");
    else if (glsl_has(glsl, EXT_shader_tile_image))
        GLSL_ERROR(glsl, variable->position, "a subpass input cannot be used with GL_EXT_shader_tile_image");
}

static void admit_counter(Glsl *glsl, Variable *variable)
{
    variable->storage = SpvStorageClassAtomicCounter;
    if (glsl_is_for_vulkan(glsl))
        GLSL_ERROR(glsl, variable->position, "Vulkan has no atomic counters: use atomicAdd on a buffer");
    else
        glsl_place_counter(glsl, variable);
}

/* One that is in no block. */
static void admit_loose_uniform(Glsl *glsl, Variable *variable)
{
    const Type *held = type_innermost(variable->type);
    bool is_resource = held->kind != TYPE_STRUCT && held->contents & TYPE_HOLDS_OPAQUE;
    bool is_image = held->kind == TYPE_IMAGE || held->kind == TYPE_SAMPLED_IMAGE;
    variable->storage = SpvStorageClassUniformConstant;
    if (glsl_is_atomic_counter(held))
        admit_counter(glsl, variable);
    else if (glsl_is_for_vulkan(glsl) && !is_resource)
        GLSL_ERROR(glsl, variable->position,
                   "in Vulkan, a uniform that is not a sampler or image must be in a block");
    else if (glsl_is_for_vulkan(glsl) && is_image && held->image.dimension == SpvDimRect)
        GLSL_ERROR(glsl, variable->position, "Vulkan has no rectangle textures");
    else if (held->kind == TYPE_IMAGE && held->image.dimension == SpvDimSubpassData)
        vet_subpass_input(glsl, variable);
    else if (held->kind == TYPE_IMAGE && held->image.is_storage)
        variable->type = glsl_apply_format(glsl, variable->type, &variable->qualifiers, variable->position);
}

/* A block that is found by its storage class, so that there can be only one. */
static void admit_singleton(Glsl *glsl, Variable *variable, SpvStorageClass storage, bool *is_taken,
                            const char *what)
{
    variable->storage = storage;
    if (*is_taken)
        GLSL_ERROR(glsl, variable->position, "a shader has at most one %s block", what);
    if (variable->qualifiers.settings_given & BINDING_SETTINGS || variable->type->kind == TYPE_ARRAY)
        GLSL_ERROR(glsl, variable->position, "a %s block cannot have a set or binding, or be an array", what);
    *is_taken = true;
}

static void admit_resource(Glsl *glsl, Variable *variable, const Specifiers *specifiers)
{
    Interface *interface = glsl->interface;
    bool is_block = type_innermost(variable->type)->block;
    uint32_t errors_before = glsl->checker.diags->error_count;
    if (specifiers->marks & MARK_PUSH_CONSTANT)
        admit_singleton(glsl, variable, SpvStorageClassPushConstant, &interface->has_push_constants,
                        "push_constant");
    else if (specifiers->marks & MARK_SHADER_RECORD)
        admit_singleton(glsl, variable, SpvStorageClassShaderRecordBufferKHR, &interface->has_shader_record,
                        "shader record");
    else if (!is_block && variable->storage == SpvStorageClassStorageBuffer)
        GLSL_ERROR(glsl, variable->position, "a buffer variable must be in a block");
    else if (!is_block)
        admit_loose_uniform(glsl, variable);
    if (specifiers->marks & MARK_TILE_ATTACHMENT)
        variable->storage = SpvStorageClassTileAttachmentQCOM;
    if (glsl_is_resource(variable) && glsl->checker.diags->error_count == errors_before)
        glsl_admit_binding(glsl, variable, specifiers);
}

/* Why a variable of that storage cannot hold this, or null. */
static const char *why_not_stored(SpvStorageClass storage, const Type *held)
{
    bool is_opaque = held->contents & TYPE_HOLDS_OPAQUE;
    bool is_attachment = held->kind == TYPE_IMAGE && held->image.dimension == SpvDimTileImageDataEXT;
    if (glsl_is_heap(storage) || (held->kind == TYPE_POINTER && is_opaque))
        return "this variable must be a member of a heap block";
    if (is_attachment != (storage == SpvStorageClassTileImageEXT))
        return "'tileImageEXT' qualifies attachments, and nothing else does";
    if (storage == SpvStorageClassPrivate || is_attachment)
        return NULL;
    bool is_vector = held->kind == TYPE_COOPERATIVE && !glsl_is_cooperative_matrix(held);
    if (held->contents & TYPE_HOLDS_COOPERATIVE && !is_vector && !held->block)
        return "a cooperative type cannot have a storage qualifier";
    if (is_opaque && !glsl_is_buffer(storage) && !glsl_may_be_local(held))
        return "a sampler, image or other resource must be a uniform or a parameter";
    return NULL;
}

void glsl_admit_global(Glsl *glsl, Variable *variable, const Specifiers *specifiers)
{
    SpvStorageClass storage = variable->storage;
    const Type *held = type_innermost(variable->type);
    variable->counter = specifiers->counter;
    if (specifiers->has_spirv_storage)
        return;
    glsl_vet_specifiers(glsl, specifiers, glsl_allowed_on_global(glsl, storage, held),
                        held->block ? "this block" : "this variable");
    const char *problem = why_not_stored(storage, held);
    if (problem)
        GLSL_ERROR(glsl, variable->position, "%s", problem);
    else if (glsl_is_buffer(storage))
        admit_resource(glsl, variable, specifiers);
    else if (glsl_is_varying(storage))
        glsl_admit_varying(glsl, variable);
    else if (has_setting(&variable->qualifiers, SETTING_LOCATION))
        glsl_admit_located(glsl, variable);
}

/* The pipeline passes a shader one variable of each of these classes. */
static const SpvStorageClass PASSED[] = { SpvStorageClassIncomingRayPayloadKHR,
                                          SpvStorageClassHitAttributeKHR,
                                          SpvStorageClassIncomingCallableDataKHR,
                                          SpvStorageClassTaskPayloadWorkgroupEXT };

void glsl_note_use(Glsl *glsl, Variable *variable)
{
    Checker *checker = &glsl->checker;
    bool may_be_passed =
        glsl_is_in(glsl, RAY_STAGES | TASK_MESH_STAGES) && variable->storage != SpvStorageClassFunction;
    if (may_be_passed || (checker->unit->options->binds_automatically && glsl_is_resource(variable)))
        VEC_PUSH(checker->arena, glsl->interface->uses, (GlobalUse){ variable, checker->context.function });
}

/* Reports each variable of that class which the entry point reaches, after the first `most`.
 * Where there are several, the others are left out of the module. */
static void vet_reached(Glsl *glsl, SpvStorageClass storage, uint32_t most)
{
    VariableVec declared = { 0 };
    VEC_FOR_EACH (Variable *, variable, glsl->checker.unit->globals) {
        if ((*variable)->storage == storage)
            VEC_PUSH(glsl->checker.arena, declared, *variable);
    }
    uint32_t count = 0;
    VEC_FOR_EACH (Variable *, each, declared) {
        Variable *variable = *each;
        variable->is_used = map_get(&glsl->interface->reached, map_key(variable));
        variable->is_on_demand = declared.count > 1;
        if (variable->is_used && ++count > most)
            GLSL_ERROR(glsl, variable->position, "%s shaders can use %s '%s' variable",
                       stage_name(glsl_stage(glsl)), most ? "only one" : "no", glsl_storage_name(storage));
    }
}

/* Shared blocks are views of all shared memory, which leaves none for other variables. */
static void vet_shared_memory(Glsl *glsl)
{
    const Variable *block = NULL;
    const Variable *loose = NULL;
    VEC_FOR_EACH (Variable *, variable, glsl->checker.unit->globals) {
        if ((*variable)->storage == SpvStorageClassWorkgroup)
            *(type_innermost((*variable)->type)->block ? &block : &loose) = *variable;
    }
    if (block && loose)
        GLSL_ERROR(glsl, loose->position, "'%s' must be in a block, as other shared variables are",
                   loose->name->text);
}

void glsl_finish_globals(Glsl *glsl)
{
    VEC_FOR_EACH (const GlobalUse, use, glsl->interface->uses) {
        if (!use->function || use->function->is_reachable)
            map_put(glsl->checker.arena, &glsl->interface->reached, map_key(use->variable), use->variable);
    }
    for (size_t i = 0; i < COUNT_OF(PASSED); i++)
        vet_reached(glsl, PASSED[i], 1);
    if (glsl_stage(glsl) == STAGE_ANY_HIT)
        vet_reached(glsl, SpvStorageClassRayPayloadKHR, 0);
    vet_shared_memory(glsl);
}

Qualifiers *glsl_defaults_for(Glsl *glsl, SpvStorageClass storage)
{
    if (storage == SpvStorageClassUniform)
        return &glsl->interface->uniform_defaults;
    if (storage == SpvStorageClassStorageBuffer)
        return &glsl->interface->buffer_defaults;
    return storage == SpvStorageClassWorkgroup ? &glsl->interface->shared_defaults : NULL;
}

void glsl_declare_defaults(Glsl *glsl, const Specifiers *specifiers)
{
    const Qualifiers *given = &specifiers->qualifiers;
    Qualifiers *defaults = glsl_defaults_for(glsl, specifiers->storage);
    Allowed allowed = {
        .has_storage = true, .has_packing = defaults, .has_order = defaults, .has_choices = true
    };
    if (specifiers->storage == SpvStorageClassOutput)
        allowed.settings = OUTPUT_SETTINGS & ~SETTING_BIT(SETTING_XFB_OFFSET);
    glsl_vet_specifiers(glsl, specifiers, allowed, "a declaration of defaults");
    if (glsl->checker.depth != SCOPE_GLOBAL)
        GLSL_ERROR(glsl, specifiers->position, "defaults must be declared outside of functions");
    if (defaults && given->packing)
        defaults->packing = given->packing;
    if (defaults && given->order)
        defaults->order = given->order;
    if (specifiers->storage == SpvStorageClassOutput)
        glsl_set_feedback_defaults(glsl, given, specifiers->position);
    glsl_apply_choices(glsl, specifiers, NULL);
}
