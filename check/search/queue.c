/* One array serves as a first-in-first-out queue, a stack or a binary heap. */
#include "check/search/queue.h"

#include <string.h>

static bool is_lower(sd_queue_entry a, sd_queue_entry b) {
    return a.rank != b.rank ? a.rank < b.rank : a.node < b.node;
}

sd_status sd_queue_put(sd_queue *queue, uint32_t node, uint32_t rank) {
    if (queue->head > queue->entries.count / 2) {
        queue->entries.count -= queue->head;
        memmove(queue->entries.at, queue->entries.at + queue->head, queue->entries.count * sizeof(sd_queue_entry));
        queue->head = 0;
    }
    SD_TRY(SD_RESERVE(queue->arena, queue->entries, 1));
    sd_queue_entry entry = {rank, node}, *heap = queue->entries.at;
    size_t hole = queue->entries.count++;
    for (; queue->order == SD_LOWEST_FIRST && hole && is_lower(entry, heap[(hole - 1) / 2]); hole = (hole - 1) / 2)
        heap[hole] = heap[(hole - 1) / 2];
    heap[hole] = entry;
    return SD_OK;
}

static uint32_t take_lowest(sd_queue_entry *heap, size_t remaining) {
    uint32_t lowest = heap[0].node;
    size_t hole = 0;
    for (size_t child; (child = 2 * hole + 1) < remaining; hole = child) {
        child += child + 1 < remaining && is_lower(heap[child + 1], heap[child]);
        if (!is_lower(heap[child], heap[remaining]))
            break;
        heap[hole] = heap[child];
    }
    heap[hole] = heap[remaining];
    return lowest;
}

uint32_t sd_queue_take(sd_queue *queue) {
    if (queue->head == queue->entries.count)
        return SD_NONE;
    if (queue->order == SD_OLDEST_FIRST)
        return queue->entries.at[queue->head++].node;
    queue->entries.count--;
    return queue->order == SD_NEWEST_FIRST ? queue->entries.at[queue->entries.count].node
                                           : take_lowest(queue->entries.at, queue->entries.count);
}
