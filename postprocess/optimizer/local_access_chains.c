/* local_access_chains.c: access a local variable only as a whole, so that it can become a value.
 *
 * Does:    Turns loads and stores through access chains into extracts and inserts, if it can do so for
 *          all of a variable's chains. Indexes must be constants, except the one that picks a component.
 *              %p = chain %v, 1;  store %p, %x    becomes    store %v, (insert %x, (load %v), 1)
 * Keeps:   Blocks and edges.
 */
#include "postprocess/optimizer/analysis/pointers.h"
#include "postprocess/optimizer/pass.h"

enum { MAX_PATH = 16 };

/* The way from a variable to a part of it. */
typedef struct Path {
    uint32_t length;
    uint32_t indexes[MAX_PATH];
    IrInst *type;      /* of what `indexes` select */
    IrInst *component; /* a last index into that vector, if it is not a constant */
} Path;

/* False if no extract can follow the chain. */
static bool extend(Path *path, const IrInst *chain)
{
    for (uint32_t i = 1; i < chain->operand_count; i++) {
        IrInst *index = ir_operand(chain, i);
        if (path->length < MAX_PATH && is_constant_index(path->type, index)) {
            path->indexes[path->length++] = (uint32_t)ir_constant_bits(index);
            path->type = ir_indexed_type(path->type, index);
        } else if (path->type->op == SpvOpTypeVector && !ir_is_constant(index)) {
            path->component = index;
        } else {
            return false;
        }
    }
    return chain->operand_count > 1;
}

/* Each level lengthens the path, which bounds the recursion. */
static bool can_convert(const IrInst *pointer, const Path *path)
{
    IR_FOR_EACH_USE (use, pointer) {
        if (is_loaded_from(use) || is_stored_to(use))
            continue;
        Path longer = *path;
        if (path->component || !ir_is_access_chain(use->user) || !extend(&longer, use->user) ||
            !can_convert(use->user, &longer))
            return false;
    }
    return true;
}

/* An extract from `whole`, or with a `part` an insert into it. The path must not be empty. */
static IrInst *follow(IrBuilder *builder, const Path *path, IrInst *whole, IrInst *part)
{
    IrArgument arguments[MAX_PATH + 2];
    uint32_t count = 0;
    if (part)
        arguments[count++] = IR_ID(part);
    arguments[count++] = IR_ID(whole);
    for (uint32_t i = 0; i < path->length; i++)
        arguments[count++] = IR_WORD(path->indexes[i]);
    return part ? ir_emit(builder, SpvOpCompositeInsert, whole->type, count, arguments)
                : ir_emit(builder, SpvOpCompositeExtract, path->type, count, arguments);
}

static void convert_load(IrInst *load, IrInst *variable, const Path *path)
{
    IrBuilder builder = ir_builder_replacing(load);
    IrInst *value = ir_load(&builder, variable);
    if (path->length)
        value = follow(&builder, path, value, NULL);
    if (path->component)
        value = ir_binary(&builder, SpvOpVectorExtractDynamic, load->type, value, path->component);
    ir_replace(load, value);
}

static void convert_store(IrInst *store, IrInst *variable, const Path *path)
{
    IrBuilder builder = ir_builder_before(store);
    builder.flags = variable->flags & IR_RELAXED_PRECISION;
    IrInst *whole = ir_load(&builder, variable), *value = ir_operand(store, 1);
    if (path->component) {
        IrInst *vector = path->length ? follow(&builder, path, whole, NULL) : whole;
        value = ir_emit_values(&builder, SpvOpVectorInsertDynamic, path->type,
                               IR_VALUES(vector, value, path->component));
    }
    if (path->length)
        value = follow(&builder, path, whole, value);
    ir_rewrite(store, SpvOpStore, IR_ARGUMENTS(IR_ID(variable), IR_ID(value)));
}

static void convert_chain(Pass *pass, IrInst *chain, IrInst *variable, Path path)
{
    extend(&path, chain);
    IR_FOR_EACH_USE (use, chain) {
        if (use->user->op == SpvOpLoad)
            convert_load(use->user, variable, &path);
        else if (use->user->op == SpvOpStore)
            convert_store(use->user, variable, &path);
        else
            convert_chain(pass, use->user, variable, path);
    }
    pass_remark(pass, REMARK_CHANGED, "whole-variable", chain, variable);
    ir_remove(chain);
}

PassResult local_access_chains_run(Pass *pass)
{
    bool changed = false;
    FOR_EACH_LOCAL (variable, pass->function) {
        if (!(variable->flags & IR_HAS_OTHER_USES) || !ir_element_count(ir_pointee(variable->type)))
            continue;
        Path path = { .type = ir_pointee(variable->type) };
        if (ir_is_opaque(path.type) || !can_convert(variable, &path))
            continue;
        IR_FOR_EACH_USE (use, variable) {
            if (ir_is_access_chain(use->user)) {
                convert_chain(pass, use->user, variable, path);
                changed = true;
            }
        }
    }
    return changed;
}
