/* The help that the program prints, made from the tables of options.h. */
#ifndef SD_CLI_HELP_H
#define SD_CLI_HELP_H

#include "cli/options.h"

/* `specdiff COMMAND --help` */
sd_status sd_print_help(sd_terminal *out, const sd_command *command);
/* `specdiff help [TOPIC]` */
sd_status sd_run_help(sd_cli *cli, sd_error *err);

#endif
