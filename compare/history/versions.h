/* The versions of a model in git, from the newest back. */
#ifndef SD_COMPARE_HISTORY_VERSIONS_H
#define SD_COMPARE_HISTORY_VERSIONS_H

#include "base/git.h"
#include "model/input.h"

/* Opens REVISION:PATH, or gives the absent input if the revision lacks the path. `name` outlives the input. */
typedef sd_status sd_version_opener(sd_arena *arena, const char *name, const sd_gen_options *options, sd_input *out,
                                    sd_error *err);

/* Start from {arena, open, options, from, path}. */
typedef struct {
    sd_arena *arena;
    sd_version_opener *open;
    const sd_gen_options *options;
    const char *from; /* the commit at which the next version is looked for; NULL before the first commit */
    const char *path; /* of the model there, from the top of the repository */
    bool is_at_top;   /* the current folder is that top */
    bool has_warned;  /* of a bound in a version */
} sd_version_walk;

typedef struct {
    sd_arena arena;   /* of the input */
    sd_commit commit; /* that made it; the id is NULL for the absent version before the first */
    const char *path;
    sd_input input;
    bool loads;
    sd_error error; /* if it does not */
} sd_version;

/* Frees what `out` held, which starts from {0}, and gives the next older version: that of the last commit to change the
 * model or a file that it includes. Its commit and its path live in the walk's arena. */
sd_status sd_next_version(sd_version_walk *walk, sd_version *out, sd_error *err);

/* A file's name without the revision. */
const char *sd_path_in_version(const char *name);

#endif
