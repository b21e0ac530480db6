/* Attributes the frontier's transitions to the source lines that cause them or, in LTS files, to their labels. */
#ifndef SD_DIFF_BLAME_H
#define SD_DIFF_BLAME_H

#include "diff/contents/contents.h"
#include "diff/syntax/edits.h"

/* Fills in the diff's blame, and puts its edits in the same order. `causes` is NULL if no syntax was matched. */
sd_status sd_blame_find(sd_arena *arena, sd_diff *diff, const sd_contents *contents, const sd_causes *causes,
                        const sd_diff_options *options);

#endif
