/* A bump allocator, which cuts many small objects out of a few large blocks of an arena. */
#ifndef SD_BASE_SLAB_H
#define SD_BASE_SLAB_H

#include "base/arena.h"
#include "base/ids.h"

#include <string.h>

/* Start from {.arena = a}. */
typedef struct {
    sd_arena *arena;
    char *spare;
    size_t spare_size, total;
} sd_slab;

/* Zeroed and aligned to 8 bytes; NULL only when memory ran out. */
static inline void *sd_take(sd_slab *slab, size_t count, size_t size) {
    size = (count * size + 7) & ~(size_t)7;
    if (size >= slab->spare_size) {
        size_t block = size + SD_MIN(slab->total + 1000, 1 << 20);
        char *spare = sd_alloc(slab->arena, block, 1);
        if (!spare)
            return NULL;
        *slab = (sd_slab){slab->arena, spare, block, slab->total + block};
    }
    slab->spare += size;
    slab->spare_size -= size;
    return slab->spare - size;
}

static inline void *sd_keep(sd_slab *slab, const void *items, size_t count, size_t size) {
    void *copy = sd_take(slab, count, size);
    return copy && count ? memcpy(copy, items, count * size) : copy;
}

/* As SD_NEW, and the same with a copy of `items`. */
#define SD_TAKE(slab, pointer, count) (((pointer) = sd_take(slab, count, sizeof *(pointer))) ? SD_OK : SD_NO_MEMORY)
#define SD_KEEP(slab, pointer, items, count) \
    (((pointer) = sd_keep(slab, items, count, sizeof *(pointer))) ? SD_OK : SD_NO_MEMORY)

/* A view of a copy of the ids. */
static inline sd_status sd_keep_list(sd_slab *slab, const sd_ids *ids, sd_list *out) {
    out->count = (uint32_t)ids->count;
    return SD_KEEP(slab, out->at, ids->at, ids->count);
}

#endif
