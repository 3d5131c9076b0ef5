/* built_in_names.c: the symbols of built-in types and constants, each made when a shader first names it. */
#include "frontend/hlsl/rules.h"

static const struct {
    char name[sizeof "RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH"];
    uint16_t value;
} CONSTANTS[] = {
    { "RAY_FLAG_NONE", 0 },
    { "RAY_FLAG_FORCE_OPAQUE", 0x1 },
    { "RAY_FLAG_FORCE_NON_OPAQUE", 0x2 },
    { "RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH", 0x4 },
    { "RAY_FLAG_SKIP_CLOSEST_HIT_SHADER", 0x8 },
    { "RAY_FLAG_CULL_BACK_FACING_TRIANGLES", 0x10 },
    { "RAY_FLAG_CULL_FRONT_FACING_TRIANGLES", 0x20 },
    { "RAY_FLAG_CULL_OPAQUE", 0x40 },
    { "RAY_FLAG_CULL_NON_OPAQUE", 0x80 },
    { "RAY_FLAG_SKIP_TRIANGLES", 0x100 },
    { "RAY_FLAG_SKIP_PROCEDURAL_PRIMITIVES", 0x200 },
    { "HIT_KIND_TRIANGLE_FRONT_FACE", 0xFE },
    { "HIT_KIND_TRIANGLE_BACK_FACE", 0xFF },
    { "COMMITTED_NOTHING", 0 },
    { "COMMITTED_TRIANGLE_HIT", 1 },
    { "COMMITTED_PROCEDURAL_PRIMITIVE_HIT", 2 },
    { "CANDIDATE_NON_OPAQUE_TRIANGLE", 0 },
    { "CANDIDATE_PROCEDURAL_PRIMITIVE", 1 },
    { "vk::CrossDeviceScope", SpvScopeCrossDevice },
    { "vk::DeviceScope", SpvScopeDevice },
    { "vk::WorkgroupScope", SpvScopeWorkgroup },
    { "vk::SubgroupScope", SpvScopeSubgroup },
    { "vk::InvocationScope", SpvScopeInvocation },
    { "vk::QueueFamilyScope", SpvScopeQueueFamily },
};

/* -1 if there is none. */
static int find_constant(const char *name)
{
    for (size_t i = 0; strchr("CHRv", name[0]) && i < COUNT_OF(CONSTANTS); i++) {
        if (name[1] == CONSTANTS[i].name[1] && strcmp(name, CONSTANTS[i].name) == 0)
            return CONSTANTS[i].value;
    }
    return -1;
}

static void declare_value(Checker *checker, Name *name, Expr *value)
{
    scope_declare_built_in(checker, name, SYMBOL_VALUE)->details = value;
}

void hlsl_declare_built_in(Checker *checker, Name *name)
{
    Hlsl *hlsl = hlsl_of(checker);
    bool has_16bit_types = hlsl->options->has_16bit_types;
    bool may_be_object = name->role & ROLE_TYPE || strchr(name->text, ':');
    NumericName numeric;
    const Object *object = NULL;
    int constant = -1;
    Expr *heap = NULL;
    if (name->role & ROLE_TYPE && hlsl_numeric_name(name->text, &numeric)) {
        Scalar scalar = has_16bit_types ? numeric.scalar_with_16bit_types : numeric.scalar;
        if (has_16bit_types || SCALARS[scalar].width != 16)
            scope_declare_built_in(checker, name, SYMBOL_TYPE)->type =
                hlsl_shaped(hlsl, scalar, numeric.rows, numeric.columns);
    } else if (may_be_object && (object = hlsl_find_object(name->text))) {
        scope_declare_built_in(checker, name, SYMBOL_OBJECT)->details = object;
    } else if (name_is(name, "vk")) {
        Scope *global = hlsl_qualifier_scope(hlsl, &(Expr){ .kind = EXPR_NAME });
        scope_declare_built_in(checker, name, SYMBOL_NAMESPACE)->details = hlsl_new_scope(hlsl, global, name);
    } else if ((constant = find_constant(name->text)) >= 0) {
        declare_value(checker, name, hlsl_uint(hlsl, (uint32_t)constant, 0));
    } else if (name_is(name, "RAY_FLAG") || name_is(name, "COMMITTED_STATUS") ||
               name_is(name, "CANDIDATE_TYPE")) {
        scope_declare_built_in(checker, name, SYMBOL_TYPE)->type = hlsl_scalar(hlsl, SCALAR_UINT);
    } else if ((heap = hlsl_heap_named(hlsl, name))) {
        declare_value(checker, name, heap);
    }
}
