/* ir.h: the one intermediate representation, shaped like SPIR-V.
 *
 * Everything that has an id in SPIR-V is an IrInst, and operands point straight at what they use.
 * An instruction has SPIR-V's operands, less its result type and id, with these exceptions:
 * - A phi has one operand for each predecessor of its block, in their order, and no labels.
 * - Merge instructions are fields of the header block; names and decorations, of their target.
 * - Debug information is not instructions at all: see debug.h.
 *
 * This file has the data and the ways to read it. To change it, see builder.h, edit.h and flow.h.
 */
#ifndef SPIRV_BUILDER_IR_H
#define SPIRV_BUILDER_IR_H

#include "spirv_builder/spirv.h"
#include "support/map.h"
#include "support/vec.h"

typedef struct IrInst IrInst;
typedef struct IrBlock IrBlock;
typedef struct IrFunction IrFunction;
typedef struct IrModule IrModule;

typedef VEC(IrInst *) IrInstVec;
typedef VEC(IrBlock *) IrBlockVec;

/* File, line, column, scope and inlined-at, as an index into the module's table. Zero is none. */
typedef uint32_t IrLocation;

/* An operand that is not part of an instruction yet: a value, or else a literal word. */
typedef struct IrArgument {
    IrInst *value;
    uint32_t word;
} IrArgument;

#define IR_ID(inst) ((IrArgument){ .value = (inst) })
#define IR_WORD(literal) ((IrArgument){ .word = (literal) })

/* An operand in place. One that names a value is also a link in that value's list of uses. */
typedef struct IrOperand {
    IrInst *value; /* null for a literal */
    union {
        uint32_t word; /* of a literal */
        IrInst *user;  /* of a value */
    };
    struct IrOperand *next_use, **link_to_this;
} IrOperand;

enum { IR_WHOLE = -1 }; /* in place of a member index: the target itself */

/* Ids among the arguments are not uses. They keep their values alive, except that of CounterBuffer. */
typedef struct IrDecoration {
    struct IrDecoration *next;
    SpvDecoration kind;
    int32_t member;
    uint32_t argument_count;
    bool is_text; /* the arguments are the words of strings */
    IrArgument arguments[];
} IrDecoration;

typedef struct IrMember {
    const char *name;
    IrDecoration *decorations;
} IrMember;

/* What few instructions have. */
typedef struct IrExtras {
    const char *name;                             /* for OpString and OpExtInstImport, the text */
    IrDecoration *decorations;                    /* of the whole */
    IrMember *members;                            /* of a struct; null, or one for each member */
    struct IrRecord *records_before, *records_of; /* private to the editing calls */
} IrExtras;

typedef enum {
    /* Decorations that any value may have are bits, so that they are cheap to copy and compare. */
    IR_RELAXED_PRECISION = 1 << 0,
    IR_NO_CONTRACTION = 1 << 1,
    IR_NON_UNIFORM = 1 << 2,
    IR_DECORATION_FLAGS = IR_RELAXED_PRECISION | IR_NO_CONTRACTION | IR_NON_UNIFORM,

    IR_INTERNED = 1 << 3, /* shared by all who ask for an equal one, so never changed or decorated */
    IR_REMOVED = 1 << 4,  /* still readable, so that a worklist may hold it */
    IR_LISTED = 1 << 5,   /* in the module's list of globals */

    IR_SETTLED = 1 << 9, /* simplified, and no operand has been replaced or rewritten since */

    /* It, or a member, has that decoration. Each access asks, so the answer must take no search. */
    IR_HAS_VOLATILE = 1 << 10,
    IR_HAS_COHERENT = 1 << 11,

    IR_HAS_OTHER_USES = 1 << 12, /* a variable without this has only ever been loaded and stored */

    /* What types.c works out once, when it makes a global. */
    IR_OPAQUE = 1 << 6,
    IR_PARTLY_UNDEFINED = 1 << 7,
    IR_GLSL_SET = 1 << 8,
} IrFlag;

struct IrInst {
    uint16_t op; /* SpvOp */
    uint16_t flags;
    uint32_t index; /* dense: below `function->value_count` in a block, else `module->global_count` */
    uint32_t operand_count;
    IrLocation location;
    IrInst *type;   /* null where SPIR-V has no result type; not a use */
    IrBlock *block; /* null for a global; for a parameter, the entry block; for a label, its block */
    IrInst *previous, *next;
    IrOperand *operands;
    IrOperand *uses;
    IrExtras *extras;
};

struct IrBlock {
    IrInst label; /* what branches name */
    IrFunction *function;
    IrBlock *previous, *next;
    IrInst *first, *last;    /* phis, or the entry block's variables, come first; the terminator is last */
    IrInst *last_leading;    /* the last of those phis or variables */
    IrBlockVec predecessors; /* each once, however many edges it has to this block; in no order */
    uint32_t likely_slot;    /* where this block stands in a successor's long list of predecessors */
    uint32_t index;          /* dense: below `function->block_count` */

    /* A header has a merge block, and a loop header has a continue target too. */
    IrBlock *merge, *continue_target;
    IrBlock *merge_of, *continue_of; /* the reverse links, to the header */
    uint32_t control;                /* the selection or loop control mask */
    uint32_t control_argument_count;
    const uint32_t *control_arguments;

    struct IrRecord *records_at_end; /* private to the editing calls: they wait here for an instruction */
};

struct IrFunction {
    IrInst inst; /* OpFunction, which calls name: its type is the result; operands: control, function type */
    IrModule *module;
    IrFunction *previous, *next;
    IrInstVec parameters;
    IrBlock *first, *last; /* the first is the entry; it is empty in a function that is only declared */
    uint32_t value_count, block_count;
    uint32_t removed_count; /* of values, since they were last renumbered */
    bool is_entry_point;
    struct DebugNode *description; /* its DebugFunction, or null */
};

typedef struct IrExecutionMode {
    SpvExecutionMode mode;
    uint32_t argument_count;
    IrArgument *arguments; /* ids keep their values alive */
} IrExecutionMode;

typedef struct IrEntryPoint {
    SpvExecutionModel model;
    const char *name;
    IrFunction *function;
    VEC(IrExecutionMode) modes;
    /* The variables declared for this entry point, used or not. Post-process drops those that were
     * removed, adds those that are used, and keeps only the kinds that the SPIR-V version lists. */
    IrInstVec interface;
} IrEntryPoint;

typedef enum { IR_CLIENT_VULKAN, IR_CLIENT_OPENGL, IR_CLIENT_NONE } IrClient;

typedef struct IrTarget {
    IrClient client;
    uint32_t client_version, spirv_version; /* both as SPIRV_VERSION makes them */
} IrTarget;

/* An OpSource. The text needs a path, and may have any length. */
typedef struct IrSource {
    SpvSourceLanguage language;
    uint32_t version;
    const char *path, *text; /* may be null */
} IrSource;

struct IrModule {
    Arena *arena;
    /* A function too large for the cache costs what its walks read. So what passes read alone lies together:
     * types and constants; blocks with their terminators and phis; variables; and the accesses to those, most
     * of which SSA construction removes. */
    Arena *global_arena, *flow_arena, *variable_arena, *access_arena;
    IrTarget target;
    SpvAddressingModel addressing_model;
    SpvMemoryModel memory_model;
    VEC(SpvCapability) capabilities;
    VEC(const char *) extensions;
    VEC(IrEntryPoint *) entry_points;
    IrFunction *first_function, *last_function;

    /* Variables, specialization constants and other globals that are written even if nothing uses them.
     * Types, plain constants, undefs, strings and imports are in no list: the writer finds those in use. */
    IrInst *first_global, *last_global;
    uint32_t global_count;
    Map interned;
    bool wants_canonical_ids; /* ids that depend on content, in place of dense ones */

    VEC(IrSource) sources;
    VEC(const char *) source_extensions, processes; /* OpSourceExtension and OpModuleProcessed */
    struct IrDebug *debug;                          /* null unless locations are tracked */
    const struct SpirvListing *listing;             /* of a module that was read */
};

/* In a module too large for the cache, each link of a list would wait for memory. But code lies in its arenas
 * in about its own order, so a walk asks early for the bytes ahead: more than one item has, to cover the
 * gaps. */
typedef enum { IR_FORWARDS = 1, IR_BACKWARDS = -1 } IrDirection;
enum { IR_INST_LEAD = 4096, IR_INST_SPAN = 400, IR_BLOCK_LEAD = 8192, IR_BLOCK_SPAN = 730 }; /* bytes */

static ALWAYS_INLINE void ir_look_ahead(const IrInst *inst, IrDirection direction)
{
    prefetch(inst, direction * IR_INST_LEAD, IR_INST_SPAN);
}

static ALWAYS_INLINE void ir_look_ahead_of_block(const IrBlock *block, IrDirection direction)
{
    prefetch(block, direction * IR_BLOCK_LEAD, IR_BLOCK_SPAN);
}

static inline IrInst *ir_next_inst(const IrInst *inst)
{
    ir_look_ahead(inst, IR_FORWARDS);
    return inst->next;
}

static inline IrInst *ir_previous_inst(const IrInst *inst)
{
    ir_look_ahead(inst, IR_BACKWARDS);
    return inst->previous;
}

static inline IrBlock *ir_next_block(const IrBlock *block)
{
    ir_look_ahead_of_block(block, IR_FORWARDS);
    return block->next;
}

static inline IrBlock *ir_previous_block(const IrBlock *block)
{
    ir_look_ahead_of_block(block, IR_BACKWARDS);
    return block->previous;
}

/* Iteration. The current function, global, block, instruction or use may be removed in the body. */
#define IR_WALK_BY(Type, item, first, step)                                                                  \
    for (Type *item = (first), *item##_after; item && (item##_after = (step), true); item = item##_after)
#define IR_WALK(Type, item, first, link) IR_WALK_BY (Type, item, first, item->link)
#define IR_FOR_EACH_FUNCTION(function, module) IR_WALK (IrFunction, function, (module)->first_function, next)
#define IR_FOR_EACH_GLOBAL(global, module) IR_WALK (IrInst, global, (module)->first_global, next)
#define IR_FOR_EACH_BLOCK(block, function)                                                                   \
    IR_WALK_BY (IrBlock, block, (function)->first, ir_next_block(block))
#define IR_FOR_EACH_BLOCK_REVERSE(block, function)                                                           \
    IR_WALK_BY (IrBlock, block, (function)->last, ir_previous_block(block))
#define IR_FOR_EACH_INST(inst, block) IR_WALK_BY (IrInst, inst, (block)->first, ir_next_inst(inst))
#define IR_FOR_EACH_INST_REVERSE(inst, block) IR_WALK_BY (IrInst, inst, (block)->last, ir_previous_inst(inst))
#define IR_FOR_EACH_USE(use, inst) IR_WALK (IrOperand, use, (inst)->uses, next_use)
#define IR_FOR_EACH_PHI(phi, block)                                                                          \
    for (IrInst *phi = (block)->first, *phi##_after;                                                         \
         phi && phi->op == SpvOpPhi && (phi##_after = phi->next, true); phi = phi##_after)
/* Each operand that is a value; literals are skipped. */
#define IR_FOR_EACH_OPERAND(operand, inst)                                                                   \
    for (IrInst * operand, **operand##_once = &operand; operand##_once; operand##_once = NULL)               \
        for (uint32_t operand##_at = 0; (operand = ir_next_value(inst, &operand##_at));)
/* Each edge: a block that the terminator names twice comes twice. */
#define IR_FOR_EACH_SUCCESSOR(successor, block)                                                              \
    for (IrBlock * successor, **successor##_once = &successor; successor##_once; successor##_once = NULL)    \
        for (uint32_t successor##_at = 0; (successor = ir_next_successor(block, &successor##_at));)
#define IR_FOR_EACH_PREDECESSOR(predecessor, block)                                                          \
    for (IrBlock * predecessor, **predecessor##_at = (block)->predecessors.items;                            \
         predecessor##_at && predecessor##_at < (block)->predecessors.items + (block)->predecessors.count && \
         (predecessor = *predecessor##_at);                                                                  \
         predecessor##_at++)

/* Those of the members too, from the last member to the first and then the whole. */
#define IR_FOR_EACH_DECORATION(decoration, inst)                                                             \
    IR_WALK_BY (IrDecoration, decoration, ir_first_decoration(inst), ir_next_decoration(inst, decoration))

static inline IrInst *ir_operand(const IrInst *inst, uint32_t index)
{
    return inst->operands[index].value;
}

static inline uint32_t ir_word(const IrInst *inst, uint32_t index)
{
    return inst->operands[index].word;
}

static inline IrArgument ir_argument(const IrInst *inst, uint32_t index)
{
    return ir_operand(inst, index) ? IR_ID(ir_operand(inst, index)) : IR_WORD(ir_word(inst, index));
}

/* Which operand of its user a use is. */
static inline uint32_t ir_use_index(const IrOperand *use)
{
    return (uint32_t)(use - use->user->operands);
}

static inline IrInst *ir_next_value(const IrInst *inst, uint32_t *at)
{
    while (*at < inst->operand_count) {
        IrInst *value = ir_operand(inst, (*at)++);
        if (value)
            return value;
    }
    return NULL;
}

/* Where the labels may start. Reading a condition only to pass it by would often be a cache miss. */
static inline uint32_t ir_first_target(const IrInst *terminator)
{
    return terminator->op != SpvOpBranch;
}

/* The block must have its terminator. */
static inline IrBlock *ir_next_successor(const IrBlock *block, uint32_t *at)
{
    *at = MAX(*at, ir_first_target(block->last));
    for (IrInst *value; (value = ir_next_value(block->last, at));) {
        if (value->op == SpvOpLabel)
            return value->block;
    }
    return NULL;
}

/* The function that an OpFunction, such as a call's first operand, stands for. */
static inline IrFunction *ir_as_function(IrInst *inst)
{
    return (IrFunction *)inst;
}

static inline const char *ir_name(const IrInst *inst)
{
    return inst->extras ? inst->extras->name : NULL;
}

static inline const char *ir_member_name(const IrInst *structure, uint32_t member)
{
    return structure->extras && structure->extras->members ? structure->extras->members[member].name : NULL;
}

/* The list of one member, or of the whole. */
static inline IrDecoration *ir_decorations_of(const IrInst *inst, int32_t member)
{
    const IrExtras *extras = inst->extras;
    if (!extras || member == IR_WHOLE)
        return extras ? extras->decorations : NULL;
    return extras->members && (uint32_t)member < inst->operand_count ? extras->members[member].decorations
                                                                     : NULL;
}

/* The nearest list that is not empty, of an earlier member or else of the whole. */
static inline IrDecoration *ir_decorations_before(const IrExtras *extras, uint32_t member)
{
    while (extras->members && member-- > 0) {
        if (extras->members[member].decorations)
            return extras->members[member].decorations;
    }
    return extras->decorations;
}

static inline IrDecoration *ir_first_decoration(const IrInst *inst)
{
    return inst->extras ? ir_decorations_before(inst->extras, inst->operand_count) : NULL;
}

static inline IrDecoration *ir_next_decoration(const IrInst *inst, const IrDecoration *decoration)
{
    if (decoration->next || decoration->member == IR_WHOLE)
        return decoration->next;
    return ir_decorations_before(inst->extras, (uint32_t)decoration->member);
}

static inline bool ir_is_removed(const IrInst *inst)
{
    return inst->flags & IR_REMOVED;
}

static inline bool ir_is_variable(const IrInst *inst)
{
    return spirv_is_variable((SpvOp)inst->op);
}

static inline bool ir_is_access_chain(const IrInst *inst)
{
    return inst->op == SpvOpAccessChain || inst->op == SpvOpInBoundsAccessChain;
}

/* Given a pointer, it makes another into the same variable. */
static inline bool ir_derives_pointer(const IrInst *inst)
{
    return ir_is_access_chain(inst) || inst->op == SpvOpCopyObject;
}

/* Where the image operands or memory operands start; the operand count if there is no literal. */
static inline uint32_t ir_first_literal(const IrInst *inst)
{
    uint32_t index = 0;
    while (index < inst->operand_count && ir_operand(inst, index))
        index++;
    return index;
}

/* The mask of those operands, or zero. */
static inline uint32_t ir_operand_mask(const IrInst *inst)
{
    uint32_t at = ir_first_literal(inst);
    return at < inst->operand_count ? ir_word(inst, at) : 0;
}

static inline bool ir_branches_to(const IrBlock *block, const IrBlock *target)
{
    IR_FOR_EACH_SUCCESSOR (successor, block) {
        if (successor == target)
            return true;
    }
    return false;
}

/* The first instruction that is neither a phi nor a variable. */
static inline IrInst *ir_first_ordinary(const IrBlock *block)
{
    return block->last_leading ? block->last_leading->next : block->first;
}

static inline bool ir_is_only_declared(const IrFunction *function)
{
    return !function->first->first;
}

IrModule *ir_module_new(Arena *arena, IrTarget target);
IrEntryPoint *ir_add_entry_point(IrFunction *function, SpvExecutionModel model, const char *name);
/* Does nothing if the entry point has that mode with those arguments. */
void ir_add_execution_mode(IrEntryPoint *entry, SpvExecutionMode mode, uint32_t count,
                           const IrArgument *arguments);

/* The front end declares only what cannot be derived from the instructions; post-process adds the rest. */
void ir_add_capability(IrModule *module, SpvCapability capability);
void ir_add_extension(IrModule *module, const char *extension);
/* Declared, or implied by one that is. */
bool ir_has_capability(const IrModule *module, SpvCapability capability);

void ir_set_name(IrModule *module, IrInst *inst, const char *name); /* copies the text */
void ir_set_member_name(IrModule *module, IrInst *structure, uint32_t member, const char *name);
/* Adds a decoration unless the target has an equal one, and returns it.
 * Those of IR_DECORATION_FLAGS become flags, and give null. */
IrDecoration *ir_decorate_with(IrModule *module, IrInst *target, int32_t member, SpvDecoration kind,
                               uint32_t count, const IrArgument *arguments);
void ir_decorate(IrModule *module, IrInst *target, int32_t member, SpvDecoration kind);
void ir_decorate_word(IrModule *module, IrInst *target, int32_t member, SpvDecoration kind, uint32_t word);
void ir_decorate_string(IrModule *module, IrInst *target, int32_t member, SpvDecoration kind,
                        const char *text);
/* Null if there is none. For the whole of a target, test IR_DECORATION_FLAGS in its flags instead. */
IrDecoration *ir_find_decoration(const IrInst *target, int32_t member, SpvDecoration kind);
void ir_remove_decoration(IrInst *target, IrDecoration *decoration);
/* Gives `target` a decoration like another's, on the whole of it. */
void ir_copy_decoration(IrModule *module, IrInst *target, const IrDecoration *decoration);

/* The bit of IR_DECORATION_FLAGS that stands for a decoration, or zero. */
uint16_t ir_decoration_flag(SpvDecoration kind);

#endif
