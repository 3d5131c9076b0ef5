#include "frontend/type.h"

#include "support/text.h"

const ScalarInfo SCALARS[SCALAR_COUNT] = {
    [SCALAR_BOOL] = { DOMAIN_BOOL, 32 },
    [SCALAR_INT8] = { DOMAIN_SIGNED, 8 },
    [SCALAR_UINT8] = { DOMAIN_UNSIGNED, 8 },
    [SCALAR_INT16] = { DOMAIN_SIGNED, 16 },
    [SCALAR_UINT16] = { DOMAIN_UNSIGNED, 16 },
    [SCALAR_INT] = { DOMAIN_SIGNED, 32 },
    [SCALAR_UINT] = { DOMAIN_UNSIGNED, 32 },
    [SCALAR_INT64] = { DOMAIN_SIGNED, 64 },
    [SCALAR_UINT64] = { DOMAIN_UNSIGNED, 64 },
    [SCALAR_HALF] = { DOMAIN_FLOAT, 16, FLOAT_HALF },
    [SCALAR_FLOAT] = { DOMAIN_FLOAT, 32, FLOAT_SINGLE },
    [SCALAR_DOUBLE] = { DOMAIN_FLOAT, 64, FLOAT_DOUBLE },
    [SCALAR_BFLOAT] = { DOMAIN_FLOAT, 16, FLOAT_BRAIN },
    [SCALAR_E4M3] = { DOMAIN_FLOAT, 8, FLOAT_E4M3 },
    [SCALAR_E5M2] = { DOMAIN_FLOAT, 8, FLOAT_E5M2 },
    [SCALAR_PLAIN_HALF] = { DOMAIN_FLOAT, 32, FLOAT_SINGLE },
    [SCALAR_MIN_INT] = { DOMAIN_SIGNED, 32, .is_relaxed = true },
    [SCALAR_MIN_UINT] = { DOMAIN_UNSIGNED, 32, .is_relaxed = true },
    [SCALAR_MIN_FLOAT] = { DOMAIN_FLOAT, 32, FLOAT_SINGLE, true },
};

Type *type_new(TypeTable *table, TypeKind kind, const char *name)
{
    Type *type = ARENA_NEW(table->arena, Type);
    type->kind = (uint8_t)kind;
    type->table = table;
    type->name = name;
    return type;
}

void type_table_init(TypeTable *table, Arena *arena, IrModule *module)
{
    *table = (TypeTable){ .arena = arena, .module = module };
    table->error = type_new(table, TYPE_ERROR, "<error>");
    table->void_type = type_new(table, TYPE_VOID, "void");
    table->string = type_new(table, TYPE_STRING, "string");
}

Type *type_scalar(TypeTable *table, Scalar scalar)
{
    Type *type = table->scalars[scalar];
    if (!type) {
        type = table->scalars[scalar] = type_new(table, TYPE_SCALAR, NULL);
        type->scalar = (uint8_t)scalar;
        type->count = 1;
        type->contents = TYPE_HOLDS(scalar);
    }
    return type;
}

typedef struct Shape {
    TypeKind kind;
    Type *element;
    uint32_t count; /* a pointer's storage class */
} Shape;

static bool has_shape(const void *object, const void *wanted)
{
    const Type *type = object;
    const Shape *shape = wanted;
    return type->kind == shape->kind && type->element == shape->element && type->count == shape->count;
}

static Type *intern_shape(Shape shape)
{
    TypeTable *table = shape.element->table;
    uint64_t hash = map_key(shape.element) + shape.count;
    Type *type = map_find(&table->shapes, hash, has_shape, &shape);
    if (!type) {
        type = type_new(table, shape.kind, NULL);
        type->element = shape.element;
        type->count = shape.count;
        type->scalar = shape.element->scalar;
        type->contents = shape.element->contents | (shape.kind == TYPE_MATRIX ? TYPE_HOLDS_MATRIX : 0);
        map_add(table->arena, &table->shapes, hash, type);
    }
    return type;
}

Type *type_true_vector(TypeTable *table, Scalar scalar, uint32_t count)
{
    return intern_shape((Shape){ TYPE_VECTOR, type_scalar(table, scalar), count });
}

Type *type_vector(TypeTable *table, Scalar scalar, uint32_t count)
{
    return count == 1 ? type_scalar(table, scalar) : type_true_vector(table, scalar, count);
}

Type *type_matrix(TypeTable *table, Scalar scalar, uint32_t columns, uint32_t rows)
{
    return intern_shape((Shape){ TYPE_MATRIX, type_true_vector(table, scalar, rows), columns });
}

Type *type_pointer(Type *target, SpvStorageClass storage)
{
    Type *type = intern_shape((Shape){ TYPE_POINTER, target, storage });
    type->storage = storage;
    type->contents = storage == SpvStorageClassPhysicalStorageBuffer ? TYPE_HOLDS_POINTER : TYPE_HOLDS_OPAQUE;
    return type;
}

Type *type_cooperative(TypeTable *table, Scalar scalar, IrInst *ir)
{
    Type *type = type_new(table, TYPE_COOPERATIVE, NULL);
    type->scalar = (uint8_t)scalar;
    type->element = type_scalar(table, scalar);
    type->contents = TYPE_HOLDS(scalar) | TYPE_HOLDS_COOPERATIVE;
    const IrInst *length = ir->op == SpvOpTypeVectorIdEXT ? ir_operand(ir, 1) : NULL;
    if (length && (length->op == SpvOpConstant || length->op == SpvOpSpecConstant))
        type->count = ir_word(length, 0);
    type->ir = ir;
    return type;
}

Type *type_array(Type *element, uint32_t count)
{
    if (type_is_error(element))
        return element;
    Type *type = type_new(element->table, TYPE_ARRAY, NULL);
    type->element = element;
    type->count = count;
    type->depth = (uint16_t)(element->depth + 1);
    type->contents = element->contents | TYPE_HOLDS_ARRAY;
    return type;
}

Type *type_unsized_array(Type *element, ArraySizing sizing)
{
    Type *type = type_array(element, 0);
    if (!type_is_error(type)) {
        type->sizing = (uint8_t)sizing;
        type->contents |= sizing == ARRAY_RUNTIME ? TYPE_HOLDS_RUNTIME_ARRAY : 0;
    }
    return type;
}

Type *type_specialized_array(Type *element, IrInst *length, uint32_t default_count)
{
    Type *type = type_array(element, default_count);
    if (!type_is_error(type)) {
        type->specialized_length = length;
        type->contents |= TYPE_HOLDS_SPECIALIZED_ARRAY;
    }
    return type;
}

void type_set_members(Type *structure, Member *members, uint32_t count)
{
    structure->members = members;
    structure->count = count;
    structure->contents = TYPE_HOLDS_STRUCT;
    structure->nested_members = count;
    for (uint32_t i = 0; i < count; i++) {
        structure->contents |= members[i].type->contents;
        structure->nested_members += type_innermost(members[i].type)->nested_members;
        structure->depth = (uint16_t)MAX(structure->depth, members[i].type->depth + 1);
    }
}

Type *type_image(TypeTable *table, TypeKind kind, Scalar scalar, ImageShape shape)
{
    Type *type = type_new(table, kind, NULL);
    type->scalar = (uint8_t)scalar;
    type->image = shape;
    type->contents = TYPE_HOLDS_OPAQUE;
    return type;
}

Type *type_spirv(TypeTable *table, const char *name, IrInst *ir)
{
    Type *type = type_new(table, TYPE_SPIRV, name);
    type->contents = TYPE_HOLDS_OPAQUE;
    type->ir = ir;
    return type;
}

static Type *cooperative_with_scalar(Type *type, Scalar scalar)
{
    IrModule *module = type->table->module;
    IrArgument *operands = ARENA_ARRAY(type->table->arena, IrArgument, type->ir->operand_count);
    for (uint32_t i = 1; i < type->ir->operand_count; i++)
        operands[i] = ir_argument(type->ir, i);
    operands[0] = IR_ID(scalar_ir_type(module, scalar));
    IrInst *ir = ir_intern(module, (SpvOp)type->ir->op, NULL, type->ir->operand_count, operands);
    return type_cooperative(type->table, scalar, ir);
}

Type *type_with_scalar(Type *type, Scalar scalar)
{
    if (!type_has_scalar(type) || type->scalar == scalar)
        return type;
    if (type->kind == TYPE_SCALAR)
        return type_scalar(type->table, scalar);
    if (type->kind == TYPE_COOPERATIVE)
        return cooperative_with_scalar(type, scalar);
    return intern_shape((Shape){ type->kind, type_with_scalar(type->element, scalar), type->count });
}

Type *type_with_innermost(Type *type, Type *innermost)
{
    if (type->kind != TYPE_ARRAY)
        return innermost;
    Type *element = type_with_innermost(type->element, innermost);
    if (type->sizing != ARRAY_SIZED)
        return type_unsized_array(element, (ArraySizing)type->sizing);
    if (type->specialized_length)
        return type_specialized_array(element, type->specialized_length, type->count);
    return type_array(element, type->count);
}

IrInst *scalar_ir_type(IrModule *module, Scalar scalar)
{
    ScalarInfo info = SCALARS[scalar];
    if (info.domain == DOMAIN_BOOL)
        return ir_type_bool(module);
    if (info.domain == DOMAIN_FLOAT)
        return ir_type_float(module, (FloatFormat)info.float_format);
    return ir_type_int(module, info.width, info.domain == DOMAIN_SIGNED);
}

static bool images_equal(const Type *a, const Type *b)
{
    ImageShape x = a->image;
    ImageShape y = b->image;
    return a->scalar == b->scalar && a->element == b->element && x.dimension == y.dimension &&
           x.depth == y.depth && x.is_arrayed == y.is_arrayed && x.is_multisampled == y.is_multisampled &&
           x.is_storage == y.is_storage;
}

bool type_equal(const Type *a, const Type *b)
{
    for (; a != b && a->kind == TYPE_ARRAY && b->kind == TYPE_ARRAY; a = a->element, b = b->element) {
        if (a->sizing != b->sizing || a->count != b->count || a->specialized_length != b->specialized_length)
            return false;
    }
    if (a == b || a->kind != b->kind)
        return a == b;
    if (a->kind == TYPE_COOPERATIVE || a->kind == TYPE_SPIRV)
        return a->ir == b->ir;
    return a->kind >= TYPE_IMAGE && a->kind <= TYPE_SAMPLED_IMAGE && images_equal(a, b);
}

const char *type_name(const Type *type)
{
    if (type->name)
        return type->name;
    if (type->kind == TYPE_POINTER)
        return type_name(type->element);
    if (type->kind != TYPE_ARRAY)
        return type->table->spell(type);

    Text text = { .arena = type->table->arena };
    text_add(&text, type_name(type_innermost(type->element)));
    for (; type->kind == TYPE_ARRAY; type = type->element) {
        if (type->sizing != ARRAY_SIZED)
            text_add(&text, "[]");
        else
            text_format(&text, type->specialized_length ? "[%u, specialized]" : "[%u]", type->count);
    }
    return text_string(&text);
}

/* A large struct gets an index when it is first searched, so that naming each of its members is linear. */
static const Member *find_in_index(const Type *structure, const Name *name)
{
    TypeTable *table = structure->table;
    Map *index = map_get(&table->member_indexes, map_key(structure->members));
    if (!index) {
        index = ARENA_NEW(table->arena, Map);
        map_put(table->arena, &table->member_indexes, map_key(structure->members), index);
        for (uint32_t i = structure->count; i--;)
            map_put(table->arena, index, map_key(structure->members[i].name), &structure->members[i]);
    }
    return map_get(index, map_key(name));
}

int32_t type_find_member(const Type *structure, const Name *name)
{
    enum { FEW_MEMBERS = 256 };
    const Member *indexed = structure->count > FEW_MEMBERS ? find_in_index(structure, name) : NULL;
    if (indexed)
        return (int32_t)(indexed - structure->members);
    for (uint32_t i = 0; i < structure->count; i++) {
        if (structure->members[i].name == name)
            return (int32_t)i;
    }
    return -1;
}

uint64_t type_leaf_count(const Type *type)
{
    if (type_has_parts(type) && type->kind != TYPE_STRUCT)
        return MIN(type->count * type_leaf_count(type->element), UINT32_MAX);
    if (type->kind != TYPE_STRUCT)
        return 1;
    uint64_t count = 0;
    for (uint32_t i = 0; i < type->count && count < UINT32_MAX; i++)
        count += type_leaf_count(type->members[i].type);
    return MIN(count, UINT32_MAX);
}
