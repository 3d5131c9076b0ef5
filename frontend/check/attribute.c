/* attribute.c: the attributes of loops and selections, which GLSL and HLSL spell alike. */
#include "frontend/check/checker.h"

static const struct ControlAttribute {
    char name[20];
    bool is_for_loops, has_number;
    uint8_t since_minor_version; /* a hint that the target cannot express is dropped */
    uint32_t mask;
} ATTRIBUTES[] = {
    { "flatten", false, false, 0, SpvSelectionControlFlattenMask },
    { "dont_flatten", false, false, 0, SpvSelectionControlDontFlattenMask },
    { "branch", false, false, 0, SpvSelectionControlDontFlattenMask },
    { "forcecase", false },
    { "call", false },
    { "unroll", true, false, 0, SpvLoopControlUnrollMask },
    { "dont_unroll", true, false, 0, SpvLoopControlDontUnrollMask },
    { "loop", true, false, 0, SpvLoopControlDontUnrollMask },
    { "fastopt", true, false, 0, SpvLoopControlDontUnrollMask },
    { "allow_uav_condition", true },
    { "dependency_infinite", true, false, 1, SpvLoopControlDependencyInfiniteMask },
    /* In the order of their bits, which is that of their numbers in the instruction. */
    { "dependency_length", true, true, 1, SpvLoopControlDependencyLengthMask },
    { "min_iterations", true, true, 4, SpvLoopControlMinIterationsMask },
    { "max_iterations", true, true, 4, SpvLoopControlMaxIterationsMask },
    { "iteration_multiple", true, true, 4, SpvLoopControlIterationMultipleMask },
    { "peel_count", true, true, 4, SpvLoopControlPeelCountMask },
    { "partial_count", true, true, 4, SpvLoopControlPartialCountMask },
};

static const struct ControlAttribute *find_attribute(const Annotation *attribute, bool is_loop)
{
    for (size_t i = 0; i < COUNT_OF(ATTRIBUTES); i++) {
        if (ATTRIBUTES[i].is_for_loops == is_loop && name_is(attribute->name, ATTRIBUTES[i].name))
            return &ATTRIBUTES[i];
    }
    return NULL;
}

static uint32_t check_number(Checker *checker, const Annotation *attribute)
{
    int64_t least = name_is(attribute->name, "iteration_multiple") ? 1 : 0;
    int64_t value = 1;
    if (attribute->arguments.count != 1)
        diag_error(checker->diags, attribute->position, "'%s' takes one number", attribute->name->text);
    else if (constant_integer(checker, check_expression(checker, attribute->arguments.items[0]), false,
                              "the argument", &value) &&
             (value < least || value > UINT32_MAX))
        diag_error(checker->diags, attribute->position, "the argument of '%s' is out of range",
                   attribute->name->text);
    return (uint32_t)value;
}

static bool has_both(uint32_t mask, uint32_t first, uint32_t second)
{
    return mask & first && mask & second;
}

const Control *check_control_attributes(Checker *checker, const Annotation *attributes, bool is_loop)
{
    if (!attributes)
        return NULL;
    Control *control = ARENA_NEW(checker->arena, Control);
    uint32_t numbers[COUNT_OF(ATTRIBUTES)] = { 0 };
    LIST_FOR_EACH (const Annotation, attribute, attributes) {
        const struct ControlAttribute *row = find_attribute(attribute, is_loop);
        if (!row) {
            diag_warning(checker->diags, attribute->position, "'%s' is not an attribute of a %s",
                         attribute->name->text, is_loop ? "loop" : "selection");
            continue;
        }
        if (row->has_number && !attribute->arguments.count) {
            diag_warning(checker->diags, attribute->position, "'%s' means nothing without a number",
                         row->name);
            continue;
        }
        if (row->has_number)
            numbers[row - ATTRIBUTES] = check_number(checker, attribute);
        if (checker->module->target.spirv_version >= SPIRV_VERSION(1, row->since_minor_version))
            control->mask |= row->mask;
    }
    for (size_t i = 0; i < COUNT_OF(ATTRIBUTES); i++) {
        if (is_loop && ATTRIBUTES[i].has_number && control->mask & ATTRIBUTES[i].mask)
            VEC_PUSH(checker->arena, control->arguments, numbers[i]);
    }
    /* The two selection masks have the values of Unroll and DontUnroll. */
    uint32_t unrolls =
        SpvLoopControlUnrollMask | SpvLoopControlPeelCountMask | SpvLoopControlPartialCountMask;
    if (has_both(control->mask, unrolls, SpvLoopControlDontUnrollMask) ||
        has_both(control->mask, SpvLoopControlDependencyInfiniteMask, SpvLoopControlDependencyLengthMask))
        diag_error(checker->diags, attributes->position, "these attributes contradict each other");
    return control;
}
