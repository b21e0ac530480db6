#include "check/inequalities/cuts.h"

#include <assert.h>

static bool is_zero(const sd_system *system, uint32_t variable) {
    return system->variables.at[variable].value < SD_NEARLY_ZERO;
}

/* A set of places. */
typedef struct {
    sd_arena *arena;
    sd_proof_task *task;
    const sd_net *net;
    sd_ids list;
    bool *has;
} place_set;

static sd_status new_set(sd_arena *arena, sd_proof_task *task, const sd_net *net, place_set *out) {
    *out = (place_set){arena, task, .net = net};
    return SD_NEW(arena, out->has, net->places.count);
}

static sd_status include(place_set *set, uint32_t place) {
    assert(!set->has[place]);
    set->has[place] = true;
    return SD_PUSH(set->arena, set->list, place);
}

/* A place of the set that has a token after the transition, or that must have one before it; or SD_NONE. */
static uint32_t marked_after(const place_set *set, uint32_t transition) {
    const sd_transition *arcs = &set->net->transitions.at[transition];
    for (uint32_t i = 0; i < arcs->count; i++)
        if (set->has[arcs->at[i].to])
            return arcs->at[i].to;
    return SD_NONE;
}

static uint32_t marked_before(const place_set *set, uint32_t transition) {
    const sd_transition *arcs = &set->net->transitions.at[transition];
    for (uint32_t i = 0; i < arcs->count; i++)
        if (arcs->at[i].from != SD_NONE && set->has[arcs->at[i].from])
            return arcs->at[i].from;
    return SD_NONE;
}

/* ---- Exclusions ---- */

/* The slot with the most tokens on places that cannot coexist with this one, if that is more than it leaves. */
static uint32_t find_excluded_slot(const sd_system *system, const sd_net *net, uint32_t place, sd_list marked) {
    double most = 1 + SD_NEARLY_ZERO - system->variables.at[place].value, sum = 0;
    uint32_t worst = SD_NONE;
    for (uint32_t i = 0; i < marked.count; i++) {
        uint32_t slot = net->places.at[marked.at[i]].value.slot;
        sum = i && slot == net->places.at[marked.at[i - 1]].value.slot ? sum : 0;
        sum += sd_may_coexist(&net->pairs, place, marked.at[i]) ? 0 : system->variables.at[marked.at[i]].value;
        worst = sum > most ? slot : worst;
        most = SD_MAX(most, sum);
    }
    return worst;
}

sd_status sd_add_exclusions(sd_system *system, const sd_net *net, uint64_t *count) {
    SD_SCRATCH(scratch);
    sd_ids marked = {0}; /* slot by slot */
    for (uint32_t slot = 0; slot < system->task->model->slot_count && net->pairs.bits; slot++)
        for (size_t p = 0; p < net->places_of[slot].count; p++)
            if (!is_zero(system, net->places_of[slot].at[p]))
                SD_TRY(SD_PUSH(&scratch, marked, net->places_of[slot].at[p]));
    SD_TRY(sd_task_spend(system->task, marked.count * marked.count / 32));
    for (size_t i = 0; i < marked.count; i++) {
        uint32_t slot = find_excluded_slot(system, net, marked.at[i], sd_list_of(&marked));
        if (slot == SD_NONE)
            continue;
        SD_TRY(sd_add_term(system, marked.at[i], 1));
        for (size_t p = 0; p < net->places_of[slot].count; p++)
            if (!sd_may_coexist(&net->pairs, marked.at[i], net->places_of[slot].at[p]))
                SD_TRY(sd_add_term(system, net->places_of[slot].at[p], 1));
        SD_TRY(sd_end_row(system, (sd_bounds){SD_NO_LOWER_BOUND, 1}));
        ++*count;
    }
    return SD_OK;
}

/* ---- Traps ---- */

static uint32_t first_initial(const place_set *set) {
    for (size_t i = 0; i < set->list.count; i++)
        if (set->has[set->list.at[i]] && set->net->places.at[set->list.at[i]].is_initial)
            return set->list.at[i];
    return SD_NONE;
}

/* Takes places out of `has`, but not off the list, until it is the largest trap within itself. */
static sd_status shrink_to_trap(place_set *set) {
    for (bool shrank = true; shrank;) {
        size_t tested = set->list.count;
        shrank = false;
        for (size_t i = 0; i < set->list.count; i++) {
            uint32_t place = set->list.at[i];
            const sd_ids *takers = &set->net->places.at[place].takers;
            for (size_t t = 0; set->has[place] && t < takers->count; t++, tested++) {
                set->has[place] = marked_after(set, takers->at[t]) != SD_NONE;
                shrank |= !set->has[place];
            }
        }
        SD_TRY(sd_task_spend(set->task, 1 + tested / 8));
    }
    return SD_OK;
}

/* Adds places of a larger trap until the set is one. */
static sd_status grow_to_trap(place_set *set, const place_set *within) {
    for (size_t i = 0; i < set->list.count; i++) {
        const sd_ids *takers = &set->net->places.at[set->list.at[i]].takers;
        for (size_t t = 0; t < takers->count; t++)
            if (marked_after(set, takers->at[t]) == SD_NONE)
                SD_TRY(include(set, marked_after(within, takers->at[t])));
    }
    return SD_OK;
}

/* The fewer places a trap has, the more it says. */
static sd_status minimise(place_set *trap) {
    for (size_t i = trap->list.count; i-- > 0;) {
        size_t kept = 0, earlier = 0;
        trap->has[trap->list.at[i]] = false;
        SD_TRY(shrink_to_trap(trap));
        bool is_smaller = first_initial(trap) != SD_NONE;
        for (size_t p = 0; p < trap->list.count; p++) {
            trap->has[trap->list.at[p]] |= !is_smaller;
            earlier += p < i && trap->has[trap->list.at[p]];
            if (trap->has[trap->list.at[p]])
                trap->list.at[kept++] = trap->list.at[p];
        }
        trap->list.count = kept;
        i = earlier;
    }
    return SD_OK;
}

sd_status sd_add_trap(sd_system *system, const sd_net *net, bool *found) {
    SD_SCRATCH(scratch);
    place_set empty, trap;
    SD_TRY(new_set(&scratch, system->task, net, &empty));
    SD_TRY(new_set(&scratch, system->task, net, &trap));
    for (uint32_t place = 0; place < net->places.count; place++)
        if (is_zero(system, place))
            SD_TRY(include(&empty, place));
    SD_TRY(shrink_to_trap(&empty));
    uint32_t initial = first_initial(&empty);
    *found = initial != SD_NONE;
    if (!*found)
        return SD_OK;
    SD_TRY(include(&trap, initial));
    SD_TRY(grow_to_trap(&trap, &empty));
    SD_TRY(minimise(&trap));
    for (size_t i = 0; i < trap.list.count; i++)
        SD_TRY(sd_add_term(system, trap.list.at[i], 1));
    return sd_end_row(system, (sd_bounds){1, SD_NO_UPPER_BOUND});
}

/* ---- Connectedness ---- */

/* Leaves in `counted` the transitions that can never be enabled, however often and in whatever order the others are
 * taken, and in `unreached` the places that never get a token. */
static sd_status find_unreached(sd_ids *counted, place_set *unreached) {
    const sd_net *net = unreached->net;
    for (uint32_t place = 0; place < net->places.count; place++)
        unreached->has[place] = !net->places.at[place].is_initial;
    for (size_t before = SIZE_MAX; counted->count < before;) {
        before = counted->count;
        counted->count = 0;
        for (size_t i = 0; i < before; i++) {
            const sd_transition *arcs = &net->transitions.at[counted->at[i]];
            bool is_enabled = marked_before(unreached, counted->at[i]) == SD_NONE;
            for (uint32_t a = 0; is_enabled && a < arcs->count; a++)
                unreached->has[arcs->at[a].to] = false;
            if (!is_enabled)
                counted->at[counted->count++] = counted->at[i];
        }
        SD_TRY(sd_task_spend(unreached->task, 1 + before / 8));
    }
    return SD_OK;
}

/* A variable for the sum of some counts. */
static sd_status add_sum(sd_system *system, const sd_net *net, sd_ids *transitions, uint32_t *out) {
    sd_ids_sort_distinct(transitions);
    SD_TRY(sd_add_variable(system, (sd_bounds){0, SD_NO_UPPER_BOUND}, false, out));
    SD_TRY(sd_add_term(system, *out, -1));
    for (size_t i = 0; i < transitions->count; i++)
        SD_TRY(sd_add_term(system, sd_count_variable(net, transitions->at[i]), 1));
    return sd_end_row(system, (sd_bounds){0, 0});
}

sd_status sd_add_connection(sd_system *system, const sd_net *net, uint32_t *needing, uint32_t *entering) {
    SD_SCRATCH(scratch);
    sd_ids counted = {0}, readers = {0}, givers = {0};
    place_set unreached, set;
    *needing = *entering = SD_NONE;
    SD_TRY(new_set(&scratch, system->task, net, &unreached));
    SD_TRY(new_set(&scratch, system->task, net, &set));
    for (uint32_t t = 0; t < net->transitions.count; t++)
        if (!is_zero(system, sd_count_variable(net, t)))
            SD_TRY(SD_PUSH(&scratch, counted, t));
    SD_TRY(find_unreached(&counted, &unreached));
    if (!counted.count)
        return SD_OK;
    SD_TRY(include(&set, marked_before(&unreached, *counted.at)));
    for (size_t i = 0; i < set.list.count; i++) {
        const sd_ids *all = &net->places.at[set.list.at[i]].givers;
        for (size_t t = 0; t < all->count; t++)
            if (!is_zero(system, sd_count_variable(net, all->at[t])) && marked_before(&set, all->at[t]) == SD_NONE)
                SD_TRY(include(&set, marked_before(&unreached, all->at[t])));
    }
    for (size_t i = 0; i < set.list.count; i++) {
        const sd_place *place = &net->places.at[set.list.at[i]];
        SD_TRY(sd_ids_append(&scratch, &readers, sd_list_of(&place->readers)));
        for (size_t t = 0; t < place->givers.count; t++)
            if (marked_before(&set, place->givers.at[t]) == SD_NONE)
                SD_TRY(SD_PUSH(&scratch, givers, place->givers.at[t]));
    }
    SD_TRY(add_sum(system, net, &readers, needing));
    return add_sum(system, net, &givers, entering);
}
