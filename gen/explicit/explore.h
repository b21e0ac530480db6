/* The breadth-first explorer: parallel, and numbering states the same for any number of threads. */
#ifndef SD_GEN_EXPLICIT_EXPLORE_H
#define SD_GEN_EXPLICIT_EXPLORE_H

#include "model/model.h"

/* Reads por, the bounds, threads and observer from the options. Reaching a bound is no failure: it leaves states open,
 * and a warning says which bound it was. A run-time error comes with a shortest trace; one that only paths through ω
 * lead to is a warning, and leaves its state open. The LTS shares the model's syntax and texts, so it needs the arena
 * that the model was loaded in. `out` may be NULL, to count without keeping the edges. */
sd_status sd_explore(sd_arena *arena, const sd_model *model, const sd_gen_options *options, sd_size *size, sd_lts **out,
                     sd_error *err);

#endif
