#include "gen/explicit/space.h"

#include "base/ids.h"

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
    SD_TRY(SD_PUSH(arena, space->parents, SD_NONE));
    SD_TRY(SD_PUSH(space->result, space->flags, 0));
    *out = space;
    return SD_PUSH(space->result, space->first_edge, 0);
}

static sd_status number_anew(sd_arena *arena, sd_renumbering *numbers, uint32_t id) {
    SD_TRY(sd_ids_cover(arena, &numbers->by_id, id));
    SD_TRY(SD_PUSH(arena, numbers->ids, id));
    numbers->by_id.at[id] = (uint32_t)numbers->ids.count - 1;
    return SD_OK;
}

static inline sd_status number(sd_arena *arena, sd_renumbering *numbers, uint32_t id) {
    bool known = id < numbers->by_id.count && numbers->by_id.at[id] != SD_NONE;
    return known ? SD_OK : number_anew(arena, numbers, id);
}

/* Cuts the batch short before the first state whose successors would pass a bound. */
static void apply_bounds(sd_space *space, sd_batch *batch) {
    size_t room = space->keep_edges ? SD_MAX_EDGES - space->edges.count : SIZE_MAX, fitting = 0;
    if (space->states.count <= space->max_states && batch->arrivals.count <= room)
        return;
    while (fitting < room && batch->hashes.at[fitting] < space->max_states)
        fitting++;
    space->bound = fitting < room ? SD_BOUND_STATES : SD_BOUND_EDGES;
    uint32_t open = batch->arrivals.at[fitting].source;
    while (fitting && batch->arrivals.at[fitting - 1].source == open)
        fitting--;
    batch->parents.count = open - batch->first;
    batch->arrivals.count = fitting;
}

/* Does everything that may fail before anything is recorded, so that running out of memory leaves a consistent
 * space. */
static sd_status prepare(sd_space *space, const sd_batch *batch) {
    size_t new_states = space->states.count - space->flags.count;
    SD_TRY(SD_RESERVE(space->arena, space->parents, new_states + 1));
    SD_TRY(SD_RESERVE(space->result, space->flags, new_states + 1));
    if (space->keep_edges) {
        SD_TRY(SD_RESERVE(space->result, space->first_edge, batch->parents.count + 1));
        SD_TRY(SD_RESERVE(space->result, space->edges, batch->arrivals.count));
    }
    for (size_t i = 0; space->expansion.sleep && i < batch->arrivals.count; i++)
        SD_TRY(sd_sleep_arrive(space->expansion.sleep, batch->hashes.at[i], &batch->sleep_lists, i));
    for (size_t i = 0; i < batch->arrivals.count; i++) {
        sd_arrival arrival = batch->arrivals.at[i];
        SD_TRY(number(space->arena, &space->labels, arrival.label));
        if (space->keep_edges && arrival.origin != SD_NONE)
            SD_TRY(number(space->arena, &space->origins, arrival.origin));
    }
    return SD_OK;
}

static void record_states(sd_space *space, const sd_batch *batch) {
    uint8_t *flags = space->flags.at;
    const sd_parent *expanded = batch->parents.at;
    for (size_t p = 0, first = batch->first, count = batch->parents.count; p < count; p++)
        flags[first + p] |=
            (uint8_t)(!expanded[p].successor_count * SD_STATE_STUCK | expanded[p].valid_end * SD_STATE_VALID_END |
                      expanded[p].abstract * (SD_STATE_ABSTRACT | SD_STATE_THROUGH_OMEGA));
    const sd_arrival *arrivals = batch->arrivals.at;
    const uint32_t *targets = batch->hashes.at;
    uint32_t *parents = space->parents.at, known = (uint32_t)space->flags.count;
    bool any_terminated = space->any_terminated;
    for (size_t i = 0, count = batch->arrivals.count; i < count; i++) {
        sd_arrival arrival = arrivals[i];
        /* Written whether or not the target is new, since that cannot be predicted. */
        parents[known] = arrival.source;
        flags[known] =
            (uint8_t)((flags[arrival.source] & SD_STATE_THROUGH_OMEGA) | arrival.terminates * SD_STATE_TERMINATED);
        known += targets[i] == known;
        any_terminated |= arrival.terminates;
        if (any_terminated && !arrival.terminates)
            flags[targets[i]] &= (uint8_t)~SD_STATE_TERMINATED;
    }
    space->any_terminated = any_terminated;
    space->flags.count = space->parents.count = known;
}

static void record_edges(sd_space *space, const sd_batch *batch) {
    sd_ids *first_edge = &space->first_edge;
    for (size_t p = 0; p < batch->parents.count; p++, first_edge->count++)
        first_edge->at[first_edge->count] =
            first_edge->at[first_edge->count - 1] + batch->parents.at[p].successor_count;
    for (size_t i = 0; i < batch->arrivals.count; i++) {
        sd_arrival arrival = batch->arrivals.at[i];
        space->edges.at[space->edges.count++] =
            (sd_edge){space->labels.by_id.at[arrival.label], batch->hashes.at[i],
                      arrival.origin == SD_NONE ? SD_NONE : space->origins.by_id.at[arrival.origin]};
    }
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

static sd_status record(sd_space *space, sd_batch *batch) {
    SD_TRY(sd_state_set_add_packed(&space->states, batch->packed.at, batch->hashes.at, batch->hashes.count));
    apply_bounds(space, batch);
    SD_TRY(prepare(space, batch));
    record_states(space, batch);
    if (space->keep_edges)
        record_edges(space, batch);
    space->edge_count += batch->arrivals.count;
    advance(space, batch->parents.count);
    return SD_OK;
}

/* A failure on a path through ω may be spurious, so the search leaves that state open and goes on. */
static sd_status record_failure(sd_space *space, const sd_batch *batch, sd_error *err) {
    const sd_model_ops *ops = space->expansion.model->ops;
    uint8_t *flags = &space->flags.at[space->expanded];
    if (batch->status == SD_RUN_ERROR && ops->is_abstract &&
        (*flags & SD_STATE_THROUGH_OMEGA || ops->is_abstract(batch->stepper, batch->packer.state))) {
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

sd_status sd_space_merge(sd_space *space, sd_batch *batch, uint32_t end, sd_error *err) {
    assert(batch->first == space->expanded);
    for (;;) {
        for (size_t i = 0; i < batch->overflows.count; i++)
            SD_TRY(sd_state_set_admit(&space->states, batch->overflows.at[i].slot, batch->overflows.at[i].value));
        if (batch->packer.version == space->states.packer.version) {
            SD_TRY(record(space, batch));
            if (!space->bound && batch->status != SD_OK)
                SD_TRY(record_failure(space, batch, err));
            if (space->bound || space->expanded == end)
                return SD_OK;
        }
        SD_TRY(sd_batch_load(batch, &space->states, space->expanded, end));
        sd_batch_expand(batch);
    }
}
