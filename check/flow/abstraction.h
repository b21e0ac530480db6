/* A model of which only some slots are *tracked*, while all others may hold anything. It is itself a model, and has a
 * run for each run of the original, but for steps that the property cannot notice.
 *
 * Its slots are the two below and then the tracked ones. A label is 1 + the first atom that names the original's, or 0.
 * A move's `rule` is its group. Its moves end with SD_NEEDS_VALUE if they cannot be listed without another slot. */
#ifndef SD_CHECK_FLOW_ABSTRACTION_H
#define SD_CHECK_FLOW_ABSTRACTION_H

#include "check/proof/ranges.h"

/* The steps of the prefix that were taken, or SD_STOPPED; and the last label, if the formula has an X. */
enum { SD_PHASE, SD_LAST_LABEL, SD_FIRST_TRACKED };
enum { SD_STOPPED = -1 };

/* The rules of the moves that no group makes. A stuck run repeats its last position, which a formula with X can tell.
 * So wherever the original may be stuck, there is a move that repeats the last label, and after which there is none. */
enum { SD_PREFIX_RULE = SD_MAX_GROUPS, SD_STOP_RULE };

/* What a group does for given values of the tracked slots that it reads. */
typedef struct {
    uint32_t group, first_move, move_count;
    unsigned outcomes;
} sd_group_summary;

typedef struct {
    sd_model base;
    sd_arena *arena;
    sd_proof_task *task;
    const sd_ranges *ranges;
    sd_evaluator *evaluator;
    const sd_predicate *goal; /* what every atom means, if the task has a goal */
    sd_list tracked;
    bool *is_tracked;
    uint32_t *positions; /* by slot of the original: its own slot for it, if it is tracked */
    uint32_t needed;     /* after SD_NEEDS_VALUE: the slot to track, or SD_NONE if none would help */

    bool sees_every_step; /* the property has events or an X, so even a step that changes nothing matters */

    /* The groups that matter. One that needs a tracked slot to have certain values is listed under those places. */
    sd_ids unindexed, *by_place;
    bool *is_noticed; /* by group: its moves matter, and not only whether it keeps others from moving */

    sd_interner keys; /* of the summaries: a group, and the values */
    SD_VEC(sd_group_summary) summaries;
    sd_moves moves; /* of the summaries */
    sd_ids labels;  /* by label of the original; SD_NONE until it is met */

    /* Working space. */
    sd_stepper *original;
    int32_t *state; /* of the original */
    sd_cases cases;
    sd_ids key, found;
} sd_abstraction;

/* `tracked` must have all that the property reads. The ranges must rest on no assumption. */
sd_status sd_abstraction_new(sd_arena *arena, sd_evaluator *evaluator, const sd_ranges *ranges,
                             const sd_predicate *goal, sd_list tracked, sd_abstraction **out);
sd_status sd_abstract_label(sd_abstraction *a, uint32_t label, uint32_t *out);

#endif
