/* Compares two systems with the engine that the options name, or chooses one. */
#ifndef SD_COMPARE_AUTO_H
#define SD_COMPARE_AUTO_H

#include "compare/result.h"

/* As sd_compare_pair. `auto` gives that answer whenever the two LTSs fit in memory, and otherwise a contents diff. If a
 * census runs out of memory too, a warning says how far it got, and the answer is that of the part that fits. */
sd_status sd_compare_by_engine(sd_arena *arena, const sd_input inputs[SD_SIDES], const sd_compare_options *options,
                               sd_comparison **out, sd_error *err);

#endif
