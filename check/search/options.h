/* The settings of one search. */
#ifndef SD_CHECK_SEARCH_OPTIONS_H
#define SD_CHECK_SEARCH_OPTIONS_H

#include "check/options.h"

#include <stdatomic.h>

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
} sd_search_options;

#endif
