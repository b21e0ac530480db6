/* Sums up the frontier by the lines, or else the labels, that it is owed to. */
#ifndef SD_DIFF_BLAME_H
#define SD_DIFF_BLAME_H

#include "diff/syntax/edits.h"

/* Fills in the diff's blame, and puts its edits in the same order. The causes are NULL if no syntax was matched. */
sd_status sd_blame_find(sd_arena *arena, sd_diff *diff, sd_cause *const causes[SD_SIDES], uint32_t threads);

#endif
