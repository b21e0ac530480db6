/* A temporary folder for another program to work in. When the arena is freed, or this process ends in any way, the
 * programs in its process group are terminated and the folder is removed. */
#ifndef SD_BASE_WORKSPACE_H
#define SD_BASE_WORKSPACE_H

#include "base/arena.h"

#include <sys/types.h>

typedef struct {
    const char *folder; /* an absolute path */
    pid_t group;        /* for sd_child */
} sd_workspace;

sd_status sd_workspace_new(sd_arena *arena, sd_workspace *out, sd_error *err);
/* Writes a file in the folder, and gives its path. */
sd_status sd_workspace_write(sd_arena *arena, const sd_workspace *workspace, const char *name, const char *text,
                             const char **path, sd_error *err);

#endif
