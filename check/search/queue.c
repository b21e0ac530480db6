#include "check/search/queue.h"

#include <string.h>

sd_status sd_queue_put(sd_queue *queue, uint32_t node, uint32_t rank) {
    sd_heap *waiting = &queue->waiting;
    if (queue->order == SD_LOWEST_FIRST)
        return sd_heap_push(queue->arena, waiting, node, rank);
    if (queue->head > waiting->entries.count / 2) {
        waiting->entries.count -= queue->head;
        memmove(waiting->entries.at, waiting->entries.at + queue->head, waiting->entries.count * sizeof(sd_heap_entry));
        queue->head = 0;
    }
    return SD_PUSH(queue->arena, waiting->entries, (sd_heap_entry){.id = node});
}

uint32_t sd_queue_take(sd_queue *queue) {
    sd_heap *waiting = &queue->waiting;
    if (sd_queue_is_empty(queue))
        return SD_NONE;
    if (queue->order == SD_LOWEST_FIRST)
        return sd_heap_pop(waiting);
    return waiting->entries.at[queue->order == SD_OLDEST_FIRST ? queue->head++ : --waiting->entries.count].id;
}
