#include "gen/explicit/batch.h"

#include <assert.h>

enum { MOST_PACKED_WORDS = 1 << 18, PARENTS_AHEAD = 8 };

sd_status sd_worker_follow(sd_worker *worker, const sd_state_set *set) {
    SD_TRY(SD_RESERVE(&worker->arena, worker->room, set->packer.words.count));
    return worker->packer.version == set->packer.version ? SD_OK : sd_packer_copy(&worker->packer, &set->packer);
}

static sd_status note_overflows(sd_batch *batch, const sd_worker *worker, const sd_move *move) {
    const sd_write *write = sd_writes_of(&worker->moves, move);
    for (const sd_write *end = write + move->write_count; write < end; write++)
        if (!sd_field_holds(&worker->packer.fields[write->slot], write->value))
            SD_TRY(SD_PUSH(&batch->arena, batch->overflows, *write));
    return SD_OK;
}

__attribute__((always_inline)) static inline sd_status add_successors(sd_batch *batch, const sd_worker *worker,
                                                                      const uint64_t *parent, size_t words) {
    sd_visits *targets = &batch->targets;
    size_t first = targets->ids.count, count = worker->moves.moves.count;
    SD_TRY(SD_RESERVE(&batch->arena, batch->arrivals, count));
    SD_TRY(SD_RESERVE(&batch->arena, targets->ids, count));
    SD_TRY(SD_RESERVE(&batch->arena, targets->packed, count * words));
    const sd_move *moves = worker->moves.moves.at;
    uint32_t source = sd_batch_position(batch);
    for (size_t m = 0; m < count; m++) {
        uint64_t sum;
        if (__builtin_expect(
                !sd_pack_target(worker, &moves[m], parent, words, targets->packed.at + (first + m) * words, &sum),
                false))
            SD_TRY(note_overflows(batch, worker, &moves[m]));
        targets->ids.at[first + m] = sd_hash_of_sum(sum);
        batch->arrivals.at[first + m] = (sd_arrival){source, moves[m].label, moves[m].origin, moves[m].terminates};
    }
    targets->ids.count = batch->arrivals.count = first + count;
    targets->packed.count = (first + count) * words;
    return SD_OK;
}

static sd_status expand_all(sd_batch *batch, sd_worker *worker, const sd_expander *expander, const sd_state_set *set) {
    const sd_ids *queue = expander->queue;
    size_t words = set->packer.words.count;
    SD_TRY(sd_worker_follow(worker, set));
    SD_TRY(SD_RESERVE(&batch->arena, batch->parents, batch->end - batch->first));
    SD_TRY(expander->begin(expander->context, worker, batch));
    for (uint32_t at = batch->first; at < batch->end; at++) {
        if (queue && at + PARENTS_AHEAD < batch->end)
            sd_state_set_prefetch_state(set, queue->at[at + PARENTS_AHEAD]);
        const uint64_t *packed = sd_state_set_packed(set, sd_queued_id(queue, at), worker->room.at);
        uint8_t flags = 0;
        sd_packer_move_to(&worker->packer, packed);
        SD_TRY(expander->expand(expander->context, worker, batch, &flags));
        SD_TRY(words == 1 ? add_successors(batch, worker, packed, 1) : add_successors(batch, worker, packed, words));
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
