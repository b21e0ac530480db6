/* What is known of one model's moves. A group is run on a projection that turns up in a reached state, and its moves
 * become patterns (diagrams.h) over the slots that it did read. The functions that learn may collect garbage; the
 * others need their states to have been learnt. */
#ifndef SD_GEN_SYMBOLIC_RELATIONS_H
#define SD_GEN_SYMBOLIC_RELATIONS_H

#include "base/intern.h"
#include "gen/symbolic/layout.h"

/* Moves that differ only in their sources and targets. No state has two of one kind. */
typedef struct {
    uint32_t group, label, rule;
    uint16_t terminates, fails;
    uint32_t repeat; /* how many that are otherwise alike come before it */
} sd_move_kind;

/* The last run that had a kind of move, and how often it repeated it. */
typedef struct {
    uint64_t run;
    uint32_t repeats;
} sd_kind_use;

typedef struct {
    sd_arena *arena;
    sd_dd_store *d;
    const sd_layout *layout;
    const sd_model *model;
    const sd_groups *groups;
    sd_stepper *stepper;
    uint32_t priority_count;
    uint32_t first_operation; /* one for each priority, under which the cache has the nodes that were learnt */
    bool has_errors, has_terminating;

    sd_interner kinds;
    sd_ids by_kind;         /* the relation of each */
    sd_ids *tops;           /* by priority and position: the groups that touch nothing above it */
    sd_ids by_top;          /* the same: the relation of those */
    sd_ids supports, known; /* by group: the slots that it reads, and the patterns that it has been run on */
    sd_ids idle, errors;    /* by priority: where a group is active without a move, and where one has an error */

    /* For one run of a group. */
    int32_t *state;
    sd_moves moves;
    sd_dd_cells cells;
    uint64_t run;             /* its number */
    uint64_t *last_unread;    /* by slot: a run */
    SD_VEC(sd_kind_use) uses; /* by kind */
    sd_error *err;
} sd_relations;

sd_status sd_relations_new(sd_arena *arena, const sd_layout *layout, const sd_model *model, const sd_groups *groups,
                           sd_relations *r);

static inline const sd_move_kind *sd_kind_at(const sd_relations *r, size_t kind) {
    return sd_interned(&r->kinds, (uint32_t)kind);
}

static inline uint32_t sd_priority_of_kind(const sd_relations *r, size_t kind) {
    return r->groups->at[sd_kind_at(r, kind)->group].priority;
}

/* The index in `tops` and `by_top`. */
static inline size_t sd_top_index(const sd_relations *r, uint32_t priority, uint32_t position) {
    return priority * (r->layout->slots.count + 1) + position;
}

/* Learns the groups of one priority whose top is that of `states`, which may be the lower part of reached states. */
sd_status sd_learn_at_top(sd_relations *r, uint32_t priority, sd_dd states);
/* Learns all groups below a priority, in those of the states in which they may move. */
sd_status sd_learn(sd_relations *r, uint32_t below, sd_dd states);

/* All the moves of a priority. */
sd_dd sd_relation_of(const sd_relations *r, uint32_t priority);
/* Those of the states in which no group of a higher priority is active. */
sd_dd sd_not_preempted(const sd_relations *r, uint32_t priority, sd_dd states);
/* The targets of the moves below a priority. */
sd_dd sd_successors(const sd_relations *r, uint32_t below, sd_dd states);

#endif
