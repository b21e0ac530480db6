#include "gen/stream/expansion.h"

#include "gen/frontier.h"

typedef struct {
    sd_worker base;
    sd_stepper *steppers[SD_SIDES];
    sd_moves old_moves;
    sd_state_frontier frontier;
} stream_worker;

static sd_status begin(void *context, sd_worker *worker, sd_batch *batch) {
    const sd_stream *stream = context;
    stream_worker *w = (stream_worker *)worker;
    sd_stream_batch *b = (sd_stream_batch *)batch;
    b->first_failing = SD_NONE;
    b->failed_side = stream->side;
    b->shared_states = b->shared_transitions = b->frontier[SD_OLD].count = b->frontier[SD_NEW].count = 0;
    b->flags_differ = false;
    w->old_moves.arena = w->frontier.arena = &worker->arena;
    for (uint32_t side = 0; side <= stream->side; side++) {
        const sd_model *model = stream->sides[side].model;
        sd_stepper *stepper = w->steppers[side];
        if (!stepper)
            SD_TRY(model->ops->new_stepper(model, &worker->arena, &stepper));
        w->steppers[side] = stepper;
    }
    return SD_OK;
}

/* The worker has NEW's moves. */
static sd_status compare_sides(const sd_stream *stream, stream_worker *w, sd_stream_batch *b, uint32_t id) {
    const sd_model *old = stream->sides[SD_OLD].model;
    const int32_t *state = w->base.packer.state;
    uint32_t old_flags, new_flags;
    SD_TRY(sd_read_flags(w->steppers[SD_NEW], stream->sides[SD_NEW].model, state, &new_flags, &b->base.error));
    b->failed_side = SD_OLD;
    SD_TRY(sd_read_flags(w->steppers[SD_OLD], old, state, &old_flags, &b->base.error));
    SD_TRY(old->ops->moves(w->steppers[SD_OLD], state, &w->old_moves, &b->base.error));
    b->failed_side = SD_NEW;
    b->flags_differ |= old_flags != new_flags;

    SD_TRY(sd_find_frontier(&w->frontier, state, &w->old_moves, &w->base.moves));
    b->shared_states++;
    b->shared_transitions += w->old_moves.moves.count - w->frontier.moves[SD_OLD].count;
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        const sd_move *moves = side == SD_OLD ? w->old_moves.moves.at : w->base.moves.moves.at;
        uint32_t position = side == SD_OLD ? id : sd_batch_position(&b->base);
        for (size_t i = 0; i < w->frontier.moves[side].count; i++)
            SD_TRY(sd_tally_add(&b->base.arena, &b->frontier[side],
                                (sd_tally_entry){moves[w->frontier.moves[side].at[i]].rule, position, 1}));
    }
    return SD_OK;
}

static sd_status expand(void *context, sd_worker *worker, sd_batch *batch, uint8_t *flags) {
    const sd_stream *stream = context;
    const sd_stream_side *side = &stream->sides[stream->side];
    const sd_model *model = side->model;
    const sd_goal *goal = stream->goal;
    const int32_t *state = worker->packer.state;
    sd_stream_batch *b = (sd_stream_batch *)batch;
    sd_stepper *stepper = ((stream_worker *)worker)->steppers[stream->side];
    uint32_t position = sd_batch_position(batch), id = sd_queued_id(side->queue, position);

    if (goal && goal->kind == SD_GOAL_CONDITION && !sd_is_added_start(model, state)) {
        worker->moves.moves.count = 0;
        SD_TRY(sd_condition_holds(stepper, goal->condition, state, &batch->is_last, &batch->error));
        if (batch->is_last)
            return SD_OK;
    }
    SD_TRY(model->ops->moves(stepper, state, &worker->moves, &batch->error));
    if (!worker->moves.moves.count) {
        bool valid_end;
        SD_TRY(sd_condition_holds(stepper, model->valid_end, state, &valid_end, &batch->error));
        *flags = valid_end ? 0 : sd_stream_flags(stream->side, SD_STREAM_STUCK);
        batch->is_last = goal && goal->kind == SD_GOAL_DEADLOCK && !valid_end &&
                         !(stream->flags.at[id] & SD_STREAM_FIRST_TERMINATED);
    } else if (b->first_failing == SD_NONE && side->first_failing == SD_NONE && sd_any_move_fails(&worker->moves)) {
        b->first_failing = position;
        batch->is_last = goal && goal->kind == SD_GOAL_FAILURE;
    }
    bool is_shared = stream->side == SD_NEW && id < stream->sides[SD_OLD].found;
    return is_shared ? compare_sides(stream, (stream_worker *)worker, b, id) : SD_OK;
}

sd_expander sd_stream_expander(sd_stream *stream) {
    sd_stream_side *side = &stream->sides[stream->side];
    return (sd_expander){.worker_size = sizeof(stream_worker),
                         .batch_size = sizeof(sd_stream_batch),
                         .begin = begin,
                         .expand = expand,
                         .context = stream,
                         .queue = side->queue,
                         .labels = &side->labels};
}
