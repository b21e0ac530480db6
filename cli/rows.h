/* The rows of a query as a table, CSV or JSON. */
#ifndef SD_CLI_ROWS_H
#define SD_CLI_ROWS_H

#include "cli/cli.h"

/* Steps the statement to its end. Memory does not grow with the number of rows. */
sd_status sd_print_rows(sd_terminal *out, sqlite3_stmt *statement, sd_rows_format format, bool *has_rows,
                        sd_error *err);

#endif
