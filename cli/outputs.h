/* The files of -o, from before a command runs until they are committed (cli.h). */
#ifndef SD_CLI_OUTPUTS_H
#define SD_CLI_OUTPUTS_H

#include "cli/cli.h"

/* Opens the files before the command runs, so that one that cannot be written is refused before any work is done. */
sd_status sd_cli_open_outputs(sd_cli *cli, sd_error *err);
/* Removes the unfinished files. Safe in a signal handler that interrupts anything but the opening. */
void sd_cli_discard_outputs(const sd_cli *cli);

#endif
