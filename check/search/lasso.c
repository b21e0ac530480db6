/* A strongly connected component has an accepting cycle exactly if no eventuality is postponed on all of its edges.
 * Breadth-first searches inside such components then look for a short one. */
#include "check/search/lasso.h"

#include "base/intern.h"
#include "lts/scc.h"

enum {
    SHORTENING_STEPS = 1 << 20, /* after which no further start of the cycle is tried */
    IN_ANY_ORDER = 4, /* more eventualities than this are fulfilled in a fixed order, so that the search stays linear */
};

typedef struct {
    sd_arena *arena;
    const sd_region *region;
    uint32_t count;               /* no later node has edges */
    uint32_t *component;          /* by node */
    uint32_t *always, *sometimes; /* by component: what all of its edges postpone, and what some do */
    uint64_t steps;
} finder;

static const sd_stored_edge *edges_of(const finder *f, uint32_t node) {
    static const sd_stored_edge end = {.target = SD_NONE};
    uint32_t first = f->region->first_edge.at[node];
    return first == SD_NONE ? &end : &f->region->edges.at[first];
}

/* ---- Components ---- */

/* Skips the targets that have no edges stored, since they lie on no cycle. */
static uint32_t next_successor(const void *context, uint32_t node, uint32_t *cursor) {
    const finder *f = context;
    const sd_stored_edge *edges = edges_of(f, node);
    uint32_t target;
    do
        target = edges[(*cursor)++].target;
    while (target >= f->count && target != SD_NONE);
    return target;
}

static bool stays_inside(const finder *f, uint32_t node, const sd_stored_edge *edge) {
    return edge->target < f->count && f->component[edge->target] == f->component[node];
}

static sd_status find_components(finder *f) {
    sd_classes components;
    SD_TRY(sd_scc(f->arena, f, f->count, next_successor, &components));
    f->component = components.of;
    SD_TRY(sd_new_nones(f->arena, components.count, &f->always));
    SD_TRY(SD_NEW(f->arena, f->sometimes, components.count));
    for (uint32_t node = 0; node < f->count; node++)
        for (const sd_stored_edge *edge = edges_of(f, node); edge->target != SD_NONE; edge++)
            if (stays_inside(f, node, edge)) {
                f->always[f->component[node]] &= edge->postponed;
                f->sometimes[f->component[node]] |= edge->postponed;
            }
    return SD_OK;
}

/* ---- The shortest accepting cycle through a node ---- */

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
    SD_TRY(sd_region_path(arena, f->region, start, out));
    SD_TRY(SD_RESERVE(arena, out->edges, last.length));
    out->loop = (uint32_t)out->edges.count;
    out->edges.count += last.length;
    for (; last.length; last = arrivals[last.from])
        out->edges.at[out->loop + last.length - 1] = last.edge;
    return SD_OK;
}

/* Searches breadth first from `start`, and replaces `best` if it finds an accepting cycle of fewer than `limit`
 * edges. */
static sd_status try_start(sd_arena *arena, finder *f, uint32_t start, size_t limit, sd_path *best) {
    SD_SCRATCH(scratch);
    sd_interner positions = {.arena = &scratch};
    SD_VEC(arrival) arrivals = {0};
    uint32_t id;
    SD_TRY(sd_intern(&positions, &(position){start, f->sometimes[f->component[start]]}, sizeof(position), &id));
    SD_TRY(SD_PUSH(&scratch, arrivals, (arrival){0}));
    for (uint32_t from = 0; from < arrivals.count && arrivals.at[from].length + 1 < limit; from++) {
        position here = *(const position *)sd_interned(&positions, from);
        for (const sd_stored_edge *edge = edges_of(f, here.node); edge->target != SD_NONE; edge++, f->steps++) {
            if (!stays_inside(f, here.node, edge))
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
    finder f = {.arena = &scratch, .region = region, .count = (uint32_t)region->first_edge.count};
    SD_TRY(find_components(&f));
    for (uint32_t node = 0; node < f.count && f.steps < SHORTENING_STEPS; node++) {
        size_t best = out->edges.count ? out->edges.count : SIZE_MAX, depth = region->nodes.at[node].depth;
        if (!f.always[f.component[node]] && depth + 1 < best)
            SD_TRY(try_start(arena, &f, node, best - depth, out));
    }
    return SD_OK;
}
