#include "compare/audit/paths.h"

enum { AT_SOURCE = SD_MAX_EDGES }; /* stands for the edge by which a source was reached */

static sd_status trace_back(sd_arena *arena, const sd_lts *lts, const uint32_t *arrival, uint32_t edge, sd_ids *path) {
    for (; edge != AT_SOURCE; edge = arrival[sd_lts_source(lts, edge)])
        SD_TRY(SD_PUSH(arena, *path, edge));
    sd_ids_reverse(path);
    return SD_OK;
}

sd_status sd_shortest_path(sd_arena *arena, const sd_lts *lts, sd_list sources, sd_role_of_edge *role,
                           const void *context, sd_ids *path) {
    SD_SCRATCH(scratch);
    sd_ids queue = {0};
    uint32_t *arrival;
    path->count = 0;
    SD_TRY(sd_new_nones(&scratch, lts->state_count, &arrival));
    SD_TRY(sd_ids_append(&scratch, &queue, sources));
    for (uint32_t i = 0; i < sources.count; i++)
        arrival[sources.at[i]] = AT_SOURCE;
    for (size_t i = 0; i < queue.count; i++) {
        for (SD_EACH_EDGE(e, lts, queue.at[i])) {
            sd_edge_role its = role(context, queue.at[i], e);
            uint32_t target = lts->edges[e].target;
            if (its == SD_EDGE_FINAL)
                return trace_back(arena, lts, arrival, e, path);
            if (its == SD_EDGE_PASSABLE && arrival[target] == SD_NONE) {
                arrival[target] = e;
                SD_TRY(SD_PUSH(&scratch, queue, target));
            }
        }
    }
    return SD_OK;
}
