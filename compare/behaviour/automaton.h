/* A graph with numbered states and actions, and two roots that are being compared. The key of an arc is its action.
 *
 * What a state shows (a Moore output, acceptance) is encoded as a self-loop with an action of its own, and so is
 * being open. Every algorithm on arcs therefore respects both. */
#ifndef SD_COMPARE_BEHAVIOUR_AUTOMATON_H
#define SD_COMPARE_BEHAVIOUR_AUTOMATON_H

#include "base/sides.h"
#include "lts/scc.h"
#include "lts/subsets.h"

/* The actions are tau, the marks of an open, an accepting and a rejecting state, the other observations, and then the
 * visible labels. */
enum { SD_ACTION_OPEN = SD_ACTION_TAU + 1, SD_ACTION_ACCEPT, SD_ACTION_REJECT, SD_FIRST_OBSERVATION };

typedef struct {
    uint32_t state_count, root[SD_SIDES];
    uint32_t first_visible;
    uint32_t *first; /* the arcs of s are first[s] up to first[s + 1], sorted and without repeats */
    sd_arc *arcs;
} sd_automaton;

static inline sd_arcs sd_automaton_arcs(const sd_automaton *graph, uint32_t state) {
    return sd_arcs_row(graph->arcs, graph->first, state);
}

static inline sd_arcs sd_automaton_arcs_with(const sd_automaton *graph, uint32_t state, uint32_t action) {
    return sd_arcs_with_key(sd_automaton_arcs(graph, state), action);
}

static inline bool sd_automaton_is_open(const sd_automaton *graph, uint32_t state) {
    return sd_arcs_count(sd_automaton_arcs_with(graph, state, SD_ACTION_OPEN));
}

/* Prepares the subset construction over a graph, which must outlive it. */
sd_status sd_automaton_subsets(sd_arena *arena, const sd_automaton *graph, sd_subsets *out);

/* The quotient graph. `silent` leaves out the tau steps that stay within one class. */
sd_status sd_automaton_quotient(sd_arena *arena, const sd_automaton *graph, sd_classes classes, bool silent,
                                sd_automaton *out);
/* The states that reach each other by tau. No tau step leads to a class with a higher number. O(states + arcs). */
sd_status sd_automaton_tau_cycles(sd_arena *arena, const sd_automaton *graph, sd_classes *out);

#endif
