/* Grows a matching greedily outwards from the pairs that it has, the most confident pair first. This is known as seed
 * and extend, or percolation matching.
 *
 * A pair that several matched neighbours support, and that has no close competitor, is matched at once. Any other pair
 * waits until nothing more confident is left, and is scored again with look-ahead before it is matched. So all that
 * follows from one guess is known before the next is made, which keeps the choices in a symmetric graph consistent. */
#ifndef SD_DIFF_MATCH_GROW_H
#define SD_DIFF_MATCH_GROW_H

#include "diff/match/partial.h"

typedef struct sd_grower sd_grower;

/* A minimum confidence that every candidate reaches. */
enum { SD_ANY_CONFIDENCE = INT32_MIN };

sd_status sd_grower_new(sd_arena *arena, const sd_graphs *graphs, sd_grower **out);
/* Empties the queues, and starts to work on `matching`. Given a `background` (see sd_scorer), growth is quick and
 * rough: it ignores seeds and gaps, and does not look ahead. */
void sd_grower_start(sd_grower *grower, sd_partial_matching *matching, const sd_partial_matching *background);

/* Call this after removing a pair, to have its nodes considered again if they are still free. */
void sd_grower_revisit(sd_grower *grower, sd_pair pair);
/* Makes a pair a candidate although no neighbour supports it. It replaces the earlier seed of the old node. */
void sd_grower_add_seed(sd_grower *grower, sd_pair pair);
/* Call this after adding a pair, to have its neighbours considered. */
void sd_grower_expand(sd_grower *grower, sd_pair pair);

/* Finds the most confident pair of free nodes, if it reaches `min_confidence`. The caller adds it to the matching. */
bool sd_grower_next(sd_grower *grower, int32_t min_confidence, sd_pair *out);
/* Adds all such pairs, and returns how many. If a new pair shows that an earlier one nearby was a mistake, that one is
 * replaced at once, before the mistake can spread. */
uint32_t sd_grower_run(sd_grower *grower, int32_t min_confidence);

/* The work done so far, about one for each arc read. */
uint64_t sd_grower_steps(const sd_grower *grower);

#endif
