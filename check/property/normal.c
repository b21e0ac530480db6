/* The subset construction, over a specification that is itself explored only as far as the sets need. */
#include "check/property/normal.h"

#include "base/ids.h"
#include "base/intern.h"
#include "check/property/product.h"

#include <string.h>

enum { TAU = 0 }; /* the first event */

typedef struct {
    uint32_t event, target;
} edge;

typedef struct {
    size_t first_edge;
    uint32_t edge_count; /* sorted by event */
    bool expanded, gathered;
    uint32_t waiting; /* internal steps into it that are yet to be peeled off */
} spec_state;

struct sd_normal {
    sd_arena *arena;
    sd_error *err;
    const sd_model *model;
    const uint64_t *max_states, *max_memory;
    sd_stepper *stepper;
    sd_moves moves;
    int32_t *source, *target;

    sd_interner events;
    sd_state_set vectors;
    SD_VEC(spec_state) states;
    SD_VEC(edge) edges;

    sd_interner sets; /* sorted states */
    uint64_t member_count;
    SD_VEC(bool) diverges;
    sd_interner steps; /* (set, event) */
    SD_VEC(int32_t) step_targets;
    sd_ids members, ready; /* of the set that is being made */
};

uint64_t sd_normal_bytes(const sd_normal *n) {
    return sd_state_set_bytes(&n->vectors) + n->states.capacity * sizeof(spec_state) +
           n->edges.capacity * sizeof(edge) + (n->member_count + n->members.capacity) * sizeof(uint32_t) +
           (n->diverges.count + n->step_targets.count) * 64;
}

sd_status sd_normal_event(sd_normal *normal, const char *label, uint32_t *event) {
    return sd_intern_text(&normal->events, label, event);
}

/* ---- The specification's states ---- */

static sd_status add_state(sd_normal *n, const int32_t *vector, uint32_t *id) {
    SD_TRY(sd_state_set_add(&n->vectors, vector, id));
    return *id < n->states.count ? SD_OK : SD_PUSH(n->arena, n->states, (spec_state){0});
}

static sd_status expand(sd_normal *n, uint32_t state) {
    size_t size = n->model->slot_count * sizeof *n->source, first = n->edges.count;
    memcpy(n->source, sd_state_set_get(&n->vectors, state), size);
    if (n->model->ops->is_abstract && n->model->ops->is_abstract(n->stepper, n->source))
        return sd_fail(n->err, SD_BAD_INPUT, n->model->name, "a specification cannot have unboundedly many processes");
    SD_TRY(n->model->ops->moves(n->stepper, n->source, &n->moves, n->err));
    for (const sd_move *move = n->moves.moves.at; n->edges.count - first < n->moves.moves.count; move++) {
        edge e;
        memcpy(n->target, n->source, size);
        sd_move_apply(&n->moves, move, n->target);
        SD_TRY(add_state(n, n->target, &e.target));
        SD_TRY(sd_normal_event(n, n->model->ops->label(n->model, move->label), &e.event));
        SD_TRY(SD_PUSH(n->arena, n->edges, e));
    }
    qsort(n->edges.at + first, n->edges.count - first, sizeof(edge), sd_ids_order); /* the event comes first */
    n->states.at[state].first_edge = first;
    n->states.at[state].edge_count = (uint32_t)(n->edges.count - first);
    n->states.at[state].expanded = true;
    return SD_OK;
}

typedef struct {
    const edge *at, *end;
} edge_range;

static edge_range edges_of(const sd_normal *n, uint32_t state) {
    const edge *first = n->edges.at + n->states.at[state].first_edge;
    return (edge_range){first, first + n->states.at[state].edge_count};
}

/* A state's edges for one event. */
static edge_range edges_on(const sd_normal *n, uint32_t state, uint32_t event) {
    edge_range all = edges_of(n, state);
    for (const edge *high = all.end; all.at < high;) {
        const edge *middle = all.at + (high - all.at) / 2;
        if (middle->event < event)
            all.at = middle + 1;
        else
            high = middle;
    }
    const edge *end = all.at;
    while (end < all.end && end->event == event)
        end++;
    return (edge_range){all.at, end};
}

/* ---- Sets ---- */

static sd_status gather(sd_normal *n, uint32_t state) {
    if (n->states.at[state].gathered)
        return SD_OK;
    n->states.at[state].gathered = true;
    return SD_PUSH(n->arena, n->members, state);
}

static sd_status gather_targets(sd_normal *n, uint32_t state, uint32_t event) {
    for (edge_range e = edges_on(n, state, event); e.at < e.end; e.at++)
        SD_TRY(gather(n, e.at->target));
    return SD_OK;
}

/* Peels off the members that no internal step enters. What remains lies on or after a cycle. */
static sd_status note_divergence(sd_normal *n) {
    spec_state *states = n->states.at;
    for (size_t i = 0; i < n->members.count; i++)
        states[n->members.at[i]].waiting = 0;
    for (size_t i = 0; i < n->members.count; i++)
        for (edge_range e = edges_on(n, n->members.at[i], TAU); e.at < e.end; e.at++)
            states[e.at->target].waiting++;
    n->ready.count = 0;
    for (size_t i = 0; i < n->members.count; i++)
        if (!states[n->members.at[i]].waiting)
            SD_TRY(SD_PUSH(n->arena, n->ready, n->members.at[i]));
    for (size_t i = 0; i < n->ready.count; i++)
        for (edge_range e = edges_on(n, n->ready.at[i], TAU); e.at < e.end; e.at++)
            if (!--states[e.at->target].waiting)
                SD_TRY(SD_PUSH(n->arena, n->ready, e.at->target));
    return SD_PUSH(n->arena, n->diverges, n->ready.count < n->members.count);
}

static sd_status number_set(sd_normal *n, int32_t *set) {
    uint32_t id;
    sd_ids_sort_distinct(&n->members);
    SD_TRY(sd_intern(&n->sets, n->members.at, n->members.count * sizeof *n->members.at, &id));
    *set = (int32_t)id;
    if (id < n->diverges.count)
        return SD_OK;
    n->member_count += n->members.count;
    return note_divergence(n);
}

/* Closes the members under internal steps, and makes them a set. */
static sd_status close_set(sd_normal *n, int32_t *set) {
    *set = n->members.count ? 0 : SD_NO_TRACE;
    for (size_t i = 0; i < n->members.count; i++) {
        uint32_t state = n->members.at[i];
        if (!n->states.at[state].expanded) {
            if (n->states.count > *n->max_states || sd_normal_bytes(n) > *n->max_memory) {
                *set = SD_TOO_LARGE;
                break;
            }
            SD_TRY(expand(n, state));
        }
        SD_TRY(gather_targets(n, state, TAU));
    }
    if (*set == 0)
        SD_TRY(number_set(n, set));
    while (n->members.count)
        n->states.at[n->members.at[--n->members.count]].gathered = false;
    return SD_OK;
}

static size_t members_of(const sd_normal *n, int32_t set, const uint32_t **members) {
    *members = sd_interned(&n->sets, (uint32_t)set);
    return n->sets.sizes.at[set] / sizeof **members;
}

sd_status sd_normal_new(sd_arena *arena, const sd_model *specification, const uint64_t *max_states,
                        const uint64_t *max_memory, sd_error *err, sd_normal **out) {
    const sd_model *model = specification;
    SD_TRY(SD_NEW(arena, *out, 1));
    sd_normal *n = *out;
    *n = (sd_normal){.arena = arena, .err = err, .model = model, .max_states = max_states, .max_memory = max_memory};
    n->moves.arena = n->events.arena = n->sets.arena = n->steps.arena = arena;
    uint32_t tau, initial;
    SD_TRY(SD_NEW(arena, n->source, model->slot_count));
    SD_TRY(SD_NEW(arena, n->target, model->slot_count));
    SD_TRY(SD_RESERVE(arena, n->edges, 1));
    SD_TRY(model->ops->new_stepper(model, arena, &n->stepper));
    SD_TRY(sd_normal_event(n, SD_TAU, &tau));
    SD_TRY(sd_state_set_start(arena, model->slot_count, model->hidden_count, model->initial, &n->vectors));
    return add_state(n, model->initial, &initial);
}

sd_status sd_normal_start(sd_normal *normal, int32_t *set) {
    *set = 0;
    if (normal->diverges.count)
        return SD_OK;
    SD_TRY(gather(normal, 0));
    return close_set(normal, set);
}

sd_status sd_normal_after(sd_normal *normal, int32_t set, uint32_t event, int32_t *out) {
    uint32_t step[] = {(uint32_t)set, event}, id;
    SD_TRY(sd_intern(&normal->steps, step, sizeof step, &id));
    if (id < normal->step_targets.count) {
        *out = normal->step_targets.at[id];
        return SD_OK;
    }
    const uint32_t *members;
    for (size_t i = 0, count = members_of(normal, set, &members); i < count; i++)
        SD_TRY(gather_targets(normal, members[i], event));
    SD_TRY(close_set(normal, out));
    return SD_PUSH(normal->arena, normal->step_targets, *out);
}

bool sd_normal_within(const sd_normal *normal, int32_t part, int32_t whole) {
    const uint32_t *wanted, *members;
    size_t missing = members_of(normal, part, &wanted), left = members_of(normal, whole, &members);
    for (; missing && missing <= left && *members <= *wanted; members++, left--) {
        if (*members == *wanted) {
            wanted++;
            missing--;
        }
    }
    return !missing;
}

bool sd_normal_diverges(const sd_normal *normal, int32_t set) {
    return normal->diverges.at[set];
}

/* An internal step is never among the events, so an unstable state fails too. */
static bool offers_only(edge_range edges, const uint32_t *events, size_t count) {
    for (size_t i = 0; edges.at < edges.end; edges.at++) {
        while (i < count && events[i] < edges.at->event)
            i++;
        if (i == count || events[i] != edges.at->event)
            return false;
    }
    return true;
}

bool sd_normal_can_offer_only(const sd_normal *normal, int32_t set, const uint32_t *events, size_t count) {
    const uint32_t *members;
    for (size_t i = 0, size = members_of(normal, set, &members); i < size; i++)
        if (offers_only(edges_of(normal, members[i]), events, count))
            return true;
    return false;
}
