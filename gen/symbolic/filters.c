#include "gen/symbolic/filters.h"

sd_status sd_states_where(sd_relations *r, const sd_atom *condition, sd_dd states, sd_dd *holds, sd_dd *errors) {
    sd_dd_store *d = r->d;
    *holds = *errors = SD_DD_EMPTY;
    if (!condition)
        return d->status;
    sd_list reads = {condition->reads, condition->read_count};
    sd_dd left = sd_dd_project(d, states, sd_pattern_of(r->layout, reads, r->state));
    SD_DD_HOLD(d, states);
    SD_DD_HOLD(d, left);
    sd_dd true_in = SD_DD_EMPTY, fails_in = SD_DD_EMPTY;
    SD_DD_HOLD(d, true_in);
    SD_DD_HOLD(d, fails_in);
    while (left != SD_DD_EMPTY && d->status == SD_OK) {
        bool is_true;
        sd_take_least(r->layout, left, r->state);
        sd_dd read = sd_pattern_of(r->layout, reads, r->state);
        sd_status status = sd_condition_holds(r->stepper, condition, r->state, &is_true, r->err);
        if (status == SD_RUN_ERROR)
            fails_in = sd_dd_union(d, fails_in, read);
        else if (status != SD_OK)
            return status;
        else if (is_true)
            true_in = sd_dd_union(d, true_in, read);
        left = sd_dd_minus(d, left, read);
        sd_dd_collect_if_due(d);
    }
    *holds = sd_dd_select(d, states, true_in);
    *errors = sd_dd_select(d, states, fails_in);
    return d->status;
}

static bool does_not_terminate(const sd_move_kind *kind) {
    return !kind->terminates;
}

static bool fails(const sd_move_kind *kind) {
    return kind->fails;
}

static sd_dd moves_that(const sd_relations *r, uint32_t priority, bool (*is_wanted)(const sd_move_kind *)) {
    sd_dd relation = SD_DD_EMPTY;
    for (size_t kind = 0; kind < r->by_kind.count; kind++)
        if (sd_priority_of_kind(r, kind) == priority && is_wanted(sd_kind_at(r, kind)))
            relation = sd_dd_union(r->d, relation, r->by_kind.at[kind]);
    sd_dd_spend(r->d, r->by_kind.count);
    return relation;
}

static sd_dd stuck_states(const sd_relations *r, sd_dd states) {
    sd_dd stuck = SD_DD_EMPTY;
    for (uint32_t priority = r->priority_count; priority--;) {
        states = sd_dd_exclude(r->d, states, sd_relation_of(r, priority));
        stuck = sd_dd_union(r->d, stuck, sd_dd_select(r->d, states, r->idle.at[priority]));
        states = sd_dd_exclude(r->d, states, r->idle.at[priority]);
    }
    return sd_dd_union(r->d, stuck, states);
}

sd_status sd_deadlock_states(sd_relations *r, sd_dd states, sd_dd *out) {
    sd_dd_store *d = r->d;
    sd_dd stuck = sd_dd_minus(d, stuck_states(r, states), sd_error_states(r, states)), ends, errors;
    SD_DD_HOLD(d, stuck);
    if (r->has_terminating && stuck != SD_DD_EMPTY) {
        sd_dd entered = sd_set_of_state(r->layout, r->model->initial);
        for (uint32_t priority = 0; priority < r->priority_count; priority++) {
            sd_dd sources = sd_not_preempted(r, priority, states);
            entered =
                sd_dd_union(d, entered, sd_dd_image(d, sources, moves_that(r, priority, does_not_terminate), NULL));
        }
        stuck = sd_dd_intersect(d, stuck, entered);
    }
    SD_TRY(sd_states_where(r, r->model->valid_end, stuck, &ends, &errors));
    return sd_dd_assign(d, out, sd_dd_minus(d, stuck, ends));
}

sd_dd sd_failure_states(const sd_relations *r, sd_dd states) {
    sd_dd found = SD_DD_EMPTY;
    for (uint32_t priority = 0; priority < r->priority_count; priority++) {
        sd_dd matching = sd_dd_select(r->d, states, moves_that(r, priority, fails));
        found = sd_dd_union(r->d, found, sd_not_preempted(r, priority, matching));
    }
    return sd_dd_minus(r->d, found, sd_error_states(r, states));
}

sd_dd sd_error_states(const sd_relations *r, sd_dd states) {
    sd_dd found = SD_DD_EMPTY;
    for (uint32_t priority = 0; priority < r->priority_count && r->has_errors; priority++) {
        sd_dd matching = sd_dd_select(r->d, states, r->errors.at[priority]);
        found = sd_dd_union(r->d, found, sd_not_preempted(r, priority, matching));
    }
    return found;
}
