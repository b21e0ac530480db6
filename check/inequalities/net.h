/* A model as a Petri net, with a place for each value of each slot that has a range. A slot's token lies on its value.
 * Every run of the model, up to its first escape, is a run of the net. */
#ifndef SD_CHECK_INEQUALITIES_NET_H
#define SD_CHECK_INEQUALITIES_NET_H

#include "check/inequalities/pairs.h"
#include "check/proof/ranges.h"

typedef struct {
    sd_write value;
    bool is_escape; /* its value is outside the range, so no transition needs it */
    bool is_initial;
    /* Transitions: those that need its token, those that may take it away, and those that may bring it. */
    sd_ids readers, takers, givers;
} sd_place;

typedef struct {
    const sd_ranges *ranges;
    SD_VEC(sd_place) places; /* numbered as in the ranges, and then the escapes. Those of a lost range have no arcs */
    sd_ids *places_of;       /* by slot */
    sd_transitions transitions;
    sd_place_pairs pairs;
} sd_net;

/* It leaves out the moves that change no place, and those whose places never have tokens together. For deadlock it also
 * leaves out the terminations. */
sd_status sd_net_new(sd_arena *arena, sd_proof_task *task, const sd_ranges *ranges, sd_net *out);

#endif
