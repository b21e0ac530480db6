#include "query/query.h"

#include "base/asset.h"
#include "base/source.h"
#include "base/text.h"
#include "query/satisfies.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

extern const sd_asset sd_query_assets[];

static const char PARAMETER_MARK[] = "\n-- :";

static sd_status parameters_of(sd_arena *arena, const char *sql, sd_names *out) {
    for (const char *at = sql; (at = strstr(at, PARAMETER_MARK));) {
        at += strlen(PARAMETER_MARK);
        const char *line = sd_copy_text(arena, at, strcspn(at, "\n"));
        SD_TRY(line ? SD_PUSH(arena, *out, line) : SD_NO_MEMORY);
    }
    return SD_OK;
}

sd_status sd_query_list(sd_arena *arena, sd_named_queries *out) {
    *out = (sd_named_queries){0};
    for (const sd_asset *file = sd_query_assets; file->name; file++) {
        const char *purpose = file->text + strlen("-- ");
        sd_named_query query = {.name = sd_copy_text(arena, file->name, strcspn(file->name, ".")),
                                .purpose = sd_copy_text(arena, purpose, strcspn(purpose, "\n")),
                                .sql = file->text};
        SD_TRY(query.name && query.purpose ? parameters_of(arena, query.sql, &query.parameters) : SD_NO_MEMORY);
        SD_TRY(SD_PUSH(arena, *out, query));
    }
    return SD_OK;
}

sd_status sd_query_find(sd_arena *arena, const char *name, sd_named_query *out, sd_error *err) {
    sd_named_queries all;
    SD_TRY(sd_query_list(arena, &all));
    sd_suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < all.count; i++) {
        *out = all.at[i];
        if (strcmp(out->name, name) == 0)
            return SD_OK;
        sd_suggest(&suggestion, out->name);
    }
    sd_error_set(err, NULL, "no query is called '%s'", name);
    sd_error_suggest(err, &suggestion);
    sd_error_note(err, "`specdiff query` lists them, and --sql runs your own");
    return SD_BAD_INPUT;
}

/* A line "-- from: log" says that a query needs the views that this command makes. */
static sd_status check_views(sqlite3 *db, const sd_named_query *query, sd_error *err) {
    static const char *const needs[][3] = {{"\n-- from: log\n", "logs", "log"},
                                           {"\n-- from: family\n", "families", "family"}};
    bool is_family, has_view;
    for (size_t i = 0; i < SD_LENGTH(needs); i++) {
        if (!strstr(query->sql, needs[i][0]))
            continue;
        SD_TRY(sd_database_has_view(db, needs[i][1], &has_view, err));
        return has_view ? SD_OK
                        : sd_fail(err, SD_BAD_INPUT, NULL, "'%s' needs a database that `specdiff %s` wrote",
                                  query->name, needs[i][2]);
    }
    SD_TRY(sd_database_is_family(db, &is_family, err));
    if (is_family && strcmp(query->name, "schema") != 0)
        return sd_fail(err, SD_BAD_INPUT, NULL, "'%s' needs a diff, and this database has a family: try 'disputed'",
                       query->name);
    return SD_OK;
}

/* Compiles the next statement of `sql`, if there is one, and moves *rest past it. */
static sd_status compile(sd_arena *arena, sqlite3 *db, const char *sql, const char **rest, sqlite3_stmt **out,
                         sd_error *err) {
    size_t start = (size_t)(*rest - sql);
    int code = sqlite3_prepare_v2(db, *rest, -1, out, rest);
    if (code == SQLITE_ERROR && sqlite3_error_offset(db) >= 0) {
        sd_source source = {"--sql", sql, strlen(sql)};
        sd_span span = sd_source_span(&source, start + (size_t)sqlite3_error_offset(db));
        return sd_fail_at(err, SD_BAD_INPUT, span, "%s", sqlite3_errmsg(db));
    }
    SD_TRY(sd_sql_status(db, code, err));
    return sd_sql_own(arena, *out);
}

/* The index of the parameter whose name starts `text`, or 0. */
static int parameter_index(sqlite3_stmt *statement, const char *text, size_t length) {
    for (int i = sqlite3_bind_parameter_count(statement); i > 0; i--) {
        const char *name = sqlite3_bind_parameter_name(statement, i);
        if (name && strlen(name + 1) == length && memcmp(name + 1, text, length) == 0)
            return i;
    }
    return 0;
}

static sd_status bind_parameter(sqlite3_stmt *statement, const char *setting, bool *bound, sd_error *err) {
    size_t length = strcspn(setting, "=");
    if (!setting[length])
        return sd_fail(err, SD_BAD_INPUT, NULL, "--param needs NAME=VALUE, not '%s'", setting);
    int index = parameter_index(statement, setting, length);
    if (!index) {
        sd_error_set(err, NULL, "the query has no parameter '%.*s'", (int)length, setting);
        for (int i = 1; i <= sqlite3_bind_parameter_count(statement); i++)
            if (sqlite3_bind_parameter_name(statement, i))
                sd_error_note(err, "it has %s", sqlite3_bind_parameter_name(statement, i));
        return SD_BAD_INPUT;
    }
    bound[index] = true;
    const char *value = setting + length + 1;
    int64_t number = strtoll(value, NULL, 10);
    char written[24];
    snprintf(written, sizeof written, "%" PRId64, number);
    int code = strcmp(written, value) == 0 ? sqlite3_bind_int64(statement, index, number)
                                           : sqlite3_bind_text(statement, index, value, -1, SQLITE_STATIC);
    return sd_sql_status(sqlite3_db_handle(statement), code, err);
}

static sd_status bind_all(sqlite3_stmt *statement, const char *sql, int64_t diff, const sd_names *parameters,
                          sd_error *err) {
    SD_SCRATCH(scratch);
    bool *bound;
    SD_TRY(SD_NEW(&scratch, bound, (size_t)sqlite3_bind_parameter_count(statement) + 1));
    int diff_index = sqlite3_bind_parameter_index(statement, ":diff");
    if (diff_index)
        sqlite3_bind_int64(statement, diff_index, diff);
    for (size_t i = 0; i < parameters->count; i++)
        SD_TRY(bind_parameter(statement, parameters->at[i], bound, err));
    sd_names declared = {0};
    SD_TRY(parameters_of(&scratch, sql, &declared));
    for (size_t i = 0; i < declared.count; i++) {
        const char *line = declared.at[i];
        size_t length = strcspn(line, " ");
        if (strstr(line, "(required)") && !bound[parameter_index(statement, line, length)])
            return sd_fail(err, SD_BAD_INPUT, NULL, "the query needs --param %.*s=...", (int)length, line);
    }
    return SD_OK;
}

/* ---- The parameters that named queries share ---- */

/* The last value given, or NULL. */
static const char *value_of(const sd_names *parameters, const char *setting) {
    for (size_t i = parameters->count; i-- > 0;)
        if (sd_starts_with(parameters->at[i], setting))
            return parameters->at[i] + strlen(setting);
    return NULL;
}

static sd_status check_variable(sqlite3 *db, int64_t diff, const char *name, sd_error *err) {
    SD_SCRATCH(scratch);
    sqlite3_stmt *names;
    sd_suggestion suggestion = {.typed = name};
    SD_TRY(sd_sql_prepare(&scratch, db, "SELECT name FROM attributes WHERE diff_id = ?1", &names, err));
    sqlite3_bind_int64(names, 1, diff);
    for (bool found;;) {
        SD_TRY(sd_sql_step(names, &found, err));
        if (!found)
            break;
        const char *known = (const char *)sqlite3_column_text(names, 0);
        SD_TRY(known ? sd_format(&scratch, &known, "%s", known) : SD_NO_MEMORY);
        if (strcmp(known, name) == 0)
            return SD_OK;
        sd_suggest(&suggestion, known);
    }
    sd_error_set(err, NULL, "there is no variable '%s'", name);
    sd_error_suggest(err, &suggestion);
    return SD_BAD_INPUT;
}

sd_status sd_query_other_side(sqlite3_stmt *statement, const sd_names *parameters, const char **out, sd_error *err) {
    const char *other = sd_same_text(value_of(parameters, "side="), "old") ? "new" : "old";
    bool found = false;
    *out = NULL;
    if (!sqlite3_bind_parameter_index(statement, ":side"))
        return SD_OK;
    sqlite3_reset(statement);
    sqlite3_bind_text(statement, sqlite3_bind_parameter_index(statement, ":side"), other, -1, SQLITE_STATIC);
    sd_status status = sd_sql_step(statement, &found, err);
    *out = found ? other : NULL;
    return status == SD_BAD_INPUT ? SD_OK : status; /* the condition may make no sense there */
}

sd_status sd_query_prepare(sd_arena *arena, sqlite3 *db, const sd_named_query *query, int64_t diff,
                           const sd_names *parameters, const sd_observer *observer, sqlite3_stmt **out, sd_error *err) {
    const char *sql = query->sql, *rest = sql;
    sd_conditions *conditions;
    sqlite3_stmt *second;
    SD_TRY(sd_conditions_new(arena, db, observer, &conditions, err));
    SD_TRY(query->name ? check_views(db, query, err) : SD_OK);
    SD_TRY(compile(arena, db, sql, &rest, out, err));
    if (!*out)
        return sd_fail(err, SD_BAD_INPUT, NULL, "the SQL holds no statement");
    /* SQLite calls ATTACH and BEGIN read-only; they give no rows. */
    if (!sqlite3_stmt_readonly(*out) || !sqlite3_column_count(*out))
        return sd_fail(err, SD_BAD_INPUT, NULL, "a query can only read; use the sqlite3 shell to change a database");
    SD_TRY(compile(arena, db, sql, &rest, &second, err));
    if (second)
        return sd_fail(err, SD_BAD_INPUT, NULL, "give one statement at a time");
    SD_TRY(bind_all(*out, sql, diff, parameters, err));
    if (!query->name)
        return SD_OK;
    const char *side = value_of(parameters, "side="), *where = value_of(parameters, "where=");
    const char *name = value_of(parameters, "name=");
    SD_TRY(sd_side_named(side, &(uint32_t){0}, err));
    SD_TRY(name ? check_variable(db, diff, name, err) : SD_OK);
    return where ? sd_conditions_add(conditions, diff, side, where, err) : SD_OK;
}

sd_status sd_query_sees_sample(sqlite3 *db, const sd_named_query *query, int64_t diff, bool *out, sd_error *err) {
    static const char *const of_the_whole[] = {"blame", "edits", "labels", "schema"};
    char sql[128];
    int64_t found;
    *out = false;
    for (size_t i = 0; i < SD_LENGTH(of_the_whole); i++)
        if (sd_same_text(query->name, of_the_whole[i]))
            return SD_OK;
    snprintf(sql, sizeof sql,
             "SELECT 1 FROM diffs WHERE diff_id %s %" PRId64 " AND summary ->> 'matching' = 'contents'",
             query->name ? "=" : ">", query->name ? diff : 0);
    SD_TRY(sd_sql_number(db, sql, &found, err));
    *out = found;
    return SD_OK;
}
