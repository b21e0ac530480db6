/* One move of the local search. It forces a seed pair together, and grows an alternative matching from it that
 * overwrites whatever was there. It keeps the best prefix of those changes, as in the Kernighan-Lin heuristic, and
 * finds new partners for the nodes that lost theirs. If the objective has then fallen, the whole move is undone. */
#ifndef SD_DIFF_MATCH_REGROW_H
#define SD_DIFF_MATCH_REGROW_H

#include "diff/match/partial.h"

typedef struct sd_regrower sd_regrower;

typedef struct {
    int64_t gain; /* in the objective; 0 if the move was undone */
    /* Whether the alternative stopped because it reached its size. */
    bool truncated;
    /* How much more weight than the matching the alternative keeps inside its own region. This leaves out the region's
     * border, where even a correct alternative loses until it has covered the whole mistake. */
    int64_t advantage;
    uint64_t steps;
    const sd_pairs *alternative; /* its pairs, valid until the next move */
} sd_regrowth;

/* Nothing else may change the matching while the regrower is in use. */
sd_status sd_regrower_new(sd_arena *arena, sd_partial_matching *matching, sd_regrower **out);
/* The alternative stops at `size` pairs. With `may_extend` it gets more, in proportion to its advantage. */
sd_status sd_regrow(sd_regrower *regrower, sd_pair seed, uint32_t size, bool may_extend, sd_regrowth *out);

#endif
