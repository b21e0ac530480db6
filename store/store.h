/* A comparison into a database. */
#ifndef SD_STORE_STORE_H
#define SD_STORE_STORE_H

#include "compare/comparison.h"
#include "store/database.h"

/* What the database says of a diff besides its result. */
typedef struct {
    const char *options;   /* the command line */
    const char *parameter; /* in a sweep, what varies; else NULL */
    int64_t value[SD_SIDES];
    int64_t sweep; /* the id of the sweep's first diff; 0 in that diff itself */
} sd_provenance;

/* The JSON of store/summary.h, as `diffs.summary` holds it. */
sd_status sd_summary_text(sd_arena *arena, const sd_comparison *comparison, const char **out);

/* Adds one diff, whole or not at all, and gives its id. */
sd_status sd_store(sqlite3 *db, const sd_comparison *comparison, const sd_provenance *provenance, int64_t *id,
                   sd_error *err);

#endif
