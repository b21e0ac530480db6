/* The subset construction, on the fly: the sets of states in which a graph can be after each trace.
 *
 * The graph gives the arcs of a state when they are asked for, so it may be stored, or be a model that is explored
 * only as far as the sets need (gen/explicit/unfolding.h). Every set that is returned is closed under tau. Each set
 * has one number, and a set of one state is not stored, so a deterministic graph costs next to nothing. */
#ifndef SD_LTS_SUBSETS_H
#define SD_LTS_SUBSETS_H

#include "base/ids.h"
#include "base/intern.h"
#include "lts/arcs.h"

#include <assert.h>

enum { SD_ACTION_TAU = 0 }; /* the key of an internal arc */

#define SD_EMPTY_SET SD_NONE
#define SD_UNKNOWN_SET (SD_NONE - 1) /* a bound kept the graph from giving the arcs of one of its states */

/* Gives the arcs of a state, sorted by key, which is the action. They need only last until the next call. States are
 * numbered densely from 0, below 2^31. `out->begin` is NULL if a bound keeps the state from being expanded. */
typedef sd_status sd_row_source(void *graph, uint32_t state, sd_arcs *out);

/* What a search has used, or may use. It depends on the input alone, so a budget gives the same answer everywhere. */
typedef struct {
    uint64_t steps, bytes;
} sd_cost;

enum { SD_KEY_STEPS = 12, SD_KEY_BYTES = 48 }; /* the cost of interning a key, beside its own bytes */

/* Finding the members of a set that have an action takes a scan of them all. So a large set that is asked about many
 * actions gets an index, once the scans have cost more than making it does. */
typedef struct {
    sd_arcs offers; /* each visible action with a member that has it, and tau with each that has no arcs; or NULL */
    uint64_t scans; /* that are left until it is made; 0 before the first */
} sd_set_index;

typedef struct {
    uint32_t part, whole;
    bool holds;
} sd_known_inclusion;

typedef struct {
    sd_arena *arena;
    void *graph;
    sd_row_source *row;
    sd_cost cost; /* so far; the user may add its own */

    sd_interner sets;        /* of two or more states, sorted */
    uint64_t member_count;   /* of all those sets */
    sd_interner transitions; /* the pairs of a set and an action that were asked about */
    sd_ids targets;          /* by transition */

    SD_VEC(sd_set_index) indexes;   /* by stored set, up to the last large one that was asked about */
    uint64_t offer_count;           /* of all indexes */
    sd_known_inclusion known[1024]; /* a cache of answers about large sets */

    size_t state_capacity; /* of the next two */
    uint32_t *closure;     /* by state: 1 + the number of its closure, or 0 until that is known */
    bool *is_pending;      /* by state */
    sd_ids pending;        /* the members of the set that is being made */

    sd_ids diverges;          /* by set: whether it does, or SD_NONE until that is asked */
    sd_ids in_degree, sorted; /* working space for that; the first is by state */
} sd_subsets;

/* `state_count` is how many states the graph is known to have so far. */
sd_status sd_subsets_start(sd_arena *arena, void *graph, sd_row_source *row, uint32_t state_count, sd_subsets *out);

/* These two may give SD_UNKNOWN_SET, and fail if the graph does. The sets made before stay usable either way. */

/* The states that `state` reaches by tau steps. */
sd_status sd_subsets_closure(sd_subsets *subsets, uint32_t state, uint32_t *out);
/* The states that a visible action and then tau steps lead to from `set`; it may be SD_EMPTY_SET. */
sd_status sd_subsets_after(sd_subsets *subsets, uint32_t set, uint32_t action, uint32_t *out);

/* Whether every state of `part` is in `whole`. */
bool sd_subsets_within(sd_subsets *subsets, uint32_t part, uint32_t whole);

/* What refinement in CSP's failures and failures-divergences models asks of a closed set. */

/* Whether one of its states can take internal steps for ever. */
sd_status sd_subsets_diverges(sd_subsets *subsets, uint32_t set, bool *out);
/* Whether one of its stable states refuses every action that is not among these, which are sorted and visible. If none
 * does, and `refused` is not NULL, that gets a few other actions, of which each stable state offers one. */
sd_status sd_subsets_can_offer_only(sd_subsets *subsets, uint32_t set, sd_list actions, bool *out, sd_ids *refused);

/* About how much memory it holds. cost.bytes is a more cautious figure, but leaves out the tables by state. */
uint64_t sd_subsets_bytes(const sd_subsets *subsets);

/* The number of the set of one state, closed or not. Even numbers are these, and odd ones the stored sets. */
static inline uint32_t sd_singleton(uint32_t state) {
    return 2 * state;
}

typedef struct {
    const uint32_t *begin, *end;
} sd_members;

/* The states of a set, in increasing order. A single one is put in `buffer`. */
static inline sd_members sd_subsets_members(const sd_subsets *subsets, uint32_t set, uint32_t *buffer) {
    assert(set != SD_UNKNOWN_SET);
    *buffer = set / 2;
    if (set % 2 == 0 || set == SD_EMPTY_SET)
        return (sd_members){buffer, buffer + (set != SD_EMPTY_SET)};
    const uint32_t *members = sd_interned(&subsets->sets, set / 2);
    return (sd_members){members, members + subsets->sets.sizes.at[set / 2] / sizeof *members};
}

/* `for (SD_EACH_MEMBER(member, subsets, set))` points `member` at each state of the set in turn. */
#define SD_EACH_MEMBER(member, subsets, set)                                                          \
    const uint32_t *member##_end,                                                                     \
        *member = sd_members_unpack(sd_subsets_members(subsets, set, &(uint32_t){0}), &member##_end); \
    member < member##_end;                                                                            \
    member++

static inline const uint32_t *sd_members_unpack(sd_members members, const uint32_t **end) {
    *end = members.end;
    return members.begin;
}

#endif
