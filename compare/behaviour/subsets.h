/* The subset construction, as far as it is asked for: the sets of states in which a graph can be after a trace. */
#ifndef SD_COMPARE_BEHAVIOUR_SUBSETS_H
#define SD_COMPARE_BEHAVIOUR_SUBSETS_H

#include "base/intern.h"
#include "compare/behaviour/automaton.h"

/* What a search has used, or may use. */
typedef struct {
    uint64_t steps, bytes;
} sd_cost;

enum { SD_KEY_STEPS = 12, SD_KEY_BYTES = 48 }; /* the cost of interning a key, beside its own bytes */

/* Every set is closed under tau, and has a number. That of a set of one state is the state's, so a deterministic graph
 * costs next to nothing. SD_NONE is the empty set. */
typedef struct {
    sd_arena *arena;
    const sd_automaton *graph;
    sd_cost cost;
    sd_interner sets, questions; /* a question is an action and a set */
    sd_ids answers;
    uint32_t *closure; /* by state: the number of its closure plus one, once it is known */
    bool *gathered;
    sd_arrows members; /* of the set being gathered */
} sd_subsets;

sd_status sd_subsets_start(sd_arena *arena, const sd_automaton *graph, sd_subsets *out);
sd_status sd_subsets_closure(sd_subsets *subsets, uint32_t state, uint32_t *out);
sd_status sd_subsets_after(sd_subsets *subsets, uint32_t set, uint32_t action, uint32_t *out);

/* A set's states, in order, as arrows whose action is tau. They may lie in `buffer`. */
sd_arrow_range sd_subsets_members(const sd_subsets *subsets, uint32_t set, sd_arrow *buffer);
bool sd_subsets_within(sd_subsets *subsets, uint32_t part, uint32_t whole);

#endif
