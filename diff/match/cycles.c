#include "diff/match/cycles.h"

#include "diff/match/local_bfs.h"

enum { MAX_VISITS = 100, MAX_DISTANCE = 3 };

/* An arc between two branches of a breadth-first search closes a cycle through its start. */
sd_cycles sd_cycles_at(const sd_graph *graph, uint32_t node) {
    sd_cycles cycles = {0};
    uint32_t shortest[SD_LOCAL_DEGREE + 1] = {0}; /* by branch */
    sd_local_bfs bfs;
    sd_local_bfs_start(&bfs, node);
    for (const sd_local_visit *from = bfs.visits;
         from < bfs.visits + bfs.count && bfs.count < MAX_VISITS && from->distance < MAX_DISTANCE; from++)
        for (SD_EACH_ARC(arc, sd_local_bfs_arcs(graph, from->node))) {
            const sd_local_visit *to = sd_local_bfs_reach(&bfs, from, sd_arc_target(*arc));
            if (!to || !from->branch || !to->branch || from->branch == to->branch)
                continue;
            uint32_t length = from->distance + to->distance + 1U;
            assert(length < SD_LENGTH(cycles.of_length));
            for (int end = 0; end < 2; end++) {
                uint32_t *known = &shortest[end ? from->branch : to->branch];
                *known = *known ? SD_MIN(*known, length) : length;
            }
        }
    for (uint32_t branch = 1; branch <= SD_LOCAL_DEGREE; branch++)
        if (shortest[branch])
            cycles.of_length[shortest[branch]]++;
    return cycles;
}
