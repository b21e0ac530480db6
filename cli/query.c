#include "query/query.h"
#include "cli/rows.h"

#include <string.h>

enum { PURPOSE_COLUMN = 17 };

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
    sqlite3 *db = NULL;
    if (arguments->count)
        SD_TRY(sd_database_read(cli->arena, arguments->at[0], &db, err));
    if (arguments->count == 2)
        SD_TRY(sd_query_find(cli->arena, arguments->at[1], &query, err));
    if (!query.sql)
        return list_queries(cli);
    int64_t diff;
    sqlite3_stmt *statement;
    SD_TRY(sd_database_diff(db, request->viz.diff, &diff, err));
    SD_TRY(sd_query_prepare(cli->arena, db, query.sql, diff, &request->parameters, &statement, err));
    return sd_print_rows(&cli->out, statement, request->rows, err);
}
