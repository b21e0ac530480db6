/* The explorer's loop: round after round, with a look at the memory and a turn for its rival in between. */
#ifndef SD_GEN_EXPLICIT_SEARCH_H
#define SD_GEN_EXPLICIT_SEARCH_H

#include "gen/explicit/space.h"

/* Expands states until none is left or a bound is met, and freezes the set. */
sd_status sd_space_search(sd_space *space, const sd_gen_options *options, sd_error *err);

#endif
