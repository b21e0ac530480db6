/* Lists of numbers as sets. */
#ifndef SD_BASE_IDS_H
#define SD_BASE_IDS_H

#include "base/arena.h"

#include <stdlib.h>

/* A view of some numbers. */
typedef struct {
    const uint32_t *at;
    uint32_t count;
} sd_list;

static inline sd_list sd_list_of(const sd_ids *ids) {
    return (sd_list){ids->at, (uint32_t)ids->count};
}

static inline sd_status sd_ids_append(sd_arena *arena, sd_ids *ids, sd_list more) {
    SD_TRY(SD_RESERVE(arena, *ids, more.count));
    for (uint32_t i = 0; i < more.count; i++)
        ids->at[ids->count++] = more.at[i];
    return SD_OK;
}

/* For qsort and bsearch. */
static inline int sd_ids_order(const void *a, const void *b) {
    uint32_t x = *(const uint32_t *)a, y = *(const uint32_t *)b;
    return (x > y) - (x < y);
}

/* Sorts them and drops repeats. */
static inline void sd_ids_sort_distinct(sd_ids *ids) {
    if (!ids->count)
        return;
    qsort(ids->at, ids->count, sizeof *ids->at, sd_ids_order);
    size_t kept = 1;
    for (size_t i = 1; i < ids->count; i++)
        if (ids->at[i] != ids->at[kept - 1])
            ids->at[kept++] = ids->at[i];
    ids->count = kept;
}

#endif
