/* In a *round* each rank expands some of its states, and sends the targets to their owners.
 *
 * The ids that a model interns mean nothing on another rank, so what travels is the dictionary's codes. All ranks keep
 * those equal by learning in step. A rank whose move has a value, label or rule without a code, or a value too wide for
 * the layout, makes that move's state wait, and announces it. Every rank then makes the moves of all such states, in
 * one order. So each builds the same contents by itself, and gives them the same code. */
#include "cluster/level.h"

#include "base/bits.h"
#include "base/clock.h"
#include "base/memory.h"

enum { MOST_WAITING = 256 }; /* over all ranks; each may have one */
enum { HAS_MORE = 2, HAS_WAITING = 4 };
static const double SECONDS_BETWEEN_POLLS = 0.004;

static uint32_t last_level(const sd_side_share *side) {
    return (uint32_t)side->levels.count - 2;
}

/* ---- Expanding ---- */

static uint32_t old_level_of(const sd_share *share, uint32_t id) {
    const sd_ids *levels = &share->sides[SD_OLD].levels;
    uint32_t level = 0;
    for (uint32_t end = (uint32_t)levels->count; level + 1 < end;) {
        uint32_t middle = (level + end) / 2;
        *(levels->at[middle] <= id ? &level : &end) = middle;
    }
    return level;
}

static sd_status tally(sd_share *share, uint32_t side, uint32_t rule, uint32_t id) {
    sd_side_share *own = &share->sides[side];
    uint32_t number = sd_interner_find(&share->dictionary->rules[side], &rule, sizeof rule);
    while (own->frontier.count <= number)
        SD_TRY(SD_PUSH(share->arena, own->frontier, (sd_rule_share){0, SD_NO_NOMINEE}));
    own->frontier.at[number].transitions++;
    uint32_t level = side == SD_OLD ? old_level_of(share, id) : last_level(own);
    sd_nominate(share, side, level, id, &own->frontier.at[number].nearest);
    return SD_OK;
}

/* The worker has NEW's moves. */
static sd_status compare_sides(sd_share *share, uint32_t id) {
    const int32_t *state = share->worker.packer.state;
    const sd_moves *moves[SD_SIDES] = {&share->old_moves, &share->worker.moves};
    const sd_side_share *sides = share->sides;
    uint32_t flags[SD_SIDES];
    for (uint32_t side = 0; side < SD_SIDES; side++)
        SD_TRY(sd_read_flags(sides[side].stepper, sides[side].model, state, &flags[side], &share->latest_error));
    SD_TRY(sides[SD_OLD].model->ops->moves(sides[SD_OLD].stepper, state, &share->old_moves, &share->latest_error));
    SD_TRY(sd_find_frontier(&share->frontier, state, moves[SD_OLD], moves[SD_NEW]));
    share->flags_differ |= flags[SD_OLD] != flags[SD_NEW];
    share->shared_states++;
    share->shared_transitions += moves[SD_OLD]->moves.count - share->frontier.moves[SD_OLD].count;
    for (uint32_t side = 0; side < SD_SIDES; side++)
        for (size_t i = 0; i < share->frontier.moves[side].count; i++)
            SD_TRY(tally(share, side, moves[side]->moves.at[share->frontier.moves[side].at[i]].rule, id));
    return SD_OK;
}

/* SD_UNSEEN leaves no trace, so the state can be expanded again. */
static sd_status expand(sd_share *share, uint32_t id) {
    sd_side_share *side = &share->sides[share->side];
    const uint64_t *packed = sd_share_enter(share, id);
    const int32_t *state = share->worker.packer.state;
    sd_moves *moves = &share->worker.moves;
    SD_TRY(side->model->ops->moves(side->stepper, state, moves, &share->latest_error));
    SD_TRY(sd_mail_add(&share->mail, &share->worker, packed));
    side->transitions += moves->moves.count;
    for (size_t m = 0; m < moves->moves.count; m++)
        sd_set_bit(side->labels.at, moves->moves.at[m].label);
    if (sd_any_move_fails(moves))
        sd_nominate(share, share->side, last_level(side), id, &side->failing);
    if (!moves->moves.count) {
        bool valid_end;
        SD_TRY(sd_condition_holds(side->stepper, side->model->valid_end, state, &valid_end, &share->latest_error));
        share->flags.at[id] |= valid_end ? 0 : sd_stream_flags(share->side, SD_STREAM_STUCK);
    }
    return share->side == SD_NEW && id < share->sides[SD_OLD].found ? compare_sides(share, id) : SD_OK;
}

static sd_status expand_or_wait(sd_share *share, uint32_t position) {
    uint32_t id = sd_share_id(share, share->side, position);
    sd_status status = expand(share, id);
    if (status == SD_UNSEEN)
        return SD_PUSH(share->arena, share->waiting, position);
    return sd_note_error(share, last_level(&share->sides[share->side]), id, status);
}

/* Takes the states that were waiting, and then others from *next on. */
static sd_status expand_some(sd_share *share, uint32_t *next, uint32_t end) {
    sd_side_share *side = &share->sides[share->side];
    while (side->labels.count * 64 < sd_interner_count(&share->dictionary->labels))
        SD_TRY(SD_PUSH(share->arena, side->labels, 0));
    SD_TRY(sd_state_set_compress(&share->states));
    SD_TRY(sd_worker_follow(&share->worker, &share->states));
    size_t waited = share->waiting.count, most = SD_MAX(MOST_WAITING / share->ranks->count, 1);
    share->waiting.count = 0;
    for (size_t i = 0; i < waited; i++)
        SD_TRY(expand_or_wait(share, share->waiting.at[i]));
    for (; *next < end && share->waiting.count < most && !sd_mail_is_full(&share->mail); ++*next) {
        if (share->side == SD_NEW && *next + 8 < end)
            sd_state_set_prefetch_state(&share->states, side->queue.at[*next + 8]);
        SD_TRY(expand_or_wait(share, *next));
    }
    return SD_OK;
}

/* ---- Receiving ---- */

static sd_status enqueue(sd_share *share, uint32_t id) {
    sd_side_share *side = &share->sides[share->side];
    side->found++;
    if (id == share->flags.count)
        SD_TRY(SD_PUSH(share->arena, share->flags, 0));
    return share->side == SD_NEW ? SD_PUSH(share->arena, side->queue, id) : SD_OK;
}

/* A state is flagged when it is first entered by a move that terminates, and no longer once by another. */
static void note_terminations(sd_share *share) {
    const sd_mail *mail = &share->mail;
    const uint32_t *ids = mail->received.ids.at;
    uint8_t terminated = sd_stream_flags(share->side, SD_STREAM_TERMINATED);
    for (size_t f = 0; f < mail->received.firsts.count && mail->terminates.count; f++)
        share->flags.at[ids[mail->received.firsts.at[f]]] |= terminated;
    share->any_terminated |= mail->terminates.count > 0;
    for (size_t i = 0; i < mail->received.ids.count && share->any_terminated; i++)
        if (!mail->terminates.count || !mail->terminates.at[i])
            share->flags.at[ids[i]] &= (uint8_t)~terminated;
}

static sd_status receive(sd_share *share) {
    sd_visits *received = &share->mail.received;
    SD_TRY(sd_state_set_visit(&share->states, &received, 1));
    for (size_t f = 0; f < received->firsts.count; f++)
        SD_TRY(enqueue(share, received->ids.at[received->firsts.at[f]]));
    note_terminations(share);
    if (sd_seconds() - share->last_poll < SECONDS_BETWEEN_POLLS)
        return SD_OK;
    share->last_poll = sd_seconds();
    return sd_memory_used() > share->states.memory_bound ? SD_NO_MEMORY : SD_OK;
}

/* ---- Learning ---- */

static sd_status learn_from(sd_share *share, const int32_t *state) {
    const sd_side_share *side = &share->sides[share->side];
    sd_moves *moves = &share->worker.moves;
    SD_TRY(side->model->ops->moves(side->stepper, state, moves, &share->latest_error));
    for (const sd_move *move = moves->moves.at; move < moves->moves.at + moves->moves.count; move++)
        for (uint32_t w = move->first_write; w < move->first_write + move->write_count; w++)
            SD_TRY(sd_state_set_admit(&share->states, moves->writes.at[w].slot, moves->writes.at[w].value));
    return SD_OK;
}

/* Takes this rank's status so far, and leaves its next one there. Returns that of all. */
static sd_status learn(sd_share *share, sd_status *status) {
    SD_SCRATCH(scratch);
    sd_traffic *traffic = &share->mail.traffic;
    size_t slots = share->states.packer.slot_count, size = slots * sizeof(int32_t);
    int32_t *own = NULL, *all = NULL;
    sd_traffic_plan_for_all(share->ranks, traffic, share->waiting.count);
    if (*status == SD_OK)
        *status = SD_NEW(&scratch, own, share->waiting.count * slots);
    if (*status == SD_OK)
        *status = SD_NEW(&scratch, all, traffic->total_received * slots);
    SD_TRY(sd_ranks_agree(share->ranks, *status, &share->latest_error, NULL));
    for (size_t i = 0; own && i < share->waiting.count; i++)
        memcpy(own + i * slots, sd_state_set_get(&share->states, sd_share_id(share, share->side, share->waiting.at[i])),
               size);
    sd_ranks_exchange(traffic, own, all, size);
    share->mail.bytes += share->waiting.count * size * (share->ranks->count - 1);
    for (size_t i = 0; i < traffic->total_received && *status == SD_OK; i++)
        *status = learn_from(share, all + i * slots);
    return SD_OK;
}

/* ---- Levels ---- */

sd_status sd_expand_level(sd_share *share) {
    sd_side_share *side = &share->sides[share->side];
    uint32_t next = side->levels.at[last_level(side)], end = side->found;
    sd_status status = SD_OK;
    for (uint64_t flags = HAS_MORE; flags & (HAS_MORE | HAS_WAITING);) {
        share->dictionary->is_closed = true;
        if (status == SD_OK)
            status = expand_some(share, &next, end);
        share->dictionary->is_closed = false;
        flags = (next < end ? HAS_MORE : 0) | (share->waiting.count ? HAS_WAITING : 0);
        SD_TRY(sd_mail_exchange(&share->mail, share->states.packer.words.count, status, &share->latest_error, &flags));
        status = receive(share);
        if (flags & HAS_WAITING)
            SD_TRY(learn(share, &status));
    }
    if (status == SD_OK)
        status = SD_PUSH(share->arena, side->levels, side->found);
    return sd_ranks_agree(share->ranks, status, &share->latest_error, NULL);
}

static sd_status add_initial(sd_share *share) {
    sd_side_share *side = &share->sides[share->side];
    const int32_t *initial = side->model->initial;
    uint32_t id;
    for (uint32_t slot = 0; slot < side->model->slot_count; slot++)
        SD_TRY(sd_state_set_admit(&share->states, slot, initial[slot]));
    SD_TRY(sd_worker_follow(&share->worker, &share->states));
    SD_TRY(SD_PUSH(share->arena, side->levels, 0));
    if (sd_owner_of(share->ranks, sd_packer_sum_of(&share->states.packer, initial)) == share->ranks->own) {
        SD_TRY(sd_state_set_add(&share->states, initial, &id));
        SD_TRY(enqueue(share, id));
    }
    return SD_PUSH(share->arena, side->levels, side->found);
}

sd_status sd_begin_levels(sd_share *share, uint32_t side) {
    share->side = side;
    if (side == SD_NEW)
        sd_state_set_begin_second_pass(&share->states);
    return sd_ranks_agree(share->ranks, add_initial(share), NULL, NULL);
}
