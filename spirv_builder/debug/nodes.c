/* nodes.c: the nodes and locations of debug information. */
#include "spirv_builder/debug.h"

#include "spirv_builder/binary.h"

IrDebug *debug_enable(IrModule *module)
{
    if (!module->debug) {
        module->debug = ARENA_NEW(module->arena, IrDebug);
        debug_add_location(module, &(DebugLocation){ 0 });
    }
    return module->debug;
}

DebugSet debug_set_named(const char *import_name)
{
    static const char shader_prefix[] = "NonSemantic.Shader.DebugInfo.";
    if (strncmp(import_name, shader_prefix, sizeof shader_prefix - 1) == 0)
        return DEBUG_SET_SHADER;
    return strcmp(import_name, "OpenCL.DebugInfo.100") == 0 ? DEBUG_SET_OPENCL : DEBUG_SET_NONE;
}

DebugNode *debug_node(IrModule *module, DebugOp op, uint32_t count, const DebugOperand *operands)
{
    DebugNode *node = arena_allocate(module->arena, sizeof *node + count * sizeof *operands);
    node->op = op;
    node->index = module->debug->nodes.count;
    node->operand_count = count;
    if (operands)
        memcpy(node->operands, operands, count * sizeof *operands);
    VEC_PUSH(module->arena, module->debug->nodes, node);
    return node;
}

/* Takes as much from the start of the text as fits in a string. */
static DebugOperand take_piece(IrModule *module, const char **text, size_t *length)
{
    size_t size = spirv_text_piece_length(*text, *length);
    const char *piece = size < *length ? arena_string(module->arena, *text, size) : *text;
    *text += size;
    *length -= size;
    return DEBUG_GLOBAL(ir_string(module, piece));
}

DebugNode *debug_source(IrModule *module, const char *path, const char *text)
{
    DebugNode *source = debug_node(module, DEBUG_SOURCE, text ? 2 : 1, NULL);
    source->operands[0] = DEBUG_GLOBAL(ir_string(module, path));
    size_t length = text ? strlen(text) : 0;
    if (text)
        source->operands[1] = take_piece(module, &text, &length);
    while (length) {
        DebugOperand piece = take_piece(module, &text, &length);
        debug_node(module, DEBUG_SOURCE_CONTINUED, 1, &piece);
    }
    return source;
}

DebugNode *debug_parent_scope(const DebugNode *node)
{
    uint32_t position = node->op == DEBUG_LOCAL_VARIABLE        ? DEBUG_VARIABLE_SCOPE
                        : node->op == DEBUG_LEXICAL_BLOCK       ? 3
                        : node->op == DEBUG_BLOCK_DISCRIMINATOR ? 2
                                                                : UINT32_MAX;
    DebugNode *parent = position < node->operand_count ? node->operands[position].node : NULL;
    /* In a module that was read, a scope might claim to be inside itself. */
    return parent && parent->index < node->index ? parent : NULL;
}

uint32_t debug_number(DebugOperand operand)
{
    if (operand.global && operand.global->op == SpvOpConstant)
        return ir_word(operand.global, 0);
    return operand.global || operand.node ? UINT32_MAX : operand.number;
}

bool debug_is_dereference(const DebugNode *expression)
{
    const DebugNode *operation = expression->operand_count == 1 ? expression->operands[0].node : NULL;
    return operation && operation->op == DEBUG_OPERATION && operation->operand_count == 1 &&
           debug_number(operation->operands[0]) == DEBUG_OPERATION_DEREFERENCE;
}

IrLocation debug_add_location(IrModule *module, const DebugLocation *location)
{
    VEC_PUSH(module->arena, module->debug->locations, *location);
    return module->debug->locations.count - 1;
}

SourcePosition debug_position(const IrModule *module, IrLocation location)
{
    return module->debug ? debug_location_of(module, location)->position : 0;
}
