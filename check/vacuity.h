/* Whether a valid formula holds only because one of its premises never does. */
#ifndef SD_CHECK_VACUITY_H
#define SD_CHECK_VACUITY_H

#include "base/answer.h"
#include "check/property/problem.h"
#include "check/search/options.h"

typedef struct {
    sd_answer vacuous;   /* unknown if the formula has no premise, or a search for one was cut short */
    const char *premise; /* the first that never holds */
} sd_vacuity;

/* Searches for a run on which each premise holds. `options` and `states` are those of the search that proved the
 * formula; these searches may visit a few times as many. */
sd_status sd_check_vacuity(const sd_problem *problem, sd_search_options options, uint64_t states, sd_vacuity *out);

#endif
