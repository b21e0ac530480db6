#include "gen/explicit/unfolding.h"

#include "base/ids.h"

#include <string.h>

sd_status sd_action_of_label(sd_action_map *labels, uint32_t label, uint32_t *action) {
    SD_TRY(sd_ids_cover(labels->actions->arena, &labels->by_label, label));
    if (labels->by_label.at[label] == SD_NONE) {
        if (!sd_interner_count(labels->actions)) /* so that tau is SD_ACTION_TAU */
            SD_TRY(sd_intern_text(labels->actions, SD_TAU, action));
        const char *text;
        SD_TRY(sd_label_text(labels->model, label, &text));
        SD_TRY(sd_intern_text(labels->actions, text, action));
        assert((*action == SD_ACTION_TAU) == (label == SD_LABEL_TAU));
        labels->by_label.at[label] = *action;
    }
    *action = labels->by_label.at[label];
    return SD_OK;
}

static sd_status add_state(sd_unfolding *u, const int32_t *vector, uint32_t *state) {
    SD_TRY(sd_state_set_add(&u->vectors, vector, state));
    return *state < u->states.count ? SD_OK : SD_PUSH(u->arena, u->states, (sd_unfolded_state){.arc_count = SD_NONE});
}

sd_status sd_unfolding_start(sd_arena *arena, const sd_model *model, sd_interner *actions, sd_error *err,
                             sd_unfolding *out) {
    *out = (sd_unfolding){
        .arena = arena, .err = err, .labels = {.model = model, .actions = actions}, .moves.arena = arena};
    uint32_t initial;
    SD_TRY(SD_NEW(arena, out->source, model->slot_count));
    SD_TRY(SD_NEW(arena, out->target, model->slot_count));
    SD_TRY(SD_RESERVE(arena, out->arcs, 1)); /* so that an empty row is not NULL */
    SD_TRY(model->ops->new_stepper(model, arena, &out->stepper));
    SD_TRY(sd_state_set_start(arena, model->slot_count, model->hidden_count, model->initial, &out->vectors));
    return add_state(out, model->initial, &initial);
}

static int by_action(const void *a, const void *b) {
    return sd_order_of(sd_arc_key(*(const sd_arc *)a), sd_arc_key(*(const sd_arc *)b));
}

static sd_status expand(sd_unfolding *u, uint32_t state) {
    const sd_model *model = u->labels.model;
    size_t size = model->slot_count * sizeof *u->source, first = u->arcs.count;
    memcpy(u->source, sd_state_set_get(&u->vectors, state), size);
    SD_TRY(model->ops->moves(u->stepper, u->source, &u->moves, u->err));
    for (size_t m = 0; m < u->moves.moves.count; m++) {
        uint32_t action, target;
        memcpy(u->target, u->source, size);
        sd_move_apply(&u->moves, &u->moves.moves.at[m], u->target);
        SD_TRY(add_state(u, u->target, &target));
        SD_TRY(sd_action_of_label(&u->labels, u->moves.moves.at[m].label, &action));
        SD_TRY(SD_PUSH(u->arena, u->arcs, sd_arc_of(action, target)));
    }
    qsort(u->arcs.at + first, u->moves.moves.count, sizeof(sd_arc), by_action);
    u->states.at[state] = (sd_unfolded_state){first, (uint32_t)u->moves.moves.count};
    return SD_OK;
}

sd_status sd_unfolding_row(void *unfolding, uint32_t state, sd_arcs *out) {
    if (!sd_unfolding_is_expanded(unfolding, state))
        SD_TRY(expand(unfolding, state));
    *out = sd_unfolding_arcs(unfolding, state);
    return SD_OK;
}

bool sd_unfolding_is_abstract(sd_unfolding *u, uint32_t state) {
    const sd_model_ops *ops = u->labels.model->ops;
    return ops->is_abstract && ops->is_abstract(u->stepper, sd_state_set_get(&u->vectors, state));
}

uint64_t sd_unfolding_bytes(const sd_unfolding *u) {
    return sd_state_set_bytes(&u->vectors) + u->states.capacity * sizeof *u->states.at +
           u->arcs.capacity * sizeof *u->arcs.at;
}
