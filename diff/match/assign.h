/* The assignment problem, or maximum-weight bipartite matching, solved by igraph. */
#ifndef SD_DIFF_MATCH_ASSIGN_H
#define SD_DIFF_MATCH_ASSIGN_H

#include "base/error.h"

typedef struct {
    uint32_t row, column;
    uint32_t weight; /* above 0 */
} sd_weighted_edge;

/* Keeps, in their order, the heaviest set of edges that share no row and no column, and updates *count. No two edges
 * may have both in common. O((rows + columns) * count) at worst. */
sd_status sd_assign(sd_weighted_edge *edges, size_t *count, uint32_t row_count, uint32_t column_count);

#endif
