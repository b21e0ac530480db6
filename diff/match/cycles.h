/* The short cycles through a node. In a regular graph all nodes have the same arcs, and so have their neighbours, so
 * only cycles can tell their feature vectors apart. */
#ifndef SD_DIFF_MATCH_CYCLES_H
#define SD_DIFF_MATCH_CYCLES_H

#include "diff/match/graph.h"

/* For each length, the number of a node's neighbours whose shortest cycle through the node has that length. The
 * direction of arcs is ignored. */
typedef struct {
    uint8_t of_length[7];
} sd_cycles;

sd_cycles sd_cycles_at(const sd_graph *graph, uint32_t node);

#endif
