/* The edits that turn one version of a model into the other. */
#ifndef SD_DIFF_SYNTAX_EDITS_H
#define SD_DIFF_SYNTAX_EDITS_H

#include "diff/syntax/causes.h"

/* Adds the edits to the diff, not yet in their order. The causes go in `scratch`. */
sd_status sd_edits_find(sd_arena *arena, sd_arena *scratch, const sd_versions *versions, sd_diff *diff,
                        sd_causes *causes);

#endif
