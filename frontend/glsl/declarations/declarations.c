/* declarations.c: variables at any scope, and the way to the other kinds of declaration. */
#include "frontend/glsl/declarations/declarations.h"
#include "frontend/glsl/built_ins/built_ins.h"
#include "frontend/glsl/expressions/expressions.h"
#include "frontend/glsl/interface/interface.h"
#include "frontend/glsl/types/types.h"

void glsl_vet_name(Glsl *glsl, Name *name, SourcePosition position)
{
    const Symbol *symbol = scope_find(&glsl->checker, name);
    if (symbol && symbol->kind == SYMBOL_TYPE && symbol->depth == SCOPE_BUILT_IN &&
        glsl_has_feature(glsl, *(const Availability *)symbol->details))
        GLSL_ERROR(glsl, position, "'%s' is the name of a built-in type", name->text);
    else if (glsl_is_reserved(name->text) && !glsl_has(glsl, EXT_spirv_intrinsics))
        GLSL_ERROR(glsl, position, "names that start with 'gl_' are reserved");
}

Type *glsl_declarator_type(Glsl *glsl, Type *element, const Declarator *declarator)
{
    static const Availability ARRAYS_OF_ARRAYS = CORE(430, 310, ARB_arrays_of_arrays);
    /* Each variable's open size is its own. */
    if (element->sizing == ARRAY_UNSIZED)
        element = type_unsized_array(element->element, ARRAY_UNSIZED);
    Type *type = check_array_sizes(&glsl->checker, element, declarator);
    if (type->kind == TYPE_VOID)
        return fail_at(&glsl->checker, declarator->position, "only a function's result can be void")->type;
    if (type->kind == TYPE_ARRAY && type->element->kind == TYPE_ARRAY)
        glsl_require(glsl, ARRAYS_OF_ARRAYS, "array of arrays", declarator->position);
    for (const Type *inner = type; inner->kind == TYPE_ARRAY && !declarator->initializer;
         inner = inner->element) {
        if (inner->element->sizing == ARRAY_UNSIZED)
            return fail_at(&glsl->checker, declarator->position,
                           "only the outermost size of an array can be left open")
                ->type;
    }
    return type;
}

void glsl_size_array(Glsl *glsl, Type *array, uint32_t count, SourcePosition position)
{
    if (array->count > count)
        GLSL_ERROR(glsl, position, "the array has %u elements, but index %u has been used", count,
                   array->count - 1);
    array->sizing = ARRAY_SIZED;
    array->count = count;
}

static void specialize(Glsl *glsl, Variable *variable)
{
    Checker *checker = &glsl->checker;
    uint32_t id = variable->qualifiers.settings[SETTING_CONSTANT_ID];
    if (variable->type->kind != TYPE_SCALAR || !variable->constant || !ir_is_constant(variable->constant)) {
        GLSL_ERROR(glsl, variable->position,
                   "'constant_id' needs a const scalar with a plain constant value");
        return;
    }
    if (map_get(&glsl->interface->constant_ids, id))
        GLSL_ERROR(glsl, variable->position, "constant_id %u is already in use", id);
    map_put(checker->arena, &glsl->interface->constant_ids, id, variable);
    variable->constant = make_specialization_constant(checker, variable->constant, id);
    if (checker->unit->options->keeps_names)
        ir_set_name(checker->module, variable->constant, variable->name->text);
}

static const char *why_not_at_run_time(const Glsl *glsl, const Variable *variable, const Expr *value)
{
    static const Availability RUN_TIME_CONSTANTS = CORE(420, 0, ARB_shading_language_420pack);
    static const Availability RUN_TIME_GLOBALS = CORE(110, 0, EXT_shader_non_constant_global_initializers);
    bool is_const = has_qualifier(&variable->qualifiers, QUALIFIER_CONST);
    if (is_const && !glsl_has_feature(glsl, RUN_TIME_CONSTANTS))
        return "in this version, the value of a const must be a constant expression";
    if (variable->storage == SpvStorageClassFunction)
        return NULL;
    /* Arithmetic on specialized floats is let through, to run at the start: SPIR-V has no constant for it. */
    if (is_const && value->flags & (EXPR_READS_VARIABLE | EXPR_HAS_EFFECTS))
        return "the value of a global const must be a constant expression";
    return glsl_has_feature(glsl, RUN_TIME_GLOBALS)
               ? NULL
               : "in GLSL ES, the value of a global must be a constant expression";
}

static const char *why_not_initialized(const Glsl *glsl, const Variable *variable, const Expr *value)
{
    bool is_constant = value->kind == EXPR_CONSTANT;
    if (variable->type->contents & TYPE_HOLDS_OPAQUE)
        return "an opaque variable cannot have an initializer";
    if (variable->storage == SpvStorageClassFunction || variable->storage == SpvStorageClassPrivate)
        return is_constant ? NULL : why_not_at_run_time(glsl, variable, value);
    if (variable->storage == SpvStorageClassWorkgroup) {
        bool is_null =
            is_constant && value->value == ir_constant_null(glsl->checker.module, value->value->type);
        return is_null && glsl_has(glsl, EXT_null_initializer)
                   ? NULL
                   : "a shared variable can only be initialized with {}";
    }
    bool is_uniform_default = variable->storage == SpvStorageClassUniformConstant && is_constant;
    return is_uniform_default ? NULL : "a variable with this storage qualifier cannot have an initializer";
}

static void vet_variable(Glsl *glsl, const Variable *variable, const Expr *value)
{
    const Type *held = type_innermost(variable->type);
    const char *problem = value && !expr_is_error(value) ? why_not_initialized(glsl, variable, value) : NULL;
    bool is_plain =
        variable->storage == SpvStorageClassFunction || variable->storage == SpvStorageClassPrivate;
    bool is_state = held->kind == TYPE_SPIRV && glsl_may_be_local(held);
    bool is_const = has_qualifier(&variable->qualifiers, QUALIFIER_CONST);
    if (is_const && !value)
        problem = "a const needs an initializer";
    else if (is_const && held->contents & TYPE_HOLDS_POINTER)
        problem = "a reference cannot be const";
    else if (is_plain && held->contents & TYPE_HOLDS_OPAQUE && !is_state)
        problem = "a sampler, image or other resource must be a uniform or a parameter";
    else if (!is_plain && is_state)
        problem = "a variable of this type cannot have a storage qualifier";
    else if (glsl->is_es && variable->type->sizing == ARRAY_UNSIZED && !glsl_is_arrayed(glsl, variable) &&
             !glsl_is_resource(variable))
        problem = "in GLSL ES, an array needs a size";
    if (problem && !type_is_error(held))
        GLSL_ERROR(glsl, variable->position, "%s", problem);
    if (is_plain || variable->storage == SpvStorageClassWorkgroup)
        glsl_require_arithmetic(glsl, held, variable->position);
}

static bool completes_array(const Type *type, const Type *open)
{
    return open->sizing == ARRAY_UNSIZED && type->kind == TYPE_ARRAY && !type->specialized_length &&
           type_equal(open->element, type->element);
}

/* True if the declarator only adds to a variable that exists: a built-in one, or an array without a size. */
static bool redeclare(Glsl *glsl, const Specifiers *specifiers, Type *type, const Declarator *declarator)
{
    Symbol *earlier = scope_find(&glsl->checker, declarator->name);
    if (!earlier || declarator->initializer ||
        (earlier->kind != SYMBOL_VARIABLE && earlier->kind != SYMBOL_MEMBER))
        return false;
    if (earlier->depth == SCOPE_BUILT_IN && glsl->checker.depth == SCOPE_GLOBAL &&
        !earlier->variable->constant && !specifiers->has_spirv_qualifier) {
        glsl_redeclare_variable(glsl, earlier, type, specifiers, declarator->position);
        return true;
    }
    Type *array = earlier->variable->type;
    bool is_in_this_scope = earlier->depth == glsl->checker.depth && earlier->kind == SYMBOL_VARIABLE;
    if (!is_in_this_scope || !completes_array(type, array))
        return false;
    if (type->sizing == ARRAY_SIZED)
        glsl_size_array(glsl, array, type->count, declarator->position);

    return true;
}

static Stmt *declare_one(Glsl *glsl, const Specifiers *specifiers, Type *base, const Declarator *declarator)
{
    Checker *checker = &glsl->checker;
    Type *type = glsl_declarator_type(glsl, base, declarator);
    if (redeclare(glsl, specifiers, type, declarator))
        return NULL;
    glsl_vet_name(glsl, declarator->name, declarator->position);
    /* The variable's scope starts after its initializer. */
    Expr *value =
        declarator->initializer ? glsl_check_initializer(glsl, type, declarator->initializer) : NULL;
    /* A faulty initializer leaves the declared type in force, unless a size or a constant was to come of it.
     */
    bool rests_on_value =
        type->sizing != ARRAY_SIZED || has_qualifier(&specifiers->qualifiers, QUALIFIER_CONST);
    if (value && (rests_on_value || !expr_is_error(value)))
        type = value->type;

    bool is_global = checker->depth == SCOPE_GLOBAL;
    SpvStorageClass storage = SpvStorageClassFunction;
    if (is_global)
        storage = specifiers->storage == NO_STORAGE ? SpvStorageClassPrivate : specifiers->storage;
    Variable *variable = variable_new(checker, declarator->name, type, storage, declarator->position);
    variable->qualifiers = specifiers->qualifiers;
    glsl_settle_precision(glsl, &variable->qualifiers, type, declarator->position);
    if (is_global && !type_is_error(type))
        glsl_admit_global(glsl, variable, specifiers);
    vet_variable(glsl, variable, value);
    declare_variable(checker, variable);
    Stmt *stmt = initialize_variable(checker, variable, value);
    if (has_setting(&variable->qualifiers, SETTING_CONSTANT_ID) && !type_is_error(type))
        specialize(glsl, variable);
    return stmt;
}

static void requalify(Glsl *glsl, const Specifiers *specifiers, Name *name, SourcePosition position)
{
    Symbol *symbol = scope_find(&glsl->checker, name);
    if (!symbol) {
        report_undeclared(&glsl->checker, name, position, "name");
        return;
    }
    if (symbol->kind != SYMBOL_VARIABLE && symbol->kind != SYMBOL_MEMBER) {
        GLSL_ERROR(glsl, position, "'%s' is not a variable", name->text);
        return;
    }
    Variable *variable = symbol->variable;
    Qualifiers *qualifiers = symbol->kind == SYMBOL_MEMBER
                                 ? &variable->type->members[symbol->member].qualifiers
                                 : &variable->qualifiers;
    Allowed allowed = { .flags = QUALIFIER_BIT(QUALIFIER_PRECISE) };
    if (glsl->checker.depth == SCOPE_GLOBAL && glsl_may_be_invariant(glsl, variable->storage))
        allowed.flags |= QUALIFIER_BIT(QUALIFIER_INVARIANT);
    if (variable->constant && symbol->depth == SCOPE_BUILT_IN)
        allowed.settings = SETTING_BIT(SETTING_CONSTANT_ID);
    glsl_vet_specifiers(glsl, specifiers, allowed, "this variable after its declaration");
    qualifiers->flags |= specifiers->qualifiers.flags;
    if (specifiers->qualifiers.settings_given & allowed.settings) {
        set_setting(qualifiers, SETTING_CONSTANT_ID, specifiers->qualifiers.settings[SETTING_CONSTANT_ID]);
        specialize(glsl, variable);
    }
}

static void qualify_type_alone(Glsl *glsl, const Type *type, const Specifiers *specifiers)
{
    if (glsl_is_atomic_counter(type))
        glsl_set_counter_offset(glsl, &specifiers->qualifiers);
    else if (specifiers->has_layout)
        diag_warning(glsl->checker.diags, specifiers->position, "this layout qualifies no variable");
}

/* Qualifiers and a name, with no declarator. */
static void declare_nothing(Glsl *glsl, const Declaration *declaration, const Specifiers *specifiers)
{
    const Expr *type = declaration->type;
    bool is_name = type->kind == EXPR_NAME;
    if (is_name && specifiers->marks & MARK_BUFFER_REFERENCE)
        glsl_declare_reference(glsl, type->name, type->position);
    else if (is_name && declaration->annotations && !glsl_is_type(glsl, type))
        requalify(glsl, specifiers, type->name, type->position);
    else
        qualify_type_alone(glsl, glsl_check_type(glsl, type), specifiers);
    LIST_FOR_EACH (const Declarator, declarator, declaration->declarators)
        requalify(glsl, specifiers, declarator->name, declarator->position);
}

static Stmt *declare_variables(Glsl *glsl, const Declaration *declaration)
{
    Specifiers specifiers;
    glsl_read_specifiers(glsl, declaration, false, &specifiers);
    if (specifiers.instruction)
        GLSL_ERROR(glsl, specifiers.position, "'spirv_instruction' can only qualify a function");
    if (!declaration->type) {
        glsl_declare_defaults(glsl, &specifiers);
        return NULL;
    }
    if (!declaration->declarators || declaration->kind == DECLARATION_REQUALIFIED) {
        declare_nothing(glsl, declaration, &specifiers);
        return NULL;
    }
    Type *type = glsl_check_type(glsl, declaration->type);
    if (glsl->checker.depth != SCOPE_GLOBAL)
        glsl_vet_specifiers(glsl, &specifiers, glsl_allowed_on_local(type), "a local variable");
    NodeList statements = { 0 };
    LIST_FOR_EACH (const Declarator, declarator, declaration->declarators)
        statements = list_append(statements, declare_one(glsl, &specifiers, type, declarator));
    return statements.first;
}

Stmt *glsl_check_declaration(Checker *checker, const Declaration *declaration)
{
    Glsl *glsl = glsl_of(checker);
    if (declaration->kind == DECLARATION_FUNCTION)
        glsl_declare_function(glsl, declaration);
    else if (declaration->kind == DECLARATION_BLOCK)
        glsl_declare_block(glsl, declaration);
    else if (declaration->kind == DECLARATION_PRECISION)
        glsl_declare_precision(glsl, declaration);
    else
        return declare_variables(glsl, declaration);
    return NULL;
}
