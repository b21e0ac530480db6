#include "gen/explicit/batch.h"

#include <assert.h>

enum { MOST_PACKED_WORDS = 1 << 18, PARENTS_AHEAD = 8 };

static sd_status add_successors(sd_batch *batch, const sd_worker *worker, const uint64_t *parent) {
    sd_visits *targets = &batch->targets;
    size_t first = targets->ids.count, count = worker->moves.moves.count, words = worker->packer.words.count;
    SD_TRY(SD_RESERVE(&batch->arena, batch->arrivals, count));
    SD_TRY(SD_RESERVE(&batch->arena, targets->ids, count));
    SD_TRY(SD_RESERVE(&batch->arena, targets->packed, count * words));
    const sd_field *fields = worker->packer.fields;
    const sd_move *moves = worker->moves.moves.at;
    const sd_write *writes = worker->moves.writes.at;
    uint32_t source = sd_batch_position(batch);
    for (size_t m = 0; m < count; m++) {
        uint64_t *packed = targets->packed.at + (first + m) * words, sum = worker->packer.sum;
        for (size_t w = 0; w < words; w++)
            packed[w] = parent[w];
        for (uint32_t w = moves[m].first_write, end = w + moves[m].write_count; w < end; w++) {
            const sd_field *field = &fields[writes[w].slot];
            if (__builtin_expect(sd_field_holds(field, writes[w].value), true))
                sum += sd_field_store(field, packed, writes[w].value);
            else
                SD_TRY(SD_PUSH(&batch->arena, batch->overflows, writes[w]));
        }
        targets->ids.at[first + m] = sd_hash_of_sum(sum);
        batch->arrivals.at[first + m] = (sd_arrival){source, moves[m].label, moves[m].origin, moves[m].terminates};
    }
    targets->ids.count = batch->arrivals.count = first + count;
    targets->packed.count = (first + count) * words;
    return SD_OK;
}

static sd_status expand_all(sd_batch *batch, sd_worker *worker, const sd_expander *expander, const sd_state_set *set) {
    const sd_ids *queue = expander->queue;
    if (worker->packer.version != set->packer.version)
        SD_TRY(sd_packer_copy(&worker->packer, &set->packer));
    SD_TRY(SD_RESERVE(&batch->arena, batch->parents, batch->end - batch->first));
    SD_TRY(expander->begin(expander->context, worker, batch));
    for (uint32_t at = batch->first; at < batch->end; at++) {
        if (queue && at + PARENTS_AHEAD < batch->end)
            __builtin_prefetch(sd_state_set_packed(set, queue->at[at + PARENTS_AHEAD]));
        const uint64_t *packed = sd_state_set_packed(set, sd_queued_id(queue, at));
        uint8_t flags = 0;
        sd_packer_move_to(&worker->packer, packed);
        SD_TRY(expander->expand(expander->context, worker, batch, &flags));
        SD_TRY(add_successors(batch, worker, packed));
        batch->parents.at[batch->parents.count++] = (sd_parent){(uint32_t)worker->moves.moves.count, flags};
        if (batch->is_last || batch->targets.packed.count >= MOST_PACKED_WORDS)
            break;
    }
    return SD_OK;
}

/* Finds out whether there is anything to do in the passes over the arrivals that are seldom needed. */
static void survey_arrivals(sd_batch *batch, const sd_expander *expander) {
    const sd_renumbering *labels = expander->labels, *origins = expander->origins;
    bool terminates = false, is_new = false;
    for (size_t i = 0; i < batch->arrivals.count; i++) {
        sd_arrival arrival = batch->arrivals.at[i];
        terminates |= arrival.terminates;
        is_new |= !sd_is_numbered(labels, arrival.label) ||
                  (origins && arrival.origin != SD_NONE && !sd_is_numbered(origins, arrival.origin));
    }
    batch->any_terminates = terminates;
    batch->has_new_ids = is_new;
}

void sd_batch_expand(sd_batch *batch, sd_worker *worker, const sd_expander *expander, const sd_state_set *set) {
    assert(batch->first < batch->end);
    batch->parents.count = batch->arrivals.count = batch->targets.packed.count = batch->targets.ids.count = 0;
    batch->overflows.count = 0;
    batch->is_last = false;
    batch->status = expand_all(batch, worker, expander, set);
    survey_arrivals(batch, expander);
}
