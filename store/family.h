/* A family as JSON, and into a database. */
#ifndef SD_STORE_FAMILY_H
#define SD_STORE_FAMILY_H

#include "compare/family/result.h"
#include "store/database.h"
#include "store/json.h"

json_t *sd_json_family(const sd_family *family);

/* The database must have no family yet. `options` is the command line. */
sd_status sd_store_family(sqlite3 *db, const sd_family *family, const char *options, sd_error *err);

#endif
