/* debug.c: files, lines, functions, scopes and variables, as NonSemantic.Shader.DebugInfo.100 has them. */
#include "frontend/lower/debug.h"

#include "frontend/lower/debug_state.h"
#include "support/utf8.h"

enum { DEBUG_INFO_VERSION = 100, DWARF_VERSION = 4 };

static bool describes_variables(const DebugLowering *debug)
{
    return debug->level >= DEBUG_VARIABLES;
}

/* SPIR-V's strings are UTF-8, and a path or a comment may hold anything. */
DebugOperand debug_text(DebugLowering *debug, const char *text)
{
    return DEBUG_GLOBAL(ir_string(debug->module, utf8_repaired(debug->unit->arena, text, strlen(text))));
}

DebugOperand debug_none(DebugLowering *debug)
{
    if (!debug->none)
        debug->none = debug_node(debug->module, DEBUG_INFO_NONE, 0, NULL);
    return DEBUG_NODE(debug->none);
}

static IrSource language_of(const Unit *unit)
{
    uint32_t version = unit->language_version;
    if (unit->options->language == LANGUAGE_HLSL)
        return (IrSource){ SpvSourceLanguageHLSL, version };
    bool is_embedded = version == 300 || version == 310 || version == 320;
    return (IrSource){ is_embedded ? SpvSourceLanguageESSL : SpvSourceLanguageGLSL, version };
}

/* `file` has the text, and is null for a path that only `#line` names. */
static DebugLocation describe_file(DebugLowering *debug, const char *path, const SourceFile *file)
{
    IrModule *module = debug->module;
    IrInst *string = debug_text(debug, path).global;
    const char *text = file && debug->level != DEBUG_VARIABLES
                           ? utf8_repaired(module->arena, file->text, file->length)
                           : NULL;
    if (describes_variables(debug))
        return (DebugLocation){ .source = debug_source(module, ir_name(string), text) };
    if (text) {
        IrSource source = language_of(debug->unit);
        source.path = ir_name(string);
        source.text = text;
        VEC_PUSH(module->arena, module->sources, source);
    }
    return (DebugLocation){ .path = string };
}

static DebugLocation renamed_file(DebugLowering *debug, const char *path)
{
    uint64_t key = map_key(ir_string(debug->module, path));
    DebugLocation *file = map_get(&debug->renamed_files, key);
    if (!file) {
        file = ARENA_NEW(debug->unit->arena, DebugLocation);
        *file = describe_file(debug, path, NULL);
        map_put(debug->unit->arena, &debug->renamed_files, key, file);
    }
    return *file;
}

/* A debugger shows the text in the module if there is any, so `#line` must not renumber that. */
static DebugLocation locate(DebugLowering *debug, SourcePosition position)
{
    SourcePlace place =
        debug->level ? source_place(debug->unit->diags->sources, position) : (SourcePlace){ 0 };
    if (!place.file)
        return (DebugLocation){ .position = position };
    bool is_renamed = place.path != place.file->path && strcmp(place.path, place.file->path) != 0;
    DebugLocation location = is_renamed ? renamed_file(debug, place.path) : debug->files[place.file->index];
    location.line = location.last_line =
        MAX(is_renamed || debug->level == DEBUG_VARIABLES ? place.line : place.physical_line, 1);
    location.column = location.last_column = place.column;
    location.position = position;
    return location;
}

DebugPlace debug_place(DebugLowering *debug, SourcePosition position)
{
    DebugLocation location = locate(debug, position);
    return (DebugPlace){ DEBUG_NODE(location.source ? location.source : debug->files[0].source),
                         DEBUG_NUMBER(location.line), DEBUG_NUMBER(location.column) };
}

IrLocation debug_location(Lowering *lowering, SourcePosition position)
{
    DebugLowering *debug = lowering->debug;
    const DebugLocation *last = debug_location_of(debug->module, debug->last_location);
    if (last->position != position || last->scope != debug->scope) {
        DebugLocation location = locate(debug, position);
        location.scope = debug->scope;
        debug->last_location = debug_add_location(debug->module, &location);
    }
    return debug->last_location;
}

static void describe_files(DebugLowering *debug)
{
    const Sources *sources = debug->unit->diags->sources;
    debug->files = ARENA_ARRAY(debug->unit->arena, DebugLocation, sources_file_count(sources));
    for (uint32_t i = 0; i < sources_file_count(sources); i++)
        debug->files[i] = describe_file(debug, sources_file(sources, i)->path, sources_file(sources, i));
}

void debug_begin_unit(Lowering *lowering)
{
    Unit *unit = lowering->unit;
    IrModule *module = lowering->module;
    const FrontendOptions *options = unit->options;
    if (options->keeps_names && options->debug != DEBUG_LINES)
        VEC_PUSH(module->arena, module->sources, language_of(unit));
    /* Some of HLSL's errors show only while it is being legalized, and they need a position too. */
    if (!options->debug && !options->keeps_positions && options->language != LANGUAGE_HLSL)
        return;

    DebugLowering *debug = lowering->debug = ARENA_NEW(unit->arena, DebugLowering);
    *debug = (DebugLowering){ .unit = unit, .module = module, .level = options->debug };
    debug_enable(module);
    if (debug->level)
        describe_files(debug);
    if (!describes_variables(debug))
        return;
    module->debug->set = DEBUG_SET_SHADER;
    module->debug->set_name = "NonSemantic.Shader.DebugInfo.100";
    debug->compilation_unit = debug_node(
        module, DEBUG_COMPILATION_UNIT,
        DEBUG_OPERANDS(DEBUG_NUMBER(DEBUG_INFO_VERSION), DEBUG_NUMBER(DWARF_VERSION),
                       DEBUG_NODE(debug->files[0].source), DEBUG_NUMBER(language_of(unit).language)));
}

void debug_end_unit(Lowering *lowering)
{
    DebugLowering *debug = lowering->debug;
    const char *command_line = lowering->unit->options->command_line;
    if (!describes_variables(debug))
        return;
    debug_node(debug->module, DEBUG_ENTRY_POINT,
               DEBUG_OPERANDS(DEBUG_NODE(lowering->entry->function->description),
                              DEBUG_NODE(debug->compilation_unit), debug_text(debug, "sprig"),
                              debug_text(debug, command_line ? command_line : "")));
}

static DebugNode *describe_signature(DebugLowering *debug, const Function *function)
{
    uint32_t count = 2 + function->parameters.count;
    DebugOperand *operands = ARENA_ARRAY(debug->unit->arena, DebugOperand, count);
    operands[0] = DEBUG_NUMBER(DEBUG_FLAG_PUBLIC);
    operands[1] = function->result->kind == TYPE_VOID ? DEBUG_GLOBAL(ir_type_void(debug->module))
                                                      : debug_type(debug, function->result, (Layout){ 0 });
    for (uint32_t i = 2; i < count; i++)
        operands[i] = debug_type(debug, function->parameters.items[i - 2]->type, (Layout){ 0 });
    return debug_node(debug->module, DEBUG_TYPE_FUNCTION, count, operands);
}

/* The cursor keeps its line. */
static void change_scope(Lowering *lowering, DebugNode *scope)
{
    lowering->debug->scope = scope;
    lowering->builder.location =
        debug_location(lowering, debug_position(lowering->module, lowering->builder.location));
}

void debug_begin_function(Lowering *lowering)
{
    DebugLowering *debug = lowering->debug;
    const Function *function = lowering->instance->function;
    IrFunction *ir = lowering->instance->ir;
    if (describes_variables(debug)) {
        DebugOperand name =
            debug_text(debug, function->name ? function->name->text : lowering->unit->entry_name);
        DebugNode *signature = describe_signature(debug, function);
        DebugPlace place = debug_place(debug, function->position);
        DebugOperand body_line = debug_place(debug, function->body->position).line;
        debug->scope = ir->description =
            debug_node(debug->module, DEBUG_FUNCTION,
                       DEBUG_OPERANDS(name, DEBUG_NODE(signature), place.source, place.line, place.column,
                                      DEBUG_NODE(debug->compilation_unit), name,
                                      DEBUG_NUMBER(DEBUG_FLAG_PUBLIC | DEBUG_FLAG_DEFINITION), body_line));
    }
    ir->inst.location = lowering->builder.location = debug_location(lowering, function->position);
}

void debug_end_function(Lowering *lowering)
{
    lowering->debug->scope = NULL;
}

void debug_enter_scope(Lowering *lowering, SourcePosition position)
{
    DebugLowering *debug = lowering->debug;
    if (!describes_variables(debug))
        return;
    DebugPlace place = debug_place(debug, position);
    change_scope(lowering, debug_node(debug->module, DEBUG_LEXICAL_BLOCK,
                                      DEBUG_OPERANDS(place.source, place.line, place.column,
                                                     DEBUG_NODE(debug->scope))));
}

void debug_leave_scope(Lowering *lowering)
{
    if (describes_variables(lowering->debug))
        change_scope(lowering, debug_parent_scope(lowering->debug->scope));
}

void debug_describe_global(Lowering *lowering, const Variable *variable)
{
    DebugLowering *debug = lowering->debug;
    if (!describes_variables(debug))
        return;
    DebugOperand name = debug_text(debug, variable->name ? variable->name->text : "");
    DebugOperand type = debug_type(debug, variable->type, (Layout){ 0 });
    DebugPlace place = debug_place(debug, variable->position);
    /* Validators take nothing but these two. */
    IrInst *value = variable->constant ? variable->constant : variable->ir;
    DebugOperand storage =
        value->op == SpvOpVariable || value->op == SpvOpConstant ? DEBUG_GLOBAL(value) : debug_none(debug);
    debug_declare_global(debug->module,
                         debug_node(debug->module, DEBUG_GLOBAL_VARIABLE,
                                    DEBUG_OPERANDS(name, type, place.source, place.line, place.column,
                                                   DEBUG_NODE(debug->compilation_unit), name, storage,
                                                   DEBUG_NUMBER(DEBUG_FLAG_DEFINITION))));
}

void debug_describe_local(Lowering *lowering, const Variable *variable, uint32_t argument_number)
{
    DebugLowering *debug = lowering->debug;
    if (!describes_variables(debug) || !variable->name)
        return;
    DebugPlace place = debug_place(debug, variable->position);
    DebugOperand operands[] = { debug_text(debug, variable->name->text),
                                debug_type(debug, variable->type, (Layout){ 0 }),
                                place.source,
                                place.line,
                                place.column,
                                DEBUG_NODE(debug->scope),
                                DEBUG_NUMBER(DEBUG_FLAG_LOCAL),
                                DEBUG_NUMBER(argument_number) };
    DebugNode *node =
        debug_node(debug->module, DEBUG_LOCAL_VARIABLE, COUNT_OF(operands) - !argument_number, operands);

    IrBuilder cursor = lowering->builder;
    if (variable->position)
        cursor.location = debug_location(lowering, variable->position);
    if (variable->constant || variable->ir_is_value)
        debug_assign(&cursor, node, variable->constant ? variable->constant : variable->ir);
    else
        debug_declare(&cursor, node, variable->ir);
}
