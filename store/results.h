/* What `check`, `stats` and `hardness` found, as JSON. docs/check.md describes the fields. */
#ifndef SD_STORE_RESULTS_H
#define SD_STORE_RESULTS_H

#include "check/check.h"
#include "check/hardness.h"
#include "compare/replay/result.h"
#include "lts/stats.h"
#include "store/json.h"

/* Each returns a new reference or NULL, as those of json.h do. */
json_t *sd_json_result(const sd_result *result);
/* {"results": [...]} */
json_t *sd_json_results(const sd_results *results);
json_t *sd_json_stats(const sd_stats *stats);
json_t *sd_json_hardness(const sd_hardness *hardness);

json_t *sd_json_replays(const sd_replays *replays);

#endif
