/* What the tables of options.h look like to a person, to man and to a shell. */
#ifndef SD_CLI_HELP_H
#define SD_CLI_HELP_H

#include "cli/options.h"

sd_status sd_print_help(sd_terminal *out, const sd_command *command);
sd_status sd_print_man_page(FILE *file);
void sd_print_bash_completion(FILE *file);
void sd_print_zsh_completion(FILE *file);

/* "-o, --output FILE", "--por[=local|stubborn|sleep]". */
void sd_option_synopsis(sd_text *text, const sd_option *option);

#endif
