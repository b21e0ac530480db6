#include "compare/history/entry.h"

#include "base/intern.h"
#include "compare/comparison.h"
#include "compare/history/versions.h"

static sd_status describe_blame(sd_arena *arena, const sd_diff *diff, const char **out) {
    if (!diff->blame.count)
        return SD_OK;
    const sd_blame *blame = diff->blame.at;
    if (!blame->span.source)
        return sd_format(arena, out, "%s", blame->rule);
    return sd_format(arena, out, "%s:%u", sd_base_name(sd_path_in_version(blame->span.source->name)), blame->span.line);
}

static bool fails(const sd_result *result) {
    return result && result->verdict == SD_INVALID && result->property.kind != SD_REACHES;
}

static sd_names *list_for(const sd_verdict_pair *pair, sd_history_entry *entry) {
    switch (pair->change) {
    case SD_BROKEN:
        return &entry->broke;
    case SD_MAYBE_BROKEN:
        return &entry->unsettled;
    case SD_MENDED:
        return &entry->mended;
    case SD_NEWLY_ASSERTED:
        return fails(pair->result[SD_NEW]) ? &entry->failing : NULL;
    default:
        return NULL;
    }
}

static sd_status add_title(sd_arena *arena, const sd_result *result, const char *suffix, sd_names *list) {
    const char *title;
    SD_TRY(sd_property_title(arena, &result->property, &title));
    return sd_names_printf(arena, list, "%s%s", title, suffix);
}

static sd_status describe_verdicts(sd_arena *arena, const sd_verdict_pair *pair, sd_history_entry *entry) {
    const sd_result *latest = pair->result[pair->result[SD_NEW] ? SD_NEW : SD_OLD];
    sd_names *news = list_for(pair, entry);
    if (news)
        SD_TRY(add_title(arena, pair->shown, "", news));
    else if (sd_fails_as_it_was(pair))
        SD_TRY(add_title(arena, pair->result[SD_OLD], " as it was stated", &entry->failing));
    if (latest->verdict == SD_VALID)
        return add_title(arena, latest, "", &entry->valid);
    return fails(pair->result[SD_NEW]) ? add_title(arena, latest, "", &entry->invalid) : SD_OK;
}

sd_status sd_describe_commit(sd_arena *arena, const sd_input inputs[SD_SIDES], const sd_comparison *c,
                             sd_history_entry *entry) {
    sd_comparison behaviour = *c;
    behaviour.options.check = false;
    SD_TRY(sd_headline(arena, &behaviour, &entry->headline));
    if (sd_input_is_absent(&inputs[SD_OLD]) || sd_input_is_absent(&inputs[SD_NEW]))
        entry->headline = sd_input_is_absent(&inputs[SD_NEW]) ? "The model is deleted." : "The model is new.";
    else if (c->different != SD_NO)
        SD_TRY(describe_blame(arena, c->diff, &entry->blame));
    if (c->different != SD_NO && c->diff->renames.count) /* labels show names, so that may be the whole difference */
        SD_TRY(sd_format(arena, &entry->headline, "%s Renamed: %s to %s%s.", entry->headline,
                         c->diff->renames.at->name[SD_OLD], c->diff->renames.at->name[SD_NEW],
                         c->diff->renames.count > 1 ? ", and more" : ""));
    entry->different = c->different;
    entry->complete = c->size[SD_NEW].complete;
    SD_TRY(sd_count_copy(arena, sd_counts_of(c).size[SD_NEW].states, &entry->states));
    if (sd_input_is_absent(&inputs[SD_NEW]))
        entry->states = (sd_count){0};
    for (size_t i = 0; i < c->checks.count; i++)
        SD_TRY(describe_verdicts(arena, &c->checks.at[i], entry));
    return SD_OK;
}

static sd_status note_verdicts(sd_interner *titles, sd_ids *last_verdict, const sd_names *properties,
                               sd_verdict verdict) {
    for (uint32_t i = 0, id; i < properties->count; i++) {
        SD_TRY(sd_intern_text(titles, properties->at[i], &id));
        SD_TRY(sd_ids_cover(titles->arena, last_verdict, id));
        last_verdict->at[id] = verdict;
    }
    return SD_OK;
}

/* A property also broke if it held when it was last checked, before versions that lack it or could not be checked. */
static sd_status find_breaks_across_gaps(sd_arena *arena, sd_history *history) {
    SD_SCRATCH(scratch);
    sd_interner titles = {.arena = &scratch};
    sd_ids last_verdict = {0}; /* by title */
    for (size_t e = history->entries.count; e-- > 0;) {
        sd_history_entry *entry = &history->entries.at[e];
        size_t kept = 0;
        for (size_t i = 0; i < entry->failing.count; i++) {
            uint32_t id = sd_interner_find_text(&titles, entry->failing.at[i]);
            if (id < last_verdict.count && last_verdict.at[id] == SD_VALID)
                SD_TRY(SD_PUSH(arena, entry->broke, entry->failing.at[i]));
            else
                entry->failing.at[kept++] = entry->failing.at[i];
        }
        entry->failing.count = kept;
        SD_TRY(note_verdicts(&titles, &last_verdict, &entry->valid, SD_VALID));
        SD_TRY(note_verdicts(&titles, &last_verdict, &entry->invalid, SD_INVALID));
    }
    return SD_OK;
}

static void add_count(sd_text *text, uint64_t count, const char *what) {
    if (count)
        sd_text_printf(text, ", %s %s", sd_grouped(count).text, what);
}

sd_status sd_sum_up_history(sd_arena *arena, const sd_gen_options *options, sd_history *history) {
    enum { TITLE_BYTES = 60 };
    uint64_t answers[SD_YES + 1] = {0}, failed = 0, breaking = 0, unsettled = 0, unchecked = 0;
    const sd_history_entry *last_break = NULL, *newest = history->entries.at;
    bool is_newest_unchecked = history->checks && newest->error;
    SD_TRY(find_breaks_across_gaps(arena, history));
    for (size_t i = history->entries.count; i-- > 0;) {
        const sd_history_entry *entry = &history->entries.at[i];
        answers[entry->different] += entry->headline != NULL;
        failed += !entry->headline;
        unchecked += entry->headline && (entry->error || entry->lacks_earlier_verdicts);
        unsettled += entry->unsettled.count > 0;
        breaking += entry->broke.count > 0;
        last_break = entry->broke.count ? entry : last_break;
    }
    sd_text text = {.arena = arena};
    if (last_break)
        sd_text_printf(&text, "%s broke \"%s\"", last_break->commit.short_id,
                       sd_clip(*last_break->broke.at, TITLE_BYTES).text);
    if (breaking > 1)
        sd_text_printf(&text, ", and %s earlier commit%s broke a property", sd_grouped(breaking - 1).text,
                       sd_plural(breaking - 1));
    if (!last_break && history->checks)
        sd_text_add(&text, unsettled            ? "Whether a property broke is not settled"
                           : failed + unchecked ? "No property broke in the commits that could be checked"
                                                : "No property broke");
    if (is_newest_unchecked)
        sd_text_add(&text, ". The newest version was not checked");
    else if (!last_break && newest->invalid.count)
        sd_text_printf(&text, ", but the newest version fails \"%s\"", sd_clip(*newest->invalid.at, TITLE_BYTES).text);
    sd_text_printf(&text, "%s%s of %s commit%s changed the behaviour", text.length ? ". " : "",
                   sd_grouped(answers[SD_YES]).text, sd_grouped(history->entries.count).text,
                   sd_plural(history->entries.count));
    add_count(&text, answers[SD_UNKNOWN], "may have");
    add_count(&text, failed, "could not be compared");
    sd_text_add(&text, ".");
    sd_add_reductions_headline(&text, options);
    history->passes = breaking ? SD_NO : unsettled || is_newest_unchecked ? SD_UNKNOWN : SD_YES;
    return sd_text_finish(&text, &history->headline);
}
