/* Turns packed states into the attributes of an LTS. Each slot is first scanned, in parallel, into a column of its
 * distinct values. The model then describes each of those once. */
#ifndef SD_GEN_EXPLICIT_COLUMNS_H
#define SD_GEN_EXPLICIT_COLUMNS_H

#include "gen/explicit/space.h"

/* Gives the LTS an attribute for everything that the slots show. Once the process has grown past `most_bytes`, it
 * gives none and returns SD_NO_MEMORY. */
sd_status sd_state_columns(sd_arena *arena, const sd_model *model, const sd_state_set *states, uint32_t threads,
                           uint64_t most_bytes, sd_lts *lts);
/* An estimate of the bytes that the attributes would take. */
uint64_t sd_space_column_cost(const sd_space *space);

#endif
