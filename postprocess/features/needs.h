/* needs.h: what the files behind `derive_features` share. */
#ifndef POSTPROCESS_FEATURES_NEEDS_H
#define POSTPROCESS_FEATURES_NEEDS_H

#include "spirv_builder/grammar.h"
#include "spirv_builder/types.h"
#include "support/bitset.h"

typedef VEC(SpvCapability) CapabilityVec;
typedef VEC(const GrammarEntry *) GrammarEntryVec;

/* What the module has been found to need so far. */
typedef struct Needs {
    IrModule *module;
    Arena *scratch;
    CapabilityVec capabilities;
    VEC(const char *) extensions;
    /* Instructions and enumerants that any one of several capabilities, or of some extensions, would
     * enable. They are settled last, when it is known what the module has anyway. */
    GrammarEntryVec capability_choices, extension_choices;
    Bitset seen_entries;
    uint8_t
        *stages; /* by the index of a variable: a bit for each model up to Geometry whose interface has it */
    uint8_t *narrow_contents; /* by the index of a type: see narrow_types.c; null while there is none */
} Needs;

/* features.c */
void need_capability(Needs *needs, SpvCapability capability);
bool needs_capability(const Needs *needs, SpvCapability capability);
void need_extension(Needs *needs, const char *extension);
/* Whatever the grammar demands for this opcode or enumerant; for a mask, for each of its bits. */
void need_entry(Needs *needs, const GrammarEntry *entry);
void need_enumerant(Needs *needs, SpvKind kind, uint32_t value);

/* instructions.c and declarations.c: the grammar, and the rules that it lacks. */
void find_instruction_needs(Needs *needs, IrInst *inst);
void find_declaration_needs(Needs *needs, IrInst *global);
void find_decoration_needs(Needs *needs, IrInst *target);
/* For an access chain that picks from an array of descriptors. */
void find_indexing_needs(Needs *needs, IrInst *chain);
bool is_descriptor_array(const IrInst *pointer);

/* narrow_types.c. Each global must come after those that it uses, and all before the instructions. */
void find_narrow_global_needs(Needs *needs, IrInst *global);
void find_narrow_instruction_needs(Needs *needs, const IrInst *inst);
void finish_narrow_needs(Needs *needs, const IrInstVec *globals);

/* required_forms.c */
void complete_form(IrModule *module, IrInst *inst);

/* interfaces.c */
void complete_interfaces(IrModule *module, Arena *scratch);

#endif
