/* The whole program except the process-wide settings of main.c, so that tests can call it. */
#ifndef SD_CLI_RUN_H
#define SD_CLI_RUN_H

/* `words` are those after the program's name, and end with NULL. Returns the exit code. */
int sd_cli_run(const char *const *words);

#endif
