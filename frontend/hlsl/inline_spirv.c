/* inline_spirv.c: DXC's `vk::ext_` attributes, with which a shader names SPIR-V by number. */
#include "frontend/hlsl/rules.h"
#include "frontend/lower/lower.h"
#include "spirv_builder/grammar.h"

/* The first argument must be an enumerant of this kind; any others become `words`. False after an error. */
static bool read_enumerant(Hlsl *hlsl, const Annotation *attribute, SpvKind kind, uint32_t *value,
                           IrArgument **words)
{
    bool is_sound = hlsl_integer_argument(hlsl, attribute, 0, value);
    *words = ARENA_ARRAY(hlsl->checker.arena, IrArgument, attribute->arguments.count);
    for (uint32_t i = 1; is_sound && i < attribute->arguments.count; i++)
        is_sound = hlsl_integer_argument(hlsl, attribute, i, &(*words)[i - 1].word);
    if (!is_sound)
        return false;
    const GrammarEntry *entry = grammar_find(kind, *value);
    const char *fault = entry ? check_operand_kinds(entry, attribute->arguments.count - 1, *words)
                              : "the SPIRV-Headers of this build do not know it";
    if (fault)
        diag_error(hlsl->checker.diags, attribute->position, "'%s' cannot have the value %u: %s",
                   attribute->name->text, *value, fault);
    return !fault;
}

void hlsl_read_inline_spirv(Hlsl *hlsl, const Annotation *attribute, Traits *traits)
{
    Checker *checker = &hlsl->checker;
    bool is_output = hlsl_is_attribute(attribute, "vk::ext_builtin_output");
    uint32_t value = 0;
    IrArgument *words = NULL;
    if (hlsl_is_attribute(attribute, "vk::ext_capability")) {
        if (read_enumerant(hlsl, attribute, SpvKindCapability, &value, &words))
            VEC_PUSH(checker->arena, traits->needs, (StageNeed){ UINT32_MAX, .capability = value });
    } else if (hlsl_is_attribute(attribute, "vk::ext_extension")) {
        const char *name = hlsl_string_argument(hlsl, attribute);
        VEC_PUSH(checker->arena, traits->needs, (StageNeed){ UINT32_MAX, .extension = name });
    } else if (hlsl_is_attribute(attribute, "vk::ext_decorate")) {
        if (read_enumerant(hlsl, attribute, SpvKindDecoration, &value, &words))
            qualifiers_add_decoration(checker->arena, &traits->qualifiers, value,
                                      attribute->arguments.count - 1, words);
    } else if (is_output || hlsl_is_attribute(attribute, "vk::ext_builtin_input")) {
        if (read_enumerant(hlsl, attribute, SpvKindBuiltIn, &value, &words))
            set_setting(&traits->qualifiers, SETTING_BUILT_IN, value);
        traits->is_built_in_output = is_output;
    } else if (hlsl_is_attribute(attribute, "vk::ext_reference")) {
        traits->qualifiers.flags |= QUALIFIER_BIT(QUALIFIER_BY_REFERENCE);
    } else if (hlsl_is_attribute(attribute, "vk::ext_literal")) {
        traits->qualifiers.flags |= QUALIFIER_BIT(QUALIFIER_LITERAL);
    } else if (!hlsl_is_attribute(attribute, "vk::ext_instruction")) {
        diag_error(checker->diags, attribute->position, "'vk::%s' is not supported", attribute->name->text);
    }
}

void hlsl_apply_mode_by_number(Hlsl *hlsl, const Annotation *attribute)
{
    uint32_t mode = 0;
    IrArgument *words = NULL;
    if (read_enumerant(hlsl, attribute, SpvKindExecutionMode, &mode, &words))
        unit_add_mode(hlsl->checker.unit, mode, attribute->arguments.count - 1, words);
}

void hlsl_declare_built_in_variable(Hlsl *hlsl, const Declarator *declarator, Type *type,
                                    const Traits *traits)
{
    Checker *checker = &hlsl->checker;
    SpvBuiltIn built_in = traits->qualifiers.settings[SETTING_BUILT_IN];
    SourcePosition position = declarator->position;
    Variable *variable = traits->is_built_in_output
                             ? variable_new(checker, declarator->name, type, SpvStorageClassOutput, position)
                             : hlsl_built_in_input(hlsl, built_in, type, position)->variable;
    if (!type_equal(variable->type, type) || declarator->initializer)
        diag_error(checker->diags, position, "a built-in has one type, and no initializer");
    set_setting(&variable->qualifiers, SETTING_BUILT_IN, built_in);
    variable->is_on_demand = true;
    hlsl_declare(hlsl, declarator->name, SYMBOL_VARIABLE, position)->variable = variable;
}

void hlsl_define_as_instruction(Hlsl *hlsl, Function *function, const Annotation *attribute)
{
    Checker *checker = &hlsl->checker;
    NumberedInstruction *instruction = ARENA_NEW(checker->arena, NumberedInstruction);
    *instruction =
        (NumberedInstruction){ .intrinsic.lower = lower_numbered_instruction, .function = function };
    if (!hlsl_integer_argument(hlsl, attribute, 0, &instruction->number))
        return;
    if (attribute->arguments.count > 1) {
        Annotation rest = *attribute;
        rest.arguments = (ExprVec){ attribute->arguments.items + 1, attribute->arguments.count - 1 };
        const char *set = hlsl_string_argument(hlsl, &rest);
        instruction->set = set && *set ? set : NULL;
    }
    const GrammarEntry *entry = instruction->set ? NULL : grammar_instruction(instruction->number);
    if (!instruction->set && (!entry || entry->has_type != (function->result->kind != TYPE_VOID)))
        diag_error(checker->diags, attribute->position,
                   "the SPIRV-Headers of this build have no instruction %u with such a result",
                   instruction->number);
    function->intrinsic = &instruction->intrinsic;
}
