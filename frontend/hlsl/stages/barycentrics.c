/* barycentrics.c: GetAttributeAtVertex, which reads a pixel shader's input at each vertex of its triangle.
 *
 * The input must then be an array of three, but the entry function is checked before its inputs are made.
 * So a call makes the array, and notes which part of which parameter it is for; the port takes it over later.
 */
#include "frontend/hlsl/stages/interface.h"

enum { TRIANGLE_VERTICES = 3 };

static bool is_same_part(const Expr *a, const Expr *b)
{
    for (; a->kind == EXPR_MEMBER && b->kind == EXPR_MEMBER && a->member == b->member; a = a->operands[0])
        b = b->operands[0];
    return a->kind == EXPR_VARIABLE && b->kind == EXPR_VARIABLE && a->variable == b->variable;
}

static Variable *array_for(Hlsl *hlsl, const Expr *part)
{
    VEC_FOR_EACH (const VertexInput, input, hlsl->entry->vertex_inputs) {
        if (is_same_part(input->part, part))
            return input->array;
    }
    Variable *array = variable_new(&hlsl->checker, NULL, type_array(part->type, TRIANGLE_VERTICES),
                                   SpvStorageClassInput, 0);
    array->is_on_demand = true;
    VEC_PUSH(hlsl->checker.arena, hlsl->entry->vertex_inputs, (VertexInput){ part, array });
    return array;
}

/* The same components of the input, at that vertex. Null if it is no input. */
static Expr *at_vertex(Hlsl *hlsl, const Expr *value, Expr *vertex, SourcePosition position)
{
    Checker *checker = &hlsl->checker;
    if (value->kind == EXPR_SWIZZLE || value->kind == EXPR_INDEX) {
        Expr *part = hlsl_copy_at(hlsl, value, position);
        part->operands[0] = at_vertex(hlsl, value->operands[0], vertex, position);
        return part->operands[0] ? part : NULL;
    }
    const Expr *root = value;
    while (root->kind == EXPR_MEMBER)
        root = root->operands[0];
    Type *element = type_innermost(value->type);
    if (root->kind != EXPR_VARIABLE || !root->variable->is_parameter || !type_is_numeric(element) ||
        type_is_bool(element))
        return NULL;
    return make_index(checker, make_variable(checker, array_for(hlsl, value), position), vertex, position);
}

Expr *hlsl_get_attribute_at_vertex(Hlsl *hlsl, const CallRequest *call)
{
    Checker *checker = &hlsl->checker;
    const Function *function = checker->context.function;
    if (!hlsl_expect_arguments(hlsl, call, TYPES(NULL, hlsl_scalar(hlsl, SCALAR_UINT))))
        return make_error(checker, call->position);
    if (!function || !name_is(function->name, checker->unit->entry_name)) {
        hlsl_require_stages(hlsl, 0, call->name->text, call->position);
        return call->arguments.items[0];
    }
    hlsl_require_stages(hlsl, FRAGMENT_STAGE, call->name->text, call->position);
    Expr *result = at_vertex(hlsl, call->arguments.items[0], call->arguments.items[1], call->position);
    return result
               ? result
               : fail_at(checker, call->position, "'%s' needs an input of the entry point", call->name->text);
}

static Port *port_of(Port *root, const Variable *parameter, const Expr *part)
{
    if (part->kind == EXPR_VARIABLE)
        return part->variable == parameter ? root : NULL;
    Port *whole = port_of(root, parameter, part->operands[0]);
    return whole && whole->parts ? &whole->parts[part->member] : NULL;
}

void hlsl_adopt_vertex_inputs(Hlsl *hlsl, Port *root, const Variable *parameter)
{
    VEC_FOR_EACH (VertexInput, input, hlsl->entry->vertex_inputs) {
        Port *port = root ? port_of(root, parameter, input->part) : NULL;
        Variable *flat = port ? port->variable : NULL;
        if (flat && has_qualifier(&flat->qualifiers, QUALIFIER_FLAT) &&
            !has_setting(&flat->qualifiers, SETTING_BUILT_IN)) {
            port->variable = input->array;
            port->variable->name = flat->name;
            port->variable->qualifiers = flat->qualifiers;
            port->variable->qualifiers.flags = QUALIFIER_BIT(QUALIFIER_PER_VERTEX);
            port->is_arrayed = true;
        } else if (origin_of(input->part).variable == parameter) {
            diag_error(hlsl->checker.diags, input->part->position,
                       "an input that is read at a vertex must be 'nointerpolation'");
        }
    }
}
