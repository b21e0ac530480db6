/* The files of -o, from before a command runs until they are committed (cli.h). */
#ifndef SD_CLI_OUTPUTS_H
#define SD_CLI_OUTPUTS_H

#include "cli/cli.h"

/* Refuses at once, and not after the work, what could not be written. */
sd_status sd_cli_open_outputs(sd_cli *cli, sd_error *err);
/* Removes the unfinished files. Safe in a signal handler that interrupts anything but the opening. */
void sd_cli_discard_outputs(const sd_cli *cli);

#endif
