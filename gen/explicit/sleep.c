#include "gen/explicit/sleep.h"

#include <assert.h>

sd_status sd_sleep_new(sd_arena *arena, const sd_reduction *reduction, sd_sleep **out) {
    SD_TRY(SD_NEW(arena, *out, 1));
    **out = (sd_sleep){.reduction = reduction, .level = {.arena = arena}, .next_level = {.arena = arena}};
    return SD_PUSH(arena, (*out)->level.lists, (sd_rule_list){0});
}

static bool contains(const sd_sleep_lists *lists, sd_rule_list list, uint32_t rule) {
    for (size_t i = list.first; i < list.first + list.count; i++)
        if (lists->rules.at[i] == rule)
            return true;
    return false;
}

/* Adds `rule` to the last list of `out`, if it stays asleep over a move of `taken`. */
static sd_status keep_asleep(const sd_sleep *sleep, uint32_t rule, uint32_t taken, sd_sleep_lists *out) {
    sd_rule_list *last = &out->lists.at[out->lists.count - 1];
    if (rule == taken || !sd_rules_commute(sleep->reduction, rule, taken) || contains(out, *last, rule))
        return SD_OK;
    last->count++;
    return SD_PUSH(out->arena, out->rules, rule);
}

sd_status sd_sleep_choose(const sd_sleep *sleep, uint32_t state, sd_moves *moves, sd_sleep_lists *out) {
    assert(state - sleep->level_start < sleep->level.lists.count);
    sd_rule_list asleep = sleep->level.lists.at[state - sleep->level_start];
    sd_move *move = moves->moves.at;
    size_t awake = 0;
    for (size_t m = 0; m < moves->moves.count; m++)
        if (!contains(&sleep->level, asleep, move[m].rule))
            move[awake++] = move[m];
    moves->moves.count = awake ? awake : SD_MIN(moves->moves.count, 1);

    for (size_t m = 0; m < moves->moves.count; m++) {
        SD_TRY(SD_PUSH(out->arena, out->lists, (sd_rule_list){out->rules.count, 0}));
        for (size_t i = asleep.first; i < asleep.first + asleep.count; i++)
            SD_TRY(keep_asleep(sleep, sleep->level.rules.at[i], move[m].rule, out));
        /* A rule may have several moves. Only its first counts for the order, or two rules could put each other to
         * sleep. */
        for (size_t earlier = 0; move[earlier].rule != move[m].rule; earlier++)
            SD_TRY(keep_asleep(sleep, move[earlier].rule, move[m].rule, out));
    }
    return SD_OK;
}

sd_status sd_sleep_arrive(sd_sleep *sleep, uint32_t state, const sd_sleep_lists *lists, size_t index) {
    size_t level_end = sleep->level_start + sleep->level.lists.count;
    if (state < level_end)
        return SD_OK;
    sd_sleep_lists *next = &sleep->next_level;
    sd_rule_list arriving = lists->lists.at[index];
    assert(state - level_end <= next->lists.count);
    if (state - level_end == next->lists.count) {
        SD_TRY(SD_PUSH(next->arena, next->lists, (sd_rule_list){next->rules.count, arriving.count}));
        for (size_t i = arriving.first; i < arriving.first + arriving.count; i++)
            SD_TRY(SD_PUSH(next->arena, next->rules, lists->rules.at[i]));
        return SD_OK;
    }
    sd_rule_list *list = &next->lists.at[state - level_end];
    size_t kept = 0;
    for (size_t i = list->first; i < list->first + list->count; i++)
        if (contains(lists, arriving, next->rules.at[i]))
            next->rules.at[list->first + kept++] = next->rules.at[i];
    list->count = kept;
    return SD_OK;
}

void sd_sleep_next_level(sd_sleep *sleep) {
    sd_sleep_lists previous = sleep->level;
    sleep->level_start += (uint32_t)previous.lists.count;
    sleep->level = sleep->next_level;
    previous.rules.count = previous.lists.count = 0;
    sleep->next_level = previous;
}
