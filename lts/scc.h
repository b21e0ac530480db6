/* Strongly connected components, of any graph that can list a node's successors. */
#ifndef SD_LTS_SCC_H
#define SD_LTS_SCC_H

#include "base/arena.h"

/* The nodes of a graph, grouped into classes that are numbered from 0. */
typedef struct {
    uint32_t *of;
    uint32_t count;
} sd_classes;

/* A node's next successor, or SD_NONE after the last. *cursor starts at 0 for each node, and is the function's own. */
typedef uint32_t sd_next_successor(const void *graph, uint32_t node, uint32_t *cursor);

/* No edge leads to a component with a higher number. O(nodes + edges). */
sd_status sd_scc(sd_arena *arena, const void *graph, uint32_t node_count, sd_next_successor *next, sd_classes *out);

#endif
