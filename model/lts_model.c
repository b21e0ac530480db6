#include "model/lts_model.h"

#include "base/text.h"

#include <assert.h>

static const sd_lts *lts_of(const sd_model *model) {
    return ((const sd_lts_model *)model)->lts;
}

static sd_status new_stepper(const sd_model *model, sd_arena *arena, sd_stepper **out) {
    SD_TRY(SD_NEW(arena, *out, 1));
    (*out)->model = model;
    return SD_OK;
}

static sd_status moves(sd_stepper *stepper, const int32_t *state, sd_moves *out, sd_error *err) {
    (void)err;
    const sd_lts *lts = lts_of(stepper->model);
    out->moves.count = out->writes.count = 0;
    if (lts->flags[*state] & SD_STATE_STUTTERS)
        return SD_OK;
    for (SD_EACH_EDGE(e, lts, *state)) {
        sd_edge edge = lts->edges[e];
        sd_move move = {.label = edge.label == lts->tau ? SD_LABEL_TAU : edge.label + 1,
                        .origin = edge.origin,
                        .first_write = (uint32_t)out->writes.count,
                        .write_count = 1,
                        .terminates = lts->flags[edge.target] & SD_STATE_TERMINATED};
        SD_TRY(SD_PUSH(out->arena, out->moves, move));
        SD_TRY(SD_PUSH(out->arena, out->writes, (sd_write){0, (int32_t)edge.target}));
    }
    return SD_OK;
}

static const char *label(const sd_model *model, uint32_t id) {
    return id == SD_LABEL_TAU ? SD_TAU : lts_of(model)->labels[id - 1];
}

static sd_status origin(const sd_model *model, sd_arena *arena, uint32_t id, sd_origin *out) {
    (void)arena;
    *out = lts_of(model)->origins[id];
    return SD_OK;
}

static sd_status describe(const sd_model *model, sd_arena *arena, uint32_t slot, int32_t state, sd_readings *out) {
    (void)slot;
    const sd_lts *lts = lts_of(model);
    char buffer[SD_STATE_NAME_SIZE];
    sd_value name = {.is_number = !lts->state_names, .number = (int64_t)state + lts->first_number};
    SD_TRY(sd_format(arena, &name.text, "%s", sd_lts_state_name(lts, (uint32_t)state, buffer)));
    SD_TRY(
        SD_PUSH(arena, *out, (sd_reading){((const sd_lts_model *)model)->state_attribute, SD_CONTROL, .value = name}));
    for (uint32_t a = 0; a < lts->attribute_count; a++) {
        const sd_attribute *attribute = &lts->attributes[a];
        const sd_value *value = sd_value_at(attribute, (uint32_t)state);
        if (value->text)
            SD_TRY(SD_PUSH(arena, *out,
                           (sd_reading){attribute->name, attribute->kind, attribute->declared, .value = *value}));
    }
    return SD_OK;
}

const char *sd_state_attribute(const sd_lts *lts) {
    return sd_lts_attribute(lts, "state") ? "@state" : "state";
}

void sd_lts_model_start(const sd_lts *lts, sd_lts_model *out) {
    assert(lts->complete);
    *out = (sd_lts_model){
        .base = {.ops = &out->ops,
                 .name = lts->name,
                 .slot_count = 1,
                 .initial = &out->initial,
                 .several_initials = lts->several_initials,
                 .syntax = lts->syntax},
        .ops = {.new_stepper = new_stepper, .moves = moves, .label = label, .origin = origin, .describe = describe},
        .lts = lts,
        .initial = (int32_t)lts->initial,
        .state_attribute = sd_state_attribute(lts)};
}
