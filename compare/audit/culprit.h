/* Finds the dropped step that explains why a reduction is unsound. */
#ifndef SD_COMPARE_AUDIT_CULPRIT_H
#define SD_COMPARE_AUDIT_CULPRIT_H

#include "compare/audit/result.h"
#include "compare/result.h"

/* Sets audit->culprit, for the first fault that has one: a verdict, and then the order of sd_preserved. The matching
 * must be an embedding. `full` is the input of the old side, and `trees` are by side. O(states + edges). */
sd_status sd_find_culprit(sd_arena *arena, const sd_input *full, const sd_comparison *c, const sd_tree *trees,
                          sd_audit *audit, sd_error *err);

#endif
