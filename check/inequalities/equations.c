#include "check/inequalities/equations.h"

#include <assert.h>

static const sd_bounds ZERO = {0, 0}, ZERO_OR_ONE = {0, 1}, NOT_NEGATIVE = {0, SD_NO_UPPER_BOUND};

/* ---- Flow ---- */

static const sd_net_arc *arc_of(const sd_net *net, uint32_t transition, uint32_t slot) {
    const sd_transition *arcs = &net->transitions.at[transition];
    return bsearch(&slot, arcs->at, arcs->count, sizeof *arcs->at, sd_ids_order);
}

/* Adds the counts of the transitions that write a place's value without reading the slot. */
static sd_status add_overwrites(sd_system *system, const sd_net *net, const sd_place *place) {
    for (size_t i = 0; i < place->givers.count; i++)
        if (arc_of(net, place->givers.at[i], place->value.slot)->from == SD_NONE)
            SD_TRY(sd_add_term(system, sd_count_variable(net, place->givers.at[i]), 1));
    return SD_OK;
}

/* What a place has at the end is what it had, and was given, less what was taken. A transition that does not read the
 * slot takes the token from wherever it lies, so each place has a variable for how often that was there. */
static sd_status add_slot(sd_system *system, const sd_net *net, const sd_ids *places) {
    uint32_t first_lost = (uint32_t)system->variables.count, lost;
    for (size_t p = 0; p < places->count; p++)
        SD_TRY(add_overwrites(system, net, &net->places.at[places->at[p]]));
    bool is_overwritten = system->terms.count > system->used_terms;
    for (size_t p = 0; p < places->count && is_overwritten; p++) {
        SD_TRY(sd_add_variable(system, net->places.at[places->at[p]].is_escape ? ZERO : NOT_NEGATIVE, false, &lost));
        SD_TRY(sd_add_term(system, lost, -1));
    }
    if (is_overwritten)
        SD_TRY(sd_end_row(system, ZERO));
    for (uint32_t p = 0; p < places->count; p++) {
        const sd_place *place = &net->places.at[places->at[p]];
        SD_TRY(sd_add_term(system, places->at[p], 1));
        if (is_overwritten)
            SD_TRY(sd_add_term(system, first_lost + p, 1));
        for (size_t i = 0; i < place->givers.count; i++)
            SD_TRY(sd_add_term(system, sd_count_variable(net, place->givers.at[i]), -1));
        for (size_t i = 0; i < place->readers.count; i++)
            if (arc_of(net, place->readers.at[i], place->value.slot)->to != places->at[p])
                SD_TRY(sd_add_term(system, sd_count_variable(net, place->readers.at[i]), 1));
        SD_TRY(sd_end_row(system, (sd_bounds){place->is_initial, place->is_initial}));
    }
    return SD_OK;
}

static bool escapes(const sd_net *net, const sd_transition *transition) {
    bool does = false;
    for (uint32_t i = 0; i < transition->count; i++)
        does |= net->places.at[transition->at[i].to].is_escape;
    return does;
}

sd_status sd_add_flow_equations(sd_system *system, const sd_net *net) {
    uint32_t variable;
    assert(!system->variables.count);
    for (uint32_t p = 0; p < net->places.count; p++) {
        bool may_have_token = net->places_of[net->places.at[p].value.slot].count && sd_may_coexist(&net->pairs, p, p);
        SD_TRY(sd_add_variable(system, may_have_token ? ZERO_OR_ONE : ZERO, false, &variable));
    }
    for (size_t t = 0; t < net->transitions.count; t++) {
        SD_TRY(sd_add_variable(system, NOT_NEGATIVE, true, &variable));
        if (escapes(net, &net->transitions.at[t]))
            SD_TRY(sd_add_term(system, variable, 1));
    }
    SD_TRY(sd_end_row(system, ZERO_OR_ONE));
    for (uint32_t slot = 0; slot < system->task->model->slot_count; slot++)
        SD_TRY(add_slot(system, net, &net->places_of[slot]));
    return SD_OK;
}

/* ---- Indicators: variables that can be 1 only if something holds at the end ---- */

/* That at least so many of these indicators are 1. */
static sd_status indicate_count(sd_system *system, sd_list parts, uint32_t needed, uint32_t *out) {
    if (parts.count == 1 && needed == 1) {
        *out = *parts.at;
        return SD_OK;
    }
    SD_TRY(sd_add_variable(system, ZERO_OR_ONE, false, out));
    bool needs_all = needed == parts.count; /* a row for each leaves the reals less room than their sum would */
    for (uint32_t i = 0; i < parts.count; i++) {
        SD_TRY(sd_add_term(system, parts.at[i], 1));
        if (!needs_all)
            continue;
        SD_TRY(sd_add_term(system, *out, -1));
        SD_TRY(sd_end_row(system, NOT_NEGATIVE));
    }
    if (needs_all)
        return SD_OK;
    SD_TRY(sd_add_term(system, *out, -(int32_t)needed));
    return sd_end_row(system, NOT_NEGATIVE);
}

/* Appends an indicator of the case. */
static sd_status indicate_case(sd_arena *arena, sd_system *system, const sd_net *net, const sd_cases *cases,
                               const sd_case *one, sd_ids *out) {
    SD_SCRATCH(scratch);
    sd_ids places = {0};
    uint32_t indicator;
    for (uint32_t r = 0; r < one->read_count; r++)
        SD_TRY(SD_PUSH(&scratch, places, sd_find_place(net->ranges, sd_reads_of(cases, one)[r])));
    SD_TRY(indicate_count(system, sd_list_of(&places), one->read_count, &indicator));
    return SD_PUSH(arena, *out, indicator);
}

static sd_status indicate(sd_system *system, const sd_net *net, const sd_predicate *predicate, uint32_t *out) {
    SD_SCRATCH(scratch);
    sd_cases cases = {.moves.arena = &scratch};
    sd_ids parts = {0};
    if (predicate->atom)
        SD_TRY(sd_cases_of_atom(net->ranges->evaluator, predicate->atom, &cases));
    for (size_t c = 0; c < cases.cases.count; c++)
        if (cases.cases.at[c].outcomes & (predicate->wanted ? SD_MAY_MOVE : SD_MAY_BE_INACTIVE))
            SD_TRY(indicate_case(&scratch, system, net, &cases, &cases.cases.at[c], &parts));
    for (uint32_t i = 0; i < predicate->part_count; i++) {
        SD_TRY(indicate(system, net, &predicate->parts[i], out));
        SD_TRY(SD_PUSH(&scratch, parts, *out));
    }
    return indicate_count(system, sd_list_of(&parts), predicate->atom ? 1 : predicate->needed, out);
}

static bool may_fail(const sd_cases *cases, const sd_case *one) {
    bool fails = false;
    for (uint32_t m = 0; m < one->move_count; m++)
        fails |= sd_moves_of(cases, one)[m].fails;
    return fails;
}

static bool may_idle(const sd_cases *cases, const sd_case *one) {
    (void)cases;
    return one->outcomes & SD_MAY_IDLE;
}

/* That some group, of at least this priority, is in a case that passes a test. */
static sd_status indicate_some(sd_system *system, const sd_net *net, uint32_t priority,
                               bool (*test)(const sd_cases *, const sd_case *), uint32_t *out) {
    SD_SCRATCH(scratch);
    const sd_groups *groups = system->task->groups;
    sd_ids parts = {0};
    for (uint32_t group = 0; group < groups->count; group++) {
        const sd_cases *cases = &net->ranges->cases[group];
        for (size_t c = 0; c < cases->cases.count && groups->at[group].priority >= priority; c++)
            if (test(cases, &cases->cases.at[c]))
                SD_TRY(indicate_case(&scratch, system, net, cases, &cases->cases.at[c], &parts));
    }
    return indicate_count(system, sd_list_of(&parts), 1, out);
}

static sd_status require(sd_system *system, uint32_t indicator) {
    SD_TRY(sd_add_term(system, indicator, 1));
    return sd_end_row(system, (sd_bounds){1, 1});
}

/* ---- Deadlock ---- */

static bool surely_moves(const sd_case *one) {
    return !(one->outcomes & (SD_MAY_BE_INACTIVE | SD_MAY_IDLE));
}

/* Whether two cases differ only in the value of their last slot. */
static bool are_siblings(const sd_cases *cases, const sd_case *a, const sd_case *b) {
    const sd_write *x = sd_reads_of(cases, a), *y = sd_reads_of(cases, b);
    return a->read_count && a->read_count == b->read_count && !memcmp(x, y, (a->read_count - 1) * sizeof *x) &&
           x[a->read_count - 1].slot == y[a->read_count - 1].slot;
}

/* Adds the places of a case's last slot that cannot have a token together with all its other places. */
static sd_status add_excluded(sd_arena *arena, const sd_net *net, sd_list others, uint32_t slot, sd_ids *out) {
    for (size_t p = 0; p < net->places_of[slot].count; p++) {
        uint32_t place = net->places_of[slot].at[p], i = 0;
        while (i < others.count && sd_may_coexist(&net->pairs, others.at[i], place))
            i++;
        if (i < others.count)
            SD_TRY(SD_PUSH(arena, *out, place));
    }
    return SD_OK;
}

/* Of siblings in which the group surely moves, none has a token on all its places, unless `excuse` is 1. They share a
 * row, since their last slot has only one token. The more of its places the row has, the less room the reals get. */
static sd_status forbid_siblings(sd_system *system, const sd_net *net, const sd_cases *cases, const sd_case *first,
                                 const sd_case *end, uint32_t excuse) {
    SD_SCRATCH(scratch);
    sd_ids places = {0}, last = {0};
    uint32_t count = first->read_count;
    for (uint32_t r = 0; r + 1 < count; r++)
        SD_TRY(SD_PUSH(&scratch, places, sd_find_place(net->ranges, sd_reads_of(cases, first)[r])));
    for (const sd_case *one = first; one < end && count; one++)
        if (surely_moves(one))
            SD_TRY(SD_PUSH(&scratch, last, sd_find_place(net->ranges, sd_reads_of(cases, one)[count - 1])));
    if (count)
        SD_TRY(add_excluded(&scratch, net, sd_list_of(&places), sd_reads_of(cases, first)[count - 1].slot, &last));
    sd_ids_sort_distinct(&last);
    SD_TRY(sd_ids_append(&scratch, &places, sd_list_of(&last)));
    for (size_t i = 0; i < places.count; i++)
        SD_TRY(sd_add_term(system, places.at[i], 1));
    SD_TRY(sd_add_term(system, excuse, -1));
    return sd_end_row(system, (sd_bounds){SD_NO_LOWER_BOUND, (int32_t)count - 1});
}

static sd_status forbid_moves(sd_system *system, const sd_net *net, const sd_cases *cases, uint32_t excuse) {
    const sd_case *end = cases->cases.at + cases->cases.count;
    for (const sd_case *one = cases->cases.at, *next; one < end; one = next) {
        next = one + 1;
        if (!surely_moves(one))
            continue;
        while (next < end && are_siblings(cases, one, next))
            next++;
        SD_TRY(forbid_siblings(system, net, cases, one, next, excuse));
    }
    return SD_OK;
}

/* A group's move is no way out while one of a higher priority is active without a move. */
static sd_status add_deadlock(sd_system *system, const sd_net *net) {
    SD_SCRATCH(scratch);
    const sd_proof_task *task = system->task;
    sd_ids excuses = {0}; /* by priority */
    sd_predicate no_valid_end;
    uint32_t indicator;
    for (uint32_t group = 0; group < task->groups->count; group++) {
        uint32_t priority = task->groups->at[group].priority;
        SD_TRY(sd_ids_cover(&scratch, &excuses, priority));
        if (excuses.at[priority] == SD_NONE)
            SD_TRY(indicate_some(system, net, priority + 1, may_idle, &excuses.at[priority]));
        SD_TRY(forbid_moves(system, net, &net->ranges->cases[group], excuses.at[priority]));
    }
    if (task->model->valid_end)
        SD_TRY(sd_predicate_new(&scratch, task->model, task->model->valid_end, false, &no_valid_end, task->err));
    SD_TRY(indicate(system, net, task->model->valid_end ? &no_valid_end : &(sd_predicate){0}, &indicator));
    return require(system, indicator);
}

sd_status sd_add_goal(sd_system *system, const sd_net *net) {
    const sd_proof_task *task = system->task;
    uint32_t indicator;
    if (task->problem->property.kind == SD_DEADLOCK_FREE)
        return add_deadlock(system, net);
    SD_TRY(task->goal ? indicate(system, net, task->goal, &indicator)
                      : indicate_some(system, net, 0, may_fail, &indicator));
    return require(system, indicator);
}
