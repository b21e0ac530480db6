/* The result of one search. */
#ifndef SD_CHECK_SEARCH_FINDING_H
#define SD_CHECK_SEARCH_FINDING_H

#include "base/arena.h"
#include "check/options.h"

typedef enum {
    SD_FOUND_NOTHING,
    SD_FOUND_GOAL,
    SD_FOUND_CYCLE,
    SD_FOUND_ERROR, /* the model failed at the end of the run, as the sd_error says */
} sd_found;

/* Why a search may have missed something. */
typedef enum {
    SD_GAP_NONE,
    SD_GAP_STATES,
    SD_GAP_DEPTH,
    SD_GAP_MEMORY,
    SD_GAP_SPECIFICATION, /* a bound stopped its normal form */
    SD_GAP_BUDGET,
    SD_GAP_METHOD, /* this kind of search proves nothing */
    SD_GAP_STOPPED,
} sd_gap;

/* A run of the model, for sd_replay. */
typedef struct {
    sd_ids choices;
    uint32_t loop;     /* as in sd_trace */
    bool abstract;     /* some state on it holds ω */
    bool maybe_unfair; /* its cycle should be fair, but that cannot be shown */
} sd_run;

/* Whether the real system may lack the run, or have it only unfairly. */
static inline bool sd_may_be_spurious(const sd_run *run) {
    return run->abstract || run->maybe_unfair;
}

typedef struct {
    sd_search_kind kind;
    sd_found found;
    sd_gap gap;
    sd_run run;
    const char *ending; /* for a person: what holds at the end of the run; or NULL */
    int32_t objective;
    bool met_abstract;
    uint64_t events_met; /* as in sd_product */
    uint64_t states, transitions, evictions;
} sd_finding;

#endif
