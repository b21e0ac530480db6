/* What the other side does alongside a path, for showing the two side by side. */
#ifndef SD_COMPARE_BEHAVIOUR_ALONGSIDE_H
#define SD_COMPARE_BEHAVIOUR_ALONGSIDE_H

#include "diff/diff.h"
#include "lts/trace.h"

/* A run of the other side with the first of the path's visible labels. It takes the matched steps where it can, and
 * never goes back. So it is quick, but another run may get further: follow.h finds the best. */
sd_status sd_run_alongside(sd_arena *arena, const sd_diff *diff, uint32_t side, const sd_trace *path, sd_trace *out);

#endif
