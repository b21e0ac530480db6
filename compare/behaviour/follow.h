/* Turns a sequence of actions into steps: a shortest path of one side that takes those actions. */
#ifndef SD_COMPARE_BEHAVIOUR_FOLLOW_H
#define SD_COMPARE_BEHAVIOUR_FOLLOW_H

#include "compare/behaviour/behaviour.h"

/* A pseudo-action that takes no step, but requires the state to be in the class `class`. */
#define SD_ACTION_IN_CLASS (SD_NONE - 1)

typedef struct {
    sd_ids actions;
    bool strict;              /* tau is taken only where the actions say, and not freely between them */
    const uint32_t *class_of; /* NULL: each state is a class of its own */
    uint32_t class;
} sd_action_path;

typedef struct {
    sd_trace trace;
    size_t actions; /* how many of the route's it has taken */
    bool met_open;  /* it passed an open state, so it may be able to take more */
} sd_followed;

/* Follows as many of the actions as the side can. At worst O(states) for each action. */
sd_status sd_follow(sd_arena *arena, const sd_behaviour *behaviour, uint32_t side, const sd_action_path *route,
                    sd_followed *out);

#endif
