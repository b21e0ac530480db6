/* The search first runs on the graph as it is, with a small budget that is usually enough. If that runs out, it runs
 * again on the minimal graph. It finds actions, which are then followed to get the steps. */
#include "compare/behaviour/witness.h"

#include "base/text.h"
#include "compare/behaviour/follow.h"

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

/* A minimal graph that keeps what is sought. Branching bisimulation keeps neither stability nor divergence. */
static sd_status minimise(sd_arena *arena, sd_behaviour *b, sd_sought sought, sd_minimal *out) {
    if (sought >= SD_SEEK_FAILURES)
        return sd_minimise_strong(arena, &b->graph, out);
    SD_TRY(sd_behaviour_need_reduced(b));
    *out = b->reduced;
    return SD_OK;
}

typedef struct {
    sd_inclusion_result result;
    const uint32_t *class_of; /* if the result's states are those of a minimal graph */
} search_outcome;

static sd_status search(sd_arena *arena, sd_behaviour *b, const sd_comparison *c, sd_inclusion_query query, bool exact,
                        search_outcome *out) {
    SD_TRY(sd_behaviour_need_graph(b));
    uint64_t arcs = b->graph.first[b->graph.state_count];
    bool may_reduce = exact || arcs <= MOST_TO_REDUCE;
    query.event = b->event;
    query.answers = sd_both_mealy(b->diff);
    query.bounded = !b->diff->lts[!query.side]->complete;
    query.limit = (sd_cost){QUICK_STEPS + STEPS_PER_ARC * arcs, sd_search_bytes(c)};
    SD_TRY(sd_check_inclusion(arena, &b->graph, &query, &out->result));
    if (!out->result.over_limit || !may_reduce)
        return SD_OK;
    sd_minimal minimal;
    sd_inclusion_result again;
    SD_TRY(minimise(arena, b, query.sought, &minimal));
    query.limit.steps = exact ? UINT64_MAX : BUDGET;
    SD_TRY(sd_check_inclusion(arena, &minimal.graph, &query, &again));
    if (!again.over_limit || again.counterexamples.count > out->result.counterexamples.count)
        *out = (search_outcome){again, minimal.classes.of};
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
                        .ending = *last == SD_ACTION_ACCEPT           ? SD_ENDS_ACCEPTED
                                  : *last < b->graph.first_visible    ? SD_ENDS_OBSERVED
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

static const char *action_name(const sd_behaviour *b, uint32_t action) {
    if (action >= b->graph.first_visible)
        return sd_interned(&b->labels, action - b->graph.first_visible);
    return action == SD_ACTION_ACCEPT ? "(acceptance)" : "(another output)";
}

/* The witness of a failure or a divergence, whose own path ends in the state that has it. */
static sd_status witness_to_state(sd_arena *arena, const sd_behaviour *b, const sd_counterexample *counterexample,
                                  const uint32_t *class_of, sd_witness *out) {
    SD_SCRATCH(scratch);
    uint32_t side = counterexample->side;
    sd_action_path route = {.class_of = class_of, .class = counterexample->state};
    sd_followed own, other;
    SD_TRY(sd_ids_append(&scratch, &route.actions, sd_list_of(&counterexample->actions)));
    SD_TRY(sd_follow(arena, b, !side, &route, &other));
    SD_TRY(SD_PUSH(&scratch, route.actions, SD_ACTION_IN_CLASS));
    SD_TRY(sd_follow(arena, b, side, &route, &own));
    assert(own.actions == route.actions.count);
    uint32_t end = own.trace.count ? own.trace.steps[own.trace.count - 1].state : b->side[side].initial;
    bool diverges = sd_arcs_count(sd_automaton_arcs_with(&b->graph, b->offset[side] + end, SD_ACTION_TAU));
    *out = (sd_witness){
        .side = side, .shortest = counterexample->shortest, .ending = diverges ? SD_ENDS_DIVERGENT : SD_ENDS_STABLE};
    out->path[side] = own.trace;
    out->path[!side] = other.trace;
    for (size_t i = 0; i < counterexample->refused.count; i++)
        SD_TRY(sd_names_printf(arena, &out->refused, "%s", action_name(b, counterexample->refused.at[i])));
    return SD_OK;
}

/* Whether the matching alone shows that the other side has all that is sought. A side that is only a part of the other
 * may refuse more. */
static bool is_included_by_matching(const sd_behaviour *b, sd_inclusion_query query) {
    return sd_is_embedded(b, query.side) &&
           (query.sought < SD_SEEK_FAILURES || (sd_is_embedded(b, !query.side) && sd_both_complete(b->diff)));
}

static sd_status find(sd_arena *arena, sd_behaviour *b, const sd_comparison *c, sd_inclusion_query query, bool exact,
                      sd_answer *has, const sd_witness **out) {
    SD_SCRATCH(scratch);
    search_outcome found = {.result.exhausted = true};
    if (!c->observed.start_differs && !is_included_by_matching(b, query))
        SD_TRY(search(&scratch, b, c, query, exact, &found));
    if (!c->observed.start_differs && !found.result.counterexamples.count) {
        *has = found.result.exhausted && b->diff->lts[query.side]->complete ? SD_NO : SD_UNKNOWN;
        return SD_OK;
    }
    sd_witness *witness;
    SD_TRY(SD_NEW(arena, witness, 1));
    *has = SD_YES;
    *out = witness;
    if (c->observed.start_differs) {
        const sd_trace empty = {.loop = SD_NONE};
        *witness = (sd_witness){query.side, {empty, empty}, SD_ENDS_INITIAL, .shortest = true};
        return SD_OK;
    }
    sd_counterexample *first = found.result.counterexamples.at;
    return first->state == SD_NONE ? witness_of(arena, b, first, witness)
                                   : witness_to_state(arena, b, first, found.class_of, witness);
}

sd_status sd_find_witness(sd_arena *arena, sd_behaviour *b, uint32_t side, bool exact, sd_comparison *c) {
    return find(arena, b, c, (sd_inclusion_query){.side = side, .wanted = 1}, exact, &c->only[side].has_trace,
                &c->only[side].witness);
}

sd_status sd_find_own(sd_arena *arena, sd_behaviour *b, const sd_comparison *c, uint32_t side, sd_sought sought,
                      sd_answer *has, const sd_witness **witness) {
    return find(arena, b, c, (sd_inclusion_query){.side = side, .sought = sought, .wanted = 1}, true, has, witness);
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
    if (c->observed.start_differs) /* no trace of one side is then a trace of the other */
        return wanted ? SD_PUSH(arena, c->kinds, *c->only[SD_NEW].witness) : SD_OK;
    for (uint32_t side = SD_SIDES; side-- > 0;) {
        search_outcome found = {.result.exhausted = c->only[side].has_trace == SD_NO}, shortest = {0};
        if (wanted && c->only[side].witness)
            SD_TRY(search(&scratch, b, c, (sd_inclusion_query){.side = side, .wanted = wanted}, false, &found));
        /* If that found nothing, only a search with antichains does. */
        if (wanted && c->only[side].witness && !found.result.counterexamples.count)
            SD_TRY(search(&scratch, b, c, (sd_inclusion_query){.side = side, .wanted = 1}, true, &shortest));
        c->all_kinds &= found.result.exhausted && b->diff->lts[side]->complete;
        for (size_t i = 0; i < found.result.counterexamples.count; i++)
            SD_TRY(add_unseen(&scratch, &seen, found.result.counterexamples.at[i], &all));
        if (shortest.result.counterexamples.count)
            SD_TRY(add_unseen(&scratch, &seen, shortest.result.counterexamples.at[0], &all));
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
