#include "store/sweep.h"

static json_t *series_json(const uint64_t *series, size_t count) {
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++)
        array = sd_json_push(array, sd_json_count(series[i]));
    return array;
}

static json_t *property_json(const sd_sweep *sweep, const sd_swept_property *property) {
    static const char *const courses[] = {
        [SD_BREAKS] = "breaks",         [SD_NEVER_VALID] = "never_valid",     [SD_TURNS_VALID] = "turns_valid",
        [SD_NOT_SETTLED] = "unsettled", [SD_NEVER_REACHED] = "never_reached", [SD_ALWAYS_VALID] = "always_valid"};
    json_t *verdicts = json_array();
    for (uint32_t i = 0; i < sd_sweep_values(sweep); i++)
        verdicts = sd_json_push(verdicts, json_string(sd_verdict_name(property->verdicts[i])));
    return SD_OBJECT({"property", sd_json_text(property->title)}, {"course", json_string(courses[property->course])},
                     {"at", json_integer(property->value)}, {"verdicts", verdicts},
                     {"vacuous", sd_json_count(property->vacuous)});
}

static json_t *law_json(const sd_sweep *sweep, const sd_law *law) {
    if (law->kind == SD_NO_LAW)
        return json_null();
    bool is_polynomial = law->kind == SD_POLYNOMIAL;
    return SD_OBJECT({"kind", json_string(sd_law_name(law))}, {"exact", json_boolean(law->is_exact)},
                     {"from", json_integer(sweep->from + (int64_t)law->first)},
                     {"degree", is_polynomial ? json_integer(law->degree) : json_null()},
                     {"factor", is_polynomial ? json_null() : json_real(law->factor)});
}

static json_t *forecast_json(const sd_sweep *sweep) {
    const sd_forecast *forecast = &sweep->forecast;
    if (!forecast->states)
        return json_null();
    bool suggests = !forecast->fits && forecast->engine != SD_ENGINE_EXPLICIT;
    return SD_OBJECT({"at", json_integer(sweep->to + 1)}, {"states", sd_json_count(forecast->states)},
                     {"transitions", sd_json_count(forecast->transitions)}, {"bytes", sd_json_count(forecast->bytes)},
                     {"fits", json_boolean(forecast->fits)},
                     {"engine", sd_json_text(suggests ? sd_engine_name(forecast->engine) : NULL)});
}

json_t *sd_json_sweep_findings(const sd_sweep *sweep) {
    json_t *properties = json_array();
    uint32_t deadlock = sd_first_deadlock(sweep);
    for (size_t i = 0; i < sweep->properties.count; i++)
        properties = sd_json_push(properties, property_json(sweep, &sweep->properties.at[i]));
    return SD_OBJECT({"growth", sd_json_text(sweep->growth)}, {"findings", sd_json_text(sweep->findings)},
                     {"properties", properties},
                     {"first_deadlock", deadlock == SD_NONE ? json_null() : json_integer(sweep->from + deadlock)});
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
    json_t *whole =
        sd_json_merge(SD_OBJECT({"parameter", sd_json_text(sweep->parameter)}), sd_json_sweep_findings(sweep));
    whole =
        sd_json_merge(whole, SD_OBJECT({"process", sd_json_text(sweep->process)},
                                       {"laws", SD_OBJECT({"states", law_json(sweep, &sweep->state_law)},
                                                          {"transitions", law_json(sweep, &sweep->transition_law)})},
                                       {"forecast", forecast_json(sweep)}, {"passes", sd_json_answer(sweep->passes)},
                                       {"patterns", patterns}, {"steps", json_incref(steps)}));
    return sd_json_keep(arena, whole, out);
}
