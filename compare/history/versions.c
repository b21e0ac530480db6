#include "compare/history/versions.h"

#include "base/intern.h"
#include "base/locate.h"
#include "base/sides.h"
#include "base/text.h"
#include "compare/cache.h"

#include <string.h>

typedef struct {
    sd_interner paths;
    bool failed;
    sd_version_walk *walk;
    bool is_quiet;
} files;

const char *sd_path_in_version(const char *name) {
    const char *colon = name + strspn(name, "0123456789abcdef");
    return colon > name && *colon == ':' ? colon + 1 + (colon[1] == '/') : name;
}

/* A file that is included by an absolute path, or from above the repository, has no versions. */
static void add_file(void *context, const char *name) {
    files *used = context;
    const char *path = sd_path_in_version(name);
    if (path != name && *path && !sd_starts_with(path, "../"))
        used->failed |= sd_intern_text(&used->paths, path, &(uint32_t){0}) != SD_OK;
}

/* TLA+ is explored as it is opened, so no comparison would tell of its bounds. Those of one version are enough. */
static void pass_bound(void *context, const sd_warning *warning) {
    files *used = context;
    if (warning->code != SD_WARN_ABSTRACTION || used->is_quiet)
        return;
    used->walk->has_warned = true;
    sd_pass_warning(used->walk->options->observer, warning);
}

/* Loads the version, if it can, and adds the files that it asks for. */
static sd_status load(const sd_version_walk *walk, sd_version *version, files *used) {
    SD_SCRATCH(scratch);
    const sd_model *model;
    const char *name = SD_ABSENT_SIDE;
    sd_gen_options options = *walk->options;
    used->is_quiet = walk->has_warned;
    options.observer = &(sd_observer){.warn = pass_bound, .context = used, .fetching = add_file};
    sd_arena_free(&version->arena);
    if (version->commit.id)
        SD_TRY(sd_format(&version->arena, &name, "%s:%s%s", version->commit.short_id, walk->is_at_top ? "" : "/",
                         walk->path));
    sd_status status = walk->open(&version->arena, name, &options, &version->input, &version->error);
    if (status == SD_OK && version->input.language)
        status = sd_input_model(&scratch, &version->input, &options, &model, &version->error);
    version->loads = status == SD_OK;
    if (status == SD_NO_MEMORY || used->failed)
        return SD_NO_MEMORY;
    return version->loads ? sd_cache_input(&version->arena, &version->input) : SD_OK;
}

/* A version is read through symbolic links, so those and their targets count too. */
static sd_status add_links(const sd_version *version, files *used, sd_error *err) {
    enum { MOST_LINKS = 256 }; /* a circle of links has no end */
    SD_SCRATCH(scratch);
    for (uint32_t id = 0, links = 0; id < sd_interner_count(&used->paths) && links < MOST_LINKS; id++) {
        const char *path = used->paths.keys.at[id], *link, *target, *name;
        SD_TRY(sd_git_follow_link(&scratch, version->commit.id, path, &link, &target, err));
        if (!link)
            continue;
        links++;
        SD_TRY(sd_format(&scratch, &name, "0:%s", link));
        add_file(used, name);
        SD_TRY(sd_format(&scratch, &target, "%s%s", target, path + strlen(link)));
        SD_TRY(sd_source_beside(&scratch, name, target, &name));
        add_file(used, name);
    }
    return used->failed ? SD_NO_MEMORY : SD_OK;
}

/* Which files count is known only from a version that is loaded. One of them may have changed later than the commit
 * that was tried, and then that later one is tried. */
static sd_status find_version(sd_version_walk *walk, sd_version *out, sd_error *err) {
    SD_SCRATCH(scratch);
    files used = {.paths = {.arena = &scratch}, .walk = walk};
    SD_TRY(sd_intern_text(&used.paths, walk->path, &(uint32_t){0}));
    for (uint32_t asked = 0; asked < sd_interner_count(&used.paths);) {
        sd_commit last = {0};
        if (walk->from)
            SD_TRY(sd_git_last_change(walk->arena, walk->from, &used.paths.keys, &last, err));
        if (asked && sd_same_text(last.id, out->commit.id))
            break;
        asked = sd_interner_count(&used.paths);
        out->commit = last;
        SD_TRY(load(walk, out, &used));
        SD_TRY(last.id ? add_links(out, &used, err) : SD_OK);
    }
    return SD_OK;
}

sd_status sd_next_version(sd_version_walk *walk, sd_version *out, sd_error *err) {
    out->path = walk->path;
    SD_TRY(find_version(walk, out, err));
    walk->from = NULL;
    if (out->commit.id)
        SD_TRY(sd_git_parent(walk->arena, out->commit.id, &walk->from, err));
    return walk->from ? sd_git_path_before(walk->arena, walk->from, out->commit.id, out->path, &walk->path, err)
                      : SD_OK;
}
