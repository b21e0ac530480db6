/* Propagation: a random walk with restart over pairs of nodes.
 *
 * A walker stands on a pair and follows like arcs on both sides at once, along and against the transitions, never
 * straight back. It restarts with a fixed chance at each step, and then earns the similarity of the pair where it
 * stands. It earns in full when it reaches a matched pair, and nothing when its arc has no counterpart.
 *
 * The expected earnings are found by pushing probability outwards until too little is left to divide. So the cost is
 * constant, and the walk sees far down a chain, where probability does not spread, and a few steps into a mesh. */
#ifndef SD_DIFF_MATCH_WALK_H
#define SD_DIFF_MATCH_WALK_H

#include "diff/match/board.h"

/* From 0 to SD_ONE, for a pair of free nodes. Adds the arcs that it followed to *steps. */
int32_t sd_walk_similarity(const sd_board *board, sd_pair start, uint64_t *steps);

#endif
