/* Checks the properties of two versions, and pairs their verdicts. */
#ifndef SD_COMPARE_VERDICTS_VERDICTS_H
#define SD_COMPARE_VERDICTS_VERDICTS_H

#include "compare/result.h"

/* Checks one side. A property of the options may use the other side's names, which the user's renames translate. The
 * absent side of an added or deleted model has no results. */
sd_status sd_check_side(sd_arena *arena, const sd_input inputs[SD_SIDES], uint32_t side, const sd_gen_options *gen,
                        const sd_compare_options *options, sd_results *out, sd_error *err);
/* Sets c->checks from the results of both sides, and lets them count in c->passes. */
sd_status sd_pair_verdicts(sd_arena *arena, const sd_results results[SD_SIDES], sd_comparison *c, sd_error *err);

#endif
