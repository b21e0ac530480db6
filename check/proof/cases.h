/* All that a group can do, or an atom can be, when only some slots are known.
 *
 * It is run with unknown values in the others (model/unknown.h). Where a run needs one of them, each value of that
 * slot's range is tried in turn. A *case* is a list of such values, with what the runs gave over all the oracle's
 * answers. The cases exclude each other, and cover every state whose values are in their ranges. */
#ifndef SD_CHECK_PROOF_CASES_H
#define SD_CHECK_PROOF_CASES_H

#include "check/proof/task.h"
#include "model/unknown.h"

typedef SD_VEC(int32_t) sd_range;

/* How a run can end. An atom that holds counts as moving. */
enum { SD_MAY_BE_INACTIVE = 1, SD_MAY_IDLE = 2, SD_MAY_MOVE = 4, SD_MAY_ERR = 8, SD_MAY_DO_ANYTHING = 15 };

typedef struct {
    uint32_t first_read, read_count;
    uint32_t first_move, move_count;
    unsigned outcomes;
} sd_case;

/* Start from {.moves.arena = a}, and use it again. */
typedef struct {
    SD_VEC(sd_case) cases;
    SD_VEC(sd_write) reads;
    sd_moves moves; /* a move writes no slot twice */
    /* If the cases could not be listed, there is a single one, in which anything may happen: its move has the label
     * SD_NONE, fails, and makes every slot that the group may write unknown. */
    bool is_coarse;
    uint32_t obstacle; /* then a slot that is not known, and has no range or too large a one; or SD_NONE */
} sd_cases;

static inline const sd_write *sd_reads_of(const sd_cases *cases, const sd_case *one) {
    return cases->reads.at + one->first_read;
}

static inline const sd_move *sd_moves_of(const sd_cases *cases, const sd_case *one) {
    return cases->moves.moves.at + one->first_move;
}

/* All of the cases' outcomes together. */
unsigned sd_outcomes_of(const sd_cases *cases);

typedef struct {
    sd_proof_task *task;
    const sd_range *ranges; /* by slot; empty for one that has none */
    /* The user may set these, and oracle.is_listed. An unknown value that is written to a tracked slot is an obstacle:
     * tracking its source makes fewer states than trying all its values. */
    const bool *is_tracked;
    sd_oracle oracle;

    sd_arena *arena;
    sd_stepper *stepper;
    sd_moves moves;
    sd_error ignored;
    int32_t *state;
    bool *is_open;   /* by slot: the run may read it, and it has no value yet */
    uint64_t *marks; /* by slot: the `mark` at which it was last met */
    uint64_t mark;
    SD_VEC(sd_write) tried; /* the values of the case at hand */
} sd_evaluator;

sd_status sd_evaluator_new(sd_arena *arena, sd_proof_task *task, const sd_range *ranges, sd_evaluator **out);
/* The slots that are known have their values from `state`. Both may be NULL. */
sd_status sd_cases_of_group(sd_evaluator *e, uint32_t group, const bool *is_known, const int32_t *state, sd_cases *out);
sd_status sd_cases_of_atom(sd_evaluator *e, const sd_atom *atom, sd_cases *out);

#endif
