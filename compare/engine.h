/* The engines that check properties. A command asks here for one that can answer its question. */
#ifndef SD_COMPARE_ENGINE_H
#define SD_COMPARE_ENGINE_H

#include "check/check.h"

typedef struct {
    const char *name;
    /* As sd_check, for the kinds of property in `properties`: a bit for each sd_property_kind. */
    sd_status (*check)(sd_arena *arena, const sd_input *input, const sd_gen_options *gen,
                       const sd_check_options *options, sd_results *out, sd_error *err);
    uint32_t properties;
} sd_engine;

/* The first engine in the table that can do it. There always is one, since `explicit` can do everything. */
const sd_engine *sd_engine_to_check(const sd_check_options *options);

#endif
