/* A file that appears whole or not at all. It is written without a name, so that nothing is left of it however the
 * process ends; or under a temporary name, where the file system cannot do that. */
#ifndef SD_BASE_OUTPUT_H
#define SD_BASE_OUTPUT_H

#include "base/arena.h"

#include <stdio.h>

typedef struct {
    const char *path;
    FILE *file;            /* its descriptor can read too, unless it is a device or a pipe */
    const char *target;    /* `path` with symbolic links followed; NULL for a device or a pipe, written in place */
    const char *temporary; /* the name that it has before the commit, if any */
    sd_arena *arena;
} sd_output;

/* Freeing the arena before the commit removes what was written. */
sd_status sd_output_open(sd_arena *arena, const char *path, sd_output **out, sd_error *err);
/* Reports any write that failed. Close all the outputs of a run before committing the first. */
sd_status sd_output_close(sd_output *output, sd_error *err);
sd_status sd_output_commit(sd_output *output, sd_error *err);

#endif
