/* Searching a problem's product for a goal or a bad cycle. */
#ifndef SD_CHECK_SEARCH_SEARCH_H
#define SD_CHECK_SEARCH_SEARCH_H

#include "check/property/problem.h"

#include <stdatomic.h>

typedef struct {
    sd_search_kind kind;
    uint64_t seed;
    uint64_t budget;                /* of visits; 0 for the default of the kind */
    uint64_t max_states, max_depth; /* 0: no bound */
    uint64_t max_memory;            /* for what the search stores */
    uint64_t max_resident;          /* for the whole process, since a model grows too; 0: no bound */
    bool concrete;                  /* keep off every state that holds ω */
    bool trial;                     /* a walk is a single one, as long as the budget; a run needs no ending */
    const sd_observer *observer;
    const atomic_bool *stop; /* may be NULL */
} sd_search_options;

/* Starts from the bounds, the seed and the observer in `gen`. */
sd_search_options sd_search_options_from(const sd_gen_options *gen, const sd_check_options *options);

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
    uint32_t loop; /* as in sd_trace */
    bool abstract; /* some state on it holds ω */
} sd_run;

typedef struct {
    sd_search_kind kind;
    sd_found found;
    sd_gap gap;
    sd_run run;
    const char *ending; /* for a person: what is so at the end of the run; or NULL */
    int32_t objective;
    bool met_abstract;
    uint64_t events_met; /* as in sd_product */
    uint64_t states, transitions, evictions;
} sd_finding;

/* With an objective, it goes on after a goal and finds the best. */
sd_status sd_search_run(sd_arena *arena, const sd_problem *problem, const sd_search_options *options, sd_finding *out,
                        sd_error *err);

/* Runs the searches that `members` lists, or a default mix for NULL, each on a thread, until one has the answer. */
sd_status sd_portfolio_run(sd_arena *arena, const sd_problem *problem, const char *members,
                           const sd_search_options *options, sd_finding *out, sd_error *err);

#endif
