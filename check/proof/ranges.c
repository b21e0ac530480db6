#include "check/proof/ranges.h"

typedef struct {
    sd_arena *arena;
    sd_proof_task *task;
    const uint32_t *assumed;
    sd_ranges *ranges;
    bool *has_range;
    sd_ids *readers; /* by slot: groups */
    bool *is_stale;  /* by group: a range that it reads has changed since it was run */
} fixed_point;

static void note_change(fixed_point *f, uint32_t slot) {
    for (size_t i = 0; i < f->readers[slot].count; i++)
        f->is_stale[f->readers[slot].at[i]] = true;
}

static void drop_range(fixed_point *f, uint32_t slot) {
    f->has_range[slot] = false;
    f->ranges->of[slot].count = 0;
    note_change(f, slot);
}

static sd_status add_value(fixed_point *f, sd_write write) {
    const sd_model *model = f->task->model;
    sd_range *range = &f->ranges->of[write.slot];
    uint32_t assumed = f->assumed ? f->assumed[write.slot] : 0, place;
    uint32_t limit = sd_holds_data(model, write.slot) ? SD_MOST_DATA_VALUES : SD_MOST_CONTROL_VALUES;
    if (!f->has_range[write.slot] || sd_find_place(f->ranges, write) != SD_NONE)
        return SD_OK;
    if (sd_source_of_unknown(write.value, model->slot_count) != SD_NONE || (!assumed && range->count == limit))
        drop_range(f, write.slot);
    if (!f->has_range[write.slot] || (assumed && range->count == assumed))
        return SD_OK;
    note_change(f, write.slot);
    SD_TRY(sd_intern(&f->ranges->places, &write, sizeof write, &place));
    return SD_PUSH(f->arena, *range, write.value);
}

/* If a group has too many cases, it is better to lose one variable than all that the group writes. */
static sd_status run_group(fixed_point *f, uint32_t group) {
    sd_cases *cases = &f->ranges->cases[group];
    f->is_stale[group] = false;
    SD_TRY(sd_cases_of_group(f->ranges->evaluator, group, NULL, NULL, cases));
    uint32_t obstacle = cases->is_coarse ? cases->obstacle : SD_NONE;
    if (obstacle != SD_NONE && f->has_range[obstacle] && sd_holds_data(f->task->model, obstacle))
        drop_range(f, obstacle);
    if (f->is_stale[group])
        return SD_OK;
    for (size_t w = 0; w < cases->moves.writes.count; w++)
        SD_TRY(add_value(f, cases->moves.writes.at[w]));
    return SD_OK;
}

static sd_status iterate(fixed_point *f) {
    uint32_t count = f->task->groups->count;
    for (bool has_run = true; has_run;) {
        has_run = false;
        SD_TRY(sd_task_spend(f->task, count / 64));
        for (uint32_t group = 0; group < count; group++) {
            has_run |= f->is_stale[group];
            if (f->is_stale[group])
                SD_TRY(run_group(f, group));
        }
    }
    return SD_OK;
}

sd_status sd_ranges_new(sd_arena *arena, sd_proof_task *task, const uint32_t *assumed, sd_ranges *out) {
    SD_SCRATCH(scratch);
    const sd_groups *groups = task->groups;
    uint32_t slot_count = task->model->slot_count;
    fixed_point f = {arena, task, assumed, .ranges = out};
    *out = (sd_ranges){.places.arena = arena};
    SD_TRY(SD_NEW(arena, out->of, slot_count));
    SD_TRY(SD_NEW(arena, out->cases, groups->count));
    SD_TRY(SD_NEW(arena, f.has_range, slot_count));
    SD_TRY(SD_NEW(&scratch, f.readers, slot_count));
    SD_TRY(SD_NEW(&scratch, f.is_stale, groups->count));
    SD_TRY(sd_evaluator_new(arena, task, out->of, &out->evaluator));
    out->evaluator->oracle.is_listed = f.has_range;
    for (uint32_t group = 0; group < groups->count; group++) {
        sd_list reads = groups->at[group].reads;
        out->cases[group].moves.arena = arena;
        f.is_stale[group] = true;
        SD_TRY(sd_task_spend(task, 1 + reads.count / 8));
        for (uint32_t i = 0; i < reads.count; i++)
            SD_TRY(SD_PUSH(&scratch, f.readers[reads.at[i]], group));
    }
    for (uint32_t slot = 0; slot < slot_count; slot++) {
        f.has_range[slot] = true;
        SD_TRY(add_value(&f, (sd_write){slot, task->start[slot]}));
    }
    SD_TRY(iterate(&f));
    for (uint32_t slot = 0; slot < slot_count; slot++)
        if (!f.has_range[slot])
            SD_TRY(SD_PUSH(arena, out->unbounded, slot));
    return SD_OK;
}

/* ---- Run-time errors ---- */

static sd_status add_outcomes(const sd_ranges *ranges, const sd_predicate *predicate, unsigned *outcomes) {
    SD_SCRATCH(scratch);
    sd_cases cases = {.moves.arena = &scratch};
    if (predicate->atom)
        SD_TRY(sd_cases_of_atom(ranges->evaluator, predicate->atom, &cases));
    *outcomes |= sd_outcomes_of(&cases);
    for (uint32_t i = 0; i < predicate->part_count; i++)
        SD_TRY(add_outcomes(ranges, &predicate->parts[i], outcomes));
    return SD_OK;
}

/* The property is also evaluated on the prefix, whose values the ranges lack. */
static sd_status add_prefix_outcomes(const sd_proof_task *task, const sd_atom *atom, unsigned *outcomes) {
    SD_SCRATCH(scratch);
    sd_stepper *stepper;
    sd_error ignored;
    bool holds;
    SD_TRY(task->model->ops->new_stepper(task->model, &scratch, &stepper));
    for (size_t step = 0; step < task->prefix.labels.count; step++) {
        const int32_t *state = task->prefix.states.at + step * task->model->slot_count;
        sd_status status = sd_condition_holds(stepper, atom, state, &holds, &ignored);
        SD_TRY(status == SD_RUN_ERROR ? SD_OK : status);
        *outcomes |= status == SD_RUN_ERROR ? SD_MAY_ERR : 0;
    }
    return SD_OK;
}

sd_status sd_ranges_exclude_errors(const sd_ranges *ranges, bool *out) {
    SD_SCRATCH(scratch);
    sd_proof_task *task = ranges->evaluator->task;
    const sd_problem *problem = task->problem;
    unsigned outcomes = ranges->unbounded.count ? SD_MAY_ERR : 0;
    for (uint32_t group = 0; group < task->groups->count; group++)
        outcomes |= sd_outcomes_of(&ranges->cases[group]);
    for (uint32_t a = 0; a < problem->atom_count && !(outcomes & SD_MAY_ERR); a++) {
        sd_predicate predicate;
        if (problem->atoms[a].event)
            continue;
        SD_TRY(sd_predicate_new(&scratch, task->model, &problem->atoms[a], true, &predicate, task->err));
        SD_TRY(add_outcomes(ranges, &predicate, &outcomes));
        SD_TRY(add_prefix_outcomes(task, &problem->atoms[a], &outcomes));
    }
    *out = !(outcomes & SD_MAY_ERR);
    return SD_OK;
}
