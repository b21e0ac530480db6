/* A strongly connected component has an accepting cycle exactly if no eventuality is postponed on all of its edges.
 * Breadth-first searches inside such components then look for a short one. */
#include "check/search/lasso.h"

#include "base/intern.h"
#include "check/search/sccs.h"

/* More eventualities than this are fulfilled in a fixed order, so that the search stays linear. */
enum { IN_ANY_ORDER = 4 };

typedef struct {
    sd_region_sccs sccs;
    uint64_t steps;
} finder;

typedef struct {
    uint32_t node, pending; /* `pending` are the eventualities that every edge so far has postponed */
} position;

typedef struct {
    uint32_t from, length;
    sd_stored_edge edge;
} arrival;

static uint32_t pending_after(uint32_t pending, uint32_t postponed) {
    uint32_t left = pending & postponed;
    return __builtin_popcount(pending) <= IN_ANY_ORDER ? left : pending & -(left & -left);
}

static sd_status close_lasso(sd_arena *arena, const finder *f, uint32_t start, const arrival *arrivals, arrival last,
                             sd_path *out) {
    SD_TRY(sd_region_path(arena, f->sccs.region, start, out));
    SD_TRY(SD_RESERVE(arena, out->edges, last.length));
    out->loop = (uint32_t)out->edges.count;
    out->edges.count += last.length;
    for (; last.length; last = arrivals[last.from])
        out->edges.at[out->loop + last.length - 1] = (sd_path_edge){last.edge, SD_NONE};
    return SD_OK;
}

/* Searches breadth first from `start`, and replaces `best` if it finds an accepting cycle of fewer than `limit`
 * edges. */
static sd_status try_start(sd_arena *arena, finder *f, uint32_t start, size_t limit, sd_path *best) {
    SD_SCRATCH(scratch);
    sd_interner positions = {.arena = &scratch};
    SD_VEC(arrival) arrivals = {0};
    uint32_t id;
    SD_TRY(sd_intern(&positions, &(position){start, f->sccs.sometimes[f->sccs.of[start]]}, sizeof(position), &id));
    SD_TRY(SD_PUSH(&scratch, arrivals, (arrival){0}));
    for (uint32_t from = 0; from < arrivals.count && arrivals.at[from].length + 1 < limit; from++) {
        position here = *(const position *)sd_interned(&positions, from);
        for (const sd_stored_edge *edge = sd_region_edges(f->sccs.region, here.node); edge->target != SD_NONE;
             edge++, f->steps++) {
            if (!sd_stays_in_scc(&f->sccs, here.node, edge))
                continue;
            position there = {edge->target, pending_after(here.pending, edge->postponed)};
            arrival step = {from, arrivals.at[from].length + 1, *edge};
            if (there.node == start && !there.pending)
                return close_lasso(arena, f, start, arrivals.at, step, best);
            SD_TRY(sd_intern(&positions, &there, sizeof there, &id));
            if (id == arrivals.count)
                SD_TRY(SD_PUSH(&scratch, arrivals, step));
        }
    }
    return SD_OK;
}

sd_status sd_region_lasso(sd_arena *arena, const sd_region *region, sd_path *out) {
    out->edges.count = 0;
    if (!region->edges.count)
        return SD_OK;
    SD_SCRATCH(scratch);
    finder f = {0};
    SD_TRY(sd_region_find_sccs(&scratch, region, NULL, &f.sccs));
    for (uint32_t node = 0; node < f.sccs.node_count && f.steps < SD_SHORTENING_STEPS; node++) {
        size_t best = out->edges.count ? out->edges.count : SIZE_MAX, depth = region->nodes.at[node].depth;
        if (sd_on_accepting_cycle(&f.sccs, node) && depth + 1 < best)
            SD_TRY(try_start(arena, &f, node, best - depth, out));
    }
    return SD_OK;
}
