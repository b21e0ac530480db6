/* The status of every state and transition under a matching: same, changed, removed, added or unknown. */
#ifndef SD_DIFF_STATUSES_H
#define SD_DIFF_STATUSES_H

#include "diff/contents/contents.h"
#include "diff/labels.h"

/* Given the partners of the diff's states and edges, fills in their changes and all the counts. */
sd_status sd_statuses_assign(sd_arena *arena, sd_diff *diff, const sd_labels *labels, const sd_contents *contents,
                             uint32_t threads);

#endif
