/* Foretells how far a breadth-first search can get before its memory is full. */
#ifndef SD_CHECK_SEARCH_OUTLOOK_H
#define SD_CHECK_SEARCH_OUTLOOK_H

#include "check/search/state.h"

/* Sets `most_states` and `most_depth`. */
void sd_search_foretell(const sd_search *search, sd_outlook *outlook);

#endif
