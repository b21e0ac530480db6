/* The verdicts of both sides, as JSON. */
#ifndef SD_STORE_CHECKS_H
#define SD_STORE_CHECKS_H

#include "compare/result.h"
#include "store/json.h"

json_t *sd_json_checks(const sd_comparison *c);

/* The other side's steps alongside a path; null for no path, or one that sd_json_path leaves out. */
json_t *sd_json_steps_alongside(const sd_diff *diff, uint32_t side, const sd_trace *path);

#endif
