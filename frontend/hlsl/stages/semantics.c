/* semantics.c: the variable that each semantic stands for. */
#include "frontend/hlsl/stages/interface.h"
#include "frontend/layout.h"

#include <stdlib.h>

enum {
    PASSES = 1 << 0,     /* where it is no built-in, it is an ordinary input or output */
    PER_VERTEX = 1 << 1, /* it is arrayed like the vertex that it is in */
    IN_ARRAY = 1 << 2,   /* the built-in is an array of `count` scalars */
    PATCH = 1 << 3,
};

/* A name in lower case is a semantic's, and one with capitals is that of a vk::builtin. */
typedef struct SystemValue {
    char name[sizeof "sv_rendertargetarrayindex"];
    uint16_t built_in;
    uint8_t scalar, count;
    uint16_t inputs, outputs; /* the stages in which it is that built-in */
    uint8_t flags;
    uint16_t mode; /* the execution mode that comes with it, if any */
} SystemValue;

static const SystemValue SYSTEM_VALUES[] = {
    { "sv_position", SpvBuiltInPosition, SCALAR_FLOAT, 4, AFTER_VERTEX_STAGES, BEFORE_RASTER_STAGES,
      PASSES | PER_VERTEX },
    { "sv_position", SpvBuiltInFragCoord, SCALAR_FLOAT, 4, FRAGMENT_STAGE },
    { "sv_clipdistance", SpvBuiltInClipDistance, SCALAR_FLOAT, 0, AFTER_VERTEX_STAGES | FRAGMENT_STAGE,
      BEFORE_RASTER_STAGES, PASSES | PER_VERTEX | IN_ARRAY },
    { "sv_culldistance", SpvBuiltInCullDistance, SCALAR_FLOAT, 0, AFTER_VERTEX_STAGES | FRAGMENT_STAGE,
      BEFORE_RASTER_STAGES, PASSES | PER_VERTEX | IN_ARRAY },
    { "sv_vertexid", SpvBuiltInVertexIndex, SCALAR_UINT, 1, VERTEX_STAGE, 0, PASSES },
    { "sv_instanceid", SpvBuiltInInstanceIndex, SCALAR_UINT, 1, VERTEX_STAGE, 0, PASSES },
    { "sv_startvertexlocation", SpvBuiltInBaseVertex, SCALAR_INT, 1, VERTEX_STAGE },
    { "sv_startinstancelocation", SpvBuiltInBaseInstance, SCALAR_UINT, 1, VERTEX_STAGE },
    { "sv_dispatchthreadid", SpvBuiltInGlobalInvocationId, SCALAR_UINT, 3, WORKGROUP_STAGES },
    { "sv_groupid", SpvBuiltInWorkgroupId, SCALAR_UINT, 3, WORKGROUP_STAGES },
    { "sv_groupthreadid", SpvBuiltInLocalInvocationId, SCALAR_UINT, 3, WORKGROUP_STAGES },
    { "sv_groupindex", SpvBuiltInLocalInvocationIndex, SCALAR_UINT, 1, WORKGROUP_STAGES },
    { "sv_depth", SpvBuiltInFragDepth, SCALAR_FLOAT, 1, 0, FRAGMENT_STAGE },
    { "sv_depthgreaterequal", SpvBuiltInFragDepth, SCALAR_FLOAT, 1, 0, FRAGMENT_STAGE, 0,
      SpvExecutionModeDepthGreater },
    { "sv_depthlessequal", SpvBuiltInFragDepth, SCALAR_FLOAT, 1, 0, FRAGMENT_STAGE, 0,
      SpvExecutionModeDepthLess },
    { "sv_stencilref", SpvBuiltInFragStencilRefEXT, SCALAR_UINT, 1, 0, FRAGMENT_STAGE, 0,
      SpvExecutionModeStencilRefReplacingEXT },
    { "sv_isfrontface", SpvBuiltInFrontFacing, SCALAR_BOOL, 1, FRAGMENT_STAGE, 0, PASSES },
    { "sv_sampleindex", SpvBuiltInSampleId, SCALAR_UINT, 1, FRAGMENT_STAGE },
    { "sv_coverage", SpvBuiltInSampleMask, SCALAR_UINT, 1, FRAGMENT_STAGE, FRAGMENT_STAGE, IN_ARRAY },
    { "sv_innercoverage", SpvBuiltInFullyCoveredEXT, SCALAR_BOOL, 1, FRAGMENT_STAGE },
    { "sv_barycentrics", SpvBuiltInBaryCoordKHR, SCALAR_FLOAT, 3, FRAGMENT_STAGE },
    { "sv_outputcontrolpointid", SpvBuiltInInvocationId, SCALAR_UINT, 1, CONTROL_STAGE },
    { "sv_gsinstanceid", SpvBuiltInInvocationId, SCALAR_UINT, 1, GEOMETRY_STAGE },
    { "sv_domainlocation", SpvBuiltInTessCoord, SCALAR_FLOAT, 3, EVALUATION_STAGE },
    { "sv_tessfactor", SpvBuiltInTessLevelOuter, SCALAR_FLOAT, 4, EVALUATION_STAGE, CONTROL_STAGE,
      IN_ARRAY | PATCH },
    { "sv_insidetessfactor", SpvBuiltInTessLevelInner, SCALAR_FLOAT, 2, EVALUATION_STAGE, CONTROL_STAGE,
      IN_ARRAY | PATCH },
    { "sv_primitiveid", SpvBuiltInPrimitiveId, SCALAR_UINT, 1, AFTER_VERTEX_STAGES | FRAGMENT_STAGE,
      GEOMETRY_STAGE | MESH_STAGE, PASSES },
    { "sv_rendertargetarrayindex", SpvBuiltInLayer, SCALAR_UINT, 1, FRAGMENT_STAGE,
      LAST_VERTEX_STAGES | MESH_STAGE, PASSES },
    { "sv_viewportarrayindex", SpvBuiltInViewportIndex, SCALAR_UINT, 1, FRAGMENT_STAGE,
      LAST_VERTEX_STAGES | MESH_STAGE, PASSES },
    { "sv_viewid", SpvBuiltInViewIndex, SCALAR_UINT, 1, BEFORE_RASTER_STAGES | FRAGMENT_STAGE },
    { "sv_shadingrate", SpvBuiltInPrimitiveShadingRateKHR, SCALAR_UINT, 1, 0,
      VERTEX_STAGE | GEOMETRY_STAGE | MESH_STAGE, PASSES },
    { "sv_shadingrate", SpvBuiltInShadingRateKHR, SCALAR_UINT, 1, FRAGMENT_STAGE },
    { "sv_cullprimitive", SpvBuiltInCullPrimitiveEXT, SCALAR_BOOL, 1, 0, MESH_STAGE },
    { "PointSize", SpvBuiltInPointSize, SCALAR_FLOAT, 1, AFTER_VERTEX_STAGES, BEFORE_RASTER_STAGES,
      PER_VERTEX },
    { "HelperInvocation", SpvBuiltInHelperInvocation, SCALAR_BOOL, 1, FRAGMENT_STAGE },
    { "BaseVertex", SpvBuiltInBaseVertex, SCALAR_INT, 1, VERTEX_STAGE },
    { "BaseInstance", SpvBuiltInBaseInstance, SCALAR_UINT, 1, VERTEX_STAGE },
    { "DrawIndex", SpvBuiltInDrawIndex, SCALAR_UINT, 1, VERTEX_STAGE | TASK_MESH_STAGES },
    { "DeviceIndex", SpvBuiltInDeviceIndex, SCALAR_UINT, 1,
      BEFORE_RASTER_STAGES | FRAGMENT_STAGE | WORKGROUP_STAGES },
    { "ViewportMaskNV", SpvBuiltInViewportMaskNV, SCALAR_INT, 1, 0, LAST_VERTEX_STAGES | MESH_STAGE,
      IN_ARRAY },
};

/* What a struct or parameter says of all that is in it. Its index and location count up. */
typedef struct Inherited {
    const char *name; /* of the semantic, without its index */
    size_t length;
    uint32_t index;
    const Name *written; /* the semantic, until its first leaf has taken it */
    bool has_location;
    uint32_t location;
} Inherited;

typedef struct Leaf {
    Hlsl *hlsl;
    Signature *signature;
    Port *port;
    const Traits *traits;
    uint32_t words;
    Inherited *semantic, *location;
} Leaf;

Signature *hlsl_new_signature(Hlsl *hlsl, Stage stage, bool is_output, uint32_t count, uint32_t qualifiers)
{
    Signature *signature = ARENA_NEW(hlsl->checker.arena, Signature);
    *signature = (Signature){ stage, is_output, count, qualifiers };
    return signature;
}

Signature *hlsl_add_signature(Hlsl *hlsl, bool is_output, uint32_t count, uint32_t qualifiers)
{
    Signature *signature = hlsl_new_signature(hlsl, hlsl->checker.unit->stage, is_output, count, qualifiers);
    VEC_PUSH(hlsl->checker.arena, hlsl->entry->signatures, signature);
    return signature;
}

/* The IR packs the text, on an instruction that serves only for that. */
static void decorate_with_semantic(Checker *checker, Variable *variable, const char *semantic)
{
    IrInst holder = { 0 };
    ir_decorate_string(checker->module, &holder, IR_WHOLE, SpvDecorationUserSemantic, semantic);
    variable->qualifiers.decorations = holder.extras->decorations;
}

static Variable *new_variable(Hlsl *hlsl, const Signature *signature, const Port *port, Type *type)
{
    Checker *checker = &hlsl->checker;
    Name *name = NULL;
    if (checker->unit->options->keeps_names && port->semantic)
        name =
            name_of(&checker->unit->names, arena_format(checker->arena, "%s.var.%s",
                                                        signature->is_output ? "out" : "in", port->semantic));
    Variable *variable =
        variable_new(checker, name, port->is_arrayed ? type_array(type, signature->count) : type,
                     signature->is_output ? SpvStorageClassOutput : SpvStorageClassInput, 0);
    variable->is_on_demand = true;
    if (signature->stream)
        set_setting(&variable->qualifiers, SETTING_STREAM, signature->stream);
    if (hlsl->options->has_functionality1 && port->semantic)
        decorate_with_semantic(checker, variable, port->semantic);
    return variable;
}

static uint32_t interpolation_of(const Leaf *leaf, Type *type)
{
    static const struct {
        uint8_t word, qualifier;
    } WORDS[] = { { WORD_NOINTERPOLATION, QUALIFIER_FLAT },
                  { WORD_NOPERSPECTIVE, QUALIFIER_NO_PERSPECTIVE },
                  { WORD_CENTROID, QUALIFIER_CENTROID },
                  { WORD_SAMPLE, QUALIFIER_SAMPLE } };
    const Signature *signature = leaf->signature;
    if (signature->stage == (signature->is_output ? STAGE_FRAGMENT : STAGE_VERTEX))
        return 0;
    type = type_innermost(type);
    if (signature->stage == STAGE_FRAGMENT && (type_is_integer(type) || type_width(type) == 64))
        return QUALIFIER_BIT(QUALIFIER_FLAT);
    uint32_t flags = 0;
    for (size_t i = 0; i < COUNT_OF(WORDS); i++)
        flags |= leaf->words >> WORDS[i].word & 1 ? QUALIFIER_BIT(WORDS[i].qualifier) : 0;
    /* Vulkan allows one of each pair; `sample` is the stronger, as in Direct3D. */
    if (flags & QUALIFIER_BIT(QUALIFIER_SAMPLE))
        flags &= ~QUALIFIER_BIT(QUALIFIER_CENTROID);
    return flags & QUALIFIER_BIT(QUALIFIER_FLAT) ? flags & ~QUALIFIER_BIT(QUALIFIER_NO_PERSPECTIVE) : flags;
}

static uint32_t built_in_qualifiers(const Leaf *leaf, const SystemValue *row, uint32_t interpolation)
{
    uint32_t flags = row->flags & PATCH ? QUALIFIER_BIT(QUALIFIER_PATCH) : 0;
    if (leaf->signature->stage == STAGE_FRAGMENT && row->scalar == SCALAR_FLOAT)
        flags |= interpolation & (QUALIFIER_BIT(QUALIFIER_SAMPLE) | QUALIFIER_BIT(QUALIFIER_CENTROID));
    if (row->built_in == SpvBuiltInPosition && leaf->signature->is_output && leaf->words >> WORD_PRECISE & 1)
        flags |= QUALIFIER_BIT(QUALIFIER_INVARIANT);
    return flags;
}

static void make_built_in(const Leaf *leaf, const SystemValue *row)
{
    Hlsl *hlsl = leaf->hlsl;
    Signature *signature = leaf->signature;
    Port *port = leaf->port;
    port->is_arrayed &= row->flags & PER_VERTEX || signature->stage == STAGE_MESH;
    port->is_packed = row->flags & IN_ARRAY;
    if (!row->count) {
        VEC_PUSH(hlsl->checker.arena, signature->distances[row->built_in == SpvBuiltInCullDistance], port);
        return;
    }
    Type *type = port->is_packed ? type_array(hlsl_scalar(hlsl, row->scalar), row->count)
                                 : type_vector(hlsl->checker.types, row->scalar, row->count);
    if (type_leaf_count(port->type) > row->count)
        port->type = fail_at(&hlsl->checker, port->position, "a '%s' is too large for this built-in",
                             type_name(port->type))
                         ->type;
    uint32_t interpolation = interpolation_of(leaf, type);
    SpvBuiltIn built_in = row->built_in;
    if (built_in == SpvBuiltInBaryCoordKHR && interpolation & QUALIFIER_BIT(QUALIFIER_NO_PERSPECTIVE))
        built_in = SpvBuiltInBaryCoordNoPerspKHR;

    if (signature->is_output || port->is_arrayed) {
        port->variable = new_variable(hlsl, signature, port, type);
        port->variable->qualifiers.flags = signature->qualifiers & QUALIFIER_BIT(QUALIFIER_PER_PRIMITIVE);
        set_setting(&port->variable->qualifiers, SETTING_BUILT_IN, built_in);
    } else {
        port->variable = hlsl_built_in_input(hlsl, built_in, type, port->position)->variable;
    }
    port->variable->qualifiers.flags |= built_in_qualifiers(leaf, row, interpolation);
    if (built_in == SpvBuiltInFragDepth)
        hlsl_add_mode(hlsl, SpvExecutionModeDepthReplacing);
    if (row->mode)
        hlsl_add_mode(hlsl, row->mode);
}

static void make_located(const Leaf *leaf, bool is_target)
{
    Hlsl *hlsl = leaf->hlsl;
    Port *port = leaf->port;
    Type *element = type_innermost(port->type);
    if (STAGE_BIT(leaf->signature->stage) & WORKGROUP_STAGES &&
        !(leaf->signature->stage == STAGE_MESH && port->is_arrayed))
        diag_error(hlsl->checker.diags, port->position, "a %s shader has only the inputs of system values",
                   stage_name(leaf->signature->stage));
    Type *type = type_is_bool(element)
                     ? type_with_innermost(port->type, type_with_scalar(element, SCALAR_UINT))
                     : port->type;
    port->variable = new_variable(hlsl, leaf->signature, port, type);
    Qualifiers *qualifiers = &port->variable->qualifiers;
    qualifiers->flags = leaf->signature->qualifiers | interpolation_of(leaf, type);
    if (leaf->location->has_location || is_target)
        set_setting(qualifiers, SETTING_LOCATION,
                    leaf->location->has_location ? leaf->location->location : port->index);
    if (is_target && has_setting(&leaf->traits->qualifiers, SETTING_INDEX))
        set_setting(qualifiers, SETTING_INDEX, leaf->traits->qualifiers.settings[SETTING_INDEX]);
}

/* Direct3D 9's names for a pixel shader's outputs. */
static const char *modern_name(const Leaf *leaf)
{
    const Inherited *semantic = leaf->semantic;
    if (leaf->signature->stage != STAGE_FRAGMENT || !leaf->signature->is_output)
        return NULL;
    if (hlsl_spells(semantic->name, semantic->length, "depth"))
        return "sv_depth";
    return hlsl_spells(semantic->name, semantic->length, "color") ? "sv_target" : NULL;
}

static void make_leaf(const Leaf *leaf)
{
    const Signature *signature = leaf->signature;
    const char *built_in = leaf->traits->built_in;
    const char *modern = modern_name(leaf);
    const char *name = modern ? modern : leaf->semantic->name;
    size_t length = modern ? strlen(modern) : leaf->semantic->length;
    bool is_target = hlsl_spells(name, length, "sv_target");
    bool is_system = built_in || (length > strlen("sv_") && hlsl_spells(name, strlen("sv_"), "sv_"));
    bool passes = !is_system || is_target;
    for (const SystemValue *row = SYSTEM_VALUES; is_system && row < SYSTEM_VALUES + COUNT_OF(SYSTEM_VALUES);
         row++) {
        if (built_in ? strcmp(built_in, row->name) != 0 : !hlsl_spells(name, length, row->name))
            continue;
        /* A built-in is one variable, so it belongs to the first stream. */
        if ((signature->is_output ? row->outputs : row->inputs) & STAGE_BIT(signature->stage) &&
            !signature->stream) {
            make_built_in(leaf, row);
            return;
        }
        passes |= row->flags & PASSES;
    }
    /* Stages share structs, so a pixel shader often lists the point size, which it cannot read. */
    if (built_in && strcmp(built_in, "PointSize") == 0 && signature->stage == STAGE_FRAGMENT &&
        !signature->is_output) {
        diag_warning(leaf->hlsl->checker.diags, leaf->port->position,
                     "a pixel shader cannot read the point size");
        leaf->port->variable = hlsl_temporary(leaf->hlsl, leaf->port->type, leaf->port->position)->variable;
        return;
    }

    if (!passes)
        diag_error(leaf->hlsl->checker.diags, leaf->port->position, "'%s' is not an %s of a %s shader",
                   built_in ? built_in : leaf->port->semantic, signature->is_output ? "output" : "input",
                   stage_name(signature->stage));
    make_located(leaf, is_target && signature->stage == STAGE_FRAGMENT && signature->is_output);
}

static Inherited read_own(const Traits *traits)
{
    Inherited own = { .name = "", .written = traits->semantic };
    own.has_location = has_setting(&traits->qualifiers, SETTING_LOCATION);
    own.location = traits->qualifiers.settings[SETTING_LOCATION];
    if (!traits->semantic)
        return own;
    own.name = traits->semantic->text;
    own.length = traits->semantic->length;
    while (own.name[own.length - 1] >= '0' && own.name[own.length - 1] <= '9')
        own.length--;
    own.index = (uint32_t)MIN(strtoul(own.name + own.length, NULL, 10), LOCATION_LIMIT);
    return own;
}

static void build_leaf(const Leaf *leaf)
{
    Port *port = leaf->port;
    Inherited *semantic = leaf->semantic;
    Arena *arena = leaf->hlsl->checker.arena;
    port->is_arrayed = leaf->signature->count > 0;
    port->index = semantic->index;
    if (semantic->length)
        port->semantic = semantic->written ? semantic->written->text
                                           : arena_format(arena, "%.*s%u", (int)semantic->length,
                                                          semantic->name, semantic->index);
    if (!type_is_numeric(type_innermost(port->type))) {
        if (!type_is_error(port->type))
            diag_error(leaf->hlsl->checker.diags, port->position, "a '%s' cannot pass between stages",
                       type_name(port->type));
        port->type = leaf->hlsl->checker.types->error;
        return;
    }
    make_leaf(leaf);
    LIST_FOR_EACH (const IrDecoration, decoration,
                   port->variable ? leaf->traits->qualifiers.decorations : NULL)
        qualifiers_add_decoration(arena, &port->variable->qualifiers, decoration->kind,
                                  decoration->argument_count, decoration->arguments);
    if (!port->variable || port->variable->storage != SpvStorageClassFunction)
        VEC_PUSH(arena, leaf->signature->leaves, port);
    uint32_t locations = (uint32_t)layout_location_count(port->type);
    semantic->written = NULL;
    semantic->index += locations;
    leaf->location->location += locations;
}

/* The outermost semantic wins, as in DXC, and the innermost location. */
static void build_port(Leaf outer, Port *port, Type *type, const Traits *traits)
{
    Inherited own = read_own(traits);
    Leaf leaf = { outer.hlsl,
                  outer.signature,
                  port,
                  traits,
                  outer.words | traits->words,
                  outer.semantic && outer.semantic->length ? outer.semantic : &own,
                  outer.location && !own.has_location ? outer.location : &own };
    *port = (Port){ .type = type, .position = traits->position };
    if (type_innermost(type)->kind != TYPE_STRUCT || !has_parts(type_innermost(type))) {
        build_leaf(&leaf);
        return;
    }
    port->parts = ARENA_ARRAY(outer.hlsl->checker.arena, Port, type->count + 1);
    const Traits none = { .position = traits->position };
    const Field *field = type->kind == TYPE_STRUCT ? details_of(type)->fields.items : NULL;
    for (uint32_t i = 0; i < type->count; i++) {
        bool is_field = field && (i > 0 || !details_of(type)->base);
        while (is_field && field->member < i)
            field++;
        build_port(leaf, &port->parts[i], type_part(type, i), is_field ? &field->traits : &none);
    }
}

Port *hlsl_add_port(Hlsl *hlsl, Signature *signature, Type *type, const Traits *traits)
{
    Port *port = ARENA_NEW(hlsl->checker.arena, Port);
    if (layout_location_count(type) > LOCATION_LIMIT || type->contents & TYPE_HOLDS_SPECIALIZED_ARRAY)
        type = fail_at(&hlsl->checker, traits->position, "a '%s' is too large to pass between stages",
                       type_name(type))
                   ->type;
    build_port((Leaf){ hlsl, signature }, port, type, traits);
    return port;
}

static int compare_indexes(const void *a, const void *b)
{
    const Port *x = *(Port *const *)a;
    const Port *y = *(Port *const *)b;
    return x->index != y->index ? (int)(x->index - y->index) : (int)(x->first - y->first);
}

/* All clip distances go into one array, in the order of their indexes; so do the cull distances. */
void hlsl_close_signature(Hlsl *hlsl, Signature *signature)
{
    for (size_t kind = 0; kind < COUNT_OF(signature->distances); kind++) {
        PortVec ports = signature->distances[kind];
        if (!ports.count)
            continue;
        for (uint32_t i = 0; i < ports.count; i++)
            ports.items[i]->first = i;
        qsort((void *)ports.items, ports.count, sizeof(Port *), compare_indexes);
        uint32_t count = 0;
        VEC_FOR_EACH (Port *, port, ports) {
            (*port)->first = count;
            count += (uint32_t)type_leaf_count((*port)->type);
        }
        Variable *variable =
            new_variable(hlsl, signature, ports.items[0], type_array(hlsl_scalar(hlsl, SCALAR_FLOAT), count));
        set_setting(&variable->qualifiers, SETTING_BUILT_IN,
                    kind ? SpvBuiltInCullDistance : SpvBuiltInClipDistance);
        VEC_FOR_EACH (Port *, port, ports)
            (*port)->variable = variable;
    }
}
