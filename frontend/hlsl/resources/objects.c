/* objects.c: the built-in types other than those of numbers: textures, buffers, patches and the like. */
#include "frontend/hlsl/rules.h"

enum {
    RW = OBJECT_WRITES,
    ORDERED = OBJECT_WRITES | OBJECT_IS_ORDERED,
    ARRAY = OBJECT_IS_ARRAYED,
    MS = OBJECT_IS_MULTISAMPLED,
    COMBINED = OBJECT_IS_COMBINED,
};

static const Object OBJECTS[] = {
    { "void", OBJECT_VOID },
    { "vector", OBJECT_VECTOR },
    { "matrix", OBJECT_MATRIX },
    { "string", OBJECT_STRING },
    { "SamplerState", OBJECT_SAMPLER },
    { "SamplerComparisonState", OBJECT_SAMPLER, OBJECT_COMPARES },
    { "sampler", OBJECT_SAMPLER },
    { "sampler1D", OBJECT_SAMPLER },
    { "sampler2D", OBJECT_SAMPLER },
    { "sampler3D", OBJECT_SAMPLER },
    { "samplerCUBE", OBJECT_SAMPLER },
    { "Texture1D", OBJECT_TEXTURE, 0, SpvDim1D },
    { "Texture1DArray", OBJECT_TEXTURE, ARRAY, SpvDim1D },
    { "Texture2D", OBJECT_TEXTURE, 0, SpvDim2D },
    { "Texture2DArray", OBJECT_TEXTURE, ARRAY, SpvDim2D },
    { "Texture2DMS", OBJECT_TEXTURE, MS, SpvDim2D },
    { "Texture2DMSArray", OBJECT_TEXTURE, MS | ARRAY, SpvDim2D },
    { "Texture3D", OBJECT_TEXTURE, 0, SpvDim3D },
    { "TextureCube", OBJECT_TEXTURE, 0, SpvDimCube },
    { "TextureCubeArray", OBJECT_TEXTURE, ARRAY, SpvDimCube },
    { "Buffer", OBJECT_TEXTURE, 0, SpvDimBuffer },
    { "RWBuffer", OBJECT_TEXTURE, RW, SpvDimBuffer },
    { "RWTexture1D", OBJECT_TEXTURE, RW, SpvDim1D },
    { "RWTexture1DArray", OBJECT_TEXTURE, RW | ARRAY, SpvDim1D },
    { "RWTexture2D", OBJECT_TEXTURE, RW, SpvDim2D },
    { "RWTexture2DArray", OBJECT_TEXTURE, RW | ARRAY, SpvDim2D },
    { "RWTexture3D", OBJECT_TEXTURE, RW, SpvDim3D },
    { "RasterizerOrderedBuffer", OBJECT_TEXTURE, ORDERED, SpvDimBuffer },
    { "RasterizerOrderedTexture1D", OBJECT_TEXTURE, ORDERED, SpvDim1D },
    { "RasterizerOrderedTexture1DArray", OBJECT_TEXTURE, ORDERED | ARRAY, SpvDim1D },
    { "RasterizerOrderedTexture2D", OBJECT_TEXTURE, ORDERED, SpvDim2D },
    { "RasterizerOrderedTexture2DArray", OBJECT_TEXTURE, ORDERED | ARRAY, SpvDim2D },
    { "RasterizerOrderedTexture3D", OBJECT_TEXTURE, ORDERED, SpvDim3D },
    { "SubpassInput", OBJECT_TEXTURE, 0, SpvDimSubpassData },
    { "SubpassInputMS", OBJECT_TEXTURE, MS, SpvDimSubpassData },
    { "vk::SampledTexture1D", OBJECT_TEXTURE, COMBINED, SpvDim1D },
    { "vk::SampledTexture1DArray", OBJECT_TEXTURE, COMBINED | ARRAY, SpvDim1D },
    { "vk::SampledTexture2D", OBJECT_TEXTURE, COMBINED, SpvDim2D },
    { "vk::SampledTexture2DArray", OBJECT_TEXTURE, COMBINED | ARRAY, SpvDim2D },
    { "vk::SampledTexture2DMS", OBJECT_TEXTURE, COMBINED | MS, SpvDim2D },
    { "vk::SampledTexture2DMSArray", OBJECT_TEXTURE, COMBINED | MS | ARRAY, SpvDim2D },
    { "vk::SampledTexture3D", OBJECT_TEXTURE, COMBINED, SpvDim3D },
    { "vk::SampledTextureCUBE", OBJECT_TEXTURE, COMBINED, SpvDimCube },
    { "vk::SampledTextureCUBEArray", OBJECT_TEXTURE, COMBINED | ARRAY, SpvDimCube },
    { "ConstantBuffer", OBJECT_CONSTANT_BUFFER },
    { "TextureBuffer", OBJECT_CONSTANT_BUFFER, OBJECT_IS_STORAGE },
    { "StructuredBuffer", OBJECT_STRUCTURED_BUFFER },
    { "RWStructuredBuffer", OBJECT_STRUCTURED_BUFFER, RW },
    { "RasterizerOrderedStructuredBuffer", OBJECT_STRUCTURED_BUFFER, ORDERED },
    { "AppendStructuredBuffer", OBJECT_STRUCTURED_BUFFER, RW | OBJECT_APPENDS },
    { "ConsumeStructuredBuffer", OBJECT_STRUCTURED_BUFFER, RW | OBJECT_CONSUMES },
    { "ByteAddressBuffer", OBJECT_BYTE_BUFFER },
    { "RWByteAddressBuffer", OBJECT_BYTE_BUFFER, RW },
    { "RasterizerOrderedByteAddressBuffer", OBJECT_BYTE_BUFFER, ORDERED },
    { "InputPatch", OBJECT_INPUT_PATCH },
    { "OutputPatch", OBJECT_OUTPUT_PATCH },
    { "PointStream", OBJECT_STREAM, 0, SpvExecutionModeOutputPoints },
    { "LineStream", OBJECT_STREAM, 0, SpvExecutionModeOutputLineStrip },
    { "TriangleStream", OBJECT_STREAM, 0, SpvExecutionModeOutputTriangleStrip },
    { "RaytracingAccelerationStructure", OBJECT_ACCELERATION_STRUCTURE },
    { "RayQuery", OBJECT_RAY_QUERY },
    { "RayDesc", OBJECT_RAY },
    { "BuiltInTriangleIntersectionAttributes", OBJECT_TRIANGLE_ATTRIBUTES },
    { "vk::BufferPointer", OBJECT_BUFFER_POINTER },
    { "descriptor heap entry", OBJECT_HEAP_ENTRY },
};

/* The template arguments of each kind: T for a type and N for a number, in lower case if it is optional. */
static const char SIGNATURES[OBJECT_STRING + 1][4] = {
    [OBJECT_VECTOR] = "tn",           [OBJECT_MATRIX] = "tnn",
    [OBJECT_TEXTURE] = "tn",          [OBJECT_CONSTANT_BUFFER] = "T",
    [OBJECT_STRUCTURED_BUFFER] = "T", [OBJECT_INPUT_PATCH] = "TN",
    [OBJECT_OUTPUT_PATCH] = "TN",     [OBJECT_STREAM] = "T",
    [OBJECT_RAY_QUERY] = "Nn",        [OBJECT_BUFFER_POINTER] = "Tn",
};

static const Object *find_object(const char *name, size_t prefix_length)
{
    for (const Object *object = OBJECTS; object < OBJECTS + COUNT_OF(OBJECTS); object++) {
        if (object->name[prefix_length] == name[0] &&
            (!prefix_length || object->name[prefix_length - 1] == ':') &&
            strcmp(object->name + prefix_length, name) == 0)
            return object;
    }
    return NULL;
}

const Object *hlsl_find_object(const char *name)
{
    bool is_scoped = strncmp(name, "vk::", strlen("vk::")) == 0;
    const Object *object = find_object(name, 0);
    return object || !is_scoped ? object : find_object(name + strlen("vk::"), 0);
}

uint8_t hlsl_object_role(const char *name)
{
    static const char TEMPLATE_FUNCTIONS[][sizeof "reinterpret_pointer_cast"] = {
        "Load", "Store", "RawBufferLoad", "RawBufferStore", "static_pointer_cast", "reinterpret_pointer_cast",
    };
    if (!strchr("ABCILOPRSTmrsv", name[0]))
        return 0;
    const Object *object = find_object(name, 0);
    if (object || (object = find_object(name, strlen("vk::"))))
        return ROLE_TYPE | (SIGNATURES[object->kind][0] ? ROLE_TEMPLATE : 0);
    for (size_t i = 0; i < COUNT_OF(TEMPLATE_FUNCTIONS); i++) {
        if (strcmp(name, TEMPLATE_FUNCTIONS[i]) == 0)
            return ROLE_TEMPLATE;
    }
    return 0;
}

/* An object type in the making. */
typedef struct Request {
    Hlsl *hlsl;
    const Object *object;
    TemplateArguments arguments;
    Type *element; /* null if none is given */
    SourcePosition position;
    const char *name;
} Request;

static Type *refuse(const Request *request, const char *reason)
{
    return fail_at(&request->hlsl->checker, request->position, "'%s' %s", request->name, reason)->type;
}

static uint32_t number_argument(const Request *request, uint32_t index, uint32_t otherwise)
{
    if (index >= request->arguments.count)
        return otherwise;
    return (uint32_t)MIN(ir_constant_bits(request->arguments.items[index].value->value), UINT32_MAX);
}

static bool has_right_arguments(const Request *request)
{
    const char *signature = SIGNATURES[request->object->kind];
    VEC_FOR_EACH (const TemplateArgument, argument, request->arguments) {
        if (argument->type ? (*signature | ' ') != 't' : (*signature | ' ') != 'n')
            return false;
        signature++;
    }
    return *signature != 'T' && *signature != 'N';
}

static Type *make_numeric(const Request *request)
{
    Type *element = request->element ? request->element : hlsl_scalar(request->hlsl, SCALAR_FLOAT);
    bool is_matrix = request->object->kind == OBJECT_MATRIX;
    uint32_t rows = is_matrix ? number_argument(request, 1, MAX_VECTOR) : 0;
    uint32_t columns = number_argument(request, is_matrix ? 2 : 1, MAX_VECTOR);
    if (element->kind != TYPE_SCALAR)
        return refuse(request, "needs a scalar type");
    if (columns < 1 || columns > MAX_VECTOR || rows < is_matrix || rows > MAX_VECTOR)
        return refuse(request, "needs sizes from 1 to 4");
    return hlsl_shaped(request->hlsl, element->scalar, rows, columns);
}

/* DXC's choice where no attribute gives one. It has none for three components. */
static SpvImageFormat default_format(const Type *element)
{
    static const uint8_t FORMATS[][DOMAIN_COUNT][MAX_VECTOR] = {
        { [DOMAIN_SIGNED] = { SpvImageFormatR16i, SpvImageFormatRg16i, 0, SpvImageFormatRgba16i },
          [DOMAIN_UNSIGNED] = { SpvImageFormatR16ui, SpvImageFormatRg16ui, 0, SpvImageFormatRgba16ui },
          [DOMAIN_FLOAT] = { SpvImageFormatR16f, SpvImageFormatRg16f, 0, SpvImageFormatRgba16f } },
        { [DOMAIN_SIGNED] = { SpvImageFormatR32i, SpvImageFormatRg32i, 0, SpvImageFormatRgba32i },
          [DOMAIN_UNSIGNED] = { SpvImageFormatR32ui, SpvImageFormatRg32ui, 0, SpvImageFormatRgba32ui },
          [DOMAIN_FLOAT] = { SpvImageFormatR32f, SpvImageFormatRg32f, 0, SpvImageFormatRgba32f } },
        { [DOMAIN_SIGNED] = { SpvImageFormatR64i }, [DOMAIN_UNSIGNED] = { SpvImageFormatR64ui } },
    };
    uint32_t width = SCALARS[element->scalar].is_relaxed || element->scalar == SCALAR_PLAIN_HALF
                         ? 16
                         : type_width(element);
    return FORMATS[width / 32][type_domain(element)][type_leaf_count(element) - 1];
}

static Type *make_texture(const Request *request)
{
    static const uint8_t TEXEL_SCALARS[DOMAIN_COUNT] = { SCALAR_UINT, SCALAR_INT, SCALAR_UINT, SCALAR_FLOAT };
    TypeTable *types = request->hlsl->checker.types;
    const Object *object = request->object;
    Type *element = request->element ? request->element : type_vector(types, SCALAR_FLOAT, MAX_VECTOR);
    if (!type_is_scalar_or_vector(element) || element->scalar == SCALAR_DOUBLE)
        return refuse(request, "needs texels that are scalars or vectors of floats or integers");

    ImageShape shape = { .dimension = object->variant,
                         .depth = object->flags & COMBINED ? 0 : 2,
                         .is_arrayed = object->flags & ARRAY,
                         .is_multisampled = object->flags & MS,
                         .is_storage = object->flags & RW || object->variant == SpvDimSubpassData };
    if (object->flags & RW || object->variant == SpvDimBuffer)
        shape.format = default_format(element);
    Scalar scalar = type_width(element) == 64 ? element->scalar : TEXEL_SCALARS[type_domain(element)];
    TypeKind kind = object->flags & COMBINED ? TYPE_SAMPLED_IMAGE : TYPE_IMAGE;
    Type *type = type_image(types, kind, scalar, shape);
    type->element = element;
    return type;
}

Type *hlsl_texture_with_traits(Hlsl *hlsl, Type *texture, const Traits *traits)
{
    bool has_format = has_setting(&traits->qualifiers, SETTING_IMAGE_FORMAT);
    bool is_combined =
        traits->is_combined && !texture->image.is_storage && texture->image.dimension != SpvDimBuffer;
    if (!has_format && !is_combined)
        return texture;
    Type *type = arena_copy(hlsl->checker.arena, texture, sizeof *texture);
    if (has_format)
        type->image.format = (uint8_t)traits->qualifiers.settings[SETTING_IMAGE_FORMAT];
    if (is_combined) {
        type->kind = TYPE_SAMPLED_IMAGE;
        type->details = arena_copy(hlsl->checker.arena, texture->details, sizeof(TypeDetails));
        details_of(type)->bare_texture = texture;
    }
    type->ir = NULL;
    return type;
}

Type *hlsl_new_block(Hlsl *hlsl, const char *name, bool is_storage, bool is_read_only)
{
    static const uint8_t PACKINGS[][2] = {
        [HLSL_LAYOUT_RELAXED] = { PACKING_RELAXED_STD140, PACKING_RELAXED_STD430 },
        [HLSL_LAYOUT_DIRECT3D] = { PACKING_CONSTANT_BUFFER, PACKING_SCALAR },
        [HLSL_LAYOUT_OPENGL] = { PACKING_STD140, PACKING_STD430 },
        [HLSL_LAYOUT_SCALAR] = { PACKING_SCALAR, PACKING_SCALAR },
    };
    Type *block = type_new(hlsl->checker.types, TYPE_STRUCT, name);
    Qualifiers *qualifiers = ARENA_NEW(hlsl->checker.arena, Qualifiers);
    qualifiers->packing = PACKINGS[hlsl->options->layout][is_storage];
    qualifiers->order = hlsl_default_order(hlsl->options);
    qualifiers->flags = is_read_only ? QUALIFIER_BIT(QUALIFIER_READ_ONLY) : 0;
    block->block = qualifiers;
    return block;
}

static Type *block_of_one(Hlsl *hlsl, Type *block, const char *name, Type *type, uint8_t order)
{
    Member *member = ARENA_NEW(hlsl->checker.arena, Member);
    *member = (Member){ .name = name_of(&hlsl->checker.unit->names, name),
                        .type = type,
                        .qualifiers = { .flags = block->block->flags, .order = order } };
    type_set_members(block, member, 1);
    return block;
}

static bool can_be_in_memory(Hlsl *hlsl, Type *type, SourcePosition position)
{
    if (type_is_error(hlsl_value_type(hlsl, type, position)))
        return false;
    if (type->contents & TYPE_HOLDS_OPAQUE)
        diag_error(hlsl->checker.diags, position, "a buffer cannot hold '%s', which is or holds a resource",
                   type_name(type));
    return !(type->contents & TYPE_HOLDS_OPAQUE);
}

Type *hlsl_block_of_struct(Hlsl *hlsl, Type *structure, const Object *object, SourcePosition position)
{
    Checker *checker = &hlsl->checker;
    if (!can_be_in_memory(hlsl, structure, position))
        return checker->types->error;
    if (structure->kind != TYPE_STRUCT)
        return fail_at(checker, position, "a block is made from a struct, but '%s' is none",
                       type_name(structure))
            ->type;
    bool is_storage = !object || object->flags & OBJECT_IS_STORAGE;
    bool is_read_only = object && is_storage;
    Type *block = hlsl_new_block(hlsl, structure->name, is_storage, is_read_only);
    Member *members = arena_copy(checker->arena, structure->members, structure->count * sizeof *members);
    for (uint32_t i = 0; i < structure->count; i++)
        members[i].qualifiers.flags |= block->block->flags;
    type_set_members(block, members, structure->count);
    block->position = structure->position;

    TypeDetails *details = block->details = arena_copy(checker->arena, structure->details, sizeof *details);
    details->object = object ? object : hlsl_find_object("ConstantBuffer");
    details->element = structure;
    return block;
}

static Type *make_buffer(const Request *request)
{
    Hlsl *hlsl = request->hlsl;
    NameTable *names = &hlsl->checker.unit->names;
    uint16_t flags = request->object->flags;
    Type *element = request->element ? request->element : hlsl_scalar(hlsl, SCALAR_UINT);
    if (!can_be_in_memory(hlsl, element, request->position))
        return hlsl->checker.types->error;

    Type *block = hlsl_new_block(hlsl, request->name, true, !(flags & RW));
    block_of_one(hlsl, block, "data", type_unsized_array(element, ARRAY_RUNTIME),
                 request->element ? request->arguments.items[0].order : ORDER_INHERITED);
    Member *pointers = ARENA_ARRAY(hlsl->checker.arena, Member, 2);
    pointers[0] = (Member){ name_of(names, "buffer"), type_pointer(block, SpvStorageClassStorageBuffer) };
    bool has_counter =
        request->element && flags & RW && (hlsl->uses_counters || flags & (OBJECT_APPENDS | OBJECT_CONSUMES));
    if (has_counter) {
        Type *counter = hlsl_new_block(hlsl, "Counter", true, false);
        block_of_one(hlsl, counter, "counter", hlsl_scalar(hlsl, SCALAR_INT), ORDER_INHERITED);
        pointers[1] =
            (Member){ name_of(names, "counter"), type_pointer(counter, SpvStorageClassStorageBuffer) };
    }
    Type *handle = type_new(hlsl->checker.types, TYPE_STRUCT, request->name);
    type_set_members(handle, pointers, 1 + has_counter);
    return handle;
}

static Type *make_patch(const Request *request)
{
    enum { CONTROL_POINT_LIMIT = 32 };
    uint32_t count = number_argument(request, 1, 0);
    if (count < 1 || count > CONTROL_POINT_LIMIT)
        return refuse(request, "needs from 1 to 32 control points");
    if (!can_be_in_memory(request->hlsl, request->element, request->position))
        return request->hlsl->checker.types->error;
    return type_array(request->element, count);
}

static Type *make_buffer_pointer(const Request *request)
{
    Hlsl *hlsl = request->hlsl;
    uint32_t alignment = number_argument(request, 1, 0);
    if (alignment & (alignment - 1))
        return refuse(request, "needs an alignment that is a power of two");
    /* A struct may point at its own kind, so it need not be complete yet. */
    if (request->element->kind != TYPE_STRUCT && !can_be_in_memory(hlsl, request->element, request->position))
        return hlsl->checker.types->error;
    Type *block = hlsl_new_block(hlsl, request->name, true, false);
    /* The lowering raises this to the size of the scalars that an access has. */
    set_setting((Qualifiers *)block->block, SETTING_POINTER_ALIGNMENT, MAX(alignment, 1));
    block_of_one(hlsl, block, "value", request->element, request->arguments.items[0].order);
    return type_pointer(block, SpvStorageClassPhysicalStorageBuffer);
}

static Type *make_struct(const Request *request)
{
    Hlsl *hlsl = request->hlsl;
    NameTable *names = &hlsl->checker.unit->names;
    Type *number = hlsl_scalar(hlsl, SCALAR_FLOAT);
    Type *point = hlsl_shaped(hlsl, SCALAR_FLOAT, 0, 3);
    Type *structure = hlsl_new_struct(hlsl, request->name, hlsl_new_scope(hlsl, hlsl->names.scope, NULL));
    if (request->object->kind == OBJECT_RAY) {
        Member members[] = { { name_of(names, "Origin"), point },
                             { name_of(names, "TMin"), number },
                             { name_of(names, "Direction"), point },
                             { name_of(names, "TMax"), number } };
        hlsl_set_plain_members(hlsl, structure, COUNT_OF(members), members);
    } else if (request->object->kind == OBJECT_TRIANGLE_ATTRIBUTES) {
        Member member = { name_of(names, "barycentrics"), hlsl_shaped(hlsl, SCALAR_FLOAT, 0, 2) };
        hlsl_set_plain_members(hlsl, structure, 1, &member);
    } else {
        /* A stream's number, under a name that no token can spell. */
        Member member = { name_of(names, "$number"), hlsl_scalar(hlsl, SCALAR_UINT) };
        hlsl_set_plain_members(hlsl, structure, request->object->kind == OBJECT_STREAM, &member);
    }
    return structure;
}

static Type *make_spirv_object(const Request *request, SpvOp op)
{
    Checker *checker = &request->hlsl->checker;
    return type_spirv(checker->types, request->name, ir_intern(checker->module, op, NULL, 0, NULL));
}

static Type *make_object(const Request *request)
{
    Hlsl *hlsl = request->hlsl;
    switch (request->object->kind) {
    case OBJECT_TEXTURE:
        return make_texture(request);
    case OBJECT_SAMPLER: {
        ImageShape shape = { .depth = (request->object->flags & OBJECT_COMPARES) != 0 };
        return type_image(hlsl->checker.types, TYPE_SAMPLER, SCALAR_FLOAT, shape);
    }
    case OBJECT_CONSTANT_BUFFER:
        return hlsl_block_of_struct(hlsl, request->element, request->object, request->position);
    case OBJECT_STRUCTURED_BUFFER:
    case OBJECT_BYTE_BUFFER:
        return make_buffer(request);
    case OBJECT_INPUT_PATCH:
    case OBJECT_OUTPUT_PATCH:
        return make_patch(request);
    case OBJECT_ACCELERATION_STRUCTURE:
        return make_spirv_object(request, SpvOpTypeAccelerationStructureKHR);
    case OBJECT_RAY_QUERY:
        return make_spirv_object(request, SpvOpTypeRayQueryKHR);
    case OBJECT_BUFFER_POINTER:
        return make_buffer_pointer(request);
    default:
        return make_struct(request);
    }
}

static bool is_requested(const void *object, const void *wanted)
{
    const TypeDetails *details = details_of(object);
    const Request *request = wanted;
    return details->object == request->object &&
           hlsl_same_template_arguments(details->arguments, request->arguments);
}

Type *hlsl_object_type(Hlsl *hlsl, const Object *object, TemplateArguments arguments, SourcePosition position)
{
    Checker *checker = &hlsl->checker;
    Request request = {
        hlsl,      object,
        arguments, arguments.count ? arguments.items[0].type : NULL,
        position,  arguments.count ? hlsl_instance_name(hlsl, object->name, arguments) : object->name
    };
    if (!has_right_arguments(&request))
        return refuse(&request, "does not have the template arguments that it needs");
    if (object->kind == OBJECT_VOID || object->kind == OBJECT_STRING)
        return object->kind == OBJECT_VOID ? checker->types->void_type : checker->types->string;
    if (object->kind == OBJECT_VECTOR || object->kind == OBJECT_MATRIX)
        return make_numeric(&request);

    uint64_t hash = hash_bytes(request.name, strlen(request.name));
    Type *type = map_find(&hlsl->objects, hash, is_requested, &request);
    if (type || type_is_error(type = make_object(&request)))
        return type;
    if (!type->details)
        type->details = ARENA_NEW(checker->arena, TypeDetails);
    TypeDetails *details = type->details;
    details->object = object;
    details->element = request.element;
    details->arguments = arguments;
    details->is_complete = true;
    if (object->kind != OBJECT_CONSTANT_BUFFER)
        type->name = request.name;
    map_add(checker->arena, &hlsl->objects, hash, type);
    return type;
}

Type *hlsl_object_named(Hlsl *hlsl, const char *name, Type *element, SourcePosition position)
{
    TemplateArguments arguments = { 0 };
    if (element)
        VEC_PUSH(hlsl->checker.arena, arguments, (TemplateArgument){ .type = element });
    return hlsl_object_type(hlsl, hlsl_find_object(name), arguments, position);
}

void hlsl_suggest_object(Suggestion *suggestion)
{
    for (size_t i = 0; i < COUNT_OF(OBJECTS); i++)
        suggestion_consider(suggestion, OBJECTS[i].name);
}
