/* signature.c: finds a built-in function's rows, and makes overloads and calls from them. */
#include "frontend/intrinsics/built_in.h"

static bool is_named(const BuiltIn *row, const Name *name)
{
    return row->name_length == name->length && row->name[0] == name->text[0] && name_is(name, row->name);
}

static bool has_prefix(const char *text, const char *prefix)
{
    while (*prefix && *prefix == *text)
        prefix++, text++;
    return !*prefix;
}

BuiltInTable built_in_find(const BuiltInTable *const *tables, const Name *name)
{
    for (; *tables; tables++) {
        if (!has_prefix(name->text, (*tables)->prefix))
            continue;
        const BuiltIn *row = (*tables)->rows, *end = row + (*tables)->count;
        while (row < end && !is_named(row, name))
            row++;
        BuiltInTable found = { .rows = row };
        while (row + found.count < end && is_named(row + found.count, name))
            found.count++;
        if (found.count)
            return found;
    }
    return (BuiltInTable){ 0 };
}

void built_in_suggest(const BuiltInTable *const *tables, Suggestion *suggestion)
{
    for (; *tables; tables++) {
        for (uint32_t i = 0; i < (*tables)->count; i++)
            suggestion_consider(suggestion, (*tables)->rows[i].name);
    }
}

uint32_t image_dimension_count(const Type *image)
{
    switch (image->image.dimension) {
    case SpvDim1D:
    case SpvDimBuffer:
        return 1;
    case SpvDim3D:
    case SpvDimCube:
        return 3;
    default:
        return 2;
    }
}

uint32_t image_coordinate_count(const Type *image)
{
    /* A storage cube counts its faces and layers together. */
    if (image->image.dimension == SpvDimCube && image->image.is_storage)
        return 3;
    return image_dimension_count(image) + image->image.is_arrayed;
}

uint32_t image_size_count(const Type *image)
{
    return image_dimension_count(image) - (image->image.dimension == SpvDimCube) + image->image.is_arrayed;
}

bool image_has_levels(const Type *image)
{
    return image->image.dimension <= SpvDimCube && !image->image.is_multisampled && !image->image.is_storage;
}

static uint32_t image_form(ImageShape shape)
{
    switch (shape.dimension) {
    case SpvDim1D:
        return shape.is_arrayed ? FORM_1D_ARRAY : FORM_1D;
    case SpvDim2D:
        if (shape.is_multisampled)
            return shape.is_arrayed ? FORM_MULTISAMPLED_ARRAY : FORM_MULTISAMPLED;
        return shape.is_arrayed ? FORM_2D_ARRAY : FORM_2D;
    case SpvDim3D:
        return FORM_3D;
    case SpvDimCube:
        return shape.is_arrayed ? FORM_CUBE_ARRAY : FORM_CUBE;
    case SpvDimRect:
        return FORM_RECTANGLE;
    case SpvDimBuffer:
        return FORM_BUFFER;
    case SpvDimSubpassData:
        return shape.is_multisampled ? FORM_MULTISAMPLED_SUBPASS : FORM_SUBPASS;
    default:
        return FORM_ATTACHMENT;
    }
}

bool built_in_takes_form(const BuiltIn *row, const Type *type)
{
    switch (type->kind) {
    case TYPE_SCALAR:
        return row->forms & FORM_SCALAR;
    case TYPE_VECTOR:
        return row->forms & FORM_VECTOR;
    case TYPE_MATRIX:
        return row->forms & (FORM_MATRIX | (type->count == type->element->count ? FORM_SQUARE_MATRIX : 0));
    case TYPE_COOPERATIVE:
        return row->forms & FORM_VECTOR && type->ir->op == SpvOpTypeVectorIdEXT;
    case TYPE_IMAGE:
        return row->forms & (type->image.is_storage ? USE_STORAGE : USE_TEXTURE) &&
               row->forms & image_form(type->image);
    case TYPE_SAMPLED_IMAGE:
        return row->forms & USE_COMBINED &&
               row->forms & image_form(type->image) << (type->image.depth == 1 ? FORM_SHADOW_SHIFT : 0);
    default:
        return false;
    }
}

static Scalar scalar_with(Domain domain, uint32_t width)
{
    uint32_t scalar = 0;
    while (SCALARS[scalar].domain != domain || SCALARS[scalar].width != width)
        scalar++;
    return (Scalar)scalar;
}

static Scalar scalar_of_slot(Slot slot, const Type *generic)
{
    switch (slot_scalar(slot)) {
    case SCALAR_OF_T:
        return (Scalar)generic->scalar;
    case SCALAR_SIGNED_T:
        return scalar_with(DOMAIN_SIGNED, type_width(generic));
    case SCALAR_UNSIGNED_T:
        return scalar_with(DOMAIN_UNSIGNED, type_width(generic));
    case SCALAR_FLOAT_T:
        return scalar_with(DOMAIN_FLOAT, type_width(generic));
    case SCALAR_WIDENED_T:
        return scalar_with(type_domain(generic), MAX(type_width(generic), 32));
    default:
        return (Scalar)(slot_scalar(slot) - SCALAR_FIXED);
    }
}

static Type *numeric_type_of_slot(TypeTable *types, const Overload *overload, Slot slot, const Expr *argument)
{
    Type *generic = overload->generic;
    Scalar scalar = scalar_of_slot(slot, generic);
    switch (slot_shape(slot)) {
    case SHAPE_OF_ARGUMENT:
        if (argument && argument->type->kind == generic->kind)
            return type_with_scalar(argument->type, scalar);
        return generic;
    case SHAPE_OF_T:
        return scalar == generic->scalar ? generic : type_with_scalar(generic, scalar);
    case SHAPE_TRANSPOSED_T:
        return type_matrix(types, scalar, generic->element->count, generic->count);
    case SHAPE_OUTER_PRODUCT:
        return type_matrix(types, scalar, overload->parameters[1].type->count, generic->count);
    case SHAPE_AFFINE:
        return type_matrix(types, scalar, 4, 3);
    default:
        return type_vector(types, scalar, slot_shape(slot));
    }
}

static Type *type_of_slot(Checker *checker, const Overload *overload, Slot slot, const Expr *argument,
                          RoleType *role_type)
{
    switch (slot_shape(slot)) {
    case SHAPE_BY_ROLE:
        return role_type(checker, overload, slot, argument);
    case SHAPE_ANY:
        return argument ? argument->type : checker->types->void_type;
    case SHAPE_VOID:
        return checker->types->void_type;
    default: {
        Type *type = numeric_type_of_slot(checker->types, overload, slot, argument);
        return slot_length(slot) ? type_array(type, slot_length(slot)) : type;
    }
    }
}

static uint32_t qualifiers_of_slot(Slot slot)
{
    if (slot & SLOT_POINTER)
        return QUALIFIER_BIT(QUALIFIER_BY_REFERENCE);
    if (slot & SLOT_IN_OUT)
        return QUALIFIER_BIT(QUALIFIER_IN) | QUALIFIER_BIT(QUALIFIER_OUT);
    return slot & SLOT_OUT ? QUALIFIER_BIT(QUALIFIER_OUT) : 0;
}

Candidate built_in_candidate(Checker *checker, const BuiltIn *row, Type *generic, ExprVec arguments,
                             RoleType *role_type)
{
    uint32_t room = 0;
    while (row->parameters[room])
        room++;
    room = MAX(room, arguments.count);

    Overload *overload = ARENA_NEW(checker->arena, Overload);
    overload->intrinsic = (Intrinsic){ .lower = lower_built_in, .is_pure = row->flags & BUILT_IN_PURE };
    overload->row = row;
    overload->generic = generic;
    overload->slots = ARENA_ARRAY(checker->arena, Slot, room);
    overload->parameters = ARENA_ARRAY(checker->arena, Parameter, room);

    uint32_t count = 0;
    for (const Slot *slot = row->parameters; *slot; slot += !(*slot & SLOT_REPEATED)) {
        const Expr *argument = count < arguments.count ? arguments.items[count] : NULL;
        if (!argument && *slot & (SLOT_OPTIONAL | SLOT_REPEATED))
            break;
        Type *type = type_of_slot(checker, overload, *slot, argument, role_type);
        if (type) {
            overload->slots[count] = *slot;
            overload->parameters[count++] = (Parameter){ type, qualifiers_of_slot(*slot) };
        }
    }
    return (Candidate){ .result = type_of_slot(checker, overload, row->result, NULL, role_type),
                        .parameters = overload->parameters,
                        .count = count,
                        .intrinsic = &overload->intrinsic };
}

static Fit argument_fit(Checker *checker, Slot slot, const Type *parameter, const Type *argument)
{
    if (parameter == argument || type_equal(parameter, argument))
        return parameter->kind == TYPE_VOID ? FIT_NONE : FIT_EXACT;
    int (*cost)(Checker *, const Type *, const Type *) = checker->rules->conversion_cost;
    bool fails = slot & SLOT_POINTER ||
                 (!(slot & SLOT_OUT) && cost(checker, argument, parameter) == CONVERSION_NONE) ||
                 (slot & (SLOT_OUT | SLOT_IN_OUT) && cost(checker, parameter, argument) == CONVERSION_NONE);
    return fails ? FIT_NONE : FIT_CONVERTED;
}

Fit built_in_fit(Checker *checker, const Candidate *candidate, ExprVec arguments)
{
    const Overload *overload = (const Overload *)candidate->intrinsic;
    Fit worst = candidate->count == arguments.count ? FIT_EXACT : FIT_NONE;
    for (uint32_t i = 0; i < arguments.count && worst; i++) {
        Fit fit =
            argument_fit(checker, overload->slots[i], overload->parameters[i].type, arguments.items[i]->type);
        worst = MIN(worst, fit);
    }
    return worst;
}

Expr **operand_with_role(Expr *call, uint32_t role)
{
    for (uint32_t i = 0; i < call->count; i++) {
        if (slot_role(overload_of(call)->slots[i]) == role)
            return &call->operands[i];
    }
    return NULL;
}

static bool check_operand(Checker *checker, Expr *call, uint32_t index)
{
    const Overload *overload = overload_of(call);
    Slot slot = overload->slots[index];
    Expr *operand = call->operands[index];
    if (slot & SLOT_CONSTANT && operand->kind != EXPR_CONSTANT) {
        diag_error(checker->diags, operand->position, "argument %u of '%s' must be a constant expression",
                   index + 1, overload->row->name);
        return false;
    }
    if (slot & SLOT_KNOWN && !expr_is_known(operand)) {
        diag_error(checker->diags, operand->position,
                   "argument %u of '%s' cannot be a specialization constant", index + 1, overload->row->name);
        return false;
    }
    return !(slot & SLOT_WRITTEN) || require_writable(checker, operand);
}

/* A result of T's scalar is as precise as the operands, or as the image that it comes from. */
static uint8_t result_precision(const Expr *call)
{
    const BuiltIn *row = overload_of(call)->row;
    bool is_generic = slot_scalar(row->result) == SCALAR_OF_T && slot_role(row->result) != ROLE_SIZE;
    if (!call->precision || type_is_bool(call->type))
        return PRECISION_NONE;
    if (!is_generic || row->flags & BUILT_IN_HIGH_PRECISION)
        return PRECISION_HIGH;
    return slot_role(row->parameters[0]) == ROLE_IMAGE ? call->operands[0]->precision : call->precision;
}

Expr *built_in_call(Checker *checker, const Candidate *candidate, SourcePosition position, ExprVec arguments)
{
    Expr *call = make_call(checker, candidate, position, arguments);
    if (candidate->function || call->kind != EXPR_INTRINSIC || expr_is_error(call))
        return call;
    for (uint32_t i = 0; i < call->count; i++) {
        if (!check_operand(checker, call, i))
            return make_error(checker, position);
    }
    call->precision = result_precision(call);
    const BuiltIn *row = overload_of(call)->row;
    return row->check ? row->check(checker, call) : call;
}

Expr *built_in_check_printf(Checker *checker, Expr *call)
{
    if (call->operands[0]->type->kind != TYPE_STRING)
        return fail_at(checker, call->operands[0]->position, "the format of '%s' must be a string literal",
                       overload_of(call)->row->name);
    for (uint32_t i = 1; i < call->count; i++) {
        Type *type = call->operands[i]->type;
        if (!type_is_numeric(type) && type->kind != TYPE_POINTER)
            return fail_at(checker, call->operands[i]->position, "'%s' cannot print '%s'",
                           overload_of(call)->row->name, type_name(type));
    }
    return call;
}
