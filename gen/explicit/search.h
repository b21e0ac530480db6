/* The threads of the explorer. Each claims the next batch of states, expands it on its own, and merges it into the
 * space once all earlier batches are merged. So only the model runs in parallel: the set of states has one writer at
 * a time and no locks of its own, and a level need not end before the next begins. */
#ifndef SD_GEN_EXPLICIT_SEARCH_H
#define SD_GEN_EXPLICIT_SEARCH_H

#include "gen/explicit/space.h"

/* Expands states until none is left or a bound is met, and freezes the set. */
sd_status sd_space_search(sd_space *space, const sd_gen_options *options, sd_error *err);

#endif
