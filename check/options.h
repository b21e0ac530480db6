/* Which properties to check, and with which search. */
#ifndef SD_CHECK_OPTIONS_H
#define SD_CHECK_OPTIONS_H

#include "base/observer.h"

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

/* "bfs", "enhanced-walk", ... */
const char *sd_search_name(sd_search_kind kind);

/* {0} checks all the model's own assertions, breadth first; a model that has none is checked for deadlock. */
typedef struct {
    const char *portfolio; /* its members, "rdfs,rdfs,bfs"; NULL for the default */
    uint64_t budget; /* how many states a search may visit; with 0, only a search that might never end has a limit */
    sd_search_kind search;

    /* At most one of these is set. */
    bool deadlock;
    const char *never, *reach, *ltl;
    uint64_t assertion; /* from 1 */
} sd_check_options;

#endif
