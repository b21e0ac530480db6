/* From a path through a product to a run of its model. */
#ifndef SD_CHECK_SEARCH_RUN_H
#define SD_CHECK_SEARCH_RUN_H

#include "check/search/finding.h"
#include "check/search/region.h"

/* Follows a path from `node`, which it leaves at the path's end, and appends the model's steps to the run. */
sd_status sd_run_follow(sd_arena *arena, sd_product *product, sd_region *region, const sd_path *path, int32_t *node,
                        sd_run *run);

/* Writes a lasso with as few steps as its endless run allows. A monitor may need several turns of a model's cycle to
 * complete one of its own, and starts that where it suits the monitor. */
sd_status sd_run_fold(sd_product *product, sd_run *run);

#endif
