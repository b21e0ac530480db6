/* Detects renamed labels when there are no model texts to compare. */
#ifndef SD_DIFF_RELABEL_H
#define SD_DIFF_RELABEL_H

#include "diff/labels.h"

/* Respells `labels` and adds to the diff's renames. `problem` must be filled in except for its labels. This costs one
 * run of the matcher, and only if each side has an event that the other lacks. */
sd_status sd_detect_relabelling(sd_arena *arena, sd_match_problem problem, const sd_overrides *overrides,
                                sd_labels *labels, sd_diff *diff);

#endif
