/* scalar_replacement.c: split local structs, arrays and matrices into a variable for each element.
 *
 * Does:    Splits a variable that is accessed in parts, if each of those is named by a constant, and then
 *          tries the parts. An element that nothing names gets no variable.
 *              %p = chain %s, 1;  store %p, %x    becomes    store %s_1, %x
 * Keeps:   Blocks and edges. A size or an index that is a specialization constant keeps the variable whole.
 */
#include "postprocess/optimizer/analysis/pointers.h"
#include "postprocess/optimizer/pass.h"

#include <stdlib.h>

/* The most is what one OpCompositeConstruct can hold. */
enum { DEFAULT_LIMIT = 256, MAX_LIMIT = 65000 };

typedef struct Splitter {
    Pass *pass;
    uint32_t limit;
    IrInstVec pending;

    IrInst *variable;
    IrInst **parts;
} Splitter;

static bool has_parts(const Splitter *splitter, const IrInst *type)
{
    uint32_t count = ir_element_count(type);
    return type->op != SpvOpTypeVector && count > 0 && count <= splitter->limit;
}

static bool should_split(const Splitter *splitter, const IrInst *variable)
{
    const IrInst *type = ir_pointee(variable->type);
    if (!has_parts(splitter, type))
        return false;
    bool is_worth_it = ir_is_opaque(type) && type->op == SpvOpTypeStruct;
    IR_FOR_EACH_USE (use, variable) {
        const IrInst *user = use->user;
        if (ir_is_access_chain(user) && user->operand_count > 1 &&
            is_constant_index(type, ir_operand(user, 1)))
            is_worth_it = true;
        else if (!is_loaded_from(use) && !is_stored_to(use))
            return false;
    }
    return is_worth_it;
}

static IrInst *part_of(Splitter *splitter, uint32_t element)
{
    IrInst **part = &splitter->parts[element];
    if (!*part) {
        *part = ir_split_off_variable(splitter->variable, element);
        VEC_PUSH(splitter->pass->scratch, splitter->pending, *part);
    }
    return *part;
}

static void split_chain(Splitter *splitter, IrInst *chain)
{
    IrInst *part = part_of(splitter, (uint32_t)ir_constant_bits(ir_operand(chain, 1)));
    uint32_t count = chain->operand_count - 1;
    if (count == 1) {
        ir_replace(chain, part);
        return;
    }
    IrArgument *arguments = ARENA_ARRAY(splitter->pass->scratch, IrArgument, count);
    arguments[0] = IR_ID(part);
    for (uint32_t i = 1; i < count; i++)
        arguments[i] = ir_argument(chain, i + 1);
    ir_rewrite(chain, (SpvOp)chain->op, count, arguments);
}

static void split_load(Splitter *splitter, IrInst *load, uint32_t count)
{
    IrBuilder builder = ir_builder_replacing(load);
    IrArgument *elements = ARENA_ARRAY(splitter->pass->scratch, IrArgument, count);
    for (uint32_t i = 0; i < count; i++)
        elements[i] = IR_ID(ir_load(&builder, part_of(splitter, i)));
    ir_rewrite(load, SpvOpCompositeConstruct, count, elements);
}

static void split_store(const Splitter *splitter, IrInst *store, uint32_t count)
{
    IrBuilder builder = ir_builder_before(store);
    for (uint32_t i = 0; i < count; i++) {
        if (splitter->parts[i])
            ir_store(&builder, splitter->parts[i], ir_extract(&builder, ir_operand(store, 1), i));
    }
    ir_remove(store);
}

static void split(Splitter *splitter, IrInst *variable)
{
    pass_remark(splitter->pass, REMARK_CHANGED, "split", variable, NULL);
    uint32_t count = ir_element_count(ir_pointee(variable->type));
    splitter->variable = variable;
    splitter->parts = ARENA_ARRAY(splitter->pass->scratch, IrInst *, count);
    IR_FOR_EACH_USE (use, variable) {
        if (ir_is_access_chain(use->user))
            split_chain(splitter, use->user);
        else if (use->user->op == SpvOpLoad)
            split_load(splitter, use->user, count);
    }
    /* Now it is known which parts there are. */
    IR_FOR_EACH_USE (use, variable)
        split_store(splitter, use->user, count);
    ir_remove(variable);
}

static uint32_t limit_of(const Pass *pass)
{
    const char *digits = pass->argument;
    if (!digits)
        return pass->policy->is_legalizing ? MAX_LIMIT : DEFAULT_LIMIT;
    if (!*digits || digits[strspn(digits, "0123456789")])
        diag_fatal(pass->diags, 0, "'--scalar-replacement' takes a number of elements, not '%s'", digits);
    unsigned long limit = strtoul(digits, NULL, 10);
    return limit == 0 || limit > MAX_LIMIT ? MAX_LIMIT : (uint32_t)limit;
}

PassResult scalar_replacement_run(Pass *pass)
{
    Splitter splitter = { pass, limit_of(pass) };
    /* The first comes off the stack first. */
    IR_WALK (IrInst, variable, pass->function->first->last_leading, previous) {
        if (variable->op == SpvOpVariable && has_parts(&splitter, ir_pointee(variable->type)))
            VEC_PUSH(pass->scratch, splitter.pending, variable);
    }
    bool changed = false;
    while (splitter.pending.count) {
        IrInst *variable = VEC_POP(splitter.pending);
        if (should_split(&splitter, variable)) {
            split(&splitter, variable);
            changed = true;
        }
    }
    return changed;
}
