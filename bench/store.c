/* Storing a diff, against SQLite's plain bulk insert of as many rows of the same width, in the same run.
 *
 * usage: bench_store OLD NEW [NAME=VALUE]...     with no arguments, two versions of the stack */
#include "store/store.h"
#include "base/clock.h"
#include "base/text.h"
#include "compare/versions/versions.h"
#include "lang/open.h"

#include <stdio.h>
#include <stdlib.h>

enum { COLUMNS = 11 }; /* of a transition; a state has more */

/* One table, one transaction, one statement used again and again, and no index. */
static sd_status insert_plainly(sd_arena *arena, FILE *file, int64_t rows, sd_error *err) {
    sqlite3 *db;
    sqlite3_stmt *insert;
    bool row;
    SD_TRY(sd_database_create(arena, file, &db, err));
    SD_TRY(sd_sql_run(db, "BEGIN; CREATE TABLE t (a, b, c, d, e, f, g, h, i, j, k)", err));
    SD_TRY(sd_sql_prepare(arena, db, "INSERT INTO t VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", &insert, err));
    for (int64_t i = 0; i < rows; i++) {
        for (int column = 1; column <= COLUMNS; column++)
            sqlite3_bind_int64(insert, column, column <= 3 ? i : i % 100);
        SD_TRY(sd_sql_step(insert, &row, err));
        sqlite3_reset(insert);
    }
    return sd_sql_run(db, "COMMIT", err);
}

static sd_status measure(const char *const *words, FILE *const files[2], sd_error *err) {
    SD_SCRATCH(arena);
    sd_input inputs[SD_SIDES];
    sd_compare_options options = {0};
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        SD_TRY(sd_input_open(&arena, words[side], NULL, &inputs[side], err));
        for (const char *const *define = words + SD_SIDES; *define; define++)
            SD_TRY(SD_PUSH(&arena, options.gen[side].defines, *define));
    }
    sd_comparison *comparison;
    SD_TRY(sd_compare(&arena, inputs, &options, &comparison, err));

    sqlite3 *db;
    int64_t id, rows, bytes;
    double start = sd_seconds();
    SD_TRY(sd_database_create(&arena, files[0], &db, err));
    SD_TRY(sd_store(db, comparison, &(sd_provenance){.options = ""}, &id, err));
    double ours = sd_seconds() - start;
    SD_TRY(sd_sql_number(db,
                         "SELECT (SELECT count(*) FROM states) + (SELECT count(*) FROM transitions) + "
                         "(SELECT count(*) FROM fragments)",
                         &rows, err));
    SD_TRY(sd_sql_number(db, "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size", &bytes, err));

    start = sd_seconds();
    SD_TRY(insert_plainly(&arena, files[1], rows, err));
    double plain = sd_seconds() - start;
    printf("%s rows: stored with indexes in %.2f s, %.0f bytes a row; a plain insert takes %.2f s; ratio %.2f\n",
           sd_grouped((uint64_t)rows).text, ours, (double)bytes / (double)rows, plain, ours / plain);
    return SD_OK;
}

int main(int argc, char **argv) {
    static const char *const stacks[] = {"examples/stack/stack-atomic.csp", "examples/stack/stack-racy.csp", "N=3",
                                         "SIZE=8", NULL};
    FILE *files[] = {tmpfile(), tmpfile()};
    sd_error err = {.message = "out of memory"};
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
    if (!files[0] || !files[1])
        return EXIT_FAILURE;
    sd_status status = measure(argc > SD_SIDES ? (const char *const *)argv + 1 : stacks, files, &err);
    if (status != SD_OK)
        fprintf(stderr, "%s: %s\n", err.place, err.message);
    return status == SD_OK ? EXIT_SUCCESS : EXIT_FAILURE;
}
