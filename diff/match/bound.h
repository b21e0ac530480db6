/* Proven limits on how many transitions with equal codes any matching keeps, anchored or not. */
#ifndef SD_DIFF_MATCH_BOUND_H
#define SD_DIFF_MATCH_BOUND_H

#include "diff/match/problem.h"

/* The sum over the codes of the smaller count. O(transitions), in one sequential pass. */
sd_status sd_bound_by_counts(const sd_match_problem *problem, uint64_t *out);
/* Never above that. It uses that a state has one partner, which keeps no more of its transitions than it has itself.
 * O(states + transitions). */
sd_status sd_bound_by_degrees(const sd_match_problem *problem, uint64_t *out);

#endif
