/* A breadth-first search over pairs: a state that one side can be in after a trace, and the set of all states that
 * the other can be in. Each level is first closed under tau steps and observations, which add no length, so pairs
 * are found in order of depth. It is therefore safe to drop a pair if an earlier one has the same state and a subset
 * (antichains). */
#include "compare/behaviour/inclusion.h"

#include "base/ids.h"

#include <assert.h>

#define SUPERSEDED (SD_NONE - 1)

enum {
    LONGEST_ANTICHAIN = 32, /* past this length, a pair is dropped only if it equals an earlier one */
    LINK_STEPS = 24,        /* the cost of passing one of its pairs, whose set mostly misses the cache */
};

typedef struct {
    uint32_t state, set;
    uint32_t parent, action;
    uint32_t next_in_antichain; /* a pair, or SD_NONE; or SUPERSEDED if this pair need not be expanded */
} pair;

typedef struct {
    uint32_t pair, action, answer; /* the action is tau if the pair's state fails or diverges */
    bool new_event, shortest;
} refusal;

typedef struct {
    sd_arena *arena;
    const sd_automaton *graph; /* NULL on the fly */
    uint32_t first_visible;
    const sd_inclusion_query *query;
    sd_subsets *subsets;
    SD_VEC(pair) pairs;
    uint32_t newest_level; /* its first pair */
    sd_ids antichain;      /* by state: its first pair, or SD_NONE */
    sd_interner others;    /* the pairs that are in no antichain */
    sd_interner endings, events;
    SD_VEC(refusal) refusals; /* by ending */
    bool met_open, row_withheld;

    bool *on_tau_cycle; /* by state */
    sd_ids offers;      /* of a stable state */
} search;

static bool is_over_limit(const search *s) {
    return s->row_withheld || s->subsets->cost.steps > s->query->limit.steps ||
           s->subsets->cost.bytes > s->query->limit.bytes;
}

static bool has_enough(const search *s) {
    return sd_interner_count(&s->events) >= s->query->wanted;
}

/* Whether a pair with the set `older` subsumes one with `set`. If several endings are wanted, only an equal set
 * does: a subset may refuse earlier, and so hide an ending that comes later. */
static bool covers(search *s, uint32_t older, uint32_t set) {
    return older == set || (s->query->wanted == 1 && sd_subsets_within(s->subsets, older, set));
}

static sd_status reach(search *s, pair next) {
    /* In a minimal graph the sides share states, and nothing is refused from a state that both can be in. */
    if (sd_subsets_within(s->subsets, sd_singleton(next.state), next.set))
        return SD_OK;
    bool allows_all = false;
    if (s->query->sought == SD_SEEK_DIVERGENCES)
        SD_TRY(sd_subsets_diverges(s->subsets, next.set, &allows_all));
    if (allows_all)
        return SD_OK;
    SD_TRY(SD_RESERVE(s->arena, s->pairs, 1));
    SD_TRY(sd_ids_cover(s->arena, &s->antichain, next.state));
    uint32_t *link = &s->antichain.at[next.state], length = 0;
    while (*link != SD_NONE) {
        uint32_t at = *link;
        pair *older = &s->pairs.at[at];
        if (covers(s, older->set, next.set))
            return SD_OK;
        if (covers(s, next.set, older->set)) {
            *link = older->next_in_antichain;
            older->next_in_antichain = at >= s->newest_level ? SUPERSEDED : SD_NONE;
        } else {
            link = &older->next_in_antichain;
            length++;
            s->subsets->cost.steps += LINK_STEPS;
        }
    }
    if (length < LONGEST_ANTICHAIN) {
        *link = (uint32_t)s->pairs.count;
    } else {
        uint32_t key[] = {next.state, next.set}, known = sd_interner_count(&s->others), id;
        SD_TRY(sd_intern(&s->others, key, sizeof key, &id));
        s->subsets->cost.steps += SD_KEY_STEPS;
        if (id < known)
            return SD_OK;
        s->subsets->cost.bytes += SD_KEY_BYTES + sizeof key;
    }
    s->subsets->cost.steps += sizeof next / sizeof(uint32_t);
    s->subsets->cost.bytes += sizeof next;
    s->pairs.at[s->pairs.count++] = next;
    return s->pairs.count < SUPERSEDED ? SD_OK : SD_NO_MEMORY;
}

static uint32_t find_answer(search *s, uint32_t set, uint32_t action) {
    if (action == SD_ACTION_TAU || (!s->query->answers && action >= s->first_visible))
        return SD_NONE;
    for (SD_EACH_MEMBER(member, s->subsets, set)) {
        for (SD_EACH_ARC(arc, sd_automaton_arcs(s->graph, *member))) {
            s->subsets->cost.steps++;
            if (s->query->event[sd_arc_key(*arc)] == s->query->event[action])
                return sd_arc_key(*arc);
        }
    }
    return SD_NONE;
}

static sd_status refuse(search *s, uint32_t at, uint32_t action) {
    uint32_t ending[] = {action, find_answer(s, s->pairs.at[at].set, action)}, id;
    SD_TRY(sd_intern(&s->endings, ending, sizeof ending, &id));
    if (id < s->refusals.count)
        return SD_OK;
    uint32_t known = sd_interner_count(&s->events);
    SD_TRY(sd_intern(&s->events, s->query->event ? &s->query->event[action] : &action, sizeof(uint32_t), &id));
    return SD_PUSH(s->arena, s->refusals, (refusal){at, action, ending[1], id == known, !s->met_open});
}

static bool is_open(search *s, uint32_t set) {
    for (SD_EACH_MEMBER(member, s->subsets, set)) {
        s->subsets->cost.steps++;
        if (sd_automaton_is_open(s->graph, *member))
            return true;
    }
    return false;
}

/* ---- Failures and divergences ---- */

static sd_status find_tau_cycles(search *s) {
    sd_classes classes;
    SD_TRY(sd_automaton_tau_cycles(s->arena, s->graph, &classes));
    SD_TRY(SD_NEW(s->arena, s->on_tau_cycle, s->graph->state_count));
    for (uint32_t state = 0; state < s->graph->state_count; state++)
        for (SD_EACH_ARC(arc, sd_automaton_arcs_with(s->graph, state, SD_ACTION_TAU)))
            s->on_tau_cycle[state] |= classes.of[sd_arc_target(*arc)] == classes.of[state];
    return SD_OK;
}

/* Whether the other side can refuse all that a pair's stable state refuses. Rejection is no offer, so it is never
 * refused. */
static sd_status is_failure_shared(search *s, pair p, bool *out, sd_ids *refused) {
    s->offers.count = 0;
    SD_TRY(SD_PUSH(s->arena, s->offers, SD_ACTION_REJECT));
    for (SD_EACH_ARC(arc, sd_automaton_arcs(s->graph, p.state)))
        SD_TRY(SD_PUSH(s->arena, s->offers, sd_arc_key(*arc)));
    sd_ids_sort_distinct(&s->offers);
    return sd_subsets_can_offer_only(s->subsets, p.set, sd_list_of(&s->offers), out, refused);
}

static bool is_stable(const search *s, uint32_t state) {
    return !sd_arcs_count(sd_automaton_arcs_with(s->graph, state, SD_ACTION_TAU)) &&
           !sd_automaton_is_open(s->graph, state);
}

/* Records a failure or a divergence of a pair's state that the other side lacks. */
static sd_status check_state(search *s, uint32_t at) {
    const pair *here = &s->pairs.at[at];
    if (here->next_in_antichain == SUPERSEDED || has_enough(s) || is_over_limit(s))
        return SD_OK;
    bool shared = s->query->sought != SD_SEEK_DIVERGENCES || !s->on_tau_cycle[here->state];
    if (is_stable(s, here->state))
        SD_TRY(is_failure_shared(s, *here, &shared, NULL));
    if (shared)
        return SD_OK;
    if (!s->query->bounded || !is_open(s, here->set))
        return refuse(s, at, SD_ACTION_TAU);
    s->met_open = true;
    return SD_OK;
}

/* ---- The search ---- */

/* Takes the arcs of a pair's state whose actions are `from` up to `to`. */
static sd_status expand(search *s, uint32_t at, uint32_t from, uint32_t to) {
    pair here = s->pairs.at[at];
    if (here.next_in_antichain == SUPERSEDED)
        return SD_OK;
    sd_arcs arcs;
    SD_TRY(s->subsets->row(s->subsets->graph, here.state, &arcs));
    s->row_withheld |= !arcs.begin;
    if (!arcs.begin)
        return SD_OK;
    arcs = sd_arcs_between(arcs, from, to);
    /* An open state may do anything, so no trace that passes one is known to be lacking. */
    bool other_is_open = s->query->bounded && arcs.begin < arcs.end && is_open(s, here.set);
    for (; arcs.begin < arcs.end && !has_enough(s) && !is_over_limit(s); arcs.begin++) {
        uint32_t action = sd_arc_key(*arcs.begin), set = here.set;
        if (action == SD_ACTION_REJECT) /* another run of the same word may accept */
            continue;
        if (action != SD_ACTION_TAU) {
            s->met_open |= other_is_open || action == SD_ACTION_OPEN;
            if (other_is_open || action == SD_ACTION_OPEN)
                continue;
            SD_TRY(sd_subsets_after(s->subsets, here.set, action, &set));
        }
        if (set == SD_UNKNOWN_SET)
            s->row_withheld = true;
        else if (set == SD_EMPTY_SET && (s->query->sought != SD_SEEK_WORDS || action == SD_ACTION_ACCEPT))
            SD_TRY(refuse(s, at, action));
        else if (action != SD_ACTION_ACCEPT)
            SD_TRY(reach(s, (pair){sd_arc_target(*arcs.begin), set, at, action, SD_NONE}));
    }
    return SD_OK;
}

static sd_status run(search *s, uint32_t state, uint32_t set) {
    uint32_t first_visible = s->first_visible;
    SD_TRY(reach(s, (pair){state, set, SD_NONE, SD_ACTION_TAU, SD_NONE}));
    for (uint32_t level = 0; level < s->pairs.count && !has_enough(s) && !is_over_limit(s);) {
        uint32_t end = level;
        for (; end < s->pairs.count; end++) {
            SD_TRY(expand(s, end, SD_ACTION_TAU, first_visible));
            if (s->query->sought >= SD_SEEK_FAILURES)
                SD_TRY(check_state(s, end));
        }
        for (s->newest_level = end; level < end; level++)
            SD_TRY(expand(s, level, first_visible, SD_NONE));
    }
    return SD_OK;
}

static sd_status make_counterexample(sd_arena *arena, search *s, refusal refused, sd_counterexample *out) {
    pair last = s->pairs.at[refused.pair];
    sd_ids unoffered = {0};
    bool shared;
    *out = (sd_counterexample){.side = s->query->side,
                               .answer = refused.answer,
                               .state = refused.action == SD_ACTION_TAU ? last.state : SD_NONE,
                               .shortest = refused.shortest,
                               .new_event = refused.new_event};
    if (out->state == SD_NONE)
        SD_TRY(SD_PUSH(arena, out->actions, refused.action));
    else if (is_stable(s, last.state))
        SD_TRY(is_failure_shared(s, last, &shared, &unoffered));
    SD_TRY(sd_ids_append(arena, &out->refused, sd_list_of(&unoffered)));
    for (uint32_t at = refused.pair; at != SD_NONE; at = s->pairs.at[at].parent) {
        SD_TRY(SD_PUSH(arena, out->states, s->pairs.at[at].state));
        if (s->pairs.at[at].action != SD_ACTION_TAU)
            SD_TRY(SD_PUSH(arena, out->actions, s->pairs.at[at].action));
    }
    sd_ids_reverse(&out->states);
    sd_ids_reverse(&out->actions);
    for (size_t i = 0; i < out->actions.count; i++)
        out->length += out->actions.at[i] >= s->first_visible;
    return SD_OK;
}

static sd_status search_from(sd_arena *arena, search *s, uint32_t state, uint32_t set, sd_inclusion_result *out) {
    const sd_inclusion_query *query = s->query;
    assert(query->wanted == 1 || (query->wanted && query->sought == SD_SEEK_TRACES));
    s->others.arena = s->endings.arena = s->events.arena = s->arena;
    SD_TRY(run(s, state, set));
    *out = (sd_inclusion_result){.over_limit = is_over_limit(s) && !has_enough(s)};
    out->exhausted = !out->over_limit && !has_enough(s) && !s->met_open && s->refusals.count <= query->wanted;
    uint64_t repeats = query->wanted - sd_interner_count(&s->events); /* how many counterexamples may repeat an event */
    for (size_t i = 0; i < s->refusals.count; i++) {
        if (!s->refusals.at[i].new_event && !repeats)
            continue;
        repeats -= !s->refusals.at[i].new_event;
        SD_TRY(SD_RESERVE(arena, out->counterexamples, 1));
        SD_TRY(
            make_counterexample(arena, s, s->refusals.at[i], &out->counterexamples.at[out->counterexamples.count++]));
    }
    return SD_OK;
}

sd_status sd_check_inclusion(sd_arena *arena, const sd_automaton *graph, const sd_inclusion_query *query,
                             sd_inclusion_result *out) {
    SD_SCRATCH(scratch);
    sd_subsets subsets;
    search s = {&scratch, graph, graph->first_visible, query, .subsets = &subsets};
    uint32_t set;
    SD_TRY(sd_automaton_subsets(&scratch, graph, &subsets));
    SD_TRY(SD_RESERVE(&scratch, s.antichain, graph->state_count));
    if (query->sought == SD_SEEK_DIVERGENCES)
        SD_TRY(find_tau_cycles(&s));
    SD_TRY(sd_subsets_closure(&subsets, graph->root[!query->side], &set));
    return search_from(arena, &s, graph->root[query->side], set, out);
}

sd_status sd_search_inclusion(sd_arena *arena, sd_subsets *subsets, uint32_t state, uint32_t set,
                              const sd_inclusion_query *query, sd_inclusion_result *out) {
    SD_SCRATCH(scratch);
    assert(query->sought == SD_SEEK_TRACES && !query->answers && !query->bounded);
    search s = {&scratch, NULL, SD_FIRST_OBSERVATION, query, .subsets = subsets};
    return search_from(arena, &s, state, set, out);
}
