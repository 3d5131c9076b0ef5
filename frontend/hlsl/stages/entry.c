/* entry.c: finding the entry point and its stage, and checking what it reaches against that stage. */
#include "frontend/hlsl/resources/descriptors.h"
#include "frontend/hlsl/stages/interface.h"
#include "frontend/lower/lower.h"

/* As the attribute [shader("...")] names them. */
static const char STAGE_NAMES[STAGE_COUNT][sizeof "raygeneration"] = {
    "vertex", "hull",          "domain",       "geometry", "pixel",      "compute", "amplification",
    "mesh",   "raygeneration", "intersection", "anyhit",   "closesthit", "miss",    "callable",
};

/* Where none is asked for, it is `main`, or else the one function that has the attribute [shader]. */
static const char *default_entry_name(Hlsl *hlsl, const Declaration *first)
{
    VEC(const Declarator *) marked = { 0 };
    LIST_FOR_EACH (const Declaration, declaration, first) {
        if (declaration->kind != DECLARATION_FUNCTION || !declaration->body)
            continue;
        if (name_is(declaration->declarators->name, "main"))
            return "main";
        if (hlsl_find_attribute(declaration->annotations, "shader"))
            VEC_PUSH(hlsl->checker.arena, marked, declaration->declarators);
    }
    if (marked.count > 1) {
        Diagnostics *diags = hlsl->checker.diags;
        diag_error(diags, marked.items[1]->position,
                   "a module has one entry point, but there are %u shaders here; choose one with "
                   "-fentry-point= or -E",
                   marked.count);
        for (uint32_t i = 0; i < marked.count; i++)
            diag_note(diags, marked.items[i]->position, "'%s' is one", marked.items[i]->name->text);
    }
    return marked.count ? marked.items[0]->name->text : "main";
}

void hlsl_begin_entry(Hlsl *hlsl, const Declaration *first)
{
    Unit *unit = hlsl->checker.unit;
    hlsl->entry = ARENA_NEW(unit->arena, Entry);
    unit->stage = unit->options->stage;
    unit->entry_name =
        unit->options->entry_point ? unit->options->entry_point : default_entry_name(hlsl, first);
}

bool hlsl_note_entry(Hlsl *hlsl, const Declaration *declaration)
{
    Unit *unit = hlsl->checker.unit;
    if (hlsl->names.scope->parent || !name_is(declaration->declarators->name, unit->entry_name))
        return false;
    const Annotation *attribute = hlsl_find_attribute(declaration->annotations, "shader");
    const char *name = attribute ? hlsl_string_argument(hlsl, attribute) : NULL;
    for (Stage stage = 0; name && stage < STAGE_COUNT; stage++) {
        if (strcmp(name, STAGE_NAMES[stage]) == 0 &&
            (unit->stage == STAGE_UNKNOWN || unit->options->stage_is_guess))
            unit->stage = stage;
    }
    return true;
}

/* Variables that the shader does not declare */

static Variable *find_hidden(Hlsl *hlsl, uint64_t key, Type *type, SpvStorageClass storage)
{
    Variable *variable = map_get(&hlsl->hidden_variables, key);
    if (!variable) {
        variable = variable_new(&hlsl->checker, NULL, type, storage, 0);
        variable->is_on_demand = true;
        map_put(hlsl->checker.arena, &hlsl->hidden_variables, key, variable);
    }
    return variable;
}

Expr *hlsl_hidden_variable(Hlsl *hlsl, SpvStorageClass storage, Type *type, SourcePosition position)
{
    uint64_t key = hash_mix(map_key(lower_type(type)), storage);
    return make_variable(&hlsl->checker, find_hidden(hlsl, key, type, storage), position);
}

/* Those that can change while a shader runs. */
static bool is_volatile(const Unit *unit, SpvBuiltIn built_in)
{
    if (built_in == SpvBuiltInHelperInvocation)
        return unit->module->target.spirv_version >= SPIRV_VERSION(1, 6);
    if (built_in == SpvBuiltInRayTmaxKHR)
        return unit->stage == STAGE_INTERSECTION;
    return unit->stage >= STAGE_RAY_GENERATION &&
           (built_in == SpvBuiltInSubgroupSize || built_in == SpvBuiltInSubgroupLocalInvocationId);
}

Expr *hlsl_built_in_input(Hlsl *hlsl, SpvBuiltIn built_in, Type *type, SourcePosition position)
{
    Variable *variable = find_hidden(hlsl, built_in, type, SpvStorageClassInput);
    set_setting(&variable->qualifiers, SETTING_BUILT_IN, built_in);
    return make_variable(&hlsl->checker, variable, position);
}

/* What the built-in inputs need depends on the stage, which may be known only after their first use. */
static void qualify_built_in_inputs(Unit *unit)
{
    VEC_FOR_EACH (Variable *, global, unit->globals) {
        Qualifiers *qualifiers = &(*global)->qualifiers;
        if ((*global)->storage != SpvStorageClassInput || !has_setting(qualifiers, SETTING_BUILT_IN))
            continue;
        if (unit->stage == STAGE_FRAGMENT && type_is_integer(type_innermost((*global)->type)))
            qualifiers->flags |= QUALIFIER_BIT(QUALIFIER_FLAT);
        if (is_volatile(unit, qualifiers->settings[SETTING_BUILT_IN]))
            qualifiers->flags |= QUALIFIER_BIT(QUALIFIER_VOLATILE);
    }
}

/* Parameters that are the stage's own variables. A payload must be: IgnoreHit never returns to write it back.
 */

bool hlsl_is_stage_parameter(Hlsl *hlsl, bool is_entry, const Traits *traits)
{
    Stage stage = hlsl->checker.unit->stage;
    bool is_ray_stage = stage >= STAGE_RAY_GENERATION && stage != STAGE_UNKNOWN;
    return hlsl_mesh_word(traits) || (is_entry && (is_ray_stage || has_word(traits, WORD_PAYLOAD)));
}

static SpvStorageClass payload_storage(Stage stage, const Traits *traits)
{
    if (stage == STAGE_MESH)
        return SpvStorageClassTaskPayloadWorkgroupEXT;
    if (stage == STAGE_CALLABLE)
        return SpvStorageClassIncomingCallableDataKHR;
    bool is_hit = stage == STAGE_ANY_HIT || stage == STAGE_CLOSEST_HIT;
    if (has_qualifier(&traits->qualifiers, QUALIFIER_OUT))
        return is_hit || stage == STAGE_MISS ? SpvStorageClassIncomingRayPayloadKHR : SpvStorageClassMax;
    return is_hit ? SpvStorageClassHitAttributeKHR : SpvStorageClassMax;
}

void hlsl_declare_stage_parameter(Hlsl *hlsl, const ParameterTraits *parameter)
{
    Checker *checker = &hlsl->checker;
    Name *name = parameter->declarator->name;
    SourcePosition position = parameter->traits.position;
    if (hlsl_mesh_word(&parameter->traits)) {
        if (name)
            hlsl_declare(hlsl, name, SYMBOL_VALUE, position)->details = hlsl_mesh_output(hlsl, parameter);
        return;
    }
    Type *type = hlsl_value_type(hlsl, parameter->type, position);
    SpvStorageClass storage = payload_storage(checker->unit->stage, &parameter->traits);
    if (storage == SpvStorageClassMax || type->contents & TYPE_HOLDS_OPAQUE ||
        map_get(&hlsl->entry->payloads, storage))
        type = fail_at(checker, position, "a %s shader cannot have this parameter",
                       stage_name(checker->unit->stage))
                   ->type;
    Variable *variable = variable_new(checker, name, type, storage, position);
    map_put(checker->arena, &hlsl->entry->payloads, storage, variable);
    if (name)
        hlsl_declare(hlsl, name, SYMBOL_VARIABLE, position)->variable = variable;
}

const char *hlsl_why_read_only(Checker *checker, const Variable *variable)
{
    Stage stage = checker->unit->stage;
    bool is_input = (variable->storage == SpvStorageClassHitAttributeKHR && variable->name) ||
                    (variable->storage == SpvStorageClassTaskPayloadWorkgroupEXT && stage == STAGE_MESH &&
                     variable->name);
    if (variable->storage == SpvStorageClassShaderRecordBufferKHR)
        return "it is uniform";
    return is_input || variable->storage == SpvStorageClassInput ? "it is an input" : NULL;
}

/* What the entry point reaches */

void hlsl_add_needs(Hlsl *hlsl, const StageNeed *needs, uint32_t count)
{
    Function *function = hlsl->checker.context.function;
    for (uint32_t i = 0; i < count; i++)
        VEC_PUSH(hlsl->checker.arena,
                 (function ? hlsl_function(function) : &hlsl->entry->initializers)->needs, needs[i]);
}

void hlsl_require_stages(Hlsl *hlsl, uint32_t stages, const char *name, SourcePosition position)
{
    hlsl_add_needs(hlsl, &(StageNeed){ stages, .name = name, .position = position }, 1);
}

void hlsl_require_derivatives(Hlsl *hlsl, const char *name, SourcePosition position)
{
    hlsl_add_needs(
        hlsl, &(StageNeed){ FRAGMENT_STAGE | WORKGROUP_STAGES, true, .name = name, .position = position }, 1);
}

static void meet_need(Hlsl *hlsl, const StageNeed *need)
{
    Unit *unit = hlsl->checker.unit;
    const uint32_t *size = hlsl->entry->workgroup_size;
    if (!need->stages)
        diag_error(unit->diags, need->position, "'%s' can be used only in the entry function itself",
                   need->name);
    else if (!(need->stages & STAGE_BIT(unit->stage)))
        diag_error(unit->diags, need->position, "'%s' cannot be used in the %s stage", need->name,
                   STAGE_NAMES[unit->stage]);
    else if (need->vertices > MAX(hlsl->entry->vertex_count, 1) ||
             need->primitives > MAX(hlsl->entry->primitive_count, 1))
        diag_error(unit->diags, need->position, "these counts are larger than the arrays of outputs");
    if (need->capability)
        ir_add_capability(unit->module, need->capability);
    if (need->extension)
        ir_add_extension(unit->module, need->extension);
    if (!need->takes_derivatives || !(WORKGROUP_STAGES & STAGE_BIT(unit->stage)))
        return;
    if (size[0] % 2 == 0 && size[1] % 2 == 0)
        hlsl_add_mode(hlsl, SpvExecutionModeDerivativeGroupQuadsNV);
    else if (size[0] % 4 == 0 && size[1] == 1 && size[2] == 1)
        hlsl_add_mode(hlsl, SpvExecutionModeDerivativeGroupLinearNV);
    else
        diag_error(unit->diags, need->position, "'%s' takes derivatives, so the threads must form quads",
                   need->name);
}

/* True if a rasterizer-ordered view is among the resources that are reached. */
static bool visit_reached(Hlsl *hlsl)
{
    Checker *checker = &hlsl->checker;
    FunctionVec pending = { 0 };
    bool is_ordered = false;
    hlsl->entry->initializers.base.calls = checker->outside.calls;
    VEC_PUSH(checker->arena, pending, &hlsl->entry->initializers.base);
    VEC_PUSH(checker->arena, pending, checker->unit->entry);
    while (pending.count) {
        HlslFunction *function = hlsl_function(VEC_POP(pending));
        /* A method of a template may have been defined after its call. */
        hlsl_require_body(hlsl, function);
        VEC_FOR_EACH (const StageNeed, need, function->needs)
            meet_need(hlsl, need);
        VEC_FOR_EACH (Descriptor *, descriptor, function->descriptors) {
            (*descriptor)->is_live = true;
            is_ordered |= (*descriptor)->is_ordered;
        }
        VEC_FOR_EACH (const CallSite, call, function->base.calls) {
            if (!hlsl_function(call->callee)->is_reached)
                VEC_PUSH(checker->arena, pending, call->callee);
            hlsl_function(call->callee)->is_reached = true;
        }
    }
    return is_ordered;
}

/* The whole shader is the critical section. It is for a sample, or a coarse pixel, if the shader asks which.
 */
static void order_by_interlock(Hlsl *hlsl, Stmt *body)
{
    bool is_per_sample = map_get(&hlsl->hidden_variables, SpvBuiltInSampleId);
    bool is_coarse = map_get(&hlsl->hidden_variables, SpvBuiltInShadingRateKHR);
    hlsl_add_mode(hlsl, is_per_sample ? SpvExecutionModeSampleInterlockOrderedEXT
                        : is_coarse   ? SpvExecutionModeShadingRateInterlockOrderedEXT
                                      : SpvExecutionModePixelInterlockOrderedEXT);
    Stmt *call = body->body;
    body->body = hlsl_statement(
        hlsl, hlsl_instruction(hlsl, SpvOpBeginInvocationInterlockEXT, NULL, body->position, 0, NULL));
    body->body->next = call;
    call->next = hlsl_statement(
        hlsl, hlsl_instruction(hlsl, SpvOpEndInvocationInterlockEXT, NULL, body->position, 0, NULL));
}

HlslFunction *hlsl_find_definition(Hlsl *hlsl, const char *name)
{
    const Symbol *symbol = name_of(&hlsl->checker.unit->names, name)->symbol;
    HlslFunction *found = NULL;
    for (Function *function = symbol && symbol->kind == SYMBOL_FUNCTION ? symbol->function : NULL; function;
         function = function->next_overload)
        found = function->body ? hlsl_function(function) : found;
    return found;
}

/* Ray tracing and mesh shading are extensions of SPIR-V 1.4. */
static bool can_compile_stage(Hlsl *hlsl, SourcePosition position)
{
    Unit *unit = hlsl->checker.unit;
    if (unit->stage == STAGE_UNKNOWN)
        diag_error(unit->diags, position,
                   "the stage is not known: use -fshader-stage=, or the attribute [shader(\"...\")]");
    else if (unit->stage >= STAGE_TASK && unit->module->target.spirv_version < SPIRV_VERSION(1, 4))
        diag_error(unit->diags, position, "the %s stage needs SPIR-V 1.4: use --target-env=vulkan1.2",
                   STAGE_NAMES[unit->stage]);
    return !unit->diags->error_count;
}

void hlsl_finish_entry(Hlsl *hlsl)
{
    Checker *checker = &hlsl->checker;
    Unit *unit = checker->unit;
    HlslFunction *function = hlsl->entry->function = hlsl_find_definition(hlsl, unit->entry_name);
    if (!function && !unit->diags->error_count)
        diag_error(unit->diags, hlsl->end,
                   "the entry point '%s' is not defined; -fentry-point= names another", unit->entry_name);
    if (!function || !can_compile_stage(hlsl, function->base.position))
        return;
    SourcePosition position = function->base.position;
    unit->model = stage_model(unit->stage);
    unit->entry = &hlsl_new_function(hlsl, function->base.name, checker->types->void_type, position)->base;
    function->base.name = name_of(&unit->names, arena_format(unit->arena, "src.%s", unit->entry_name));
    Stmt *body = unit->entry->body = stmt_new(unit->arena, STMT_BLOCK, position);
    body->end = function->base.body->end;

    hlsl_apply_entry_attributes(hlsl);
    checker->context.function = unit->entry;
    body->body = hlsl_wrap_entry(hlsl);
    checker->context.function = NULL;
    if (visit_reached(hlsl) && unit->stage == STAGE_FRAGMENT)
        order_by_interlock(hlsl, body);
    qualify_built_in_inputs(unit);
}
