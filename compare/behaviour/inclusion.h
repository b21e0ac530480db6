/* Trace inclusion: searches for traces that one root of a graph has and the other lacks.
 *
 * The ending of such a counterexample is the action that is refused, together with the other side's answer, if any. */
#ifndef SD_COMPARE_BEHAVIOUR_INCLUSION_H
#define SD_COMPARE_BEHAVIOUR_INCLUSION_H

#include "compare/behaviour/automaton.h"

typedef struct {
    uint32_t side;   /* whose traces are sought */
    uint64_t wanted; /* how many, each with another ending; 1 is the quickest by far */
    sd_cost limit;
    const uint32_t *event; /* by action: endings with different events are found and kept first */
    /* Whether an action with the refused one's event is its answer, as in a Mealy machine. Observations always are. */
    bool answers;
    bool bounded; /* whether the other side has open states */
} sd_inclusion_query;

typedef struct {
    uint32_t side;
    sd_ids actions;  /* without tau; the other side refuses the last */
    uint32_t answer; /* what it does instead, or SD_NONE */
    uint32_t length; /* its visible actions */
    bool shortest;   /* no open state was met before it, beyond which a shorter one could lie */
    bool new_event;  /* it is the first whose refused action has this event */
} sd_counterexample;

typedef struct {
    SD_VEC(sd_counterexample) counterexamples; /* the first is a shortest of all */
    bool exhausted;                            /* there are no other endings */
    bool over_limit;                           /* the limit ended the search */
} sd_inclusion_result;

sd_status sd_check_inclusion(sd_arena *arena, const sd_automaton *graph, const sd_inclusion_query *query,
                             sd_inclusion_result *out);

#endif
