/* Judges how the verdicts of properties changed. */
#ifndef SD_COMPARE_VERDICTS_VERDICTS_H
#define SD_COMPARE_VERDICTS_VERDICTS_H

#include "compare/result.h"

/* Completes pairs whose results are set, adds them to c->checks, and lets them count in c->passes. */
sd_status sd_add_verdicts(sd_arena *arena, sd_verdict_pairs *pairs, sd_comparison *c);
/* The same for the results of one list of properties on both sides. */
sd_status sd_pair_verdicts(sd_arena *arena, const sd_results results[SD_SIDES], sd_comparison *c);

#endif
