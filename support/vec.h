/* vec.h: growable arrays in an arena. A zeroed one is empty. */
#ifndef SUPPORT_VEC_H
#define SUPPORT_VEC_H

#include "support/arena.h"

#define VEC(Type)                                                                                            \
    struct {                                                                                                 \
        Type *items;                                                                                         \
        uint32_t count, capacity;                                                                            \
    }

/* Returns a copy of the first `count` items with room for at least `wanted`, and updates `capacity`. */
void *vec_grow(Arena *arena, const void *items, uint32_t count, uint32_t *capacity, size_t wanted,
               size_t item_size);

/* These take the vec itself and evaluate it more than once. A pushed item must not change the vec. */
#define VEC_RESERVE(arena, vec, wanted)                                                                      \
    ((void)((wanted) > (vec).capacity &&                                                                     \
            ((vec).items =                                                                                   \
                 vec_grow(arena, (vec).items, (vec).count, &(vec).capacity, wanted, sizeof *(vec).items))))
#define VEC_PUSH(arena, vec, ...)                                                                            \
    (VEC_RESERVE(arena, vec, (size_t)(vec).count + 1), (vec).items[(vec).count] = (__VA_ARGS__),             \
     (void)(vec).count++)
#define VEC_POP(vec) ((vec).items[--(vec).count])
#define VEC_LAST(vec) ((vec).items[(vec).count - 1])

/* `item` points at each element in turn. The vec must not grow meanwhile. */
#define VEC_FOR_EACH(Type, item, vec)                                                                        \
    for (Type *item = (vec).items; item && item < (vec).items + (vec).count; item++)

/* Walks a list linked through `next`. */
#define LIST_FOR_EACH(Type, item, first) for (Type *item = (first); item; item = item->next)

#endif
