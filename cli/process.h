/* What concerns the whole process: its settings, and the ways in which it may end in the middle of a run. */
#ifndef SD_CLI_PROCESS_H
#define SD_CLI_PROCESS_H

#include "cli/cli.h"

/* Each main calls this first. */
void sd_cli_set_up_process(void);

/* Opens the run's outputs. Until sd_cli_end_run, a fatal signal or a library's call of exit removes them, and the
 * latter is reported as trouble. */
sd_status sd_cli_begin_run(sd_cli *cli, sd_error *err);
/* Removes the outputs that were not committed. */
void sd_cli_end_run(const sd_cli *cli);

#endif
