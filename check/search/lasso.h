/* The emptiness check: finds an accepting cycle among the edges that a search has stored. */
#ifndef SD_CHECK_SEARCH_LASSO_H
#define SD_CHECK_SEARCH_LASSO_H

#include "check/search/region.h"

/* A lasso with an accepting cycle, or an empty path if there is none. Deciding takes O(nodes + edges), and looking
 * for a shorter lasso a little more. */
sd_status sd_region_lasso(sd_arena *arena, const sd_region *region, sd_path *out);

#endif
