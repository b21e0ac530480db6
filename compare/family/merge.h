/* The N-way merge: each member in turn is matched with the merge of those before it, and what has no partner is added.
 * Like members come one after another, in the order of the tree. */
#ifndef SD_COMPARE_FAMILY_MERGE_H
#define SD_COMPARE_FAMILY_MERGE_H

#include "compare/family/result.h"
#include "diff/options.h"

/* Fills in `merged`, whose initial state is that of the first member. Repeated transitions of a member become one. */
sd_status sd_merge_members(sd_arena *arena, const sd_diff_options *options, sd_family *family, sd_error *err);

#endif
