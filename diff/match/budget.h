/* How many steps the search for a matching may take. Once they are spent, the matching still grows as far as it can,
 * but there are no more seeds, refinements or restarts. */
#ifndef SD_DIFF_MATCH_BUDGET_H
#define SD_DIFF_MATCH_BUDGET_H

#include "diff/match/objective.h"

/* The budget of the whole search, given the best matching so far, or NULL before the first. It is at most linear in
 * the size of the graphs. */
int64_t sd_search_budget(const sd_graphs *graphs, const sd_evaluation *best);

#endif
