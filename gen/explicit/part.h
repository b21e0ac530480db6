/* A chosen part of a model's state space as an LTS. */
#ifndef SD_GEN_EXPLICIT_PART_H
#define SD_GEN_EXPLICIT_PART_H

#include "gen/explicit/set.h"
#include "model/model.h"

/* `states` are reachable ones. They include the initial state, and the targets of all moves of those that are to be
 * expanded; the rest are open. The LTS numbers them breadth first, and then those to which none of its paths leads.
 * `number` gets that for each of `states`. */
sd_status sd_lts_of_part(sd_arena *arena, const sd_model *model, sd_state_set *states, const bool *is_expanded,
                         uint32_t *number, const sd_lts **out, sd_error *err);

#endif
