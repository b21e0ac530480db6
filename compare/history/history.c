#include "compare/history/history.h"

#include "base/intern.h"
#include "base/locate.h"
#include "compare/history/entry.h"
#include "compare/verdicts/verdicts.h"
#include "compare/versions/versions.h"

/* A version that loads may still fail: as it runs, or because a property names something that it lacks. */
typedef enum { UNTRIED, WORKS, WORKS_UNCHECKED, FAILS } fitness;

typedef struct {
    sd_version version;
    fitness fitness;
    size_t entry; /* SIZE_MAX if it is older than the range */
} candidate;

typedef struct {
    sd_arena *arena;
    const sd_history_task *task;
    sd_history *history;
    sd_version_walk walk;
    sd_interner range;
    sd_input absent;
    const sd_observer *observer; /* after the newest comparison it gives no warnings, since they would repeat */
    sd_observer quiet;
    sd_error newest_error;
    bool has_compared, has_checked;
} historian;

static sd_compare_options options_for(const historian *h, const sd_input inputs[SD_SIDES], bool checks) {
    sd_compare_options options = *h->task->options;
    options.diff.observer = h->observer;
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        options.gen[side].observer = h->observer;
        if (sd_input_is_absent(&inputs[side]))
            options.gen[side] = (sd_gen_options){0};
    }
    if (sd_input_is_absent(&inputs[SD_OLD])) /* only the explicit engine can compare a model with nothing */
        options.gen[SD_NEW].engine = SD_ENGINE_AUTO;
    if (!checks) {
        options.check = options.strict = false;
        options.checking = (sd_check_options){0};
        options.gen[SD_OLD].properties.count = options.gen[SD_NEW].properties.count = 0;
    }
    return options;
}

static sd_status compare(sd_arena *arena, const historian *h, const sd_input inputs[SD_SIDES], bool checks,
                         sd_comparison **out, sd_error *err) {
    sd_compare_options *options;
    SD_TRY(SD_NEW(arena, options, 1));
    *options = options_for(h, inputs, checks);
    return sd_compare(arena, inputs, options, out, err);
}

/* Finds out which version is at fault when a comparison has failed. */
static sd_status try_alone(const historian *h, candidate *c) {
    const sd_input inputs[] = {h->absent, c->version.input};
    for (int checks = h->history->checks; checks >= 0 && c->fitness == UNTRIED; checks--) {
        SD_SCRATCH(scratch);
        sd_comparison *comparison;
        sd_status status = compare(&scratch, h, inputs, checks, &comparison, &c->version.error);
        if (status == SD_NO_MEMORY)
            return status;
        if (status == SD_OK)
            c->fitness = checks == h->history->checks ? WORKS : WORKS_UNCHECKED;
    }
    c->fitness = c->fitness == UNTRIED ? FAILS : c->fitness;
    return SD_OK;
}

static sd_status record_error(historian *h, const candidate *c, const sd_error *error) {
    if (c->entry == SIZE_MAX)
        return SD_OK;
    if (!*h->newest_error.message)
        h->newest_error = *error;
    return sd_format(h->arena, &h->history->entries.at[c->entry].error, "%s%s%s",
                     sd_base_name(sd_path_in_version(error->place)), *error->place ? ": " : "", error->message);
}

/* Where OLD cannot be checked, the properties count as newly asserted. */
static sd_status compare_unchecked(sd_arena *arena, const historian *h, const sd_input inputs[SD_SIDES],
                                   bool checks_new, sd_comparison **out, sd_error *err) {
    SD_TRY(compare(arena, h, inputs, false, out, err));
    if (!checks_new)
        return SD_OK;
    const sd_input alone[] = {h->absent, inputs[SD_NEW]};
    sd_compare_options options = options_for(h, alone, true);
    sd_verdict_pairs verdicts;
    SD_TRY(sd_check_versions(arena, alone, &options, &verdicts, err));
    (*out)->options.check = true;
    return sd_add_verdicts(arena, &verdicts, *out);
}

/* Fills in the newer one's entry, unless one of the two turns out to fail. */
static sd_status compare_versions(historian *h, candidate *older, candidate *newer, sd_error *err) {
    SD_SCRATCH(scratch);
    const sd_input inputs[] = {older->version.input, newer->version.input};
    sd_comparison *comparison;
    sd_error failure = {0};
    sd_status status =
        newer->fitness == WORKS_UNCHECKED ? SD_BAD_INPUT : compare(&scratch, h, inputs, true, &comparison, &failure);
    if (status != SD_OK && status != SD_NO_MEMORY) {
        sd_arena_free(&scratch);
        SD_TRY(try_alone(h, newer));
        SD_TRY(try_alone(h, older));
        if (newer->fitness == FAILS || older->fitness == FAILS)
            return SD_OK;
        if (newer->fitness == WORKS_UNCHECKED)
            SD_TRY(record_error(h, newer, &newer->version.error));
        if (newer->fitness != WORKS || older->fitness != WORKS)
            status = compare_unchecked(&scratch, h, inputs, newer->fitness == WORKS, &comparison, &failure);
    }
    if (status != SD_OK)
        return status == SD_NO_MEMORY ? status : record_error(h, newer, &failure);
    h->observer = &h->quiet;
    h->has_compared |= !sd_input_is_absent(&inputs[SD_OLD]) || !sd_input_is_absent(&inputs[SD_NEW]);
    h->history->entries.at[newer->entry].lacks_earlier_verdicts = older->fitness == WORKS_UNCHECKED;
    h->has_checked |= comparison->options.check && !sd_input_is_absent(&inputs[SD_NEW]);
    SD_TRY(sd_describe_commit(h->arena, inputs, comparison, &h->history->entries.at[newer->entry]));
    return h->task->take(h->task->context, newer->entry, comparison, err);
}

/* Takes the next older version, which gets an entry if it is in the range. */
static sd_status advance(historian *h, candidate *c, sd_error *err) {
    SD_TRY(sd_next_version(&h->walk, &c->version, err));
    const sd_commit *commit = &c->version.commit;
    c->fitness = !c->version.loads ? FAILS : sd_input_is_absent(&c->version.input) ? WORKS : UNTRIED;
    c->entry = SIZE_MAX;
    if (!commit->id || sd_interner_find_text(&h->range, commit->id) == SD_NONE)
        return SD_OK;
    c->entry = h->history->entries.count;
    return SD_PUSH(h->arena, h->history->entries, (sd_history_entry){.commit = *commit, .path = c->version.path});
}

static sd_status walk_back(historian *h, candidate *newer, candidate *older, sd_error *err) {
    SD_TRY(advance(h, newer, err));
    while (newer->entry != SIZE_MAX) {
        SD_TRY(advance(h, older, err));
        if (newer->fitness != FAILS && older->fitness != FAILS)
            SD_TRY(compare_versions(h, older, newer, err));
        if (newer->fitness == FAILS)
            SD_TRY(record_error(h, newer, &newer->version.error));
        if (newer->fitness != FAILS && older->fitness == FAILS) {
            SD_TRY(record_error(h, older, &older->version.error));
        } else {
            candidate *spare = newer;
            newer = older;
            older = spare;
        }
    }
    return SD_OK;
}

static sd_status start_walk(historian *h, sd_error *err) {
    const sd_history_task *task = h->task;
    const char *folder, *here, *name;
    sd_names commits;
    SD_TRY(sd_git_commits(h->arena, task->range, &commits, err));
    for (size_t i = 0; i < commits.count; i++)
        SD_TRY(sd_intern_text(&h->range, commits.at[i], &(uint32_t){0}));
    SD_TRY(sd_git_folder(h->arena, &folder, err));
    SD_TRY(sd_format(h->arena, &here, "0:%s", folder));
    SD_TRY(sd_source_beside(h->arena, here, task->path, &name));
    if (name[0] == '/' || sd_starts_with(sd_path_in_version(name), "../"))
        return sd_fail(err, SD_BAD_INPUT, task->path, "give a relative path that lies within the repository");
    h->walk = (sd_version_walk){h->arena,
                                task->open,
                                task->options->gen,
                                commits.count ? *commits.at : NULL,
                                sd_path_in_version(name),
                                .is_at_top = !*folder};
    SD_TRY(task->open(h->arena, SD_ABSENT_SIDE, task->options->gen, &h->absent, err));
    return sd_git_is_shallow(&h->history->is_shallow, err);
}

sd_status sd_history_run(sd_arena *arena, const sd_history_task *task, sd_history *out, sd_error *err) {
    SD_SCRATCH(scratch);
    const sd_observer *observer = task->options->diff.observer;
    historian h = {.arena = arena, .task = task, .history = out, .range = {.arena = &scratch}, .observer = observer};
    if (observer)
        h.quiet = (sd_observer){.progress = observer->progress, .context = observer->context};
    *out = (sd_history){.checks = task->options->check};
    candidate *two;
    SD_TRY(SD_NEW(&scratch, two, 2));
    for (size_t i = 0; i < 2; i++)
        SD_TRY(sd_defer_free(&scratch, &two[i].version.arena));
    SD_TRY(start_walk(&h, err));
    SD_TRY(walk_back(&h, &two[0], &two[1], err));
    if (!out->entries.count)
        return sd_fail(err, SD_BAD_INPUT, task->path, "no commit of %s changed this file", task->range);
    if (h.has_compared && (h.has_checked || !out->checks || !*h.newest_error.message))
        return sd_sum_up_history(arena, task->options->gen, out);
    *err = h.newest_error;
    sd_error_note(err, "no commit of %s could be %s", task->range, h.has_compared ? "checked" : "compared");
    return SD_BAD_INPUT;
}
