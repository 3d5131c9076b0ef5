/* ir.c: a module's entry points and features, and the names and decorations of its instructions. */
#include "spirv_builder/ir.h"

#include "spirv_builder/grammar.h"
#include "spirv_builder/links.h"

#include <assert.h>

IrModule *ir_module_new(Arena *arena, IrTarget target)
{
    IrModule *module = ARENA_NEW(arena, IrModule);
    module->arena = arena;
    module->global_arena = arena_child(arena);
    module->flow_arena = arena_child(arena);
    module->variable_arena = arena_child(arena);
    module->access_arena = arena_child(arena);
    module->target = target;
    module->addressing_model = SpvAddressingModelLogical;
    module->memory_model = SpvMemoryModelGLSL450;
    return module;
}

static const char *copy_text(IrModule *module, const char *text)
{
    return text ? arena_string(module->arena, text, strlen(text)) : NULL;
}

static bool same_arguments(const IrArgument *left, const IrArgument *right, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (left[i].value != right[i].value || left[i].word != right[i].word)
            return false;
    }
    return true;
}

IrEntryPoint *ir_add_entry_point(IrFunction *function, SpvExecutionModel model, const char *name)
{
    IrModule *module = function->module;
    IrEntryPoint *entry = ARENA_NEW(module->arena, IrEntryPoint);
    *entry = (IrEntryPoint){ .model = model, .name = copy_text(module, name), .function = function };
    function->is_entry_point = true;
    VEC_PUSH(module->arena, module->entry_points, entry);
    return entry;
}

void ir_add_execution_mode(IrEntryPoint *entry, SpvExecutionMode mode, uint32_t count,
                           const IrArgument *arguments)
{
    VEC_FOR_EACH (IrExecutionMode, other, entry->modes) {
        if (other->mode == mode && other->argument_count == count &&
            same_arguments(other->arguments, arguments, count))
            return;
    }
    Arena *arena = entry->function->module->arena;
    IrExecutionMode added = { mode, count, arena_copy(arena, arguments, count * sizeof *arguments) };
    VEC_PUSH(arena, entry->modes, added);
}

void ir_add_capability(IrModule *module, SpvCapability capability)
{
    VEC_FOR_EACH (SpvCapability, other, module->capabilities) {
        if (*other == capability)
            return;
    }
    VEC_PUSH(module->arena, module->capabilities, capability);
}

bool ir_has_capability(const IrModule *module, SpvCapability capability)
{
    VEC_FOR_EACH (SpvCapability, declared, module->capabilities) {
        if (*declared == capability || grammar_implies(*declared, capability))
            return true;
    }
    return false;
}

void ir_add_extension(IrModule *module, const char *extension)
{
    VEC_FOR_EACH (const char *, other, module->extensions) {
        if (strcmp(*other, extension) == 0)
            return;
    }
    VEC_PUSH(module->arena, module->extensions, copy_text(module, extension));
}

IrExtras *extras_of(IrModule *module, IrInst *inst)
{
    if (!inst->extras)
        inst->extras = ARENA_NEW(module->arena, IrExtras);
    return inst->extras;
}

void ir_set_name(IrModule *module, IrInst *inst, const char *name)
{
    extras_of(module, inst)->name = copy_text(module, name);
}

static IrMember *member_of(IrModule *module, IrInst *structure, uint32_t member)
{
    assert(member < structure->operand_count);
    IrExtras *extras = extras_of(module, structure);
    if (!extras->members)
        extras->members = ARENA_ARRAY(module->arena, IrMember, structure->operand_count);
    return &extras->members[member];
}

void ir_set_member_name(IrModule *module, IrInst *structure, uint32_t member, const char *name)
{
    member_of(module, structure, member)->name = copy_text(module, name);
}

uint16_t ir_decoration_flag(SpvDecoration kind)
{
    return kind == SpvDecorationRelaxedPrecision ? IR_RELAXED_PRECISION
           : kind == SpvDecorationNoContraction  ? IR_NO_CONTRACTION
           : kind == SpvDecorationNonUniform     ? IR_NON_UNIFORM
                                                 : 0;
}

IrDecoration *ir_decorate_with(IrModule *module, IrInst *target, int32_t member, SpvDecoration kind,
                               uint32_t count, const IrArgument *arguments)
{
    assert(!(target->flags & IR_INTERNED));
    if (member == IR_WHOLE && ir_decoration_flag(kind)) {
        target->flags |= ir_decoration_flag(kind);
        return NULL;
    }
    if (kind == SpvDecorationVolatile || kind == SpvDecorationCoherent)
        target->flags |= kind == SpvDecorationVolatile ? IR_HAS_VOLATILE : IR_HAS_COHERENT;
    IrDecoration **link = member == IR_WHOLE ? &extras_of(module, target)->decorations
                                             : &member_of(module, target, (uint32_t)member)->decorations;
    for (; *link; link = &(*link)->next) {
        IrDecoration *other = *link;
        if (other->kind == kind && other->argument_count == count &&
            same_arguments(other->arguments, arguments, count))
            return other;
    }
    IrDecoration *decoration = arena_allocate(module->arena, sizeof *decoration + count * sizeof *arguments);
    decoration->kind = kind;
    decoration->member = member;
    decoration->argument_count = count;
    for (uint32_t i = 0; i < count; i++)
        decoration->arguments[i] = arguments[i];
    return *link = decoration;
}

void ir_decorate(IrModule *module, IrInst *target, int32_t member, SpvDecoration kind)
{
    ir_decorate_with(module, target, member, kind, 0, NULL);
}

void ir_decorate_word(IrModule *module, IrInst *target, int32_t member, SpvDecoration kind, uint32_t word)
{
    ir_decorate_with(module, target, member, kind, 1, &IR_WORD(word));
}

void ir_decorate_string(IrModule *module, IrInst *target, int32_t member, SpvDecoration kind,
                        const char *text)
{
    size_t length = strlen(text);
    uint32_t count = (uint32_t)(length / 4 + 1);
    IrArgument *words = ARENA_ARRAY(module->arena, IrArgument, count);
    for (size_t i = 0; i < length; i++)
        words[i / 4].word |= (uint32_t)(uint8_t)text[i] << (i % 4 * 8);
    ir_decorate_with(module, target, member, kind, count, words)->is_text = true;
}

IrDecoration *ir_find_decoration(const IrInst *target, int32_t member, SpvDecoration kind)
{
    LIST_FOR_EACH (IrDecoration, decoration, ir_decorations_of(target, member)) {
        if (decoration->kind == kind)
            return decoration;
    }
    return NULL;
}

void ir_remove_decoration(IrInst *target, IrDecoration *decoration)
{
    IrDecoration **link = decoration->member == IR_WHOLE
                              ? &target->extras->decorations
                              : &target->extras->members[decoration->member].decorations;
    while (*link != decoration)
        link = &(*link)->next;
    *link = decoration->next;
}

void ir_copy_decoration(IrModule *module, IrInst *target, const IrDecoration *decoration)
{
    IrDecoration *copy = ir_decorate_with(module, target, IR_WHOLE, decoration->kind,
                                          decoration->argument_count, decoration->arguments);
    if (copy)
        copy->is_text = decoration->is_text;
}

void copy_annotations(IrModule *module, IrInst *target, const IrInst *source)
{
    target->flags |= source->flags & IR_DECORATION_FLAGS;
    if (ir_name(source))
        extras_of(module, target)->name = ir_name(source);
    IR_FOR_EACH_DECORATION (decoration, source)
        ir_copy_decoration(module, target, decoration);
}
