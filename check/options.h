/* Which properties to check, and with which search. */
#ifndef SD_CHECK_OPTIONS_H
#define SD_CHECK_OPTIONS_H

#include "base/arena.h"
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

typedef enum { SD_FAIR_NONE, SD_FAIR_WEAK, SD_FAIR_STRONG } sd_fairness;

/* As `--fair` takes it; NULL for none. */
static inline const char *sd_fairness_name(sd_fairness fairness) {
    return fairness == SD_FAIR_WEAK ? "weak" : fairness == SD_FAIR_STRONG ? "strong" : NULL;
}

/* What follows a property's text. */
static inline const char *sd_fairness_clause(sd_fairness fairness) {
    return fairness == SD_FAIR_WEAK ? ", under weak fairness" : fairness ? ", under strong fairness" : "";
}

/* A property as an option gives it. */
typedef struct {
    enum {
        SD_ASK_DEADLOCK,
        SD_ASK_ASSERTS,
        SD_ASK_ACCEPTANCE,
        SD_ASK_PROGRESS,
        SD_ASK_NEVER,
        SD_ASK_REACH,
        SD_ASK_LTL,
        SD_ASK_ASSERTION,
        SD_ASK_ALL_ASSERTIONS
    } kind;
    const char *argument; /* the expression or formula; an assertion's number, name or text; else NULL */
} sd_asked;

typedef SD_VEC(sd_asked) sd_asked_list;

/* {0} checks all the model's own assertions, breadth first; a model that has none is checked for deadlock. */
typedef struct {
    const char *portfolio; /* its members, "rdfs,rdfs,bfs"; NULL for the default */
    uint64_t budget; /* how many states a search may visit; with 0, only a search that might never end has a limit */
    sd_search_kind search;
    sd_fairness fair;

    sd_asked_list asked;
    const struct sd_selection *selection; /* check/select.h; if set, it stands in for `asked` */
} sd_check_options;

#endif
