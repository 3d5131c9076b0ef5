/* streams.c: the output streams of a geometry shader.
 *
 * A stream's value is its number. `Append` is a function for each type of stream, whose body is written once
 * the entry point's outputs are known; it tests the number if several streams have that type.
 */
#include "frontend/hlsl/stages/interface.h"
#include "frontend/lower/lower.h"

enum { STREAM_LIMIT = 4 };
enum { APPEND_STREAM, APPEND_VERTEX }; /* its parameters */

static Function *append_of(Hlsl *hlsl, Type *stream, SourcePosition position)
{
    Checker *checker = &hlsl->checker;
    TypeDetails *details = details_of(stream);
    if (details->append)
        return details->append;
    Name *name = name_of(&checker->unit->names, "Append");
    Function *append = &hlsl_new_function(hlsl, name, checker->types->void_type, position)->base;
    Type *types[] = { [APPEND_STREAM] = stream, [APPEND_VERTEX] = details->element };
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        Variable *parameter = variable_new(checker, NULL, types[i], SpvStorageClassFunction, position);
        parameter->is_parameter = true;
        VEC_PUSH(checker->arena, append->parameters, parameter);
    }
    return details->append = append;
}

typedef struct Restart {
    Intrinsic intrinsic;
    const Entry *entry;
} Restart;

/* Several streams are all of points, which have no strip to end. */
static IrInst *lower_restart(Lowering *lowering, const Expr *call)
{
    if (((const Restart *)call->intrinsic)->entry->streams.count <= 1)
        emit(lowering, SpvOpEndPrimitive, NULL, 0, NULL);
    return NULL;
}

Expr *hlsl_call_stream_method(Hlsl *hlsl, const CallRequest *call)
{
    Checker *checker = &hlsl->checker;
    bool is_append = name_is(call->name, "Append");
    if (!is_append && !name_is(call->name, "RestartStrip"))
        return NULL;
    Type *stream = call->object->type;
    hlsl_require_stages(hlsl, GEOMETRY_STAGE, call->name->text, call->position);
    if (!hlsl_expect_arguments(hlsl, call, is_append, &details_of(stream)->element))
        return make_error(checker, call->position);
    if (is_append)
        return hlsl_call_function(hlsl, append_of(hlsl, stream, call->position),
                                  EXPRS(call->object, call->arguments.items[0]), call->position);

    Restart *restart = ARENA_NEW(checker->arena, Restart);
    *restart = (Restart){ { .lower = lower_restart }, hlsl->entry };
    return make_intrinsic(checker, &restart->intrinsic, checker->types->void_type, call->position, 0, NULL);
}

static const char *why_no_stream(const Hlsl *hlsl, const Type *type)
{
    const Entry *entry = hlsl->entry;
    if (hlsl->checker.unit->stage != STAGE_GEOMETRY)
        return "only a geometry shader has a stream";
    if (entry->streams.count == STREAM_LIMIT)
        return "a geometry shader has at most four streams";
    bool are_points = !entry->streams.count ||
                      (details_of(type)->object->variant == SpvExecutionModeOutputPoints &&
                       details_of(entry->streams.items[0].type)->object == details_of(type)->object);
    return are_points ? NULL : "where there are several streams, each must be a PointStream";
}

Expr *hlsl_add_stream(Hlsl *hlsl, const ParameterTraits *parameter)
{
    Entry *entry = hlsl->entry;
    Type *type = parameter->type;
    SourcePosition position = parameter->traits.position;
    const char *fault = why_no_stream(hlsl, type);
    if (fault)
        diag_error(hlsl->checker.diags, position, "%s", fault);
    hlsl_add_mode(hlsl, details_of(type)->object->variant);

    uint32_t number = entry->streams.count;
    Signature *signature = number ? hlsl_add_signature(hlsl, true, 0, 0) : entry->outputs;
    signature->stream = number;
    Port *port = hlsl_add_port(hlsl, signature, details_of(type)->element, &parameter->traits);
    VEC_PUSH(hlsl->checker.arena, entry->streams, (Stream){ type, port });
    return hlsl_compose(hlsl, type, EXPRS(hlsl_uint(hlsl, number, position)), position);
}

static Stmt *emit_vertex(Hlsl *hlsl, const Function *append, uint32_t number)
{
    Checker *checker = &hlsl->checker;
    SourcePosition position = append->position;
    bool is_alone = hlsl->entry->streams.count == 1;
    Expr *vertex = make_variable(checker, append->parameters.items[APPEND_VERTEX], position);
    Expr *own = hlsl_uint(hlsl, number, position);
    Expr *write = hlsl_write_port(hlsl, hlsl->entry->streams.items[number].port, NULL, vertex);
    Expr *emission = hlsl_instruction(hlsl, is_alone ? SpvOpEmitVertex : SpvOpEmitStreamVertex, NULL,
                                      position, !is_alone, &own);
    Expr *steps = hlsl_sequence(hlsl, EXPRS(write, emission), position);
    if (is_alone)
        return hlsl_statement(hlsl, steps);
    Expr *given = hlsl_part(hlsl, make_variable(checker, append->parameters.items[APPEND_STREAM], position),
                            0, position);
    return hlsl_if(hlsl, hlsl_binary(checker, TOKEN_EQUAL, given, own, position), steps);
}

void hlsl_define_appends(Hlsl *hlsl)
{
    for (uint32_t number = hlsl->entry->streams.count; number-- > 0;) {
        const Stream *stream = &hlsl->entry->streams.items[number];
        Function *append = append_of(hlsl, stream->type, stream->port->position);
        if (!append->body) {
            append->body = stmt_new(hlsl->checker.arena, STMT_BLOCK, append->position);
            append->body->end = append->position;
        }
        Stmt *statement = emit_vertex(hlsl, append, number);
        statement->next = append->body->body;
        append->body->body = statement;
    }
}
