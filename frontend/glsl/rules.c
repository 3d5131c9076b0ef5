/* rules.c: the rules that GLSL gives the checker's core, and what is left to do at the end of a shader. */
#include "frontend/glsl/built_ins/built_ins.h"
#include "frontend/glsl/declarations/declarations.h"
#include "frontend/glsl/expressions/expressions.h"
#include "frontend/glsl/functions/call.h"
#include "frontend/glsl/interface/interface.h"
#include "frontend/glsl/types/types.h"

static void declare_built_in(Checker *checker, Name *name)
{
    Glsl *glsl = glsl_of(checker);
    if (!glsl_is_reserved(name->text))
        glsl_declare_built_in_type(glsl, name);
    else if (!glsl_declare_built_in_variable(glsl, name))
        glsl_declare_built_in_constant(glsl, name);
}

static void suggest_built_in(Checker *checker, Suggestion *suggestion)
{
    glsl_suggest_type(suggestion);
    glsl_suggest_variable(glsl_of(checker), suggestion);
    glsl_suggest_built_in(suggestion);
}

static void vet_declaring_condition(Checker *checker, const Declarator *declarator)
{
    if (declarator->next || !declarator->initializer)
        diag_error(checker->diags, declarator->position, "a condition declares one variable, with its value");
}

static void vet_statement(Checker *checker, const Stmt *syntax)
{
    if (syntax->attributes)
        glsl_require_extension(glsl_of(checker), EXT_control_flow_attributes, "[[...]]", syntax->position);
    if (syntax->kind == STMT_SWITCH && syntax->body && syntax->body->kind != STMT_CASE)
        diag_error(checker->diags, syntax->body->position, "a switch must start with a label");
    if (syntax->kind == STMT_LOOP && syntax->value && syntax->value->kind == EXPR_DEFINITION)
        vet_declaring_condition(checker, syntax->value->declaration->declarators);
    if (syntax->kind == STMT_RETURN && syntax->value && checker->context.function->result->kind == TYPE_VOID)
        diag_error(checker->diags, syntax->position, "a void function cannot return a value");
}

static Expr *vet_value(Checker *checker, Expr *value)
{
    if (value->type->sizing != ARRAY_SIZED || value->type->contents & TYPE_HOLDS_RUNTIME_ARRAY)
        return glsl_readable(glsl_of(checker), value);
    glsl_allow_reading(value);
    return value;
}

static const char *why_read_only(Checker *checker, const Variable *variable)
{
    Stage stage = checker->unit->stage;
    if (variable->storage == SpvStorageClassInput)
        return "it is an input";
    if (variable->storage == SpvStorageClassHitAttributeKHR && stage != STAGE_INTERSECTION)
        return "only an intersection shader writes hit attributes";
    if (variable->storage == SpvStorageClassTaskPayloadWorkgroupEXT && stage != STAGE_TASK)
        return "only a task shader writes the payload";
    return variable->storage == SpvStorageClassShaderRecordBufferKHR ? "a shader record is read-only" : NULL;
}

const LanguageRules GLSL_RULES = {
    .declare_built_in = declare_built_in,
    .suggest_built_in = suggest_built_in,
    .check_expression = glsl_check_expression,
    .check_declaration = glsl_check_declaration,
    .vet_statement = vet_statement,
    .vet_value = vet_value,
    .unary = glsl_unary,
    .binary = glsl_binary,
    .conditional = glsl_conditional,
    .index = glsl_index,
    .assign = glsl_assign,
    .why_read_only = why_read_only,
    .conversion_cost = glsl_conversion_cost,
    .convert = make_conversion,
    .has_one_scope_per_loop = true,
};

static void find_entry_point(Glsl *glsl, SourcePosition end)
{
    Unit *unit = glsl->checker.unit;
    const Symbol *symbol = name_of(&unit->names, "main")->symbol;
    if (symbol && symbol->kind == SYMBOL_FUNCTION && symbol->function && symbol->function->body)
        unit->entry = symbol->function;
    else if (!unit->diags->error_count)
        GLSL_ERROR(glsl, end, "the shader does not define 'void main()'");
    unit->entry_name = unit->options->entry_point ? unit->options->entry_point : "main";
}

void glsl_finish(Glsl *glsl, SourcePosition end)
{
    Unit *unit = glsl->checker.unit;
    find_entry_point(glsl, end);
    check_call_graph(&glsl->checker);
    if (unit->diags->error_count)
        return;

    glsl_finish_globals(glsl);
    glsl_finish_stage(glsl);
    glsl_finish_outputs(glsl);
    glsl_assign_locations(glsl);
    glsl_assign_bindings(glsl);
    if (glsl->uses_vulkan_memory_model && !glsl_has_spirv(glsl, 3))
        GLSL_ERROR(
            glsl, unit->entry->position,
            "this shader uses the Vulkan memory model, which needs SPIR-V 1.3: give --target-env=vulkan1.1");
    unit->language_version = glsl->version;
    unit->module->memory_model =
        glsl->uses_vulkan_memory_model ? SpvMemoryModelVulkan : SpvMemoryModelGLSL450;
}
