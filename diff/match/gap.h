/* Finds candidates across a gap. Where a transition was relabelled, inserted or deleted, following equal arcs leads
 * nowhere or to the wrong node, but the nodes just beyond still belong together. */
#ifndef SD_DIFF_MATCH_GAP_H
#define SD_DIFF_MATCH_GAP_H

#include "diff/match/score.h"

/* Takes a matched neighbour of this old node, and finds the most similar pair of free nodes within two steps of that
 * neighbour and its partner. False if no pair is similar enough. */
bool sd_find_pair_across_gap(sd_scorer *scorer, uint32_t node, sd_pair *out);

#endif
