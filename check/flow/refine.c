#include "check/flow/refine.h"

typedef struct {
    sd_arena *arena;
    sd_abstraction *a;
    const sd_groups *groups;
    sd_stepper *stepper;
    int32_t *state, *target; /* of the original, and of the abstraction after the step at hand */
    int32_t *projected;      /* working space */
    sd_move step;            /* of the abstraction */
    sd_moves moves;
    sd_cases cases;
    bool *is_known;
} follower;

/* Whether a move of the original, in its state, is the step as far as the abstraction can tell. */
static sd_status is_step(follower *f, const sd_moves *moves, const sd_move *move, bool *out) {
    sd_abstraction *a = f->a;
    uint32_t label;
    SD_TRY(sd_abstract_label(a, move->label, &label));
    for (uint32_t i = 0; i < a->tracked.count; i++)
        f->projected[SD_FIRST_TRACKED + i] = f->state[a->tracked.at[i]];
    for (uint32_t w = 0; w < move->write_count; w++) {
        sd_write write = sd_writes_of(moves, move)[w];
        if (a->is_tracked[write.slot])
            f->projected[a->positions[write.slot]] = write.value;
    }
    *out = label == f->step.label && (move->fails || !f->step.fails) &&
           !memcmp(f->projected + SD_FIRST_TRACKED, f->target + SD_FIRST_TRACKED, a->tracked.count * sizeof *f->target);
    return SD_OK;
}

static sd_status find_step(follower *f, const sd_moves *moves, uint32_t *out) {
    bool is = false;
    for (*out = 0; *out < moves->moves.count; ++*out) {
        SD_TRY(is_step(f, moves, &moves->moves.at[*out], &is));
        if (is)
            return SD_OK;
    }
    *out = SD_NONE;
    return SD_OK;
}

/* ---- Why a step is spurious ---- */

/* Whether, with the slots that are known, a group rules the step out: its own by lacking it, and any other by surely
 * being active. Then that has a higher priority, or shows that the state is not stuck. */
static sd_status rules_out(follower *f, uint32_t group, bool *out) {
    uint32_t move = SD_NONE;
    SD_TRY(sd_cases_of_group(f->a->evaluator, group, f->is_known, f->state, &f->cases));
    if (group == f->step.rule && !f->cases.is_coarse)
        SD_TRY(find_step(f, &f->cases.moves, &move));
    *out = !f->cases.is_coarse &&
           (group == f->step.rule ? move == SD_NONE : !(sd_outcomes_of(&f->cases) & SD_MAY_BE_INACTIVE));
    return SD_OK;
}

/* Finds further slots with which the group rules the step out, and none of which it can do without. It is left empty if
 * there are none. Variables are let go first, since a process's location tends to explain more. */
static sd_status explain_by(follower *f, uint32_t group, sd_ids *out) {
    sd_list reads = f->groups->at[group].reads;
    bool does = false;
    out->count = 0;
    for (uint32_t i = 0; i < reads.count; i++)
        f->is_known[reads.at[i]] = true;
    SD_TRY(rules_out(f, group, &does));
    for (int of_data = 1; does && of_data >= 0; of_data--) {
        for (const uint32_t *slot = reads.at; slot != reads.at + reads.count; slot++) {
            bool still_does;
            if (f->a->is_tracked[*slot] || sd_holds_data(f->a->task->model, *slot) != of_data)
                continue;
            f->is_known[*slot] = false;
            SD_TRY(rules_out(f, group, &still_does));
            f->is_known[*slot] = !still_does;
            if (!still_does)
                SD_TRY(SD_PUSH(f->arena, *out, *slot));
        }
    }
    for (uint32_t i = 0; i < reads.count; i++)
        f->is_known[reads.at[i]] = f->a->is_tracked[reads.at[i]];
    return SD_OK;
}

/* The fewest slots with which another group is surely active. */
static sd_status explain_by_others(follower *f, sd_ids *out) {
    sd_ids slots = {0};
    for (uint32_t group = 0; group < f->groups->count && out->count != 1; group++) {
        if (f->step.rule != SD_STOP_RULE && f->groups->at[group].priority <= f->groups->at[f->step.rule].priority)
            continue;
        SD_TRY(explain_by(f, group, &slots));
        if (slots.count && (!out->count || slots.count < out->count)) {
            out->count = 0;
            SD_TRY(sd_ids_append(f->arena, out, sd_list_of(&slots)));
        }
    }
    return SD_OK;
}

static sd_status explain(follower *f, sd_ids *out) {
    if (f->step.rule != SD_STOP_RULE)
        SD_TRY(explain_by(f, f->step.rule, out));
    if (!out->count)
        SD_TRY(explain_by_others(f, out));
    /* What is left is a group that may be active without a move. With all slots, the abstraction is exact. */
    for (uint32_t slot = 0; slot < f->a->task->model->slot_count && !out->count; slot++)
        if (!f->a->is_tracked[slot])
            SD_TRY(SD_PUSH(f->arena, *out, slot));
    return SD_OK;
}

/* ---- Following ---- */

static sd_status take_abstract_step(follower *f, uint32_t choice) {
    SD_TRY(f->a->base.ops->moves(f->stepper, f->target, &f->moves, f->a->task->err));
    f->step = f->moves.moves.at[choice];
    sd_move_apply(&f->moves, &f->step, f->target);
    return SD_OK;
}

sd_status sd_follow_abstract_run(sd_arena *arena, sd_abstraction *a, sd_list choices, sd_ids *run, sd_ids *more) {
    SD_SCRATCH(scratch);
    const sd_model *model = a->task->model;
    follower f = {&scratch, a, a->task->groups, .moves.arena = &scratch, .cases.moves.arena = &scratch};
    sd_ids slots = {0};
    sd_error ignored;
    SD_TRY(a->base.ops->new_stepper(&a->base, &scratch, &f.stepper));
    SD_TRY(SD_NEW(&scratch, f.state, model->slot_count));
    SD_TRY(SD_NEW(&scratch, f.is_known, model->slot_count));
    SD_TRY(SD_NEW(&scratch, f.target, a->base.slot_count));
    SD_TRY(SD_NEW(&scratch, f.projected, a->base.slot_count));
    memcpy(f.state, model->initial, model->slot_count * sizeof *f.state);
    memcpy(f.is_known, a->is_tracked, model->slot_count * sizeof *f.is_known);
    memcpy(f.target, a->base.initial, a->base.slot_count * sizeof *f.target);
    for (uint32_t i = 0, choice; i < choices.count; i++) {
        SD_TRY(take_abstract_step(&f, choices.at[i]));
        sd_status status = model->ops->moves(a->original, f.state, &f.moves, &ignored);
        if (status != SD_OK || (f.step.rule == SD_STOP_RULE && !f.moves.moves.count))
            return status == SD_RUN_ERROR ? SD_OK : status;
        SD_TRY(sd_task_spend(a->task, (1 + f.moves.moves.count) * (1 + a->tracked.count / 32)));
        SD_TRY(find_step(&f, &f.moves, &choice));
        if (choice == SD_NONE || f.step.rule == SD_STOP_RULE) {
            SD_TRY(explain(&f, &slots));
            return sd_ids_append(arena, more, sd_list_of(&slots));
        }
        SD_TRY(SD_PUSH(arena, *run, choice));
        sd_move_apply(&f.moves, &f.moves.moves.at[choice], f.state);
    }
    return SD_OK;
}
