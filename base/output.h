/* A file that appears whole or not at all: it is written under another name, and renamed when it is done. */
#ifndef SD_BASE_OUTPUT_H
#define SD_BASE_OUTPUT_H

#include "base/arena.h"

#include <stdio.h>

typedef struct {
    const char *path;
    FILE *file;
    const char *temporary; /* NULL for a device or a pipe, which is written in place; and once it is committed */
    const char *target;    /* `path` with symbolic links followed */
} sd_output;

/* Freeing the arena before the commit removes what was written. */
sd_status sd_output_open(sd_arena *arena, const char *path, sd_output **out, sd_error *err);
/* Reports any write that failed. Close all the outputs of a run before committing the first. */
sd_status sd_output_close(sd_output *output, sd_error *err);
sd_status sd_output_commit(sd_output *output, sd_error *err);

#endif
