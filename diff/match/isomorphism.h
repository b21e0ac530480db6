/* Decides whether two graphs are isomorphic, with anchors and attributes respected, by individualisation and
 * refinement.
 *
 * Colour refinement on both graphs at once either tells them apart, which proves that they differ, or leaves classes of
 * nodes that look alike. Then one pair of a class gets a colour of its own, the colours are refined again, and so on
 * until all nodes are paired. That takes O(arcs log nodes), however many symmetries there are.
 *
 * A pair can be wrong only where nodes look alike although no symmetry exchanges them, as in a triangle and a hexagon.
 * Then other pairs are tried. If that fails too, igraph's Bliss decides small graphs, and large ones are SD_UNKNOWN. */
#ifndef SD_DIFF_MATCH_ISOMORPHISM_H
#define SD_DIFF_MATCH_ISOMORPHISM_H

#include "base/answer.h"
#include "diff/match/partial.h"

/* The matching must hold only the anchors. On SD_YES it holds the isomorphism, which the caller must verify, since
 * colours are hashed. SD_NO needs no check. */
sd_status sd_find_isomorphism(sd_partial_matching *matching, sd_answer *out);

#endif
