/* The hash table of a set of states, with linear probing. A cell has 32 bits of hash, a mark, and id + 1; 0 is free. */
#ifndef SD_GEN_EXPLICIT_TABLE_H
#define SD_GEN_EXPLICIT_TABLE_H

#include "base/team.h"

#define SD_TABLE_MARK (UINT32_C(1) << 31)

typedef struct {
    uint64_t *cells;
    size_t size;
} sd_state_table;

static inline uint64_t sd_table_cell(uint32_t hash, uint32_t mark, uint32_t id) {
    return (uint64_t)hash << 32 | mark | (id + 1);
}

/* SD_NONE for a free cell. */
static inline uint32_t sd_table_id(uint64_t cell) {
    return ((uint32_t)cell & ~SD_TABLE_MARK) - 1;
}

/* Cells lie in the order of their hashes, so growing the table reads and writes memory in sequence. */
static inline size_t sd_table_home(sd_state_table table, uint32_t hash) {
    return (size_t)((uint64_t)hash * table.size >> 32);
}

static inline size_t sd_table_after(sd_state_table table, size_t cell) {
    return cell + 1 == table.size ? 0 : cell + 1;
}

/* The id that a search will compare with, if it is in one of the first two cells, and otherwise any number. This avoids
 * branches, which would cost as much as prefetching the state saves. Other threads may be writing. */
static inline uint32_t sd_table_likely_id(sd_state_table table, uint32_t hash) {
    size_t i = sd_table_home(table, hash);
    uint64_t first = __atomic_load_n(&table.cells[i], __ATOMIC_RELAXED);
    uint64_t second = __atomic_load_n(&table.cells[sd_table_after(table, i)], __ATOMIC_RELAXED);
    return sd_table_id((first & -(uint64_t)(first >> 32 == hash)) | (second & -(uint64_t)(second >> 32 == hash)));
}

/* A failure leaves it as it was. `team` may be NULL. */
sd_status sd_table_grow(sd_arena *arena, sd_state_table *table, size_t size, sd_team *team);

#endif
