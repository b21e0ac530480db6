/* Compares each version of a model in git with the one before it. */
#ifndef SD_COMPARE_HISTORY_HISTORY_H
#define SD_COMPARE_HISTORY_HISTORY_H

#include "compare/history/result.h"
#include "compare/history/versions.h"
#include "compare/result.h"

typedef struct {
    const char *path;  /* from the current folder */
    const char *range; /* as git takes it */
    const sd_compare_options *options;
    sd_version_opener *open;
    /* Gets each comparison, newest first, with the index of its entry. The comparison is freed afterwards. */
    sd_status (*take)(void *context, size_t entry, const sd_comparison *comparison, sd_error *err);
    void *context;
} sd_history_task;

/* No more than two versions are in memory at a time. It fails if no commit of the range could be compared. */
sd_status sd_history_run(sd_arena *arena, const sd_history_task *task, sd_history *out, sd_error *err);

#endif
