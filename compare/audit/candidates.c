#include "compare/audit/candidates.h"

#include <string.h>

enum { SPARE_PAIRS = 1 << 21, PAIRS_PER_STATE = 4, BUDGET = 1 << 28, STEPS_PER_ARC = 256 };

static uint32_t depth_of(const sd_candidates *c, uint32_t state) {
    const sd_tree *trees = c->problem->trees;
    return state < c->offset ? trees[SD_OLD].depth[state] : trees[SD_NEW].depth[state - c->offset];
}

static bool is_deadlock(const sd_candidates *c, uint32_t state) {
    const sd_lts *const *lts = c->problem->diff->lts;
    return state < c->offset ? sd_lts_is_deadlock(lts[SD_OLD], state)
                             : sd_lts_is_deadlock(lts[SD_NEW], state - c->offset);
}

static sd_status make_reverse(sd_candidates *c) {
    const sd_automaton *graph = &c->graph[SD_FORWARDS];
    sd_automaton *reverse = &c->graph[SD_BACKWARDS];
    SD_TRY(SD_NEW(c->arena, reverse->first, (size_t)graph->state_count + 2));
    SD_TRY(SD_NEW(c->arena, reverse->arcs, graph->first[graph->state_count]));
    for (uint32_t state = 0; state < graph->state_count; state++)
        for (SD_EACH_ARC(arc, sd_automaton_arcs(graph, state)))
            reverse->first[sd_arc_target(*arc) + 2] += depth_of(c, state) != SD_NONE;
    for (uint32_t state = 0; state < graph->state_count; state++)
        reverse->first[state + 2] += reverse->first[state + 1];
    for (uint32_t state = 0; state < graph->state_count; state++)
        for (SD_EACH_ARC(arc, sd_automaton_arcs(graph, state)))
            if (depth_of(c, state) != SD_NONE)
                reverse->arcs[reverse->first[sd_arc_target(*arc) + 1]++] = sd_arc_of(sd_arc_key(*arc), state);
    for (uint32_t state = 0; state < graph->state_count; state++)
        sd_arcs_sort(reverse->arcs + reverse->first[state], reverse->first[state + 1] - reverse->first[state]);
    return SD_OK;
}

/* Compares the numbers of states, deadlocks and arcs of each action. A search would take very long to refute an
 * embedding that these rule out. */
static sd_status compare_counts(sd_candidates *c, uint32_t action_count) {
    const sd_automaton *graph = &c->graph[SD_FORWARDS];
    int64_t *spare, states = 0, deadlocks = 0;
    SD_TRY(SD_NEW(c->arena, spare, action_count));
    for (uint32_t state = 0; state < graph->state_count; state++) {
        int64_t one = depth_of(c, state) == SD_NONE ? 0 : state < c->offset ? 1 : -1;
        states += one;
        deadlocks += c->problem->keep_deadlocks && is_deadlock(c, state) ? one : 0;
        for (SD_EACH_ARC(arc, sd_automaton_arcs(graph, state)))
            spare[sd_arc_key(*arc)] += one;
    }
    c->counts_fit = states >= 0 && deadlocks >= 0;
    for (uint32_t action = 0; action < action_count; action++)
        c->counts_fit &= spare[action] >= 0;
    return SD_OK;
}

sd_status sd_candidates_start(sd_arena *arena, const sd_embedding_problem *problem, sd_candidates *out) {
    sd_behaviour behaviour = {.arena = arena, .diff = problem->diff, .keep_repeats = true};
    SD_TRY(sd_behaviour_need_graph(&behaviour));
    *out = (sd_candidates){.arena = arena,
                           .problem = problem,
                           .graph = {behaviour.graph},
                           .offset = behaviour.offset[SD_NEW],
                           .pairs = {.arena = arena}};
    SD_TRY(make_reverse(out));
    return compare_counts(out, behaviour.graph.first_visible + sd_interner_count(&behaviour.labels));
}

static bool has_actions_of(sd_candidates *c, const sd_automaton *graph, uint32_t full, uint32_t reduced) {
    sd_arcs offered = sd_automaton_arcs(graph, full);
    for (SD_EACH_ARC(arc, sd_automaton_arcs(graph, reduced)), offered.begin++) {
        c->steps++;
        offered.begin = sd_arcs_seek(offered, sd_arc_of(sd_arc_key(*arc), 0));
        if (offered.begin == offered.end || sd_arc_key(*offered.begin) != sd_arc_key(*arc))
            return false;
    }
    return true;
}

static uint32_t find_pair(sd_candidates *c, uint32_t reduced, uint32_t full) {
    c->steps += 4;
    return sd_interner_find(&c->pairs, (uint32_t[]){reduced, full}, 2 * sizeof(uint32_t));
}

bool sd_is_candidate(sd_candidates *c, uint32_t reduced, uint32_t full) {
    const sd_diff *diff = c->problem->diff;
    c->steps++;
    if (c->possible) {
        uint32_t pair = find_pair(c, reduced, full);
        return pair != SD_NONE && c->possible[pair];
    }
    for (uint32_t a = 0; a < diff->attribute_count && c->problem->keep_values; a++)
        if (!sd_values_agree(&diff->attributes[a], full, reduced - c->offset))
            return false;
    if (c->problem->keep_deadlocks && is_deadlock(c, reduced) && !is_deadlock(c, full))
        return false;
    return depth_of(c, full) <= depth_of(c, reduced) && has_actions_of(c, &c->graph[SD_FORWARDS], full, reduced) &&
           has_actions_of(c, &c->graph[SD_BACKWARDS], full, reduced);
}

/* ---- Narrowing ---- */

static sd_status add_neighbours(sd_candidates *c, uint32_t pair) {
    const uint32_t *states = sd_interned(&c->pairs, pair);
    const sd_automaton *graph = &c->graph[SD_FORWARDS];
    for (SD_EACH_ARC(arc, sd_automaton_arcs(graph, states[0]))) {
        for (SD_EACH_ARC(answer, sd_automaton_arcs_with(graph, states[1], sd_arc_key(*arc)))) {
            uint32_t next[] = {sd_arc_target(*arc), sd_arc_target(*answer)}, id;
            if (sd_is_candidate(c, next[0], next[1]))
                SD_TRY(sd_intern(&c->pairs, next, sizeof next, &id));
        }
    }
    return SD_OK;
}

/* One step of arc consistency. A pair stays possible if the full state can match every arc of the reduced state with
 * one that leads to a possible pair. Those pairs are appended to `neighbours`. */
static sd_status revise(sd_candidates *c, uint32_t pair, sd_ids *neighbours) {
    const uint32_t *states = sd_interned(&c->pairs, pair);
    bool supported = true;
    for (const sd_automaton *graph = c->graph; graph < c->graph + SD_DIRECTIONS; graph++) {
        for (SD_EACH_ARC(arc, sd_automaton_arcs(graph, states[0]))) {
            size_t before = neighbours->count;
            for (SD_EACH_ARC(answer, sd_automaton_arcs_with(graph, states[1], sd_arc_key(*arc)))) {
                uint32_t next = find_pair(c, sd_arc_target(*arc), sd_arc_target(*answer));
                if (next != SD_NONE && c->possible[next])
                    SD_TRY(SD_PUSH(c->arena, *neighbours, next));
            }
            supported &= neighbours->count > before;
        }
    }
    c->possible[pair] = supported;
    return SD_OK;
}

sd_status sd_candidates_narrow(sd_candidates *c) {
    const sd_automaton *graph = &c->graph[SD_FORWARDS];
    uint64_t most = SPARE_PAIRS + PAIRS_PER_STATE * (uint64_t)graph->state_count;
    uint64_t budget = c->steps + BUDGET + STEPS_PER_ARC * (uint64_t)graph->first[graph->state_count];
    uint32_t roots[] = {graph->root[SD_NEW], graph->root[SD_OLD]}, count = 0;
    sd_ids worklist = {0};
    SD_TRY(sd_intern(&c->pairs, roots, sizeof roots, &count));
    for (; count < sd_interner_count(&c->pairs); count++) {
        if (sd_interner_count(&c->pairs) > most || c->steps > budget)
            return SD_OK;
        SD_TRY(add_neighbours(c, count));
        SD_TRY(SD_PUSH(c->arena, worklist, count));
    }
    bool is_root_possible = sd_is_candidate(c, roots[0], roots[1]);
    SD_TRY(SD_NEW(c->arena, c->possible, count));
    memset(c->possible, true, count);
    c->possible[0] = is_root_possible;
    while (worklist.count && c->steps <= budget) {
        uint32_t pair = worklist.at[--worklist.count];
        size_t others = worklist.count;
        if (c->possible[pair])
            SD_TRY(revise(c, pair, &worklist));
        if (c->possible[pair]) /* otherwise its neighbours stay on the worklist, to be revised again */
            worklist.count = others;
    }
    return SD_OK;
}
