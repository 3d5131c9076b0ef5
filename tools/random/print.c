/* print.c: programs as the text of one compute shader, in GLSL or HLSL. */
#include "tools/random/program.h"

#include <inttypes.h>

typedef struct Printer {
    Text *text;
    const Program *program;
    bool is_hlsl;
    uint32_t slot, depth;
} Printer;

static void print_expression(Printer *printer, const Node *node);
static void print_statement(Printer *printer, const Node *node);

#define PRINT(...) text_format(printer->text, __VA_ARGS__)

static void print_type(Printer *printer, const Type *type)
{
    static const char *const SCALARS[] = { "bool",    "float",   "int",      "uint",    "int8_t",
                                           "uint8_t", "int16_t", "uint16_t", "int64_t", "uint64_t" };
    static const char *const PREFIXES[] = { "b", "", "i", "u", "i8", "u8", "i16", "u16", "i64", "u64" };
    if (type->shape == SHAPE_ARRAY)
        print_type(printer, type->parts[0]);
    else if (type->shape == SHAPE_STRUCT)
        PRINT("S%u_%u", printer->slot, type->number);
    else if (type->shape == SHAPE_MATRIX)
        PRINT("%s%ux%u", printer->is_hlsl ? "float" : "mat", type->count, type->parts[0]->count);
    else if (type->shape == SHAPE_SCALAR)
        PRINT("%s", SCALARS[type->scalar]);
    else if (printer->is_hlsl)
        PRINT("%s%u", SCALARS[type->scalar], type->count);
    else
        PRINT("%svec%u", PREFIXES[type->scalar], type->count);
}

static void print_dimensions(Printer *printer, const Type *type)
{
    for (; type->shape == SHAPE_ARRAY; type = type->parts[0])
        PRINT("[%u]", type->count);
}

static void print_name(Printer *printer, const Variable *variable)
{
    if (variable->storage >= PRIVATE)
        PRINT("g%u_%u", printer->slot, variable->number);
    else
        PRINT("v%u", variable->number);
}

static void print_declarator(Printer *printer, const Variable *variable)
{
    print_type(printer, variable->type);
    PRINT(" ");
    print_name(printer, variable);
    print_dimensions(printer, variable->type);
}

/* In HLSL a literal without a suffix has no particular width, so an int is converted too. */
static void print_scalar(Printer *printer, const Type *type, Number number)
{
    bool is_wide = scalar_width(type->scalar) == 64;
    bool is_least = scalar_is_signed(type->scalar) &&
                    number.bits == number_of(type->scalar, 1ULL << (is_wide ? 63 : 31)).bits && number.bits;
    bool is_converted =
        scalar_width(type->scalar) < 32 || is_least || (printer->is_hlsl && type->scalar == INT);
    if (is_converted) {
        print_type(printer, type);
        PRINT("(");
    }
    if (type->scalar == BOOL)
        PRINT("%s", number.bits ? "true" : "false");
    else if (type->scalar == FLOAT)
        PRINT(number.real == (int)number.real ? "%.1ff" : "%.10gf", number.real);
    else if (scalar_is_signed(type->scalar) && !is_least)
        PRINT("%" PRId64, number.integer);
    else
        PRINT("%" PRIu64 "u", is_wide ? number.bits : (uint32_t)number.bits);
    PRINT("%s%s", !is_wide ? "" : printer->is_hlsl ? "ll" : "l", is_converted ? ")" : "");
}

static void print_literal(Printer *printer, const Type *type, const Number *numbers)
{
    if (type->shape == SHAPE_SCALAR) {
        print_scalar(printer, type, *numbers);
        return;
    }
    print_type(printer, type);
    for (uint32_t i = 0; i < type->count; i++) {
        PRINT(i ? ", " : "(");
        print_literal(printer, type->parts[0], numbers + type_part_start(type, i));
    }
    PRINT(")");
}

static void print_list(Printer *printer, const Node *node, const char *open, const char *close)
{
    PRINT("%s", open);
    for (uint32_t i = 0; i < node->children.count; i++) {
        PRINT("%s", i ? ", " : "");
        print_expression(printer, child(node, i));
    }
    PRINT("%s", close);
}

/* $0 to $3 are the node's children, and $T is its type. */
static void print_form(Printer *printer, const Node *node, const char *form)
{
    for (; *form; form++) {
        if (*form != '$')
            text_add_char(printer->text, *form);
        else if (*++form == 'T')
            print_type(printer, node->type);
        else
            print_statement(printer, child(node, (uint32_t)(*form - '0')));
    }
}

static void print_construct(Printer *printer, const Node *node)
{
    if (printer->is_hlsl && node->type->shape >= SHAPE_ARRAY) {
        print_list(printer, node, "{ ", " }");
    } else if (printer->is_hlsl && node->children.count == 1) {
        print_form(printer, node, "(($T)$0)");
    } else {
        print_type(printer, node->type);
        print_dimensions(printer, node->type);
        print_list(printer, node, "(", ")");
    }
}

static const char *form_of_operation(const Printer *printer, const Node *node)
{
    const OperatorForm *form = &OPERATORS[node->op];
    if (printer->is_hlsl)
        return form->hlsl ? form->hlsl : form->glsl;
    if (node->op == MULTIPLY && child(node, 1)->type->shape == SHAPE_MATRIX)
        return "matrixCompMult($0, $1)";
    return node->type->shape == SHAPE_VECTOR && form->glsl_vector ? form->glsl_vector : form->glsl;
}

static void print_operation(Printer *printer, const Node *node)
{
    /* Whether HLSL promotes narrow integers must not matter. */
    bool is_converted = printer->is_hlsl && scalar_width(node->type->scalar) < 32;
    print_form(printer, node, is_converted ? "$T(" : "");
    print_form(printer, node, form_of_operation(printer, node));
    print_form(printer, node, is_converted ? ")" : "");
}

static void print_assignment(Printer *printer, const Node *node)
{
    /* The operator is what stands between "($0 " and " $1)". */
    const char *form = node->op ? OPERATORS[node->op].glsl + strlen("($0 ") : "";
    print_form(printer, node, "($0 ");
    PRINT("%.*s", (int)strcspn(form, " "), form);
    print_form(printer, node, "= $1)");
}

static void print_variable(Printer *printer, const Variable *variable)
{
    const Program *program = printer->program;
    print_name(printer, variable);
    if (variable->storage == BUFFER && printer->is_hlsl)
        PRINT("[%uu + id]", buffer_offset(program, printer->slot, 0) /
                                layout_stride(program->buffer_layout, variable->type));
    else if (variable->storage == BUFFER)
        PRINT("[id]");
}

static void print_expression(Printer *printer, const Node *node)
{
    static const char *const FORMS[] = {
        [ELEMENT] = "$0[$1]",     [CONVERT] = "$T($0)",        [AND_THEN] = "($0 && $1)",
        [OR_ELSE] = "($0 || $1)", [CHOICE] = "($0 ? $1 : $2)", [SEQUENCE] = "($0, $1)"
    };
    static const char *const INCREMENTS[2][2] = { { "(--$0)", "($0--)" }, { "(++$0)", "($0++)" } };
    switch (node->kind) {
    case LITERAL:
        print_literal(printer, node->type, node->numbers);
        break;
    case VARIABLE:
        print_variable(printer, node->variable);
        break;
    case MEMBER:
        print_form(printer, node, "$0.");
        PRINT("m%u", node->detail);
        break;
    case SWIZZLE:
        print_form(printer, node, "$0.");
        for (uint32_t i = 0; i < node->type->count; i++)
            PRINT("%c", "xyzw"[node->detail >> 2 * i & 3]);
        break;
    case CONSTRUCT:
        print_construct(printer, node);
        break;
    case OPERATION:
        print_operation(printer, node);
        break;
    case ASSIGN:
        print_assignment(printer, node);
        break;
    case INCREMENT:
        print_form(printer, node, INCREMENTS[node->op == ADD][node->detail]);
        break;
    case CALL:
        PRINT("f%u_%u", printer->slot, node->function->detail);
        print_list(printer, node, "(", ")");
        break;
    default:
        print_form(printer, node, FORMS[node->kind]);
    }
}

static void print_block_variable(Printer *printer, const Variable *variable)
{
    static const char *const PACKINGS[] = { "std140", "std430", "scalar" };
    bool is_buffer = variable->storage == BUFFER;
    Layout layout = is_buffer ? printer->program->buffer_layout : printer->program->uniform_layout;
    uint32_t offset = printer->slot * (is_buffer ? BUFFER_SLOT_BYTES : UNIFORM_SLOT_BYTES);
    uint32_t binding = is_buffer ? BUFFER_BINDING : UNIFORM_BINDING;
    if (!printer->is_hlsl) {
        PRINT("layout(%s, %s_major, binding = %u) %s B%u_%u { layout(offset = %u) ", PACKINGS[layout.packing],
              layout.transposes_matrices ? "row" : "column", binding, is_buffer ? "buffer" : "uniform",
              printer->slot, binding, offset);
        print_declarator(printer, variable);
        PRINT("%s; }", is_buffer ? "[]" : "");
    } else if (is_buffer) {
        PRINT("[[vk::binding(%u)]] RWStructuredBuffer<S%u_%u> ", binding, printer->slot,
              variable->type->number);
        print_name(printer, variable);
    } else {
        PRINT("[[vk::binding(%u)]] cbuffer B%u { ", binding, printer->slot);
        print_declarator(printer, variable);
        PRINT(" : packoffset(c%u); }", offset / 16);
    }
}

static void print_declaration(Printer *printer, const Node *node)
{
    static const char *const QUALIFIERS[][SPECIALIZED + 1] = {
        [GLSL] = { "", "", "out ", "inout ", "", "shared ", "const ", "const " },
        [HLSL] = { "", "", "out ", "inout ", "static ", "groupshared ", "static const ", "const " },
    };
    const Variable *variable = node->variable;
    if (variable->storage >= UNIFORM) {
        print_block_variable(printer, variable);
        return;
    }
    if (variable->storage == SPECIALIZED)
        PRINT(printer->is_hlsl ? "[[vk::constant_id(%u)]] " : "layout(constant_id = %u) ",
              printer->slot * SPEC_IDS_PER_SLOT + variable->number);
    PRINT("%s", QUALIFIERS[printer->is_hlsl][variable->storage]);
    print_declarator(printer, variable);
    print_form(printer, node, node->children.count ? " = $0" : "");
}

static void print_struct(Printer *printer, const Node *node)
{
    print_form(printer, node, "struct $T {");
    for (uint32_t i = 0; i < node->type->count; i++) {
        const Type *member = node->type->parts[i];
        const Type *element = member;
        while (element->shape == SHAPE_ARRAY)
            element = element->parts[0];
        bool is_row_major =
            element->shape == SHAPE_MATRIX && !printer->program->buffer_layout.transposes_matrices;
        PRINT(printer->is_hlsl && is_row_major ? " row_major " : " ");
        print_type(printer, member);
        PRINT(" m%u", i);
        print_dimensions(printer, member);
        PRINT(";");
    }
    PRINT(" }");
}

static void print_function(Printer *printer, const Node *node)
{
    print_form(printer, node, node->type ? "$T" : "void");
    PRINT(" f%u_%u(", printer->slot, node->detail);
    for (uint32_t i = 0; i + 1 < node->children.count; i++) {
        PRINT("%s", i ? ", " : "");
        print_declaration(printer, child(node, i));
    }
    PRINT(") ");
    print_statement(printer, VEC_LAST(node->children));
}

static void print_lines(Printer *printer, const Node *node, uint32_t first)
{
    for (uint32_t i = first; i < node->children.count; i++) {
        Kind kind = child(node, i)->kind;
        bool ends_in_brace = kind == BLOCK || kind == IF || kind == FOR || kind == WHILE || kind == SWITCH ||
                             kind == CASE || kind == FUNCTION;
        PRINT("%*s", 4 * (int)printer->depth, "");
        print_statement(printer, child(node, i));
        PRINT(ends_in_brace ? "\n" : ";\n");
    }
}

static void print_braces(Printer *printer, const Node *node, uint32_t first)
{
    PRINT("{\n");
    printer->depth++;
    print_lines(printer, node, first);
    printer->depth--;
    PRINT("%*s}", 4 * (int)printer->depth, "");
}

static void print_control(Printer *printer, const Node *node)
{
    static const char *const HINTS[2][2][3] = {
        [GLSL] = { { "", "[[unroll]] ", "[[dont_unroll]] " }, { "", "[[flatten]] ", "[[branch]] " } },
        [HLSL] = { { "", "[unroll] ", "[loop] " }, { "", "[flatten] ", "[branch] " } },
    };
    static const char *const FORMS[] = { [IF] = "if ($0) $1",
                                         [FOR] = "for ($0; $1; $2) $3",
                                         [WHILE] = "while ($0) $1",
                                         [DO] = "do $1 while ($0)" };
    PRINT("%s", HINTS[printer->is_hlsl][node->kind == IF][node->detail]);
    print_form(printer, node, FORMS[node->kind]);
    print_form(printer, node, node->kind == IF && node->children.count > 2 ? " else $2" : "");
}

/* Without a semicolon at the end. */
static void print_statement(Printer *printer, const Node *node)
{
    switch (node->kind) {
    case BLOCK:
        print_braces(printer, node, 0);
        break;
    case CASE:
        PRINT(node->detail == DEFAULT_CASE ? "default: " : "case %u: ", node->detail);
        print_braces(printer, node, 0);
        break;
    case SWITCH:
        print_form(printer, node, "switch ($0) ");
        print_braces(printer, node, 1);
        break;
    case DECLARE:
        print_declaration(printer, node);
        break;
    case IF:
    case FOR:
    case WHILE:
    case DO:
        print_control(printer, node);
        break;
    case BREAK:
    case CONTINUE:
        PRINT(node->kind == BREAK ? "break" : "continue");
        break;
    case RETURN:
        print_form(printer, node, node->children.count ? "return $0" : "return");
        break;
    case FUNCTION:
        print_function(printer, node);
        break;
    case STRUCT:
        print_struct(printer, node);
        break;
    default:
        print_expression(printer, node);
    }
}

void print_shader(Text *text, Program *const *programs, uint32_t count)
{
    bool is_hlsl = programs[0]->language == HLSL;
    text_add(text, is_hlsl ? "static uint id;\n"
                           : "#version 450\n"
                             "#extension GL_EXT_shader_explicit_arithmetic_types : require\n"
                             "#extension GL_EXT_scalar_block_layout : require\n"
                             "#extension GL_EXT_control_flow_attributes : require\n"
                             "layout(local_size_x = 1) in;\n"
                             "uint id;\n");
    for (uint32_t slot = 0; slot < count; slot++) {
        text_format(text, "\n// Program %" PRIu64 "\n", programs[slot]->seed);
        print_lines(&(Printer){ text, programs[slot], is_hlsl, slot }, programs[slot]->root, 0);
    }
    text_add(text, is_hlsl
                       ? "\n[numthreads(1, 1, 1)] void main(uint3 group : SV_GroupID) {\n    id = group.x;\n"
                       : "\nvoid main() {\n    id = gl_WorkGroupID.x;\n");
    for (uint32_t slot = 0; slot < count; slot++)
        text_format(text, "    f%u_%u();\n", slot, VEC_LAST(programs[slot]->root->children)->detail);
    text_add(text, "}\n");
}
