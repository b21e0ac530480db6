/* Follows the verdict of each property through the values of a sweep. */
#ifndef SD_COMPARE_SWEEP_PROPERTIES_H
#define SD_COMPARE_SWEEP_PROPERTIES_H

#include "compare/sweep/result.h"

/* Notes the results for one value; the values must come in order. `owner` is the arena of the results: if the sweep
 * keeps one of them as an example, `arena` adopts it. */
sd_status sd_note_verdicts(sd_arena *arena, sd_sweep *sweep, int64_t value, const sd_results *results, sd_arena *owner);
/* After the last value: sets each property's course, and the sweep's `passes` and `findings`. */
sd_status sd_conclude_verdicts(sd_arena *arena, sd_sweep *sweep);

#endif
