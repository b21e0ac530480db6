/* What a matching makes of every state and transition. */
#ifndef SD_DIFF_FATES_H
#define SD_DIFF_FATES_H

#include "diff/contents/contents.h"
#include "diff/labels.h"

/* Given the partners of the diff's states and edges, fills in their changes and all the counts. */
sd_status sd_fates_decide(sd_arena *arena, sd_diff *diff, const sd_labels *labels, const sd_contents *contents,
                          uint32_t threads);

#endif
