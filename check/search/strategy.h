/* The kinds of search. Each gives the one loop (loop.h) a queue order, a filter on successors and a visited set. */
#ifndef SD_CHECK_SEARCH_STRATEGY_H
#define SD_CHECK_SEARCH_STRATEGY_H

#include "check/search/state.h"

extern const sd_strategy sd_strategies[SD_SEARCH_PORTFOLIO];

/* Whether all the bits of a vector are set in the bitstate table. With `set`, it then sets them. */
bool sd_search_test_bits(sd_search *search, const int32_t *vector, bool set);

#endif
