#include "gen/explicit/batch.h"

#include <assert.h>
#include <string.h>

enum { MOST_PACKED_WORDS = 1 << 18 };

sd_status sd_batch_new(sd_arena *arena, const sd_expansion *expansion, sd_batch **out) {
    sd_batch *batch;
    SD_TRY(SD_NEW(arena, batch, 1));
    batch->arena = batch->moves.arena = batch->packer.arena = batch->sleep_lists.arena = arena;
    batch->expansion = expansion;
    SD_TRY(expansion->model->ops->new_stepper(expansion->model, arena, &batch->stepper));
    if (expansion->reduction)
        SD_TRY(sd_reducer_new(arena, expansion->reduction, batch->stepper, &batch->reducer));
    *out = batch;
    return SD_OK;
}

sd_status sd_batch_load(sd_batch *batch, const sd_state_set *set, uint32_t first, uint32_t end) {
    assert(first < end && end <= set->count);
    if (batch->packer.version != set->packer.version)
        SD_TRY(sd_packer_copy(&batch->packer, &set->packer));
    size_t words = (end - first) * set->packer.words.count;
    batch->first = first;
    batch->loaded.count = 0;
    SD_TRY(SD_RESERVE(batch->arena, batch->loaded, words));
    memcpy(batch->loaded.at, sd_state_set_packed(set, first), words * sizeof *batch->loaded.at);
    batch->loaded.count = words;
    return SD_OK;
}

static uint32_t current_state(const sd_batch *batch) {
    return batch->first + (uint32_t)batch->parents.count;
}

static sd_status add_successors(sd_batch *batch, const uint64_t *parent) {
    size_t first = batch->hashes.count, count = batch->moves.moves.count, words = batch->packer.words.count;
    SD_TRY(SD_RESERVE(batch->arena, batch->arrivals, count));
    SD_TRY(SD_RESERVE(batch->arena, batch->hashes, count));
    SD_TRY(SD_RESERVE(batch->arena, batch->packed, count * words));
    const sd_field *fields = batch->packer.fields;
    const sd_move *moves = batch->moves.moves.at;
    const sd_write *writes = batch->moves.writes.at;
    uint32_t source = current_state(batch);
    for (size_t m = 0; m < count; m++) {
        uint64_t *packed = batch->packed.at + (first + m) * words, sum = batch->packer.sum;
        for (size_t w = 0; w < words; w++)
            packed[w] = parent[w];
        for (uint32_t w = moves[m].first_write, end = w + moves[m].write_count; w < end; w++) {
            const sd_field *field = &fields[writes[w].slot];
            if (__builtin_expect(sd_field_holds(field, writes[w].value), true))
                sum += sd_field_store(field, packed, writes[w].value);
            else
                SD_TRY(SD_PUSH(batch->arena, batch->overflows, writes[w]));
        }
        batch->hashes.at[first + m] = sd_hash_of_sum(sum);
        batch->arrivals.at[first + m] = (sd_arrival){source, moves[m].label, moves[m].origin, moves[m].terminates};
    }
    batch->hashes.count = batch->arrivals.count = first + count;
    batch->packed.count = (first + count) * words;
    return SD_OK;
}

static sd_status choose_moves(sd_batch *batch, const int32_t *state) {
    const sd_expansion *expansion = batch->expansion;
    SD_TRY(expansion->model->ops->moves(batch->stepper, state, &batch->moves, &batch->error));
    if (expansion->sleep)
        return sd_sleep_choose(expansion->sleep, current_state(batch), &batch->moves, &batch->sleep_lists);
    return batch->reducer ? sd_reducer_choose(batch->reducer, state, &batch->moves) : SD_OK;
}

static sd_status expand_all(sd_batch *batch) {
    const sd_model_ops *ops = batch->expansion->model->ops;
    const int32_t *state = batch->packer.state;
    size_t words = batch->packer.words.count;
    for (size_t at = 0; at < batch->loaded.count && batch->packed.count < MOST_PACKED_WORDS; at += words) {
        SD_TRY(SD_RESERVE(batch->arena, batch->parents, 1));
        sd_packer_move_to(&batch->packer, batch->loaded.at + at);
        bool abstract = ops->is_abstract && ops->is_abstract(batch->stepper, state);
        if (abstract && batch->expansion->concrete_only)
            batch->moves.moves.count = 0;
        else
            SD_TRY(choose_moves(batch, state));
        sd_parent parent = {(uint32_t)batch->moves.moves.count, abstract, false};
        if (!parent.successor_count)
            SD_TRY(sd_condition_holds(batch->stepper, batch->expansion->model->valid_end, state, &parent.valid_end,
                                      &batch->error));
        SD_TRY(add_successors(batch, batch->loaded.at + at));
        batch->parents.at[batch->parents.count++] = parent;
    }
    return SD_OK;
}

void sd_batch_expand(sd_batch *batch) {
    batch->parents.count = batch->arrivals.count = batch->packed.count = batch->hashes.count = 0;
    batch->overflows.count = 0;
    batch->sleep_lists.rules.count = batch->sleep_lists.lists.count = 0;
    batch->status = expand_all(batch);
}
