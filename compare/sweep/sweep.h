/* Explores one model for each value in a range of a constant, and compares each LTS with the next. */
#ifndef SD_COMPARE_SWEEP_SWEEP_H
#define SD_COMPARE_SWEEP_SWEEP_H

#include "compare/comparison.h"
#include "compare/sweep/result.h"

enum { SD_MOST_SWEEP_STEPS = 10000 };

/* The index of the first value at which a deadlock was found, or SD_NONE. */
uint32_t sd_first_deadlock(const sd_sweep *sweep);

/* The comparison is that of the sweep's latest step, and is freed after the call. */
typedef sd_status sd_sweep_visitor(void *context, const sd_sweep *sweep, const sd_comparison *comparison,
                                   sd_error *err);

/* `vary` is "NAME=A..B", where NAME is a constant or "cutoff". Holds two LTSs at a time, and explores and checks
 * each value once. */
sd_status sd_sweep_run(sd_arena *arena, const sd_input *model, const sd_compare_options *options, const char *vary,
                       sd_sweep_visitor *visit, void *context, sd_sweep *out, sd_error *err);

/* Fills in the laws that the sweep's steps obey, and its `growth`. */
sd_status sd_find_growth(sd_arena *arena, sd_sweep *sweep);
/* Then fills in the forecast, if the laws allow one. The options are those of the last value. */
sd_status sd_forecast_next(const sd_input *model, const sd_gen_options *options, sd_sweep *sweep, sd_error *err);

#endif
