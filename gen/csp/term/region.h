/* Many small objects from few of an arena's blocks. */
#ifndef SD_GEN_CSP_TERM_REGION_H
#define SD_GEN_CSP_TERM_REGION_H

#include "base/arena.h"

#include <string.h>

/* Start from {.arena = a}. */
typedef struct {
    sd_arena *arena;
    char *spare;
    size_t spare_size, total;
} csp_region;

/* Zeroed; NULL only when memory ran out. */
static inline void *csp_take(csp_region *region, size_t count, size_t size) {
    size = (count * size + 7) & ~(size_t)7;
    if (size >= region->spare_size) {
        size_t block = size + SD_MIN(region->total + 1000, 1 << 20);
        char *spare = sd_alloc(region->arena, block, 1);
        if (!spare)
            return NULL;
        *region = (csp_region){region->arena, spare, block, region->total + block};
    }
    region->spare += size;
    region->spare_size -= size;
    return region->spare - size;
}

static inline void *csp_keep(csp_region *region, const void *items, size_t count, size_t size) {
    void *copy = csp_take(region, count, size);
    return copy && count ? memcpy(copy, items, count * size) : copy;
}

/* As SD_NEW, and the same with a copy of `items`. */
#define CSP_TAKE(region, pointer, count) \
    (((pointer) = csp_take(region, count, sizeof *(pointer))) ? SD_OK : SD_NO_MEMORY)
#define CSP_KEEP(region, pointer, items, count) \
    (((pointer) = csp_keep(region, items, count, sizeof *(pointer))) ? SD_OK : SD_NO_MEMORY)

#endif
