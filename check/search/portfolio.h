/* Several searches at once, each on its own thread. */
#ifndef SD_CHECK_SEARCH_PORTFOLIO_H
#define SD_CHECK_SEARCH_PORTFOLIO_H

#include "check/search/search.h"

/* Runs the searches that `members` lists, or a default mix for NULL, each on a thread, until one has the answer. */
sd_status sd_portfolio_run(sd_arena *arena, const sd_problem *problem, const char *members,
                           const sd_search_options *options, sd_finding *out, sd_error *err);

#endif
