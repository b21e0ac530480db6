/* Scores how well the surroundings of two free nodes agree, by a random walk with restart on the product graph.
 *
 * The walker stands on a pair of nodes, and follows arcs with the same key on both sides at once, along or against the
 * transitions but never straight back. At each step it restarts with a fixed probability, and its reward is then the
 * similarity of the pair where it stands. The reward is SD_ONE if it reaches a matched pair, and 0 if its arc has no
 * counterpart.
 *
 * Nothing is sampled. The expected reward is computed by pushing probability outwards until too little is left to
 * divide. So the cost is constant, and the walk sees far down a chain, where probability does not spread, but only a
 * few steps into a mesh. */
#ifndef SD_DIFF_MATCH_WALK_H
#define SD_DIFF_MATCH_WALK_H

#include "diff/match/partial.h"

/* The expected reward, from 0 to SD_ONE. Adds the arcs that it followed to *steps. */
int32_t sd_walk_similarity(const sd_partial_matching *matching, sd_pair start, uint64_t *steps);

#endif
