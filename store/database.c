#include "store/database.h"

#include "base/asset.h"
#include "base/text.h"
#include "store/descriptor.h"

#include <inttypes.h>

extern const sd_asset sd_store_assets[];

enum { APPLICATION_ID = 0x53446966 /* "SDif" */, BUSY_TIMEOUT_MS = 10 * 60 * 1000 };

sd_status sd_sql_status(sqlite3 *db, int code, sd_error *err) {
    if (code == SQLITE_OK || code == SQLITE_ROW || code == SQLITE_DONE)
        return SD_OK;
    if (code == SQLITE_NOMEM)
        return SD_NO_MEMORY;
    const char *path = sqlite3_db_filename(db, "main");
    switch (code) {
    case SQLITE_NOTADB:
        return sd_fail(err, SD_BAD_INPUT, path, "this is not a database; `specdiff diff OLD NEW -o run.db` makes one");
    case SQLITE_CORRUPT:
        return sd_fail(err, SD_BAD_INPUT, path, "the database is damaged: %s", sqlite3_errmsg(db));
    case SQLITE_ERROR:
        return sd_fail(err, SD_BAD_INPUT, NULL, "%s", sqlite3_errmsg(db));
    default:
        if (code == SQLITE_IOERR && sqlite3_system_errno(db))
            return sd_fail(err, SD_IO_ERROR, path, "%s: %s", sqlite3_errstr(code), strerror(sqlite3_system_errno(db)));
        return sd_fail(err, SD_IO_ERROR, path, "%s", sqlite3_errstr(code));
    }
}

sd_status sd_sql_run(sqlite3 *db, const char *script, sd_error *err) {
    return sd_sql_status(db, sqlite3_exec(db, script, NULL, NULL, NULL), err);
}

static void finalise(void *statement) {
    sqlite3_finalize(statement);
}

sd_status sd_sql_own(sd_arena *arena, sqlite3_stmt *statement) {
    return sd_defer(arena, finalise, statement);
}

sd_status sd_sql_prepare(sd_arena *arena, sqlite3 *db, const char *sql, sqlite3_stmt **out, sd_error *err) {
    SD_TRY(sd_sql_status(db, sqlite3_prepare_v2(db, sql, -1, out, NULL), err));
    return sd_sql_own(arena, *out);
}

sd_status sd_sql_step(sqlite3_stmt *statement, bool *row, sd_error *err) {
    int code = sqlite3_step(statement);
    *row = code == SQLITE_ROW;
    return sd_sql_status(sqlite3_db_handle(statement), code, err);
}

sd_status sd_sql_number(sqlite3 *db, const char *sql, int64_t *out, sd_error *err) {
    SD_SCRATCH(scratch);
    sqlite3_stmt *statement;
    bool row;
    SD_TRY(sd_sql_prepare(&scratch, db, sql, &statement, err));
    SD_TRY(sd_sql_step(statement, &row, err));
    *out = row ? sqlite3_column_int64(statement, 0) : 0;
    return SD_OK;
}

static void disconnect(void *db) {
    sqlite3_close_v2(db);
}

static sd_status connect_to(sd_arena *arena, const char *name, const char *vfs, int flags, sqlite3 **out,
                            sd_error *err) {
    int code = sqlite3_open_v2(name, out, flags | SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, vfs);
    SD_TRY(sd_defer(arena, disconnect, *out));
    if (code == SQLITE_CANTOPEN)
        return sd_fail(err, SD_IO_ERROR, NULL, "cannot open the database: %s", strerror(sqlite3_system_errno(*out)));
    SD_TRY(sd_sql_status(*out, code, err));
    sqlite3_busy_timeout(*out, BUSY_TIMEOUT_MS);
    sqlite3_db_config(*out, SQLITE_DBCONFIG_DQS_DML, 0, NULL);
    return SD_OK;
}

static sd_status connect_to_path(sd_arena *arena, const char *path, int flags, sqlite3 **out, sd_error *err) {
    const char *name; /* so that a file may be called "file:x" or ":memory:" */
    SD_TRY(sd_format(arena, &name, "%s%s", path[0] == '/' ? "" : "./", path));
    sd_status status = connect_to(arena, name, NULL, flags, out, err);
    if (status == SD_IO_ERROR)
        snprintf(err->place, sizeof err->place, "%s", path);
    return status;
}

/* Uses one statement, so that it sees a consistent snapshot of a file that another process may be creating. */
static sd_status check_format(sqlite3 *db, bool *empty, sd_error *err) {
    SD_SCRATCH(scratch);
    sqlite3_stmt *header;
    bool row;
    SD_TRY(sd_sql_prepare(&scratch, db,
                          "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master) "
                          "FROM pragma_application_id, pragma_user_version",
                          &header, err));
    SD_TRY(sd_sql_step(header, &row, err));
    int application = sqlite3_column_int(header, 0), version = sqlite3_column_int(header, 1);
    *empty = !application && !version && !sqlite3_column_int(header, 2);
    const char *path = sqlite3_db_filename(db, "main");
    if (!*empty && (application != APPLICATION_ID || version < 1))
        return sd_fail(err, SD_BAD_INPUT, path, "this database was not made by specdiff");
    if (version > SD_FORMAT_VERSION)
        return sd_fail(err, SD_BAD_INPUT, path, "this database has format %d, from a newer specdiff; this one reads %d",
                       version, SD_FORMAT_VERSION);
    return SD_OK;
}

/* The file is opened for writing where that is allowed, since only then can SQLite undo what a killed writer left. */
sd_status sd_database_read(sd_arena *arena, const char *path, sqlite3 **out, sd_error *err) {
    bool empty;
    SD_TRY(connect_to_path(arena, path, 0, out, err));
    sqlite3_limit(*out, SQLITE_LIMIT_ATTACHED, 0);
    sqlite3_db_config(*out, SQLITE_DBCONFIG_DEFENSIVE, 1, NULL);
    SD_TRY(check_format(*out, &empty, err));
    if (empty)
        return sd_fail(err, SD_BAD_INPUT, path, "the database is empty");
    return sd_sql_run(*out, "PRAGMA query_only = ON; PRAGMA cache_size = -65536", err);
}

/* Settings for bulk insertion. The cache size also sets the size of the runs that a second thread sorts for an index.
 */
#define BULK "PRAGMA page_size = 16384; PRAGMA cache_size = -8192; PRAGMA threads = 2;"

sd_status sd_database_create(sd_arena *arena, FILE *file, sqlite3 **out, sd_error *err) {
    char name[16] = ":memory:";
    if (file)
        snprintf(name, sizeof name, "%d", fileno(file));
    SD_TRY(connect_to(arena, name, file ? sd_descriptor_vfs() : NULL, SQLITE_OPEN_CREATE, out, err));
    return sd_sql_run(*out, BULK "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF", err);
}

/* A write sees only the pages that it touches, so damage elsewhere would go unnoticed. This reads the whole file. */
static sd_status check_pages(sqlite3 *db, sd_error *err) {
    SD_SCRATCH(scratch);
    sqlite3_stmt *check;
    bool row;
    SD_TRY(sd_sql_prepare(&scratch, db, "PRAGMA quick_check(1)", &check, err));
    SD_TRY(sd_sql_step(check, &row, err));
    const char *finding = (const char *)sqlite3_column_text(check, 0);
    if (!finding)
        return SD_NO_MEMORY;
    if (strcmp(finding, "ok") == 0)
        return SD_OK;
    const char *last_line = strrchr(finding, '\n');
    return sd_fail(err, SD_BAD_INPUT, sqlite3_db_filename(db, "main"),
                   "the database is damaged, so nothing is added to it: %s", last_line ? last_line + 1 : finding);
}

sd_status sd_database_append(sd_arena *arena, const char *path, sqlite3 **out, sd_error *err) {
    bool empty;
    SD_TRY(connect_to_path(arena, path, SQLITE_OPEN_CREATE, out, err));
    SD_TRY(sd_sql_run(*out, BULK, err));
    SD_TRY(check_format(*out, &empty, err));
    return check_pages(*out, err);
}

/* Rolls back. The read after that makes SQLite play back any journal that a failed write has left. */
static void undo(void *db) {
    if (!sqlite3_get_autocommit(db))
        sqlite3_exec(db, "ROLLBACK", NULL, NULL, NULL);
    sqlite3_exec(db, "PRAGMA user_version", NULL, NULL, NULL);
}

sd_status sd_database_begin(sd_arena *arena, sqlite3 *db, sd_error *err) {
    bool empty;
    SD_TRY(sd_defer(arena, undo, db));
    SD_TRY(sd_sql_run(db, "BEGIN IMMEDIATE", err));
    SD_TRY(check_format(db, &empty, err));
    if (!empty)
        return SD_OK;
    const char *stamp;
    SD_TRY(sd_format(arena, &stamp, "PRAGMA application_id = %d; PRAGMA user_version = %d", APPLICATION_ID,
                     SD_FORMAT_VERSION));
    SD_TRY(sd_sql_run(db, stamp, err));
    return sd_sql_run(db, sd_asset_text(sd_store_assets, "schema.sql"), err);
}

sd_status sd_database_commit(sqlite3 *db, sd_error *err) {
    SD_TRY(sd_sql_run(db, sd_asset_text(sd_store_assets, "indexes.sql"), err));
    return sd_sql_run(db, "COMMIT", err);
}

sd_status sd_database_extend(sqlite3 *db, const char *script, sd_error *err) {
    return sd_sql_run(db, sd_asset_text(sd_store_assets, script), err);
}

sd_status sd_database_has_view(sqlite3 *db, const char *name, bool *out, sd_error *err) {
    SD_SCRATCH(scratch);
    sqlite3_stmt *statement;
    SD_TRY(sd_sql_prepare(&scratch, db, "SELECT 1 FROM sqlite_master WHERE name = ?1", &statement, err));
    SD_TRY(sd_sql_status(db, sqlite3_bind_text(statement, 1, name, -1, SQLITE_STATIC), err));
    return sd_sql_step(statement, out, err);
}

sd_status sd_database_is_family(sqlite3 *db, bool *out, sd_error *err) {
    int64_t diffs;
    SD_TRY(sd_sql_number(db, "SELECT max(diff_id) FROM diffs", &diffs, err));
    *out = false;
    return diffs ? SD_OK : sd_database_has_view(db, "families", out, err);
}

sd_status sd_database_diff(sqlite3 *db, uint64_t wanted, int64_t *out, sd_error *err) {
    SD_TRY(sd_sql_number(db, "SELECT max(diff_id) FROM diffs", out, err));
    if (!*out)
        return sd_fail(err, SD_BAD_INPUT, sqlite3_db_filename(db, "main"),
                       "this needs a diff, and the database has none");
    if (wanted > (uint64_t)*out)
        return sd_fail(err, SD_BAD_INPUT, sqlite3_db_filename(db, "main"),
                       "there is no diff %" PRIu64 "; the last is %" PRId64, wanted, *out);
    bool has_log = false;
    if (!wanted)
        SD_TRY(sd_database_has_view(db, "logs", &has_log, err));
    if (has_log)
        return sd_sql_number(db,
                             "SELECT coalesce((SELECT l.diff_id FROM commits c JOIN logs l ON l.id = c.log "
                             "WHERE c.diff_id = last), last) FROM (SELECT max(diff_id) AS last FROM diffs)",
                             out, err);
    if (wanted)
        *out = (int64_t)wanted;
    return SD_OK;
}
