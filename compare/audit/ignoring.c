#include "compare/audit/ignoring.h"

#include "compare/audit/paths.h"
#include "lts/scc.h"

#include <assert.h>

/* What becomes of the step at a state. */
enum { DISABLED, TAKEN, PUT_OFF };

/* The region is made of the states that put the step off, and the kept edges between them. */
typedef struct {
    const sd_lts *lts;
    const uint8_t *change; /* by edge */
    uint8_t *status;       /* by state */
    sd_classes components; /* of the region */
    uint32_t cycle_start;
} region;

static bool is_kept_edge_to(const region *r, uint32_t edge, uint8_t status) {
    return r->change[edge] == SD_SAME && r->status[r->lts->edges[edge].target] == status;
}

static sd_edge_role role_in(const region *r, uint32_t edge, bool final) {
    return final ? SD_EDGE_FINAL : is_kept_edge_to(r, edge, PUT_OFF) ? SD_EDGE_PASSABLE : SD_EDGE_BARRED;
}

static sd_edge_role until_taken(const void *context, uint32_t source, uint32_t edge) {
    (void)source;
    return role_in(context, edge, is_kept_edge_to(context, edge, TAKEN));
}

static sd_edge_role until_on_cycle(const void *context, uint32_t source, uint32_t edge) {
    const region *r = context;
    const uint32_t *component = r->components.of;
    return role_in(r, edge,
                   is_kept_edge_to(r, edge, PUT_OFF) && component[source] == component[r->lts->edges[edge].target]);
}

static sd_edge_role until_closed(const void *context, uint32_t source, uint32_t edge) {
    (void)source;
    const region *r = context;
    return role_in(r, edge, is_kept_edge_to(r, edge, PUT_OFF) && r->lts->edges[edge].target == r->cycle_start);
}

static uint32_t next_in_region(const void *graph, uint32_t state, uint32_t *cursor) {
    const region *r = graph;
    while (*cursor < sd_lts_degree(r->lts, state)) {
        uint32_t edge = r->lts->first_edge[state] + (*cursor)++;
        if (is_kept_edge_to(r, edge, PUT_OFF))
            return r->lts->edges[edge].target;
    }
    return SD_NONE;
}

static void mark_states(region *r, sd_edge step) {
    const sd_lts *lts = r->lts;
    for (uint32_t s = 0; s < lts->state_count; s++)
        for (SD_EACH_EDGE(e, lts, s))
            if (lts->edges[e].label == step.label && lts->edges[e].origin == step.origin && r->status[s] != PUT_OFF)
                r->status[s] = r->change[e] == SD_SAME ? TAKEN : PUT_OFF;
}

sd_status sd_find_ignoring(sd_arena *arena, const sd_diff *diff, uint32_t dropped, sd_ids *lasso, uint32_t *loop) {
    SD_SCRATCH(scratch);
    const sd_lts *lts = diff->lts[SD_OLD];
    region r = {.lts = lts, .change = diff->edges[SD_OLD].change};
    uint32_t state = sd_lts_source(lts, dropped);
    sd_ids path = {0};
    lasso->count = 0;
    SD_TRY(SD_NEW(&scratch, r.status, lts->state_count));
    mark_states(&r, lts->edges[dropped]);
    assert(r.status[state] == PUT_OFF);
    SD_TRY(sd_shortest_path(&scratch, lts, (sd_list){&state, 1}, until_taken, &r, &path));
    if (path.count)
        return SD_OK;
    SD_TRY(sd_scc(&scratch, &r, lts->state_count, next_in_region, &r.components));
    SD_TRY(sd_shortest_path(arena, lts, (sd_list){&state, 1}, until_on_cycle, &r, lasso));
    if (!lasso->count)
        return SD_OK;
    *loop = (uint32_t)--lasso->count;
    r.cycle_start = sd_lts_source(lts, lasso->at[*loop]);
    SD_TRY(sd_shortest_path(&scratch, lts, (sd_list){&r.cycle_start, 1}, until_closed, &r, &path));
    return sd_ids_append(arena, lasso, sd_list_of(&path));
}
