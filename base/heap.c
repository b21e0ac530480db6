#include "base/heap.h"

static uint64_t key_of(sd_heap_entry entry) {
    return (uint64_t)entry.priority << 32 | entry.id;
}

static void store(sd_heap_entry *entries, uint32_t *position, size_t index, sd_heap_entry entry) {
    entries[index] = entry;
    if (position)
        position[entry.id] = (uint32_t)index + 1;
}

/* Moves the hole at index `hole` up or down until `entry` fits there, and stores it. */
static void sift(sd_heap *heap, size_t hole, sd_heap_entry entry) {
    sd_heap_entry *at = heap->entries.at;
    uint32_t *position = heap->position;
    size_t count = heap->entries.count;
    uint64_t key = key_of(entry);
    for (; hole && key < key_of(at[(hole - 1) / 2]); hole = (hole - 1) / 2)
        store(at, position, hole, at[(hole - 1) / 2]);
    for (size_t child; (child = 2 * hole + 1) < count; hole = child) {
        child += child + 1 < count && key_of(at[child + 1]) < key_of(at[child]);
        if (key <= key_of(at[child]))
            break;
        store(at, position, hole, at[child]);
    }
    store(at, position, hole, entry);
}

static void remove_at(sd_heap *heap, size_t index) {
    if (heap->position)
        heap->position[heap->entries.at[index].id] = 0;
    if (index < --heap->entries.count)
        sift(heap, index, heap->entries.at[heap->entries.count]);
}

uint32_t sd_heap_pop(sd_heap *heap) {
    uint32_t id = sd_heap_top(heap).id;
    remove_at(heap, 0);
    return id;
}

void sd_heap_clear(sd_heap *heap) {
    for (size_t i = 0; heap->position && i < heap->entries.count; i++)
        heap->position[heap->entries.at[i].id] = 0;
    heap->entries.count = 0;
}

sd_status sd_heap_push(sd_arena *arena, sd_heap *heap, uint32_t id, uint32_t priority) {
    assert(!heap->position);
    SD_TRY(SD_RESERVE(arena, heap->entries, 1));
    sift(heap, heap->entries.count++, (sd_heap_entry){id, priority});
    return SD_OK;
}

sd_status sd_heap_new_indexed(sd_arena *arena, uint32_t id_count, sd_heap *out) {
    *out = (sd_heap){.entries.capacity = id_count};
    SD_TRY(SD_NEW(arena, out->entries.at, id_count));
    return SD_NEW(arena, out->position, id_count);
}

void sd_heap_set(sd_heap *heap, uint32_t id, uint32_t priority) {
    assert(heap->position && id < heap->entries.capacity);
    sift(heap, sd_heap_has(heap, id) ? heap->position[id] - 1 : heap->entries.count++, (sd_heap_entry){id, priority});
}

void sd_heap_remove(sd_heap *heap, uint32_t id) {
    if (sd_heap_has(heap, id))
        remove_at(heap, heap->position[id] - 1);
}
