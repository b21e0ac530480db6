#include "compare/contents/sample.h"

#include "compare/contents/align.h"
#include "gen/explicit/part.h"

static sd_status add_open(sd_sample *sample, const int32_t *state, uint32_t *id) {
    sd_sampled_state added = {0};
    SD_TRY(sd_state_set_add(&sample->vectors, state, id));
    if (*id < sample->states.count)
        return SD_OK;
    for (uint32_t side = 0; side < SD_SIDES; side++)
        SD_TRY(sample->census->reaches(sample->census, side, state, &added.is_reached[side]));
    assert(added.is_reached[SD_OLD] || added.is_reached[SD_NEW]);
    return SD_PUSH(sample->arena, sample->states, added);
}

sd_status sd_sample_add(sd_sample *sample, const int32_t *state, uint32_t *id, sd_error *err) {
    size_t size = sample->dictionary->slots.count * sizeof *state;
    memcpy(sample->source, state, size);
    SD_TRY(add_open(sample, sample->source, id));
    sd_sampled_state before = sample->states.at[*id];
    sample->states.at[*id].is_expanded = true;
    for (uint32_t side = 0, target; side < SD_SIDES && !before.is_expanded; side++) {
        sd_stepper *stepper = sample->steppers[side];
        if (!before.is_reached[side])
            continue;
        SD_TRY(stepper->model->ops->moves(stepper, sample->source, &sample->moves, err));
        for (size_t m = 0; m < sample->moves.moves.count; m++) {
            memcpy(sample->target, sample->source, size);
            sd_move_apply(&sample->moves, &sample->moves.moves.at[m], sample->target);
            SD_TRY(add_open(sample, sample->target, &target));
        }
    }
    return SD_OK;
}

sd_status sd_sample_add_path(sd_sample *sample, sd_state_path path, uint32_t *last, sd_error *err) {
    *last = SD_NONE;
    for (size_t i = 0; path.states && i <= path.length; i++)
        SD_TRY(sd_sample_add(sample, path.states + i * sample->dictionary->slots.count, last, err));
    return SD_OK;
}

sd_status sd_sample_start(sd_arena *arena, sd_dictionary *dictionary, const sd_model *const models[SD_SIDES],
                          sd_census *census, sd_sample *out, sd_error *err) {
    uint32_t slots = models[SD_OLD]->slot_count, id;
    *out = (sd_sample){arena, dictionary, census, .moves.arena = arena};
    SD_TRY(SD_NEW(arena, out->source, slots));
    SD_TRY(SD_NEW(arena, out->target, slots));
    SD_TRY(sd_state_set_start(arena, slots, 0, models[SD_OLD]->initial, &out->vectors));
    for (uint32_t side = 0; side < SD_SIDES; side++)
        SD_TRY(models[side]->ops->new_stepper(models[side], arena, &out->steppers[side]));
    for (uint32_t side = 0; side < SD_SIDES; side++)
        SD_TRY(sd_sample_add(out, models[side]->initial, &id, err));
    return SD_OK;
}

static sd_status side_to_lts(sd_arena *arena, sd_sample *sample, uint32_t side, sd_sampled_pair *out, sd_error *err) {
    SD_SCRATCH(scratch);
    const sd_model *model = sample->dictionary->models[side];
    size_t count = sample->states.count;
    sd_state_set own;
    int32_t *vector;
    bool *is_expanded;
    uint32_t *number, *id;
    SD_TRY(sd_state_set_start(&scratch, model->slot_count, 0, model->initial, &own));
    SD_TRY(SD_NEW(&scratch, vector, model->slot_count));
    SD_TRY(SD_NEW(&scratch, is_expanded, count));
    SD_TRY(SD_NEW(&scratch, number, count));
    SD_TRY(sd_new_nones(arena, count, &id));
    for (uint32_t s = 0; s < count; s++) {
        if (!sample->states.at[s].is_reached[side])
            continue;
        sd_decode_state(sample->dictionary, side, sd_state_set_get(&sample->vectors, s), vector);
        SD_TRY(sd_state_set_add(&own, vector, &id[s]));
        is_expanded[id[s]] = sample->states.at[s].is_expanded;
    }
    SD_TRY(sd_lts_of_part(arena, model, &own, is_expanded, number, &out->lts[side], err));
    for (uint32_t s = 0; s < count; s++)
        id[s] = id[s] == SD_NONE ? SD_NONE : number[id[s]];
    out->number[side] = id;
    return SD_OK;
}

sd_status sd_sample_to_lts(sd_arena *arena, sd_sample *sample, sd_sampled_pair *out, sd_error *err) {
    for (uint32_t side = 0; side < SD_SIDES; side++)
        SD_TRY(side_to_lts(arena, sample, side, out, err));
    SD_TRY(SD_NEW(arena, out->partner, out->lts[SD_OLD]->state_count));
    for (size_t s = 0; s < sample->states.count; s++)
        if (out->number[SD_OLD][s] != SD_NONE)
            out->partner[out->number[SD_OLD][s]] = out->number[SD_NEW][s];
    return SD_OK;
}
