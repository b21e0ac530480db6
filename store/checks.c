#include "store/checks.h"

#include "store/results.h"

static json_t *step_json(uint32_t step) {
    return step == SD_NONE ? json_null() : sd_json_count(step);
}

json_t *sd_json_checks(const sd_comparison *c) {
    static const char *const changes[] = {"broken", "unsettled", "mended", "dropped", "added", "unchanged"};
    json_t *array = json_array();
    for (size_t i = 0; i < c->checks.count; i++) {
        const sd_verdict_pair *pair = &c->checks.at[i];
        const sd_result *before = pair->result[SD_OLD], *after = pair->result[SD_NEW];
        array =
            sd_json_push(array, SD_OBJECT({"property", sd_json_text(pair->result[pair->side]->property.text)},
                                          {"change", json_string(changes[pair->change])},
                                          {sd_side_name(SD_OLD), before ? sd_json_result(before) : json_null()},
                                          {sd_side_name(SD_NEW), after ? sd_json_result(after) : json_null()},
                                          {"side", sd_json_side(pair->side)},
                                          {"steps", sd_json_path(pair->path, c->diff->lts[pair->side])},
                                          {"leaves", step_json(pair->leaves)}, {"departs", step_json(pair->departs)}));
    }
    return array;
}
