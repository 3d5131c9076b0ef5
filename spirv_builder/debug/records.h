/* records.h: the records of what source variables hold, and how each edit keeps them true.
 * Only the editing calls, the reader and the writer use this.
 *
 *     store %x, %1            x is declared at %x
 *     %2 = load %x     -->    x has the value %1      once %x is promoted
 *
 * The records before an instruction form a ring that hangs on it, so that they pass to its neighbour in
 * constant time. Those that name a value are also listed on that value. Neither keeps anything alive.
 */
#ifndef SPIRV_BUILDER_DEBUG_RECORDS_H
#define SPIRV_BUILDER_DEBUG_RECORDS_H

#include "spirv_builder/debug.h"

enum { DEBUG_PATH_LIMIT = 5 };
/* A variable gets a declaration from each inlined call that it is passed to, and from each unrolled copy. */
enum { DECLARATION_LIMIT = 64 };

/* Constant indexes that select a part of a composite. */
typedef struct DebugPath {
    uint32_t count;
    uint32_t indexes[DEBUG_PATH_LIMIT];
} DebugPath;

typedef enum {
    RECORD_VALUE,       /* from here on, the variable holds `value` */
    RECORD_DECLARATION, /* the variable lives at the pointer `value` */
    RECORD_DROPPED,     /* says nothing any more */
} RecordKind;

typedef struct IrRecord {
    struct IrRecord *previous, *next;
    struct IrRecord *next_of_value;
    IrModule *module;

    DebugNode *variable;
    DebugNode *frame;      /* which inlined copy of the variable: a DebugInlinedAt, or null */
    DebugNode *expression; /* one that was read and that sprig does not interpret; mostly null */
    IrInst *value;         /* null, or removed, if it is optimized out */
    IrInst *type;          /* of the value; may be null if there is none */
    IrLocation location;
    uint8_t kind;          /* RecordKind */
    uint8_t leading_count; /* if not zero, the variable is that many first components of a longer vector */
    uint16_t budget;       /* into how many records it may still be taken apart */
    DebugPath part;        /* of the variable: the record says nothing of the rest */

    /* Of a declaration. */
    DebugPath within; /* the part of the pointer's target in which the variable lives */
    bool is_followed; /* memory does not tell all, so a value record is written after each store */
    const IrInst *last_loaded;
    bool is_split; /* other declarations have taken over its parts */
} IrRecord;

#define FOR_EACH_RECORD(record, ring)                                                                        \
    for (IrRecord *record##_first = (ring), *record = record##_first; record;                                \
         record = record->next == record##_first ? NULL : record->next)

static inline IrRecord *records_before(const IrInst *inst)
{
    return inst->extras ? inst->extras->records_before : NULL;
}

static inline IrRecord *records_of(const IrInst *inst)
{
    return inst->extras ? inst->extras->records_of : NULL;
}

static inline bool record_has_value(const IrRecord *record)
{
    return record->value && !ir_is_removed(record->value);
}

/* Positions: records.c */

/* A ring of one record at the cursor, which is yet to be bound to a value. */
IrRecord *record_new(IrBuilder *builder, RecordKind kind, DebugNode *variable);
/* A ring of one record about the same variable, likewise. */
IrRecord *record_like(const IrRecord *model, RecordKind kind, Arena *arena);
/* Either ring may be null. Returns the first record of the two. */
IrRecord *records_join(IrRecord *first, IrRecord *second);
void record_insert_after(IrRecord *record, IrRecord *added);
/* Takes the ring before `inst`, or at the end of `block` if that is null. */
IrRecord *records_take(IrBlock *block, IrInst *inst);
/* Puts a ring there, ahead of the records that are there. */
void records_put(IrBlock *block, IrInst *inst, IrRecord *ring);
/* Whether code at the location can see the record's variable. */
bool record_is_in_scope(const IrRecord *record, IrLocation location);
/* Whether code at the location belongs to the record's copy of its function, or was inlined into that. */
bool record_is_in_frame(const IrRecord *record, IrLocation location);
/* The block never runs. */
void records_drop_all(IrBlock *block);
/* The blocks from `first` to just before `end` are skipped although they might have run,
 * so at the top of `target` nothing is known of the variables that they assign. */
void records_skip_blocks(IrBlock *first, const IrBlock *end, IrBlock *target);

/* Values: values.c */

bool debug_path_append(DebugPath *path, uint32_t index);
/* If the value has been removed, the record and new ones after it get what survives of it. */
void record_bind(IrRecord *record, IrInst *value);
/* Gives the records of `old` to `value`; which is `old` itself when that has been removed. */
void records_rebind(IrInst *old, IrInst *value);
void records_lose_components(IrInst *vector, uint32_t kept_mask);
/* The value of a part of a composite, if some instruction or constant is just that. */
IrInst *find_part(IrInst *composite, const uint32_t *indexes, uint32_t count);

/* Variables: variables.c */

bool debug_path_starts_with(const DebugPath *path, const DebugPath *start);
/* The variable or parameter that a pointer leads into. `path` gets the indexes up to the first that is not
 * constant, and `is_exact` whether that is all of them. */
IrInst *debug_pointer_root(IrInst *pointer, DebugPath *path, bool *is_exact);
/* A ring that says what followed variables hold once `inst` has written through its pointers, or null.
 * The records are not listed on their values. */
IrRecord *records_after_write(const IrInst *inst, Arena *arena);
void records_retire_store(IrInst *store);
void records_replace_load(IrInst *load, IrInst *value);
void records_share_storage(IrInst *variable, const IrInst *other);
void records_add_phi(IrInst *phi, IrInst *variable);
void records_split_variable(IrInst *variable, uint32_t element, IrInst *part);
void records_localize_variable(IrInst *global, IrInst *variable);
void records_localize_member(IrInst *global, uint32_t member, IrInst *variable);
void records_remove_variable(IrInst *variable);

/* Inlining: inlining.c */

/* Start one as `{ .module = module, .call = call }`. Without a call, it leaves everything as it is. */
typedef struct Inlining {
    IrModule *module;
    IrInst *call;
    DebugNode *site; /* the call's DebugInlinedAt */
    uint32_t visit;
    IrLocation last, last_inlined;
} Inlining;

/* What a location, or a record, of the callee becomes in the caller. */
IrLocation inline_location(Inlining *inlining, IrLocation location);
void inline_record(Inlining *inlining, IrRecord *record);

#endif
