/* Finds where two DOT files differ in what has no meaning for us, so that "no difference" does not hide it. */
#ifndef SD_COMPARE_VERSIONS_UNREAD_H
#define SD_COMPARE_VERSIONS_UNREAD_H

#include "compare/versions/scope.h"
#include "diff/result.h"

/* `files` are the LTSs as they were read. A state or an edge is compared with its partner; a value of one without a
 * partner differs if the other file has it nowhere. */
sd_status sd_find_unread(sd_arena *arena, const sd_lts *const files[SD_SIDES], const sd_diff *diff, sd_scope *scope);

#endif
