/* Opening specdiff's SQLite databases, and statements that an arena owns. schema.sql has the format. */
#ifndef SD_STORE_DATABASE_H
#define SD_STORE_DATABASE_H

#include "base/arena.h"

#include <sqlite3.h>
#include <stdio.h>

enum { SD_FORMAT_VERSION = 1 };

/* The arena closes each connection. A foreign, newer or damaged file is refused, and left as it is. */

/* A connection that cannot write, attach or create. */
sd_status sd_database_read(sd_arena *arena, const char *path, sqlite3 **out, sd_error *err);
/* In an empty file that nobody else has open and that is thrown away on failure, so it needs no name and no journal;
 * NULL is memory. The file may be closed after the last use, before the connection is. */
sd_status sd_database_create(sd_arena *arena, FILE *file, sqlite3 **out, sd_error *err);
/* For adding to a file, which need not exist, in turn with other processes. */
sd_status sd_database_append(sd_arena *arena, const char *path, sqlite3 **out, sd_error *err);

/* Around each write. Beginning waits for other writers, and gives an empty database its schema. If `arena` is freed
 * before the commit, all is undone. */
sd_status sd_database_begin(sd_arena *arena, sqlite3 *db, sd_error *err);
sd_status sd_database_commit(sqlite3 *db, sd_error *err);
/* Within a write, adds the tables of a script beside schema.sql. A database has those only once it needs them. */
sd_status sd_database_extend(sqlite3 *db, const char *script, sd_error *err);
sd_status sd_database_has_view(sqlite3 *db, const char *name, bool *out, sd_error *err);

/* Turns SQLite's result code, with the connection's message, into a status. SQLITE_ROW and SQLITE_DONE are SD_OK. */
sd_status sd_sql_status(sqlite3 *db, int code, sd_error *err);
sd_status sd_sql_run(sqlite3 *db, const char *script, sd_error *err);
/* The arena finalises the statement. */
sd_status sd_sql_own(sd_arena *arena, sqlite3_stmt *statement);
sd_status sd_sql_prepare(sd_arena *arena, sqlite3 *db, const char *sql, sqlite3_stmt **out, sd_error *err);
/* Steps, and says whether there is a row. */
sd_status sd_sql_step(sqlite3_stmt *statement, bool *row, sd_error *err);
/* The first column of the first row; 0 if there is none. */
sd_status sd_sql_number(sqlite3 *db, const char *sql, int64_t *out, sd_error *err);

/* Whether the database has a family and no diff. */
sd_status sd_database_is_family(sqlite3 *db, bool *out, sd_error *err);
/* Checks that the database has diff number `wanted`, or finds its latest if that is 0. A log counts as one, and
 * is represented by the diff that it shows first. */
sd_status sd_database_diff(sqlite3 *db, uint64_t wanted, int64_t *out, sd_error *err);

#endif
