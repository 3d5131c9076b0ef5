/* mesh.c: the outputs of a mesh shader.
 *
 * The whole workgroup writes them together, so `out vertices V v[n]` cannot be a copy that is written back.
 * The parameter stands for the stage's variables themselves: `v[i].position` becomes `position[i]`. Until an
 * expression has come down to one variable it is a MeshPart, which can only be assigned to.
 */
#include "frontend/hlsl/stages/interface.h"

/* Its one operand, once it has been indexed, is the vertex or primitive. */
typedef struct MeshPart {
    Intrinsic intrinsic;
    const Port *port;
} MeshPart;

static IrInst *refuse_read(Lowering *lowering, const Expr *call)
{
    return hlsl_refuse_lowering(lowering, call, "this output of a mesh shader can only be assigned to");
}

static const Port *port_of(const Expr *expr)
{
    bool is_part = expr->kind == EXPR_INTRINSIC && expr->intrinsic->lower == refuse_read;
    return is_part ? ((const MeshPart *)expr->intrinsic)->port : NULL;
}

static Expr *make_part(Hlsl *hlsl, const Port *port, Type *type, Expr *index, SourcePosition position)
{
    Checker *checker = &hlsl->checker;
    if (index && hlsl_is_plain_port(hlsl, port))
        return make_index(checker, make_variable(checker, port->variable, position), index, position);
    MeshPart *part = ARENA_NEW(checker->arena, MeshPart);
    *part = (MeshPart){ { .lower = refuse_read }, port };
    return make_intrinsic(checker, &part->intrinsic, type, position, index != NULL, &index);
}

bool hlsl_is_whole_mesh_output(const Expr *expr)
{
    return port_of(expr) && !expr->count;
}

/* One scalar of a vector or array of clip distances. */
static Expr *index_packed(Hlsl *hlsl, const Port *port, Expr *vertex, Expr *index, SourcePosition position)
{
    Checker *checker = &hlsl->checker;
    Expr *scalars = make_index(checker, make_variable(checker, port->variable, position), vertex, position);
    return make_index(
        checker, scalars,
        hlsl_binary(checker, TOKEN_PLUS, index, hlsl_uint(hlsl, port->first, position), position), position);
}

Expr *hlsl_index_mesh_output(Hlsl *hlsl, Expr *base, Expr *index, SourcePosition position)
{
    const Port *port = port_of(base);
    if (!port || !base->count)
        return port ? make_part(hlsl, port, port->type, index, position) : NULL;
    if (port->is_packed && port->type->element && port->type->element->kind == TYPE_SCALAR)
        return index_packed(hlsl, port, base->operands[0], index, position);
    bool is_element = port->parts && port->type->kind == TYPE_ARRAY && expr_is_known(index) &&
                      ir_constant_bits(index->value) < port->type->count;
    return is_element ? hlsl_mesh_output_part(hlsl, base, (uint32_t)ir_constant_bits(index->value), position)
                      : NULL;
}

Expr *hlsl_mesh_output_part(Hlsl *hlsl, Expr *base, uint32_t member, SourcePosition position)
{
    const Port *port = port_of(base);
    return port ? make_part(hlsl, &port->parts[member], port->parts[member].type, base->operands[0], position)
                : NULL;
}

Expr *hlsl_assign_mesh_output(Hlsl *hlsl, Expr *target, Expr *value, SourcePosition position)
{
    if (!port_of(target))
        return NULL;
    if (!target->count)
        return fail_at(&hlsl->checker, position, "the outputs of a mesh shader must be written one by one");
    value = convert_implicitly(&hlsl->checker, value, target->type, "in an assignment");
    return hlsl_write_port(hlsl, port_of(target), target->operands[0], value);
}

Word hlsl_mesh_word(const Traits *traits)
{
    for (Word word = WORD_VERTICES; word <= WORD_INDICES; word++) {
        if (has_word(traits, word))
            return word;
    }
    return 0;
}

static Port *add_indices(Hlsl *hlsl, Signature *signature, Type *type, SourcePosition position)
{
    static const uint16_t BUILT_INS[] = { SpvBuiltInPrimitivePointIndicesEXT,
                                          SpvBuiltInPrimitiveLineIndicesEXT,
                                          SpvBuiltInPrimitiveTriangleIndicesEXT };
    Checker *checker = &hlsl->checker;
    Port *port = ARENA_NEW(checker->arena, Port);
    *port = (Port){ .type = type, .is_arrayed = true, .position = position };
    if (!type_is_scalar_or_vector(type) || !type_is_integer(type) || type->count > COUNT_OF(BUILT_INS)) {
        port->type =
            fail_at(checker, position, "the indices of a primitive are a uint, uint2 or uint3")->type;
        return port;
    }
    Type *stored = type_array(type_vector(checker->types, SCALAR_UINT, type->count), signature->count);
    port->variable = variable_new(checker, NULL, stored, SpvStorageClassOutput, 0);
    port->variable->is_on_demand = true;
    set_setting(&port->variable->qualifiers, SETTING_BUILT_IN, BUILT_INS[type->count - 1]);
    VEC_PUSH(checker->arena, signature->leaves, port);
    return port;
}

/* All functions whose parameters have the same word and type write the same variables. Null after an error.
 */
static const MeshOutput *find_output(Hlsl *hlsl, const ParameterTraits *parameter)
{
    Word word = hlsl_mesh_word(&parameter->traits);
    Type *type = parameter->type;
    VEC_FOR_EACH (const MeshOutput, output, hlsl->entry->mesh_outputs) {
        if (output->word == word && type_equal(output->type, type))
            return output;
    }
    if (type->kind != TYPE_ARRAY || type->sizing != ARRAY_SIZED) {
        if (!type_is_error(type))
            diag_error(hlsl->checker.diags, parameter->traits.position,
                       "this output of a mesh shader must be an array with a size");
        return NULL;
    }
    MeshOutput output = { word, type,
                          hlsl_new_signature(hlsl, STAGE_MESH, true, type->count,
                                             word == WORD_PRIMITIVES ? QUALIFIER_BIT(QUALIFIER_PER_PRIMITIVE)
                                                                     : 0) };
    output.port = word == WORD_INDICES
                      ? add_indices(hlsl, output.signature, type->element, parameter->traits.position)
                      : hlsl_add_port(hlsl, output.signature, type->element, &parameter->traits);
    hlsl_close_signature(hlsl, output.signature);
    VEC_PUSH(hlsl->checker.arena, hlsl->entry->mesh_outputs, output);
    return &VEC_LAST(hlsl->entry->mesh_outputs);
}

Expr *hlsl_mesh_output(Hlsl *hlsl, const ParameterTraits *parameter)
{
    const MeshOutput *output = find_output(hlsl, parameter);
    SourcePosition position = parameter->traits.position;
    return output ? make_part(hlsl, output->port, output->type, NULL, position)
                  : make_error(&hlsl->checker, position);
}

void hlsl_check_mesh_arguments(Hlsl *hlsl, const HlslFunction *callee, const CallRequest *call)
{
    for (uint32_t i = 0; i < MAX(callee->written_parameters.count, call->arguments.count); i++) {
        const ParameterTraits *parameter =
            i < callee->written_parameters.count ? &callee->written_parameters.items[i] : NULL;
        const MeshOutput *wanted =
            parameter && parameter->is_stage_variable && hlsl_mesh_word(&parameter->traits)
                ? find_output(hlsl, parameter)
                : NULL;
        const Expr *argument = i < call->arguments.count ? call->arguments.items[i] : NULL;
        if ((wanted ? wanted->port : NULL) !=
            (argument && hlsl_is_whole_mesh_output(argument) ? port_of(argument) : NULL))
            diag_error(hlsl->checker.diags, call->position,
                       "argument %u and its parameter must be the same output of the mesh shader", i + 1);
    }
}

void hlsl_adopt_mesh_output(Hlsl *hlsl, const ParameterTraits *parameter)
{
    const MeshOutput *output = find_output(hlsl, parameter);
    if (!output)
        return;
    VEC_PUSH(hlsl->checker.arena, hlsl->entry->signatures, output->signature);
    uint32_t *most =
        output->word == WORD_VERTICES ? &hlsl->entry->vertex_count : &hlsl->entry->primitive_count;
    if (*most && *most != output->type->count)
        diag_error(hlsl->checker.diags, parameter->traits.position,
                   "there must be as many indices as primitives");
    *most = output->type->count;
}
