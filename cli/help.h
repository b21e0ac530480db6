/* What the tables of options.h look like to a person, to man and to a shell. */
#ifndef SD_CLI_HELP_H
#define SD_CLI_HELP_H

#include "cli/options.h"

#define SD_PURPOSE "diff for the behaviour of concurrent systems"
#define SD_ABOUT_INPUTS \
    "An input is a model (.csp, .dve), an LTS file (.aut, .fsm, .dot), - for standard input, or REVISION:PATH in git."
#define SD_ABOUT_MODELS "In a GLOB only * is special. --old-NAME and --new-NAME apply to one side."
#define SD_ABOUT_EXITS "Exit: 0 no difference, valid or sound; 1 the opposite; 2 trouble; 3 left open."

sd_status sd_print_help(sd_terminal *out, const sd_command *command);
sd_status sd_print_man_page(FILE *file);
sd_status sd_print_bash_completion(FILE *file);
sd_status sd_print_zsh_completion(FILE *file);

/* "-o, --output FILE", "--por[=local|stubborn|sleep]". */
sd_status sd_option_synopsis(sd_arena *arena, const sd_option *option, const char **out);

#endif
