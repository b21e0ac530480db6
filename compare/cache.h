/* What is known of a model that is compared more than once, always with the same options but for the process. */
#ifndef SD_COMPARE_CACHE_H
#define SD_COMPARE_CACHE_H

#include "base/intern.h"
#include "check/check.h"
#include "check/select.h"

typedef struct sd_input_cache {
    sd_arena *arena; /* it must outlive every comparison of the input */
    sd_interner processes, properties;
    SD_VEC(const sd_lts *) lts; /* by process */
    sd_results results;         /* by property */
} sd_input_cache;

/* Gives the input a cache, if it is a model. */
sd_status sd_cache_input(sd_arena *arena, sd_input *input);

/* As sd_input_plain_lts and sd_check, but what the input's cache has is not done again. The second needs a selection.
 */
sd_status sd_cached_lts(sd_arena *arena, const sd_input *input, const sd_gen_options *options, const sd_lts **out,
                        sd_error *err);
sd_status sd_cached_check(sd_arena *arena, const sd_input *input, const sd_gen_options *gen,
                          const sd_check_options *options, sd_results *out, sd_error *err);

#endif
