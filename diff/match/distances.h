/* Locates a free node by its distances to the matched pairs nearby, which breaks ties between candidates. Vectors and
 * the walk see a graph as if it were a tree, so in a regular graph all candidates look alike to them, and only the
 * cycles that a pair would close show whether it is right. */
#ifndef SD_DIFF_MATCH_DISTANCES_H
#define SD_DIFF_MATCH_DISTANCES_H

#include "diff/match/partial.h"

enum { SD_MAX_DISTANCES = 12 };

/* The matched pairs that a free node reaches through free nodes. */
typedef struct {
    uint32_t node, count;
    sd_arc at[SD_MAX_DISTANCES]; /* sorted; the key is a pair's old node, and the target its distance */
} sd_distances;

/* Adds the arcs that it read to *steps. */
void sd_measure_distances(const sd_partial_matching *matching, int side, uint32_t node, sd_distances *out,
                          uint64_t *steps);
/* A score for two nodes being equally far from the same pairs. A near pair counts more than a far one. */
int32_t sd_distance_agreement(const sd_distances *a, const sd_distances *b);

#endif
