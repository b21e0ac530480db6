/* Refinement: a local search that undoes the wrong guesses of growth. Each move (regrow.h) starts from a seed pair at a
 * place where the matching could improve.
 *
 * Moves start small. A promising one is tried again at the next level, eight times as large, and one that is winning
 * goes on beyond its size. So a whole region that was matched under the wrong symmetry can be corrected. Each level has
 * a budget of steps, which its gains refill, so little time is spent where there is nothing to gain. */
#ifndef SD_DIFF_MATCH_REFINE_H
#define SD_DIFF_MATCH_REFINE_H

#include "diff/match/objective.h"

/* A restart point: the first pairs of an alternative that was far better than the matching within its own region, and
 * yet gained nothing overall. Growing a new matching from them may do better. */
typedef struct {
    sd_pair at[64];
    uint32_t count;
    int64_t advantage;
} sd_restart;

typedef struct {
    sd_restart at[4]; /* those with the greatest advantages, the greatest first */
    uint32_t count;
} sd_restarts;

/* `evaluation` must be that of the matching. Its weights are kept up to date, but nothing else. The steps are at most
 * linear in the arcs, and are taken from `*budget`. */
sd_status sd_refine(sd_partial_matching *matching, sd_evaluation *evaluation, int64_t *budget, sd_restarts *restarts);

#endif
