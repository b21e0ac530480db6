/* One move of refinement. A trial forces a pair together and grows a rival matching from it, over whatever was there.
 * It keeps the best prefix of that, as Kernighan and Lin do, finds new partners for the nodes that lost theirs, and
 * is undone if the objective fell. */
#ifndef SD_DIFF_MATCH_TRIAL_H
#define SD_DIFF_MATCH_TRIAL_H

#include "diff/match/board.h"

typedef struct sd_trials sd_trials;

typedef struct {
    int64_t gain; /* what the board has gained */
    /* Whether the rival was stopped by its size, and how much more than the board it then kept inside its region.
     * That leaves out the region's border, where it loses until it has grown to the end of the mistake. */
    bool cut_short;
    int64_t lead;
    uint64_t steps;
    const sd_pairs *rival; /* its pairs, until the next trial */
} sd_outcome;

/* Nothing else may change the board while these are in use. */
sd_status sd_trials_new(sd_arena *arena, sd_board *board, sd_trials **out);
/* The rival stops at `size` pairs; if it may `run_on`, later for as long as its lead grows. */
sd_status sd_trial(sd_trials *trials, sd_pair seed, uint32_t size, bool run_on, sd_outcome *out);

#endif
