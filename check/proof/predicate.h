/* A condition on a state, as a tree of counts over leaves that each read few slots. */
#ifndef SD_CHECK_PROOF_PREDICATE_H
#define SD_CHECK_PROOF_PREDICATE_H

#include "base/ids.h"
#include "check/property/problem.h"

/* A leaf holds if its atom has the wanted truth, and not if that is a run-time error. Any other holds if at least
 * `needed` of its parts do. */
typedef struct sd_predicate {
    const sd_atom *atom;
    bool wanted;
    const struct sd_predicate *parts;
    uint32_t part_count, needed;
} sd_predicate;

/* That the atom has this truth. */
sd_status sd_predicate_new(sd_arena *arena, const sd_model *model, const sd_atom *atom, bool wanted, sd_predicate *out,
                           sd_error *err);

/* Whether the problem is `--never`, `--reach`, or a formula `G p` in which p has neither events nor temporal operators.
 */
sd_status sd_has_goal_predicate(const sd_problem *problem, bool *out);
/* What holds in the states that such a problem looks for; NULL for any other problem. */
sd_status sd_goal_predicate(sd_arena *arena, const sd_problem *problem, const sd_predicate **out, sd_error *err);

sd_status sd_predicate_holds(sd_stepper *stepper, const sd_predicate *predicate, const int32_t *state, bool *out);
/* Appends the slots that it reads, with repeats. */
sd_status sd_predicate_reads(sd_arena *arena, const sd_predicate *predicate, sd_ids *out);

#endif
