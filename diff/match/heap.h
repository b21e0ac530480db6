/* A priority queue of nodes whose priorities can change. Of equals, the lowest node comes first. */
#ifndef SD_DIFF_MATCH_HEAP_H
#define SD_DIFF_MATCH_HEAP_H

#include "base/arena.h"

typedef struct {
    int64_t *entries; /* from 1: a priority above the node's complement */
    uint32_t *place;  /* by node; 0 if it is not queued */
    uint32_t count;
} sd_heap;

sd_status sd_heap_new(sd_arena *arena, uint32_t node_count, sd_heap *out);
/* Adds the node, or moves it. */
void sd_heap_set(sd_heap *heap, uint32_t node, int32_t priority);
/* Accepts a node that is not queued. */
void sd_heap_remove(sd_heap *heap, uint32_t node);

static inline bool sd_heap_has(const sd_heap *heap, uint32_t node) {
    return heap->place[node];
}

static inline uint32_t sd_heap_top(const sd_heap *heap) {
    return ~(uint32_t)heap->entries[1];
}

static inline int32_t sd_heap_top_priority(const sd_heap *heap) {
    return (int32_t)(heap->entries[1] >> 32);
}

void sd_heap_clear(sd_heap *heap);

#endif
