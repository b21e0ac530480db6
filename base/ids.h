/* Lists of numbers as sets, paths and tables. */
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
    return sd_order_of(*(const uint32_t *)a, *(const uint32_t *)b);
}

/* Sorts them, drops repeats, and returns how many are left. */
size_t sd_sort_distinct(uint32_t *ids, size_t count);

static inline void sd_ids_sort_distinct(sd_ids *ids) {
    ids->count = sd_sort_distinct(ids->at, ids->count);
}

void sd_ids_reverse(sd_ids *ids);

/* Lengthens a table that is indexed by id, with SD_NONE, until it has that index. */
static inline sd_status sd_ids_cover(sd_arena *arena, sd_ids *table, uint32_t index) {
    while (table->count <= index)
        SD_TRY(SD_PUSH(arena, *table, SD_NONE));
    return SD_OK;
}

#endif
