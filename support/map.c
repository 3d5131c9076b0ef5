/* map.c: hashing bytes, and linear probing in tables that stay at most half full. */
#include "support/map.h"

uint64_t hash_bytes(const void *bytes, size_t size)
{
    const unsigned char *next = bytes;
    uint64_t hash = size;
    for (; size >= sizeof hash; size -= sizeof hash, next += sizeof hash) {
        uint64_t word;
        memcpy(&word, next, sizeof word);
        hash = hash_mix(hash, word);
    }
    uint64_t tail = 0;
    while (size--)
        tail = tail << 8 | next[size];
    return hash_mix(hash, tail);
}

/* The entry that holds the key, or else the free one where it belongs. */
static MapEntry *probe(const Map *map, uint64_t key, bool skip_equal_keys)
{
    uint32_t slot = map_first_slot(map, key);
    while (map->entries[slot].value && (skip_equal_keys || map->entries[slot].key != key))
        slot = (slot + 1) & (map->capacity - 1);
    return &map->entries[slot];
}

void map_reserve(Arena *arena, Map *map, uint32_t count)
{
    if (count <= map->capacity / 2)
        return;
    Map old = *map;
    map->capacity = MAX(old.capacity, 16);
    while (map->capacity / 2 < count)
        map->capacity *= 2;
    map->entries = ARENA_ARRAY(arena, MapEntry, map->capacity);
    for (uint32_t i = 0; i < old.capacity; i++) {
        if (old.entries[i].value)
            *probe(map, old.entries[i].key, true) = old.entries[i];
    }
}

void *map_get(const Map *map, uint64_t key)
{
    return map->count ? probe(map, key, false)->value : NULL;
}

void map_put(Arena *arena, Map *map, uint64_t key, void *value)
{
    map_reserve(arena, map, map->count + 1);
    MapEntry *entry = probe(map, key, false);
    map->count += !entry->value;
    *entry = (MapEntry){ key, value };
}

void map_add(Arena *arena, Map *map, uint64_t hash, void *object)
{
    map_reserve(arena, map, ++map->count);
    *probe(map, hash, true) = (MapEntry){ hash, object };
}
