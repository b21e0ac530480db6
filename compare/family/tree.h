/* The tree of likeness. */
#ifndef SD_COMPARE_FAMILY_TREE_H
#define SD_COMPARE_FAMILY_TREE_H

#include "compare/family/result.h"

/* Fills in `joins` by average linkage (UPGMA). O(classes^3). */
sd_status sd_join_classes(sd_arena *arena, sd_family *family);
/* The classes as the tree has them, from left to right. */
sd_status sd_classes_in_order(sd_arena *arena, const sd_family *family, sd_ids *out);

#endif
