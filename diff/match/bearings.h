/* Where a free node lies among the matched pairs: how many steps, through free nodes, it is from each that is near.
 * In a regular graph all nodes look alike to vectors and walks, and only the cycles that a pair would close tell. */
#ifndef SD_DIFF_MATCH_BEARINGS_H
#define SD_DIFF_MATCH_BEARINGS_H

#include "diff/match/board.h"

enum { SD_MAX_LANDMARKS = 48 };

typedef struct {
    uint32_t count;
    uint64_t at[SD_MAX_LANDMARKS]; /* sorted: a pair's old node above its distance */
} sd_bearings;

/* Searches a fixed number of nodes, and adds the arcs that it read to *steps. */
void sd_take_bearings(const sd_board *board, int side, uint32_t node, sd_bearings *out, uint64_t *steps);
/* How much speaks for the two nodes lying at one place; a near landmark says more than a far one. */
int32_t sd_bearings_agreement(const sd_bearings *a, const sd_bearings *b);

#endif
