#include "diff/match/distances.h"

#include "diff/match/local_bfs.h"
#include "diff/match/vectors.h"

void sd_measure_distances(const sd_partial_matching *matching, int side, uint32_t node, sd_distances *out,
                          uint64_t *steps) {
    assert(sd_partial_is_free(matching, side, node));
    sd_local_bfs bfs;
    sd_local_bfs_start(&bfs, node);
    out->node = node;
    out->count = 0;
    for (const sd_local_visit *from = bfs.visits; from < bfs.visits + bfs.count && bfs.count < SD_LOCAL_VISITS;
         from++) {
        uint32_t partner = matching->partner[side][from->node];
        if (partner != SD_NONE) {
            if (from->distance > 1) /* the caller has scored the neighbours */
                out->at[out->count++] = sd_arc_of(side == SD_OLD ? from->node : partner, from->distance);
            if (out->count == SD_MAX_DISTANCES)
                break;
            continue;
        }
        sd_arcs arcs = sd_local_bfs_arcs(&matching->graphs->side[side], from->node);
        *steps += sd_arcs_count(arcs);
        for (SD_EACH_ARC(arc, arcs))
            sd_local_bfs_reach(&bfs, from, sd_arc_target(*arc));
    }
    sd_arcs_sort(out->at, out->count);
}

int32_t sd_distance_agreement(const sd_distances *a, const sd_distances *b) {
    int32_t total = 0;
    for (uint32_t i = 0, j = 0; i < a->count && j < b->count;) {
        sd_arc x = a->at[i], y = b->at[j];
        if (x == y)
            total += 4 * SD_ONE / (int32_t)(sd_arc_target(x) + 1);
        i += x <= y;
        j += y <= x;
    }
    return SD_MIN(total, 5 * SD_ONE / 2);
}
