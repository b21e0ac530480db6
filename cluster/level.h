/* Exploring, level by level. All ranks make these calls together. */
#ifndef SD_CLUSTER_LEVEL_H
#define SD_CLUSTER_LEVEL_H

#include "cluster/share.h"

/* Makes the initial state the first level of a side. */
sd_status sd_begin_levels(sd_share *share, uint32_t side);
/* Expands the last level, and adds the next. A run-time error is only noted, in `erring`. */
sd_status sd_expand_level(sd_share *share);

#endif
