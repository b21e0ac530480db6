#include "gen/explicit/space.h"

#include <assert.h>

sd_status sd_space_new(sd_arena *arena, sd_arena *result, sd_expansion expansion, const sd_gen_options *options,
                       sd_space **out) {
    const sd_model *model = expansion.model;
    sd_space *space;
    SD_TRY(SD_NEW(arena, space, 1));
    space->arena = arena;
    space->result = result ? result : arena;
    space->keep_edges = result;
    space->expansion = expansion;
    space->max_states = (uint32_t)SD_MIN(options->max_states ? options->max_states : UINT64_MAX, SD_MAX_STATES);
    space->max_depth = options->max_depth ? options->max_depth : UINT64_MAX;
    space->level_end = 1;
    space->failed = SD_NONE;
    uint32_t initial;
    SD_TRY(sd_state_set_start(arena, model->slot_count, model->hidden_count, model->initial, &space->states));
    SD_TRY(sd_state_set_add(&space->states, model->initial, &initial));
    SD_TRY(SD_PUSH(space->result, space->flags, 0));
    *out = space;
    return SD_PUSH(space->result, space->first_edge, 0);
}

/* Cuts the round short before the first state whose successors would pass a bound. */
static void apply_bounds(sd_space *space, sd_round *round) {
    size_t room = space->keep_edges ? SD_MAX_EDGES - space->edges.count : SIZE_MAX;
    if (space->states.count <= space->max_states && round->arrivals <= room)
        return;
    for (uint32_t b = 0;; b++) {
        const sd_batch *batch = round->batches[b];
        for (size_t i = 0; i < batch->arrivals.count; i++)
            if (batch->earlier_arrivals + i == room || batch->targets.ids.at[i] >= space->max_states) {
                space->bound = batch->earlier_arrivals + i == room ? SD_BOUND_EDGES : SD_BOUND_STATES;
                sd_round_cut(round, b, i);
                return;
            }
    }
}

/* Does everything that may fail before anything is recorded. */
static sd_status prepare(sd_space *space, const sd_round *round) {
    SD_TRY(SD_RESERVE(space->result, space->flags, round->firsts));
    if (space->keep_edges) {
        SD_TRY(SD_RESERVE(space->result, space->first_edge, round->expanded + 1));
        SD_TRY(SD_RESERVE(space->result, space->edges, round->arrivals));
    }
    for (uint32_t b = 0; space->expansion.sleep && b < round->count; b++) {
        const sd_explorer_batch *batch = (sd_explorer_batch *)round->batches[b];
        for (size_t i = 0; i < batch->base.arrivals.count; i++)
            SD_TRY(sd_sleep_arrive(space->expansion.sleep, batch->base.targets.ids.at[i], &batch->sleep_lists, i));
    }
    return sd_round_number_ids(space->arena, round);
}

static void record_states(const sd_space *space, const sd_batch *batch) {
    uint8_t *flags = space->flags.at;
    const sd_parent *expanded = batch->parents.at;
    for (size_t p = 0, first = batch->first, count = batch->parents.count; p < count; p++)
        flags[first + p] |= expanded[p].flags;
    const sd_arrival *arrivals = batch->arrivals.at;
    const uint32_t *firsts = batch->targets.firsts.at;
    size_t state = space->flags.count + batch->earlier_firsts;
    for (size_t f = 0, count = batch->targets.firsts.count; f < count; f++, state++) {
        sd_arrival arrival = arrivals[firsts[f]];
        assert(batch->targets.ids.at[firsts[f]] == state);
        uint8_t parent = flags[arrival.source];
        flags[arrival.source] = parent | SD_STATE_HAS_CHILDREN;
        flags[state] = (uint8_t)((parent & SD_STATE_THROUGH_OMEGA) | arrival.terminates * SD_STATE_TERMINATED |
                                 !(parent & SD_STATE_HAS_CHILDREN) * SD_STATE_FIRST_CHILD);
    }
}

static void record_edges(const sd_space *space, const sd_batch *batch) {
    uint32_t first = (uint32_t)space->edges.count + batch->earlier_arrivals, end = first;
    for (size_t p = 0; p < batch->parents.count; p++)
        space->first_edge.at[batch->first + p + 1] = end += batch->parents.at[p].successor_count;
    for (size_t i = 0; i < batch->arrivals.count; i++) {
        sd_arrival arrival = batch->arrivals.at[i];
        space->edges.at[first + i] =
            (sd_edge){space->labels.by_id.at[arrival.label], batch->targets.ids.at[i],
                      arrival.origin == SD_NONE ? SD_NONE : space->origins.by_id.at[arrival.origin]};
    }
}

typedef struct {
    const sd_space *space;
    const sd_round *round;
} recording;

static void record_batch(void *context, uint32_t task, uint32_t thread) {
    (void)thread;
    const recording *r = context;
    record_states(r->space, r->round->batches[task]);
    if (r->space->keep_edges)
        record_edges(r->space, r->round->batches[task]);
}

static void advance(sd_space *space, size_t count) {
    space->expanded += (uint32_t)count;
    if (space->expanded < space->level_end || space->expanded == space->flags.count)
        return;
    space->previous_level = space->level_start;
    space->level_start = space->level_end;
    space->level_end = (uint32_t)space->flags.count;
    if (space->expansion.sleep)
        sd_sleep_next_level(space->expansion.sleep);
    if (++space->depth == space->max_depth)
        space->bound = SD_BOUND_DEPTH;
}

sd_status sd_space_record(sd_space *space, sd_round *round) {
    assert(round->batches[0]->first == space->expanded);
    apply_bounds(space, round);
    SD_TRY(prepare(space, round));
    sd_team_run(space->states.team, round->count, record_batch, &(recording){space, round});
    sd_round_clear_entered(round, space->flags.at, SD_STATE_TERMINATED);
    space->flags.count += round->firsts;
    if (space->keep_edges) {
        space->first_edge.count += round->expanded;
        space->edges.count += round->arrivals;
    }
    space->edge_count += round->arrivals;
    advance(space, round->expanded);
    return SD_OK;
}

sd_status sd_space_record_failure(sd_space *space, const sd_batch *batch, sd_error *err) {
    uint8_t *flags = &space->flags.at[space->expanded];
    if (batch->status == SD_RUN_ERROR &&
        (*flags & SD_STATE_THROUGH_OMEGA || ((const sd_explorer_batch *)batch)->is_abstract)) {
        if (!space->has_abstract_error)
            space->abstract_error = batch->error;
        space->has_abstract_error = true;
        *flags |= SD_STATE_OPEN;
        if (space->keep_edges)
            space->first_edge.at[space->first_edge.count++] = (uint32_t)space->edges.count;
        advance(space, 1);
        return SD_OK;
    }
    if (batch->status != SD_NO_MEMORY) {
        space->failed = space->expanded;
        *err = batch->error;
    }
    return batch->status;
}

/* Children come in the order of their parents, so the nth first child belongs to the nth state that has any. */
uint32_t sd_space_parent(const sd_space *space, uint32_t state) {
    assert(state > 0);
    uint32_t families = 0, parent = 0;
    for (uint32_t s = 0; s <= state; s++)
        families += (space->flags.at[s] & SD_STATE_FIRST_CHILD) != 0;
    while ((families -= (space->flags.at[parent] & SD_STATE_HAS_CHILDREN) != 0) > 0)
        parent++;
    return parent;
}
