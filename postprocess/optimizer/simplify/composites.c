/* composites.c: rules for structs, arrays and matrices. Vectors have theirs in vectors.c.
 */
#include "postprocess/optimizer/simplify/simplifier.h"

/* Limits that keep the work for one instruction constant. */
enum { MOST_INSERTS_PASSED = 64, MOST_ELEMENTS_REBUILT = 16 };

/* The literal indexes of an extract or insert, or some of them. */
typedef struct Path {
    const IrOperand *steps;
    uint32_t count;
} Path;

static Path path_of(const IrInst *inst)
{
    uint32_t first = inst->op == SpvOpCompositeInsert ? 2 : 1;
    return (Path){ inst->operands + first, inst->operand_count - first };
}

static Path path_after(Path path, uint32_t count)
{
    return (Path){ path.steps + count, path.count - count };
}

static uint32_t common_length(Path one, Path other)
{
    uint32_t length = 0;
    while (length < MIN(one.count, other.count) && one.steps[length].word == other.steps[length].word)
        length++;
    return length;
}

static bool starts_with(Path path, Path start)
{
    return common_length(path, start) == start.count;
}

/* An extract, or with an object an insert, at the two paths end to end. */
static IrInst *emit_at(Simplifier *simplifier, IrInst *type, IrInst *object, IrInst *composite, Path first,
                       Path second)
{
    if (!first.count && !second.count)
        return object ? object : composite;
    IrArgument *arguments =
        ARENA_ARRAY(simplifier->pass->scratch, IrArgument, 2 + first.count + second.count);
    uint32_t count = 0;
    if (object)
        arguments[count++] = IR_ID(object);
    arguments[count++] = IR_ID(composite);
    for (uint32_t i = 0; i < first.count + second.count; i++)
        arguments[count++] =
            IR_WORD(i < first.count ? first.steps[i].word : second.steps[i - first.count].word);
    return simplifier_emit(simplifier, object ? SpvOpCompositeInsert : SpvOpCompositeExtract, type, count,
                           arguments);
}

static IrInst *emit_extract(Simplifier *simplifier, IrInst *composite, Path path)
{
    return emit_at(simplifier, simplifier->inst->type, NULL, composite, path, (Path){ 0 });
}

/* An element that can be had without an instruction, or null. */
static IrInst *listed_element(IrModule *module, IrInst *composite, uint32_t index)
{
    if (index >= ir_element_count(composite->type))
        return NULL;
    switch (composite->op) {
    case SpvOpCompositeConstruct:
        return composite->type->op == SpvOpTypeVector ? NULL : ir_operand(composite, index);
    case SpvOpConstantComposite:
    case SpvOpSpecConstantComposite:
    case SpvOpConstantNull:
    case SpvOpUndef:
        return ir_constant_element(module, composite, index);
    default:
        return NULL;
    }
}

/* The composite before the latest inserts that are beside the path. */
static IrInst *skip_unrelated_inserts(IrInst *composite, Path path)
{
    IrInst *earlier = composite;
    for (uint32_t passed = 0; passed < MOST_INSERTS_PASSED; passed++) {
        if (earlier->op != SpvOpCompositeInsert || starts_with(path, path_of(earlier)) ||
            starts_with(path_of(earlier), path))
            return earlier;
        earlier = ir_operand(earlier, 1);
    }
    return composite;
}

static IrInst *type_at(IrInst *type, Path path)
{
    for (uint32_t i = 0; i < path.count; i++)
        type = ir_element_type(type, path.steps[i].word);
    return type;
}

IrInst *simplify_extract(Simplifier *simplifier, IrInst *inst)
{
    Path path = path_of(inst);
    IrInst *composite = ir_operand(inst, 0);
    if (!path.count)
        return NULL;
    /* The components of a shared vector stay extracts from it, where the rules for vectors see them. */
    bool is_vector = composite->type->op == SpvOpTypeVector;
    if (composite->op == SpvOpCompositeExtract && (!is_vector || has_one_use(composite))) {
        return by_rule(
            simplifier, "extract-twice",
            emit_at(simplifier, inst->type, NULL, ir_operand(composite, 0), path_of(composite), path));
    }
    if (is_vector)
        return simplify_component(simplifier, inst);

    composite = skip_unrelated_inserts(composite, path);
    IrInst *element = listed_element(simplifier->module, composite, path.steps[0].word);
    if (element)
        return by_rule(simplifier, "extract-element", emit_extract(simplifier, element, path_after(path, 1)));
    if (composite->op == SpvOpCompositeInsert && starts_with(path, path_of(composite))) {
        return by_rule(
            simplifier, "extract-inserted",
            emit_extract(simplifier, ir_operand(composite, 0), path_after(path, path_of(composite).count)));
    }
    if (composite->op == SpvOpTranspose && path.count == 2) {
        return by_rule(simplifier, "extract-transposed",
                       emit_at(simplifier, inst->type, NULL, ir_operand(composite, 0), path_after(path, 1),
                               (Path){ path.steps, 1 }));
    }
    if (composite->op == SpvOpCopyLogical && type_at(ir_operand(composite, 0)->type, path) == inst->type)
        composite = ir_operand(composite, 0);
    if (composite == ir_operand(inst, 0))
        return NULL;
    return by_rule(simplifier, "extract-at-source", emit_extract(simplifier, composite, path));
}

/* A construct in place of a run of inserts that leaves no element unknown. */
static IrInst *rebuild(Simplifier *simplifier, IrInst *inst)
{
    uint32_t count = ir_element_count(inst->type);
    if (!count || count > MOST_ELEMENTS_REBUILT)
        return NULL;
    IrArgument elements[MOST_ELEMENTS_REBUILT] = { 0 };
    IrInst *base = inst;
    for (uint32_t passed = 0;
         passed < 2 * count && base->op == SpvOpCompositeInsert && path_of(base).count == 1; passed++) {
        IrArgument *element = &elements[ir_word(base, 2) % count];
        if (!element->value)
            *element = ir_argument(base, 0);
        base = ir_operand(base, 1);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!elements[i].value && !(elements[i].value = listed_element(simplifier->module, base, i)))
            return NULL;
    }
    return simplifier_emit(simplifier, SpvOpCompositeConstruct, inst->type, count, elements);
}

static bool feeds_only_an_insert(const IrInst *inst)
{
    return has_one_use(inst) && inst->uses->user->op == SpvOpCompositeInsert && ir_use_index(inst->uses) == 1;
}

/* m[1][2] = x becomes an insert into the column. That costs nothing where a construct goes in exchange,
 * and pays where more inserts follow. */
static IrInst *insert_into_element(Simplifier *simplifier, IrInst *inst)
{
    Path path = path_of(inst);
    IrInst *composite = ir_operand(inst, 1);
    IrInst *element = listed_element(simplifier->module, composite, path.steps[0].word);
    bool pays = composite->block ? has_one_use(composite) : feeds_only_an_insert(inst);
    if (!element || !pays || ir_element_count(inst->type) > MOST_ELEMENTS_REBUILT)
        return NULL;
    element =
        emit_at(simplifier, element->type, ir_operand(inst, 0), element, path_after(path, 1), (Path){ 0 });
    return emit_at(simplifier, inst->type, element, composite, (Path){ path.steps, 1 }, (Path){ 0 });
}

IrInst *simplify_insert(Simplifier *simplifier, IrInst *inst)
{
    Path path = path_of(inst);
    IrInst *object = ir_operand(inst, 0);
    IrInst *composite = ir_operand(inst, 1);
    bool puts_back = object->op == SpvOpCompositeExtract && path_of(object).count == path.count &&
                     starts_with(path, path_of(object)) &&
                     ir_operand(object, 0) == skip_unrelated_inserts(composite, path);
    if (puts_back || object->op == SpvOpUndef)
        return by_rule(simplifier, "insert-nothing-new", composite);
    if (composite->op == SpvOpCompositeInsert && starts_with(path_of(composite), path)) {
        return by_rule(simplifier, "insert-over-insert",
                       emit_at(simplifier, inst->type, object, ir_operand(composite, 1), path, (Path){ 0 }));
    }
    if (path.count > 1)
        return by_rule(simplifier, "insert-into-element", insert_into_element(simplifier, inst));
    return by_rule(simplifier, "inserts-to-construct", rebuild(simplifier, inst));
}

/* Whether OpCopyLogical can turn one into the other. As deep as the types are. */
static bool match_logically(const IrInst *one, const IrInst *other)
{
    if (one == other)
        return true;
    if (one->op != other->op || one->operand_count != other->operand_count)
        return false;
    if (one->op == SpvOpTypeArray)
        return ir_operand(one, 1) == ir_operand(other, 1) &&
               match_logically(ir_operand(one, 0), ir_operand(other, 0));
    for (uint32_t i = 0; one->op == SpvOpTypeStruct && i < one->operand_count; i++) {
        if (!match_logically(ir_operand(one, i), ir_operand(other, i)))
            return false;
    }
    return one->op == SpvOpTypeStruct;
}

static IrInst *without_logical_copy(IrInst *value)
{
    return value->op == SpvOpCopyLogical ? ir_operand(value, 0) : value;
}

/* A composite that was taken apart only to be put together again. */
static IrInst *reassemble(Simplifier *simplifier, IrInst *inst)
{
    IrInst *first = without_logical_copy(ir_operand(inst, 0));
    if (first->op != SpvOpCompositeExtract || first->operand_count < 2)
        return NULL;
    IrInst *source = ir_operand(first, 0);
    Path path = { path_of(first).steps, path_of(first).count - 1 };
    for (uint32_t i = 0; i < inst->operand_count; i++) {
        IrInst *part = without_logical_copy(ir_operand(inst, i));
        if (part->op != SpvOpCompositeExtract || ir_operand(part, 0) != source ||
            part->operand_count != first->operand_count || !starts_with(path_of(part), path) ||
            path_of(part).steps[path.count].word != i)
            return NULL;
    }
    IrInst *type = type_at(source->type, path);
    bool can_copy = simplifier->module->target.spirv_version >= SPIRV_VERSION(1, 4);
    if (inst->operand_count != ir_element_count(type) ||
        !(type == inst->type || (can_copy && match_logically(type, inst->type))))
        return NULL;
    IrInst *whole = emit_at(simplifier, type, NULL, source, path, (Path){ 0 });
    return type == inst->type
               ? whole
               : simplifier_emit(simplifier, SpvOpCopyLogical, inst->type, IR_ARGUMENTS(IR_ID(whole)));
}

IrInst *simplify_construct(Simplifier *simplifier, IrInst *inst)
{
    IrInst *whole = inst->operand_count ? reassemble(simplifier, inst) : NULL;
    if (whole)
        return by_rule(simplifier, "reassemble", whole);
    if (inst->type->op == SpvOpTypeMatrix)
        return simplify_to_transpose(simplifier, inst);
    return inst->type->op == SpvOpTypeVector ? simplify_vector(simplifier, inst) : NULL;
}

IrInst *simplify_copy(Simplifier *simplifier, IrInst *inst)
{
    IrInst *source = ir_operand(inst, 0);
    IrInst *original = source->type == inst->type ? source : without_logical_copy(source);
    if (original->type == inst->type)
        return by_rule(simplifier, "copy", original);
    if (original == source)
        return NULL;
    return by_rule(simplifier, "copy-twice",
                   simplifier_emit(simplifier, SpvOpCopyLogical, inst->type, IR_ARGUMENTS(IR_ID(original))));
}
