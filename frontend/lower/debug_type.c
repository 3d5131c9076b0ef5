/* debug_type.c: describing types to a debugger. Sizes and offsets are in bits. */
#include "frontend/lower/debug_state.h"

enum { TAG_STRUCTURE = 1, FLAG_UNKNOWN_LAYOUT = 0x20000 };
/* Pointers are followed this far. */
enum { POINTER_DEPTH_LIMIT = 16 };

static const uint8_t ENCODINGS[DOMAIN_COUNT] = {
    [DOMAIN_BOOL] = 2, [DOMAIN_FLOAT] = 3, [DOMAIN_SIGNED] = 4, [DOMAIN_UNSIGNED] = 6
};

static DebugOperand bits(uint64_t bytes)
{
    return DEBUG_NUMBER((uint32_t)MIN(bytes * 8, UINT32_MAX));
}

static DebugOperand scalar_of(DebugLowering *debug, const Type *type)
{
    return debug_type(debug, type_scalar(type->table, (Scalar)type->scalar), (Layout){ 0 });
}

static DebugNode *describe_scalar(DebugLowering *debug, const Type *type)
{
    return debug_node(debug->module, DEBUG_TYPE_BASIC,
                      DEBUG_OPERANDS(debug_text(debug, type_name(type)), DEBUG_NUMBER(type_width(type)),
                                     DEBUG_NUMBER(ENCODINGS[type_domain(type)]), DEBUG_NUMBER(0)));
}

/* These follow the IR's types, so that a record's indexes mean the same in both. HLSL has vectors and
 * matrices that are something else in SPIR-V. */
static DebugNode *describe_numeric(DebugLowering *debug, Type *type)
{
    const IrInst *ir = lower_type(type);
    DebugOperand count = DEBUG_NUMBER(ir_element_count(ir));
    if (!count.number)
        return type->kind == TYPE_SCALAR ? describe_scalar(debug, type) : scalar_of(debug, type).node;
    if (ir->op == SpvOpTypeVector)
        return debug_node(debug->module, DEBUG_TYPE_VECTOR, DEBUG_OPERANDS(scalar_of(debug, type), count));
    DebugOperand operands[] = { debug_type(debug, type->element, (Layout){ 0 }), count,
                                DEBUG_GLOBAL(ir_constant_bool(debug->module, true)) };
    return ir->op == SpvOpTypeMatrix ? debug_node(debug->module, DEBUG_TYPE_MATRIX, 3, operands)
                                     : debug_node(debug->module, DEBUG_TYPE_ARRAY, 2, operands);
}

/* A length that specializes is given as its default, and one that is known only at run time as zero. */
static DebugNode *describe_array(DebugLowering *debug, Type *type, Layout layout)
{
    VEC(DebugOperand) operands = { 0 };
    DebugOperand element = debug_type(debug, type_innermost(type), layout);
    VEC_PUSH(debug->unit->arena, operands, element);
    for (; type->kind == TYPE_ARRAY; type = type->element)
        VEC_PUSH(debug->unit->arena, operands,
                 DEBUG_NUMBER(type->sizing == ARRAY_RUNTIME ? 0 : MAX(type->count, 1)));
    return debug_node(debug->module, DEBUG_TYPE_ARRAY, operands.count, operands.items);
}

static DebugNode *composite(DebugLowering *debug, const Type *type, const char *linkage_name,
                            DebugOperand size, uint32_t flags, uint32_t member_count,
                            const DebugOperand *members)
{
    DebugPlace place = debug_place(debug, type->position);
    DebugOperand head[] = { debug_text(debug, type_name(type)),
                            DEBUG_NUMBER(TAG_STRUCTURE),
                            place.source,
                            place.line,
                            place.column,
                            DEBUG_NODE(debug->compilation_unit),
                            debug_text(debug, linkage_name),
                            size,
                            DEBUG_NUMBER(DEBUG_FLAG_PUBLIC | flags) };
    DebugNode *node = debug_node(debug->module, DEBUG_TYPE_COMPOSITE, COUNT_OF(head) + member_count, NULL);
    memcpy(node->operands, head, sizeof head);
    for (uint32_t i = 0; i < member_count; i++)
        node->operands[COUNT_OF(head) + i] = members[i];
    return node;
}

/* The specification's form for a type whose inside cannot be seen. */
static DebugNode *describe_opaque(DebugLowering *debug, const Type *type)
{
    const char *linkage_name = arena_format(debug->unit->arena, "@%s", type_name(type));
    return composite(debug, type, linkage_name, debug_none(debug), DEBUG_FLAG_FORWARD, 0, NULL);
}

/* Outside of a buffer, members are given the offsets that they would have if they were packed. */
static DebugNode *describe_struct(DebugLowering *debug, Type *type, Layout layout)
{
    const LaidOut *laid_out = layout_of_aggregate(type, layout);
    DebugOperand *members = ARENA_ARRAY(debug->unit->arena, DebugOperand, type->count);
    for (uint32_t i = 0; i < type->count; i++) {
        const Member *member = &type->members[i];
        Layout inner = layout_within(laid_out->layout, &member->qualifiers);
        DebugOperand member_type = debug_type(debug, member->type, inner);
        DebugPlace place = debug_place(debug, member->position);
        members[i] = DEBUG_NODE(debug_node(
            debug->module, DEBUG_TYPE_MEMBER,
            DEBUG_OPERANDS(debug_text(debug, member->name ? member->name->text : ""), member_type,
                           place.source, place.line, place.column, bits(laid_out->offsets[i]),
                           bits(layout_extent(member->type, inner).size), DEBUG_NUMBER(DEBUG_FLAG_PUBLIC))));
    }
    return composite(debug, type, type_name(type), bits(laid_out->extent.size),
                     laid_out->layout.packing ? 0 : FLAG_UNKNOWN_LAYOUT, type->count, members);
}

static uint64_t key_of(const Type *type, Layout layout)
{
    bool depends_on_layout = type_is_aggregate(type) && !type->block;
    return map_key(type) << 4 | (depends_on_layout ? (uint32_t)layout.packing << 1 | layout.is_row_major : 0);
}

static DebugNode *pointer_to(DebugLowering *debug, const Type *type, DebugOperand target)
{
    return debug_node(debug->module, DEBUG_TYPE_POINTER,
                      DEBUG_OPERANDS(target, DEBUG_NUMBER(lower_storage_class(debug->unit, type->storage)),
                                     DEBUG_NUMBER(0)));
}

/* A forward reference would need an extension of the driver, so inside its own target a pointer leads to
 * a declaration of that without members. */
static DebugNode *describe_pointer(DebugLowering *debug, Type *type)
{
    DebugNode *declaration = pointer_to(debug, type, DEBUG_NODE(describe_opaque(debug, type->element)));
    if (debug->pointer_depth == POINTER_DEPTH_LIMIT)
        return declaration;
    declaration->is_optional = declaration->operands[0].node->is_optional = true;
    map_put(debug->unit->arena, &debug->types, key_of(type, (Layout){ 0 }), declaration);
    debug->pointer_depth++;
    DebugOperand target = debug_type(debug, type->element, (Layout){ 0 });
    debug->pointer_depth--;
    return pointer_to(debug, type, target);
}

DebugOperand debug_type(DebugLowering *debug, Type *type, Layout layout)
{
    DebugNode *node = map_get(&debug->types, key_of(type, layout));
    if (node)
        return DEBUG_NODE(node);
    node = type_is_numeric(type)        ? describe_numeric(debug, type)
           : type->kind == TYPE_ARRAY   ? describe_array(debug, type, layout)
           : type->kind == TYPE_STRUCT  ? describe_struct(debug, type, layout)
           : type->kind == TYPE_POINTER ? describe_pointer(debug, type)
                                        : describe_opaque(debug, type);
    map_put(debug->unit->arena, &debug->types, key_of(type, layout), node);
    return DEBUG_NODE(node);
}
