/* The census is written from start to end, and runs as a coroutine. So it can pause in the middle of any operation, and
 * has a stack that is deep enough for the model's slots. */
#include "gen/symbolic/symbolic.h"

#include "base/coroutine.h"
#include "base/memory.h"
#include "gen/symbolic/counting.h"
#include "gen/symbolic/filters.h"
#include "gen/symbolic/layers.h"
#include "gen/symbolic/pairing.h"
#include "gen/symbolic/saturate.h"

#include <assert.h>

enum { MODEL_STACK = 8 << 20, STACK_PER_SLOT = 4 << 10 };
enum { WORK_BETWEEN_POLLS = 1 << 19 };

/* Of all the work, counting for the lower bound gets one part in so many, and so does looking for the goal. */
enum { ESTIMATE_SHARE = 32, GOAL_SHARE = 3 };

typedef struct {
    sd_census base;
    sd_census_task task;
    sd_arena arena; /* for all that the coroutine allocates */
    sd_coroutine *coroutine;
    sd_error *err;     /* of the current call */
    uint64_t turn_end; /* in the store's work */

    sd_dd_store *d;
    sd_layout layout;
    sd_relations relations[SD_SIDES];
    sd_layers layers[SD_SIDES];
    sd_dd reached[SD_SIDES], deadlocks[SD_SIDES];
    sd_unpaired frontiers[SD_SIDES];

    uint32_t side;      /* the one that is being explored */
    sd_dd goal, errors; /* the states of each kind that the layers have shown */
    uint64_t next_estimate, work_on_layers, next_memory_check;
} census;

static size_t stack_size(const census *c) {
    return MODEL_STACK + (size_t)c->task.models[0]->slot_count * STACK_PER_SLOT;
}

static sd_status poll(void *context) {
    census *c = context;
    sd_dd_store *d = c->d;
    if (d->work >= c->next_memory_check) {
        c->next_memory_check = d->work + WORK_BETWEEN_POLLS;
        if (sd_memory_used() > d->memory_bound)
            return SD_NO_MEMORY;
        sd_progress(c->task.options->observer, "exploring", c->base.totals[c->side].states.value);
    }
    while (d->work >= c->turn_end)
        if (!sd_yield(c->coroutine))
            return SD_NO_MEMORY; /* nobody sees it */
    d->next_poll = SD_MIN(c->turn_end, c->next_memory_check);
    return SD_OK;
}

/* ---- Goals and errors ---- */

/* Those of some reached states that are goals, and those in which its condition is an error. */
static sd_status find_goals(census *c, const sd_goal *goal, sd_dd states, sd_dd *found, sd_dd *errors) {
    sd_relations *r = &c->relations[goal->side];
    *errors = SD_DD_EMPTY;
    switch (goal->kind) {
    case SD_GOAL_CONDITION:
        return sd_states_where(r, goal->condition, states, found, errors);
    case SD_GOAL_DEADLOCK:
        return c->base.is_counted[goal->side] ? sd_dd_assign(c->d, found, c->deadlocks[goal->side])
                                              : sd_deadlock_states(r, states, found);
    case SD_GOAL_FAILURE:
        return sd_dd_assign(c->d, found, sd_failure_states(r, states));
    case SD_GOAL_OWN_DEADLOCK:
        return sd_dd_assign(c->d, found, sd_dd_minus(c->d, c->deadlocks[goal->side], c->deadlocks[!goal->side]));
    default:
        return sd_dd_assign(c->d, found, sd_unpaired_sources(c->d, &c->frontiers[goal->side], goal->rules));
    }
}

/* Adds a layer, and looks in it for the task's goal and for errors. */
static sd_status search_layer(census *c) {
    sd_layers *layers = &c->layers[c->side];
    SD_TRY(sd_add_layer(layers));
    sd_dd layer = layers->at.at[layers->at.count - 1];
    const sd_goal *goal = c->task.goal;
    /* A state that was entered by a termination becomes a deadlock when another move enters it, however late. */
    bool looks_back = goal && goal->kind == SD_GOAL_DEADLOCK && layers->r->has_terminating;
    if (goal)
        SD_TRY(find_goals(c, goal, looks_back ? layers->visited : layer, &c->goal, &c->errors));
    return sd_dd_assign(c->d, &c->errors, sd_dd_union(c->d, c->errors, sd_error_states(layers->r, layer)));
}

static bool has_found(const census *c) {
    return c->goal != SD_DD_EMPTY || c->errors != SD_DD_EMPTY;
}

static const int32_t *end_of(const census *c, sd_state_path path) {
    return path.states + (size_t)path.length * c->task.models[0]->slot_count;
}

/* Has the model word the error at the end of a path. */
static sd_status report_error(census *c, uint32_t side, const sd_goal *goal, sd_state_path path) {
    sd_relations *r = &c->relations[side];
    bool ignored;
    c->base.failure = path;
    c->base.failed_side = side;
    if (goal && goal->kind == SD_GOAL_CONDITION)
        SD_TRY(sd_condition_holds(r->stepper, goal->condition, end_of(c, path), &ignored, c->err));
    SD_TRY(r->model->ops->moves(r->stepper, end_of(c, path), &r->moves, c->err));
    assert(!"the model breaks the first law of groups");
    *c->err = *r->err;
    return SD_RUN_ERROR;
}

/* ---- One side ---- */

static sd_status raise_lower_bound(census *c, sd_dd part) {
    sd_count *bound = &c->base.totals[c->side].states, count;
    SD_TRY(sd_dd_count(c->d, &c->arena, part, &count));
    if (sd_count_order(count, *bound) > 0)
        *bound = count;
    return SD_OK;
}

/* Saturation may go on for ever far from a goal, so the layers get their share of the work. */
static bool watch(void *context, sd_dd part) {
    census *c = context;
    sd_dd_store *d = c->d;
    const sd_layers *layers = &c->layers[c->side];
    uint64_t start = d->work;
    if (start >= c->next_estimate) {
        sd_dd_fail(d, raise_lower_bound(c, part));
        c->next_estimate = d->work + ESTIMATE_SHARE * (d->work - start);
    } else if (c->task.goal && GOAL_SHARE * c->work_on_layers <= start &&
               (!layers->at.count || layers->at.at[layers->at.count - 1] != SD_DD_EMPTY)) {
        sd_dd_fail(d, search_layer(c));
        c->work_on_layers += d->work - start;
    }
    return !has_found(c) && !layers->r->has_errors;
}

static sd_status count_moves(census *c, uint32_t priority, sd_totals *totals) {
    SD_SCRATCH(scratch);
    const sd_relations *r = &c->relations[c->side];
    sd_count sum = totals->transitions;
    sd_dd_tally *tally;
    SD_TRY(sd_dd_tally_new(&scratch, c->d, sd_not_preempted(r, priority, c->reached[c->side]), &tally));
    for (size_t kind = 0; kind < r->by_kind.count; kind++) {
        sd_count transitions;
        if (sd_priority_of_kind(r, kind) != priority)
            continue;
        SD_TRY(sd_dd_tally_matches(tally, &scratch, r->by_kind.at[kind], &transitions));
        SD_TRY(sd_count_add(&scratch, sum, transitions, &sum));
        assert(transitions.value); /* a group is only run where it may move */
        SD_TRY(SD_PUSH(&c->arena, totals->labels, sd_kind_at(r, kind)->label));
    }
    return sd_count_copy(&c->arena, sum, &totals->transitions);
}

static sd_status count_side(census *c) {
    sd_relations *r = &c->relations[c->side];
    sd_totals totals = {.states = c->base.totals[c->side].states};
    for (uint32_t priority = 0; priority < r->priority_count; priority++)
        SD_TRY(count_moves(c, priority, &totals));
    sd_ids_sort_distinct(&totals.labels);
    SD_TRY(sd_deadlock_states(r, c->reached[c->side], &c->deadlocks[c->side]));
    SD_TRY(sd_dd_count(c->d, &c->arena, c->deadlocks[c->side], &totals.deadlocks));
    c->base.totals[c->side] = totals;
    c->base.is_counted[c->side] = true;
    return SD_OK;
}

static sd_status explore_side(census *c) {
    sd_relations *r = &c->relations[c->side];
    sd_layers *layers = &c->layers[c->side];
    sd_dd *reached = &c->reached[c->side], goals = SD_DD_EMPTY, errors = SD_DD_EMPTY;
    sd_state_path path;
    SD_TRY(sd_dd_assign(c->d, reached, sd_set_of_state(&c->layout, r->model->initial)));
    SD_TRY(sd_saturate(r, watch, c, reached));
    SD_TRY(raise_lower_bound(c, *reached));
    layers->is_learnt = !has_found(c) && !r->has_errors;
    if (layers->is_learnt && c->task.goal)
        SD_TRY(find_goals(c, c->task.goal, *reached, &goals, &errors));
    if (layers->is_learnt && goals == SD_DD_EMPTY && errors == SD_DD_EMPTY)
        return count_side(c);
    while (!has_found(c))
        SD_TRY(search_layer(c));
    SD_TRY(raise_lower_bound(c, layers->visited));
    if (c->goal != SD_DD_EMPTY)
        return SD_OK;
    SD_TRY(sd_path_to(layers, &c->arena, c->errors, &path));
    return report_error(c, c->side, c->task.goal, path);
}

/* ---- Both sides ---- */

static sd_status compare_flags(census *c, sd_dd shared, const sd_atom *old, const sd_atom *new) {
    sd_dd in_old = SD_DD_EMPTY, in_new, errors;
    SD_DD_HOLD(c->d, in_old);
    SD_TRY(sd_states_where(&c->relations[SD_OLD], old, shared, &in_old, &errors));
    SD_TRY(sd_states_where(&c->relations[SD_NEW], new, shared, &in_new, &errors));
    c->base.overlap.flags_differ |= in_old != in_new;
    return SD_OK;
}

static sd_status compare_sides(census *c) {
    const sd_model *old = c->task.models[SD_OLD], *new = c->task.models[SD_NEW];
    sd_overlap *overlap = &c->base.overlap;
    sd_dd shared = sd_dd_intersect(c->d, c->reached[SD_OLD], c->reached[SD_NEW]);
    SD_DD_HOLD(c->d, shared);
    SD_TRY(sd_dd_count(c->d, &c->arena, shared, &overlap->states));
    SD_TRY(sd_dd_count(c->d, &c->arena, sd_dd_intersect(c->d, c->deadlocks[SD_OLD], c->deadlocks[SD_NEW]),
                       &overlap->deadlocks));
    SD_TRY(compare_flags(c, shared, old->accepting, new->accepting));
    SD_TRY(compare_flags(c, shared, old->progress, new->progress));
    return sd_pair_transitions(&c->arena, c->relations, shared, overlap, c->frontiers);
}

static sd_status prepare(census *c) {
    const sd_model *const *models = c->task.models;
    const sd_groups *groups[SD_SIDES] = {0};
    for (uint32_t side = 0; side < SD_SIDES && models[side]; side++)
        SD_TRY(sd_model_groups(&c->arena, models[side], &groups[side], c->err));
    SD_TRY(sd_layout_new(&c->arena, c->d, models, groups, &c->layout));
    for (uint32_t side = 0; side < SD_SIDES && models[side]; side++) {
        SD_TRY(sd_relations_new(&c->arena, &c->layout, models[side], groups[side], &c->relations[side]));
        SD_TRY(sd_layers_new(&c->relations[side], &c->layers[side]));
        SD_TRY(sd_dd_add_root(c->d, &c->reached[side]));
        SD_TRY(sd_dd_add_root(c->d, &c->deadlocks[side]));
    }
    SD_TRY(sd_dd_add_root(c->d, &c->goal));
    return sd_dd_add_root(c->d, &c->errors);
}

static sd_status take_census(void *context) {
    census *c = context;
    SD_TRY(prepare(c));
    SD_TRY(explore_side(c));
    if (c->task.models[SD_NEW]) {
        c->side = SD_NEW;
        SD_TRY(explore_side(c));
        SD_TRY(compare_sides(c));
    }
    c->base.stage = c->goal != SD_DD_EMPTY ? SD_CENSUS_AT_GOAL : SD_CENSUS_COMPLETE;
    return SD_OK;
}

/* ---- The interface ---- */

static sd_status advance(sd_census *base, uint64_t steps, sd_error *err) {
    census *c = (census *)base;
    if (base->stage != SD_CENSUS_RUNNING)
        return SD_OK;
    c->err = err;
    c->turn_end += SD_MIN(steps, (UINT64_MAX - c->turn_end) / SD_DD_WORK_PER_STEP) * SD_DD_WORK_PER_STEP;
    sd_status status = sd_resume(c->coroutine);
    if (status != SD_NO_MEMORY)
        return status;
    base->stage = SD_CENSUS_OUT_OF_MEMORY;
    return SD_OK;
}

static sd_status reaches(sd_census *base, uint32_t side, const int32_t *state, bool *out) {
    const census *c = (const census *)base;
    assert(base->stage == SD_CENSUS_COMPLETE);
    *out = sd_has_state(&c->layout, c->reached[side], state);
    return SD_OK;
}

typedef struct {
    census *c;
    sd_arena *arena;
    const sd_goal *goal;
    sd_state_path *out;
} path_task;

static sd_status search_path(void *context) {
    const path_task *task = context;
    census *c = task->c;
    uint32_t side = task->goal->side;
    sd_dd goals = c->goal, errors = SD_DD_EMPTY;
    SD_DD_HOLD(c->d, errors);
    if (c->base.stage == SD_CENSUS_COMPLETE)
        SD_TRY(find_goals(c, task->goal, c->reached[side], &goals, &errors));
    SD_TRY(sd_dd_assign(c->d, &goals, sd_dd_union(c->d, goals, errors)));
    if (goals == SD_DD_EMPTY)
        return SD_OK;
    SD_TRY(sd_path_to(&c->layers[side], task->arena, goals, task->out));
    return sd_has_state(&c->layout, errors, end_of(c, *task->out)) ? report_error(c, side, task->goal, *task->out)
                                                                   : SD_OK;
}

static sd_status find_path(sd_census *base, sd_arena *arena, const sd_goal *goal, sd_state_path *out, sd_error *err) {
    SD_SCRATCH(scratch);
    census *c = (census *)base;
    path_task task = {c, arena, goal, out};
    sd_coroutine *coroutine;
    assert(base->stage == SD_CENSUS_COMPLETE || base->stage == SD_CENSUS_AT_GOAL);
    *out = (sd_state_path){0};
    c->err = err;
    c->turn_end = UINT64_MAX;
    c->d->status = SD_OK; /* an earlier path may have run out of memory */
    SD_TRY(sd_coroutine_new(&scratch, stack_size(c), search_path, &task, &coroutine));
    return sd_resume(coroutine);
}

sd_status sd_symbolic_census(sd_arena *arena, const sd_census_task *task, sd_census **out, sd_error *err) {
    census *c;
    (void)err;
    assert(!task->goal || !task->models[SD_NEW]);
    SD_TRY(SD_NEW(arena, c, 1));
    *c = (census){.base = {.advance = advance, .reaches = reaches, .find_path = find_path}, .task = *task};
    SD_TRY(sd_defer_free(arena, &c->arena));
    SD_TRY(sd_dd_store_new(&c->arena, sd_memory_bound(task->options), &c->d));
    c->d->poll = poll;
    c->d->context = c;
    *out = &c->base;
    return sd_coroutine_new(arena, stack_size(c), take_census, c, &c->coroutine);
}
