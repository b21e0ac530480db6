/* Parses the command line. Long options are never abbreviated, so that a new one cannot break a script. */
#ifndef SD_CLI_PARSE_H
#define SD_CLI_PARSE_H

#include "cli/request.h"

/* `words` are those after the program's name, and end with NULL. */
sd_status sd_parse_request(sd_arena *arena, const char *const *words, sd_request *out, sd_error *err);

#endif
