/* Threads add lists of states to a set side by side. The outcome is that of adding one list after the other, so the
 * ids do not depend on the threads. */
#ifndef SD_GEN_EXPLICIT_VISITS_H
#define SD_GEN_EXPLICIT_VISITS_H

#include "gen/explicit/set.h"

typedef struct {
    uint32_t index, cell;
} sd_pending_visit;

/* Start from {.arena = a}, and use it again. */
typedef struct {
    sd_arena *arena;
    SD_VEC(uint64_t) packed;
    sd_ids ids;    /* the states' hashes, which are replaced by their ids */
    sd_ids firsts; /* the indices of those that no earlier visit was to, ascending */

    /* The working space of sd_state_set_visit. */
    SD_VEC(sd_pending_visit) claims, repeats;
    uint32_t new_count, first_new_id;
} sd_visits;

/* Runs on set->team. A failure leaves the states of the set as they were. */
sd_status sd_state_set_visit(sd_state_set *set, sd_visits *const *lists, uint32_t count);

#endif
