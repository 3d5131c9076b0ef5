/* coalesce_variables.c: let a local variable and its copy be one.
 *
 * Arguments are copied in and out. For an array that stays in memory, inlining leaves both copies behind.
 *
 * Does:    Uses the original in place of a copy, if nothing can tell: either neither of them changes while
 *          the copy is in use, or the original is left alone until the copy is copied back.
 *              b = a;  b[i] += x;  a = b;    becomes    a[i] += x;
 * Assumes: Variables that can be values are values already.
 * Keeps:   Blocks and edges.
 */
#include "postprocess/optimizer/analysis/pointers.h"
#include "postprocess/optimizer/pass.h"

/* One original may have very many copies. This many steps for each instruction keep the pass linear. */
enum { EFFORT = 16 };

typedef struct Coalescer {
    Pass *pass;
    const Cfg *cfg;
    int64_t effort;
    IrInstVec pointers, accesses;
} Coalescer;

/* Instructions are numbered in order, so the stretch in which a copy is in use is a range of indexes. */
typedef struct Copy {
    IrInst *variable, *original;
    IrInst *copy_in, *last_access;
    bool is_changed;
} Copy;

/* The loads and stores. False if the variable has any other use. */
static bool gather_accesses(Coalescer *coalescer, IrInst *variable)
{
    Arena *scratch = coalescer->pass->scratch;
    coalescer->accesses.count = 0;
    find_derived_pointers(variable, &coalescer->pointers, scratch);
    VEC_FOR_EACH (IrInst *, pointer, coalescer->pointers) {
        IR_FOR_EACH_USE (use, *pointer) {
            coalescer->effort--;
            if (is_loaded_from(use) || is_stored_to(use))
                VEC_PUSH(scratch, coalescer->accesses, use->user);
            else if (!ir_is_access_chain(use->user))
                return false;
        }
    }
    return true;
}

/* The variable that a store copies as a whole, or null. */
static IrInst *copied_variable(const IrInst *store)
{
    const IrInst *load = ir_operand(store, 1);
    bool is_copy = load->op == SpvOpLoad && load->block == store->block &&
                   is_variable_in(ir_operand(load, 0), SpvStorageClassFunction);
    return is_copy ? ir_operand(load, 0) : NULL;
}

static bool describe_copy(Coalescer *coalescer, Copy *copy)
{
    if (!gather_accesses(coalescer, copy->variable))
        return false;
    copy->last_access = copy->copy_in;
    VEC_FOR_EACH (IrInst *, at, coalescer->accesses) {
        IrInst *access = *at;
        if (access->index < copy->copy_in->index ||
            !cfg_dominates(coalescer->cfg, copy->copy_in->block, access->block))
            return false;
        copy->is_changed |= access->op == SpvOpStore && access != copy->copy_in;
        if (access->index > copy->last_access->index)
            copy->last_access = access;
    }
    return true;
}

/* Whether `original` is stored to, or with `counts_loads` accessed, after the copy is taken and before `end`.
 */
static bool is_original_used(Coalescer *coalescer, const Copy *copy, uint32_t end, bool counts_loads)
{
    uint32_t start = ir_operand(copy->copy_in, 1)->index;
    if (!gather_accesses(coalescer, copy->original))
        return true;
    VEC_FOR_EACH (IrInst *, access, coalescer->accesses) {
        if ((*access)->index > start && (*access)->index < end &&
            (counts_loads || (*access)->op == SpvOpStore))
            return true;
    }
    return false;
}

/* A loop that the copy was not made in may come round to the last access again. */
static uint32_t end_of_use(const Cfg *cfg, const Copy *copy)
{
    uint32_t end = copy->last_access->index;
    for (const IrBlock *loop = cfg_repeating_loop(cfg, copy->last_access->block);
         loop && loop->index > copy->copy_in->block->index; loop = cfg_node(cfg, loop)->loop)
        end = loop->merge->label.index;
    return end;
}

/* Whether each run from `first` that goes on at all comes to `last`, and only once. */
static bool always_leads_to(Coalescer *coalescer, const IrBlock *first, IrBlock *last)
{
    const IrBlock *loop = cfg_repeating_loop(coalescer->cfg, last);
    for (const IrBlock *block = first; block != last; block = block->next) {
        coalescer->effort--;
        IR_FOR_EACH_SUCCESSOR (successor, block) {
            if (successor->index <= first->index || successor->index > last->index)
                return false;
        }
    }
    return !loop || loop->index <= first->index;
}

/* Null if the last access is anything else. */
static IrInst *copy_back_of(const Copy *copy)
{
    const IrOperand *use = copy->last_access->uses;
    if (!use || use->next_use || use->user->op != SpvOpStore)
        return NULL;
    IrInst *store = use->user;
    return ir_operand(store, 0) == copy->original && copied_variable(store) == copy->variable ? store : NULL;
}

static bool coalesce(Coalescer *coalescer, IrInst *copy_in)
{
    Copy copy = { ir_operand(copy_in, 0), copied_variable(copy_in), copy_in };
    if (!copy.original || copy.original == copy.variable || copy.original->type != copy.variable->type ||
        (copy.original->flags ^ copy.variable->flags) & IR_DECORATION_FLAGS ||
        !describe_copy(coalescer, &copy))
        return false;

    IrInst *copy_back = copy.is_changed ? copy_back_of(&copy) : NULL;
    if (copy.is_changed ? !copy_back || !always_leads_to(coalescer, copy_in->block, copy_back->block) ||
                              is_original_used(coalescer, &copy, copy_back->index, true)
                        : is_original_used(coalescer, &copy, end_of_use(coalescer->cfg, &copy), false))
        return false;

    pass_remark(coalescer->pass, REMARK_CHANGED, copy_back ? "copied-back" : "never-changed", copy.variable,
                copy.original);
    ir_remove(copy_in);
    if (copy_back) {
        ir_remove(copy_back);
        ir_replace(copy.variable, copy.original);
        return true;
    }
    /* The two are equal only for a while, so the one does not stand for the other. */
    IR_FOR_EACH_USE (use, copy.variable)
        ir_set_operand(use->user, 0, copy.original);
    ir_remove(copy.variable);
    return true;
}

PassResult coalesce_variables_run(Pass *pass)
{
    IrInstVec copies = { 0 };
    FOR_EACH_LOCAL (variable, pass->function) {
        IR_FOR_EACH_USE (use, variable) {
            if (is_stored_to(use) && copied_variable(use->user))
                VEC_PUSH(pass->scratch, copies, use->user);
        }
    }
    if (!copies.count)
        return PASS_UNCHANGED;

    ir_renumber_values(pass->function);
    Coalescer coalescer = { pass, pass_cfg(pass), (int64_t)pass->function->value_count * EFFORT };
    bool changed = false;
    VEC_FOR_EACH (IrInst *, store, copies) {
        if (coalescer.effort > 0 && !ir_is_removed(*store))
            changed |= coalesce(&coalescer, *store);
    }
    return changed;
}
