/* Pairs the moves that two aligned models make from one state, as census.h defines it. */
#ifndef SD_GEN_FRONTIER_H
#define SD_GEN_FRONTIER_H

#include "base/sides.h"
#include "model/model.h"

/* Start from {.arena = a}, and use it again for every state of the same two models. */
typedef struct {
    sd_arena *arena;
    sd_ids moves[SD_SIDES]; /* the indices of those that have no partner, ascending */

    /* Working space. */
    SD_VEC(struct sd_effect) effects[SD_SIDES];
    SD_VEC(sd_write) changes;
} sd_state_frontier;

/* O(n log n) for n moves, and O(n) where the two sides list nearly the same. */
sd_status sd_find_frontier(sd_state_frontier *frontier, const int32_t *state, const sd_moves *old_moves,
                           const sd_moves *new_moves);

/* The flags that two sides must agree on: a bit for accepting, and one for progress. */
static inline sd_status sd_read_flags(sd_stepper *stepper, const sd_model *model, const int32_t *state, uint32_t *out,
                                      sd_error *err) {
    bool accepting, progress;
    SD_TRY(sd_condition_holds(stepper, model->accepting, state, &accepting, err));
    SD_TRY(sd_condition_holds(stepper, model->progress, state, &progress, err));
    *out = (uint32_t)accepting << 1 | progress;
    return SD_OK;
}

#endif
