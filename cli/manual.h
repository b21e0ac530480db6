/* The man page and the completion scripts, made from the tables of options.h. */
#ifndef SD_CLI_MANUAL_H
#define SD_CLI_MANUAL_H

#include "base/error.h"

#include <stdio.h>

sd_status sd_print_man_page(FILE *file);
sd_status sd_print_bash_completion(FILE *file);
sd_status sd_print_zsh_completion(FILE *file);

#endif
