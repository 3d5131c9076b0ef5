/* wrapper.c: the function that is the module's entry point, and calls the shader's. */
#include "frontend/hlsl/stages/interface.h"

/* Where one parameter's argument comes from and goes to. */
typedef struct Argument {
    const ParameterTraits *parameter;
    Port *input, *output;
    Expr *stream;   /* the value of one */
    uint32_t count; /* of vertices, if the input is arrayed */
} Argument;

/* A call of the entry function or of the patch constant function. */
typedef struct Invocation {
    HlslFunction *function;
    Signature *outputs;
    VEC(Argument) arguments;
    Port *result;
} Invocation;

static Port *add_arrayed_input(Hlsl *hlsl, const ParameterTraits *parameter)
{
    return hlsl_add_port(hlsl, hlsl_add_signature(hlsl, false, parameter->type->count, 0),
                         parameter->type->element, &parameter->traits);
}

/* False if the parameter is not the primitive that a geometry shader gets. */
static bool apply_primitive(Hlsl *hlsl, const ParameterTraits *parameter)
{
    static const struct {
        uint8_t word, vertices;
        uint16_t mode;
    } PRIMITIVES[] = {
        { WORD_POINT, 1, SpvExecutionModeInputPoints },
        { WORD_LINE, 2, SpvExecutionModeInputLines },
        { WORD_TRIANGLE, 3, SpvExecutionModeTriangles },
        { WORD_LINEADJ, 4, SpvExecutionModeInputLinesAdjacency },
        { WORD_TRIANGLEADJ, 6, SpvExecutionModeInputTrianglesAdjacency },
    };
    Entry *entry = hlsl->entry;
    for (size_t i = 0; hlsl->checker.unit->stage == STAGE_GEOMETRY && i < COUNT_OF(PRIMITIVES); i++) {
        if (!has_word(&parameter->traits, PRIMITIVES[i].word))
            continue;
        uint32_t vertices = PRIMITIVES[i].vertices;
        bool is_sound = parameter->type->kind == TYPE_ARRAY && parameter->type->count == vertices;
        if (!is_sound)
            diag_error(hlsl->checker.diags, parameter->traits.position,
                       "this primitive must be an array of %u", vertices);
        else if (entry->input_vertices && entry->input_vertices != vertices)
            diag_error(hlsl->checker.diags, parameter->traits.position,
                       "all inputs must be of one kind of primitive");
        entry->input_vertices = vertices;
        hlsl_add_mode(hlsl, PRIMITIVES[i].mode);
        return is_sound;
    }
    return false;
}

/* The two functions of a hull shader share the patches. */
static void add_patch(Hlsl *hlsl, Argument *argument)
{
    const ParameterTraits *parameter = argument->parameter;
    Stage stage = hlsl->checker.unit->stage;
    bool is_output = stage == STAGE_TESS_CONTROL && object_kind(parameter->type) == OBJECT_OUTPUT_PATCH;
    Port **port = is_output ? &hlsl->entry->output_patch : &hlsl->entry->input_patch;
    if (!*port && !is_output)
        *port = add_arrayed_input(hlsl, parameter);
    uint32_t *count = is_output ? &hlsl->entry->vertex_count : &hlsl->entry->input_vertices;
    *count = *count ? *count : parameter->type->count;
    if (stage != STAGE_TESS_CONTROL && stage != STAGE_TESS_EVALUATION)
        diag_error(hlsl->checker.diags, parameter->traits.position, "a %s shader has no patch",
                   stage_name(stage));
    else if (!*port || !type_equal((*port)->type, parameter->type->element) ||
             parameter->type->count > *count)
        diag_error(hlsl->checker.diags, parameter->traits.position,
                   "this patch differs from that of the entry point");
    argument->input = *port;
    argument->count = parameter->type->count;
}

static bool is_uniform(const ParameterTraits *parameter)
{
    return has_word(&parameter->traits, WORD_UNIFORM) || hlsl_is_resource(type_innermost(parameter->type));
}

static void add_ports(Hlsl *hlsl, const Invocation *invocation, Argument *argument)
{
    const ParameterTraits *parameter = argument->parameter;
    const Qualifiers *qualifiers = &parameter->traits.qualifiers;
    ObjectKind kind = object_kind(parameter->type);
    if (kind == OBJECT_STREAM) {
        argument->stream = hlsl_add_stream(hlsl, parameter);
    } else if (apply_primitive(hlsl, parameter)) {
        argument->input = add_arrayed_input(hlsl, parameter);
        argument->count = parameter->type->count;
    } else if (kind == OBJECT_INPUT_PATCH || kind == OBJECT_OUTPUT_PATCH) {
        add_patch(hlsl, argument);
    } else if (!is_uniform(parameter)) {
        if (has_qualifier(qualifiers, QUALIFIER_IN) || !has_qualifier(qualifiers, QUALIFIER_OUT))
            argument->input = hlsl_add_port(hlsl, hlsl->entry->inputs, parameter->type, &parameter->traits);
        if (has_qualifier(qualifiers, QUALIFIER_OUT))
            argument->output = hlsl_add_port(hlsl, invocation->outputs, parameter->type, &parameter->traits);
    }
}

static Invocation prepare(Hlsl *hlsl, HlslFunction *function, Signature *outputs)
{
    Invocation invocation = { function, outputs };
    if (function->base.result->kind != TYPE_VOID) {

        invocation.result = hlsl_add_port(hlsl, outputs, function->base.result, &function->traits);
    }
    VEC_FOR_EACH (const ParameterTraits, parameter, function->written_parameters) {
        if (hlsl_mesh_word(&parameter->traits))
            hlsl_adopt_mesh_output(hlsl, parameter);
        if (parameter->is_stage_variable)
            continue;
        VEC_PUSH(hlsl->checker.arena, invocation.arguments, (Argument){ parameter });
        add_ports(hlsl, &invocation, &VEC_LAST(invocation.arguments));
        if (hlsl->checker.unit->stage == STAGE_FRAGMENT)
            hlsl_adopt_vertex_inputs(hlsl, VEC_LAST(invocation.arguments).input,
                                     function->base.parameters.items[invocation.arguments.count - 1]);
    }
    return invocation;
}

/* Null if nothing goes in. */
static Expr *gather(Hlsl *hlsl, const Argument *argument)
{
    const ParameterTraits *parameter = argument->parameter;
    SourcePosition position = parameter->traits.position;
    if (is_uniform(parameter)) {
        Name *name = parameter->declarator->name ? parameter->declarator->name
                                                 : name_of(&hlsl->checker.unit->names, "anonymous");
        return hlsl_decay(hlsl, hlsl_uniform_value(hlsl, name, parameter->type, &parameter->traits));
    }
    if (!argument->input || !argument->count)
        return argument->input ? hlsl_read_port(hlsl, argument->input, NULL) : argument->stream;
    ExprVec vertices = { 0 };
    for (uint32_t i = 0; i < argument->count; i++) {
        Expr *vertex = hlsl_read_port(hlsl, argument->input, hlsl_uint(hlsl, i, position));
        VEC_PUSH(hlsl->checker.arena, vertices, vertex);
    }
    return hlsl_compose(hlsl, parameter->type, vertices, position);
}

/* `vertex` is the control point that a hull shader writes. */
static Expr *invoke(Hlsl *hlsl, const Invocation *invocation, Expr *vertex)
{
    Checker *checker = &hlsl->checker;
    SourcePosition position = invocation->function->base.position;
    ExprVec steps = { 0 };
    ExprVec values = { 0 };
    VEC_FOR_EACH (const Argument, argument, invocation->arguments) {
        Expr *value = gather(hlsl, argument);
        if (!value || has_qualifier(&argument->parameter->traits.qualifiers, QUALIFIER_OUT)) {
            Expr *copy =
                hlsl_temporary(hlsl, argument->parameter->type, argument->parameter->traits.position);
            Expr *step = value ? make_assignment(checker, TOKEN_ASSIGN, copy, value, copy->position) : NULL;
            if (step)
                VEC_PUSH(checker->arena, steps, step);
            value = copy;
        }
        VEC_PUSH(checker->arena, values, value);
    }
    if (checker->diags->error_count) {
        note_call(checker, &invocation->function->base, position);
        return make_error(checker, position);
    }
    Expr *call = hlsl_call_function(hlsl, &invocation->function->base, values, position);
    call = invocation->result ? hlsl_write_port(hlsl, invocation->result, vertex, call) : call;
    VEC_PUSH(checker->arena, steps, call);
    for (uint32_t i = 0; i < invocation->arguments.count; i++) {
        const Argument *argument = &invocation->arguments.items[i];
        if (argument->output) {
            Expr *step = hlsl_write_port(hlsl, argument->output, vertex, values.items[i]);
            VEC_PUSH(checker->arena, steps, step);
        }
    }
    return hlsl_sequence(hlsl, steps, position);
}

static void close_signatures(Hlsl *hlsl)
{
    VEC_FOR_EACH (Signature *, signature, hlsl->entry->signatures) {
        if ((*signature)->stage != STAGE_MESH || !(*signature)->count)
            hlsl_close_signature(hlsl, *signature);
    }
}

static HlslFunction *find_patch_function(Hlsl *hlsl)
{
    const Annotation *attribute = hlsl_required_attribute(hlsl, "patchconstantfunc");
    const char *name = attribute ? hlsl_string_argument(hlsl, attribute) : NULL;
    HlslFunction *function = name ? hlsl_find_definition(hlsl, name) : NULL;
    if (name && !function)
        diag_error(hlsl->checker.diags, attribute->position,
                   "the patch constant function '%s' is not defined", name);
    return function;
}

/* Each invocation computes one control point. When all have, the first computes the patch constants. */
static NodeList wrap_hull_shader(Hlsl *hlsl)
{
    Checker *checker = &hlsl->checker;
    Entry *entry = hlsl->entry;
    SourcePosition position = entry->function->base.position;
    HlslFunction *patch_function = find_patch_function(hlsl);
    if (!patch_function)
        return (NodeList){ 0 };
    Invocation points =
        prepare(hlsl, entry->function, hlsl_add_signature(hlsl, true, entry->vertex_count, 0));
    entry->output_patch = points.result;
    Invocation patch =
        prepare(hlsl, patch_function, hlsl_add_signature(hlsl, true, 0, QUALIFIER_BIT(QUALIFIER_PATCH)));
    close_signatures(hlsl);

    Expr *id = hlsl_built_in_input(hlsl, SpvBuiltInInvocationId, hlsl_scalar(hlsl, SCALAR_UINT), position);
    Expr *zero = hlsl_uint(hlsl, 0, position);
    Expr *barrier = hlsl_instruction(hlsl, SpvOpControlBarrier, NULL, position,
                                     OPERANDS(hlsl_uint(hlsl, SpvScopeWorkgroup, position),
                                              hlsl_uint(hlsl, SpvScopeInvocation, position), zero));
    NodeList body = list_append((NodeList){ 0 }, hlsl_statement(hlsl, invoke(hlsl, &points, id)));
    body = list_append(body, hlsl_statement(hlsl, barrier));
    return list_append(body, hlsl_if(hlsl, hlsl_binary(checker, TOKEN_EQUAL, id, zero, position),
                                     invoke(hlsl, &patch, NULL)));
}

static void add_size_modes(Hlsl *hlsl)
{
    const Entry *entry = hlsl->entry;
    Stage stage = hlsl->checker.unit->stage;
    bool is_incomplete = stage == STAGE_GEOMETRY
                             ? !entry->input_vertices
                             : stage == STAGE_MESH && !entry->vertex_count != !entry->primitive_count;
    if (is_incomplete)
        diag_error(hlsl->checker.diags, entry->function->base.position, "a %s shader needs %s",
                   stage_name(stage),
                   stage == STAGE_MESH ? "both vertices and indices" : "an input primitive");
    if (stage == STAGE_GEOMETRY && !entry->streams.count)
        hlsl_add_mode(hlsl, SpvExecutionModeOutputPoints);
    if (stage == STAGE_GEOMETRY || stage == STAGE_TESS_CONTROL || stage == STAGE_MESH)
        hlsl_add_counted_mode(hlsl, SpvExecutionModeOutputVertices, MAX(entry->vertex_count, 1));
    if (stage == STAGE_MESH)
        hlsl_add_counted_mode(hlsl, SpvExecutionModeOutputPrimitivesEXT, MAX(entry->primitive_count, 1));
}

Stmt *hlsl_wrap_entry(Hlsl *hlsl)
{
    Entry *entry = hlsl->entry;
    Stage stage = hlsl->checker.unit->stage;
    entry->inputs = hlsl_add_signature(hlsl, false, 0,
                                       stage == STAGE_TESS_EVALUATION ? QUALIFIER_BIT(QUALIFIER_PATCH) : 0);
    entry->outputs = hlsl_add_signature(hlsl, true, 0, 0);
    Stmt *body = NULL;
    if (stage == STAGE_TESS_CONTROL) {
        body = wrap_hull_shader(hlsl).first;
    } else {
        Invocation invocation = prepare(hlsl, entry->function, entry->outputs);
        close_signatures(hlsl);
        hlsl_define_appends(hlsl);
        body = hlsl_statement(hlsl, invoke(hlsl, &invocation, NULL));
    }
    add_size_modes(hlsl);
    if (!hlsl->checker.diags->error_count) {
        hlsl_assign_locations(hlsl, false);
        hlsl_assign_locations(hlsl, true);
    }
    return body;
}
