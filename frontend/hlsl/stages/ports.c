/* ports.c: gathering a value from a tree of ports, and scattering one to it. */
#include "frontend/hlsl/stages/interface.h"

static Expr *storage_of(Hlsl *hlsl, const Port *port, Expr *vertex)
{
    Expr *variable = make_variable(&hlsl->checker, port->variable, port->position);
    if (!port->is_arrayed)
        return variable;
    return make_index(&hlsl->checker, variable, vertex ? vertex : hlsl_uint(hlsl, 0, port->position),
                      port->position);
}

Expr *hlsl_read_port(Hlsl *hlsl, const Port *port, Expr *vertex)
{
    if (type_is_error(port->type))
        return make_error(&hlsl->checker, port->position);
    if (!port->parts && !port->is_packed)
        return hlsl_cast(hlsl, storage_of(hlsl, port, vertex), port->type, port->position);
    ExprVec parts = { 0 };
    for (uint32_t i = 0; i < (port->parts ? port->type->count : type_leaf_count(port->type)); i++) {
        Expr *part = port->parts
                         ? hlsl_read_port(hlsl, &port->parts[i], vertex)
                         : hlsl_part(hlsl, storage_of(hlsl, port, vertex), port->first + i, port->position);
        VEC_PUSH(hlsl->checker.arena, parts, part);
    }
    return port->parts ? hlsl_compose(hlsl, port->type, parts, port->position)
                       : hlsl_reassemble(hlsl, port->type, parts, false, port->position);
}

static bool is_inverted(const Hlsl *hlsl, const Port *port)
{
    const Unit *unit = hlsl->checker.unit;
    const Qualifiers *qualifiers = &port->variable->qualifiers;
    return unit->options->inverts_y && unit->stage != STAGE_TESS_CONTROL &&
           has_setting(qualifiers, SETTING_BUILT_IN) &&
           qualifiers->settings[SETTING_BUILT_IN] == SpvBuiltInPosition;
}

bool hlsl_is_plain_port(const Hlsl *hlsl, const Port *port)
{
    return port->variable && !port->is_packed && !is_inverted(hlsl, port) &&
           type_equal(port->variable->type->element, port->type);
}

static Expr *with_y_negated(Hlsl *hlsl, Expr *position)
{
    Expr *parts[MAX_VECTOR];
    for (uint32_t i = 0; i < MAX_VECTOR; i++)
        parts[i] = hlsl_part(hlsl, position, i, position->position);
    parts[1] = hlsl_unary(&hlsl->checker, TOKEN_MINUS, parts[1], position->position);
    return hlsl_compose(hlsl, position->type, (ExprVec){ parts, MAX_VECTOR }, position->position);
}

static void write_scalars(Hlsl *hlsl, Expr *array, uint32_t *next, Expr *value, ExprVec *steps)
{
    SourcePosition position = array->position;
    for (uint32_t i = 0; value->type->kind != TYPE_SCALAR && i < value->type->count; i++)
        write_scalars(hlsl, array, next, hlsl_part(hlsl, value, i, position), steps);
    if (value->type->kind == TYPE_SCALAR) {
        Expr *step = make_assignment(&hlsl->checker, TOKEN_ASSIGN,
                                     hlsl_part(hlsl, array, (*next)++, position), value, position);
        VEC_PUSH(hlsl->checker.arena, *steps, step);
    }
}

static void write_port(Hlsl *hlsl, const Port *port, Expr *vertex, Expr *value, ExprVec *steps)
{
    for (uint32_t i = 0; port->parts && i < port->type->count; i++)
        write_port(hlsl, &port->parts[i], vertex, hlsl_part(hlsl, value, i, port->parts[i].position), steps);
    if (port->parts || type_is_error(port->type))
        return;
    Expr *target = storage_of(hlsl, port, vertex);
    uint32_t next = port->first;
    if (port->is_packed) {
        write_scalars(hlsl, target, &next, value, steps);
        return;
    }
    value = hlsl_cast(hlsl, value, target->type, port->position);
    if (is_inverted(hlsl, port) && !expr_is_error(value))
        value = with_y_negated(hlsl, value);
    Expr *step = make_assignment(&hlsl->checker, TOKEN_ASSIGN, target, value, port->position);
    VEC_PUSH(hlsl->checker.arena, *steps, step);
}

Expr *hlsl_write_port(Hlsl *hlsl, const Port *port, Expr *vertex, Expr *value)
{
    if (expr_is_error(value))
        return value;
    ExprVec shared = { 0 };
    ExprVec steps = { 0 };
    vertex = vertex ? hlsl_share(hlsl, vertex, &shared) : NULL;
    value = hlsl_share(hlsl, value, &shared);
    write_port(hlsl, port, vertex, value, &steps);
    VEC_PUSH(hlsl->checker.arena, steps, value);
    return hlsl_with_shared(hlsl, shared, hlsl_sequence(hlsl, steps, value->position));
}
