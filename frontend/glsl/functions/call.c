/* call.c: resolves a call of one of GLSL's built-in functions. */
#include "frontend/glsl/functions/call.h"
#include "frontend/glsl/expressions/expressions.h"
#include "frontend/glsl/functions/functions.h"
#include "frontend/glsl/types/types.h"

/* Those with a prefix are quick to pass over, so they come first. */
const BuiltInTable *const GLSL_FUNCTIONS[] = {
    &GLSL_TEXTURES,
    &GLSL_IMAGES,
    &GLSL_IMAGE_ATOMICS,
    &GLSL_ATOMICS,
    &GLSL_SUBGROUPS,
    &GLSL_COOPERATIVE,
    &GLSL_RAY_QUERIES,
    &GLSL_HIT_OBJECTS,
    &GLSL_SPARSE_TEXTURES,
    &GLSL_MATH,
    &GLSL_BITS,
    &GLSL_BARRIERS,
    &GLSL_STAGE_FUNCTIONS,
    &GLSL_RAY_TRACING,
    &GLSL_TENSOR_ADDRESSING,
    &GLSL_INVOCATION_GROUPS,
    &GLSL_OTHER_IMAGES,
    &GLSL_TENSORS,
    NULL,
};

static const char *const OPAQUE_TYPE_NAMES[] = {
    [ROLE_ACCELERATION_STRUCTURE] = "accelerationStructureEXT",
    [ROLE_RAY_QUERY] = "rayQueryEXT",
    [ROLE_HIT_OBJECT_NV] = "hitObjectNV",
    [ROLE_HIT_OBJECT_EXT] = "hitObjectEXT",
    [ROLE_ATOMIC_COUNTER] = "atomic_uint",
};

static Type *role_type(Checker *checker, const Overload *overload, Slot slot, const Expr *argument)
{
    uint32_t role = slot_role(slot);
    if (role < ROLE_LANGUAGE)
        return glsl_image_role_type(checker, overload, slot, argument);
    if (role == ROLE_START) {
        bool is_long = argument && type_is_integer(argument->type) && type_width(argument->type) == 64;
        return type_scalar(checker->types, is_long && glsl_has(glsl_of(checker), EXT_shader_64bit_indexing)
                                               ? SCALAR_UINT64
                                               : SCALAR_UINT);
    }
    return glsl_type_named(glsl_of(checker), OPAQUE_TYPE_NAMES[role]);
}

static Availability availability_of(const BuiltIn *row)
{
    Availability availability = row->needs ? *(const Availability *)row->needs : (Availability){ 0 };
    availability.stages = row->stages;
    return availability;
}

static bool is_available(const Glsl *glsl, const BuiltIn *row)
{
    return (!row->needs && !row->stages) || glsl_is_available(glsl, availability_of(row));
}

/* What the arguments say about T. */
typedef struct Deduction {
    Type *shape;
    uint32_t scalars; /* TYPE_HOLDS bits, of the arguments whose parameters have T's scalar */
} Deduction;

static Deduction deduce(TypeTable *types, const BuiltIn *row, ExprVec arguments)
{
    Deduction deduction = { 0 };
    for (uint32_t i = 0; i < arguments.count && row->parameters[i]; i++) {
        Slot slot = row->parameters[i];
        Type *type = arguments.items[i]->type;
        if (slot_shape(slot) == SHAPE_OF_T && !deduction.shape && built_in_takes_form(row, type))
            deduction.shape = type;
        if (slot_scalar(slot) == SCALAR_OF_T && type_has_scalar(type))
            deduction.scalars |= TYPE_HOLDS(type->scalar);
    }
    /* With nothing to go by, the smallest overloads stand for the others in the error message. */
    if (!deduction.shape && row->forms & (FORM_SCALAR | FORM_VECTOR))
        deduction.shape = type_vector(types, SCALAR_FLOAT, row->forms & FORM_SCALAR ? 1 : 2);
    else if (!deduction.shape)
        deduction.shape = type_matrix(types, SCALAR_FLOAT, 2, 2);
    return deduction;
}

/* The search for a call's overloads. */
typedef struct Search {
    Glsl *glsl;
    ExprVec arguments;
    bool keeps_misfits;
    bool is_settled; /* by an overload that needs no conversion */
    CandidateVec found;
} Search;

static void try_overload(Search *search, const BuiltIn *row, Type *generic)
{
    Checker *checker = &search->glsl->checker;
    Candidate candidate = built_in_candidate(checker, row, generic, search->arguments, role_type);
    Fit fit = built_in_fit(checker, &candidate, search->arguments);
    if (fit || search->keeps_misfits)
        VEC_PUSH(checker->arena, search->found, candidate);
    search->is_settled |= fit == FIT_EXACT;
}

static void try_scalars(Search *search, const BuiltIn *row, Type *shape, uint32_t scalars)
{
    for (Scalar scalar = 0; scalars >> scalar; scalar++) {
        if (scalars & TYPE_HOLDS(scalar) &&
            (row->flags & BUILT_IN_NO_ARITHMETIC || glsl_has_arithmetic(search->glsl, scalar)))
            try_overload(search, row, scalar == shape->scalar ? shape : type_with_scalar(shape, scalar));
    }
}

static void try_row(Search *search, const BuiltIn *row)
{
    if (!row->forms) {
        try_overload(search, row, NULL);
    } else if (slot_role(row->parameters[0]) == ROLE_IMAGE) {
        if (search->arguments.count && built_in_takes_form(row, search->arguments.items[0]->type))
            try_overload(search, row, search->arguments.items[0]->type);
    } else {
        Deduction deduction = deduce(search->glsl->checker.types, row, search->arguments);
        /* Where the arguments agree on a scalar, no conversion to another could be better. */
        uint32_t before = search->found.count;
        if (!(deduction.scalars & (deduction.scalars - 1)))
            try_scalars(search, row, deduction.shape, row->scalars & deduction.scalars);
        if (search->found.count == before)
            try_scalars(search, row, deduction.shape, row->scalars);
    }
}

static void try_rows(Search *search, BuiltInTable rows, bool available)
{
    for (uint32_t i = 0; i < rows.count && !search->is_settled; i++) {
        if (is_available(search->glsl, &rows.rows[i]) == available)
            try_row(search, &rows.rows[i]);
    }
}

static bool any_is_available(const Glsl *glsl, BuiltInTable rows)
{
    for (uint32_t i = 0; i < rows.count; i++) {
        if (is_available(glsl, &rows.rows[i]))
            return true;
    }
    return false;
}

/* Says why no overload fits: the one that would is not available, or else the arguments are wrong. */
static void report_misfit(Search *search, BuiltInTable rows, Name *name, SourcePosition position)
{
    Glsl *glsl = search->glsl;
    try_rows(search, rows, false);
    if (search->found.count || !any_is_available(glsl, rows)) {
        const BuiltIn *row =
            search->found.count ? ((const Overload *)search->found.items[0].intrinsic)->row : rows.rows;
        glsl_require(glsl, availability_of(row), name->text, position);
        return;
    }
    search->keeps_misfits = true;
    try_rows(search, rows, true);
    if (!search->arguments.count && !search->found.count)
        diag_error(glsl->checker.diags, position, "'%s' needs arguments", name->text);
    else if (!search->found.count)
        diag_error(glsl->checker.diags, position, "'%s' does not apply to '%s'", name->text,
                   type_name(search->arguments.items[0]->type));
    else if (choose_overload(&glsl->checker, name, position, search->found, search->arguments))
        diag_error(glsl->checker.diags, position, "'%s' cannot take these arguments", name->text);
}

static void allow_reading_inputs(const Candidate *callee, ExprVec arguments)
{
    const Overload *overload = (const Overload *)callee->intrinsic;
    for (uint32_t i = 0; i < arguments.count; i++) {
        if (!(overload->slots[i] & (SLOT_OUT | SLOT_POINTER | SLOT_WRITTEN)))
            glsl_allow_reading(arguments.items[i]);
    }
}

Expr *glsl_call_built_in(Glsl *glsl, Name *name, SourcePosition position, CandidateVec candidates,
                         ExprVec arguments)
{
    Checker *checker = &glsl->checker;
    BuiltInTable rows = built_in_find(GLSL_FUNCTIONS, name);
    if (!rows.count || (candidates.count && !any_is_available(glsl, rows)))
        return NULL;

    Search search = { .glsl = glsl, .arguments = arguments, .found = candidates };
    try_rows(&search, rows, true);
    if (!search.found.count) {
        report_misfit(&search, rows, name, position);
        return make_error(checker, position);
    }
    const Candidate *chosen = search.found.items;
    if (search.found.count > 1 || candidates.count)
        chosen = choose_overload(checker, name, position, search.found, arguments);
    if (!chosen)
        return make_error(checker, position);
    if (!chosen->function && ((const Overload *)chosen->intrinsic)->row->flags & BUILT_IN_NEEDS_DERIVATIVES &&
        !glsl_require_derivatives(checker, name->text, position))
        return make_error(checker, position);
    if (!chosen->function)
        allow_reading_inputs(chosen, arguments);
    return built_in_call(checker, chosen, position, arguments);
}

bool glsl_has_built_in_function(const Glsl *glsl, const Name *name)
{
    return any_is_available(glsl, built_in_find(GLSL_FUNCTIONS, name));
}

void glsl_suggest_built_in(Suggestion *suggestion)
{
    built_in_suggest(GLSL_FUNCTIONS, suggestion);
}

bool glsl_require_argument(Checker *checker, const Expr *call, uint32_t index, bool holds, const char *what)
{
    if (!holds)
        diag_error(checker->diags, call->operands[index]->position, "argument %u of '%s' must be %s",
                   index + 1, called_name(call), what);
    return holds;
}

bool glsl_require_access(Checker *checker, const Expr *call, bool reads, bool writes)
{
    const Expr *resource = call->operands[0];
    uint32_t qualifiers = origin_of(resource).qualifiers;
    const char *fault = NULL;
    if (reads && qualifiers & QUALIFIER_BIT(QUALIFIER_WRITE_ONLY))
        fault = "read a 'writeonly'";
    else if (writes && qualifiers & QUALIFIER_BIT(QUALIFIER_READ_ONLY))
        fault = "write a 'readonly'";
    if (fault)
        diag_error(checker->diags, resource->position, "'%s' cannot %s %s", called_name(call), fault,
                   resource->type->kind == TYPE_IMAGE ? "image" : "tensor");
    return !fault;
}
