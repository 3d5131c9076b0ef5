/* heaps.c: GL_EXT_descriptor_heap's arrays, and the blocks of GL_EXT_structured_descriptor_heap.
 *
 * A heap block has no variable and no SPIR-V type. Naming it gives a node that holds an offset into the heap,
 * and each member or index adds to that offset, until a descriptor is reached or data is read.
 */
#include "frontend/glsl/declarations/declarations.h"
#include "frontend/glsl/interface/interface.h"
#include "frontend/lower/heap.h"
#include "spirv_builder/evaluate.h"

static void use_heap(Glsl *glsl, SourcePosition position)
{
    if (!glsl_has_spirv(glsl, 2) || !glsl_is_for_vulkan(glsl))
        GLSL_ERROR(glsl, position,
                   "a descriptor heap needs Vulkan and SPIR-V 1.2: give --target-env=vulkan1.1");
    glsl->checker.unit->has_storage_buffer_class = true;
}

/* Without a variable to decorate, only the Vulkan memory model can say that an access is coherent. */
static void note_coherence(Glsl *glsl, uint32_t flags)
{
    glsl->uses_vulkan_memory_model |= coherence_scope(flags) != SpvScopeMax;
}

void glsl_admit_to_heap(Glsl *glsl, Variable *variable, const Specifiers *specifiers)
{
    Type *array = variable->type;
    if (array->kind != TYPE_ARRAY || array->sizing == ARRAY_SIZED || array->element->kind == TYPE_ARRAY) {
        GLSL_ERROR(glsl, variable->position, "a view of a descriptor heap must be an array without a size");
        return;
    }
    use_heap(glsl, variable->position);
    if (array->element->kind == TYPE_SAMPLED_IMAGE)
        GLSL_ERROR(glsl, variable->position,
                   "a descriptor heap holds textures and samplers apart, not a '%s'",
                   type_name(array->element));
    if (variable->qualifiers.settings_given & BINDING_SETTINGS)
        GLSL_ERROR(glsl, variable->position, "a view of a descriptor heap has no set or binding");
    if (!array->element->block)
        note_coherence(glsl, variable->qualifiers.flags);
    array->sizing = ARRAY_RUNTIME;
    variable->is_on_demand = true;
    variable->heap = ARENA_NEW(glsl->checker.arena, HeapView);
    variable->heap->stride = specifiers->descriptor_stride;
}

/* Layout. The driver chooses the sizes of descriptors, so these are specialization constants. */

typedef struct HeapExtent {
    IrInst *size;
    IrInst *mask;     /* the alignment, a power of two, less one */
    IrInst **offsets; /* of a struct's members */
} HeapExtent;

static IrInst *combine(IrModule *module, IrInst *left, SpvOp op, IrInst *right)
{
    IrArgument operands[] = { IR_WORD(op), IR_ID(left), IR_ID(right) };
    IrInst *type = ir_type_int(module, 32, false);
    if (ir_is_constant(left) && ir_is_constant(right))
        return ir_evaluate(module, IR_EVALUATE_ALWAYS, op, type, 2, operands + 1);
    return ir_intern(module, SpvOpSpecConstantOp, type, COUNT_OF(operands), operands);
}

static IrInst *round_up(IrModule *module, IrInst *offset, IrInst *mask)
{
    IrInst *high_bits = combine(module, mask, SpvOpBitwiseXor, ir_constant_uint(module, UINT32_MAX));
    return combine(module, combine(module, offset, SpvOpIAdd, mask), SpvOpBitwiseAnd, high_bits);
}

static HeapExtent extent_of(Type *type, uint32_t descriptor_size);

/* A member's `descriptor_size` is its alignment too, and is kept as that. */
static uint32_t descriptor_size_of(const Member *member)
{
    return member->qualifiers.settings[SETTING_ALIGN];
}

/* A buffer type is a pointer to its block. */
static IrInst *drivers_size(Type *descriptor)
{
    if (descriptor->kind == TYPE_POINTER)
        return heap_descriptor_size(descriptor->element, descriptor->storage);
    return heap_descriptor_size(descriptor, SpvStorageClassUniformConstant);
}

static HeapExtent place_members(const Type *structure)
{
    IrModule *module = structure->table->module;
    IrInst *zero = ir_constant_uint(module, 0);
    HeapExtent whole = { zero, zero, ARENA_ARRAY(structure->table->arena, IrInst *, structure->count) };
    for (uint32_t i = 0; i < structure->count; i++) {
        const Member *member = &structure->members[i];
        HeapExtent extent = extent_of(member->type, descriptor_size_of(member));
        if (has_setting(&member->qualifiers, SETTING_OFFSET))
            whole.offsets[i] = ir_constant_uint(module, member->qualifiers.settings[SETTING_OFFSET]);
        else
            whole.offsets[i] = i ? round_up(module, whole.size, extent.mask) : zero;
        whole.size = combine(module, whole.offsets[i], SpvOpIAdd, extent.size);
        whole.mask = combine(module, whole.mask, SpvOpBitwiseOr, extent.mask);
    }
    if (structure->contents & TYPE_HOLDS_OPAQUE)
        whole.size = round_up(module, whole.size, whole.mask);
    return whole;
}

static IrInst *stride_of(Type *array, uint32_t descriptor_size)
{
    HeapExtent element = extent_of(array->element, descriptor_size);
    if (array->contents & TYPE_HOLDS_OPAQUE)
        return element.size;
    return round_up(array->table->module, element.size, element.mask);
}

/* Data is laid out as in a block of `scalar` layout. A `descriptor_size` of zero is the driver's. */
static HeapExtent extent_of(Type *type, uint32_t descriptor_size)
{
    IrModule *module = type->table->module;
    if (type->kind == TYPE_STRUCT) {
        if (!type->details) {
            HeapExtent extent = place_members(type);
            type->details = arena_copy(type->table->arena, &extent, sizeof extent);
        }
        return *(const HeapExtent *)type->details;
    }
    if (!(type->contents & TYPE_HOLDS_OPAQUE)) {
        Extent extent = layout_extent(type, (Layout){ PACKING_SCALAR });
        return (HeapExtent){ ir_constant_uint(module, (uint32_t)extent.size),
                             ir_constant_uint(module, extent.alignment - 1) };
    }
    if (type->kind == TYPE_ARRAY) {
        HeapExtent element = extent_of(type->element, descriptor_size);
        IrInst *count =
            type->specialized_length ? type->specialized_length : ir_constant_uint(module, type->count);
        return (HeapExtent){ combine(module, element.size, SpvOpIMul, count), element.mask };
    }
    IrInst *size = descriptor_size ? ir_constant_uint(module, descriptor_size) : drivers_size(type);
    return (HeapExtent){ size, combine(module, size, SpvOpISub, ir_constant_uint(module, 1)) };
}

/* Access */

/* What is known of a part of a heap block. The node's operand is its offset. */
typedef struct HeapPart {
    Intrinsic intrinsic;
    HeapView *bytes;
    bool is_of_samplers;
    Layout layout;
    uint32_t flags, descriptor_size; /* from the members on the way */
} HeapPart;

static IrInst *lower_part(Lowering *lowering, const Expr *node)
{
    const HeapPart *part = (const HeapPart *)node->intrinsic;
    IrInst *offset = lower_value(lowering, node->operands[0]);
    if (!(node->type->contents &
          (TYPE_HOLDS_OPAQUE | TYPE_HOLDS_RUNTIME_ARRAY | TYPE_HOLDS_SPECIALIZED_ARRAY)))
        return heap_load(lowering, part->bytes, part->is_of_samplers, offset, node->type, part->layout);
    diag_fatal(lowering->unit->diags, node->position, "a '%s' cannot be read whole from a heap",
               type_name(node->type));
}

/* A descriptor is an element of a view like those that a shader declares, but indexed by bytes. */
static Expr *make_descriptor(Checker *checker, const HeapPart *part, Type *type, Expr *offset,
                             SourcePosition position)
{
    bool is_buffer = type->kind == TYPE_POINTER;
    Variable *view = ARENA_NEW(checker->arena, Variable);
    view->type = type_unsized_array(is_buffer ? type->element : type, ARRAY_RUNTIME);
    view->storage = is_buffer ? type->storage : SpvStorageClassUniformConstant;
    view->qualifiers.flags = part->flags;
    view->heap = part->bytes;
    return make_index(checker, make_variable(checker, view, position), offset, position);
}

static Expr *make_part(Checker *checker, HeapPart part, Type *type, Expr *offset, SourcePosition position)
{
    if (type->contents & TYPE_HOLDS_OPAQUE && !type_is_aggregate(type))
        return make_descriptor(checker, &part, type, offset, position);
    Expr *node = make_node(checker, EXPR_INTRINSIC, type, position, OPERANDS(offset));
    node->intrinsic = arena_copy(checker->arena, &part, sizeof part);
    node->flags |= EXPR_READS_VARIABLE | EXPR_NEEDS_GUARD;
    return node;
}

static Expr *compute(Checker *checker, Expr *left, TokenKind op, Expr *right)
{
    Expr *expr = make_node(checker, EXPR_BINARY, left->type, left->position, OPERANDS(left, right));
    expr->op = (uint8_t)op;
    expr->precision = PRECISION_HIGH;
    return expr;
}

Expr *glsl_select_in_heap(Glsl *glsl, Expr *selection)
{
    Checker *checker = &glsl->checker;
    if ((selection->kind != EXPR_MEMBER && selection->kind != EXPR_INDEX) || expr_is_error(selection))
        return selection;
    const Expr *whole = selection->operands[0];
    if (whole->kind != EXPR_INTRINSIC || whole->intrinsic->lower != lower_part ||
        !type_is_aggregate(whole->type))
        return selection;

    HeapPart part = *(const HeapPart *)whole->intrinsic;
    Expr *start = whole->operands[0];
    Expr *step;
    if (selection->kind == EXPR_MEMBER) {
        const Member *member = &whole->type->members[selection->member];
        part.layout = layout_within(part.layout, &member->qualifiers);
        part.flags |= member->qualifiers.flags;
        part.descriptor_size = descriptor_size_of(member);
        step = make_constant(checker, start->type, extent_of(whole->type, 0).offsets[selection->member], 0);
    } else {
        step = compute(checker, make_conversion(checker, selection->operands[1], start->type), TOKEN_STAR,
                       make_constant(checker, start->type, stride_of(whole->type, part.descriptor_size), 0));
    }
    Expr *selected = make_part(checker, part, selection->type, compute(checker, start, TOKEN_PLUS, step),
                               selection->position);
    selected->precision = selection->precision;
    return selected;
}

Expr *glsl_heap_value(Glsl *glsl, const Symbol *symbol, SourcePosition position)
{
    Checker *checker = &glsl->checker;
    const Expr *declared = symbol->details;
    Expr *block = make_part(checker, *(const HeapPart *)declared->intrinsic, declared->type,
                            declared->operands[0], position);
    if (symbol->kind == SYMBOL_HEAP_BLOCK)
        return block;
    return glsl_select_in_heap(glsl, make_member(checker, block, symbol->member, position));
}

/* Declarations */

/* The first type in it that this heap cannot hold, or null. */
static const Type *find_misfit(Type *type, SpvStorageClass heap)
{
    type = type_innermost(type);
    for (uint32_t i = 0; type->kind == TYPE_STRUCT && i < type->count; i++) {
        const Type *misfit = find_misfit(type->members[i].type, heap);
        if (misfit)
            return misfit;
    }
    if (type->kind == TYPE_STRUCT || type_is_numeric(type) || type->contents == TYPE_HOLDS_POINTER ||
        type_is_error(type))
        return NULL;
    bool is_resource = type->kind == TYPE_POINTER ||
                       (type->kind == TYPE_IMAGE && type->image.dimension <= SpvDimBuffer) ||
                       (type->kind == TYPE_SPIRV && type->ir->op == SpvOpTypeAccelerationStructureKHR);
    return (heap == STORAGE_SAMPLER_HEAP ? type->kind == TYPE_SAMPLER : is_resource) ? NULL : type;
}

void glsl_admit_heap_member(Glsl *glsl, Member *member, const Specifiers *specifiers, SpvStorageClass heap)
{
    const Type *held = type_innermost(member->type);
    bool is_descriptor = held->contents & TYPE_HOLDS_OPAQUE && held->kind != TYPE_STRUCT;
    bool is_image = held->kind == TYPE_IMAGE && held->image.is_storage;
    Allowed allowed = { .flags = MEMORY_QUALIFIERS,
                        .settings =
                            SETTING_BIT(SETTING_OFFSET) | (is_image ? SETTING_BIT(SETTING_IMAGE_FORMAT) : 0),
                        .marks = is_descriptor ? MARK_DESCRIPTOR_SIZE : 0,
                        .has_storage = held->kind == TYPE_POINTER && held->storage == specifiers->storage,
                        .has_order = true };
    glsl_vet_specifiers(glsl, specifiers, allowed, "this member of a heap");
    const Type *misfit = find_misfit(member->type, heap);
    if (misfit)
        GLSL_ERROR(glsl, member->position, "a '%s' block cannot hold a '%s'", glsl_storage_name(heap),
                   type_name(misfit));
    if (is_image)
        member->type = glsl_apply_format(glsl, member->type, &member->qualifiers, member->position);
    if (!(held->contents & TYPE_HOLDS_OPAQUE) &&
        member->qualifiers.settings[SETTING_OFFSET] %
            layout_extent(member->type, (Layout){ PACKING_SCALAR }).alignment)
        GLSL_ERROR(glsl, member->position, "the offset of '%s' is not aligned", member->name->text);
    if (specifiers->descriptor_stride)
        set_setting(&member->qualifiers, SETTING_ALIGN, specifiers->descriptor_stride);
    note_coherence(glsl, member->qualifiers.flags);
}

static Expr *starting_offset(Glsl *glsl, const Specifiers *specifiers)
{
    Checker *checker = &glsl->checker;
    Type *uint_type = type_scalar(checker->types, SCALAR_UINT);
    if (!specifiers->heap_offset)
        return make_number(checker, uint_type, 0, specifiers->position);
    Expr *offset = specifiers->heap_offset;
    Origin origin = origin_of(offset);
    bool is_fixed = offset->kind == EXPR_CONSTANT || origin.storage == SpvStorageClassUniform ||
                    origin.storage == SpvStorageClassPushConstant || origin.storage == SpvStorageClassInput ||
                    origin.qualifiers & (QUALIFIER_BIT(QUALIFIER_CONST) | QUALIFIER_BIT(QUALIFIER_READ_ONLY));
    if (!expr_is_error(offset) && (!is_fixed || offset->flags & EXPR_HAS_EFFECTS))
        return fail_at(checker, offset->position,
                       "'heap_offset' must be a constant, or a variable that cannot be written");
    return convert_implicitly(checker, offset, uint_type, "in 'heap_offset'");
}

static Type *heap_block_type(Glsl *glsl, const Declaration *declaration, const Specifiers *specifiers)
{
    Type *type = type_new(glsl->checker.types, TYPE_STRUCT, declaration->name->text);
    type->position = declaration->position;
    glsl_check_members(glsl, type, declaration->members, specifiers);
    for (uint32_t i = 0; i < type->count; i++) {
        Member *member = &type->members[i];
        if (member->type->sizing == ARRAY_UNSIZED && i + 1 < type->count)
            GLSL_ERROR(glsl, member->position,
                       "only the last member of a heap block can be an array without a size");
        else if (member->type->sizing == ARRAY_UNSIZED)
            member->type = type_unsized_array(member->type->element, ARRAY_RUNTIME);
    }
    type_set_members(type, type->members, type->count);
    return type;
}

static Symbol *declare_part(Glsl *glsl, Name *name, int kind, SourcePosition position, const Expr *block)
{
    glsl_vet_name(glsl, name, position);
    Symbol *symbol = scope_declare(&glsl->checker, name, kind, position);
    symbol->details = block;
    return symbol;
}

void glsl_declare_heap_block(Glsl *glsl, const Declaration *declaration, const Specifiers *specifiers)
{
    Checker *checker = &glsl->checker;
    Allowed allowed = { .marks = MARK_HEAP_OFFSET, .has_storage = true, .has_order = true };
    glsl_vet_specifiers(glsl, specifiers, allowed, "a heap block");
    use_heap(glsl, declaration->position);
    HeapPart part = { .intrinsic = { lower_part },
                      .bytes =
                          arena_copy(checker->arena, &(HeapView){ HEAP_STRIDE_OF_BYTES }, sizeof(HeapView)),
                      .is_of_samplers = specifiers->storage == STORAGE_SAMPLER_HEAP,
                      .layout = layout_within((Layout){ PACKING_SCALAR }, &specifiers->qualifiers) };
    Type *type = heap_block_type(glsl, declaration, specifiers);
    Expr *offset = starting_offset(glsl, specifiers);
    if (expr_is_error(offset))
        offset = make_number(checker, type_scalar(checker->types, SCALAR_UINT), 0, 0);
    const Expr *block = make_part(checker, part, type, offset, declaration->position);

    const Declarator *instance = declaration->declarators;
    if (instance && (instance->sizes.count || instance->initializer))
        GLSL_ERROR(glsl, instance->position, "a heap block cannot be an array, or have an initializer");
    if (instance)
        declare_part(glsl, instance->name, SYMBOL_HEAP_BLOCK, instance->position, block);
    for (uint32_t i = 0; !instance && i < type->count; i++)
        declare_part(glsl, type->members[i].name, SYMBOL_HEAP_MEMBER, type->members[i].position, block)
            ->member = i;
}
