/* The engines: ways to answer a question about models. A command asks here for one that can answer its question. */
#ifndef SD_COMPARE_ENGINE_H
#define SD_COMPARE_ENGINE_H

#include "check/check.h"
#include "compare/result.h"

/* A call is NULL if the engine cannot do that. */
typedef struct {
    const char *name;
    /* The size of an input's state space. */
    sd_status (*count)(sd_arena *arena, const sd_input *input, const sd_gen_options *options, sd_size *out,
                       sd_error *err);
    /* As sd_check, for the kinds of property in `properties`: a bit for each sd_property_kind. */
    sd_status (*check)(sd_arena *arena, const sd_input *input, const sd_gen_options *gen,
                       const sd_check_options *options, sd_results *out, sd_error *err);
    uint32_t properties;
    /* As sd_compare. */
    sd_status (*diff)(sd_arena *arena, const sd_input inputs[SD_SIDES], const sd_compare_options *options,
                      sd_comparison **out, sd_error *err);
} sd_engine;

/* The first engine in the table that can do it. There always is one, since `explicit` can do everything. */
const sd_engine *sd_engine_to_count(void);
const sd_engine *sd_engine_to_check(const sd_check_options *options);
const sd_engine *sd_engine_to_diff(void);

#endif
