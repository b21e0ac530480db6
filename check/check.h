/* Checking properties, on the fly. */
#ifndef SD_CHECK_CHECK_H
#define SD_CHECK_CHECK_H

#include "gen/input.h"
#include "lts/trace.h"

typedef enum {
    SD_SEARCH_BFS,
    SD_SEARCH_DFS,
    SD_SEARCH_RDFS,
    SD_SEARCH_WALK,
    SD_SEARCH_ENHANCED_WALK,
    SD_SEARCH_BITSTATE,
    SD_SEARCH_STRUCTURAL,
    SD_SEARCH_DIRECTED,
    SD_SEARCH_UPOR,
    SD_SEARCH_PORTFOLIO,
} sd_search_kind;

/* {0} checks all the model's own assertions, breadth first. */
typedef struct {
    /* At most one of these is set. */
    bool deadlock;
    const char *never, *reach, *ltl;
    uint64_t assertion; /* from 1 */

    sd_search_kind search;
    const char *portfolio; /* its members, "rdfs,rdfs,bfs"; NULL for the default */
    uint64_t budget;       /* steps of an incomplete search; 0 for the default */
} sd_check_options;

typedef enum { SD_VERDICT_UNKNOWN, SD_VALID, SD_INVALID } sd_verdict;

typedef struct {
    sd_property property;
    sd_verdict verdict;
    const sd_trace *trace;        /* the counterexample, or the way to a goal; or NULL */
    sd_names notes;               /* for a person: why it is unknown, why nothing was reduced, what is refused, ... */
    uint64_t states, transitions; /* visited */
} sd_result;

typedef SD_VEC(sd_result) sd_results;

sd_status sd_check(sd_arena *arena, const sd_input *input, const sd_gen_options *gen, const sd_check_options *options,
                   sd_results *out, sd_error *err);

#endif
