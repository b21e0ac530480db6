/* The second half of a round of syntax matching. */
#ifndef SD_DIFF_SYNTAX_RENAMES_H
#define SD_DIFF_SYNTAX_RENAMES_H

#include "diff/syntax/versions.h"

/* Pairs the declarations that paired rules use in the same positions, and says whether it found any. */
sd_status sd_match_renamed(sd_versions *versions, bool *found);

#endif
