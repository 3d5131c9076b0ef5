/* heap.h: what a checker needs to lay out and read the structured contents of a descriptor heap. */
#ifndef FRONTEND_LOWER_HEAP_H
#define FRONTEND_LOWER_HEAP_H

#include "frontend/lower/lower.h"

/* A view with this stride is indexed by an offset, whatever its elements are. */
enum { HEAP_STRIDE_OF_BYTES = 1 };

/* A constant that only the driver knows. `storage` matters if the resource is a block. */
IrInst *heap_descriptor_size(Type *resource, SpvStorageClass storage);
/* A value that holds no descriptor. `bytes` has HEAP_STRIDE_OF_BYTES. */
IrInst *heap_load(Lowering *lowering, HeapView *bytes, bool is_of_samplers, IrInst *offset, Type *type,
                  Layout layout);

#endif
