/* The whole program, as a function that each main and the tests can call. */
#ifndef SD_CLI_RUN_H
#define SD_CLI_RUN_H

#include "cli/request.h"

/* How another program than specdiff changes a run. Its own struct begins with this. */
typedef struct sd_cli_variant {
    /* Comes before any file is opened. */
    sd_status (*adapt)(struct sd_cli_variant *variant, sd_request *request, sd_error *err);
    /* Comes after the command, however that ended. What it returns is reported. */
    sd_status (*conclude)(struct sd_cli_variant *variant, sd_status status, sd_error *err);
} sd_cli_variant;

/* `words` are those after the program's name, and end with NULL. `variant` may be NULL. Returns the exit code. */
int sd_cli_run(const char *const *words, sd_cli_variant *variant);

#endif
