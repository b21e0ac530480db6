#include "cluster/census.h"

#include "base/bits.h"
#include "cluster/level.h"
#include "cluster/paths.h"
#include "model/filter.h"

enum { IS_AT_GOAL = 1, HAS_ERROR = 2, HAS_STATES = 4 };

/* ---- Adding up the shares ---- */

static sd_count total(uint64_t own) {
    sd_ranks_add(&own, 1);
    return sd_count_of(own);
}

static bool is_so_anywhere(bool is_so_here) {
    return total(is_so_here).value > 0;
}

static sd_count count_deadlocks(const sd_share *share, uint32_t one, uint32_t other) {
    uint64_t count = 0;
    for (uint32_t id = 0; id < share->states.count; id++)
        count += sd_share_is_deadlock(share, one, id) && sd_share_is_deadlock(share, other, id);
    return total(count);
}

static sd_status list_labels(sd_share *share, const sd_side_share *side, sd_ids *out) {
    for (uint32_t label = 0; label < side->labels.count * 64; label++)
        if (sd_bit(side->labels.at, label))
            SD_TRY(SD_PUSH(share->arena, *out, label));
    return SD_OK;
}

static sd_status add_up_side(sd_share *share) {
    sd_side_share *side = &share->sides[share->side];
    sd_totals *totals = &share->base.totals[share->side];
    totals->transitions = total(side->transitions);
    totals->deadlocks = count_deadlocks(share, share->side, share->side);
    sd_ranks_unite(side->labels.at, side->labels.count);
    atomic_bool *flag;
    for (size_t n = 0; (flag = sd_filter_flag(share->dictionary->models[share->side], n)); n++)
        *flag = is_so_anywhere(*flag);
    share->base.is_counted[share->side] = true;
    return sd_ranks_agree(share->ranks, list_labels(share, side, &totals->labels), NULL, NULL);
}

static int by_rule(const void *a, const void *b) {
    return sd_order_of(((const sd_rule_total *)a)->rule, ((const sd_rule_total *)b)->rule);
}

static sd_status add_up_frontier(sd_share *share, uint32_t side) {
    SD_SCRATCH(scratch);
    const sd_interner *rules = &share->dictionary->rules[side];
    sd_overlap *overlap = &share->base.overlap;
    uint32_t count = sd_interner_count(rules);
    uint64_t *transitions;
    sd_status status = SD_NEW(&scratch, transitions, count);
    if (status == SD_OK)
        status = SD_RESERVE(share->arena, overlap->frontier[side], count + 1);
    SD_TRY(sd_ranks_agree(share->ranks, status, NULL, NULL));
    for (size_t r = 0; r < share->sides[side].frontier.count; r++)
        transitions[r] = share->sides[side].frontier.at[r].transitions;
    sd_ranks_add(transitions, count);
    for (uint32_t r = 0; r < count; r++)
        if (transitions[r])
            overlap->frontier[side].at[overlap->frontier[side].count++] =
                (sd_rule_total){*(const uint32_t *)sd_interned(rules, r), sd_count_of(transitions[r])};
    qsort(overlap->frontier[side].at, overlap->frontier[side].count, sizeof(sd_rule_total), by_rule);
    return SD_OK;
}

/* Each rank knows already which slots vary, since it took part in widening them. */
static sd_status add_up_overlap(sd_share *share) {
    sd_overlap *overlap = &share->base.overlap;
    overlap->states = total(share->shared_states);
    overlap->transitions = total(share->shared_transitions);
    overlap->deadlocks = count_deadlocks(share, SD_OLD, SD_NEW);
    overlap->flags_differ = is_so_anywhere(share->flags_differ);
    SD_TRY(add_up_frontier(share, SD_OLD));
    return add_up_frontier(share, SD_NEW);
}

static void report(const sd_share *share) {
    uint64_t own[] = {sd_state_set_used(&share->states) + share->flags.count, share->mail.bytes,
                      share->states.first_plain};
    sd_ranks_add(own, SD_LENGTH(own));
    sd_profile *profile = share->options->profile;
    if (!profile)
        return;
    profile->state_bytes = own[0];
    profile->exchanged_bytes = own[1];
    profile->has_compressed = own[2];
}

/* ---- Exploring ---- */

/* Looks for the goal in these levels, and gives what all ranks know now. */
static sd_status take_stock(sd_share *share, uint32_t first, uint32_t end, uint64_t *flags) {
    const sd_side_share *side = &share->sides[share->side];
    sd_status status = share->goal ? sd_find_nominee(share, share->goal, first, end, &share->reached) : SD_OK;
    *flags = (share->reached.level != SD_NONE ? IS_AT_GOAL : 0) | (share->erring.level != SD_NONE ? HAS_ERROR : 0) |
             (side->levels.at[side->levels.count - 2] < side->found ? HAS_STATES : 0);
    return sd_ranks_agree(share->ranks, status, &share->latest_error, flags);
}

/* A condition is tested before its level is expanded, and a deadlock shows only after that. */
static sd_status explore_side(sd_share *share, uint32_t side, uint64_t *flags) {
    bool tests_first = share->goal && share->goal->kind == SD_GOAL_CONDITION;
    SD_TRY(sd_begin_levels(share, side));
    SD_TRY(take_stock(share, 0, tests_first, flags));
    for (uint32_t level = 0; *flags == HAS_STATES; level++) {
        SD_TRY(sd_expand_level(share));
        bool has_error = tests_first && is_so_anywhere(share->erring.level != SD_NONE); /* which is nearer */
        SD_TRY(take_stock(share, level + tests_first, has_error ? 0 : level + tests_first + 1, flags));
    }
    share->base.totals[side].states = total(share->sides[side].found);
    return *flags & (IS_AT_GOAL | HAS_ERROR) ? SD_OK : add_up_side(share);
}

static sd_status advance(sd_census *census, uint64_t steps, sd_error *err) {
    (void)steps;
    sd_share *share = (sd_share *)census;
    uint64_t flags;
    SD_TRY(explore_side(share, SD_OLD, &flags));
    if (!share->has_one_model && !flags)
        SD_TRY(explore_side(share, SD_NEW, &flags));
    if (census->is_counted[SD_NEW])
        SD_TRY(add_up_overlap(share));
    /* A state that was first entered by a move that terminates may have become a deadlock later. */
    if (!flags && share->goal && share->goal->kind == SD_GOAL_DEADLOCK)
        SD_TRY(take_stock(share, 0, (uint32_t)share->sides[SD_OLD].levels.count - 1, &flags));
    report(share);
    if (flags & HAS_ERROR && !(flags & IS_AT_GOAL))
        return sd_share_fail(share, err);
    census->stage = flags & IS_AT_GOAL ? SD_CENSUS_AT_GOAL : SD_CENSUS_COMPLETE;
    return SD_OK;
}

static sd_status reaches(sd_census *census, uint32_t side, const int32_t *state, bool *out) {
    sd_share *share = (sd_share *)census;
    uint32_t id = SD_NONE;
    bool is_here = false;
    assert(census->stage == SD_CENSUS_COMPLETE && !share->has_one_model);
    sd_status status = side == SD_NEW ? sd_state_set_was_visited(&share->states, state, &is_here)
                                      : sd_state_set_find(&share->states, state, &id);
    uint64_t flags = is_here || id < share->sides[SD_OLD].found;
    SD_TRY(sd_ranks_agree(share->ranks, status, NULL, &flags));
    *out = flags;
    return SD_OK;
}

/* ---- Starting ---- */

/* One model is aligned with itself, for the sake of the dictionary's codes. */
static sd_status align(sd_share *share, const sd_census_task *task, sd_error *err) {
    const sd_model *first = task->models[SD_OLD];
    share->has_one_model = !task->models[SD_NEW];
    for (uint32_t side = 0; side < SD_SIDES; side++)
        share->sides[side] = (sd_side_share){task->models[side], .failing = SD_NO_NOMINEE};
    if (!share->has_one_model) {
        share->dictionary = sd_dictionary_of(first);
        return SD_OK;
    }
    SD_TRY(sd_dictionary_new(share->arena, (const sd_model *[]){first, first}, (sd_names){0}, &share->dictionary, err));
    return sd_aligned_model(share->arena, share->dictionary, SD_OLD, &share->sides[SD_OLD].model);
}

static sd_status new_share(sd_arena *arena, const sd_census_task *task, sd_share **out, sd_error *err) {
    SD_TRY(SD_NEW(arena, *out, 1));
    sd_share *share = *out;
    share->base = (sd_census){.advance = advance, .reaches = reaches, .find_path = sd_share_find_path};
    share->arena = share->old_moves.arena = share->frontier.arena = arena;
    share->worker.packer.arena = share->worker.moves.arena = &share->worker.arena;
    share->ranks = (sd_ranks *)task->options->cluster;
    share->options = task->options;
    share->goal = task->goal;
    share->reached = share->erring = SD_NO_NOMINEE;
    SD_TRY(sd_defer_free(arena, &share->worker.arena));
    SD_TRY(align(share, task, err));
    for (sd_side_share *side = share->sides; side < share->sides + SD_SIDES - share->has_one_model; side++)
        SD_TRY(side->model->ops->new_stepper(side->model, arena, &side->stepper));
    const sd_model *old = share->sides[SD_OLD].model;
    SD_TRY(sd_state_set_start(arena, old->slot_count, 0, old->initial, &share->states));
    share->states.memory_bound = sd_memory_bound(task->options);
    return sd_mail_start(arena, share->ranks, &share->mail);
}

static bool has_same_texts_everywhere(const sd_dictionary *d) {
    uint64_t hash = 0;
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        const sd_syntax *syntax = d->models[side]->syntax;
        for (uint32_t i = 0; i < syntax->source_count; i++)
            hash = sd_hash_next(hash, sd_hash_text(syntax->sources[i]->text));
    }
    uint64_t bits[] = {hash, ~hash};
    sd_ranks_unite(bits, SD_LENGTH(bits));
    return !(bits[0] & bits[1]);
}

sd_status sd_cluster_census(sd_arena *arena, const sd_census_task *task, sd_census **out, sd_error *err) {
    sd_ranks *ranks = (sd_ranks *)task->options->cluster;
    sd_share *share = NULL;
    SD_TRY(sd_ranks_agree(ranks, new_share(arena, task, &share, err), err, NULL));
    *out = &share->base;
    if (has_same_texts_everywhere(share->dictionary))
        return SD_OK;
    sd_error_set(err, NULL, "the ranks have read different texts; each machine needs the same files");
    return sd_ranks_agree(ranks, SD_BAD_INPUT, err, NULL);
}
