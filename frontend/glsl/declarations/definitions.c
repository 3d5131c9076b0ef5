/* definitions.c: the shader's own functions. */
#include "frontend/glsl/declarations/declarations.h"
#include "frontend/glsl/functions/call.h"
#include "frontend/glsl/types/types.h"

static void vet_parameter(Glsl *glsl, const Variable *parameter, const Declarator *declarator)
{
    Type *type = parameter->type;
    glsl_require_arithmetic(glsl, type, declarator->position);
    if (declarator->name)
        glsl_vet_name(glsl, declarator->name, declarator->position);
    if (declarator->initializer)
        GLSL_ERROR(glsl, declarator->initializer->position, "a parameter cannot have a default value");
    if (type->sizing != ARRAY_SIZED)
        GLSL_ERROR(glsl, declarator->position, "an array parameter needs a size");
    bool is_resource = type->contents & TYPE_HOLDS_OPAQUE && !glsl_may_be_local(type_innermost(type));
    bool is_fixed = is_resource || has_qualifier(&parameter->qualifiers, QUALIFIER_CONST);
    if (is_fixed && has_qualifier(&parameter->qualifiers, QUALIFIER_OUT))
        GLSL_ERROR(glsl, declarator->position, "a const or opaque parameter cannot be 'out'");
}

/* An opaque value cannot be copied, so its address is passed. A call can take no other address. */
static void choose_passing(Variable *parameter)
{
    uint32_t *flags = &parameter->qualifiers.flags;
    if (parameter->type->contents & TYPE_HOLDS_OPAQUE)
        *flags = (*flags & ~QUALIFIER_BIT(QUALIFIER_OUT)) | QUALIFIER_BIT(QUALIFIER_BY_REFERENCE);
    else if (*flags & QUALIFIER_BIT(QUALIFIER_BY_REFERENCE))
        *flags =
            (*flags & ~QUALIFIER_BIT(QUALIFIER_BY_REFERENCE)) | QUALIFIER_RANGE(QUALIFIER_IN, QUALIFIER_OUT);
}

static Variable *check_parameter(Glsl *glsl, const Declaration *declaration, bool is_of_instruction)
{
    Specifiers specifiers;
    glsl_read_specifiers(glsl, declaration, true, &specifiers);
    const Declarator unnamed = { .position = declaration->position };
    const Declarator *declarator = declaration->declarators ? declaration->declarators : &unnamed;
    Type *type = glsl_declarator_type(glsl, glsl_check_type(glsl, declaration->type), declarator);
    glsl_vet_specifiers(glsl, &specifiers, glsl_allowed_on_parameter(type), "a parameter");

    Variable *parameter =
        variable_new(&glsl->checker, declarator->name, type, SpvStorageClassFunction, declarator->position);
    parameter->qualifiers = specifiers.qualifiers;
    parameter->is_parameter = true;
    glsl_settle_precision(glsl, &parameter->qualifiers, type, declarator->position);
    vet_parameter(glsl, parameter, declarator);
    if (!is_of_instruction)
        choose_passing(parameter);
    return parameter;
}

static bool says_void(const Declaration *parameter)
{
    return parameter && !parameter->next && !parameter->declarators && parameter->type->kind == EXPR_NAME &&
           name_is(parameter->type->name, "void");
}

static void apply_attribute(Glsl *glsl, Function *function, const Annotation *attribute)
{
    static const struct {
        const char *name;
        Extension extension;
        SpvExecutionMode mode;
        SpvFunctionControlMask control;
    } ATTRIBUTES[] = {
        { "subgroup_uniform_control_flow", EXT_subgroup_uniform_control_flow,
          SpvExecutionModeSubgroupUniformControlFlowKHR },
        { "maximally_reconverges", EXT_maximal_reconvergence, SpvExecutionModeMaximallyReconvergesKHR },
        { "inline", EXT_function_control_attributes, .control = SpvFunctionControlInlineMask },
        { "noinline", EXT_function_control_attributes, .control = SpvFunctionControlDontInlineMask },
    };
    for (size_t i = 0; i < COUNT_OF(ATTRIBUTES); i++) {
        if (!name_is(attribute->name, ATTRIBUTES[i].name))
            continue;
        glsl_require_extension(glsl, ATTRIBUTES[i].extension, ATTRIBUTES[i].name, attribute->position);
        function->control |= ATTRIBUTES[i].control;
        if (!ATTRIBUTES[i].control)
            unit_add_mode(glsl->checker.unit, ATTRIBUTES[i].mode, 0, NULL);
        return;
    }
    diag_warning(glsl->checker.diags, attribute->position, "'%s' is not an attribute of a function",
                 attribute->name->text);
}

static void vet_result(Glsl *glsl, const Function *function)
{
    if (name_is(function->name, "main") &&
        (function->parameters.count || function->result->kind != TYPE_VOID))
        GLSL_ERROR(glsl, function->position, "'main' must take nothing and return void");
    else if (function->result->sizing != ARRAY_SIZED)
        GLSL_ERROR(glsl, function->position, "an array that is returned needs a size");
    else if (function->result->contents & TYPE_HOLDS_OPAQUE && !function->intrinsic)
        GLSL_ERROR(glsl, function->position, "a function cannot return a '%s'", type_name(function->result));
    glsl_require_arithmetic(glsl, function->result, function->position);
}

/* A prototype inside a function is of one that is defined outside, so all scopes share a name's overloads. */
static Function *enter_function(Glsl *glsl, Function *function, bool is_definition)
{
    Checker *checker = &glsl->checker;
    Symbol *symbol = scope_find(checker, function->name);
    if (!symbol || symbol->kind != SYMBOL_FUNCTION || symbol->depth != checker->depth) {
        symbol = scope_declare(checker, function->name, SYMBOL_FUNCTION, function->position);
        symbol->function = map_get(&glsl->overloads, map_key(function->name));
    }
    function = add_overload(checker, &symbol->function, function, is_definition);
    map_put(checker->arena, &glsl->overloads, map_key(symbol->name), symbol->function);
    return function;
}

static Function *check_prototype(Glsl *glsl, const Declaration *declaration)
{
    Checker *checker = &glsl->checker;
    Specifiers specifiers;
    glsl_read_specifiers(glsl, declaration, false, &specifiers);
    glsl_vet_specifiers(glsl, &specifiers, (Allowed){ .flags = VALUE_QUALIFIERS }, "a function");

    Function *function = ARENA_NEW(checker->arena, Function);
    function->name = declaration->declarators->name;
    function->position = declaration->position;
    function->result = glsl_check_type(glsl, declaration->type);
    function->qualifiers = specifiers.qualifiers;
    glsl_settle_precision(glsl, &function->qualifiers, function->result, function->position);
    glsl_vet_name(glsl, function->name, function->position);
    if (glsl->is_es && !specifiers.instruction && glsl_has_built_in_function(glsl, function->name))
        GLSL_ERROR(glsl, function->position, "in GLSL ES, the built-in '%s' cannot be overloaded",
                   function->name->text);
    const Declaration *parameters = says_void(declaration->members) ? NULL : declaration->members;
    LIST_FOR_EACH (const Declaration, parameter, parameters)
        VEC_PUSH(checker->arena, function->parameters,
                 check_parameter(glsl, parameter, specifiers.instruction));
    LIST_FOR_EACH (const Annotation, attribute, declaration->declarators->annotations)
        apply_attribute(glsl, function, attribute);
    if (specifiers.instruction)
        function->intrinsic = glsl_bind_instruction(glsl, specifiers.instruction, function);
    vet_result(glsl, function);

    return function;
}

void glsl_declare_function(Glsl *glsl, const Declaration *declaration)
{
    Function *function = enter_function(glsl, check_prototype(glsl, declaration), declaration->body);
    if (function->control & SpvFunctionControlInlineMask &&
        function->control & SpvFunctionControlDontInlineMask)
        GLSL_ERROR(glsl, declaration->position, "'%s' cannot be both inline and noinline",
                   function->name->text);
    if (declaration->body)
        check_function_body(&glsl->checker, function, declaration->body);
}
