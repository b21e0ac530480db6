/* What a short search around a node finds out about cycles. Vectors and walks see a graph as if it were a tree, so in
 * a regular graph all nodes look alike to them, and only the cycles that a pair would close tell whether it is right.
 */
#ifndef SD_DIFF_MATCH_NEARBY_H
#define SD_DIFF_MATCH_NEARBY_H

#include "diff/match/board.h"

/* A node's neighbours, counted by the shortest cycle through both, whichever way its arcs point. */
typedef struct {
    uint8_t of_length[7];
} sd_cycles;

sd_cycles sd_cycles_at(const sd_graph *graph, uint32_t node);

enum { SD_MAX_LANDMARKS = 12 };

/* Where a free node lies: how many steps through free nodes it is from each matched pair nearby. */
typedef struct {
    uint32_t node, count;
    uint64_t landmarks[SD_MAX_LANDMARKS]; /* sorted: a pair's old node above its distance */
} sd_bearings;

/* Adds the arcs that it read to *steps. */
void sd_take_bearings(const sd_board *board, int side, uint32_t node, sd_bearings *out, uint64_t *steps);
/* How much speaks for two nodes lying at one place; a near landmark says more than a far one. */
int32_t sd_bearings_agreement(const sd_bearings *a, const sd_bearings *b);

#endif
