/* Puts a problem in a form that does not depend on which side is the old one. The heuristic breaks ties by the order of
 * the sides and by the numbers of codes, so this makes a diff and its reverse find the same matching. */
#ifndef SD_DIFF_MATCH_ORIENT_H
#define SD_DIFF_MATCH_ORIENT_H

#include "diff/match/problem.h"

/* `first` is the side of `problem` that is the old one of `out`. `out` has no anchors. */
sd_status sd_orient(sd_arena *arena, const sd_match_problem *problem, sd_match_problem *out, uint32_t *first);

#endif
