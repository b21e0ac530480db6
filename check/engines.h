/* Which engines can check a problem. */
#ifndef SD_CHECK_ENGINES_H
#define SD_CHECK_ENGINES_H

#include "check/property/problem.h"

/* What all the properties of one call share. */
typedef struct {
    const sd_input *input;
    const sd_gen_options *gen;
    const sd_check_options *options;
} sd_check_setting;

/* Whether the options allow this engine, and it can check the problem. */
sd_status sd_may_check(const sd_check_setting *setting, sd_engine_kind engine, const sd_problem *problem, bool *out);
/* Fails if the options name an engine that cannot. */
sd_status sd_require_engine(const sd_check_setting *setting, const sd_problem *problem, sd_error *err);

#endif
