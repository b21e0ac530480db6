#include "gen/stream/stream.h"

#include "base/memory.h"
#include "gen/stream/expansion.h"
#include "gen/stream/paths.h"

#include <assert.h>

/* ---- Recording a round ---- */

static size_t parents_kept(size_t states) {
    return (states + SD_STREAM_PARENT_SPACING - 1) / SD_STREAM_PARENT_SPACING;
}

static void record_batch(void *context, uint32_t task, uint32_t thread) {
    (void)thread;
    const sd_stream *stream = context;
    const sd_stream_side *side = &stream->sides[stream->side];
    const sd_batch *batch = stream->round->batches[task];
    uint8_t *flags = stream->flags.at;
    for (uint32_t p = 0; p < batch->parents.count; p++)
        if (batch->parents.at[p].flags)
            flags[sd_queued_id(side->queue, batch->first + p)] |= batch->parents.at[p].flags;

    const uint32_t *firsts = batch->targets.firsts.at, *ids = batch->targets.ids.at;
    size_t start = side->found + batch->earlier_firsts, count = batch->targets.firsts.count;
    for (size_t kept = parents_kept(start); kept < parents_kept(start + count); kept++)
        side->parents.at[kept] = batch->arrivals.at[firsts[kept * SD_STREAM_PARENT_SPACING - start]].source;
    for (size_t f = 0; side->queue && f < count; f++)
        side->queue->at[start + f] = ids[firsts[f]];
    for (size_t f = 0; batch->any_terminates && f < count; f++)
        if (batch->arrivals.at[firsts[f]].terminates)
            flags[ids[firsts[f]]] |= sd_stream_flags(stream->side, SD_STREAM_TERMINATED | SD_STREAM_FIRST_TERMINATED);
}

/* Makes room for what the set has gained, and for so many more positions of the side. */
static sd_status make_room(sd_stream *stream, sd_stream_side *side, size_t more) {
    size_t new_states = stream->states.count - stream->flags.count;
    SD_TRY(SD_RESERVE(stream->arena, stream->flags, new_states));
    memset(stream->flags.at + stream->flags.count, 0, new_states);
    stream->flags.count += new_states;
    SD_TRY(SD_RESERVE(stream->arena, side->parents, parents_kept(more)));
    side->parents.count = parents_kept(side->found + more);
    if (side->queue) {
        SD_TRY(SD_RESERVE(stream->arena, stream->new_queue, more));
        stream->new_queue.count += more;
    }
    return SD_OK;
}

static sd_status add_comparisons(sd_stream *stream, const sd_stream_batch *batch) {
    stream->shared_states += batch->shared_states;
    stream->shared_transitions += batch->shared_transitions;
    stream->flags_differ |= batch->flags_differ;
    for (uint32_t side = 0; side < SD_SIDES; side++)
        for (size_t i = 0; i < batch->frontier[side].count; i++)
            SD_TRY(sd_tally_add(stream->arena, &stream->sides[side].frontier, batch->frontier[side].at[i]));
    return SD_OK;
}

static sd_status record(sd_stream *stream, sd_stream_side *side) {
    const sd_round *round = stream->round;
    SD_TRY(make_room(stream, side, round->firsts));
    SD_TRY(sd_round_number_ids(stream->arena, round));
    sd_team_run(stream->states.team, round->count, record_batch, stream);
    sd_round_clear_entered(round, stream->flags.at, sd_stream_flags(stream->side, SD_STREAM_TERMINATED));
    for (uint32_t b = 0; b < round->count; b++) {
        const sd_stream_batch *batch = (sd_stream_batch *)round->batches[b];
        side->first_failing = SD_MIN(side->first_failing, batch->first_failing);
        SD_TRY(add_comparisons(stream, batch));
    }
    side->found += round->firsts;
    side->expanded += round->expanded;
    side->transitions += round->arrivals;
    stream->base.totals[stream->side].states = sd_count_of(side->found);
    return SD_OK;
}

/* ---- Beginning and ending a side ---- */

static sd_status begin_side(sd_stream *stream, uint32_t which) {
    sd_stream_side *side = &stream->sides[which];
    uint32_t id;
    stream->side = which;
    stream->round->expander = sd_stream_expander(stream);
    if (which == SD_NEW)
        sd_state_set_begin_second_pass(&stream->states);
    SD_TRY(sd_state_set_add(&stream->states, side->model->initial, &id));
    SD_TRY(make_room(stream, side, 1));
    side->parents.at[0] = 0;
    if (side->queue)
        side->queue->at[0] = id;
    side->found = 1;
    stream->base.totals[which].states = sd_count_of(1);
    return SD_OK;
}

/* The states that are deadlocks of both these sides, which may be the same. */
static uint64_t count_deadlocks(const sd_stream *stream, uint32_t one, uint32_t other) {
    uint64_t count = 0;
    for (uint32_t id = 0; id < stream->states.count; id++)
        count += sd_stream_is_deadlock(stream, one, id) && sd_stream_is_deadlock(stream, other, id);
    return count;
}

static sd_status report_overlap(sd_stream *stream) {
    sd_overlap *overlap = &stream->base.overlap;
    overlap->states = sd_count_of(stream->shared_states);
    overlap->transitions = sd_count_of(stream->shared_transitions);
    overlap->deadlocks = sd_count_of(count_deadlocks(stream, SD_OLD, SD_NEW));
    overlap->flags_differ = stream->flags_differ;
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        const sd_tally *frontier = &stream->sides[side].frontier;
        for (size_t i = 0; i < frontier->count; i++)
            SD_TRY(SD_PUSH(stream->arena, overlap->frontier[side],
                           (sd_rule_total){frontier->at[i].rule, sd_count_of(frontier->at[i].transitions)}));
    }
    return SD_OK;
}

static sd_status end_side(sd_stream *stream) {
    sd_stream_side *side = &stream->sides[stream->side];
    sd_totals *totals = &stream->base.totals[stream->side];
    totals->transitions = sd_count_of(side->transitions);
    totals->deadlocks = sd_count_of(count_deadlocks(stream, stream->side, stream->side));
    totals->labels = side->labels.ids;
    sd_ids_sort_distinct(&totals->labels);
    stream->base.is_counted[stream->side] = true;
    if (stream->side == SD_OLD && stream->sides[SD_NEW].model)
        return begin_side(stream, SD_NEW);
    if (stream->side == SD_NEW)
        SD_TRY(report_overlap(stream));
    /* A deadlock that was first entered by a move that terminates did not stop the search. */
    bool is_at_goal = stream->goal && stream->goal->kind == SD_GOAL_DEADLOCK && totals->deadlocks.value;
    stream->base.stage = is_at_goal ? SD_CENSUS_AT_GOAL : SD_CENSUS_COMPLETE;
    return SD_OK;
}

/* ---- Advancing ---- */

static sd_status take_round(sd_stream *stream, sd_stream_side *side, uint32_t end, sd_error *err) {
    SD_TRY(sd_round_run(stream->round, side->expanded, end));
    SD_TRY(record(stream, side));
    const sd_stream_batch *last = (sd_stream_batch *)sd_round_last(stream->round);
    if (last->base.status != SD_OK && last->base.status != SD_NO_MEMORY)
        *err = last->base.error;
    if (last->base.status == SD_RUN_ERROR)
        return sd_stream_fail_at(
            stream, last->failed_side,
            last->failed_side == stream->side ? side->expanded : sd_queued_id(side->queue, side->expanded), err);
    SD_TRY(last->base.status);
    if (last->base.is_last)
        stream->base.stage = SD_CENSUS_AT_GOAL;
    else if (side->expanded < side->found && sd_round_poll(stream->round, stream->states.count) &&
             sd_memory_used() > stream->states.memory_bound)
        stream->base.stage = SD_CENSUS_OUT_OF_MEMORY;
    return SD_OK;
}

/* Making OLD's moves again takes a step for each pair. */
static uint64_t steps_of(const sd_stream *stream, uint32_t side) {
    return stream->sides[side].expanded + stream->sides[side].transitions +
           (side == SD_NEW ? stream->shared_transitions : 0);
}

/* Where a round ends depends on the threads. So the steps are spent in stretches of the queue whose ends do not. */
static sd_status spend(sd_stream *stream, uint64_t steps, sd_error *err) {
    while (steps && stream->base.stage == SD_CENSUS_RUNNING) {
        sd_stream_side *side = &stream->sides[stream->side];
        uint64_t before = steps_of(stream, stream->side), steps_per_state = before / (side->expanded + 1) + 1;
        uint32_t end =
            side->expanded + (uint32_t)SD_MIN(side->found - side->expanded, (steps - 1) / steps_per_state + 1);
        while (side->expanded < end && stream->base.stage == SD_CENSUS_RUNNING)
            SD_TRY(take_round(stream, side, end, err));
        steps -= SD_MIN(steps, steps_of(stream, stream->side) - before);
        if (side->expanded == side->found && stream->base.stage == SD_CENSUS_RUNNING)
            SD_TRY(end_side(stream));
    }
    return SD_OK;
}

static sd_status advance(sd_census *census, uint64_t steps, sd_error *err) {
    sd_stream *stream = (sd_stream *)census;
    sd_status status = spend(stream, steps, err);
    sd_round_report(stream->round, stream->flags.count + sizeof(uint32_t) * (stream->new_queue.count +
                                                                             stream->sides[SD_OLD].parents.count +
                                                                             stream->sides[SD_NEW].parents.count));
    if (!sd_round_is_at_bound(stream->round, status))
        return status;
    census->stage = SD_CENSUS_OUT_OF_MEMORY;
    return SD_OK;
}

static sd_status reaches(sd_census *census, uint32_t side, const int32_t *state, bool *out) {
    sd_stream *stream = (sd_stream *)census;
    assert(census->stage == SD_CENSUS_COMPLETE);
    if (side == stream->side)
        return sd_state_set_was_visited(&stream->states, state, out);
    uint32_t id;
    SD_TRY(sd_state_set_find(&stream->states, state, &id));
    *out = id < stream->sides[side].found;
    return SD_OK;
}

sd_status sd_stream_census(sd_arena *arena, const sd_census_task *task, sd_census **out, sd_error *err) {
    (void)err;
    sd_stream *stream;
    SD_TRY(SD_NEW(arena, stream, 1));
    stream->base = (sd_census){.advance = advance, .reaches = reaches, .find_path = sd_stream_find_path};
    stream->arena = arena;
    stream->goal = task->goal;
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        assert(!task->models[side] || !task->models[side]->hidden_count);
        stream->sides[side] = (sd_stream_side){
            .model = task->models[side], .queue = side == SD_NEW ? &stream->new_queue : NULL, .first_failing = SD_NONE};
    }
    const sd_model *old = task->models[SD_OLD];
    SD_TRY(sd_state_set_start(arena, old->slot_count, 0, old->initial, &stream->states));
    SD_TRY(sd_round_new(arena, &stream->states, sd_stream_expander(stream), task->options, &stream->round));
    stream->round->compresses = true;
    *out = &stream->base;
    return begin_side(stream, SD_OLD);
}
