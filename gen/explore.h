/* The breadth-first explorer: parallel by level, and numbering states the same for any number of threads. */
#ifndef SD_GEN_EXPLORE_H
#define SD_GEN_EXPLORE_H

#include "gen/model.h"
#include "lts/trace.h"

/* Reads por, the bounds, threads and observer from the options. Reaching a bound is no failure: it leaves states open,
 * and a warning says which bound it was. A run-time error comes with a shortest trace. The LTS shares the model's
 * syntax and texts, so it needs the arena that the model was loaded in. `out` may be NULL, to count without keeping
 * the edges. */
sd_status sd_explore(sd_arena *arena, const sd_model *model, const sd_gen_options *options, sd_size *size, sd_lts **out,
                     sd_error *err);

/* The trace that starts in the initial state and takes, at step i, move number choices[i] of all the state's moves. */
sd_status sd_replay(sd_arena *arena, const sd_model *model, const uint32_t *choices, uint32_t count, sd_trace *out,
                    sd_error *err);
/* Adds the trace to a run-time error's notes. */
void sd_error_add_trace(sd_error *err, const sd_trace *trace);

/* options->max_memory, or most of what the process may have. */
uint64_t sd_memory_bound(const sd_gen_options *options);

#endif
