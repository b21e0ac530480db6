/* The search first runs on the graph as it is, with a small budget that is usually enough. If that runs out, it runs
 * again on the minimal graph. It finds actions, which are then followed to get the steps. */
#include "compare/behaviour/witness.h"

#include "compare/behaviour/follow.h"
#include "compare/behaviour/inclusion.h"

#include <assert.h>
#include <stdlib.h>

enum {
    QUICK_STEPS = 1 << 19,
    STEPS_PER_ARC = 8,        /* enough for two deterministic sides that move in lock step */
    BUDGET = 1 << 26,         /* about half a second */
    MOST_TO_REDUCE = 1 << 22, /* the most arcs for which the graph is minimised, unless the answer must be exact */
};

uint64_t sd_search_bytes(const sd_comparison *c) {
    return sd_memory_bound(&c->options.gen[SD_NEW]) / 2;
}

static sd_status search(sd_arena *arena, sd_behaviour *b, const sd_comparison *c, sd_inclusion_query query, bool exact,
                        sd_inclusion_result *out) {
    SD_TRY(sd_behaviour_need_graph(b));
    uint64_t arcs = b->graph.first[b->graph.state_count];
    bool may_reduce = exact || arcs <= MOST_TO_REDUCE;
    query.event = b->event;
    query.answers = sd_both_mealy(b->diff);
    query.bounded = !b->diff->lts[!query.side]->complete;
    query.limit = (sd_cost){QUICK_STEPS + STEPS_PER_ARC * arcs, sd_search_bytes(c)};
    SD_TRY(sd_check_inclusion(arena, &b->graph, &query, out));
    if (!out->over_limit || !may_reduce)
        return SD_OK;
    sd_inclusion_result again;
    SD_TRY(sd_behaviour_need_reduced(b));
    query.limit.steps = exact ? UINT64_MAX : BUDGET;
    SD_TRY(sd_check_inclusion(arena, &b->reduced.graph, &query, &again));
    if (!again.over_limit || again.counterexamples.count > out->counterexamples.count)
        *out = again;
    return SD_OK;
}

/* Overwrites the last action of the counterexample. */
static sd_status witness_of(sd_arena *arena, const sd_behaviour *b, sd_counterexample *counterexample,
                            sd_witness *out) {
    uint32_t side = counterexample->side, *last = &counterexample->actions.at[counterexample->actions.count - 1];
    sd_action_path route = {.actions = counterexample->actions};
    sd_followed own, other;
    *out = (sd_witness){.side = side,
                        .shortest = counterexample->shortest,
                        .ending = *last < b->graph.first_visible      ? SD_ENDS_OBSERVED
                                  : counterexample->answer != SD_NONE ? SD_ENDS_ANSWERED
                                                                      : SD_ENDS_REFUSED};
    SD_TRY(sd_follow(arena, b, side, &route, &own));
    assert(own.actions == route.actions.count);
    *last = counterexample->answer;
    SD_TRY(sd_follow(arena, b, !side, &route, &other));
    out->path[side] = own.trace;
    out->path[!side] = other.trace;
    return SD_OK;
}

sd_status sd_find_witness(sd_arena *arena, sd_behaviour *b, uint32_t side, bool exact, sd_comparison *c) {
    SD_SCRATCH(scratch);
    sd_side_only *only = &c->only[side];
    sd_inclusion_result found = {.exhausted = true};
    if (!sd_is_embedded(b->diff, side))
        SD_TRY(search(&scratch, b, c, (sd_inclusion_query){.side = side, .wanted = 1}, exact, &found));
    if (!found.counterexamples.count) {
        only->has_trace = found.exhausted && b->diff->lts[side]->complete ? SD_NO : SD_UNKNOWN;
        return SD_OK;
    }
    sd_witness *witness;
    SD_TRY(SD_NEW(arena, witness, 1));
    only->has_trace = SD_YES;
    only->witness = witness;
    return witness_of(arena, b, &found.counterexamples.at[0], witness);
}

/* ---- One for each kind ---- */

typedef struct {
    sd_counterexample counterexample;
    size_t rank;
} candidate;

typedef SD_VEC(candidate) candidates;

static int by_length(const void *left, const void *right) {
    const candidate *a = left, *b = right;
    return a->counterexample.length != b->counterexample.length
               ? sd_order_of(a->counterexample.length, b->counterexample.length)
               : sd_order_of(a->rank, b->rank);
}

static int new_events_first(const void *left, const void *right) {
    const candidate *a = left, *b = right;
    return a->counterexample.new_event != b->counterexample.new_event
               ? b->counterexample.new_event - a->counterexample.new_event
               : by_length(a, b);
}

/* An action and its answer are one disagreement, whichever side's search found it. */
static sd_status add_unseen(sd_arena *arena, sd_interner *seen, sd_counterexample counterexample, candidates *all) {
    uint32_t ending[SD_SIDES], id;
    ending[counterexample.side] = counterexample.actions.at[counterexample.actions.count - 1];
    ending[!counterexample.side] = counterexample.answer;
    SD_TRY(sd_intern(seen, ending, sizeof ending, &id));
    if (id == all->count)
        return SD_PUSH(arena, *all, (candidate){counterexample, id});
    if (counterexample.length < all->at[id].counterexample.length)
        all->at[id].counterexample = counterexample;
    return SD_OK;
}

sd_status sd_find_kinds(sd_arena *arena, sd_behaviour *b, sd_comparison *c) {
    SD_SCRATCH(scratch);
    uint64_t wanted = SD_MAX(c->options.witnesses, sd_both_mealy(b->diff) ? SD_MEALY_KINDS : 0);
    sd_interner seen = {.arena = &scratch};
    candidates all = {0};
    c->all_kinds = true;
    for (uint32_t side = SD_SIDES; side-- > 0;) {
        sd_inclusion_result found = {.exhausted = c->only[side].has_trace == SD_NO}, shortest = {0};
        if (wanted && c->only[side].witness)
            SD_TRY(search(&scratch, b, c, (sd_inclusion_query){.side = side, .wanted = wanted}, false, &found));
        /* If that found nothing, only a search with antichains does. */
        if (wanted && c->only[side].witness && !found.counterexamples.count)
            SD_TRY(search(&scratch, b, c, (sd_inclusion_query){.side = side, .wanted = 1}, true, &shortest));
        c->all_kinds &= found.exhausted && b->diff->lts[side]->complete;
        for (size_t i = 0; i < found.counterexamples.count; i++)
            SD_TRY(add_unseen(&scratch, &seen, found.counterexamples.at[i], &all));
        if (shortest.counterexamples.count)
            SD_TRY(add_unseen(&scratch, &seen, shortest.counterexamples.at[0], &all));
    }
    if (!all.count)
        return SD_OK;
    c->all_kinds &= all.count <= wanted;
    qsort(all.at, all.count, sizeof *all.at, new_events_first);
    all.count = SD_MIN(all.count, wanted);
    qsort(all.at, all.count, sizeof *all.at, by_length);
    SD_TRY(SD_RESERVE(arena, c->kinds, all.count));
    for (size_t i = 0; i < all.count; i++)
        SD_TRY(witness_of(arena, b, &all.at[i].counterexample, &c->kinds.at[c->kinds.count++]));
    return SD_OK;
}
