/* map.h: hash tables with open addressing. A zeroed one is empty.
 * They cannot be iterated, so that no output can depend on hash order. */
#ifndef SUPPORT_MAP_H
#define SUPPORT_MAP_H

#include "support/arena.h"

typedef struct MapEntry {
    uint64_t key;
    void *value; /* null in a free entry */
} MapEntry;

typedef struct Map {
    MapEntry *entries;
    uint32_t count, capacity;
} Map;

static inline uint64_t hash_mix(uint64_t hash, uint64_t value)
{
    hash = (hash ^ value) * 0x9E3779B97F4A7C15U;
    return hash ^ hash >> 32;
}

uint64_t hash_bytes(const void *bytes, size_t size);

/* From integers, or pointers cast with `map_key`, to pointers that are not null. */
void *map_get(const Map *map, uint64_t key);
void map_put(Arena *arena, Map *map, uint64_t key, void *value);

static inline uint64_t map_key(const void *pointer)
{
    return (uintptr_t)pointer;
}

/* As a set of objects compared by content: the key is a hash, which several objects may share. */
typedef bool MapMatches(const void *object, const void *wanted);
void map_add(Arena *arena, Map *map, uint64_t hash, void *object);

static inline uint32_t map_first_slot(const Map *map, uint64_t key)
{
    return (uint32_t)hash_mix(0, key) & (map->capacity - 1);
}

static inline void *map_find(const Map *map, uint64_t hash, MapMatches *matches, const void *wanted)
{
    if (!map->count)
        return NULL;
    for (uint32_t slot = map_first_slot(map, hash);; slot = (slot + 1) & (map->capacity - 1)) {
        const MapEntry *entry = &map->entries[slot];
        if (!entry->value || (entry->key == hash && matches(entry->value, wanted)))
            return entry->value;
    }
}

/* Makes room for `count` entries at once. */
void map_reserve(Arena *arena, Map *map, uint32_t count);

#endif
