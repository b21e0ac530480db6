/* Sleep sets for a breadth-first search. After two moves that commute have both been taken from a state, the first
 * need not be taken again after the second: it sleeps there, until a move that does not commute with it is made.
 * A state's set is the intersection over its arrivals from the level before. Every state is still reached. */
#ifndef SD_GEN_EXPLICIT_SLEEP_H
#define SD_GEN_EXPLICIT_SLEEP_H

#include "gen/reduce/reduce.h"

typedef struct {
    size_t first, count;
} sd_rule_list;

/* A sequence of sets of rules. Start from {.arena = a}. */
typedef struct {
    sd_arena *arena;
    sd_ids rules;
    SD_VEC(sd_rule_list) lists;
} sd_sleep_lists;

typedef struct {
    const sd_reduction *reduction;
    uint32_t level_start;
    sd_sleep_lists level, next_level; /* a set for each state */
} sd_sleep;

/* The first level is the initial state, where nothing sleeps. */
sd_status sd_sleep_new(sd_arena *arena, const sd_reduction *reduction, sd_sleep **out);
/* Keeps the moves of a state of this level that are awake, or the first if none is, so that no deadlock is made up.
 * Appends to `out` what sleeps after each. Threads may call it at once, and while another calls sd_sleep_arrive. */
sd_status sd_sleep_choose(const sd_sleep *sleep, uint32_t state, sd_moves *moves, sd_sleep_lists *out);
/* Notes an arrival with the set lists[index]. New states must first arrive in the order of their numbers. */
sd_status sd_sleep_arrive(sd_sleep *sleep, uint32_t state, const sd_sleep_lists *lists, size_t index);
void sd_sleep_next_level(sd_sleep *sleep);

#endif
