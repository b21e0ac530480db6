#include "base/git.h"

#include "base/child.h"
#include "base/text.h"

#include <string.h>

/* What git prints; its failure is an error. */
static sd_status ask(sd_arena *arena, const char *const *words, sd_child_output *out, sd_error *err) {
    SD_TRY(sd_child_capture(arena, words, NULL, out, err));
    return out->end == SD_CHILD_DONE ? SD_OK : SD_IO_ERROR;
}

/* The first line that git prints, which is empty if it fails. */
static sd_status ask_for_line(sd_arena *arena, const char *const *words, const char **out, sd_error *err) {
    sd_child_output git;
    SD_TRY(sd_child_capture(arena, words, NULL, &git, err));
    *out = strsep(&git.bytes, "\n");
    return SD_OK;
}

sd_status sd_git_folder(sd_arena *arena, const char **out, sd_error *err) {
    return ask_for_line(arena, SD_GIT("rev-parse", "--show-prefix"), out, err);
}

sd_status sd_git_is_shallow(bool *out, sd_error *err) {
    SD_SCRATCH(scratch);
    const char *answer;
    SD_TRY(ask_for_line(&scratch, SD_GIT("rev-parse", "--is-shallow-repository"), &answer, err));
    *out = strcmp(answer, "true") == 0;
    return SD_OK;
}

sd_status sd_git_commits(sd_arena *arena, const char *range, sd_names *out, sd_error *err) {
    sd_child_output git;
    SD_TRY(ask(arena, SD_GIT("rev-list", "--first-parent", "--end-of-options", range, "--"), &git, err));
    *out = (sd_names){0};
    while (git.bytes && *git.bytes)
        SD_TRY(SD_PUSH(arena, *out, strsep(&git.bytes, "\n")));
    return SD_OK;
}

sd_status sd_git_parent(sd_arena *arena, const char *commit, const char **out, sd_error *err) {
    SD_TRY(sd_format(arena, &commit, "%s^", commit));
    SD_TRY(ask_for_line(arena, SD_GIT("rev-parse", "--verify", "--quiet", commit), out, err));
    *out = **out ? *out : NULL;
    return SD_OK;
}

sd_status sd_git_last_change(sd_arena *arena, const char *from, const sd_names *paths, sd_commit *out, sd_error *err) {
    SD_SCRATCH(scratch);
    sd_names words = {0};
    SD_TRY(sd_names_append(&scratch, &words,
                           SD_GIT("rev-list", "-1", "--first-parent", "--encoding=UTF-8", "--abbrev=7",
                                  "--format=%H%n%h%n%as%n%an%n%s", from, "--")));
    for (size_t i = 0; i < paths->count; i++)
        SD_TRY(sd_names_printf(&scratch, &words, ":(top,literal)%s", paths->at[i]));
    SD_TRY(SD_PUSH(&scratch, words, NULL));
    sd_child_output git;
    SD_TRY(ask(arena, words.at, &git, err));
    *out = (sd_commit){0};
    strsep(&git.bytes, "\n"); /* a heading that every format has */
    const char **fields[] = {&out->id, &out->short_id, &out->date, &out->author, &out->subject};
    for (size_t i = 0; i < SD_LENGTH(fields) && git.size; i++)
        *fields[i] = git.bytes ? strsep(&git.bytes, "\n") : "";
    return SD_OK;
}

sd_status sd_git_follow_link(sd_arena *arena, const char *commit, const char *path, const char **link,
                             const char **target, sd_error *err) {
    sd_names words = {0};
    SD_TRY(sd_names_append(arena, &words, SD_GIT("--literal-pathspecs", "ls-tree", "-z", "--full-tree", commit, "--")));
    for (const char *slash = path; (slash = strchr(slash, '/')); slash++)
        SD_TRY(sd_names_printf(arena, &words, "%.*s", (int)(slash - path), path));
    SD_TRY(SD_PUSH(arena, words, path));
    SD_TRY(SD_PUSH(arena, words, NULL));
    sd_child_output git, blob;
    SD_TRY(ask(arena, words.at, &git, err));
    *link = *target = NULL;
    for (char *at = git.bytes; at < git.bytes + git.size; at += strlen(at) + 1) { /* "MODE TYPE ID\tPATH" */
        if (!sd_starts_with(at, "120000 blob "))
            continue;
        const char *id = strsep(&at, "\t") + strlen("120000 blob ");
        SD_TRY(ask(arena, SD_GIT("cat-file", "blob", id), &blob, err));
        *link = at;
        *target = blob.bytes;
        break;
    }
    return SD_OK;
}

sd_status sd_git_path_before(sd_arena *arena, const char *parent, const char *commit, const char *path,
                             const char **out, sd_error *err) {
    sd_child_output git;
    SD_TRY(ask(arena,
               SD_GIT("diff-tree", "-r", "-z", "-M", "--diff-filter=R", "--name-status", "--no-relative", parent,
                      commit, "--", ":/"),
               &git, err));
    *out = path;
    for (const char *at = git.bytes, *end = at + git.size; at < end;) { /* a status, and two paths */
        const char *before = at + strlen(at) + 1, *after = before < end ? before + strlen(before) + 1 : end;
        if (after >= end)
            break;
        *out = strcmp(after, path) == 0 ? before : *out;
        at = after + strlen(after) + 1;
    }
    return SD_OK;
}
