#include "cli/cli.h"
#include "query/query.h"

enum { MOST_HITS = 10000 };

/* The first of these columns that the statement has, or -1. */
static int find_column(sqlite3_stmt *statement, const char *const *names) {
    for (; *names; names++)
        for (int column = 0; column < sqlite3_column_count(statement); column++)
            if (sd_same_text(sqlite3_column_name(statement, column), *names))
                return column;
    return -1;
}

static sd_status read_hits(sd_cli *cli, sqlite3_stmt *statement, sd_hits *out, sd_error *err) {
    int state = find_column(statement, (const char *[]){"state", "source", "id", NULL});
    int target = find_column(statement, (const char *[]){"target", NULL});
    if (state < 0)
        return sd_fail(err, SD_BAD_INPUT, NULL,
                       "to be drawn, a query needs the ids of states in a column named state, source or id");
    for (bool found; !out->has_more;) {
        SD_TRY(sd_sql_step(statement, &found, err));
        if (!found)
            break;
        sd_hit hit = {sqlite3_column_int64(statement, state), target < 0 ? 0 : sqlite3_column_int64(statement, target)};
        out->has_more = out->rows.count == MOST_HITS;
        SD_TRY(out->has_more ? SD_OK : SD_PUSH(cli->arena, out->rows, hit));
    }
    return SD_OK;
}

static sd_status run_query(sd_cli *cli, sd_hits *out, sd_error *err) {
    SD_SCRATCH(scratch);
    const sd_request *request = &cli->request;
    sd_named_query query = {.sql = request->sql};
    sd_text words = {.arena = cli->arena};
    sqlite3_stmt *statement;
    int64_t diff;
    if (request->query && request->sql)
        return sd_fail(err, SD_BAD_INPUT, NULL, "give --query or --sql, and not both");
    if (request->query)
        SD_TRY(sd_query_find(&scratch, request->query, &query, err));
    SD_TRY(sd_database_diff(cli->database, request->viz.diff, &diff, err));
    SD_TRY(
        sd_query_prepare(&scratch, cli->database, &query, diff, &request->parameters, cli->observer, &statement, err));
    sd_text_printf(&words, "The query %s", request->query ? request->query : request->sql);
    for (size_t i = 0; i < request->parameters.count; i++)
        sd_text_printf(&words, "%s%s", i ? " and " : " with ", request->parameters.at[i]);
    SD_TRY(sd_text_finish(&words, &out->query));
    return read_hits(cli, statement, out, err);
}

sd_status sd_run_viz(sd_cli *cli, sd_error *err) {
    sd_request *request = &cli->request;
    sd_hits *hits = NULL;
    if (!cli->outputs.count)
        return sd_fail(err, SD_BAD_INPUT, NULL, "say what to write, such as -o diff.svg or -o report.html");
    SD_TRY(sd_database_read(cli->arena, request->arguments.at[0], &cli->database, err));
    if (request->query || request->sql) {
        SD_TRY(SD_NEW(cli->arena, hits, 1));
        SD_TRY(run_query(cli, hits, err));
    } else if (request->parameters.count) {
        return sd_fail(err, SD_BAD_INPUT, NULL, "--param needs --query or --sql");
    }
    request->viz.hits = hits;
    return sd_cli_finish_outputs(cli, err);
}
