#include "compare/engine.h"

#include "compare/versions/versions.h"
#include "gen/generate.h"

#include <assert.h>

#define EVERY_PROPERTY UINT32_MAX

static sd_status count_explicitly(sd_arena *arena, const sd_input *input, const sd_gen_options *options, sd_size *out,
                                  sd_error *err) {
    return sd_input_lts(arena, input, options, out, NULL, err);
}

/* In order of preference. */
static const sd_engine engines[] = {
    {.name = "explicit",
     .count = count_explicitly,
     .check = sd_check,
     .properties = EVERY_PROPERTY,
     .diff = sd_compare},
};

typedef struct {
    bool counts, diffs;
    uint32_t properties;
} task;

static const sd_engine *engine_for(task t) {
    const sd_engine *e = engines;
    while ((t.counts && !e->count) || (t.diffs && !e->diff) || t.properties & ~e->properties) {
        e++;
        assert(e < engines + SD_LENGTH(engines));
    }
    return e;
}

const sd_engine *sd_engine_to_count(void) {
    return engine_for((task){.counts = true});
}

/* A model's own assertions may be of any kind. */
const sd_engine *sd_engine_to_check(const sd_check_options *options) {
    static const uint32_t kinds[] = {
        [SD_ASK_DEADLOCK] = 1U << SD_DEADLOCK_FREE, [SD_ASK_NEVER] = 1U << SD_NEVER,
        [SD_ASK_REACH] = 1U << SD_REACHES,          [SD_ASK_LTL] = 1U << SD_LTL,
        [SD_ASK_ASSERTS] = 1U << SD_ASSERTS,        [SD_ASK_ACCEPTANCE] = 1U << SD_ACCEPTANCE,
        [SD_ASK_PROGRESS] = 1U << SD_PROGRESS,      [SD_ASK_ASSERTION] = EVERY_PROPERTY,
        [SD_ASK_ALL_ASSERTIONS] = EVERY_PROPERTY};
    task t = {.properties = options->asked.count ? 0 : EVERY_PROPERTY};
    for (size_t i = 0; i < options->asked.count; i++)
        t.properties |= kinds[options->asked.at[i].kind];
    return engine_for(t);
}

const sd_engine *sd_engine_to_diff(void) {
    return engine_for((task){.diffs = true});
}
