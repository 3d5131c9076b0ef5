/* values.c: keeping records on their values, or on the surviving parts of those. */
#include "spirv_builder/debug/records.h"

#include "spirv_builder/links.h"

/* How many instructions a search for a part looks through. */
enum { SEARCH_LIMIT = 32 };

bool debug_path_append(DebugPath *path, uint32_t index)
{
    if (path->count == DEBUG_PATH_LIMIT)
        return false;
    path->indexes[path->count++] = index;
    return true;
}

/* A value, and the indexes into it that are still to be resolved. The next one is last. */
typedef struct Selection {
    IrInst *value;
    uint32_t count;
    uint32_t indexes[2 * DEBUG_PATH_LIMIT];
} Selection;

/* The operands of a vector's constructor may be vectors. */
static IrInst *select_constituent(Selection *selection, const IrInst *composite)
{
    uint32_t *index = &selection->indexes[selection->count - 1];
    IR_FOR_EACH_OPERAND (operand, composite) {
        bool is_spread = composite->type->op == SpvOpTypeVector && operand->type->op == SpvOpTypeVector;
        uint32_t size = is_spread ? ir_component_count(operand->type) : 1;
        if (*index < size) {
            selection->count -= !is_spread;
            return operand;
        }
        *index -= size;
    }
    return NULL;
}

static IrInst *select_inserted(Selection *selection, const IrInst *insert)
{
    uint32_t depth = insert->operand_count - 2;
    for (uint32_t i = 0; i < depth; i++) {
        if (i == selection->count)
            return NULL;
        if (ir_word(insert, 2 + i) != selection->indexes[selection->count - 1 - i])
            return ir_operand(insert, 1);
    }
    selection->count -= depth;
    return ir_operand(insert, 0);
}

static IrInst *select_shuffled(Selection *selection, const IrInst *shuffle)
{
    uint32_t *index = &selection->indexes[selection->count - 1];
    if (*index >= shuffle->operand_count - 2 || ir_word(shuffle, 2 + *index) == UINT32_MAX)
        return NULL;
    uint32_t first_size = ir_component_count(ir_operand(shuffle, 0)->type);
    *index = ir_word(shuffle, 2 + *index);
    if (*index < first_size)
        return ir_operand(shuffle, 0);
    *index -= first_size;
    return ir_operand(shuffle, 1);
}

static IrInst *select_extracted(Selection *selection, const IrInst *extract)
{
    if (selection->count + extract->operand_count - 1 > COUNT_OF(selection->indexes))
        return NULL;
    for (uint32_t i = extract->operand_count - 1; i > 0; i--)
        selection->indexes[selection->count++] = ir_word(extract, i);
    return ir_operand(extract, 0);
}

static IrInst *step_into(Selection *selection)
{
    const IrInst *value = selection->value;
    switch (value->op) {
    case SpvOpConstantComposite:
    case SpvOpSpecConstantComposite:
    case SpvOpCompositeConstruct:
        return select_constituent(selection, value);
    case SpvOpCompositeInsert:
        return select_inserted(selection, value);
    case SpvOpVectorShuffle:
        return select_shuffled(selection, value);
    case SpvOpCompositeExtract:
        return select_extracted(selection, value);
    case SpvOpCopyObject:
    case SpvOpCopyLogical:
        return ir_operand(value, 0);
    default:
        return NULL;
    }
}

/* An instruction near the start of the composite's uses that extracts just this part. */
static IrInst *find_extract(const Selection *selection)
{
    uint32_t looked = 0;
    if (!selection->value->block)
        return NULL;
    for (const IrOperand *use = selection->value->uses; use && looked++ < SEARCH_LIMIT; use = use->next_use) {
        bool matches =
            use->user->op == SpvOpCompositeExtract && use->user->operand_count == selection->count + 1;
        for (uint32_t i = 0; matches && i < selection->count; i++)
            matches = ir_word(use->user, 1 + i) == selection->indexes[selection->count - 1 - i];
        if (matches)
            return use->user;
    }
    return NULL;
}

static IrInst *resolve(Selection *selection)
{
    for (uint32_t steps = 0; selection->count && steps < SEARCH_LIMIT; steps++) {
        Selection before = *selection;
        selection->value = step_into(selection);
        if (!selection->value)
            return find_extract(&before);
    }
    return selection->count ? NULL : selection->value;
}

IrInst *find_part(IrInst *composite, const uint32_t *indexes, uint32_t count)
{
    Selection selection = { composite };
    while (count)
        selection.indexes[selection.count++] = indexes[--count];
    return resolve(&selection);
}

/* Puts a record for one element straight after `whole`. False if the path has no room. */
static bool add_element(IrRecord *whole, IrInst *composite, uint32_t index, uint16_t budget)
{
    IrRecord *record = record_like(whole, RECORD_VALUE, whole->module->arena);
    if (!debug_path_append(&record->part, index))
        return false;
    record->type = ir_element_type(composite->type, index);
    record->budget = budget;
    record->leading_count = 0;
    record_insert_after(whole, record);
    record_bind(record, find_part(composite, &index, 1));
    return true;
}

static void take_apart(IrRecord *record, IrInst *composite)
{
    uint32_t count = record->leading_count ? record->leading_count : ir_element_count(composite->type);
    if (!count || count > record->budget || record->part.count == DEBUG_PATH_LIMIT)
        return;
    for (uint32_t i = count; i-- > 0;)
        add_element(record, composite, i, (uint16_t)(record->budget / count));
    record->kind = RECORD_DROPPED;
}

/* The variable holds the old composite, and then at once the inserted part. */
static void take_insert_apart(IrRecord *record, const IrInst *insert)
{
    IrRecord *part = record_like(record, RECORD_VALUE, record->module->arena);
    for (uint32_t i = 2; i < insert->operand_count; i++) {
        if (!debug_path_append(&part->part, ir_word(insert, i)))
            return;
    }
    part->budget = record->budget / 8;
    record->budget -= part->budget;
    record_insert_after(record, part);
    record_bind(part, ir_operand(insert, 0));
    record_bind(record, ir_operand(insert, 1));
}

/* A store to some components of a vector leaves the others in place. */
static void take_shuffle_apart(IrRecord *record, IrInst *shuffle)
{
    uint32_t count = ir_component_count(shuffle->type), in_place = 0;
    for (uint32_t i = 0; i < count; i++)
        in_place += ir_word(shuffle, 2 + i) == i;
    if (!in_place || ir_operand(shuffle, 0)->type != shuffle->type ||
        record->part.count == DEBUG_PATH_LIMIT) {
        take_apart(record, shuffle);
        return;
    }
    record->budget /= 2;
    for (uint32_t i = count; i-- > 0;) {
        if (ir_word(shuffle, 2 + i) != i)
            add_element(record, shuffle, i, (uint16_t)(record->budget / count));
    }
    record_bind(record, ir_operand(shuffle, 0));
}

/* An operand that is a vector whose first `count` components are those of `inst`, or null. */
static IrInst *vector_that_leads_alike(const IrInst *inst, uint32_t count)
{
    IrInst *vector = inst->operand_count ? ir_operand(inst, inst->op == SpvOpCompositeInsert) : NULL;
    if (!vector || !vector->type || vector->type->op != SpvOpTypeVector ||
        ir_component_count(vector->type) < count)
        return NULL;
    bool is_alike = inst->op == SpvOpVectorShuffle ||
                    (inst->op == SpvOpCompositeExtract && ir_word(inst, 1) == 0) ||
                    (inst->op == SpvOpCompositeInsert && ir_word(inst, 2) >= count) ||
                    (inst->op == SpvOpCompositeConstruct && inst->type->op == SpvOpTypeVector);
    for (uint32_t i = 0; i < count && inst->op == SpvOpVectorShuffle; i++)
        is_alike &= ir_word(inst, 2 + i) == i;
    return is_alike ? vector : NULL;
}

/* No instruction can name some components of a vector. But a debugger takes as many as the variable has,
 * so after `vec3 rgb = texel.rgb` the texel itself will do. */
static bool salvage_leading(IrRecord *record, IrInst *removed)
{
    uint32_t count = record->leading_count ? record->leading_count : ir_component_count(removed->type);
    IrInst *vector = record->part.count ? NULL : vector_that_leads_alike(removed, count);
    if (vector) {
        record->leading_count = (uint8_t)count;
        record_bind(record, vector);
    } else if (record->leading_count == 1) {
        record->leading_count = 0;
        record_bind(record, find_part(removed, &(uint32_t){ 0 }, 1));
    } else if (record->leading_count) {
        take_apart(record, removed);
    } else {
        return false;
    }
    return true;
}

/* A debugger takes the signedness from the variable's own type. */
static IrInst *equal_value(const IrInst *inst)
{
    if (inst->op == SpvOpCopyObject || inst->op == SpvOpCopyLogical || ir_only_changes_signedness(inst))
        return ir_operand(inst, 0);
    Selection selection = { 0 };
    selection.value = inst->op == SpvOpCompositeExtract ? select_extracted(&selection, inst) : NULL;
    return selection.value ? resolve(&selection) : NULL;
}

static void salvage(IrRecord *record, IrInst *removed)
{
    if (!record->budget || record->expression)
        return;
    record->budget--;
    IrInst *equal = equal_value(removed);
    if (equal)
        record_bind(record, equal);
    else if (salvage_leading(record, removed))
        return;
    else if (removed->op == SpvOpCompositeConstruct)
        take_apart(record, removed);
    else if (removed->op == SpvOpCompositeInsert)
        take_insert_apart(record, removed);
    else if (removed->op == SpvOpVectorShuffle)
        take_shuffle_apart(record, removed);
}

/* A declaration goes on the variable itself, where every store will find it. */
static IrInst *declared_storage(IrRecord *record, IrInst *pointer)
{
    DebugPath path;
    bool is_exact;
    IrInst *root = debug_pointer_root(pointer, &path, &is_exact);
    for (uint32_t i = 0; i < record->within.count; i++)
        is_exact = is_exact && debug_path_append(&path, record->within.indexes[i]);
    if (!is_exact || !root->block)
        return pointer;
    record->within = path;
    record->is_followed |= path.count > 0;
    return root;
}

/* Declarations keep their order, so a variable's own comes first. */
static void list_declaration(IrRecord *record, IrInst *storage)
{
    IrRecord **link = &extras_of(record->module, storage)->records_of;
    uint32_t count = 0;
    while (*link) {
        if ((*link)->kind == RECORD_DROPPED) {
            *link = (*link)->next_of_value;
        } else if (++count == DECLARATION_LIMIT) {
            record->kind = RECORD_DROPPED;
            return;
        } else {
            link = &(*link)->next_of_value;
        }
    }
    record->value = storage;
    record->next_of_value = NULL;
    *link = record;
}

static void list_value(IrRecord *record, IrInst *value)
{
    record->value = value;
    if (value->flags & IR_INTERNED)
        return;
    IrExtras *extras = extras_of(record->module, value);
    record->next_of_value = extras->records_of;
    extras->records_of = record;
}

void record_bind(IrRecord *record, IrInst *value)
{
    record->value = NULL;
    if (!value || record->kind == RECORD_DROPPED)
        return;
    if (!record->leading_count)
        record->type = value->type;
    if (record->kind == RECORD_DECLARATION)
        list_declaration(record, declared_storage(record, value));
    else if (ir_is_removed(value))
        salvage(record, value);
    else
        list_value(record, value);
}

void records_rebind(IrInst *old, IrInst *value)
{
    IrRecord *first = records_of(old);
    if (!first)
        return;
    old->extras->records_of = NULL;
    IR_WALK (IrRecord, record, first, next_of_value)
        record_bind(record, record->value ? value : NULL);
}

void records_lose_components(IrInst *vector, uint32_t kept_mask)
{
    IR_WALK (IrRecord, record, records_of(vector), next_of_value) {
        uint32_t count = record->leading_count ? record->leading_count : ir_component_count(vector->type);
        for (uint32_t i = count; i-- > 0 && record->value;) {
            if (!(kept_mask >> i & 1) && (count == 1 || !add_element(record, vector, i, 1)))
                record->value = NULL;
        }
    }
}
