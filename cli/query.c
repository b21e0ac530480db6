#include "query/query.h"
#include "cli/rows.h"

#include <string.h>

enum { PURPOSE_COLUMN = 17, CONTENTS_COLUMN = 20, WIDTH = 100 };

static sd_status list_queries(sd_cli *cli) {
    sd_named_queries queries;
    SD_TRY(sd_query_list(cli->arena, &queries));
    sd_print(&cli->out, SD_BOLD, "specdiff query DB NAME [--param NAME=VALUE]...; --print shows a query's SQL\n");
    for (const sd_named_query *query = queries.at; query != queries.at + queries.count; query++) {
        sd_print(&cli->out, SD_CYAN, "  %s", query->name);
        sd_print_pad(&cli->out, PURPOSE_COLUMN);
        sd_print(&cli->out, SD_PLAIN, "%s", query->purpose);
        for (size_t i = 0; i < query->parameters.count; i++) {
            const char *parameter = query->parameters.at[i];
            sd_print(&cli->out, SD_DIM, "%s%.*s=", i ? " " : "; ", (int)strcspn(parameter, " "), parameter);
        }
        sd_print(&cli->out, SD_PLAIN, "\n");
    }
    return SD_OK;
}

/* The rows of the query `schema`, as two lists. */
static sd_status print_schema(sd_terminal *out, sqlite3_stmt *rows, sd_error *err) {
    enum { KIND, NAME, SIDE, CONTENTS };
    bool found, has_variables = false;
    sd_print(out, SD_BOLD, "Views, for --sql\n");
    for (;;) {
        SD_TRY(sd_sql_step(rows, &found, err));
        if (!found)
            break;
        const char *cells[CONTENTS + 1];
        for (int i = KIND; i <= CONTENTS; i++)
            cells[i] = (const char *)sqlite3_column_text(rows, i);
        if (!has_variables && !sd_same_text(cells[KIND], "view")) {
            sd_print(out, SD_BOLD, "\nVariables, for states --param where=...\n");
            has_variables = true;
        }
        sd_print(out, SD_CYAN, "  %s  ", cells[NAME] ? cells[NAME] : "");
        sd_print_pad(out, CONTENTS_COLUMN);
        if (cells[SIDE])
            sd_print(out, SD_DIM, "(only %s) ", cells[SIDE]);
        sd_print_wrapped(out, SD_PLAIN, CONTENTS_COLUMN, WIDTH, cells[CONTENTS] ? cells[CONTENTS] : "");
        sd_print(out, SD_PLAIN, "\n");
    }
    if (!has_variables)
        sd_print(out, SD_PLAIN, "\nThe states have no variables.\n");
    return SD_OK;
}

static sd_status warn_of_other_side(sd_cli *cli, sqlite3_stmt *statement, sd_error *err) {
    const char *other;
    SD_TRY(sd_query_other_side(statement, &cli->request.parameters, &other, err));
    if (!other)
        return SD_OK;
    sd_error warning;
    sd_error_set(&warning, NULL, "only the %s side has such a state: add --param side=%s", other, other);
    fflush(cli->out.file);
    sd_warn(cli->observer, SD_WARN_OTHER_SIDE, &warning);
    return SD_OK;
}

static sd_status warn_of_sample(sd_cli *cli, sqlite3 *db, const sd_named_query *query, int64_t diff, sd_error *err) {
    bool sees_sample;
    SD_TRY(sd_query_sees_sample(db, query, diff, &sees_sample, err));
    if (!sees_sample)
        return SD_OK;
    sd_error warning;
    sd_error_set(&warning, NULL, "a contents diff stores only a sample of its states and transitions");
    sd_error_note(&warning, "the summary, and the queries blame, edits and labels, are of the whole");
    sd_warn(cli->observer, SD_WARN_SAMPLE, &warning);
    return SD_OK;
}

sd_status sd_run_query(sd_cli *cli, sd_error *err) {
    const sd_request *request = &cli->request;
    const sd_names *arguments = &request->arguments;
    sd_named_query query = {.sql = request->sql};
    if (request->print && arguments->count) { /* this needs no database */
        SD_TRY(sd_query_find(cli->arena, arguments->at[arguments->count - 1], &query, err));
        fputs(query.sql, cli->out.file);
        return SD_OK;
    }
    if (request->sql && arguments->count != 1)
        return sd_fail(err, SD_BAD_INPUT, NULL, "--sql needs a database, and no query's name");
    if (request->schema && (request->sql || arguments->count != 1))
        return sd_fail(err, SD_BAD_INPUT, NULL, "--schema needs a database, and no query");
    sqlite3 *db = NULL;
    if (arguments->count)
        SD_TRY(sd_database_read(cli->arena, arguments->at[0], &db, err));
    if (arguments->count == 2 || request->schema)
        SD_TRY(sd_query_find(cli->arena, request->schema ? "schema" : arguments->at[1], &query, err));
    if (!query.sql)
        return list_queries(cli);
    int64_t diff = 0;
    bool is_family;
    sqlite3_stmt *statement;
    SD_TRY(sd_database_is_family(db, &is_family, err));
    if (!is_family)
        SD_TRY(sd_database_diff(db, request->viz.diff, &diff, err));
    SD_TRY(sd_query_prepare(cli->arena, db, &query, diff, &request->parameters, cli->observer, &statement, err));
    if (sd_same_text(query.name, "schema") && request->rows == SD_AS_TABLE)
        return print_schema(&cli->out, statement, err);
    bool has_rows;
    SD_TRY(warn_of_sample(cli, db, &query, diff, err));
    SD_TRY(sd_print_rows(&cli->out, statement, request->rows, &has_rows, err));
    return has_rows || !query.name ? SD_OK : warn_of_other_side(cli, statement, err);
}
