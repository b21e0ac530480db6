/* The shape of a state space, in the terms of Pelánek's studies of them. */
#ifndef SD_LTS_STATS_H
#define SD_LTS_STATS_H

#include "lts/lts.h"

/* Levels and what is measured by them cover the states that can be reached; the rest covers all. */
typedef struct {
    sd_size size;
    uint32_t unreachable;

    sd_ids degrees; /* how many expanded states have 0, 1, 2, ... transitions */
    double mean_degree;
    uint32_t max_in_degree;

    sd_ids levels; /* how many states lie 0, 1, 2, ... steps from the initial one */
    uint32_t widest_level;
    uint32_t back_edges, level_edges; /* to an earlier level; within one */
    uint32_t longest_back_edge;       /* in levels */

    uint32_t sccs, largest_scc;
    uint32_t trivial_sccs;  /* one state, on no cycle */
    uint32_t terminal_sccs; /* no transition leaves them */

    /* A fork is two transitions from one state to two others. It is a diamond if each can be followed by one with the
     * other's label, and both orders meet. Neither count is known if states have so many transitions that it would
     * take too long. */
    uint64_t forks, diamonds;
    bool diamonds_known;
} sd_stats;

sd_status sd_stats_of(sd_arena *arena, const sd_lts *lts, sd_stats *out);

#endif
