/* A history as JSON, and into a database. */
#ifndef SD_STORE_HISTORY_H
#define SD_STORE_HISTORY_H

#include "compare/history/result.h"
#include "store/database.h"
#include "store/json.h"

/* `summaries` has an object, or null, for each entry. */
json_t *sd_json_history(const sd_history *history, const json_t *summaries);

/* `diffs` has the id of each entry's stored diff, or 0. It gives the one to show first: the newest in which a property
 * broke, else the newest with a difference. */
sd_status sd_store_history(sqlite3 *db, const sd_history *history, const int64_t *diffs, int64_t *shown, sd_error *err);

#endif
