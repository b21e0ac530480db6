/* The nodes that wait to be expanded. */
#ifndef SD_CHECK_SEARCH_QUEUE_H
#define SD_CHECK_SEARCH_QUEUE_H

#include "base/heap.h"

typedef enum {
    SD_OLDEST_FIRST,
    SD_NEWEST_FIRST,
    SD_LOWEST_FIRST, /* by rank, and then by number */
} sd_queue_order;

/* Start from {.arena = a, .order = o}. */
typedef struct {
    sd_arena *arena;
    sd_queue_order order;
    sd_heap waiting; /* a heap only for SD_LOWEST_FIRST; otherwise its entries are in order of arrival */
    size_t head;     /* those before it are taken */
} sd_queue;

sd_status sd_queue_put(sd_queue *queue, uint32_t node, uint32_t rank);
/* SD_NONE if it is empty. */
uint32_t sd_queue_take(sd_queue *queue);

static inline bool sd_queue_is_empty(const sd_queue *queue) {
    return queue->head == queue->waiting.entries.count;
}

#endif
