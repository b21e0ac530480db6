/* A binary min-heap of ids. The lowest priority comes first, and among equal priorities the lowest id.
 * An entry takes 8 bytes, and a change O(log entries).
 *
 * A plain heap starts from {0}, grows by sd_heap_push, and may hold an id more than once. An indexed heap holds each id
 * at most once and knows where, so that its priority can be changed. */
#ifndef SD_BASE_HEAP_H
#define SD_BASE_HEAP_H

#include "base/arena.h"

#include <assert.h>

typedef struct {
    uint32_t id, priority;
} sd_heap_entry;

typedef struct {
    SD_VEC(sd_heap_entry) entries;
    uint32_t *position; /* by id: 1 + its index in `entries`, or 0 if it is absent. NULL in a plain heap. */
} sd_heap;

static inline sd_heap_entry sd_heap_top(const sd_heap *heap) {
    assert(heap->entries.count);
    return heap->entries.at[0];
}

/* Removes the top entry, which must exist, and returns its id. */
uint32_t sd_heap_pop(sd_heap *heap);
void sd_heap_clear(sd_heap *heap);

/* ---- Plain heaps ---- */

/* Always pass the same arena. */
sd_status sd_heap_push(sd_arena *arena, sd_heap *heap, uint32_t id, uint32_t priority);

/* ---- Indexed heaps ---- */

/* An empty heap with room for all the ids below `id_count`. */
sd_status sd_heap_new_indexed(sd_arena *arena, uint32_t id_count, sd_heap *out);
/* Adds the id, or changes its priority. */
void sd_heap_set(sd_heap *heap, uint32_t id, uint32_t priority);
/* Accepts an id that is absent. */
void sd_heap_remove(sd_heap *heap, uint32_t id);

static inline bool sd_heap_has(const sd_heap *heap, uint32_t id) {
    return heap->position[id];
}

#endif
