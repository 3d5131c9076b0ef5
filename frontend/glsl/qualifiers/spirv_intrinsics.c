/* spirv_intrinsics.c: GL_EXT_spirv_intrinsics, with which a shader spells out instructions, types,
 * decorations and execution modes by their numbers. Only instructions are checked. */
#include "frontend/glsl/qualifiers/specifiers.h"
#include "frontend/glsl/types/types.h"
#include "frontend/lower/lower.h"
#include "spirv_builder/grammar.h"

typedef struct Arguments {
    const char *set; /* of extended instructions */
    int64_t id;      /* -1 if none is given */
    ExprVec rest;    /* syntax */
} Arguments;

static int64_t read_number(Glsl *glsl, const Expr *syntax)
{
    int64_t value = 0;
    if (constant_integer(&glsl->checker, check_expression(&glsl->checker, syntax), false, "this argument",
                         &value) &&
        (value < 0 || value > UINT16_MAX))
        GLSL_ERROR(glsl, syntax->position, "SPIR-V has no such number");
    return value & UINT16_MAX;
}

static const char *read_string(Glsl *glsl, const Expr *syntax)
{
    if (syntax->kind == EXPR_LITERAL && syntax->token->kind == TOKEN_STRING)
        return read_quoted(&glsl->checker, syntax->token);
    GLSL_ERROR(glsl, syntax->position, "expected a string");
    return "";
}

/* Whether this build's grammar knows the number, without which no module can be written. */
static bool is_known(Glsl *glsl, SpvKind kind, int64_t value, SourcePosition position)
{
    if (!grammar_find(kind, (uint32_t)value))
        GLSL_ERROR(glsl, position, "this build's SPIRV-Headers have no %s %d",
                   kind == SpvKindOp ? "opcode" : grammar_kind_name(kind), (int)value);
    return grammar_find(kind, (uint32_t)value);
}

static void read_named(Glsl *glsl, const Expr *name, const Expr *value, Arguments *arguments)
{
    IrModule *module = glsl->checker.module;
    const char *text = name->kind == EXPR_NAME ? name->name->text : "";
    bool is_list = value->kind == EXPR_LIST;
    if (!is_list && strcmp(text, "id") == 0) {
        arguments->id = read_number(glsl, value);
    } else if (!is_list && strcmp(text, "set") == 0) {
        arguments->set = read_string(glsl, value);
    } else if (is_list && strcmp(text, "extensions") == 0) {
        for (uint32_t i = 0; i < value->count; i++) {
            const char *extension = read_string(glsl, value->operands[i]);
            ir_add_extension(module, arena_string(module->arena, extension, strlen(extension)));
        }
    } else if (is_list && strcmp(text, "capabilities") == 0) {
        for (uint32_t i = 0; i < value->count; i++) {
            int64_t capability = read_number(glsl, value->operands[i]);
            if (is_known(glsl, SpvKindCapability, capability, value->operands[i]->position))
                ir_add_capability(module, (SpvCapability)capability);
        }
    } else {
        GLSL_ERROR(glsl, name->position, "expected id, set, extensions = [...] or capabilities = [...]");
    }
}

static Arguments read_arguments(Glsl *glsl, Expr *const *syntax, uint32_t count)
{
    Arguments arguments = { .set = "", .id = -1 };
    for (uint32_t i = 0; i < count; i++) {
        if (syntax[i]->kind == EXPR_ASSIGN)
            read_named(glsl, syntax[i]->operands[0], syntax[i]->operands[1], &arguments);
        else
            VEC_PUSH(glsl->checker.arena, arguments.rest, syntax[i]);
    }
    return arguments;
}

static void add_operand(Glsl *glsl, IrArgumentVec *operands, const Expr *syntax, bool is_id)
{
    Checker *checker = &glsl->checker;
    if (syntax->kind == EXPR_SPECIAL && syntax->op == SPECIAL_SPIRV_ID) {
        syntax = syntax->operands[0];
        is_id = true;
    }
    if (glsl_is_type(glsl, syntax)) {
        VEC_PUSH(checker->arena, *operands, IR_ID(lower_type(glsl_check_type(glsl, syntax))));
        return;
    }
    const Expr *value = check_expression(checker, syntax);
    if (is_id && value->kind == EXPR_CONSTANT)
        VEC_PUSH(checker->arena, *operands, IR_ID(value->value));
    else if (!is_id && is_literal_operand(value))
        add_literal_words(checker->arena, operands, value->value);
    else if (!expr_is_error(value))
        GLSL_ERROR(glsl, syntax->position, "this argument must be a constant");
}

static IrArgumentVec read_operands(Glsl *glsl, ExprVec syntax, uint32_t first, bool are_ids)
{
    IrArgumentVec operands = { 0 };
    for (uint32_t i = first; i < syntax.count; i++)
        add_operand(glsl, &operands, syntax.items[i], are_ids);
    return operands;
}

static void decorate(Glsl *glsl, SpirvQualifier qualifier, SpvDecoration kind, IrArgumentVec operands,
                     Qualifiers *qualifiers)
{
    if (kind == SpvDecorationBuiltIn && operands.count == 1 && !operands.items[0].value) {
        set_setting(qualifiers, SETTING_BUILT_IN, operands.items[0].word);
        return;
    }
    qualifiers_add_decoration(glsl->checker.arena, qualifiers, kind, operands.count, operands.items);
    qualifiers->decorations->is_text = qualifier == SPIRV_DECORATE_STRING;
}

static const Intrinsic *read_instruction(Glsl *glsl, Arguments arguments, SourcePosition position)
{
    if (arguments.id < 0 || arguments.rest.count)
        GLSL_ERROR(glsl, position, "spirv_instruction takes 'id = NUMBER', and no operands");
    else if (!arguments.set[0])
        is_known(glsl, SpvKindOp, arguments.id, position);
    NumberedInstruction *instruction = ARENA_NEW(glsl->checker.arena, NumberedInstruction);
    *instruction = (NumberedInstruction){ { lower_numbered_instruction },
                                          arguments.set[0] ? arguments.set : NULL,
                                          (uint32_t)arguments.id };
    return &instruction->intrinsic;
}

const Intrinsic *glsl_bind_instruction(Glsl *glsl, const Intrinsic *instruction, const Function *function)
{
    NumberedInstruction *bound = arena_copy(glsl->checker.arena, instruction, sizeof *bound);
    const GrammarEntry *entry = grammar_instruction(bound->set ? SpvOpExtInst : bound->number);
    if (entry && !entry->has_type && function->result->kind != TYPE_VOID)
        GLSL_ERROR(glsl, function->position, "%s has no result", grammar_name(entry));
    bound->function = function;
    return &bound->intrinsic;
}

/* CounterBuffer is the one decoration whose operand is a variable. */
static Variable *read_counter(Glsl *glsl, const Expr *syntax)
{
    const Expr *counter = check_expression(&glsl->checker, syntax);
    if (counter->kind == EXPR_VARIABLE && counter->type->block)
        return counter->variable;
    if (!expr_is_error(counter))
        GLSL_ERROR(glsl, syntax->position, "a counter must be the instance of a block");
    return NULL;
}

static SpvKind kind_numbered_by(SpirvQualifier qualifier)
{
    if (qualifier == SPIRV_EXECUTION_MODE || qualifier == SPIRV_EXECUTION_MODE_ID)
        return SpvKindExecutionMode;
    return qualifier == SPIRV_STORAGE_CLASS ? SpvKindStorageClass : SpvKindDecoration;
}

void glsl_read_spirv_qualifier(Glsl *glsl, SpirvQualifier qualifier, const Annotation *annotation,
                               Specifiers *specifiers)
{
    Arguments arguments = read_arguments(glsl, annotation->arguments.items, annotation->arguments.count);
    specifiers->has_spirv_qualifier = true;
    if (qualifier == SPIRV_INSTRUCTION) {
        specifiers->instruction = read_instruction(glsl, arguments, annotation->position);
        return;
    }
    if (!arguments.rest.count) {
        GLSL_ERROR(glsl, annotation->position, "'%s' needs a number", annotation->name->text);
        return;
    }
    int64_t number = read_number(glsl, arguments.rest.items[0]);
    if (qualifier == SPIRV_DECORATE_ID && number == SpvDecorationCounterBuffer && arguments.rest.count == 2) {
        specifiers->counter = read_counter(glsl, arguments.rest.items[1]);
        return;
    }
    IrArgumentVec operands = read_operands(
        glsl, arguments.rest, 1, qualifier == SPIRV_EXECUTION_MODE_ID || qualifier == SPIRV_DECORATE_ID);
    SpvKind kind = kind_numbered_by(qualifier);
    if (!is_known(glsl, kind, number, annotation->position))
        return;
    if (kind == SpvKindStorageClass) {
        specifiers->storage = (SpvStorageClass)number;
        specifiers->has_spirv_storage = true;
    } else if (kind == SpvKindExecutionMode) {
        unit_add_mode(glsl->checker.unit, (SpvExecutionMode)number, operands.count, operands.items);
    } else {
        decorate(glsl, qualifier, (SpvDecoration)number, operands, &specifiers->qualifiers);
    }
}

Type *glsl_check_spirv_type(Glsl *glsl, const Expr *syntax)
{
    Checker *checker = &glsl->checker;
    Arguments arguments = read_arguments(glsl, syntax->operands, syntax->count);
    IrArgumentVec operands = read_operands(glsl, arguments.rest, 0, false);
    const GrammarEntry *entry = arguments.id < 0 ? NULL : grammar_instruction((uint32_t)arguments.id);
    if (!entry || !entry->has_result || entry->has_type || arguments.set[0])
        return fail_at(checker, syntax->position, "spirv_type needs 'id = NUMBER' with the opcode of a type")
            ->type;
    IrInst *ir = ir_intern(checker->module, (SpvOp)arguments.id, NULL, operands.count, operands.items);
    for (Scalar scalar = 0; scalar <= SCALAR_DOUBLE; scalar++) {
        if (scalar_ir_type(checker->module, scalar) == ir)
            return type_scalar(checker->types, scalar);
    }
    Type *type = type_spirv(checker->types, "spirv_type", ir);
    if (!ir_is_opaque(ir) && !glsl_may_be_local(type))
        type->contents = 0;
    return type;
}
