#include "store/checks.h"

#include "compare/behaviour/alongside.h"
#include "store/results.h"

static json_t *step_json(uint32_t step) {
    return step == SD_NONE ? json_null() : sd_json_count(step);
}

static json_t *result_json(const sd_result *result) {
    return result ? sd_json_result(result) : json_null();
}

static json_t *meaning_json(const sd_verdict_pair *pair, uint32_t side) {
    bool is_assert = pair->marker[side] && pair->result[side]->property.kind == SD_ASSERTS;
    return sd_json_text(is_assert ? pair->marker[side]->value : pair->meaning[side]);
}

json_t *sd_json_steps_alongside(const sd_diff *diff, uint32_t side, const sd_trace *path) {
    SD_SCRATCH(scratch);
    sd_trace partner;
    if (!path || path->count > SD_LONGEST_JSON_PATH)
        return json_null();
    return sd_run_alongside(&scratch, diff, side, path, &partner) == SD_OK ? sd_json_steps(&partner, diff->lts[!side])
                                                                           : NULL;
}

json_t *sd_json_checks(const sd_comparison *c) {
    static const char *const changes[] = {"broken",  "unsettled", "restated", "dropped",  "added",
                                          "reached", "mended",    "unknown",  "unchanged"};
    _Static_assert(SD_LENGTH(changes) == SD_VERDICT_CHANGES, "each change has a name");
    json_t *array = json_array();
    for (size_t i = 0; i < c->checks.count; i++) {
        const sd_verdict_pair *pair = &c->checks.at[i];
        array = sd_json_push(
            array, SD_OBJECT({"property", sd_json_text(pair->shown->property.text)},
                             {"change", json_string(changes[pair->change])},
                             {sd_side_name(SD_OLD), result_json(pair->result[SD_OLD])},
                             {sd_side_name(SD_NEW), result_json(pair->result[SD_NEW])},
                             {"old_meaning", meaning_json(pair, SD_OLD)}, {"new_meaning", meaning_json(pair, SD_NEW)},
                             {"old_on_new", result_json(pair->carried)}, {"side", sd_json_side(pair->side)},
                             {"steps", sd_json_path(pair->path, c->diff->lts[pair->side])},
                             {"other_steps", sd_json_steps_alongside(c->diff, pair->side, pair->path)},
                             {"leaves", step_json(pair->leaves)}, {"departs", step_json(pair->departs)}));
    }
    return array;
}
