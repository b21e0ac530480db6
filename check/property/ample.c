/* The cycle proviso. A state is reduced only if its ample moves lead to states that were not reduced before it. For
 * a temporal property all of them must, so that every cycle has a fully expanded state. For a goal or a failing move
 * one is enough, so that a fully expanded state can always be reached. Deadlocks need no proviso. */
#include "check/property/ample.h"

#include "gen/explicit/set.h"

#include <string.h>

struct sd_ample {
    sd_arena *arena;
    const sd_problem *problem;
    sd_reducer *reducer;
    sd_state_set reduced;
    SD_VEC(sd_move) all;
    int32_t *target;
};

sd_status sd_ample_new(sd_arena *arena, const sd_problem *problem, sd_stepper *stepper, sd_ample **out) {
    const sd_model *model = problem->model;
    SD_TRY(SD_NEW(arena, *out, 1));
    sd_ample *ample = *out;
    *ample = (sd_ample){.arena = arena, .problem = problem};
    SD_TRY(SD_NEW(arena, ample->target, model->slot_count));
    SD_TRY(sd_state_set_start(arena, model->slot_count, model->hidden_count, model->initial, &ample->reduced));
    return sd_reducer_new(arena, problem->reduction, stepper, &ample->reducer);
}

static sd_status count_moves_back(sd_ample *ample, const int32_t *state, const sd_moves *moves, size_t *count) {
    const sd_model *model = ample->problem->model;
    *count = 0;
    for (size_t m = 0; m < moves->moves.count; m++) {
        uint32_t id;
        memcpy(ample->target, state, model->slot_count * sizeof *state);
        sd_move_apply(moves, &moves->moves.at[m], ample->target);
        SD_TRY(sd_state_set_find(&ample->reduced, ample->target, &id));
        *count += id != SD_NONE ||
                  memcmp(ample->target, state, (model->slot_count - model->hidden_count) * sizeof *state) == 0;
    }
    return SD_OK;
}

sd_status sd_ample_choose(sd_ample *ample, const int32_t *state, sd_moves *moves) {
    sd_property_kind kind = ample->problem->property.kind;
    size_t all = moves->moves.count, back;
    if (all < 2)
        return SD_OK;
    if (kind == SD_DEADLOCK_FREE || kind == SD_NONTERMINATING)
        return sd_reducer_choose(ample->reducer, state, moves);

    SD_TRY(SD_RESERVE(ample->arena, ample->all, all));
    memcpy(ample->all.at, moves->moves.at, all * sizeof *ample->all.at);
    SD_TRY(sd_reducer_choose(ample->reducer, state, moves));
    if (moves->moves.count == all)
        return SD_OK;
    uint32_t id;
    SD_TRY(sd_state_set_find(&ample->reduced, state, &id));
    if (id != SD_NONE)
        return SD_OK;
    SD_TRY(count_moves_back(ample, state, moves, &back));
    if (sd_is_temporal(kind) ? back == 0 : back < moves->moves.count)
        return sd_state_set_add(&ample->reduced, state, &id);
    memcpy(moves->moves.at, ample->all.at, all * sizeof *ample->all.at);
    moves->moves.count = all;
    return SD_OK;
}

uint64_t sd_ample_bytes(const sd_ample *ample) {
    return sd_state_set_bytes(&ample->reduced);
}
