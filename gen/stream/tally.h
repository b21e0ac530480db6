/* Counts frontier transitions by rule. */
#ifndef SD_GEN_STREAM_TALLY_H
#define SD_GEN_STREAM_TALLY_H

#include "base/arena.h"

typedef struct {
    uint32_t rule;
    uint32_t nearest; /* the first position in its side's queue that has such a transition */
    uint64_t transitions;
} sd_tally_entry;

/* Ascending by rule. */
typedef SD_VEC(sd_tally_entry) sd_tally;

sd_status sd_tally_add(sd_arena *arena, sd_tally *tally, sd_tally_entry entry);

#endif
