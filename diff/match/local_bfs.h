/* A breadth-first search of a node's surroundings, small enough to live on the stack. The caller goes through `visits`,
 * which is the queue, and must stop once it holds SD_LOCAL_VISITS. */
#ifndef SD_DIFF_MATCH_LOCAL_BFS_H
#define SD_DIFF_MATCH_LOCAL_BFS_H

#include "diff/match/graph.h"

#include <string.h>

enum { SD_LOCAL_VISITS = 256, SD_LOCAL_DEGREE = 32, SD_LOCAL_TABLE_BITS = 10 };

typedef struct {
    uint32_t node;
    uint16_t distance; /* from the start */
    uint16_t branch;   /* the index of the visit to the start's neighbour that it came through; 0 for the start */
} sd_local_visit;

typedef struct {
    sd_local_visit visits[SD_LOCAL_VISITS + SD_LOCAL_DEGREE];
    uint32_t count;
    uint16_t table[1 << SD_LOCAL_TABLE_BITS]; /* a hash table of nodes: a visit's index + 1 */
} sd_local_bfs;

/* Queues a neighbour of `from` and returns NULL, or returns the earlier visit to it. `from` is NULL for the start. */
static inline const sd_local_visit *sd_local_bfs_reach(sd_local_bfs *bfs, const sd_local_visit *from, uint32_t node) {
    uint32_t slot = node * 0x9e3779b1U >> (32 - SD_LOCAL_TABLE_BITS);
    for (; bfs->table[slot]; slot = (slot + 1) % SD_LENGTH(bfs->table))
        if (bfs->visits[bfs->table[slot] - 1].node == node)
            return &bfs->visits[bfs->table[slot] - 1];
    assert(bfs->count < SD_LENGTH(bfs->visits));
    sd_local_visit visit = {.node = node};
    if (from) {
        visit.distance = (uint16_t)(from->distance + 1);
        visit.branch = from->branch ? from->branch : (uint16_t)bfs->count;
    }
    bfs->visits[bfs->count++] = visit;
    bfs->table[slot] = (uint16_t)bfs->count;
    return NULL;
}

static inline void sd_local_bfs_start(sd_local_bfs *bfs, uint32_t node) {
    bfs->count = 0;
    memset(bfs->table, 0, sizeof bfs->table);
    sd_local_bfs_reach(bfs, NULL, node);
}

/* The arcs to follow from a node: none if it has more than SD_LOCAL_DEGREE. */
static inline sd_arcs sd_local_bfs_arcs(const sd_graph *graph, uint32_t node) {
    sd_arcs arcs = sd_arcs_at(graph, node);
    return sd_arcs_count(arcs) > SD_LOCAL_DEGREE ? (sd_arcs){arcs.begin, arcs.begin} : arcs;
}

#endif
