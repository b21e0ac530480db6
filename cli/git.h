/* specdiff as git's external diff driver, to whose arguments git appends its own, and as its difftool. */
#ifndef SD_CLI_GIT_H
#define SD_CLI_GIT_H

#include "cli/cli.h"

/* As sd_parse_request, but if git is calling a driver, the request is the `diff` of the two versions. */
sd_status sd_parse_call(sd_arena *arena, const char *const *words, sd_request *request, sd_git_call *out,
                        sd_error *err);

/* What a driver prints where it has no answer. */
void sd_print_unmerged(sd_terminal *out, const char *path);
sd_status sd_print_text_diff(sd_terminal *out, const sd_git_call *call, const sd_request *request, sd_error *err);

#endif
