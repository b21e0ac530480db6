/* Inclusion: searches for traces, accepted words, failures or divergences that one root of a graph has and the other
 * lacks. Acceptance is a last action of a trace, so a word is accepted if some run of it ends in an accepting state.
 *
 * The ending of such a counterexample is the action that is refused, together with the other side's answer, if any. */
#ifndef SD_COMPARE_BEHAVIOUR_INCLUSION_H
#define SD_COMPARE_BEHAVIOUR_INCLUSION_H

#include "compare/behaviour/automaton.h"

typedef enum {
    SD_SEEK_TRACES,
    SD_SEEK_WORDS,       /* only the traces that end in acceptance */
    SD_SEEK_FAILURES,    /* traces, and what a stable state refuses after one */
    SD_SEEK_DIVERGENCES, /* those and divergence; but the other side has everything after a trace where it diverges */
} sd_sought;

typedef struct {
    uint32_t side; /* whose traces are sought */
    sd_sought sought;
    uint64_t wanted; /* how many, each with another ending; 1 is the quickest by far, and only traces allow more */
    sd_cost limit;
    /* By action: endings with different events are found and kept first. NULL if each is an event of its own. */
    const uint32_t *event;
    /* Whether an action with the refused one's event is its answer, as in a Mealy machine. Observations always are. */
    bool answers;
    bool bounded; /* whether the other side has open states */
} sd_inclusion_query;

typedef struct {
    uint32_t side;
    sd_ids actions;  /* without tau; the other side refuses the last */
    sd_ids states;   /* that `side` passes, tau steps included, up to the one where it takes the last action */
    uint32_t answer; /* what it does instead, or SD_NONE */
    /* For a failure or a divergence, the other side takes all the actions, and this is the state that they lead to on
     * `side`. Otherwise it is SD_NONE. */
    uint32_t state;
    sd_ids refused;  /* by that state, if it is stable: the other side cannot refuse them all */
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
/* The same for traces alone, on a graph that is explored on the fly and has no observations: those of `state` that the
 * closed set `set` lacks. The rows of `state`'s side must last while the other side's are asked for. A row that is
 * withheld ends the search as the limit does. */
sd_status sd_search_inclusion(sd_arena *arena, sd_subsets *subsets, uint32_t state, uint32_t set,
                              const sd_inclusion_query *query, sd_inclusion_result *out);

#endif
