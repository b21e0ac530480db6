/* Emerson and Lei's algorithm. If an accepting SCC owes a turn that none of its edges takes, no fair cycle passes the
 * nodes that owe it. They are removed, and the rest is split into SCCs again, until every accepting SCC is fair. Under
 * weak fairness all of an SCC's nodes owe such a turn, so one round decides. */
#include "check/search/fair_lasso.h"

#include "check/property/fairness.h"
#include "check/search/sccs.h"

#include <assert.h>

typedef struct {
    uint32_t node, edge; /* the edge is an index into the region's */
    uint32_t from;       /* the position of its source in the queue */
} arrival;

typedef struct {
    sd_arena *arena;
    sd_region *region;
    sd_product *product;
    sd_region_sccs sccs;
    bool *removed; /* by node */

    sd_turns turns;
    uint32_t *owed, *taken; /* sets of turns, by node and by edge; known inside the accepting SCCs */
    sd_turn_balance balance;

    sd_ids cycle;       /* its edges so far */
    uint32_t end;       /* the node that they lead to */
    uint32_t postponed; /* the eventualities that all of them postpone */
    SD_VEC(arrival) queue;
    bool *queued; /* by node */
    uint64_t steps;
} finder;

static const sd_stored_edge *edge_at(const finder *f, uint32_t edge) {
    return &f->region->edges.at[edge];
}

/* For the nodes of accepting SCCs, which all have edges. */
#define EACH_EDGE(e, f, node)                      \
    uint32_t e = (f)->region->first_edge.at[node]; \
    edge_at(f, e)->target != SD_NONE;              \
    (e)++

/* ---- Fair SCCs ---- */

/* The region has no moves, so the node is expanded again. Its edges come in the order in which they were stored. */
static sd_status find_turns(finder *f, uint32_t node) {
    sd_product *product = f->product;
    const int32_t *vector = sd_state_set_get(&f->region->vectors, node), *state = sd_state_of(vector);
    SD_TRY(sd_product_expand(product, vector));
    const sd_move *moves = product->moves.moves.at;
    SD_TRY(sd_turns_owed(&f->turns, state, moves, product->moves.moves.count, &f->owed[node]));
    uint32_t e = f->region->first_edge.at[node];
    for (const sd_product_edge *edge = product->edges.at; edge < product->edges.at + product->edges.count; edge++) {
        if (!edge->recurs)
            continue;
        if (sd_stays_in_scc(&f->sccs, node, edge_at(f, e)))
            SD_TRY(sd_turns_taken(&f->turns, state, edge->move == SD_NONE ? NULL : &moves[edge->move], &f->taken[e]));
        e++;
    }
    assert(edge_at(f, e)->target == SD_NONE);
    return SD_OK;
}

/* The nodes of the SCC are `first`, next[first], and so on. */
static sd_status remove_starving_in(finder *f, uint32_t first, const uint32_t *next, bool *removed_any) {
    sd_balance_clear(&f->balance);
    for (uint32_t node = first; node != SD_NONE; node = next[node]) {
        if (f->owed[node] == SD_NONE)
            SD_TRY(find_turns(f, node));
        SD_TRY(sd_balance_add_state(&f->balance, f->owed[node]));
        for (EACH_EDGE(e, f, node))
            if (sd_stays_in_scc(&f->sccs, node, edge_at(f, e)))
                SD_TRY(sd_balance_add_move(&f->balance, f->taken[e]));
    }
    if (sd_balance_is_fair(&f->balance))
        return SD_OK;
    *removed_any = true;
    for (uint32_t node = first; node != SD_NONE; node = next[node])
        f->removed[node] = sd_balance_starves(&f->balance, f->owed[node]);
    return SD_OK;
}

static sd_status remove_starving(finder *f, bool *removed_any) {
    SD_SCRATCH(scratch);
    uint32_t *first, *next;
    SD_TRY(sd_new_nones(&scratch, f->sccs.count, &first));
    SD_TRY(SD_NEW(&scratch, next, f->sccs.node_count));
    for (uint32_t node = 0; node < f->sccs.node_count; node++)
        if (sd_on_accepting_cycle(&f->sccs, node)) {
            next[node] = first[f->sccs.of[node]];
            first[f->sccs.of[node]] = node;
        }
    *removed_any = false;
    for (uint32_t scc = 0; scc < f->sccs.count; scc++)
        SD_TRY(remove_starving_in(f, first[scc], next, removed_any));
    return SD_OK;
}

/* ---- A short cycle in a fair SCC ---- */

static bool is_settled(const finder *f) {
    return !f->postponed && sd_balance_is_fair(&f->balance);
}

/* Whether an edge settles an eventuality or a turn. */
static bool improves(const finder *f, uint32_t e) {
    const sd_stored_edge *edge = edge_at(f, e);
    return f->postponed & ~edge->postponed || sd_balance_improves(&f->balance, f->taken[e], f->owed[edge->target]);
}

/* Appends the path to the last arrival of the queue. */
static sd_status append_path(finder *f) {
    sd_ids *cycle = &f->cycle;
    size_t first = cycle->count;
    for (size_t at = f->queue.count - 1; at; at = f->queue.at[at].from)
        SD_TRY(SD_PUSH(f->arena, *cycle, f->queue.at[at].edge));
    sd_ids_reverse(&(sd_ids){cycle->at + first, cycle->count - first, 0});
    for (size_t i = first; i < cycle->count; i++) {
        f->end = edge_at(f, cycle->at[i])->target;
        f->postponed &= edge_at(f, cycle->at[i])->postponed;
        SD_TRY(sd_balance_add_move(&f->balance, f->taken[cycle->at[i]]));
        SD_TRY(sd_balance_add_state(&f->balance, f->owed[f->end]));
    }
    return SD_OK;
}

/* Extends the cycle to the nearest edge that improves it; or, if nothing is left to settle, back to its start. The SCC
 * is fair and accepting, so there is such an edge. */
static sd_status extend(finder *f, uint32_t start) {
    bool closes = is_settled(f), arrived = false;
    f->queue.count = 0;
    SD_TRY(SD_PUSH(f->arena, f->queue, (arrival){.node = f->end}));
    for (uint32_t from = 0; !arrived; from++) {
        assert(from < f->queue.count);
        uint32_t node = f->queue.at[from].node;
        for (EACH_EDGE(e, f, node)) {
            uint32_t target = edge_at(f, e)->target;
            f->steps++;
            if (arrived || !sd_stays_in_scc(&f->sccs, node, edge_at(f, e)))
                continue;
            arrived = closes ? target == start : improves(f, e);
            if (arrived || !f->queued[target])
                SD_TRY(SD_PUSH(f->arena, f->queue, (arrival){target, e, from}));
            f->queued[target] = true;
        }
    }
    for (size_t i = 0; i < f->queue.count; i++)
        f->queued[f->queue.at[i].node] = false;
    return append_path(f);
}

/* Replaces `best` if it finds a fair, accepting cycle from `start` of fewer than `limit` edges. */
static sd_status try_start(sd_arena *arena, finder *f, uint32_t start, size_t limit, sd_path *best) {
    f->cycle.count = 0;
    f->end = start;
    f->postponed = f->sccs.sometimes[f->sccs.of[start]];
    sd_balance_clear(&f->balance);
    SD_TRY(sd_balance_add_state(&f->balance, f->owed[start]));
    do {
        SD_TRY(extend(f, start));
        if (f->cycle.count >= limit)
            return SD_OK;
    } while (f->end != start || !is_settled(f));
    SD_TRY(sd_region_path(arena, f->region, start, best));
    best->loop = (uint32_t)best->edges.count;
    for (uint32_t i = 0, node = start; i < f->cycle.count; node = edge_at(f, f->cycle.at[i++])->target) {
        uint32_t e = f->cycle.at[i];
        SD_TRY(SD_PUSH(arena, best->edges, (sd_path_edge){*edge_at(f, e), e - f->region->first_edge.at[node]}));
    }
    return SD_OK;
}

sd_status sd_region_fair_lasso(sd_arena *arena, sd_region *region, sd_product *product, sd_path *out) {
    out->edges.count = 0;
    if (!region->edges.count)
        return SD_OK;
    SD_SCRATCH(scratch);
    SD_SCRATCH(round);
    finder f = {.arena = &scratch,
                .region = region,
                .product = product,
                .turns = sd_turns_new(&scratch, product->stepper, product->problem->fairness,
                                      product->concrete ? SD_CERTAINLY_FAIR : SD_POSSIBLY_FAIR),
                .balance = {.turns = &f.turns}};
    SD_TRY(SD_NEW(&scratch, f.removed, region->first_edge.count));
    SD_TRY(SD_NEW(&scratch, f.queued, region->first_edge.count));
    SD_TRY(sd_new_nones(&scratch, region->first_edge.count, &f.owed));
    SD_TRY(SD_NEW(&scratch, f.taken, region->edges.count));
    for (bool removed_any = true; removed_any;) {
        sd_arena_free(&round);
        SD_TRY(sd_region_find_sccs(&round, region, f.removed, &f.sccs));
        SD_TRY(remove_starving(&f, &removed_any));
    }
    for (uint32_t node = 0; node < f.sccs.node_count && f.steps < SD_SHORTENING_STEPS; node++) {
        size_t best = out->edges.count ? out->edges.count : SIZE_MAX, depth = region->nodes.at[node].depth;
        if (sd_on_accepting_cycle(&f.sccs, node) && depth + 1 < best)
            SD_TRY(try_start(arena, &f, node, best - depth, out));
    }
    return SD_OK;
}
