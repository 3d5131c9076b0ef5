/* specialize.c: give specialization constants their values ahead of time.
 *
 * Does:    --set-spec-const-default-value="ID:VALUE ..." changes defaults. --freeze-spec-const makes each
 *          default the value for good. --fold-spec-const-op-composite, which freezing includes, evaluates
 *          the specialization constants that are computed from plain ones.
 * Keeps:   All code. -O afterwards removes what the values have made dead.
 */
#include "postprocess/optimizer/pass.h"
#include "spirv_builder/binary.h"
#include "spirv_builder/evaluate.h"

#include <errno.h>
#include <stdlib.h>

static bool is_settable(const IrInst *global)
{
    return global->op >= SpvOpSpecConstantTrue && global->op <= SpvOpSpecConstant;
}

/* Gives a scalar the value of a plain constant, as a specialization constant or not. */
static void take_value(IrInst *scalar, const IrInst *constant, bool stays_special)
{
    IrArgument words[2] = { 0 };
    for (uint32_t i = 0; i < constant->operand_count; i++)
        words[i] = ir_argument(constant, i);
    SpvOp op = (SpvOp)(constant->op + (stays_special ? SpvOpSpecConstant - SpvOpConstant : 0));
    ir_rewrite(scalar, op, constant->operand_count, words);
}

/* Decimal, or hexadecimal, in which any pattern of bits fits a signed type too. */
static bool parse_integer(const char *text, uint32_t width, bool is_signed, uint64_t *bits)
{
    bool is_negative = *text == '-';
    const char *digits = text + is_negative;
    bool is_hexadecimal = digits[0] == '0' && (digits[1] == 'x' || digits[1] == 'X');
    char *end = NULL;
    errno = 0;
    uint64_t magnitude = strtoull(digits, &end, is_hexadecimal ? 16 : 10);
    uint64_t greatest = low_bits(width);
    if (is_signed && (is_negative || !is_hexadecimal))
        greatest = greatest / 2 + is_negative;
    *bits = is_negative ? -magnitude : magnitude;
    return *digits >= '0' && *digits <= '9' && !*end && !errno && magnitude <= greatest &&
           (is_signed || !is_negative);
}

static bool parse_value(const char *text, IrInst *type, uint64_t *bits)
{
    if (type->op == SpvOpTypeFloat)
        return float_parse(text, strlen(text), ir_float_format(type), bits);
    if (type->op == SpvOpTypeInt)
        return parse_integer(text, ir_scalar_width(type), ir_word(type, 1), bits);
    *bits = strcmp(text, "true") == 0;
    return *bits || strcmp(text, "false") == 0 || parse_integer(text, 1, false, bits);
}

/* From ids to the text of their values. */
static bool parse_settings(Pass *pass, Map *settings)
{
    const char *spaces = " \t\r\n";
    const char *next = pass->argument ? pass->argument + strspn(pass->argument, spaces) : "";
    do {
        size_t length = strcspn(next, spaces);
        char *setting = arena_string(pass->scratch, next, length);
        char *colon = strchr(setting, ':');
        uint64_t id = 0;
        if (colon)
            *colon = '\0';
        if (!colon || !parse_integer(setting, 32, false, &id)) {
            diag_error(pass->diags, 0, "--%s takes pairs of the form ID:VALUE, not '%.*s'", pass->name,
                       (int)length, next);
            return false;
        }
        map_put(pass->scratch, settings, id, colon + 1);
        next += length + strspn(next + length, spaces);
    } while (*next);
    return true;
}

PassResult set_spec_defaults_run(Pass *pass)
{
    Map settings = { 0 };
    if (!parse_settings(pass, &settings))
        return PASS_UNCHANGED;
    bool changed = false;
    IR_FOR_EACH_GLOBAL (global, pass->module) {
        const IrDecoration *id = ir_find_decoration(global, IR_WHOLE, SpvDecorationSpecId);
        const char *text = id && is_settable(global) ? map_get(&settings, id->arguments[0].word) : NULL;
        uint64_t bits = 0;
        if (text && parse_value(text, global->type, &bits)) {
            take_value(global, ir_constant(pass->module, global->type, bits), true);
            changed = true;
        } else if (text) {
            diag_error(pass->diags, 0, "'%s' is not a value of the type of specialization constant %u", text,
                       id->arguments[0].word);
        }
    }
    return changed;
}

/* Execution modes and decorations name a constant without using it, so it is also changed where it stands. */
static void settle(IrInst *special, IrInst *constant)
{
    if (special->op == SpvOpSpecConstantComposite)
        special->op = SpvOpConstantComposite;
    else if (constant->op >= SpvOpConstantTrue && constant->op <= SpvOpConstant)
        take_value(special, constant, false);
    ir_replace_uses(special, constant);
}

static IrInst *evaluate_special(Pass *pass, const IrInst *special)
{
    uint32_t first = special->op == SpvOpSpecConstantOp;
    IrArgument *arguments = ARENA_ARRAY(pass->scratch, IrArgument, special->operand_count);
    for (uint32_t i = first; i < special->operand_count; i++)
        arguments[i - first] = ir_argument(special, i);
    SpvOp op = first ? (SpvOp)ir_word(special, 0) : SpvOpCompositeConstruct;
    if (!can_compute_in(pass->module, special->type))
        return NULL;
    return ir_evaluate(pass->module, IR_EVALUATE_IF_EXACT, op, special->type, special->operand_count - first,
                       arguments);
}

PassResult fold_spec_constants_run(Pass *pass)
{
    IrInstVec globals = ir_needed_globals(pass->module, pass->scratch);
    bool changed = false;
    VEC_FOR_EACH (IrInst *, global, globals) {
        bool is_computed =
            (*global)->op == SpvOpSpecConstantOp || (*global)->op == SpvOpSpecConstantComposite;
        IrInst *constant = is_computed ? evaluate_special(pass, *global) : NULL;
        if (constant) {
            settle(*global, constant);
            changed = true;
        }
    }
    return changed;
}

PassResult freeze_spec_constants_run(Pass *pass)
{
    bool changed = false;
    IR_FOR_EACH_GLOBAL (global, pass->module) {
        if (!is_settable(global))
            continue;
        IrDecoration *id = ir_find_decoration(global, IR_WHOLE, SpvDecorationSpecId);
        if (id)
            ir_remove_decoration(global, id);
        settle(global, ir_constant(pass->module, global->type, ir_constant_bits(global)));
        changed = true;
    }
    return fold_spec_constants_run(pass) | changed;
}
