/* variables.c: following a source variable when its storage is promoted, split, moved or removed.
 *
 * The first declaration of some storage is its owner's, and every store concerns it. A later one of another
 * frame is an alias: an inlined parameter that was passed that storage. Only the stores in its own frame
 * concern it, and it learns the value that it starts with from a load.
 */
#include "spirv_builder/debug/records.h"

#include "spirv_builder/links.h"

typedef struct Declarations {
    uint32_t count;
    IrRecord *items[DECLARATION_LIMIT];
} Declarations;

bool debug_path_starts_with(const DebugPath *path, const DebugPath *start)
{
    return start->count <= path->count &&
           memcmp(path->indexes, start->indexes, start->count * sizeof(uint32_t)) == 0;
}

static bool declare_alike(const IrRecord *a, const IrRecord *b)
{
    return a->variable == b->variable && a->frame == b->frame && a->part.count == b->part.count &&
           debug_path_starts_with(&a->part, &b->part) && a->within.count == b->within.count &&
           debug_path_starts_with(&a->within, &b->within);
}

static bool is_alias(const IrRecord *declaration)
{
    const IrRecord *owner = records_of(declaration->value);
    while (owner->kind == RECORD_DROPPED)
        owner = owner->next_of_value;
    return declaration->frame != owner->frame;
}

static bool declares_local(const IrRecord *record)
{
    return record->kind == RECORD_DECLARATION && !record->is_split &&
           record->variable->op == DEBUG_LOCAL_VARIABLE;
}

/* Those that code at the location concerns, each once: unrolling repeats them. */
static void find_declarations(Declarations *found, const IrInst *storage, IrLocation location)
{
    found->count = 0;
    IR_WALK (IrRecord, record, records_of(storage), next_of_value) {
        bool is_new = declares_local(record) && (!is_alias(record) || record_is_in_frame(record, location));
        for (uint32_t i = 0; i < found->count && is_new; i++)
            is_new = !declare_alike(record, found->items[i]);
        if (is_new)
            found->items[found->count++] = record;
    }
}

IrInst *debug_pointer_root(IrInst *pointer, DebugPath *path, bool *is_exact)
{
    /* The chains are met from the last index to the first, so each new index goes in front. */
    *path = (DebugPath){ 0 };
    *is_exact = true;
    for (; ir_derives_pointer(pointer); pointer = ir_operand(pointer, 0)) {
        for (uint32_t i = pointer->operand_count - 1; i > 0; i--) {
            const IrInst *index = ir_operand(pointer, i);
            *is_exact = *is_exact && index->op == SpvOpConstant && path->count < DEBUG_PATH_LIMIT;
            if (index->op != SpvOpConstant) {
                path->count = 0;
                continue;
            }
            path->count = MIN(path->count + 1, DEBUG_PATH_LIMIT);
            memmove(path->indexes + 1, path->indexes, (path->count - 1) * sizeof(uint32_t));
            path->indexes[0] = (uint32_t)ir_constant_bits(index);
        }
    }
    return pointer;
}

/* What a declared variable holds once the part `path` of its storage holds `value`, which may be null.
 * The record is not yet bound to its value. Null if the variable lives elsewhere in the storage. */
static IrRecord *assignment(const IrRecord *declaration, const DebugPath *path, IrInst *value, Arena *arena)
{
    const DebugPath *within = &declaration->within;
    if (!debug_path_starts_with(path, within) && !debug_path_starts_with(within, path))
        return NULL;
    IrRecord *record = record_like(declaration, RECORD_VALUE, arena);
    if (value && within->count > path->count)
        value = find_part(value, within->indexes + path->count, within->count - path->count);
    for (uint32_t i = within->count; i < path->count; i++) {
        if (!debug_path_append(&record->part, path->indexes[i]))
            value = NULL;
    }
    record->value = value;
    record->type = value ? value->type : NULL;
    return record;
}

static IrRecord *assignments_through(const IrInst *inst, IrInst *pointer, Arena *arena)
{
    DebugPath path;
    bool is_exact;
    Declarations declarations;
    find_declarations(&declarations, debug_pointer_root(pointer, &path, &is_exact), inst->location);
    IrInst *value = inst->op == SpvOpStore && is_exact ? ir_operand(inst, 1) : NULL;
    IrRecord *ring = NULL;
    for (uint32_t i = 0; i < declarations.count; i++) {
        IrRecord *record = declarations.items[i]->is_followed
                               ? assignment(declarations.items[i], &path, value, arena)
                               : NULL;
        if (record)
            record->location = inst->location;
        ring = records_join(ring, record);
    }
    return ring;
}

IrRecord *records_after_write(const IrInst *inst, Arena *arena)
{
    if (inst->op == SpvOpStore || inst->op == SpvOpCopyMemory)
        return assignments_through(inst, ir_operand(inst, 0), arena);
    IrRecord *ring = NULL;
    if (inst->op == SpvOpLoad || ir_derives_pointer(inst))
        return NULL;
    IR_FOR_EACH_OPERAND (operand, inst) {
        if (operand->type && operand->type->op == SpvOpTypePointer && operand->op != SpvOpFunction)
            ring = records_join(ring, assignments_through(inst, operand, arena));
    }
    return ring;
}

/* Binds each record of a ring that stands nowhere yet, and returns the ring. */
static IrRecord *bind_all(IrRecord *ring)
{
    /* Backwards, because binding may add records after the one bound. */
    for (IrRecord *record = ring ? ring->previous : NULL; record;
         record = record == ring ? NULL : record->previous)
        record_bind(record, record->value);
    return ring;
}

void records_retire_store(IrInst *store)
{
    DebugPath path;
    bool is_exact;
    IrInst *root = debug_pointer_root(ir_operand(store, 0), &path, &is_exact);
    if (!records_of(root))
        return;
    IR_WALK (IrRecord, record, records_of(root), next_of_value) {
        record->is_followed = true;
        /* No instruction can give a global a value, so it can only be shown as optimized out. */
        if (record->variable->op == DEBUG_GLOBAL_VARIABLE &&
            ir_storage_class(root->type) == SpvStorageClassPrivate)
            record->variable->is_out_of_date = true;
    }
    IrRecord *ring = bind_all(records_after_write(store, ir_module_of(store)->arena));
    records_put(store->block, store, records_join(records_take(store->block, store), ring));
}

void records_replace_load(IrInst *load, IrInst *value)
{
    Declarations declarations;
    find_declarations(&declarations, ir_operand(load, 0), load->location);
    for (uint32_t i = 0; i < declarations.count; i++) {
        IrRecord *declaration = declarations.items[i];
        if (!is_alias(declaration) || declaration->last_loaded == value ||
            declaration->value->op != SpvOpVariable)
            continue;
        declaration->last_loaded = value;
        declaration->is_followed = true;
        IrRecord *record = assignment(declaration, &(DebugPath){ 0 }, value, declaration->module->arena);
        record->location = load->location;
        records_put(load->block, load, records_join(records_take(load->block, load), bind_all(record)));
    }
}

/* Two variables of one function are equal only for a while, so the storage can speak for only one. */
void records_share_storage(IrInst *variable, const IrInst *other)
{
    IR_WALK (IrRecord, record, records_of(variable), next_of_value) {
        if (record->frame == records_of(other)->frame)
            record->kind = RECORD_DROPPED;
    }
}

void records_add_phi(IrInst *phi, IrInst *variable)
{
    IrInst *top = ir_first_ordinary(phi->block);
    Declarations declarations;
    find_declarations(&declarations, variable, top ? top->location : 0);
    for (uint32_t i = 0; i < declarations.count; i++) {
        IrRecord *record =
            assignment(declarations.items[i], &(DebugPath){ 0 }, phi, ir_module_of(phi)->arena);
        /* Paths may meet here that never reach the next line of the source, as an early return does. */
        record->location = 0;
        records_put(phi->block, top, bind_all(record));
    }
}

void records_split_variable(IrInst *variable, uint32_t element, IrInst *part)
{
    IR_WALK (IrRecord, whole, records_of(variable), next_of_value) {
        if (whole->kind != RECORD_DECLARATION || (whole->within.count && whole->within.indexes[0] != element))
            continue;
        IrRecord *record = record_like(whole, RECORD_DECLARATION, whole->module->arena);
        record->is_split = false;
        whole->is_split = true;
        if (whole->within.count)
            memmove(record->within.indexes, record->within.indexes + 1,
                    --record->within.count * sizeof(uint32_t));
        else if (!debug_path_append(&record->part, element))
            continue;
        record_insert_after(whole, record);
        record_bind(record, part);
    }
}

/* A local variable of the function, with the name, type and place of a global one or of a member. */
static DebugNode *make_local(IrModule *module, const DebugNode *model, DebugNode *function)
{
    DebugNode *local = debug_node(module, DEBUG_LOCAL_VARIABLE, DEBUG_VARIABLE_SCOPE + 2, NULL);
    memcpy(local->operands, model->operands, DEBUG_VARIABLE_SCOPE * sizeof(DebugOperand));
    local->operands[DEBUG_VARIABLE_SCOPE] = DEBUG_NODE(function);
    local->operands[DEBUG_VARIABLE_SCOPE + 1] = DEBUG_NUMBER(DEBUG_FLAG_LOCAL);
    return local;
}

void records_localize_variable(IrInst *global, IrInst *variable)
{
    IrBlock *entry = variable->block;
    IR_WALK (IrRecord, record, records_of(global), next_of_value) {
        if (record->variable->op != DEBUG_GLOBAL_VARIABLE)
            continue;
        if (!entry->function->description) {
            record->kind = RECORD_DROPPED;
            continue;
        }
        record->variable->is_optional = true;
        record->variable = make_local(record->module, record->variable, entry->function->description);
        records_put(entry, ir_first_ordinary(entry), record);
    }
    records_rebind(global, variable);
}

void records_localize_member(IrInst *global, uint32_t member, IrInst *variable)
{
    IrFunction *function = variable->block->function;
    const IrRecord *record = records_of(global);
    const DebugNode *block = record ? record->variable->operands[DEBUG_VARIABLE_TYPE].node : NULL;
    if (!function->description || !block || block->op != DEBUG_TYPE_COMPOSITE ||
        block->operand_count <= DEBUG_COMPOSITE_MEMBERS + member)
        return;
    const DebugNode *model = block->operands[DEBUG_COMPOSITE_MEMBERS + member].node;
    IrBuilder top = { function->module, function->first, ir_first_ordinary(function->first) };
    if (!model || model->op != DEBUG_TYPE_MEMBER || model->operand_count < DEBUG_VARIABLE_SCOPE)
        return;
    debug_declare(&top, make_local(function->module, model, function->description), variable);
}

/* The declarations stay listed on the variable, since its stores may be removed after it. */
void records_remove_variable(IrInst *variable)
{
    IR_WALK (IrRecord, declaration, records_of(variable), next_of_value) {
        if (!declares_local(declaration) || (!is_alias(declaration) && variable->operand_count < 2))
            continue;
        IrInst *initial = is_alias(declaration) ? NULL : ir_operand(variable, 1);
        record_insert_after(declaration, bind_all(assignment(declaration, &(DebugPath){ 0 }, initial,
                                                             declaration->module->arena)));
    }
}
