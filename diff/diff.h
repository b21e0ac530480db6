/* The difference between two LTSs. The stages, in diff.c:
 * - labels.h and contents/ decide which labels and which values are equal; for two versions of a model, syntax/ first
 *   matches their texts and finds the renames.
 * - match/ matches the states, and edges.h the transitions between them.
 * - statuses.h calls each state and transition same, changed, removed, added or unknown.
 * - blame.h attributes the differences to edits. */
#ifndef SD_DIFF_DIFF_H
#define SD_DIFF_DIFF_H

#include "diff/options.h"
#include "diff/result.h"

/* The diff points into both LTSs. */
sd_status sd_diff_new(sd_arena *arena, const sd_lts *old_lts, const sd_lts *new_lts, const sd_diff_options *options,
                      const sd_diff **out, sd_error *err);

#endif
