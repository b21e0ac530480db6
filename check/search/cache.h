/* State caching, which keeps a search within its memory bound. */
#ifndef SD_CHECK_SEARCH_CACHE_H
#define SD_CHECK_SEARCH_CACHE_H

#include "check/search/state.h"

/* Makes the region fit the memory bound, or ends the search. */
sd_status sd_search_make_room(sd_search *search);

#endif
