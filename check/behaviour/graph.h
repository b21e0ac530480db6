/* Behaviour and nothing else: numbered states and actions, and two roots that are being compared. An arc takes 8 bytes.
 *
 * What a state shows (a Moore output, acceptance) is a loop with an action of its own, and so is being open. Whatever
 * works on arcs therefore respects both. */
#ifndef SD_CHECK_BEHAVIOUR_GRAPH_H
#define SD_CHECK_BEHAVIOUR_GRAPH_H

#include "diff/match/match.h"

/* After the observations come the visible labels. */
enum { SD_ACTION_TAU, SD_ACTION_OPEN, SD_FIRST_OBSERVATION };

/* An action above a target, so that arcs sort by action. */
typedef uint64_t sd_arc;
typedef SD_VEC(sd_arc) sd_arcs;

static inline sd_arc sd_arc_of(uint32_t action, uint32_t target) {
    return (sd_arc)action << 32 | target;
}

static inline uint32_t sd_arc_action(sd_arc arc) {
    return (uint32_t)(arc >> 32);
}

static inline uint32_t sd_arc_target(sd_arc arc) {
    return (uint32_t)arc;
}

/* Sorts, drops repeats, and returns how many are left. */
size_t sd_arcs_normalise(sd_arc *arcs, size_t count);
/* The first of these sorted arcs that is not below `arc`, or `end`. */
const sd_arc *sd_arcs_seek(const sd_arc *begin, const sd_arc *end, sd_arc arc);
/* Whether all of `part` are among `whole`, both sorted. */
bool sd_arcs_within(const sd_arc *part, size_t part_count, const sd_arc *whole, size_t whole_count);

typedef struct {
    uint32_t state_count, root[SD_SIDES];
    uint32_t first_visible;
    uint32_t *first; /* the arcs of s are first[s] up to first[s + 1], sorted and without repeats */
    sd_arc *arcs;
} sd_graph;

typedef struct {
    const sd_arc *at, *end;
} sd_arc_range;

static inline sd_arc_range sd_graph_arcs(const sd_graph *graph, uint32_t state) {
    return (sd_arc_range){graph->arcs + graph->first[state], graph->arcs + graph->first[state + 1]};
}

/* Those of a state's arcs whose actions are `from` up to `to`. */
sd_arc_range sd_graph_arcs_between(const sd_graph *graph, uint32_t state, uint32_t from, uint32_t to);

static inline sd_arc_range sd_graph_arcs_with(const sd_graph *graph, uint32_t state, uint32_t action) {
    return sd_graph_arcs_between(graph, state, action, action + 1);
}

/* `for (SD_EACH_ARC(arc, range))` has `arc.at` point at each in turn. */
#define SD_EACH_ARC(arc, range) \
    sd_arc_range arc = (range); \
    arc.at < arc.end;           \
    arc.at++

/* The states of a graph, grouped into classes that are numbered from 0. */
typedef struct {
    uint32_t *of;
    uint32_t count;
} sd_classes;

/* A path is found from its end. */
void sd_ids_reverse(sd_ids *ids);

/* The graph of the classes; `silent` leaves out the tau steps that stay within one. */
sd_status sd_graph_quotient(sd_arena *arena, const sd_graph *graph, sd_classes classes, bool silent, sd_graph *out);
/* The states that reach each other by tau. No tau step leads to a class with a higher number. O(states + arcs). */
sd_status sd_graph_tau_cycles(sd_arena *arena, const sd_graph *graph, sd_classes *out);

#endif
