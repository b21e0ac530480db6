/* No state keeps a parent, which would have to travel with each transition. A path is found backwards instead: for each
 * step, every rank makes the moves of its share of the level before. */
#include "cluster/paths.h"

/* ---- Goals ---- */

static sd_status is_goal(sd_share *share, const sd_goal *goal, uint32_t level, uint32_t id, bool *out) {
    if (goal->kind != SD_GOAL_CONDITION) {
        *out = sd_share_is_deadlock(share, goal->side, id) &&
               (goal->kind == SD_GOAL_DEADLOCK || !sd_share_is_deadlock(share, !goal->side, id));
        return SD_OK;
    }
    *out = false;
    sd_share_enter(share, id);
    return sd_note_error(share, level, id,
                         sd_condition_holds(share->sides[goal->side].stepper, goal->condition,
                                            share->worker.packer.state, out, &share->latest_error));
}

static sd_status scan_levels(sd_share *share, sd_goal goal, uint32_t first, uint32_t end, sd_nominee *out) {
    SD_SCRATCH(scratch);
    const uint32_t *levels = share->sides[goal.side].levels.at;
    if (share->has_one_model)
        SD_TRY(sd_aligned_atom(&scratch, share->sides[goal.side].model, goal.condition, &goal.condition));
    for (uint32_t level = first; level < end && out->level == SD_NONE; level++) {
        for (uint32_t position = levels[level]; position < levels[level + 1]; position++) {
            uint32_t id = sd_share_id(share, goal.side, position);
            bool is;
            SD_TRY(is_goal(share, &goal, level, id, &is));
            if (!is)
                continue;
            sd_share_enter(share, id);
            sd_nominate(share, goal.side, level, id, out);
        }
    }
    return SD_OK;
}

sd_status sd_find_nominee(sd_share *share, const sd_goal *goal, uint32_t first, uint32_t end, sd_nominee *out) {
    const sd_side_share *side = &share->sides[goal->side];
    *out = goal->kind == SD_GOAL_FAILURE ? side->failing : SD_NO_NOMINEE;
    for (uint32_t r = 0; goal->kind == SD_GOAL_FRONTIER && r < goal->rules.count; r++) {
        uint32_t number = sd_interner_find(&share->dictionary->rules[goal->side], &goal->rules.at[r], sizeof(uint32_t));
        if (number < side->frontier.count && sd_is_better(side->frontier.at[number].nearest, *out))
            *out = side->frontier.at[number].nearest;
    }
    SD_TRY(sd_worker_follow(&share->worker, &share->states));
    return goal->kind == SD_GOAL_FAILURE || goal->kind == SD_GOAL_FRONTIER ? SD_OK
                                                                           : scan_levels(share, *goal, first, end, out);
}

/* ---- Paths ---- */

/* Finds the best nominee of all ranks, and returns the rank that has it. */
static uint32_t elect(const sd_ranks *ranks, sd_nominee own, uint32_t *level) {
    uint64_t least = own.level;
    sd_ranks_least(&least, 1);
    *level = (uint32_t)least;
    least = own.level == *level ? own.hash : UINT64_MAX;
    sd_ranks_least(&least, 1);
    least = own.level == *level && own.hash == least ? ranks->own : ranks->count;
    sd_ranks_least(&least, 1);
    return (uint32_t)least;
}

static sd_status find_parent(sd_share *share, uint32_t side, uint32_t level, const int32_t *child, sd_nominee *out) {
    SD_SCRATCH(scratch);
    const sd_side_share *own = &share->sides[side];
    sd_worker *worker = &share->worker;
    size_t slots = own->model->slot_count, words = worker->packer.words.count;
    uint64_t wanted = sd_packer_sum_of(&worker->packer, child), sum, *packed;
    int32_t *target;
    SD_TRY(SD_NEW(&scratch, packed, words));
    SD_TRY(SD_NEW(&scratch, target, slots));
    for (uint32_t position = own->levels.at[level]; position < own->levels.at[level + 1]; position++) {
        uint32_t id = sd_share_id(share, side, position);
        const uint64_t *source = sd_share_enter(share, id);
        SD_TRY(own->model->ops->moves(own->stepper, worker->packer.state, &worker->moves, &share->latest_error));
        for (const sd_move *m = worker->moves.moves.at; m < worker->moves.moves.at + worker->moves.moves.count; m++) {
            if (!sd_pack_target(worker, m, source, words, packed, &sum) || sum != wanted)
                continue;
            sd_move_apply(&worker->moves, m, memcpy(target, worker->packer.state, slots * sizeof *target));
            if (memcmp(target, child, slots * sizeof *target) == 0)
                sd_nominate(share, side, level, id, out);
        }
    }
    return SD_OK;
}

/* The census of one model is of that model's own states. */
static sd_status decode_path(sd_share *share, sd_arena *arena, sd_state_path *path) {
    sd_dictionary *d = share->dictionary;
    size_t slots = d->models[SD_OLD]->slot_count;
    int32_t *states;
    SD_TRY(SD_NEW(arena, states, (path->length + (size_t)1) * slots));
    for (size_t i = 0; i <= path->length; i++)
        sd_decode_state(d, SD_OLD, path->states + i * d->slots.count, states + i * slots);
    path->states = states;
    return SD_OK;
}

/* To the best of all ranks' nominees, if there is one. */
static sd_status path_to(sd_share *share, sd_arena *arena, uint32_t side, sd_nominee own, sd_state_path *out) {
    size_t slots = share->states.packer.slot_count;
    uint32_t length, owner = elect(share->ranks, own, &length);
    int32_t *states;
    *out = (sd_state_path){0};
    if (length == SD_NONE)
        return SD_OK;
    SD_TRY(sd_ranks_agree(share->ranks, SD_NEW(arena, states, (length + (size_t)1) * slots), NULL, NULL));
    for (uint32_t level = length;; owner = elect(share->ranks, own, &level)) {
        int32_t *state = states + level * slots;
        if (owner == share->ranks->own)
            memcpy(state, sd_state_set_get(&share->states, own.id), slots * sizeof *state);
        sd_ranks_broadcast(owner, state, slots * sizeof *state);
        if (!level)
            break;
        own = SD_NO_NOMINEE;
        SD_TRY(
            sd_ranks_agree(share->ranks, find_parent(share, side, level - 1, state, &own), &share->latest_error, NULL));
    }
    *out = (sd_state_path){states, length};
    return sd_ranks_agree(share->ranks, share->has_one_model ? decode_path(share, arena, out) : SD_OK, NULL, NULL);
}

sd_status sd_share_fail(sd_share *share, sd_error *err) {
    SD_TRY(sd_ranks_agree(share->ranks, sd_worker_follow(&share->worker, &share->states), NULL, NULL));
    sd_ranks_broadcast(elect(share->ranks, share->erring, &(uint32_t){0}), &share->error, sizeof share->error);
    *err = share->error;
    share->base.failed_side = share->side;
    SD_TRY(path_to(share, share->arena, share->side, share->erring, &share->base.failure));
    return SD_RUN_ERROR;
}

sd_status sd_share_find_path(sd_census *census, sd_arena *arena, const sd_goal *goal, sd_state_path *out,
                             sd_error *err) {
    (void)err;
    sd_share *share = (sd_share *)census;
    sd_nominee own = share->reached;
    assert(census->stage == SD_CENSUS_COMPLETE || census->stage == SD_CENSUS_AT_GOAL);
    assert(goal == share->goal || goal->kind != SD_GOAL_CONDITION);
    sd_status status = goal == share->goal
                           ? SD_OK
                           : sd_find_nominee(share, goal, 0, (uint32_t)share->sides[goal->side].levels.count - 1, &own);
    SD_TRY(sd_ranks_agree(share->ranks, status, &share->latest_error, NULL));
    return path_to(share, arena, goal->side, own, out);
}
