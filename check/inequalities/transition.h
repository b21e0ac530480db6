/* A transition of the net (net.h). */
#ifndef SD_CHECK_INEQUALITIES_TRANSITION_H
#define SD_CHECK_INEQUALITIES_TRANSITION_H

#include "base/arena.h"

/* What it does to one slot. The places are equal if it only reads it, and `from` is SD_NONE if it writes it without
 * reading it. */
typedef struct {
    uint32_t slot, from, to;
} sd_net_arc;

typedef struct {
    const sd_net_arc *at; /* ascending by slot */
    uint32_t count;
} sd_transition;

typedef SD_VEC(sd_transition) sd_transitions;

#endif
