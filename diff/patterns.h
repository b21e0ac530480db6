/* Groups fragments by their shapes. */
#ifndef SD_DIFF_PATTERNS_H
#define SD_DIFF_PATTERNS_H

#include "diff/result.h"

/* Fills in the list of patterns, and the pattern of each fragment. */
sd_status sd_patterns_find(sd_arena *arena, const sd_diff *diff, sd_fragments *fragments);

#endif
