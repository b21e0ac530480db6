/* Candidates across a gap. Where a step was relabelled, put in or left out, like arcs lead nowhere or astray, but the
 * nodes just beyond still belong together. */
#ifndef SD_DIFF_MATCH_BRIDGE_H
#define SD_DIFF_MATCH_BRIDGE_H

#include "diff/match/judge.h"

/* Finds the most similar free pair within two steps of a matched neighbour of this old node, if one is similar. */
bool sd_bridge(sd_judge *judge, uint32_t node, sd_pair *out);

#endif
