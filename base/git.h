/* Asks git about the history of the repository that holds the current folder. Only first parents are followed, so a
 * history is a line, and a merge is one change. Paths count from the top of the repository. */
#ifndef SD_BASE_GIT_H
#define SD_BASE_GIT_H

#include "base/arena.h"

/* The words of a command, for base/child.h. */
#define SD_GIT(...) ((const char *[]){"git", __VA_ARGS__, NULL})

typedef struct {
    const char *id, *short_id;
    const char *date; /* "2026-03-01" */
    const char *author, *subject;
} sd_commit;

/* The current folder, ending in `/`; empty at the top, and outside a repository. */
sd_status sd_git_folder(sd_arena *arena, const char **out, sd_error *err);
/* Whether the repository lacks the commits before some. */
sd_status sd_git_is_shallow(bool *out, sd_error *err);
/* The ids of the commits of a range such as "v1..HEAD", newest first. */
sd_status sd_git_commits(sd_arena *arena, const char *range, sd_names *out, sd_error *err);
/* The id of a commit's parent, or NULL. */
sd_status sd_git_parent(sd_arena *arena, const char *commit, const char **out, sd_error *err);
/* The newest commit, `from` or an earlier one, that changed one of the paths. Its id is NULL if there is none. */
sd_status sd_git_last_change(sd_arena *arena, const char *from, const sd_names *paths, sd_commit *out, sd_error *err);
/* The symbolic link that `path` is or leads through in a commit, and the link's text. Both are NULL if it has none. */
sd_status sd_git_follow_link(sd_arena *arena, const char *commit, const char *path, const char **link,
                             const char **target, sd_error *err);
/* The path that a commit renamed to `path`; or `path` itself. */
sd_status sd_git_path_before(sd_arena *arena, const char *parent, const char *commit, const char *path,
                             const char **out, sd_error *err);

#endif
