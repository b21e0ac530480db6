#include "check/flow/abstraction.h"

#include <assert.h>

enum { STEPS_OF_A_STATE = 4 };

/* Only one search runs on it at a time, so what a stepper would hold is its own. */
static sd_abstraction *abstraction_of(const sd_stepper *stepper) {
    return (sd_abstraction *)stepper->model;
}

static bool tells_repeats_apart(const sd_abstraction *a) {
    return a->task->problem->formula.has_next;
}

static bool is_failure(const sd_abstraction *a, const sd_move *move) {
    return move->fails && a->task->problem->property.kind == SD_ASSERTS;
}

sd_status sd_abstract_label(sd_abstraction *a, uint32_t label, uint32_t *out) {
    const sd_problem *problem = a->task->problem;
    const char *text;
    *out = 0;
    if (!a->sees_every_step)
        return SD_OK;
    SD_TRY(sd_ids_cover(a->arena, &a->labels, label));
    if (a->labels.at[label] == SD_NONE) {
        SD_TRY(sd_label_text(problem->model, label, &text));
        a->labels.at[label] = (uint32_t)__builtin_ffsll((long long)sd_atoms_naming(problem, text));
    }
    *out = a->labels.at[label];
    return SD_OK;
}

/* Gives the original's state the tracked values. */
static const int32_t *expand(sd_abstraction *a, const int32_t *state) {
    for (uint32_t i = 0; i < a->tracked.count; i++)
        a->state[a->tracked.at[i]] = state[SD_FIRST_TRACKED + i];
    return a->state;
}

/* ---- Summaries ---- */

static bool are_alike(const sd_moves *moves, const sd_move *x, const sd_move *y) {
    return x->label == y->label && x->fails == y->fails && x->write_count == y->write_count &&
           (!x->write_count ||
            memcmp(sd_writes_of(moves, x), sd_writes_of(moves, y), x->write_count * sizeof(sd_write)) == 0);
}

/* Adds what is left of a move to the last summary. No run of the original writes a value outside a range. */
static sd_status add_projection(sd_abstraction *a, const sd_move *move, sd_group_summary *summary) {
    sd_moves *moves = &a->moves;
    const sd_write *writes = sd_writes_of(&a->cases.moves, move);
    sd_move own = {.rule = summary->group, .first_write = (uint32_t)moves->writes.count, .fails = is_failure(a, move)};
    bool is_dropped = false;
    SD_TRY(sd_abstract_label(a, move->label, &own.label));
    for (const sd_write *write = writes; write < writes + move->write_count; write++) {
        if (!a->is_tracked[write->slot])
            continue;
        is_dropped |= a->ranges->of[write->slot].count && sd_find_place(a->ranges, *write) == SD_NONE;
        SD_TRY(SD_PUSH(a->arena, moves->writes, (sd_write){a->positions[write->slot], write->value}));
        own.write_count++;
    }
    SD_TRY(sd_task_spend(a->task, summary->move_count / 16));
    for (uint32_t m = 0; m < summary->move_count && !is_dropped; m++)
        is_dropped = are_alike(moves, &moves->moves.at[summary->first_move + m], &own);
    if (is_dropped) {
        moves->writes.count = own.first_write;
        return SD_OK;
    }
    summary->move_count++;
    return SD_PUSH(a->arena, moves->moves, own);
}

static sd_status summarise(sd_abstraction *a, uint32_t group) {
    SD_TRY(sd_cases_of_group(a->evaluator, group, a->is_tracked, a->state, &a->cases));
    if (a->cases.is_coarse && a->is_noticed[group]) {
        a->needed = a->cases.obstacle;
        return SD_NEEDS_VALUE;
    }
    sd_group_summary summary = {group, (uint32_t)a->moves.moves.count, 0, sd_outcomes_of(&a->cases)};
    for (size_t m = 0; a->is_noticed[group] && m < a->cases.moves.moves.count; m++)
        SD_TRY(add_projection(a, &a->cases.moves.moves.at[m], &summary));
    return SD_PUSH(a->arena, a->summaries, summary);
}

/* Adds the groups' summaries for the expanded state to `found`. */
static sd_status find_summaries(sd_abstraction *a, const sd_ids *groups) {
    for (size_t i = 0; i < groups->count; i++) {
        sd_list reads = a->task->groups->at[groups->at[i]].reads;
        uint32_t id;
        a->key.count = 0;
        SD_TRY(SD_RESERVE(a->arena, a->key, 1 + reads.count));
        a->key.at[a->key.count++] = groups->at[i];
        for (uint32_t r = 0; r < reads.count; r++)
            if (a->is_tracked[reads.at[r]])
                a->key.at[a->key.count++] = (uint32_t)a->state[reads.at[r]];
        SD_TRY(sd_task_spend(a->task, reads.count / 32));
        SD_TRY(sd_intern(&a->keys, a->key.at, a->key.count * sizeof *a->key.at, &id));
        if (id == a->summaries.count)
            SD_TRY(summarise(a, groups->at[i]));
        SD_TRY(SD_PUSH(a->arena, a->found, id));
    }
    return SD_OK;
}

/* ---- Moves ---- */

/* Ends a move whose writes begin at its `first_write`. */
static sd_status end_move(const sd_abstraction *a, sd_move move, sd_moves *out) {
    if (tells_repeats_apart(a))
        SD_TRY(SD_PUSH(out->arena, out->writes, (sd_write){SD_LAST_LABEL, (int32_t)move.label}));
    move.write_count = (uint32_t)out->writes.count - move.first_write;
    return SD_PUSH(out->arena, out->moves, move);
}

static sd_status add_prefix_move(sd_abstraction *a, uint32_t step, sd_moves *out) {
    const int32_t *target = a->task->prefix.states.at + (size_t)(step + 1) * a->task->model->slot_count;
    sd_move move = {.rule = SD_PREFIX_RULE};
    SD_TRY(sd_abstract_label(a, a->task->prefix.labels.at[step], &move.label));
    SD_TRY(SD_PUSH(out->arena, out->writes, (sd_write){SD_PHASE, (int32_t)step + 1}));
    for (uint32_t i = 0; i < a->tracked.count; i++)
        SD_TRY(SD_PUSH(out->arena, out->writes, (sd_write){SD_FIRST_TRACKED + i, target[a->tracked.at[i]]}));
    return end_move(a, move, out);
}

/* A move that changes nothing is left out if the property cannot notice it. The first that it can stands for all. */
static sd_status add_moves_of(sd_abstraction *a, const sd_group_summary *summary, const int32_t *state, bool *has_loop,
                              sd_moves *out) {
    for (uint32_t m = 0; m < summary->move_count; m++) {
        sd_move move = a->moves.moves.at[summary->first_move + m];
        const sd_write *writes = sd_writes_of(&a->moves, &move);
        move.first_write = (uint32_t)out->writes.count;
        for (const sd_write *write = writes; write < writes + move.write_count; write++)
            if (state[write->slot] != write->value)
                SD_TRY(SD_PUSH(out->arena, out->writes, *write));
        bool is_loop = move.first_write == out->writes.count && !move.label && !move.fails;
        if (!is_loop || !*has_loop)
            SD_TRY(end_move(a, move, out));
        *has_loop |= is_loop;
    }
    return SD_OK;
}

static sd_status moves(sd_stepper *stepper, const int32_t *state, sd_moves *out, sd_error *err) {
    (void)err;
    sd_abstraction *a = abstraction_of(stepper);
    const sd_group *groups = a->task->groups->at;
    out->moves.count = out->writes.count = a->found.count = 0;
    if (state[SD_PHASE] == SD_STOPPED)
        return SD_OK;
    if ((size_t)state[SD_PHASE] < a->task->prefix.labels.count)
        return add_prefix_move(a, (uint32_t)state[SD_PHASE], out);
    expand(a, state);
    SD_TRY(find_summaries(a, &a->unindexed));
    for (const uint32_t *slot = a->tracked.at; slot != a->tracked.at + a->tracked.count; slot++) {
        uint32_t place = sd_find_place(a->ranges, (sd_write){*slot, a->state[*slot]});
        if (place != SD_NONE)
            SD_TRY(find_summaries(a, &a->by_place[place]));
    }
    int64_t active = -1, idle = -1; /* the highest priorities at which a group surely is, and may be */
    for (size_t i = 0; i < a->found.count; i++) {
        const sd_group_summary *summary = &a->summaries.at[a->found.at[i]];
        active = summary->outcomes & SD_MAY_BE_INACTIVE ? active : SD_MAX(active, groups[summary->group].priority);
        idle = summary->outcomes & SD_MAY_IDLE ? SD_MAX(idle, groups[summary->group].priority) : idle;
    }
    bool has_loop = !a->sees_every_step;
    for (size_t i = 0; i < a->found.count; i++)
        if (groups[a->summaries.at[a->found.at[i]].group].priority >= active)
            SD_TRY(add_moves_of(a, &a->summaries.at[a->found.at[i]], state, &has_loop, out));
    if (tells_repeats_apart(a) && idle >= active) {
        sd_move stop = {(uint32_t)state[SD_LAST_LABEL], .rule = SD_STOP_RULE,
                        .first_write = (uint32_t)out->writes.count};
        SD_TRY(SD_PUSH(out->arena, out->writes, (sd_write){SD_PHASE, SD_STOPPED}));
        SD_TRY(end_move(a, stop, out));
    }
    return sd_task_spend(a->task, STEPS_OF_A_STATE + (a->tracked.count + 2 * a->found.count) / 4 +
                                      out->moves.count * (1 + a->tracked.count / 32));
}

/* ---- The rest of the model ---- */

static sd_status new_stepper(const sd_model *model, sd_arena *arena, sd_stepper **out) {
    SD_TRY(SD_NEW(arena, *out, 1));
    (*out)->model = model;
    return SD_OK;
}

static sd_status evaluate(sd_stepper *stepper, const sd_atom *atom, const int32_t *state, int32_t *out, sd_error *err) {
    sd_abstraction *a = abstraction_of(stepper);
    bool holds;
    SD_TRY(a->goal ? sd_predicate_holds(a->original, a->goal, expand(a, state), &holds)
                   : sd_condition_holds(a->original, atom, expand(a, state), &holds, err));
    *out = holds;
    return SD_OK;
}

static const char *label(const sd_model *model, uint32_t id) {
    return id ? ((const sd_abstraction *)model)->task->problem->atoms[id - 1].event : "";
}

static const sd_model_ops operations = {
    .new_stepper = new_stepper, .moves = moves, .evaluate = evaluate, .label = label};

/* ---- The groups that matter ---- */

static sd_status is_noticed(sd_abstraction *a, uint32_t group, bool *out) {
    const sd_moves *all = &a->ranges->cases[group].moves;
    *out = a->sees_every_step;
    for (size_t w = 0; w < all->writes.count && !*out; w++)
        *out = a->is_tracked[all->writes.at[w].slot];
    for (size_t m = 0; m < all->moves.count && !*out; m++)
        *out = is_failure(a, &all->moves.at[m]);
    return sd_task_spend(a->task, (all->writes.count + all->moves.count) / 32);
}

/* The value that a case gives a slot, as a place; SD_NONE if it gives none. */
static uint32_t place_in(const sd_abstraction *a, const sd_cases *cases, const sd_case *one, uint32_t slot) {
    for (uint32_t r = 0; r < one->read_count; r++)
        if (sd_reads_of(cases, one)[r].slot == slot)
            return sd_find_place(a->ranges, sd_reads_of(cases, one)[r]);
    return SD_NONE;
}

/* Lists in `key` the places of a slot at which a group may be active. They include SD_NONE if it is at any. */
static sd_status find_places(sd_abstraction *a, const sd_cases *cases, uint32_t slot) {
    a->key.count = 0;
    for (const sd_case *one = cases->cases.at; one < cases->cases.at + cases->cases.count; one++)
        if (one->outcomes != SD_MAY_BE_INACTIVE)
            SD_TRY(SD_PUSH(a->arena, a->key, place_in(a, cases, one, slot)));
    sd_ids_sort_distinct(&a->key);
    return sd_task_spend(a->task, cases->cases.count / 4);
}

static sd_status index_group(sd_abstraction *a, uint32_t group) {
    const sd_cases *cases = &a->ranges->cases[group];
    const sd_case *first = cases->cases.at, *end = first + cases->cases.count;
    while (first < end && first->outcomes == SD_MAY_BE_INACTIVE)
        first++;
    if (first == end)
        return SD_OK;
    for (uint32_t r = 0; r < first->read_count; r++) {
        uint32_t slot = sd_reads_of(cases, first)[r].slot;
        if (!a->is_tracked[slot])
            continue;
        SD_TRY(find_places(a, cases, slot));
        if (a->key.at[a->key.count - 1] == SD_NONE)
            continue;
        for (size_t i = 0; i < a->key.count; i++)
            SD_TRY(SD_PUSH(a->arena, a->by_place[a->key.at[i]], group));
        return SD_OK;
    }
    return SD_PUSH(a->arena, a->unindexed, group);
}

static sd_status index_groups(sd_abstraction *a) {
    const sd_groups *groups = a->task->groups;
    uint32_t lowest = UINT32_MAX;
    for (uint32_t group = 0; group < groups->count; group++) {
        SD_TRY(is_noticed(a, group, &a->is_noticed[group]));
        lowest = a->is_noticed[group] ? SD_MIN(lowest, groups->at[group].priority) : lowest;
    }
    for (uint32_t group = 0; group < groups->count; group++)
        if (a->is_noticed[group] || groups->at[group].priority > lowest)
            SD_TRY(index_group(a, group));
    return sd_task_spend(a->task, (groups->count + a->task->model->slot_count) / 8);
}

sd_status sd_abstraction_new(sd_arena *arena, sd_evaluator *evaluator, const sd_ranges *ranges,
                             const sd_predicate *goal, sd_list tracked, sd_abstraction **out) {
    sd_proof_task *task = evaluator->task;
    const sd_model *model = task->model;
    int32_t *initial;
    SD_TRY(SD_NEW(arena, initial, SD_FIRST_TRACKED + tracked.count));
    SD_TRY(SD_NEW(arena, *out, 1));
    sd_abstraction *a = *out;
    *a =
        (sd_abstraction){{&operations, model->name, .slot_count = SD_FIRST_TRACKED + tracked.count, .initial = initial},
                         arena,
                         task,
                         ranges,
                         evaluator,
                         goal,
                         .tracked = tracked};
    a->keys.arena = a->moves.arena = a->cases.moves.arena = arena;
    a->sees_every_step = tells_repeats_apart(a);
    for (uint32_t atom = 0; atom < task->problem->atom_count; atom++)
        a->sees_every_step |= task->problem->atoms[atom].event != NULL;
    SD_TRY(SD_NEW(arena, a->is_tracked, model->slot_count));
    SD_TRY(SD_NEW(arena, a->positions, model->slot_count));
    SD_TRY(SD_NEW(arena, a->state, model->slot_count));
    SD_TRY(SD_NEW(arena, a->is_noticed, task->groups->count));
    SD_TRY(SD_NEW(arena, a->by_place, sd_interner_count(&ranges->places)));
    SD_TRY(model->ops->new_stepper(model, arena, &a->original));
    memcpy(a->state, task->start, model->slot_count * sizeof *a->state);
    for (uint32_t i = 0; i < tracked.count; i++) {
        assert(!a->is_tracked[tracked.at[i]]);
        a->is_tracked[tracked.at[i]] = true;
        a->positions[tracked.at[i]] = SD_FIRST_TRACKED + i;
        initial[SD_FIRST_TRACKED + i] = model->initial[tracked.at[i]];
    }
    evaluator->is_tracked = a->is_tracked;
    return index_groups(a);
}
