/* The settings of one search. */
#ifndef SD_CHECK_SEARCH_OPTIONS_H
#define SD_CHECK_SEARCH_OPTIONS_H

#include "check/options.h"

#include <stdatomic.h>

/* Where a breadth-first search stands. */
typedef struct {
    uint64_t transitions; /* the power of two that it has just passed */
    uint64_t most_states; /* it cannot hold more */
    uint64_t most_depth;  /* a generous estimate of how deep it will get */
} sd_outlook;

/* As sd_rival (model/options.h), but it is told more. SD_OVERTAKEN ends the search as if its memory were full. */
typedef struct {
    sd_status (*take_turn)(void *context, const sd_outlook *outlook);
    void *context;
} sd_search_rival;

typedef struct {
    sd_search_kind kind;
    uint64_t seed;
    uint64_t budget;                /* of visits; 0 for the default of the kind */
    uint64_t max_states, max_depth; /* 0: no bound */
    uint64_t max_memory;            /* for what the search stores */
    uint64_t max_resident;          /* for the whole process, since a model grows too; 0: no bound */
    bool concrete;                  /* avoid every state that holds ω, and every cycle that may be unfair */
    bool prefix_only;               /* do not extend a prefix that violates a formula to a lasso */
    bool trial;                     /* for hardness.h: take one walk as long as the budget */
    const sd_observer *observer;
    const atomic_bool *stop; /* may be NULL */
    sd_search_rival rival;   /* of a breadth-first search; may be {0} */
} sd_search_options;

#endif
