/* global_order.h: putting globals in an order in which SPIR-V can declare them. */
#ifndef SPIRV_BUILDER_GLOBAL_ORDER_H
#define SPIRV_BUILDER_GLOBAL_ORDER_H

#include "spirv_builder/ir.h"

/* A global whose dependencies are being added. */
typedef struct GlobalVisit {
    IrInst *global;
    bool is_in_type; /* it is a type, or one is waiting for it */
    uint32_t step;
    const IrDecoration *decoration;
    uint32_t argument;
} GlobalVisit;

/* Start one as `{ .arena = arena }`. */
typedef struct GlobalOrder {
    Arena *arena;
    IrInstVec list;
    VEC(bool) seen; /* by index */
    VEC(GlobalVisit) stack;
    IrInstVec postponed;
} GlobalOrder;

/* Appends the global, after what it depends on, unless it is there. Only a pointer type can come after
 * a type that uses it, which is how a type refers to itself. */
void global_order_add(GlobalOrder *order, IrInst *global);
/* Adds the module's list of globals, and what its execution modes name. */
void global_order_add_listed(GlobalOrder *order, IrModule *module);
/* Adds what a function, parameter or instruction names. */
void global_order_add_dependencies(GlobalOrder *order, IrInst *inst);

/* A decoration lapses when a value that it names is removed, as a buffer's counter may be. */
bool ir_decoration_holds(const IrDecoration *decoration);

#endif
