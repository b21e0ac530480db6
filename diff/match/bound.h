/* Proven upper bounds on how many transitions with equal codes any matching keeps, anchored or not. */
#ifndef SD_DIFF_MATCH_BOUND_H
#define SD_DIFF_MATCH_BOUND_H

#include "diff/match/problem.h"

/* For each code, the smaller of the two sides' numbers of transitions, summed. O(transitions), in one sequential
 * pass. */
sd_status sd_bound_by_counts(const sd_match_problem *problem, uint64_t *out);
/* At least as tight. It uses that a state has only one partner, so a pair keeps no more transitions of a code than
 * either state has. O(states + transitions). */
sd_status sd_bound_by_degrees(const sd_match_problem *problem, uint64_t *out);

#endif
