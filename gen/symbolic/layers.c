#include "gen/symbolic/layers.h"

#include <assert.h>

sd_status sd_layers_new(sd_relations *r, sd_layers *out) {
    *out = (sd_layers){.r = r};
    SD_TRY(sd_dd_add_roots(r->d, &out->at));
    return sd_dd_add_root(r->d, &out->visited);
}

sd_status sd_add_layer(sd_layers *layers) {
    sd_relations *r = layers->r;
    sd_dd_store *d = r->d;
    sd_dd_collect_if_due(d);
    sd_dd next = layers->at.count ? sd_successors(r, r->priority_count, layers->at.at[layers->at.count - 1])
                                  : sd_set_of_state(r->layout, r->model->initial);
    SD_DD_HOLD(d, next);
    next = sd_dd_minus(d, next, layers->visited);
    if (!layers->is_learnt)
        SD_TRY(sd_learn(r, r->priority_count, next));
    SD_TRY(SD_RESERVE(r->arena, layers->at, 1));
    SD_TRY(sd_dd_assign(d, &layers->visited, sd_dd_union(d, layers->visited, next)));
    layers->at.at[layers->at.count++] = next;
    return SD_OK;
}

/* Some of the states that have a move to this one. */
static sd_dd some_sources(const sd_relations *r, sd_dd states, const int32_t *state) {
    sd_dd target = sd_set_of_state(r->layout, state), sources = SD_DD_EMPTY;
    for (uint32_t priority = 0; priority < r->priority_count && sources == SD_DD_EMPTY; priority++)
        sources = sd_not_preempted(r, priority, sd_dd_sources(r->d, states, sd_relation_of(r, priority), target));
    return sources;
}

sd_status sd_path_to(sd_layers *layers, sd_arena *arena, sd_dd targets, sd_state_path *out) {
    const sd_relations *r = layers->r;
    size_t width = r->model->slot_count;
    uint32_t length = 0;
    int32_t *states;
    sd_dd found;
    SD_DD_HOLD(r->d, targets);
    for (;; length++) {
        if (length == layers->at.count)
            SD_TRY(sd_add_layer(layers));
        assert(layers->at.at[length] != SD_DD_EMPTY);
        found = sd_dd_intersect(r->d, layers->at.at[length], targets);
        SD_TRY(r->d->status);
        if (found != SD_DD_EMPTY)
            break;
    }
    SD_TRY(SD_NEW(arena, states, (length + (size_t)1) * width));
    for (size_t step = length;; step--) {
        int32_t *state = states + step * width;
        for (size_t slot = 0; slot < width; slot++)
            state[slot] = r->model->initial[slot];
        sd_take_least(r->layout, found, state);
        if (!step)
            break;
        sd_dd_collect_if_due(r->d);
        found = some_sources(r, layers->at.at[step - 1], state);
        SD_TRY(r->d->status);
    }
    *out = (sd_state_path){states, length};
    return SD_OK;
}
