#include "compare/engine.h"

#define EVERY_PROPERTY UINT32_MAX

/* In order of preference. sd_check itself chooses between a search and a census. */
static const sd_engine engines[] = {{"explicit", sd_check, EVERY_PROPERTY}};

/* A model's own assertions may be of any kind. */
const sd_engine *sd_engine_to_check(const sd_check_options *options) {
    static const uint32_t kinds[] = {
        [SD_ASK_DEADLOCK] = 1U << SD_DEADLOCK_FREE, [SD_ASK_NEVER] = 1U << SD_NEVER,
        [SD_ASK_REACH] = 1U << SD_REACHES,          [SD_ASK_LTL] = 1U << SD_LTL,
        [SD_ASK_ASSERTS] = 1U << SD_ASSERTS,        [SD_ASK_ACCEPTANCE] = 1U << SD_ACCEPTANCE,
        [SD_ASK_PROGRESS] = 1U << SD_PROGRESS,      [SD_ASK_ASSERTION] = EVERY_PROPERTY,
        [SD_ASK_ALL_ASSERTIONS] = EVERY_PROPERTY};
    uint32_t properties = options->asked.count ? 0 : EVERY_PROPERTY;
    for (size_t i = 0; i < options->asked.count; i++)
        properties |= kinds[options->asked.at[i].kind];
    const sd_engine *engine = engines;
    while (properties & ~engine->properties)
        engine++;
    return engine;
}
