/* The emptiness check under fairness: finds a cycle among the stored edges that is both accepting and fair. */
#ifndef SD_CHECK_SEARCH_FAIR_LASSO_H
#define SD_CHECK_SEARCH_FAIR_LASSO_H

#include "check/search/region.h"

/* A lasso with such a cycle, or an empty path if there is none. The cycle is certainly fair if the product is
 * `concrete`, and else possibly fair (check/property/fairness.h). The nodes of accepting cycles are expanded again.
 * Deciding takes O(nodes + edges), and under strong fairness up to that much for each process. */
sd_status sd_region_fair_lasso(sd_arena *arena, sd_region *region, sd_product *product, sd_path *out);

#endif
