/* Finds renamed labels where no model text can tell of them. */
#ifndef SD_DIFF_RELABEL_H
#define SD_DIFF_RELABEL_H

#include "diff/labels.h"

/* Respells `labels` and adds to the diff's renames. `problem` is complete but for its labels. It costs one run of the
 * matcher, and that only if each side has an event that the other lacks. */
sd_status sd_detect_relabelling(sd_arena *arena, sd_match_problem problem, const sd_overrides *overrides,
                                sd_labels *labels, sd_diff *diff);

#endif
