/* variables.c: built-in variables and blocks. Each is made when a shader first names it. */
#include "frontend/glsl/built_ins/built_ins.h"
#include "frontend/glsl/declarations/declarations.h"
#include "frontend/glsl/interface/interface.h"
#include "frontend/glsl/types/types.h"
#include "frontend/lower/lower.h"

/* What a built-in variable has no use for. */
enum {
    PLACEMENT = SETTING_BIT(SETTING_LOCATION) | SETTING_BIT(SETTING_COMPONENT) | SETTING_BIT(SETTING_INDEX)
};

enum { MESH_VIEWS = 4, OPEN = UINT8_MAX }; /* lengths */
enum { COLOUR_OUTPUT = UINT16_MAX };       /* in place of a BuiltIn: location 0 */

enum {
    PER_VERTEX = 1 << 0,
    PER_PRIMITIVE = 1 << 1,
    PER_VIEW = 1 << 2,
    PATCH = 1 << 3,
    INDICES = 1 << 4,     /* has an element for each primitive */
    MIGRATES = 1 << 5,    /* changes when a ray tracing invocation moves to another subgroup */
    PACKED_MASK = 1 << 6, /* the shader sees its first 64 bits as one integer */
    TRANSPOSED = 1 << 7,
    VULKAN_ONLY = 1 << 8,
    OPENGL_ONLY = 1 << 9,
    OBSOLETE = 1 << 10, /* went with GLSL 4.20 */
};

/* clang-format off */
#define SAMPLE_SHADING CORE(400, 320, ARB_sample_shading, OES_sample_variables)
#define RAY(name, type, built_in, stages) \
    { name "EXT", type, 0, built_in, stages, 0, 0, NEEDS(EXT_ray_tracing) }, \
    { name "NV", type, 0, built_in, stages, 0, 0, NEEDS(NV_ray_tracing) }
/* clang-format on */

typedef struct BuiltInRow {
    const char *name;
    char type[7];
    uint8_t length;
    uint16_t built_in, readers, writers, traits;
    Availability availability;
} BuiltInRow;

static const BuiltInRow VARIABLES[] = {
#include "frontend/glsl/built_ins/variables.def"
};

#define FOR_EACH_ROW(row)                                                                                    \
    for (const BuiltInRow *row = VARIABLES; row < VARIABLES + COUNT_OF(VARIABLES); row++)

typedef struct BlockRow {
    const char *name, *instance;
    SpvStorageClass storage;
    uint16_t members; /* the trait */
    Availability availability;
} BlockRow;

static const BlockRow BLOCKS[] = {
    { "gl_PerVertex", NULL, SpvStorageClassOutput, PER_VERTEX, IN_STAGES(LAST_VERTEX_STAGES) },
    { "gl_PerVertex", "gl_in", SpvStorageClassInput, PER_VERTEX, IN_STAGES(AFTER_VERTEX_STAGES) },
    { "gl_PerVertex", "gl_out", SpvStorageClassOutput, PER_VERTEX, IN_STAGES(CONTROL_STAGE) },
    { "gl_MeshPerVertexEXT", "gl_MeshVerticesEXT", SpvStorageClassOutput, PER_VERTEX,
      NEEDS_IN(MESH_STAGE, EXT_mesh_shader) },
    { "gl_MeshPerPrimitiveEXT", "gl_MeshPrimitivesEXT", SpvStorageClassOutput, PER_PRIMITIVE,
      NEEDS_IN(MESH_STAGE, EXT_mesh_shader) },
    { "gl_MeshPerVertexNV", "gl_MeshVerticesNV", SpvStorageClassOutput, PER_VERTEX,
      NEEDS_IN(MESH_STAGE, NV_mesh_shader) },
    { "gl_MeshPerPrimitiveNV", "gl_MeshPrimitivesNV", SpvStorageClassOutput, PER_PRIMITIVE,
      NEEDS_IN(MESH_STAGE, NV_mesh_shader) },
};

static bool is_of_block(const Glsl *glsl, const BuiltInRow *row, const BlockRow *block)
{
    return row->traits & block->members &&
           glsl_is_in(glsl, block->storage == SpvStorageClassInput ? row->readers : row->writers);
}

static Name *full_name(Glsl *glsl, const BuiltInRow *row)
{
    char text[64] = "gl_";
    size_t length = strlen(row->name);
    memcpy(text + 3, row->name, length + 1);
    return name_intern(&glsl->checker.unit->names, text, 3 + length);
}

static Type *row_type(Glsl *glsl, const BuiltInRow *row)
{
    Type *type = glsl_type_named(glsl, row->type);
    if (row->length)
        type = row->length == OPEN ? type_unsized_array(type, ARRAY_UNSIZED) : type_array(type, row->length);
    return row->traits & PER_VIEW && row->length == OPEN ? type_array(type, MESH_VIEWS) : type;
}

/* Whether two reads of the input by one invocation may differ. */
static bool may_change(const Glsl *glsl, const BuiltInRow *row)
{
    if (row->built_in == SpvBuiltInRayTmaxKHR)
        return glsl_stage(glsl) == STAGE_INTERSECTION;
    if (row->built_in == SpvBuiltInHelperInvocation)
        return glsl_has_spirv(glsl, 6);
    return row->traits & MIGRATES && glsl_is_in(glsl, RAY_STAGES & ~ANY_HIT_STAGE);
}

static void qualify(const Glsl *glsl, Qualifiers *qualifiers, const BuiltInRow *row)
{
    if (row->built_in == COLOUR_OUTPUT)
        set_setting(qualifiers, SETTING_LOCATION, 0);
    else
        set_setting(qualifiers, SETTING_BUILT_IN, row->built_in);
    if (!qualifiers->precision && row->type[0] != 'b')
        qualifiers->precision = PRECISION_HIGH;
    if (row->traits & PATCH)
        qualifiers->flags |= QUALIFIER_BIT(QUALIFIER_PATCH);
    if (row->traits & PER_VIEW)
        qualifiers->flags |= QUALIFIER_BIT(QUALIFIER_PER_VIEW);
    if (row->traits & PER_PRIMITIVE && glsl_is_in(glsl, MESH_STAGE))
        qualifiers->flags |= QUALIFIER_BIT(QUALIFIER_PER_PRIMITIVE);
    if (may_change(glsl, row))
        qualifiers->flags |= QUALIFIER_BIT(QUALIFIER_VOLATILE);
}

/* Makes the block's instance, or else each of its members, what its name means. */
static void publish_block(Glsl *glsl, const BlockRow *block, Variable *variable)
{
    Checker *checker = &glsl->checker;
    if (block->instance) {
        Symbol *symbol = scope_declare_built_in(checker, variable->name, SYMBOL_VARIABLE);
        symbol->variable = variable;
        symbol->details = &block->availability;
        glsl_admit_arrayed(glsl, variable);
        return;
    }
    glsl->interface->vertex_block = variable;
    for (uint32_t i = 0; i < variable->type->count; i++) {
        Symbol *symbol = scope_declare_built_in(checker, variable->type->members[i].name, SYMBOL_MEMBER);
        symbol->variable = variable;
        symbol->member = i;
    }
}

static void declare_block(Glsl *glsl, const BlockRow *block)
{
    Checker *checker = &glsl->checker;
    VEC(Member) members = { 0 };
    for (const BuiltInRow *row = VARIABLES; row->traits & (PER_VERTEX | PER_PRIMITIVE); row++) {
        if (is_of_block(glsl, row, block) && glsl_has_feature(glsl, row->availability)) {
            VEC_PUSH(checker->arena, members, (Member){ full_name(glsl, row), row_type(glsl, row) });
            qualify(glsl, &VEC_LAST(members).qualifiers, row);
        }
    }
    Type *type = type_new(checker->types, TYPE_STRUCT, block->name);
    type_set_members(type, members.items, members.count);
    type->block = ARENA_NEW(checker->arena, Qualifiers);
    Name *instance = block->instance ? name_of(&checker->unit->names, block->instance) : NULL;
    Variable *variable = variable_new(
        checker, instance, instance ? type_unsized_array(type, ARRAY_UNSIZED) : type, block->storage, 0);
    variable->is_on_demand = true;
    if (block->members == PER_PRIMITIVE)
        variable->qualifiers.flags = QUALIFIER_BIT(QUALIFIER_PER_PRIMITIVE);
    publish_block(glsl, block, variable);
}

/* Two names may stand for one built-in, which SPIR-V wants declared once. */
static Variable *variable_for(Glsl *glsl, const BuiltInRow *row, Name *name)
{
    SpvStorageClass storage = glsl_is_in(glsl, row->writers) ? SpvStorageClassOutput : SpvStorageClassInput;
    uint64_t key = (uint64_t)storage << 32 | row->built_in;
    Variable *variable = map_get(&glsl->interface->built_ins, key);
    if (variable && row->built_in != COLOUR_OUTPUT)
        return variable;
    variable = variable_new(&glsl->checker, name, row_type(glsl, row), storage, 0);
    map_put(glsl->checker.arena, &glsl->interface->built_ins, key, variable);
    variable->is_on_demand = true;
    qualify(glsl, &variable->qualifiers, row);
    if (storage == SpvStorageClassInput && glsl_is_in(glsl, FRAGMENT_STAGE) &&
        type_is_integer(type_innermost(variable->type)))
        variable->qualifiers.flags |= QUALIFIER_BIT(QUALIFIER_FLAT);
    if (row->built_in == COLOUR_OUTPUT)
        glsl_admit_varying(glsl, variable);
    if (row->traits & INDICES)
        glsl_admit_arrayed(glsl, variable);
    return variable;
}

/* Whether a shader of this stage and client can name it without a block's instance name. */
static bool is_visible(const Glsl *glsl, const BuiltInRow *row)
{
    if (row->traits & (glsl_is_for_vulkan(glsl) ? OPENGL_ONLY : VULKAN_ONLY) ||
        (row->traits & OBSOLETE && (glsl->is_es || glsl->version >= 420)))
        return false;
    if (row->traits & PER_VERTEX)
        return glsl_is_in(glsl,
                          (row->readers & FRAGMENT_STAGE) | (row->writers & BLOCKS[0].availability.stages));
    return glsl_is_in(glsl, row->readers | (row->writers & ~(row->traits & PER_PRIMITIVE ? MESH_STAGE : 0)));
}

static bool is_named(const BuiltInRow *row, const Name *name)
{
    const char *rest = name->text + strlen("gl_");
    return row->name[0] == rest[0] && strcmp(row->name, rest) == 0;
}

static const BuiltInRow *find_visible(const Glsl *glsl, const Name *name)
{
    FOR_EACH_ROW (row) {
        if (is_named(row, name) && is_visible(glsl, row))
            return row;
    }
    return NULL;
}

bool glsl_declare_built_in_variable(Glsl *glsl, Name *name)
{
    static const Availability WORKGROUP_SIZE = CORE_IN(WORKGROUP_STAGES, 430, 310, ARB_compute_shader);
    const BuiltInRow *row = find_visible(glsl, name);
    if (row && row->traits & PER_VERTEX && !glsl_is_in(glsl, FRAGMENT_STAGE)) {
        if (!glsl->interface->vertex_block)
            declare_block(glsl, &BLOCKS[0]);
    } else if (row) {
        Symbol *symbol = scope_declare_built_in(
            &glsl->checker, name, row->traits & (PACKED_MASK | TRANSPOSED) ? SYMBOL_VIEW : SYMBOL_VARIABLE);
        symbol->variable = variable_for(glsl, row, name);
        symbol->details = &row->availability;
    } else if (name_is(name, "gl_WorkGroupSize")) {
        scope_declare_built_in(&glsl->checker, name, SYMBOL_WORKGROUP_SIZE)->details = &WORKGROUP_SIZE;
    }
    for (size_t i = 1; !name->symbol && i < COUNT_OF(BLOCKS); i++) {
        if (name_is(name, BLOCKS[i].instance) && glsl_is_in(glsl, BLOCKS[i].availability.stages))
            declare_block(glsl, &BLOCKS[i]);
    }
    return name->symbol;
}

static IrInst *lower_view(Lowering *lowering, const Expr *call)
{
    IrInst *value = lower_value(lowering, call->operands[0]);
    if (call->type->kind == TYPE_MATRIX)
        return emit_unary(lowering, SpvOpTranspose, lower_type(call->type), value);
    return emit_unary(lowering, SpvOpBitcast, lower_type(call->type),
                      emit_swizzle(lowering, value, (Swizzle){ 2, { 0, 1 } }));
}

Expr *glsl_view_of(Glsl *glsl, Variable *variable, SourcePosition position)
{
    static const Intrinsic VIEW = { lower_view, .is_pure = true };
    Type *type = glsl_type_named(glsl, variable->type->kind == TYPE_MATRIX ? "mat3x4" : "uint64_t");
    return make_intrinsic(&glsl->checker, &VIEW, type, position,
                          OPERANDS(make_variable(&glsl->checker, variable, position)));
}

void glsl_suggest_variable(Glsl *glsl, Suggestion *suggestion)
{
    FOR_EACH_ROW (row) {
        if (suggestion->word[0] == 'g' && is_visible(glsl, row))
            suggestion_consider(suggestion, full_name(glsl, row)->text);
    }
}

static void explain_invisible(Glsl *glsl, const BuiltInRow *row, const char *name, SourcePosition position)
{
    if (row->traits & OBSOLETE)
        GLSL_ERROR(glsl, position,
                   "'%s' has been removed from the language: declare 'layout(location = 0) out vec4 colour;'",
                   name);
    else if (row->traits & (VULKAN_ONLY | OPENGL_ONLY) && glsl_is_in(glsl, row->readers))
        GLSL_ERROR(glsl, position,
                   "'%s' is not for this target: Vulkan has gl_VertexIndex and gl_InstanceIndex, and "
                   "OpenGL gl_VertexID and gl_InstanceID",
                   name);
    else
        GLSL_ERROR(glsl, position, "'%s' cannot be used so in %s shaders", name,
                   stage_name(glsl_stage(glsl)));
}

bool glsl_explain_missing_variable(Glsl *glsl, const Name *name, SourcePosition position)
{
    if (!glsl_is_reserved(name->text))
        return false;
    const BuiltInRow *visible = find_visible(glsl, name);
    if (visible) {
        if (glsl_require(glsl, visible->availability, name->text, position))
            GLSL_ERROR(glsl, position, "'%s' was left out where gl_PerVertex was redeclared", name->text);
        return true;
    }
    FOR_EACH_ROW (row) {
        if (is_named(row, name)) {
            explain_invisible(glsl, row, name->text, position);
            return true;
        }
    }
    return false;
}

/* A redeclaration repeats the type, and may give an open array its size. */
static void match_type(Glsl *glsl, Type *built_in, Type *type, const Name *name, SourcePosition position)
{
    for (; built_in->kind == TYPE_ARRAY && type->kind == TYPE_ARRAY;
         built_in = built_in->element, type = type->element) {
        if (type->sizing != ARRAY_SIZED)
            continue;
        if (built_in->sizing == ARRAY_UNSIZED) {
            glsl_size_array(glsl, built_in, type->count, position);
            built_in->specialized_length = type->specialized_length;
            built_in->contents |= type->contents;
        } else if (type->count > built_in->count) {
            break;
        }
    }
    if (!type_equal(built_in, type) && !type_is_error(type))
        GLSL_ERROR(glsl, position, "'%s' cannot be redeclared with another type", name->text);
}

void glsl_redeclare_variable(Glsl *glsl, Symbol *symbol, Type *type, const Specifiers *specifiers,
                             SourcePosition position)
{
    Variable *variable = symbol->variable;
    Member *member = symbol->kind == SYMBOL_MEMBER ? &variable->type->members[symbol->member] : NULL;
    Qualifiers *qualifiers = member ? &member->qualifiers : &variable->qualifiers;
    Allowed allowed = glsl_allowed_on_member(variable->storage);
    allowed.settings = 0;
    allowed.has_choices = true;
    bool is_input = variable->storage == SpvStorageClassInput;
    if (glsl_is_in(glsl, FRAGMENT_STAGE) ? !is_input || !type_is_integer(type) : is_input)
        allowed.flags = QUALIFIER_RANGE(QUALIFIER_PRECISE, QUALIFIER_INVARIANT);
    glsl_vet_specifiers(glsl, specifiers, allowed, "this built-in variable");
    if (specifiers->storage != variable->storage)
        GLSL_ERROR(glsl, position, "'%s' must be redeclared as '%s'", symbol->name->text,
                   glsl_storage_name(variable->storage));
    if (variable->is_used && specifiers->choices.count)
        GLSL_ERROR(glsl, position, "'%s' must be redeclared before it is used", symbol->name->text);
    match_type(glsl, member ? member->type : variable->type, type, symbol->name, position);
    qualifiers->flags |= specifiers->qualifiers.flags;
    qualifiers->decorations = specifiers->qualifiers.decorations;
    glsl_apply_choices(glsl, specifiers, symbol->name);
}

/* False for a member whose extension is not enabled, which would only ask for a capability. */
static bool match_member(Glsl *glsl, const BlockRow *block, Member *member)
{
    if (member->qualifiers.settings_given & PLACEMENT)
        GLSL_ERROR(glsl, member->position, "'%s' is built in, and has no location", member->name->text);
    FOR_EACH_ROW (row) {
        if (is_of_block(glsl, row, block) && full_name(glsl, row) == member->name) {
            Type *type = row_type(glsl, row);
            match_type(glsl, type, member->type, member->name, member->position);
            member->type = type;
            qualify(glsl, &member->qualifiers, row);
            return !row->availability.extensions[0] || row->availability.desktop ||
                   glsl_has_feature(glsl, row->availability);
        }
    }
    GLSL_ERROR(glsl, member->position, "'%s' is not a member of %s", member->name->text, block->name);
    return true;
}

static const BlockRow *find_block(const Glsl *glsl, const Variable *variable)
{
    for (const BlockRow *block = BLOCKS; block < BLOCKS + COUNT_OF(BLOCKS); block++) {
        bool has_its_name =
            block->instance ? variable->name && name_is(variable->name, block->instance) : !variable->name;
        if (has_its_name && block->storage == variable->storage &&
            glsl_is_in(glsl, block->availability.stages) &&
            strcmp(block->name, type_innermost(variable->type)->name) == 0)
            return block;
    }
    return NULL;
}

/* The built-in block of that instance name, or of none; null if the shader has not named it yet. */
static const Variable *declared_instance(const Glsl *glsl, const Name *name)
{
    if (!name)
        return glsl->interface->vertex_block;
    return name->symbol ? name->symbol->variable : NULL;
}

void glsl_redeclare_block(Glsl *glsl, Variable *variable, const Specifiers *specifiers)
{
    Type *type = type_innermost(variable->type);
    const BlockRow *block = find_block(glsl, variable);
    if (!block) {
        GLSL_ERROR(glsl, variable->position, "%s shaders have no built-in '%s' block with this instance name",
                   stage_name(glsl_stage(glsl)), type->name);
        return;
    }
    Allowed allowed = glsl_allowed_on_global(glsl, variable->storage, type);
    allowed.settings &= ~PLACEMENT;
    glsl_vet_specifiers(glsl, specifiers, allowed, "a built-in block");
    const Variable *earlier = declared_instance(glsl, variable->name);
    if (earlier && earlier->is_used)
        GLSL_ERROR(glsl, variable->position, "'%s' must be redeclared before it is used", type->name);
    for (uint32_t i = 0; earlier && !block->instance && i < earlier->type->count; i++)
        earlier->type->members[i].name->symbol = NULL;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < type->count; i++) {
        if (match_member(glsl, block, &type->members[i]))
            type->members[kept++] = type->members[i];
    }
    type->count = kept;
    if (block->members == PER_PRIMITIVE)
        variable->qualifiers.flags |= QUALIFIER_BIT(QUALIFIER_PER_PRIMITIVE);
    if (variable->storage == SpvStorageClassOutput)
        glsl_admit_output(glsl, variable);
    publish_block(glsl, block, variable);
}
