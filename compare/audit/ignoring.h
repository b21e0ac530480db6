/* The ignoring problem: a reduction that puts a step off round a cycle never takes it. */
#ifndef SD_COMPARE_AUDIT_IGNORING_H
#define SD_COMPARE_AUDIT_IGNORING_H

#include "diff/diff.h"

/* A step is only put off if the reduction never takes it for as long as it stays enabled, and can go round a cycle
 * meanwhile. Steps of different states are one if they have the same label and origin.
 *
 * The diff's matching must be an embedding, and `dropped` an edge of the old side that leaves a kept state. If it is
 * only put off, `lasso` becomes such a run of kept edges from that state, and `loop` the index at which its cycle
 * starts. Otherwise `lasso` is empty. O(states + edges). */
sd_status sd_find_ignoring(sd_arena *arena, const sd_diff *diff, uint32_t dropped, sd_ids *lasso, uint32_t *loop);

#endif
