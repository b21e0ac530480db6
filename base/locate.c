#include "base/locate.h"

#include "base/child.h"
#include "base/git.h"
#include "base/read.h"
#include "base/text.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* The length of "REVISION:", or 0 for a file. A revision may hold colons between braces, as in main@{12:00}. */
static size_t revision_length(const char *name) {
    if (name[0] == '-' || name[0] == '/' || name[0] == '.' || access(name, F_OK) == 0)
        return 0;
    if (name[0] == ':' && sd_is_digit(name[1]) && name[2] == ':') /* a side of a merge in the index */
        return 3;
    int braces = 0;
    for (const char *at = name; *at; at++) {
        braces += (*at == '{') - (*at == '}');
        if (*at == ':' && braces == 0)
            return (size_t)(at - name) + 1;
    }
    return 0;
}

/* Gives git's line about an object, after following symbolic links: "ID TYPE SIZE" if there is one. If a link leads
 * nowhere or out of the repository, a second line says more. */
static sd_status describe_object(sd_arena *arena, const char *object, const char **out, sd_error *err) {
    const char *line;
    sd_child_output git;
    SD_TRY(sd_format(arena, &line, "%s\n", strchr(object, '\n') ? "" : object));
    SD_TRY(sd_child_capture(arena, SD_GIT("cat-file", "--batch-check", "--follow-symlinks"), line, &git, err));
    *out = git.bytes;
    return SD_OK;
}

static bool is_object(const char *description, const char *type) {
    size_t id = strspn(description, "0123456789abcdef");
    return id >= 40 && description[id] == ' ' && sd_starts_with(description + id + 1, type);
}

static bool is_missing(const char *description) {
    const char *last_word = strrchr(description, ' ');
    return !last_word || strcmp(last_word, " missing\n") == 0;
}

typedef struct {
    const char *object; /* REVISION:PATH, with the path from the top of the repository */
    const char *description;
} version;

static sd_status find_version(sd_arena *arena, const char *name, size_t revision, version *out, sd_error *err) {
    bool is_from_top = name[revision] == '/';
    const char *folder = "", *here;
    if (!is_from_top)
        SD_TRY(sd_git_folder(arena, &folder, err));
    SD_TRY(sd_format(arena, &here, "%.*s%s", (int)revision, name, folder));
    SD_TRY(sd_source_beside(arena, here, name + revision + strspn(name + revision, "/"), &out->object));
    SD_TRY(describe_object(arena, out->object, &out->description, err));
    if (!is_missing(out->description) || is_from_top || !*folder)
        return SD_OK;
    out->object = name;
    return describe_object(arena, name, &out->description, err);
}

static sd_status refuse_version(sd_arena *arena, const char *name, const version *found, sd_error *err) {
    if (sd_starts_with(found->description, "symlink "))
        return sd_fail(err, SD_IO_ERROR, name, "this is a symbolic link that leads out of the repository");
    if (!is_missing(found->description))
        return sd_fail(err, SD_IO_ERROR, name, "in that revision this is no file, and no link to one");
    sd_child_output git;
    sd_error cause = {0};
    SD_TRY(sd_child_capture(arena, SD_GIT("cat-file", "blob", name), NULL, &git, &cause));
    sd_error_set(err, name, "there is no such file, and %s",
                 git.end == SD_CHILD_MISSING ? "git is not installed" : "git has no such version");
    if (cause.notes[0])
        sd_error_note(err, "git: %.*s", (int)strcspn(cause.notes, "\n"), cause.notes);
    return SD_IO_ERROR;
}

sd_status sd_source_fetch(sd_arena *arena, const char *name, const sd_observer *observer, const sd_source **out,
                          sd_error *err) {
    size_t revision = revision_length(name);
    if (observer && observer->fetching)
        observer->fetching(observer->context, name);
    if (!revision)
        return sd_source_read(arena, name, out, err);
    SD_SCRATCH(scratch);
    version found;
    SD_TRY(find_version(&scratch, name, revision, &found, err));
    if (!is_object(found.description, "blob"))
        return refuse_version(&scratch, name, &found, err);
    const char *id, *path;
    sd_child_output git;
    SD_TRY(sd_format(&scratch, &id, "%.*s", (int)strcspn(found.description, " "), found.description));
    SD_TRY(sd_format(&scratch, &path, "--path=%s", found.object + revision));
    SD_TRY(sd_child_capture(&scratch, SD_GIT("cat-file", "--filters", path, id), NULL, &git, err));
    if (git.end == SD_CHILD_DONE)
        return sd_source_decode(arena, name, git.bytes, git.size, out, err);
    snprintf(err->place, sizeof err->place, "%s", name);
    return SD_IO_ERROR;
}

sd_status sd_source_is_absent(const char *name, bool *out, sd_error *err) {
    size_t revision = revision_length(name);
    *out = !revision && strcmp(name, "-") != 0 && access(name, F_OK) != 0 && errno == ENOENT;
    if (!revision)
        return SD_OK;
    SD_SCRATCH(scratch);
    version found;
    const char *top, *description;
    SD_TRY(find_version(&scratch, name, revision, &found, err));
    SD_TRY(sd_format(&scratch, &top, "%.*s^{tree}", (int)revision - 1, name));
    SD_TRY(describe_object(&scratch, top, &description, err));
    *out = is_missing(found.description) && is_object(description, "tree");
    return SD_OK;
}

/* Whether a `..` after `text` can be resolved by dropping its last folder. That is wrong if it is a symbolic link. */
static bool can_go_up(const sd_text *text, size_t start, size_t folder) {
    if (folder == text->length || strcmp(text->at + folder, "../") == 0 || strcmp(text->at + folder, "./") == 0)
        return false;
    struct stat about;
    text->at[text->length - 1] = '\0';
    bool link = !start && lstat(text->at, &about) == 0 && S_ISLNK(about.st_mode);
    text->at[text->length - 1] = '/';
    return !link && text->at[folder] != '/';
}

sd_status sd_source_beside(sd_arena *arena, const char *name, const char *path, const char **out) {
    sd_text text = {.arena = arena};
    size_t start = path[0] == '/' ? 0 : revision_length(name);
    const char *slash = strrchr(name + start, '/');
    if (path[0] == '/')
        sd_text_add(&text, "/");
    else
        sd_text_append(&text, name, slash ? (size_t)(slash + 1 - name) : start);
    for (size_t length; *path && !text.failed; path += length + (path[length] == '/')) {
        length = strcspn(path, "/");
        size_t folder = text.length > start ? text.length - 1 : start;
        while (folder > start && text.at[folder - 1] != '/')
            folder--;
        if (length == 2 && strncmp(path, "..", 2) == 0 && can_go_up(&text, start, folder))
            sd_text_cut(&text, folder);
        else if (length > 1 || (length == 1 && path[0] != '.'))
            sd_text_append(&text, path, length + (path[length] == '/'));
    }
    return sd_text_finish(&text, out);
}
