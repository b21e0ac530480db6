/* Finding states and the shortest paths to them. All ranks look for a path together, and get the same. */
#ifndef SD_CLUSTER_PATHS_H
#define SD_CLUSTER_PATHS_H

#include "cluster/share.h"

/* This rank's best state that is such a goal, in the levels from `first` up to `end`. A run-time error in a condition
 * is only noted, in `erring`. */
sd_status sd_find_nominee(sd_share *share, const sd_goal *goal, uint32_t first, uint32_t end, sd_nominee *out);
/* Puts the path to the best state with a run-time error in the census's `failure`, and returns SD_RUN_ERROR. */
sd_status sd_share_fail(sd_share *share, sd_error *err);
/* As sd_census.find_path. A condition must be the census's own goal. */
sd_status sd_share_find_path(sd_census *census, sd_arena *arena, const sd_goal *goal, sd_state_path *out,
                             sd_error *err);

#endif
