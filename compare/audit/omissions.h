/* What is missing from the reduced side of a diff. `trees` are by side. */
#ifndef SD_COMPARE_AUDIT_OMISSIONS_H
#define SD_COMPARE_AUDIT_OMISSIONS_H

#include "compare/audit/result.h"
#include "diff/diff.h"

/* Whether a state of the full side is matched to one that the reduced side can reach. */
bool sd_is_kept(const sd_diff *diff, const sd_tree *trees, uint32_t state);

/* Sets labels_lost and label_trace. */
sd_status sd_find_lost_labels(sd_arena *arena, const sd_diff *diff, const sd_tree *trees, sd_audit *audit);
/* These need the matching to be an embedding. The first sets states_lost and state_trace, the second the deferrals. */
sd_status sd_find_lost_states(sd_arena *arena, const sd_diff *diff, const sd_tree *trees, sd_audit *audit);
sd_status sd_find_deferrals(sd_arena *arena, const sd_diff *diff, const sd_tree *trees, sd_audit *audit);

#endif
