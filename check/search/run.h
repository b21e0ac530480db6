/* From a path through a product to a run of its model. */
#ifndef SD_CHECK_SEARCH_RUN_H
#define SD_CHECK_SEARCH_RUN_H

#include "base/ids.h"
#include "check/search/finding.h"
#include "check/search/region.h"

/* Follows a path from `node`, which it leaves at the path's end, and appends the model's steps to the run. */
sd_status sd_run_follow(sd_arena *arena, sd_product *product, sd_region *region, const sd_path *path, int32_t *node,
                        sd_run *run);

/* Shortens a lasso to the fewest steps that give the same infinite run. A cycle of the product may go round the
 * model's cycle several times, and may start later than the model's does. */
sd_status sd_run_fold(sd_product *product, sd_run *run);

/* Follows the choices from the initial node, as sd_search_along does. It sets what was found, the run so far, and the
 * node at its end. */
sd_status sd_run_until_goal(sd_arena *arena, sd_product *product, sd_list choices, int32_t *node, sd_finding *out);

#endif
