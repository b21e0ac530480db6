/* The search loop that every strategy uses. */
#ifndef SD_CHECK_SEARCH_LOOP_H
#define SD_CHECK_SEARCH_LOOP_H

#include "check/property/product.h"
#include "check/search/finding.h"
#include "check/search/options.h"

/* Searches from `root`, and leaves the last node of the run that it finds in `end`. From any root but the product's
 * initial node, it appends to the run that is already in the finding. */
sd_status sd_search_from(sd_arena *arena, sd_product *product, const int32_t *root, const sd_search_options *options,
                         sd_finding *finding, int32_t *end);

#endif
