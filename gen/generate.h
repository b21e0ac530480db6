/* From an input to its LTS. */
#ifndef SD_GEN_GENERATE_H
#define SD_GEN_GENERATE_H

#include "model/input.h"

/* The LTS, explored or as loaded, with all options applied. `out` may be NULL, to count only. */
sd_status sd_input_lts(sd_arena *arena, const sd_input *input, const sd_gen_options *options, sd_size *size,
                       const sd_lts **out, sd_error *err);
/* The same, but its labels do not yet show the observed values. A comparison adds them once it has paired the
 * variables of its two sides. */
sd_status sd_input_plain_lts(sd_arena *arena, const sd_input *input, const sd_gen_options *options, sd_size *size,
                             const sd_lts **out, sd_error *err);

#endif
