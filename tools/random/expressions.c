/* expressions.c: random expressions of a given type.
 *
 * Divisors, shifts and indexes are brought into range by the expression itself. Effects appear only where
 * both languages say what comes first: in arguments, in conditions, and beside a literal.
 */
#include "tools/random/generator.h"

/* Gives null where it does not suit the type. */
typedef Node *Maker(Generator *generator, const Type *type, uint32_t depth, Effects effects);

static bool is_integer(const Type *type)
{
    return type->shape <= SHAPE_VECTOR && type->scalar >= INT;
}

static const Type *with_scalar(Generator *generator, const Type *type, Scalar scalar)
{
    return type_numeric(&generator->types, scalar, type->count);
}

static Node *guard(Generator *generator, Operator op, Node *value, uint32_t number)
{
    return fixed(operation(generator, op, value->type, value,
                           fixed(plain_value(generator->arena, value->type, number))));
}

static Node *right_operand(Generator *generator, Operator op, const Type *type, uint32_t depth)
{
    if (type->shape != SHAPE_SCALAR && op <= MAXIMUM && chance(generator, 30))
        type = scalar_type(generator, type->scalar);
    bool is_literal = !depth || chance(generator, 40);
    if (op == SHIFT_LEFT || op == SHIFT_RIGHT) {
        uint32_t width = scalar_width(type->scalar);
        return is_literal ? fixed(plain_value(generator->arena, type, below(generator, width)))
                          : guard(generator, BIT_AND, random_expression(generator, type, depth - 1, PURE),
                                  width - 1);
    }
    if (op != DIVIDE && op != REMAINDER)
        return is_literal ? random_literal(generator, type)
                          : random_expression(generator, type, depth - 1, PURE);
    if (is_literal || type->scalar == FLOAT) {
        bool is_power = type->scalar == FLOAT || chance(generator, 50);
        return fixed(plain_value(generator->arena, type,
                                 is_power ? 1U << below(generator, 4) : 1 + below(generator, 12)));
    }
    return guard(generator, ADD,
                 guard(generator, BIT_AND, random_expression(generator, type, depth - 1, PURE), 63), 1);
}

static Operator random_operator(Generator *generator, const Type *type, Operator last)
{
    if (type->shape == SHAPE_MATRIX)
        return ADD + below(generator, DIVIDE - ADD);
    for (uint32_t attempt = 0; attempt < 20; attempt++) {
        Operator op = ADD + below(generator, chance(generator, 35) ? DIVIDE - ADD : last);
        if (OPERATORS[op].scalars >> type->scalar & 1)
            return op;
    }
    return NO_OPERATOR;
}

static Node *make_operation(Generator *generator, const Type *type, uint32_t depth, Effects effects)
{
    Operator op = type->shape < SHAPE_ARRAY ? random_operator(generator, type, SELECT) : NO_OPERATOR;
    if (!op)
        return NULL;
    uint32_t arity = OPERATORS[op].arity;
    Node *right = arity == 1 ? NULL : right_operand(generator, op, type, depth + 1);
    Node *left = random_expression(generator, type, depth,
                                   arity == 1 || (arity == 2 && right->kind == LITERAL) ? effects : PURE);
    if (op == REMAINDER && scalar_is_signed(type->scalar))
        left = guard(generator, BIT_AND, left, 127);
    bool swaps =
        arity == 2 && right->type == type && (op < DIVIDE || op > SHIFT_RIGHT) && chance(generator, 30);
    Node *node = operation(generator, op, type, swaps ? right : left, swaps ? left : right);
    if (arity == 3)
        add_child(generator, node,
                  random_expression(generator, op == SELECT ? with_scalar(generator, type, BOOL) : type,
                                    depth, PURE));
    return node;
}

static Node *pure_operation(Generator *generator, Operator op, const Type *type, const Type *left,
                            const Type *right, uint32_t depth)
{
    Node *first = random_expression(generator, left, depth, PURE);
    return operation(generator, op, type, first,
                     right ? random_expression(generator, right, depth, PURE) : NULL);
}

/* Arithmetic on a few bits, of which a compiler may know some. */
static Node *make_bit_fields(Generator *generator, const Type *type, uint32_t depth, Effects effects)
{
    static const Operator JOINS[] = { ADD, ADD, MULTIPLY, BIT_OR };
    static const Operator USES[] = { BIT_AND, SHIFT_RIGHT, REMAINDER, DIVIDE };
    if (!is_integer(type))
        return NULL;
    Node *joined = operation(generator, JOINS[below(generator, COUNT_OF(JOINS))], type, NULL, NULL);
    for (uint32_t i = 0; i < 2; i++) {
        Node *value = random_expression(generator, type, depth / 2, PURE);
        add_child(generator, joined, guard(generator, BIT_AND, value, 1 + below(generator, 7)));
    }
    Operator use = USES[below(generator, COUNT_OF(USES))];
    return guard(generator, use, joined, 1 + below(generator, use == SHIFT_RIGHT ? 4 : 16));
}

static Node *make_comparison(Generator *generator, const Type *type, uint32_t depth, Effects effects)
{
    if (type->scalar != BOOL || type->shape > SHAPE_VECTOR)
        return NULL;
    const Type *compared = random_type(generator, generator->language == GLSL ? SHAPE_STRUCT : SHAPE_VECTOR);
    if (type->shape == SHAPE_SCALAR && compared->shape != SHAPE_SCALAR && chance(generator, 50)) {
        if (compared->shape != SHAPE_VECTOR || chance(generator, 30))
            return pure_operation(generator, SAME, type, compared, compared, depth);
        return pure_operation(generator, ANY + below(generator, 2), type,
                              with_scalar(generator, compared, BOOL), NULL, depth);
    }
    compared = with_scalar(generator, type, generator->palette[below(generator, PALETTE_SIZE)]);
    Operator op = compared->scalar == BOOL ? EQUAL + below(generator, 2) : LESS + below(generator, 6);
    if (!effects)
        return pure_operation(generator, op, type, compared, compared, depth);
    Node *left = random_expression(generator, compared, depth, effects);
    return operation(generator, op, type, left, random_literal(generator, compared));
}

static const Type *matrix_type(Generator *generator, uint32_t count, uint32_t length)
{
    return type_repeating(&generator->types, SHAPE_MATRIX, type_numeric(&generator->types, FLOAT, length),
                          count);
}

static Node *make_product(Generator *generator, const Type *type, uint32_t depth, Effects effects)
{
    if (type->scalar != FLOAT || type->shape > SHAPE_MATRIX)
        return NULL;
    uint32_t terms = 2 + below(generator, 2);
    const Type *vector = type_numeric(&generator->types, FLOAT, terms);
    bool is_first_kind = chance(generator, 50);
    if (type->shape == SHAPE_SCALAR)
        return pure_operation(generator, DOT, type, vector, vector, depth);
    if (type->shape == SHAPE_VECTOR && is_first_kind)
        return pure_operation(generator, MATRIX_TIMES_VECTOR, type,
                              matrix_type(generator, terms, type->count), vector, depth);
    if (type->shape == SHAPE_VECTOR)
        return pure_operation(generator, VECTOR_TIMES_MATRIX, type, vector,
                              matrix_type(generator, type->count, terms), depth);
    uint32_t length = type->parts[0]->count;
    if (is_first_kind)
        return pure_operation(generator, TRANSPOSE, type, matrix_type(generator, length, type->count), NULL,
                              depth);
    return pure_operation(generator, MATRIX_TIMES_MATRIX, type, matrix_type(generator, terms, length),
                          matrix_type(generator, type->count, terms), depth);
}

static Node *make_logical(Generator *generator, const Type *type, uint32_t depth, Effects effects)
{
    if (type != scalar_type(generator, BOOL))
        return NULL;
    Node *node = new_node(generator, AND_THEN + below(generator, 2), type, NULL, NULL);
    for (uint32_t i = 0; i < 2; i++)
        add_child(generator, node, random_expression(generator, type, depth, effects));
    return node;
}

static bool is_constant(const Node *node)
{
    VEC_FOR_EACH (Node *const, part, node->children) {
        if (!is_constant(*part))
            return false;
    }
    return node->kind != CALL &&
           (!node->variable || node->variable->storage == CONSTANT || node->variable->storage == SPECIALIZED);
}

static Node *make_choice(Generator *generator, const Type *type, uint32_t depth, Effects effects)
{
    if (type->shape >= SHAPE_ARRAY && generator->language == HLSL)
        return NULL;
    Node *node = new_node(generator, CHOICE, type, NULL, NULL);
    for (uint32_t i = 0; i < 3; i++)
        add_child(generator, node,
                  random_expression(generator, i ? type : scalar_type(generator, BOOL), depth, effects));
    /* glslc may make that a specialization constant, on which lavapipe crashes. */
    return type->shape > SHAPE_VECTOR && is_constant(node) ? NULL : node;
}

static Node *make_conversion(Generator *generator, const Type *type, uint32_t depth, Effects effects)
{
    if (type->shape > SHAPE_VECTOR)
        return NULL;
    const Type *from = with_scalar(generator, type, generator->palette[below(generator, PALETTE_SIZE)]);
    Node *value = random_expression(generator, from, depth, effects);
    return converted(generator, type->scalar,
                     type->scalar == FLOAT && is_integer(from) ? guard(generator, BIT_AND, value, 15)
                                                               : value);
}

/* Sometimes each part is the same operation, or one vector's component: optimizers look for that. */
static Node *make_construct(Generator *generator, const Type *type, uint32_t depth, Effects effects)
{
    if (type->shape == SHAPE_SCALAR || (type->shape >= SHAPE_ARRAY && generator->language == HLSL))
        return NULL;
    Node *node = new_node(generator, CONSTRUCT, type, NULL, NULL);
    bool is_vector = type->shape == SHAPE_VECTOR;
    if (is_vector && chance(generator, 20))
        return add_child(generator, node, random_expression(generator, type->parts[0], depth, effects));
    Operator op =
        is_vector && chance(generator, 25) ? random_operator(generator, type, MULTIPLY) : NO_OPERATOR;
    for (uint32_t done = 0, count; done < type->count; done += count) {
        count =
            is_vector && !op && chance(generator, 40) ? 1 + below(generator, type->count - done - !done) : 1;
        const Type *part =
            is_vector ? type_numeric(&generator->types, type->scalar, count) : type_part(type, done);
        add_child(generator, node,
                  op ? pure_operation(generator, op, part, part, part, 0)
                     : random_expression(generator, part, depth, PURE));
    }
    return node;
}

static Node *make_swizzle(Generator *generator, const Type *type, uint32_t depth, Effects effects)
{
    if (type->shape > SHAPE_VECTOR)
        return NULL;
    const Type *whole = type_numeric(&generator->types, type->scalar, 2 + below(generator, 3));
    return random_swizzle(generator, random_expression(generator, whole, depth, effects), type->count, false);
}

static bool has_dynamic_index(const Node *place)
{
    for (; place->kind != VARIABLE; place = child(place, 0)) {
        if (place->kind == ELEMENT && child(place, 1)->kind != LITERAL)
            return true;
    }
    return false;
}

Node *random_assignment(Generator *generator, const Type *type, uint32_t depth)
{
    Node *place = random_place(generator, type, true);
    if (!place)
        return NULL;
    type = place->type;
    Node *node = new_node(generator, ASSIGN, type, place, NULL);
    if (type->shape <= SHAPE_VECTOR && type->scalar != BOOL && chance(generator, 12)) {
        node->kind = INCREMENT;
        node->op = ADD + below(generator, 2);
        node->detail = below(generator, 2);
        return node;
    }
    if (type->shape <= SHAPE_VECTOR && chance(generator, 40))
        node->op = random_operator(generator, type, SHIFT_RIGHT);
    if (node->op == REMAINDER && scalar_is_signed(type->scalar))
        node->op = ADD;
    return add_child(
        generator, node,
        node->op ? right_operand(generator, node->op, type, depth + 1)
                 : random_expression(generator, type, depth, has_dynamic_index(place) ? PURE : EFFECTS));
}

static Node *make_assignment(Generator *generator, const Type *type, uint32_t depth, Effects effects)
{
    if (!effects || type->shape == SHAPE_ARRAY)
        return NULL;
    if (chance(generator, 70))
        return random_assignment(generator, type, depth);
    Node *first = random_assignment(generator, NULL, depth);
    return first ? new_node(generator, SEQUENCE, type, first,
                            random_expression(generator, type, depth, effects))
                 : NULL;
}

/* The order of copying out is not defined, so no variable may be passed out twice. */
static bool is_passed_out(const Node *call, const Variable *variable)
{
    for (uint32_t i = 0; i < call->children.count; i++) {
        if (child(call->function, i)->variable->storage != PARAMETER_IN &&
            root_of(child(call, i)) == variable)
            return true;
    }
    return false;
}

Node *random_call(Generator *generator, const Type *type, uint32_t depth, Effects effects)
{
    Node *function = NULL;
    uint32_t fitting = 0;
    VEC_FOR_EACH (Node *, candidate, generator->functions) {
        bool is_allowed = (*candidate)->is_pure || (effects && !generator->function->is_pure);
        if (is_allowed && (!type || (*candidate)->type == type) && !below(generator, ++fitting))
            function = *candidate;
    }
    if (!function)
        return NULL;
    Node *call = new_node(generator, CALL, function->type, NULL, NULL);
    call->function = function;
    for (uint32_t i = 0; i + 1 < function->children.count; i++) {
        const Variable *parameter = child(function, i)->variable;
        bool is_in = parameter->storage == PARAMETER_IN;
        Node *argument = is_in ? random_expression(generator, parameter->type, depth, effects)
                               : random_place(generator, parameter->type, true);
        if (!argument || (!is_in && is_passed_out(call, root_of(argument))))
            return NULL;
        effects = is_in ? effects : PURE;
        add_child(generator, call, argument);
    }
    return call;
}

static Node *make_repetition(Generator *generator, const Type *type, uint32_t depth, Effects effects)
{
    const Node *chosen = NULL;
    uint32_t fitting = 0;
    VEC_FOR_EACH (Node *, earlier, generator->expressions) {
        if ((*earlier)->type == type && !below(generator, ++fitting))
            chosen = *earlier;
    }
    return chosen ? copy_tree(generator, chosen) : NULL;
}

static Node *random_leaf(Generator *generator, const Type *type)
{
    bool needs_variable = type->shape >= SHAPE_ARRAY;
    Node *place = needs_variable || chance(generator, 85) ? random_place(generator, type, false) : NULL;
    return place ? place : random_literal(generator, type);
}

Node *random_expression(Generator *generator, const Type *type, uint32_t depth, Effects effects)
{
    static Maker *const MAKERS[] = {
        make_operation,  make_operation,  make_operation,  make_operation,  make_operation,  make_comparison,
        make_comparison, make_comparison, make_comparison, make_logical,    make_logical,    make_choice,
        make_conversion, make_construct,  make_construct,  make_swizzle,    make_product,    make_assignment,
        random_call,     random_call,     make_repetition, make_repetition, make_bit_fields,
    };
    Node *node = NULL;
    bool is_leaf = !depth || chance(generator, 15);
    for (uint32_t attempt = 0; !is_leaf && !node && attempt < 6; attempt++) {
        uint32_t known = generator->expressions.count;
        node = MAKERS[below(generator, COUNT_OF(MAKERS))](generator, type, depth - 1, effects);
        if (!node)
            generator->expressions.count = known;
    }
    if (node && !effects && depth <= 2)
        VEC_PUSH(generator->arena, generator->expressions, node);
    return node ? node : random_leaf(generator, type);
}

Node *random_initializer(Generator *generator, const Type *type, Effects effects)
{
    if (type->shape < SHAPE_ARRAY || chance(generator, 60))
        return random_expression(generator, type, 2, effects);
    if (type->scalar_count > 12 || chance(generator, 30))
        return random_literal(generator, type);
    Node *node = new_node(generator, CONSTRUCT, type, NULL, NULL);
    for (uint32_t i = 0; i < type->count; i++)
        add_child(generator, node, random_expression(generator, type_part(type, i), 0, PURE));
    return node;
}
