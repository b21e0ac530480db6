/* Matching the syntax of two versions of a model. */
#ifndef SD_DIFF_SYNTAX_MATCH_H
#define SD_DIFF_SYNTAX_MATCH_H

#include "diff/syntax/versions.h"

/* Gives NULL unless both LTSs come from models in one language. Fills in the diff's constructs and adds its renames;
 * those go in `arena`, and the rest in `scratch`. */
sd_status sd_versions_new(sd_arena *arena, sd_arena *scratch, sd_diff *diff, sd_overrides *overrides,
                          const sd_versions **out);

#endif
