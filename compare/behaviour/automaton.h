/* Behaviour and nothing else: numbered states and actions, and two roots that are being compared. An arrow takes 8
 * bytes.
 *
 * What a state shows (a Moore output, acceptance) is a loop with an action of its own, and so is being open. Whatever
 * works on arrows therefore respects both. */
#ifndef SD_COMPARE_BEHAVIOUR_AUTOMATON_H
#define SD_COMPARE_BEHAVIOUR_AUTOMATON_H

#include "diff/match/match.h"
#include "lts/scc.h"

/* After the observations come the visible labels. */
enum { SD_ACTION_TAU, SD_ACTION_OPEN, SD_FIRST_OBSERVATION };

/* An action above a target, so that arrows sort by action. */
typedef uint64_t sd_arrow;
typedef SD_VEC(sd_arrow) sd_arrows;

static inline sd_arrow sd_arrow_of(uint32_t action, uint32_t target) {
    return (sd_arrow)action << 32 | target;
}

static inline uint32_t sd_arrow_action(sd_arrow arrow) {
    return (uint32_t)(arrow >> 32);
}

static inline uint32_t sd_arrow_target(sd_arrow arrow) {
    return (uint32_t)arrow;
}

void sd_arrows_sort(sd_arrow *arrows, size_t count);
/* Sorts, drops repeats, and returns how many are left. */
size_t sd_arrows_normalise(sd_arrow *arrows, size_t count);
/* The first of these sorted arrows that is not below `arrow`, or `end`. */
const sd_arrow *sd_arrows_seek(const sd_arrow *begin, const sd_arrow *end, sd_arrow arrow);
/* Whether all of `part` are among `whole`, both sorted. */
bool sd_arrows_within(const sd_arrow *part, size_t part_count, const sd_arrow *whole, size_t whole_count);

typedef struct {
    uint32_t state_count, root[SD_SIDES];
    uint32_t first_visible;
    uint32_t *first; /* the arrows of s are first[s] up to first[s + 1], sorted and without repeats */
    sd_arrow *arrows;
} sd_automaton;

typedef struct {
    const sd_arrow *at, *end;
} sd_arrow_range;

static inline sd_arrow_range sd_arrows_from(const sd_automaton *graph, uint32_t state) {
    return (sd_arrow_range){graph->arrows + graph->first[state], graph->arrows + graph->first[state + 1]};
}

/* Those of a state's arrows whose actions are `from` up to `to`. */
sd_arrow_range sd_arrows_between(const sd_automaton *graph, uint32_t state, uint32_t from, uint32_t to);

static inline sd_arrow_range sd_arrows_with(const sd_automaton *graph, uint32_t state, uint32_t action) {
    return sd_arrows_between(graph, state, action, action + 1);
}

/* `for (SD_EACH_ARROW(arrow, range))` has `arrow.at` point at each in turn. */
#define SD_EACH_ARROW(arrow, range) \
    sd_arrow_range arrow = (range); \
    arrow.at < arrow.end;           \
    arrow.at++

/* A path is found from its end. */
void sd_ids_reverse(sd_ids *ids);

/* The graph of the classes; `silent` leaves out the tau steps that stay within one. */
sd_status sd_automaton_quotient(sd_arena *arena, const sd_automaton *graph, sd_classes classes, bool silent,
                                sd_automaton *out);
/* The states that reach each other by tau. No tau step leads to a class with a higher number. O(states + arrows). */
sd_status sd_automaton_tau_cycles(sd_arena *arena, const sd_automaton *graph, sd_classes *out);

#endif
