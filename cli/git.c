#include "cli/git.h"

#include "base/child.h"
#include "base/git.h"
#include "base/text.h"
#include "cli/options.h"
#include "cli/parse.h"

#include <stdlib.h>
#include <string.h>

/* A renamed file has two more words. */
enum { PATH, OLD_FILE, OLD_HASH, OLD_MODE, NEW_FILE, NEW_HASH, NEW_MODE, NEW_PATH, RENAME_NOTE, MOST_WORDS };

/* A side that does not exist has "." for both. */
static bool are_hash_and_mode(const char *hash, const char *mode) {
    if (strcmp(hash, ".") == 0)
        return strcmp(mode, ".") == 0;
    return strspn(hash, "0123456789abcdef") >= 40 && strspn(mode, "01234567") == 6 && !mode[6];
}

/* The words of `diff` with the user's options, which are the first `count` words, and two files. */
static sd_status words_of_diff(sd_arena *arena, const char *const *words, size_t count, const char *old_file,
                               const char *new_file, const char *const **out) {
    size_t command = count && strcmp(*words, "diff") == 0;
    const char **at;
    SD_TRY(SD_NEW(arena, at, count + 5));
    *out = at;
    *at++ = "diff";
    memcpy(at, words + command, (count - command) * sizeof *at);
    memcpy(at + count - command, (const char *[]){"--", old_file, new_file}, 3 * sizeof *at);
    return SD_OK;
}

/* For an unmerged path git appends the path alone. That is so if the words before it are options of `diff`. */
static sd_status parse_unmerged(sd_arena *arena, const char *const *words, size_t count, sd_request *request,
                                sd_git_call *out) {
    const char *path = words[count - 1];
    const sd_command *command;
    sd_error ignored;
    if (!getenv("GIT_DIFF_PATH_COUNTER") || path[0] == '-' ||
        (count == 1 && sd_find_command(path, &command, &ignored) == SD_OK))
        return SD_OK;
    SD_TRY(words_of_diff(arena, words, count - 1, path, path, &words));
    sd_status status = sd_parse_request(arena, words, request, &ignored);
    if (status == SD_OK && !request->help)
        *out = (sd_git_call){.is_driver = true, .is_unmerged = true, .paths = {path, path}};
    return status == SD_NO_MEMORY ? status : SD_OK;
}

static bool is_temporary(const char *path) {
    return path[0] == '/' && strstr(path, "/git-blob-");
}

/* A difftool gets a version as a temporary file, which keeps only the last part of its path. The whole is that of the
 * other side, if that is in the working tree, or in the variable BASE. */
static void find_difftool_paths(const sd_names *files, sd_git_call *out) {
    for (uint32_t side = 0; side < SD_SIDES && files->count == SD_SIDES; side++) {
        const char *candidates[] = {getenv("BASE"), files->at[!side]};
        for (size_t i = 0; i < SD_LENGTH(candidates) && is_temporary(files->at[side]) && !out->paths[side]; i++)
            if (candidates[i] && !is_temporary(candidates[i]) &&
                strcmp(sd_base_name(candidates[i]), sd_base_name(files->at[side])) == 0)
                out->paths[side] = candidates[i];
    }
}

sd_status sd_parse_call(sd_arena *arena, const char *const *words, sd_request *request, sd_git_call *out,
                        sd_error *err) {
    size_t count = 0;
    while (words[count])
        count++;
    *out = (sd_git_call){0};
    for (size_t added = NEW_PATH; added <= MOST_WORDS && added <= count; added += MOST_WORDS - NEW_PATH) {
        const char *const *git = words + count - added;
        if (!are_hash_and_mode(git[OLD_HASH], git[OLD_MODE]) || !are_hash_and_mode(git[NEW_HASH], git[NEW_MODE]))
            continue;
        *out = (sd_git_call){.is_driver = true, .paths = {git[PATH], git[added == MOST_WORDS ? NEW_PATH : PATH]}};
        SD_TRY(words_of_diff(arena, words, count - added, git[OLD_FILE], git[NEW_FILE], &words));
        return sd_parse_request(arena, words, request, err);
    }
    SD_TRY(parse_unmerged(arena, words, count, request, out));
    if (out->is_unmerged)
        return SD_OK;
    SD_TRY(sd_parse_request(arena, words, request, err));
    find_difftool_paths(&request->arguments, out);
    return SD_OK;
}

void sd_print_unmerged(sd_terminal *out, const char *path) {
    sd_print(out, SD_BOLD, "* Unmerged path %s\n", path);
    sd_print(out, SD_DIM, "  The two sides of the merge are :2:%s and :3:%s.\n", path, path);
}

sd_status sd_print_text_diff(sd_terminal *out, const sd_git_call *call, const sd_request *request, sd_error *err) {
    SD_SCRATCH(scratch);
    const char *const *files = request->arguments.at;
    sd_child_output git;
    SD_TRY(sd_child_capture(&scratch,
                            SD_GIT("diff", "--no-index", "--no-ext-diff", "--no-textconv", "--no-color", "--",
                                   files[SD_OLD], files[SD_NEW]),
                            NULL, &git, err));
    const char *line = strstr(git.bytes, "\n@@");
    if (!line)
        return SD_OK;
    sd_print(out, SD_BOLD, "%s -> %s: The behaviour could not be compared, so this is the text.\n", call->paths[SD_OLD],
             call->paths[SD_NEW]);
    for (const char *end; *line && *++line; line = end) {
        end = strchrnul(line, '\n');
        sd_style style = *line == '-' ? SD_RED : *line == '+' ? SD_GREEN : *line == '@' ? SD_CYAN : SD_PLAIN;
        sd_print(out, style, "%.*s\n", (int)(end - line - (end[-1] == '\r')), line);
    }
    return SD_OK;
}
