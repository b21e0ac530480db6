#include "store/sweep.h"

static json_t *series_json(const uint64_t *series, size_t count) {
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++)
        array = sd_json_push(array, sd_json_count(series[i]));
    return array;
}

sd_status sd_sweep_json(sd_arena *arena, const sd_sweep *sweep, json_t *steps, json_t **out) {
    json_t *patterns = json_array();
    for (size_t i = 0; i < sweep->patterns.count; i++) {
        const sd_recurrence *pattern = &sweep->patterns.at[i];
        patterns = sd_json_push(patterns, SD_OBJECT({"pattern", sd_json_hash(pattern->hash)},
                                                    {"description", sd_json_text(pattern->description)},
                                                    {"steps", sd_json_count(pattern->steps)},
                                                    {"fragments", series_json(pattern->fragments, sweep->steps.count)},
                                                    {"states", series_json(pattern->states, sweep->steps.count)}));
    }
    return sd_json_keep(arena,
                        SD_OBJECT({"parameter", sd_json_text(sweep->parameter)},
                                  {"growth", sd_json_text(sweep->growth)}, {"patterns", patterns},
                                  {"steps", json_incref(steps)}),
                        out);
}
