/* The heuristic search. It grows a matching from the anchors and from seeds, and repeats that with other vectors while
 * it is cheap. Then it refines the best of these attempts, and drops the parts that match only by chance. */
#ifndef SD_DIFF_MATCH_HEURISTIC_H
#define SD_DIFF_MATCH_HEURISTIC_H

#include "diff/match/partial.h"

/* Completes a matching that holds only the anchors, and counts the steps that this took. */
sd_status sd_match_heuristically(sd_partial_matching *matching, uint64_t *steps);

#endif
