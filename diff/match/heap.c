#include "diff/match/heap.h"

sd_status sd_heap_new(sd_arena *arena, uint32_t node_count, sd_heap *out) {
    out->count = 0;
    SD_TRY(SD_NEW(arena, out->entries, (size_t)node_count + 1));
    return SD_NEW(arena, out->place, node_count);
}

static void store(sd_heap *heap, uint32_t place, int64_t entry) {
    heap->entries[place] = entry;
    heap->place[~(uint32_t)entry] = place;
}

/* Fills the hole at `place`, moving it up or down until the entry fits. */
static void settle(sd_heap *heap, uint32_t place, int64_t entry) {
    for (; place > 1 && heap->entries[place / 2] < entry; place /= 2)
        store(heap, place, heap->entries[place / 2]);
    for (uint32_t child; (child = 2 * place) <= heap->count; place = child) {
        child += child < heap->count && heap->entries[child + 1] > heap->entries[child];
        if (heap->entries[child] < entry)
            break;
        store(heap, place, heap->entries[child]);
    }
    store(heap, place, entry);
}

void sd_heap_set(sd_heap *heap, uint32_t node, int32_t priority) {
    settle(heap, heap->place[node] ? heap->place[node] : ++heap->count, priority * (INT64_C(1) << 32) + ~node);
}

void sd_heap_remove(sd_heap *heap, uint32_t node) {
    uint32_t place = heap->place[node];
    if (!place)
        return;
    heap->place[node] = 0;
    int64_t last = heap->entries[heap->count--];
    if (place <= heap->count)
        settle(heap, place, last);
}

void sd_heap_clear(sd_heap *heap) {
    for (; heap->count; heap->count--)
        heap->place[~(uint32_t)heap->entries[heap->count]] = 0;
}
