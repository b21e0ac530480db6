/* Asking a database: the named queries, each a file of named/, and any SQL that only reads.
 *
 * A query's first line is a comment that says what it finds, and a comment "-- :name  ..." explains a parameter;
 * "(required)" there means that it cannot be left out. :diff is always bound. */
#ifndef SD_QUERY_QUERY_H
#define SD_QUERY_QUERY_H

#include "base/observer.h"
#include "store/database.h"

typedef struct {
    const char *name, *purpose, *sql;
    sd_names parameters; /* each as its comment says it: "state  (required) its id" */
} sd_named_query;

typedef SD_VEC(sd_named_query) sd_named_queries;

sd_status sd_query_list(sd_arena *arena, sd_named_queries *out);
sd_status sd_query_find(sd_arena *arena, const char *name, sd_named_query *out, sd_error *err);

/* A statement that is ready to step, on a connection from sd_database_read. `parameters` are "NAME=VALUE", and must
 * outlive it; a value is a number if it is written as one. A query without a name is the user's own SQL. Of a named
 * one, the parameters `side`, `where` and `name` are checked first. */
sd_status sd_query_prepare(sd_arena *arena, sqlite3 *db, const sd_named_query *query, int64_t diff,
                           const sd_names *parameters, const sd_observer *observer, sqlite3_stmt **out, sd_error *err);

/* Whether a query may read rows that are only the sample of a contents diff. The user's own SQL may read any diff's. */
sd_status sd_query_sees_sample(sqlite3 *db, const sd_named_query *query, int64_t diff, bool *out, sd_error *err);

/* For a named query that gave no rows: "old" or "new" if it has some for that side instead; else NULL. */
sd_status sd_query_other_side(sqlite3_stmt *statement, const sd_names *parameters, const char **out, sd_error *err);

#endif
