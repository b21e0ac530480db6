#include "base/locate.h"

#include "base/child.h"
#include "base/read.h"
#include "base/text.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* The length of "REVISION:", or 0 for a file. A revision may hold colons between braces, as in main@{12:00}. */
static size_t revision_length(const char *name) {
    if (name[0] == '-' || name[0] == '/' || name[0] == '.' || access(name, F_OK) == 0)
        return 0;
    int braces = 0;
    for (const char *at = name; *at; at++) {
        braces += (*at == '{') - (*at == '}');
        if (*at == ':' && braces == 0)
            return (size_t)(at - name) + 1;
    }
    return 0;
}

static sd_status read_object(sd_arena *arena, const char *name, const char *object, sd_child_end *end,
                             const sd_source **out, sd_error *err) {
    SD_SCRATCH(scratch);
    sd_child git = {.words = (const char *[]){"git", "cat-file", "blob", object, NULL}};
    SD_TRY(sd_anonymous_file(&scratch, &git.output, err));
    SD_TRY(sd_child_run(&git, end, err));
    if (*end != SD_CHILD_DONE)
        return SD_OK;
    size_t size = (size_t)ftell(git.output);
    char *bytes;
    SD_TRY(SD_NEW(&scratch, bytes, size));
    if (fseek(git.output, 0, SEEK_SET) != 0 || fread(bytes, 1, size, git.output) != size)
        return sd_fail(err, SD_IO_ERROR, name, "cannot keep what git gave");
    return sd_source_decode(arena, name, bytes, size, out, err);
}

sd_status sd_source_fetch(sd_arena *arena, const char *name, const sd_source **out, sd_error *err) {
    size_t revision = revision_length(name);
    if (!revision)
        return sd_source_read(arena, name, out, err);
    SD_SCRATCH(scratch);
    const char *from_here;
    sd_child_end end;
    SD_TRY(sd_format(&scratch, &from_here, "%.*s./%s", (int)revision, name, name + revision));
    SD_TRY(read_object(arena, name, from_here, &end, out, err));
    if (end == SD_CHILD_FAILED)
        SD_TRY(read_object(arena, name, name, &end, out, err));
    if (end == SD_CHILD_DONE)
        return SD_OK;
    sd_error cause = *err;
    sd_error_set(err, name, "there is no such file, and %s",
                 end == SD_CHILD_MISSING ? "git is not installed" : "git has no such version");
    if (cause.notes[0])
        sd_error_note(err, "git: %.*s", (int)strcspn(cause.notes, "\n"), cause.notes);
    return SD_IO_ERROR;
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
