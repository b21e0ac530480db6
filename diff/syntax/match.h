/* Matching the syntax of two versions of a model. */
#ifndef SD_DIFF_SYNTAX_MATCH_H
#define SD_DIFF_SYNTAX_MATCH_H

#include "diff/syntax/versions.h"

/* Gives NULL unless both LTSs come from models in one language; it reads only their syntax. The partners and changes of
 * the constructs go in `arena`, and the rest in `scratch`. */
sd_status sd_versions_new(sd_arena *arena, sd_arena *scratch, const sd_lts *const lts[SD_SIDES],
                          sd_overrides *overrides, const sd_versions **out);
/* Fills in a diff's constructs, and adds the renames that were detected. */
sd_status sd_versions_report(sd_arena *arena, const sd_versions *versions, sd_diff *diff);

#endif
