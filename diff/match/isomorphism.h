/* Settles exactly whether two graphs are the same but for their numbering, with anchors and attributes respected.
 *
 * Colour refinement on both graphs at once either tells them apart, which proves that they differ, or leaves classes
 * of nodes that look alike. Then one pair of a class is given a colour of its own, and so on until all are paired.
 * That takes O(arcs log nodes) however many symmetries there are. A pair can be wrong only where nodes that no symmetry
 * exchanges look alike, as in a triangle and a hexagon. Then others are tried, and if that fails too, igraph's Bliss
 * decides small graphs. */
#ifndef SD_DIFF_MATCH_ISOMORPHISM_H
#define SD_DIFF_MATCH_ISOMORPHISM_H

#include "base/answer.h"
#include "diff/match/board.h"

/* On SD_YES the board, which must hold only the anchors, has the isomorphism. Colours are hashed, so the caller
 * checks it; SD_NO needs no check. */
sd_status sd_find_isomorphism(sd_board *board, sd_answer *out);

#endif
