/* images.c: GLSL's functions on textures, storage images and attachments. */
#include "frontend/glsl/built_ins/built_ins.h"
#include "frontend/glsl/functions/call.h"
#include "frontend/glsl/functions/functions.h"

static const char *const FOOTPRINT_NAMES[] = { "gl_TextureFootprint2DNV", "gl_TextureFootprint3DNV" };

bool glsl_declare_footprint_type(Glsl *glsl, Name *name)
{
    static const Availability AVAILABILITY = { .extensions = { NV_shader_texture_footprint } };
    static const char *const MEMBER_NAMES[] = { "anchor", "offset", "mask", "lod", "granularity" };
    bool is_3d = name_is(name, FOOTPRINT_NAMES[1]);
    if (!is_3d && !name_is(name, FOOTPRINT_NAMES[0]))
        return false;
    Checker *checker = &glsl->checker;
    const uint32_t sizes[] = { 2U + is_3d, 2U + is_3d, 2, 1, 1 };
    Member *members = ARENA_ARRAY(checker->arena, Member, COUNT_OF(sizes));
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        members[i] = (Member){ name_of(&checker->unit->names, MEMBER_NAMES[i]),
                               type_vector(checker->types, SCALAR_UINT, sizes[i]) };
    Symbol *symbol = scope_declare_built_in(checker, name, SYMBOL_TYPE);
    symbol->type = type_new(checker->types, TYPE_STRUCT, name->text);
    symbol->details = &AVAILABILITY;
    type_set_members(symbol->type, members, COUNT_OF(sizes));
    return true;
}

static bool is_shadow(const Type *image)
{
    return image->kind == TYPE_SAMPLED_IMAGE && image->image.depth == 1;
}

/* A gather takes its depth reference apart. So does the one sampler whose coordinates fill a vec4. */
static bool has_separate_reference(const Overload *overload)
{
    return is_shadow(overload->generic) && (overload->row->emit == emit_image_gather ||
                                            image_coordinate_count(overload->generic) == MAX_VECTOR);
}

static Type *coordinate_type(TypeTable *types, const Overload *overload, const Expr *argument)
{
    const BuiltIn *row = overload->row;
    const Type *image = overload->generic;
    uint32_t count = image_coordinate_count(image);
    if (row->emit != emit_image_sample && row->emit != emit_image_gather && row->emit != emit_image_footprint)
        return image->image.dimension == SpvDimSubpassData ? NULL : type_vector(types, SCALAR_INT, count);
    if (row->flags & BUILT_IN_PROJECTIVE) {
        bool is_given_four = argument && argument->type->kind == TYPE_VECTOR && argument->type->count == 4;
        count = is_given_four || is_shadow(image) ? 4 : count + 1;
    } else if (is_shadow(image) && !has_separate_reference(overload)) {
        count = MAX(count, 2) + 1;
    }
    return type_vector(types, SCALAR_FLOAT, count);
}

Type *glsl_image_role_type(Checker *checker, const Overload *overload, Slot slot, const Expr *argument)
{
    TypeTable *types = checker->types;
    const Type *image = overload->generic;
    switch (slot_role(slot)) {
    case ROLE_COORDINATE:
        return coordinate_type(types, overload, argument);
    case ROLE_REFERENCE:
        return has_separate_reference(overload) ? type_scalar(types, SCALAR_FLOAT) : NULL;
    case ROLE_GRADIENT:
        return type_vector(types, SCALAR_FLOAT, image_dimension_count(image));
    case ROLE_OFFSET:
        return type_vector(types, SCALAR_INT, image_dimension_count(image));
    case ROLE_LOD:
        return image_has_levels(image) ? type_scalar(types, SCALAR_INT) : NULL;
    case ROLE_SAMPLE:
        return image->image.is_multisampled ? type_scalar(types, SCALAR_INT) : NULL;
    case ROLE_COMPONENT:
        return is_shadow(image) ? NULL : type_scalar(types, SCALAR_INT);
    case ROLE_FOOTPRINT:
        return scope_find(checker,
                          name_of(&checker->unit->names, FOOTPRINT_NAMES[image->image.dimension == SpvDim3D]))
            ->type;
    case ROLE_SIZE:
        return type_vector(types, SCALAR_INT, image_size_count(image));
    default: /* the texel */
        return type_vector(types, (Scalar)image->scalar,
                           is_shadow(image) && overload->row->emit == emit_image_sample ? 1 : 4);
    }
}

static bool check_offset(Checker *checker, const Expr *call, const Expr *offset)
{
    if (offset->kind != EXPR_CONSTANT) {
        if (glsl_has(glsl_of(checker), EXT_texture_offset_non_const))
            return true;
        diag_error(checker->diags, offset->position, "the offset of '%s' must be a constant expression",
                   called_name(call));
        return false;
    }
    int least = (int)ir_constant_signed(glsl_limit(glsl_of(checker), "MinProgramTexelOffset")->value);
    int most = (int)ir_constant_signed(glsl_limit(glsl_of(checker), "MaxProgramTexelOffset")->value);
    for (uint32_t i = 0; expr_is_known(offset) && i < ir_component_count(offset->value->type); i++) {
        bool is_scalar = offset->type->kind == TYPE_SCALAR;
        int64_t value = ir_constant_signed(
            is_scalar ? offset->value : ir_constant_element(checker->module, offset->value, i));
        if (value < least || value > most) {
            diag_error(checker->diags, offset->position, "the offset of '%s' must be from %d to %d",
                       called_name(call), least, most);
            return false;
        }
    }
    return true;
}

static bool check_bias(Checker *checker, Expr *call)
{
    if (!operand_with_role(call, ROLE_BIAS))
        return true;
    if (call->operands[0]->type->image.dimension != SpvDimRect)
        return glsl_require_derivatives(
            checker, arena_format(checker->arena, "%s with a bias", called_name(call)), call->position);
    diag_error(checker->diags, call->position, "a rectangle texture has no levels for '%s' to bias",
               called_name(call));
    return false;
}

static Expr *check_texture(Checker *checker, Expr *call)
{
    Expr **offset = operand_with_role(call, ROLE_OFFSET);
    bool is_right = check_bias(checker, call) && (!offset || check_offset(checker, call, *offset)) &&
                    (call->operands[0]->type->kind == TYPE_SAMPLED_IMAGE ||
                     glsl_require_extension(glsl_of(checker), EXT_samplerless_texture_functions,
                                            called_name(call), call->position));
    return passed_if(checker, call, is_right);
}

/* Vulkan's first GLSL let a textureBuffer be fetched without a sampler, and nothing else. */
static Expr *check_fetch(Checker *checker, Expr *call)
{
    return call->operands[0]->type->image.dimension == SpvDimBuffer ? call : check_texture(checker, call);
}

static Expr *check_gather(Checker *checker, Expr *call)
{
    static const Availability FULL_GATHER = CORE(400, 310, ARB_gpu_shader5);
    static const Availability ANY_OFFSET = CORE(400, 320, ARB_gpu_shader5, EXT_gpu_shader5, OES_gpu_shader5);
    Expr **component = operand_with_role(call, ROLE_COMPONENT);
    Expr **offset = operand_with_role(call, ROLE_OFFSET);
    if (component && expr_is_known(*component) && ir_constant_bits((*component)->value) >= MAX_VECTOR)
        return fail_at(checker, (*component)->position, "the component of '%s' must be 0, 1, 2 or 3",
                       called_name(call));

    Glsl *glsl = glsl_of(checker);
    const Type *image = call->operands[0]->type;
    bool is_full = component || is_shadow(image) || image->image.dimension == SpvDimRect;
    bool is_right =
        check_bias(checker, call) &&
        (!is_full || glsl_require(glsl, FULL_GATHER, called_name(call), call->position)) &&
        (!offset || (*offset)->kind == EXPR_CONSTANT ||
         glsl_require(glsl, ANY_OFFSET, "a gather offset that is not constant", (*offset)->position));
    return passed_if(checker, call, is_right);
}

static Expr *check_image_load(Checker *checker, Expr *call)
{
    const Expr *image = call->operands[0];
    const Variable *variable = origin_of(image).variable;
    if (!glsl_require_access(checker, call, true, false))
        return make_error(checker, call->position);
    if (image->type->image.format == SpvImageFormatUnknown && variable && !variable->is_parameter &&
        !glsl_require_extension(glsl_of(checker), EXT_shader_image_load_formatted,
                                "a load from an image without a format", call->position))
        return make_error(checker, call->position);
    return call;
}

static Expr *check_image_store(Checker *checker, Expr *call)
{
    return passed_if(checker, call, glsl_require_access(checker, call, false, true));
}

/* The coordinate of a level query has neither layer nor depth reference: it is shaped like a gradient. */
#define PLANAR_COORDINATE GRADIENT

static IrInst *emit_fragment_fetch(Lowering *lowering, Call *call)
{
    IrInst *coordinate = call_value(call, ROLE_COORDINATE), *fragment = call_value(call, ROLE_NONE);
    if (!coordinate)
        coordinate =
            ir_constant(lowering->module, lower_type(type_vector(&lowering->unit->types, SCALAR_INT, 2)), 0);
    IrArgument arguments[] = { IR_ID(call_image(lowering, call)), IR_ID(coordinate), IR_ID(fragment) };
    return emit_row(lowering, call, fragment ? 3 : 2, arguments);
}

/* Decorates the pointer that a texture or sampler was loaded from, and its variable. */
static void decorate_source(IrModule *module, IrInst *value, SpvDecoration decoration)
{
    while (value->op == SpvOpLoad || value->op == SpvOpAccessChain) {
        value = ir_operand(value, 0);
        ir_decorate(module, value, IR_WHOLE, decoration);
    }
}

/* The weights and blocks of QCOM's image processing come from descriptors of their own kind. The row's
 * `constant` is their decoration, and window matching needs a special sampler too. */
static IrInst *emit_image_processing(Lowering *lowering, Call *call)
{
    SpvDecoration decoration = (SpvDecoration)call->row->constant;
    bool is_window = call_code(call) == SpvOpImageBlockMatchWindowSSDQCOM ||
                     call_code(call) == SpvOpImageBlockMatchWindowSADQCOM;
    for (uint32_t i = decoration == SpvDecorationWeightTextureQCOM ? 2 : 0; i <= 2; i += 2) {
        IrInst *image = call_argument(call, i);
        bool is_combined_here = image->op == SpvOpSampledImage;
        if (is_combined_here && image->block != lowering->builder.block)
            call->operands[i].value = ir_clone(&lowering->builder, image);
        decorate_source(lowering->module, is_combined_here ? ir_operand(image, 0) : image, decoration);
        if (is_window)
            decorate_source(lowering->module, is_combined_here ? ir_operand(image, 1) : image,
                            SpvDecorationBlockMatchSamplerQCOM);
    }
    return emit_instruction(lowering, call);
}

static Expr *check_image_processing(Checker *checker, Expr *call)
{
    const Expr *second = call->operands[2];
    if (second->type->kind != TYPE_SAMPLED_IMAGE || second->type->image.dimension > SpvDim2D)
        return fail_at(checker, second->position, "'%s' does not apply to '%s'", called_name(call),
                       type_name(second->type));
    return call;
}

enum {
    REFERENCE = FOR(REFERENCE),
    LEVEL = FOR(LOD), /* an integer, if the image has levels */
    SIZE = FOR(SIZE),
    COMPONENT = CONSTANT | FOR(COMPONENT),
    OFFSETS = ARRAY(IVEC2, 4) | CONSTANT | FOR(OFFSETS),
    TEXEL_OUT = TEXEL | OUT,

    /* The images that each family of functions takes. */
    SHADOWS = SHADOW(FLAT_IMAGES | CUBE_IMAGES | FORM_RECTANGLE),
    LARGE_SHADOWS = SHADOW(FORM_2D_ARRAY | FORM_CUBE_ARRAY), /* their bias and level need an extension */
    CUBES = CUBE_IMAGES | SHADOW(CUBE_IMAGES),
    RECTANGLES = FORM_RECTANGLE | SHADOW(FORM_RECTANGLE),
    LINES = FORM_1D | FORM_1D_ARRAY | SHADOW(FORM_1D | FORM_1D_ARRAY),
    FILTERED = LEVELLED_IMAGES | FORM_RECTANGLE | SHADOWS,
    WITH_OFFSET = FILTERED & ~CUBES,
    WITH_LOD = FILTERED & ~(RECTANGLES | LARGE_SHADOWS | SHADOW(FORM_CUBE)),
    WITH_GRADIENTS = FILTERED & ~SHADOW(FORM_CUBE_ARRAY),
    PROJECTED = FORM_1D | FORM_2D | FORM_3D | RECTANGLES | SHADOW(FORM_1D | FORM_2D),
    GATHERED = FILTERED & ~(LINES | FORM_3D),
    FETCHED = (ALL_IMAGES & ~CUBE_IMAGES) | USE_TEXTURE,
    FETCHED_WITH_OFFSET = FETCHED & ~(MULTISAMPLED_IMAGES | FORM_BUFFER),
    NOT_SPARSE = LINES | FORM_BUFFER,
};

/* clang-format off */
#define SAMPLING(name, result, list, images, ...) \
    CALL(name, result, list, .forms = (images) | USE_COMBINED, .check = check_texture, \
         .emit = emit_image_sample, __VA_ARGS__)
#define TEXTURE(name, list, images) SAMPLING("texture" name, TEXEL, list, images, .needs = NULL)
#define SHADOW_LOD(name, list, images) SAMPLING("texture" name, TEXEL, list, images, WITH(EXT_texture_shadow_lod))
#define PROJECT(name, list, images) SAMPLING("textureProj" name, TEXEL, list, images, .flags = BUILT_IN_PROJECTIVE)
#define CLAMPED(name, list, images, more_flags) \
    SAMPLING("texture" name "ClampARB", TEXEL, list, (images) & ~RECTANGLES, .flags = (more_flags), \
             WITH(ARB_sparse_texture_clamp))
#define GATHERING(name, result, list, images, ...) \
    CALL(name, result, list, .forms = (images) | USE_COMBINED, .check = check_gather, .emit = emit_image_gather, \
         __VA_ARGS__)
#define GATHER(name, list, images, ...) GATHERING("textureGather" name, TEXEL, list, images, __VA_ARGS__)
#define GATHERS SINCE_OR(400, 310, ARB_texture_gather, ARB_gpu_shader5)
#define AMD_GATHERS WITH(AMD_texture_gather_bias_lod)
#define AMD_GATHERED (FORM_2D | FORM_2D_ARRAY | CUBE_IMAGES)
#define FETCH(name, result, list, images, ...) \
    CALL(name, result, list, .forms = (images) | USE_COMBINED, .check = check_fetch, .emit = emit_image_load, \
         __VA_ARGS__)
#define QUERY(name, result, list, images, ...) \
    CALL(name, result, list, .forms = (images) | USE_COMBINED, .check = check_texture, __VA_ARGS__)
#define QUERY_LOD(name, ...) \
    QUERY(name, VEC2, (IMAGE, PLANAR_COORDINATE), FILTERED & ~RECTANGLES, OP(ImageQueryLod), \
          .flags = BUILT_IN_NEEDS_DERIVATIVES, __VA_ARGS__)
#define PROCESS(name, list, instruction, decoration, extension) \
    CALL("texture" name "QCOM", VEC4, list, .forms = FORM_2D | USE_COMBINED, OP(Image##instruction##QCOM), \
         .constant = SpvDecoration##decoration##TextureQCOM, .check = check_image_processing, \
         .emit = emit_image_processing, WITH(extension))
#define BLOCK_MATCH(name, extension) PROCESS(#name, (IMAGE, UVEC2, ANY, UVEC2, UVEC2), name, BlockMatch, extension)
#define FOOTPRINT(name, list, images) \
    CALL("textureFootprint" name "NV", BOOL, list, .forms = (images) | USE_COMBINED, .check = check_texture, \
         .emit = emit_image_footprint, WITH(NV_shader_texture_footprint))
#define FOOTPRINT_OUT INT | FOR(GRANULARITY), BOOL, OUT | FOR(FOOTPRINT)
#define AT IMAGE, COORDINATE, REFERENCE

static const BuiltIn TEXTURES[] = {
    TEXTURE("", (AT, BIAS | OPTIONAL), FILTERED & ~LARGE_SHADOWS),
    TEXTURE("", (AT), LARGE_SHADOWS),
    SHADOW_LOD("", (AT, BIAS), LARGE_SHADOWS),
    TEXTURE("Lod", (AT, LOD), WITH_LOD),
    SHADOW_LOD("Lod", (AT, LOD), LARGE_SHADOWS | SHADOW(FORM_CUBE)),
    QUERY("textureSize", SIZE, (IMAGE, LEVEL), ALL_IMAGES | SHADOWS | USE_TEXTURE, .emit = emit_image_size),
    FETCH("texelFetch", TEXEL, (IMAGE, COORDINATE, LEVEL, SAMPLE), FETCHED, .needs = NULL),
    FETCH("texelFetchOffset", TEXEL, (IMAGE, COORDINATE, LEVEL, OFFSET), FETCHED_WITH_OFFSET, .needs = NULL),
    TEXTURE("Offset", (AT, OFFSET, BIAS | OPTIONAL), WITH_OFFSET & ~LARGE_SHADOWS),
    TEXTURE("Offset", (AT, OFFSET), SHADOW(FORM_2D_ARRAY)),
    SHADOW_LOD("Offset", (AT, OFFSET, BIAS), SHADOW(FORM_2D_ARRAY)),
    TEXTURE("LodOffset", (AT, LOD, OFFSET), WITH_LOD & ~CUBES),
    SHADOW_LOD("LodOffset", (AT, LOD, OFFSET), SHADOW(FORM_2D_ARRAY)),
    TEXTURE("Grad", (AT, GRADIENT, GRADIENT), WITH_GRADIENTS),
    TEXTURE("GradOffset", (AT, GRADIENT, GRADIENT, OFFSET), WITH_OFFSET),
    PROJECT("", (AT, BIAS | OPTIONAL), PROJECTED),
    PROJECT("Offset", (AT, OFFSET, BIAS | OPTIONAL), PROJECTED),
    PROJECT("Lod", (AT, LOD), PROJECTED & ~RECTANGLES),
    PROJECT("LodOffset", (AT, LOD, OFFSET), PROJECTED & ~RECTANGLES),
    PROJECT("Grad", (AT, GRADIENT, GRADIENT), PROJECTED),
    PROJECT("GradOffset", (AT, GRADIENT, GRADIENT, OFFSET), PROJECTED),

    GATHER("", (AT, COMPONENT | OPTIONAL), GATHERED, GATHERS),
    GATHER("", (AT, COMPONENT, BIAS), AMD_GATHERED, AMD_GATHERS),
    GATHER("Offset", (AT, OFFSET, COMPONENT | OPTIONAL), GATHERED & ~CUBES, GATHERS),
    GATHER("Offset", (AT, OFFSET, COMPONENT, BIAS), AMD_GATHERED & ~CUBES, AMD_GATHERS),
    GATHER("Offsets", (AT, OFFSETS, COMPONENT | OPTIONAL), GATHERED & ~CUBES,
           SINCE_OR(400, 320, ARB_gpu_shader5, EXT_gpu_shader5, OES_gpu_shader5)),
    GATHER("Offsets", (AT, OFFSETS, COMPONENT, BIAS), AMD_GATHERED & ~CUBES, AMD_GATHERS),
    GATHER("LodAMD", (AT, LOD, COMPONENT | OPTIONAL), AMD_GATHERED, AMD_GATHERS),
    GATHER("LodOffsetAMD", (AT, LOD, OFFSET, COMPONENT | OPTIONAL), AMD_GATHERED & ~CUBES, AMD_GATHERS),
    GATHER("LodOffsetsAMD", (AT, LOD, OFFSETS, COMPONENT | OPTIONAL), AMD_GATHERED & ~CUBES, AMD_GATHERS),

    QUERY_LOD("textureQueryLod", SINCE_OR(400, 0, ARB_texture_query_lod)),
    QUERY_LOD("textureQueryLOD", WITH(ARB_texture_query_lod)),
    QUERY("textureQueryLevels", INT, (IMAGE), (FILTERED & ~RECTANGLES) | USE_TEXTURE, OP(ImageQueryLevels),
          .emit = emit_image_query, SINCE_OR(430, 0, ARB_texture_query_levels)),
    QUERY("textureSamples", INT, (IMAGE), MULTISAMPLED_IMAGES | USE_TEXTURE, OP(ImageQuerySamples),
          .emit = emit_image_query, SINCE_OR(450, 0, ARB_shader_texture_image_samples)),

    CLAMPED("", (AT, MIN_LOD, BIAS | OPTIONAL), FILTERED, BUILT_IN_NEEDS_DERIVATIVES),
    CLAMPED("Offset", (AT, OFFSET, MIN_LOD, BIAS | OPTIONAL), WITH_OFFSET, BUILT_IN_NEEDS_DERIVATIVES),
    CLAMPED("Grad", (AT, GRADIENT, GRADIENT, MIN_LOD), WITH_GRADIENTS, 0),
    CLAMPED("GradOffset", (AT, GRADIENT, GRADIENT, OFFSET, MIN_LOD), WITH_OFFSET, 0),

    FOOTPRINT("", (AT, FOOTPRINT_OUT, BIAS | OPTIONAL), FORM_2D | FORM_3D),
    FOOTPRINT("Clamp", (AT, MIN_LOD, FOOTPRINT_OUT, BIAS | OPTIONAL), FORM_2D | FORM_3D),
    FOOTPRINT("Lod", (AT, LOD, FOOTPRINT_OUT), FORM_2D | FORM_3D),
    FOOTPRINT("Grad", (AT, GRADIENT, GRADIENT, FOOTPRINT_OUT), FORM_2D),
    FOOTPRINT("GradClamp", (AT, GRADIENT, GRADIENT, MIN_LOD, FOOTPRINT_OUT), FORM_2D),

    PROCESS("Weighted", (IMAGE, VEC2, ANY), SampleWeighted, Weight, QCOM_image_processing),
    CALL("textureBoxFilterQCOM", VEC4, (IMAGE, VEC2, VEC2), .forms = FORM_2D | USE_COMBINED,
         OP(ImageBoxFilterQCOM), WITH(QCOM_image_processing)),
    BLOCK_MATCH(BlockMatchSAD, QCOM_image_processing),
    BLOCK_MATCH(BlockMatchSSD, QCOM_image_processing),
    BLOCK_MATCH(BlockMatchWindowSAD, QCOM_image_processing2),
    BLOCK_MATCH(BlockMatchWindowSSD, QCOM_image_processing2),
    BLOCK_MATCH(BlockMatchGatherSAD, QCOM_image_processing2),
    BLOCK_MATCH(BlockMatchGatherSSD, QCOM_image_processing2),
};

#define SPARSE_TEXTURES WITH(ARB_sparse_texture2)
#define SPARSE(name, list, images) \
    SAMPLING("sparseTexture" name "ARB", INT, list, (images) & ~NOT_SPARSE, SPARSE_TEXTURES)
#define SPARSE_CLAMPED(name, list, images, more_flags) \
    SAMPLING("sparseTexture" name "ClampARB", INT, list, (images) & ~(NOT_SPARSE | RECTANGLES), \
             .flags = (more_flags), WITH(ARB_sparse_texture_clamp))
#define SPARSE_GATHER(name, list, images, ...) GATHERING("sparseTextureGather" name, INT, list, images, __VA_ARGS__)
#define LOAD(name, result, list, images, ...) \
    CALL(name, result, list, .forms = (images) | USE_STORAGE, .check = check_image_load, .emit = emit_image_load, \
         __VA_ARGS__)
#define STORE(name, list, images, ...) \
    CALL(name, VOID, list, .forms = (images) | USE_STORAGE, .check = check_image_store, .emit = emit_image_store, \
         __VA_ARGS__)
#define AMD_LEVEL (INT | FOR(LOD))
#define AMD_LEVELS WITH(AMD_shader_image_load_store_lod)

static const BuiltIn SPARSE_ROWS[] = {
    CALL("sparseTexelsResidentARB", BOOL, (INT), OP(ImageSparseTexelsResident), SPARSE_TEXTURES),
    SPARSE("", (AT, TEXEL_OUT, BIAS | OPTIONAL), FILTERED),
    SPARSE("Lod", (AT, LOD, TEXEL_OUT), WITH_LOD),
    SPARSE("Offset", (AT, OFFSET, TEXEL_OUT, BIAS | OPTIONAL), WITH_OFFSET),
    SPARSE("LodOffset", (AT, LOD, OFFSET, TEXEL_OUT), WITH_LOD & ~CUBES),
    SPARSE("Grad", (AT, GRADIENT, GRADIENT, TEXEL_OUT), WITH_GRADIENTS),
    SPARSE("GradOffset", (AT, GRADIENT, GRADIENT, OFFSET, TEXEL_OUT), WITH_OFFSET),
    SPARSE_CLAMPED("", (AT, MIN_LOD, TEXEL_OUT, BIAS | OPTIONAL), FILTERED, BUILT_IN_NEEDS_DERIVATIVES),
    SPARSE_CLAMPED("Offset", (AT, OFFSET, MIN_LOD, TEXEL_OUT, BIAS | OPTIONAL), WITH_OFFSET,
                   BUILT_IN_NEEDS_DERIVATIVES),
    SPARSE_CLAMPED("Grad", (AT, GRADIENT, GRADIENT, MIN_LOD, TEXEL_OUT), WITH_GRADIENTS, 0),
    SPARSE_CLAMPED("GradOffset", (AT, GRADIENT, GRADIENT, OFFSET, MIN_LOD, TEXEL_OUT), WITH_OFFSET, 0),
    FETCH("sparseTexelFetchARB", INT, (IMAGE, COORDINATE, LEVEL, SAMPLE, TEXEL_OUT), FETCHED & ~NOT_SPARSE,
          SPARSE_TEXTURES),
    FETCH("sparseTexelFetchOffsetARB", INT, (IMAGE, COORDINATE, LEVEL, OFFSET, TEXEL_OUT),
          FETCHED_WITH_OFFSET & ~NOT_SPARSE, SPARSE_TEXTURES),
    SPARSE_GATHER("ARB", (AT, TEXEL_OUT, COMPONENT | OPTIONAL), GATHERED, SPARSE_TEXTURES),
    SPARSE_GATHER("ARB", (AT, TEXEL_OUT, COMPONENT, BIAS), AMD_GATHERED, AMD_GATHERS),
    SPARSE_GATHER("OffsetARB", (AT, OFFSET, TEXEL_OUT, COMPONENT | OPTIONAL), GATHERED & ~CUBES, SPARSE_TEXTURES),
    SPARSE_GATHER("OffsetARB", (AT, OFFSET, TEXEL_OUT, COMPONENT, BIAS), AMD_GATHERED & ~CUBES, AMD_GATHERS),
    SPARSE_GATHER("OffsetsARB", (AT, OFFSETS, TEXEL_OUT, COMPONENT | OPTIONAL), GATHERED & ~CUBES, SPARSE_TEXTURES),
    SPARSE_GATHER("OffsetsARB", (AT, OFFSETS, TEXEL_OUT, COMPONENT, BIAS), AMD_GATHERED & ~CUBES, AMD_GATHERS),
    SPARSE_GATHER("LodAMD", (AT, LOD, TEXEL_OUT, COMPONENT | OPTIONAL), AMD_GATHERED, AMD_GATHERS),
    SPARSE_GATHER("LodOffsetAMD", (AT, LOD, OFFSET, TEXEL_OUT, COMPONENT | OPTIONAL), AMD_GATHERED & ~CUBES,
                  AMD_GATHERS),
    SPARSE_GATHER("LodOffsetsAMD", (AT, LOD, OFFSETS, TEXEL_OUT, COMPONENT | OPTIONAL), AMD_GATHERED & ~CUBES,
                  AMD_GATHERS),
    LOAD("sparseImageLoadARB", INT, (IMAGE, COORDINATE, SAMPLE, TEXEL_OUT), ALL_IMAGES & ~NOT_SPARSE,
         SPARSE_TEXTURES),
    LOAD("sparseImageLoadLodAMD", INT, (IMAGE, COORDINATE, AMD_LEVEL, TEXEL_OUT), LEVELLED_IMAGES & ~NOT_SPARSE,
         AMD_LEVELS),
};

static const BuiltIn IMAGES[] = {
    LOAD("imageLoad", TEXEL, (IMAGE, COORDINATE, SAMPLE), ALL_IMAGES, .needs = NULL),
    STORE("imageStore", (IMAGE, COORDINATE, SAMPLE, TEXEL), ALL_IMAGES, .needs = NULL),
    CALL("imageSize", SIZE, (IMAGE), .forms = ALL_IMAGES | USE_STORAGE, .emit = emit_image_size,
         SINCE_OR(420, 310, ARB_shader_image_size)),
    CALL("imageSamples", INT, (IMAGE), .forms = MULTISAMPLED_IMAGES | USE_STORAGE, OP(ImageQuerySamples),
         SINCE_OR(450, 0, ARB_shader_texture_image_samples)),
    LOAD("imageLoadLodAMD", TEXEL, (IMAGE, COORDINATE, AMD_LEVEL), LEVELLED_IMAGES, AMD_LEVELS),
    STORE("imageStoreLodAMD", (IMAGE, COORDINATE, AMD_LEVEL, TEXEL), LEVELLED_IMAGES, AMD_LEVELS),
};

#define ANY_USE (USE_COMBINED | USE_TEXTURE | USE_STORAGE)
#define FRAGMENT_FETCH(name, result, list, instruction) \
    CALL(name, result, list, .forms = MULTISAMPLED_IMAGES | FORM_MULTISAMPLED_SUBPASS | ANY_USE, OP(instruction), \
         .emit = emit_fragment_fetch, WITH(AMD_shader_fragment_mask))
#define TILE_IMAGES .stages = FRAGMENT_STAGE, WITH(EXT_shader_tile_image)

static const BuiltIn OTHERS[] = {
    CALL("subpassLoad", TEXEL, (IMAGE, SAMPLE), .forms = SUBPASS_IMAGES | ANY_USE, .emit = emit_image_load,
         .stages = FRAGMENT_STAGE),
    CALL("colorAttachmentReadEXT", TEXEL, (IMAGE, INT | OPTIONAL), .forms = FORM_ATTACHMENT | ANY_USE,
         OP(ColorAttachmentReadEXT), TILE_IMAGES),
    CALL("depthAttachmentReadEXT", FLOAT, (INT | OPTIONAL), OP(DepthAttachmentReadEXT), TILE_IMAGES),
    CALL("stencilAttachmentReadEXT", UINT, (INT | OPTIONAL), OP(StencilAttachmentReadEXT), TILE_IMAGES),
    FRAGMENT_FETCH("fragmentMaskFetchAMD", UINT, (IMAGE, COORDINATE), FragmentMaskFetchAMD),
    FRAGMENT_FETCH("fragmentFetchAMD", TEXEL, (IMAGE, COORDINATE, UINT), FragmentFetchAMD),
};
/* clang-format on */

const BuiltInTable GLSL_TEXTURES = TABLE("tex", TEXTURES);
const BuiltInTable GLSL_SPARSE_TEXTURES = TABLE("sparse", SPARSE_ROWS);
const BuiltInTable GLSL_IMAGES = TABLE("image", IMAGES);
const BuiltInTable GLSL_OTHER_IMAGES = TABLE("", OTHERS);
