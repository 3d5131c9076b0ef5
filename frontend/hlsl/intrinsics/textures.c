/* textures.c: the methods and the indexing of HLSL's textures, typed buffers and subpass inputs. */
#include "frontend/hlsl/intrinsics/intrinsics.h"

enum {
    ROLE_WIDTH = ROLE_LANGUAGE, /* these three are the components of the size, layers included */
    ROLE_HEIGHT,
    ROLE_DEPTH,
    ROLE_LEVEL_COUNT,
    ROLE_SAMPLE_COUNT,
    ROLE_GATHERED,
};

/* SPIR-V takes integers of either sign, so an unsigned argument needs no conversion. */
static Type *integers_for(TypeTable *types, const Expr *argument, uint32_t count)
{
    bool is_unsigned =
        argument && type_is_integer(argument->type) && type_domain(argument->type) == DOMAIN_UNSIGNED;
    return type_vector(types, is_unsigned ? SCALAR_UINT : SCALAR_INT, count);
}

static Type *count_if(TypeTable *types, bool exists)
{
    return exists ? type_scalar(types, SCALAR_UINT) : NULL;
}

static Type *sampler_for(TypeTable *types, const Type *image, const Expr *argument)
{
    if (image->kind == TYPE_SAMPLED_IMAGE)
        return NULL;
    return argument && argument->type->kind == TYPE_SAMPLER ? argument->type : types->void_type;
}

static Type *role_type(Checker *checker, const Overload *overload, Slot slot, const Expr *argument)
{
    TypeTable *types = checker->types;
    const Type *image = overload->generic;
    uint32_t role = slot_role(slot), coordinates = image_coordinate_count(image);
    switch (role) {
    case ROLE_SAMPLER:
        return sampler_for(types, image, argument);
    case ROLE_COORDINATE:
        return overload->row->emit == emit_image_load ? integers_for(types, argument, coordinates)
                                                      : type_vector(types, SCALAR_FLOAT, coordinates);
    case ROLE_COORDINATE_AND_LOD:
        return integers_for(types, argument, coordinates + 1);
    case ROLE_GRADIENT:
        return type_vector(types, SCALAR_FLOAT, image_dimension_count(image));
    case ROLE_OFFSET:
        return image->image.dimension == SpvDimCube
                   ? NULL
                   : type_vector(types, SCALAR_INT, image_dimension_count(image));
    case ROLE_LOD:
        return image_has_levels(image) ? integers_for(types, argument, 1) : NULL;
    case ROLE_SAMPLE:
        return image->image.is_multisampled ? integers_for(types, argument, 1) : NULL;
    case ROLE_SAMPLE_COUNT:
        return count_if(types, image->image.is_multisampled);
    case ROLE_GATHERED:
        return type_vector(types, (Scalar)image->element->scalar, 4);
    case ROLE_TEXEL:
        return image->element;
    default:
        return count_if(types, role == ROLE_LEVEL_COUNT || role - ROLE_WIDTH < image_size_count(image));
    }
}

static IrInst *emit_dimensions(Lowering *lowering, Call *call)
{
    Call query = *call;
    query.result = vector_of(lowering, SCALAR_UINT, image_size_count(call->generic));
    IrInst *size = emit_image_size(lowering, &query);
    for (Operand *output = call->operands; output < call->operands + call->count; output++) {
        uint32_t role = slot_role(output->slot);
        if (role == ROLE_LEVEL_COUNT || role == ROLE_SAMPLE_COUNT)
            output->value = emit_unary(
                lowering, role == ROLE_LEVEL_COUNT ? SpvOpImageQueryLevels : SpvOpImageQuerySamples,
                lower_type(output->type), call_image(lowering, call));
        else if (output->slot & SLOT_OUT)
            output->value = emit_part(lowering, size, query.result, role - ROLE_WIDTH);
    }
    return NULL;
}

/* The query yields the clamped level and the unclamped one; the row's `constant` says which is wanted. */
static IrInst *emit_level_of_detail(Lowering *lowering, Call *call)
{
    IrInst *levels =
        emit_binary(lowering, SpvOpImageQueryLod, lower_type(vector_of(lowering, SCALAR_FLOAT, 2)),
                    call_sampled_image(lowering, call), call_value(call, ROLE_GRADIENT));
    return emit_extract(lowering, levels, call->row->constant);
}

/* Each texel comes from a gather of its own. The residency code is the first that tells of a miss. */
static IrInst *gather_separately(Lowering *lowering, Call *call, Operand *offset, IrInst *const *offsets)
{
    Operand *residency = call_operand(call, ROLE_RESIDENCY);
    IrInst *texels[4], *code = NULL;
    for (uint32_t i = 0; i < COUNT_OF(texels); i++) {
        offset->value = offsets[i];
        texels[i] = emit_extract(lowering, emit_image_gather(lowering, call), i);
        if (code) {
            IrInst *is_resident =
                emit_unary(lowering, SpvOpImageSparseTexelsResident, ir_type_bool(lowering->module), code);
            residency->value = emit_select(lowering, is_resident, residency->value, code);
        }
        code = residency ? residency->value : NULL;
    }
    return emit_composite(lowering, call->result, texels);
}

static IrInst *emit_gather_at_offsets(Lowering *lowering, Call *call)
{
    Operand *first = call_operand(call, ROLE_OFFSET);
    IrInst *offsets[4];
    bool are_constant = true;
    for (size_t i = 0; i < COUNT_OF(offsets); i++) {
        offsets[i] = first[i].value;
        are_constant &= ir_is_constant(offsets[i]);
    }
    if (!are_constant)
        return gather_separately(lowering, call, first, offsets);
    first->slot = FOR(OFFSETS);
    first->value = emit_composite(lowering, type_array(first->type, COUNT_OF(offsets)), offsets);
    return emit_image_gather(lowering, call);
}

static Expr *refuse_compared_component(Checker *checker, Expr *call)
{
    return fail_at(checker, call->position, "Vulkan compares only the red component, so it has no '%s'",
                   overload_of(call)->row->name);
}

/* Direct3D's standard patterns in sixteenths of a pixel. That of n samples starts at index n. */
/* clang-format off */
static const int8_t SAMPLE_POSITIONS[32][2] = {
    [2] = { 4, 4 }, { -4, -4 },
    [4] = { -2, -6 }, { 6, -2 }, { -6, 2 }, { 2, 6 },
    [8] = { 1, -3 }, { -1, 3 }, { 5, 1 }, { -3, -5 }, { -5, 5 }, { -7, -1 }, { 3, 7 }, { 7, -7 },
    [16] = { 1, 1 }, { -1, -3 }, { -3, 2 }, { 4, -1 }, { -5, -2 }, { 2, 5 }, { 5, 3 }, { 3, -5 },
           { -2, 6 }, { 0, -7 }, { -4, -6 }, { -6, 4 }, { -8, 0 }, { 7, -4 }, { 6, 7 }, { -7, -8 },
};
/* clang-format on */

static IrInst *emit_sample_position(Lowering *lowering, Call *call)
{
    IrInst *positions[COUNT_OF(SAMPLE_POSITIONS)];
    for (size_t i = 0; i < COUNT_OF(positions); i++) {
        IrInst *parts[] = { emit_number(lowering, call->result->element, SAMPLE_POSITIONS[i][0] / 16.0),
                            emit_number(lowering, call->result->element, SAMPLE_POSITIONS[i][1] / 16.0) };
        positions[i] = emit_composite(lowering, call->result, parts);
    }
    Expr table = { .kind = EXPR_CONSTANT, .type = type_array(call->result, COUNT_OF(positions)) };
    table.value = emit_composite(lowering, table.type, positions);

    Type *type = call->operands[1].type;
    IrInst *count =
        emit_unary(lowering, SpvOpImageQuerySamples, lower_type(type), call_image(lowering, call));
    IrInst *index = emit_infix(lowering, type, count, TOKEN_PLUS, call_argument(call, 1));
    IrInst *is_known =
        emit_infix(lowering, type, index, TOKEN_LESS, emit_number(lowering, type, table.type->count));
    Place place = lower_place(lowering, &table);
    place_index(lowering, &place, emit_select(lowering, is_known, index, emit_number(lowering, type, 0)));
    return place_load(lowering, &place);
}

enum {
    SAMPLER = FOR(SAMPLER),
    REFERENCE = FLOAT | FOR(REFERENCE),
    STATUS = UINT | OUT | OPTIONAL | FOR(RESIDENCY),
    CLAMP = MIN_LOD | OPTIONAL,
    SHIFT = OFFSET | OPTIONAL,
    READ_ONLY = USE_TEXTURE | USE_COMBINED,
    ANY_USE = READ_ONLY | USE_STORAGE,
    GATHERED_IMAGES = FORM_2D | FORM_2D_ARRAY | READ_ONLY,
};

/* clang-format off */
#define AT IMAGE, SAMPLER, COORDINATE
#define SAMPLING(name, result, list, ...) \
    CALL(name, result, list, .forms = LEVELLED_IMAGES | READ_ONLY, .emit = emit_image_sample, __VA_ARGS__)
#define IMPLICIT .flags = BUILT_IN_NEEDS_DERIVATIVES
#define EXPLICIT .flags = 0
#define GATHER(name, component, ...) \
    CALL(name, FOR(GATHERED), (__VA_ARGS__, SHIFT, STATUS), .forms = GATHERED_IMAGES | CUBE_IMAGES, \
         .constant = (component), .emit = emit_image_gather), \
    CALL(name, FOR(GATHERED), (__VA_ARGS__, OFFSET, IVEC2, IVEC2, IVEC2, STATUS), .forms = GATHERED_IMAGES, \
         .constant = (component), .emit = emit_gather_at_offsets)
#define NO_GATHER(name) \
    CALL(name, VOID, (IMAGE, ANY | REPEATED), .forms = ALL_IMAGES | ANY_USE, .check = refuse_compared_component)
#define LOAD(name, list, images) CALL(name, TEXEL, list, .forms = (images), .emit = emit_image_load)
#define EXTENT OUT | FOR(WIDTH), OUT | FOR(HEIGHT), OUT | FOR(DEPTH)
#define LEVEL_OF_DETAIL(name, which) \
    CALL(name, FLOAT, (IMAGE, SAMPLER, GRADIENT), .forms = LEVELLED_IMAGES | READ_ONLY, IMPLICIT, \
         .constant = (which), .emit = emit_level_of_detail)

static const BuiltIn METHODS[] = {
    SAMPLING("Sample", TEXEL, (AT, SHIFT, CLAMP, STATUS), IMPLICIT),
    SAMPLING("SampleLevel", TEXEL, (AT, LOD, SHIFT, STATUS), EXPLICIT),
    SAMPLING("SampleBias", TEXEL, (AT, BIAS, SHIFT, CLAMP, STATUS), IMPLICIT),
    SAMPLING("SampleGrad", TEXEL, (AT, GRADIENT, GRADIENT, SHIFT, CLAMP, STATUS), EXPLICIT),
    SAMPLING("SampleCmp", FLOAT, (AT, REFERENCE, SHIFT, CLAMP, STATUS), IMPLICIT),
    SAMPLING("SampleCmpLevel", FLOAT, (AT, REFERENCE, LOD, SHIFT, STATUS), EXPLICIT),
    SAMPLING("SampleCmpLevelZero", FLOAT, (AT, REFERENCE, SHIFT, STATUS), .constant = true),
    SAMPLING("SampleCmpBias", FLOAT, (AT, REFERENCE, BIAS, SHIFT, CLAMP, STATUS), IMPLICIT),
    SAMPLING("SampleCmpGrad", FLOAT, (AT, REFERENCE, GRADIENT, GRADIENT, SHIFT, CLAMP, STATUS), EXPLICIT),

    LOAD("Load", (IMAGE, FOR(COORDINATE_AND_LOD), SHIFT, STATUS), FLAT_IMAGES | FORM_3D | READ_ONLY),
    LOAD("Load", (IMAGE, COORDINATE, SAMPLE, SHIFT, STATUS), MULTISAMPLED_IMAGES | READ_ONLY),
    LOAD("Load", (IMAGE, COORDINATE, STATUS), FORM_BUFFER | READ_ONLY),
    LOAD("Load", (IMAGE, COORDINATE, SAMPLE, STATUS), ALL_IMAGES | USE_STORAGE),
    LOAD("SubpassLoad", (IMAGE, SAMPLE), SUBPASS_IMAGES | ANY_USE),

    CALL("GetDimensions", VOID, (IMAGE, EXTENT, OUT | FOR(SAMPLE_COUNT)), .forms = ALL_IMAGES | ANY_USE,
         .emit = emit_dimensions),
    CALL("GetDimensions", VOID, (IMAGE, UINT | FOR(LOD), EXTENT, OUT | FOR(LEVEL_COUNT)),
         .forms = LEVELLED_IMAGES | READ_ONLY, .emit = emit_dimensions),
    LEVEL_OF_DETAIL("CalculateLevelOfDetail", 0),
    LEVEL_OF_DETAIL("CalculateLevelOfDetailUnclamped", 1),
    CALL("GetSamplePosition", VEC2, (IMAGE, UINT), .forms = MULTISAMPLED_IMAGES | ANY_USE,
         .emit = emit_sample_position),

    GATHER("Gather", 0, AT),
    GATHER("GatherRed", 0, AT),
    GATHER("GatherGreen", 1, AT),
    GATHER("GatherBlue", 2, AT),
    GATHER("GatherAlpha", 3, AT),
    GATHER("GatherCmp", 0, AT, REFERENCE),
    GATHER("GatherCmpRed", 0, AT, REFERENCE),
    NO_GATHER("GatherCmpGreen"),
    NO_GATHER("GatherCmpBlue"),
    NO_GATHER("GatherCmpAlpha"),
};

static const BuiltIn INDEXING[] = {
    LOAD("operator[]", (IMAGE, COORDINATE, FOR(LOD) | OPTIONAL, SAMPLE), (ALL_IMAGES & ~CUBE_IMAGES) | ANY_USE),
};
/* clang-format on */

Expr *hlsl_call_texture_method(Hlsl *hlsl, Expr *texture, Name *name, SourcePosition position,
                               ExprVec arguments)
{
    static const BuiltInTable TABLE_OF_METHODS = TABLE("", METHODS);
    static const BuiltInTable *const TABLES[] = { &TABLE_OF_METHODS, NULL };
    BuiltInTable rows = built_in_find(TABLES, name);
    if (!rows.count)
        return fail_at(&hlsl->checker, position, "'%s' has no method '%s'", type_name(texture->type),
                       name->text);
    if (texture->type->image.dimension == SpvDimSubpassData)
        hlsl_require_stages(hlsl, FRAGMENT_STAGE, name->text, position);

    ExprVec all = { 0 };
    VEC_PUSH(hlsl->checker.arena, all, texture);
    VEC_FOR_EACH (Expr *, argument, arguments)
        VEC_PUSH(hlsl->checker.arena, all, *argument);
    return hlsl_call_rows(hlsl, rows, position, all, role_type);
}

/* The operands of an indexing have been evaluated once, for any number of reads and writes. */
static Call texel_access(const Expr *expr, IrInst *const *values, Operand *operands)
{
    const Overload *overload = overload_of(expr);
    for (uint32_t i = 0; i < expr->count; i++)
        operands[i] =
            (Operand){ expr->operands[i], overload->slots[i], overload->parameters[i].type, values[i] };
    return (Call){ overload->row, overload->generic, expr->type, expr->count, operands };
}

enum { MOST_TEXEL_OPERANDS = 4 };

static IrInst *load_texel(Lowering *lowering, const Expr *expr, IrInst *const *values)
{
    Operand operands[MOST_TEXEL_OPERANDS];
    Call call = texel_access(expr, values, operands);
    return emit_image_load(lowering, &call);
}

static void store_texel(Lowering *lowering, const Expr *expr, IrInst *const *values, IrInst *texel)
{
    Operand operands[MOST_TEXEL_OPERANDS];
    Call call = texel_access(expr, values, operands);
    operands[call.count++] = (Operand){ .slot = TEXEL, .type = expr->type, .value = texel };
    emit_image_store(lowering, &call);
}

void hlsl_address_texel(Lowering *lowering, Place *place)
{
    const Accessor *accessor = place->accessor;
    if (!accessor)
        return;
    if (accessor->call->intrinsic->store != store_texel || type_leaf_count(accessor->call->type) > 1) {
        diag_error(lowering->unit->diags, accessor->call->position,
                   "an interlocked operation needs a whole variable, or a texel of one component");
        return;
    }
    Operand operands[MOST_TEXEL_OPERANDS];
    Call call = texel_access(accessor->call, accessor->operands, operands);
    IrInst *image = operands[0].value, *address = image->op == SpvOpLoad ? ir_operand(image, 0) : NULL;
    if (!address) {
        address = ir_local_variable(lowering->instance->ir, image->type);
        ir_store(&lowering->builder, address, image);
    }
    *place =
        (Place){ .type = place->type, .base = emit_texel_pointer(lowering, &call, address, place->type) };
}

Expr *hlsl_index_texture(Hlsl *hlsl, Expr *texture, Expr *coordinate, Expr *level, SourcePosition position)
{
    if (!level && texture->type->image.is_multisampled)
        level = make_number(&hlsl->checker, type_scalar(hlsl->checker.types, SCALAR_UINT), 0, position);
    /* `Load` takes ints, but an index is unsigned. */
    if (type_is_float(coordinate->type))
        coordinate = hlsl_cast(hlsl, coordinate, type_with_scalar(coordinate->type, SCALAR_UINT), position);
    Expr *operands[] = { texture, coordinate, level };
    ExprVec arguments = { operands, level ? 3 : 2, COUNT_OF(operands) };
    Expr *call = hlsl_call_rows(hlsl, (BuiltInTable)TABLE("", INDEXING), position, arguments, role_type);
    if (!expr_is_error(call) && texture->type->image.is_storage) {
        Overload *overload = arena_copy(hlsl->checker.arena, overload_of(call), sizeof(Overload));
        overload->intrinsic.load = load_texel;
        overload->intrinsic.store = store_texel;
        call->intrinsic = &overload->intrinsic;
    }
    return call;
}
