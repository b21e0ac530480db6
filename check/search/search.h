/* Searching a problem's product for a goal or an accepting cycle. */
#ifndef SD_CHECK_SEARCH_SEARCH_H
#define SD_CHECK_SEARCH_SEARCH_H

#include "base/ids.h"
#include "check/property/problem.h"
#include "check/search/finding.h"
#include "check/search/options.h"

/* Starts from the bounds, the seed and the observer in `gen`. */
sd_search_options sd_search_options_from(const sd_gen_options *gen, const sd_check_options *options);

/* With an objective, it goes on after a goal and finds the best. */
sd_status sd_search_run(sd_arena *arena, const sd_problem *problem, const sd_search_options *options, sd_finding *out,
                        sd_error *err);

/* Looks only along one run, given as for sd_replay, and finds its first goal or run-time error. If the run ends in a
 * state with a move that fails, that may be added. */
sd_status sd_search_along(sd_arena *arena, const sd_problem *problem, const sd_search_options *options, sd_list choices,
                          sd_finding *out, sd_error *err);

#endif
