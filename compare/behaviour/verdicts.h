/* Checks the properties of two versions, and pairs their verdicts. */
#ifndef SD_COMPARE_BEHAVIOUR_VERDICTS_H
#define SD_COMPARE_BEHAVIOUR_VERDICTS_H

#include "compare/behaviour/behaviour.h"
#include "compare/result.h"

/* One side's results, for a property that may be in the other side's words. An absent side asserts nothing. */
sd_status sd_check_side(sd_arena *arena, const sd_input inputs[SD_SIDES], uint32_t side, const sd_gen_options *gen,
                        const sd_compare_options *options, sd_results *out, sd_error *err);
/* `checks`, from the results of both sides. */
sd_status sd_pair_verdicts(sd_arena *arena, sd_behaviour *behaviour, const sd_results results[SD_SIDES],
                           sd_comparison *c, sd_error *err);

#endif
