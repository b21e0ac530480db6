#include "check/search/sccs.h"

#include "lts/scc.h"

/* Skips the targets that have no edges stored, since they lie on no cycle. */
static uint32_t next_successor(const void *context, uint32_t node, uint32_t *cursor) {
    const sd_region_sccs *sccs = context;
    if (sccs->removed && sccs->removed[node])
        return SD_NONE;
    const sd_stored_edge *edges = sd_region_edges(sccs->region, node);
    uint32_t target;
    do
        target = edges[(*cursor)++].target;
    while (target >= sccs->node_count && target != SD_NONE);
    return target;
}

sd_status sd_region_find_sccs(sd_arena *arena, const sd_region *region, const bool *removed, sd_region_sccs *out) {
    *out = (sd_region_sccs){.region = region, .removed = removed, .node_count = (uint32_t)region->first_edge.count};
    sd_classes classes;
    SD_TRY(sd_scc(arena, out, out->node_count, next_successor, &classes));
    out->of = classes.of;
    out->count = classes.count;
    SD_TRY(sd_new_nones(arena, out->count, &out->always));
    SD_TRY(SD_NEW(arena, out->sometimes, out->count));
    for (uint32_t node = 0; node < out->node_count; node++)
        for (const sd_stored_edge *edge = sd_region_edges(region, node); edge->target != SD_NONE; edge++)
            if (sd_stays_in_scc(out, node, edge)) {
                out->always[out->of[node]] &= edge->postponed;
                out->sometimes[out->of[node]] |= edge->postponed;
            }
    return SD_OK;
}
