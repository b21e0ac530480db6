#include "gen/stream/paths.h"

#include <assert.h>

/* Runs one side's model on the states of its queue. */
typedef struct {
    sd_stream *stream;
    const sd_stream_side *side;
    size_t bytes; /* of a state */
    sd_stepper *stepper;
    sd_moves moves;
    int32_t *wanted, *target;
} walker;

static sd_status start_walker(sd_arena *arena, sd_stream *stream, uint32_t side, walker *out) {
    const sd_model *model = stream->sides[side].model;
    *out = (walker){stream, &stream->sides[side], model->slot_count * sizeof(int32_t), .moves.arena = arena};
    SD_TRY(SD_NEW(arena, out->wanted, model->slot_count));
    SD_TRY(SD_NEW(arena, out->target, model->slot_count));
    return model->ops->new_stepper(model, arena, &out->stepper);
}

static const int32_t *state_at(const walker *w, uint32_t position) {
    return sd_state_set_get(&w->stream->states, sd_queued_id(w->side->queue, position));
}

static sd_status find_parent(walker *w, uint32_t position, uint32_t *out, sd_error *err) {
    memcpy(w->wanted, state_at(w, position), w->bytes);
    for (*out = w->side->parents.at[position / SD_STREAM_PARENT_SPACING];; ++*out) {
        assert(*out < position);
        const int32_t *state = state_at(w, *out);
        SD_TRY(w->side->model->ops->moves(w->stepper, state, &w->moves, err));
        for (size_t m = 0; m < w->moves.moves.count; m++) {
            memcpy(w->target, state, w->bytes);
            sd_move_apply(&w->moves, &w->moves.moves.at[m], w->target);
            if (memcmp(w->target, w->wanted, w->bytes) == 0)
                return SD_OK;
        }
    }
}

sd_status sd_stream_path_to(sd_stream *stream, sd_arena *arena, uint32_t side, uint32_t position, sd_state_path *out,
                            sd_error *err) {
    SD_SCRATCH(scratch);
    walker w;
    sd_ids positions = {0};
    SD_TRY(start_walker(&scratch, stream, side, &w));
    SD_TRY(SD_PUSH(&scratch, positions, position));
    while (position) {
        SD_TRY(find_parent(&w, position, &position, err));
        SD_TRY(SD_PUSH(&scratch, positions, position));
    }
    sd_ids_reverse(&positions);
    int32_t *states;
    size_t slots = w.side->model->slot_count;
    SD_TRY(SD_NEW(arena, states, positions.count * slots));
    for (size_t i = 0; i < positions.count; i++)
        memcpy(states + i * slots, state_at(&w, positions.at[i]), w.bytes);
    *out = (sd_state_path){states, (uint32_t)positions.count - 1};
    return SD_OK;
}

sd_status sd_stream_fail_at(sd_stream *stream, uint32_t side, uint32_t position, sd_error *err) {
    stream->base.failed_side = side;
    SD_TRY(sd_stream_path_to(stream, stream->arena, side, position, &stream->base.failure, err));
    return SD_RUN_ERROR;
}

/* ---- The first position that is a goal, or SD_NONE ---- */

static uint32_t first_deadlock(const sd_stream *stream, const sd_goal *goal) {
    const sd_stream_side *side = &stream->sides[goal->side];
    for (uint32_t position = 0; position < side->expanded; position++) {
        uint32_t id = sd_queued_id(side->queue, position);
        if (sd_stream_is_deadlock(stream, goal->side, id) &&
            (goal->kind == SD_GOAL_DEADLOCK || !sd_stream_is_deadlock(stream, !goal->side, id)))
            return position;
    }
    return SD_NONE;
}

static uint32_t first_of_frontier(const sd_tally *frontier, sd_list rules) {
    uint32_t first = SD_NONE;
    for (size_t i = 0; rules.count && i < frontier->count; i++)
        if (bsearch(&frontier->at[i].rule, rules.at, rules.count, sizeof *rules.at, sd_ids_order))
            first = SD_MIN(first, frontier->at[i].nearest);
    return first;
}

static sd_status first_where(sd_stream *stream, const sd_goal *goal, uint32_t *out, sd_error *err) {
    SD_SCRATCH(scratch);
    walker w;
    SD_TRY(start_walker(&scratch, stream, goal->side, &w));
    /* The search has tested its own goal, and stopped at the first. */
    bool was_tested = stream->goal && stream->goal->kind == goal->kind && stream->goal->condition == goal->condition;
    for (*out = was_tested ? w.side->expanded - 1 : 0; *out < w.side->expanded; ++*out) {
        const int32_t *state = state_at(&w, *out);
        bool holds = false;
        sd_status status = sd_is_added_start(w.side->model, state)
                               ? SD_OK
                               : sd_condition_holds(w.stepper, goal->condition, state, &holds, err);
        if (status == SD_RUN_ERROR)
            return sd_stream_fail_at(stream, goal->side, *out, err);
        if (status != SD_OK || holds)
            return status;
    }
    *out = SD_NONE;
    return SD_OK;
}

sd_status sd_stream_find_path(sd_census *census, sd_arena *arena, const sd_goal *goal, sd_state_path *out,
                              sd_error *err) {
    sd_stream *stream = (sd_stream *)census;
    const sd_stream_side *side = &stream->sides[goal->side];
    assert(side->model && (census->stage == SD_CENSUS_COMPLETE || census->stage == SD_CENSUS_AT_GOAL));
    uint32_t position;
    if (goal->kind == SD_GOAL_CONDITION)
        SD_TRY(first_where(stream, goal, &position, err));
    else if (goal->kind == SD_GOAL_FAILURE)
        position = side->first_failing;
    else if (goal->kind == SD_GOAL_FRONTIER)
        position = first_of_frontier(&side->frontier, goal->rules);
    else
        position = first_deadlock(stream, goal);
    *out = (sd_state_path){0};
    return position == SD_NONE ? SD_OK : sd_stream_path_to(stream, arena, goal->side, position, out, err);
}
