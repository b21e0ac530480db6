/* A census counts a state space without storing a transition, and finds shortest paths in it. Of two models it also
 * counts what they share, which is the contents diff. `stream` and `symbolic` are the two ways to take one, and they
 * give the same numbers.
 *
 * Two models must be aligned (compare/contents/align.h): they have the same slots, equal vectors are the same state,
 * and equal label ids are the same label. Each move's `rule` is a number that only corresponding rules share.
 *
 * A state is *shared* if both sides reach it. The transitions of a state are a multiset of label and target. At a
 * shared state, those of one side pair with equal ones of the other: first where `rule` is equal too, and then the rest
 * in ascending order of `rule`. Those that are left over are that side's *frontier*.
 *
 * A state without moves is a deadlock, unless it is a valid end, or is not the initial state and is entered only by
 * moves that terminate. No model may have hidden slots or a count of ω. */
#ifndef SD_GEN_CENSUS_H
#define SD_GEN_CENSUS_H

#include "base/count.h"
#include "base/ids.h"
#include "base/sides.h"
#include "model/model.h"

typedef struct {
    sd_count states, transitions, deadlocks;
    sd_ids labels; /* those of its transitions, ascending */
} sd_totals;

typedef struct {
    uint32_t rule;
    sd_count transitions; /* not 0 */
} sd_rule_total;

typedef struct {
    sd_count states, transitions;             /* the shared states; the pairs of transitions */
    sd_count deadlocks;                       /* of both sides */
    SD_VEC(sd_rule_total) frontier[SD_SIDES]; /* ascending by rule */
    bool flags_differ;                        /* a shared state is accepting, or is progress, on one side alone */
} sd_overlap;

/* A kind of state that one side reaches. */
typedef struct {
    enum {
        SD_GOAL_DEADLOCK,
        SD_GOAL_CONDITION, /* `condition` holds */
        SD_GOAL_FAILURE,   /* it has a move that fails */

        /* These need two models. */
        SD_GOAL_OWN_DEADLOCK, /* a deadlock that is none of the other side */
        SD_GOAL_FRONTIER,     /* it has a frontier transition of one of `rules` */
    } kind;
    uint32_t side;
    const sd_atom *condition;
    sd_list rules; /* ascending */
} sd_goal;

/* `length` + 1 state vectors, one after another, from the initial state on. `states` is NULL if there is no path. */
typedef struct {
    const int32_t *states;
    uint32_t length;
} sd_state_path;

typedef struct {
    const sd_model *models[SD_SIDES]; /* the second is NULL for a census of one */
    const sd_gen_options *options;    /* of these, only max_memory, threads and observer count */
    const sd_goal *goal;              /* of one model: stop as soon as such a state is reached; may be NULL */
} sd_census_task;

typedef enum { SD_CENSUS_RUNNING, SD_CENSUS_COMPLETE, SD_CENSUS_AT_GOAL, SD_CENSUS_OUT_OF_MEMORY } sd_census_stage;

/* Each way's own struct begins with this. All of it lives in the arena that it was started in. */
typedef struct sd_census sd_census;
struct sd_census {
    sd_census_stage stage;
    /* A side's totals are exact once it is counted. Until then `states` is a lower bound, and the rest is 0. */
    bool is_counted[SD_SIDES];
    sd_totals totals[SD_SIDES];
    sd_overlap overlap; /* of two models, once it is complete */

    /* Goes on for about so many steps, or until the stage changes. A step is about the work of making one transition
     * and looking up its target. How far it gets does not depend on the threads or the clock. A run-time error in a
     * reached state is SD_RUN_ERROR, with the path to that state in `failure`. Reaching the bound on memory, or having
     * an allocation fail near it, is a stage and no error. */
    sd_status (*advance)(sd_census *census, uint64_t steps, sd_error *err);
    sd_state_path failure;
    uint32_t failed_side;

    /* Whether a side reaches a state, which is one that some side reaches. The census must be complete. */
    sd_status (*reaches)(sd_census *census, uint32_t side, const int32_t *state, bool *out);
    /* A shortest path on the goal's side to such a state; the same one for any number of threads. The census must be
     * complete, or be at this goal. SD_NO_MEMORY leaves the counts valid. */
    sd_status (*find_path)(sd_census *census, sd_arena *arena, const sd_goal *goal, sd_state_path *out, sd_error *err);
};

typedef sd_status sd_census_start(sd_arena *arena, const sd_census_task *task, sd_census **out, sd_error *err);

/* A way to take the census of `stream` on several machines. Its own struct begins with this. */
typedef struct sd_cluster {
    sd_census_start *start;
} sd_cluster;

#endif
