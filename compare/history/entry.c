#include "compare/history/entry.h"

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

static sd_names *list_for(const sd_verdict_pair *pair, sd_history_entry *entry) {
    const sd_result *after = pair->result[SD_NEW];
    switch (pair->change) {
    case SD_BROKEN:
        return &entry->broke;
    case SD_MAYBE_BROKEN:
        return &entry->unsettled;
    case SD_MENDED:
        return &entry->mended;
    case SD_NEWLY_ASSERTED:
        return after && after->verdict == SD_INVALID && after->property.kind != SD_REACHES ? &entry->failing : NULL;
    default:
        return NULL;
    }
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
    entry->different = c->different;
    entry->complete = c->size[SD_NEW].complete;
    SD_TRY(sd_count_copy(arena, sd_counts_of(c).size[SD_NEW].states, &entry->states));
    for (size_t i = 0; i < c->checks.count; i++) {
        sd_names *list = list_for(&c->checks.at[i], entry);
        const char *title;
        if (!list)
            continue;
        SD_TRY(sd_property_title(arena, &c->checks.at[i].shown->property, &title));
        SD_TRY(SD_PUSH(arena, *list, title));
    }
    return SD_OK;
}

static void add_count(sd_text *text, uint64_t count, const char *what) {
    if (count)
        sd_text_printf(text, ", %s %s", sd_grouped(count).text, what);
}

sd_status sd_sum_up_history(sd_arena *arena, sd_history *history) {
    enum { TITLE_BYTES = 60 };
    uint64_t answers[SD_YES + 1] = {0}, failed = 0, breaking = 0, unsettled = 0, unchecked = 0;
    const sd_history_entry *last_break = NULL;
    for (size_t i = history->entries.count; i-- > 0;) {
        const sd_history_entry *entry = &history->entries.at[i];
        answers[entry->different] += entry->headline != NULL;
        failed += !entry->headline;
        unchecked += entry->headline && entry->error;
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
    sd_text_printf(&text, "%s%s of %s commit%s changed the behaviour", text.length ? ". " : "",
                   sd_grouped(answers[SD_YES]).text, sd_grouped(history->entries.count).text,
                   sd_plural(history->entries.count));
    add_count(&text, answers[SD_UNKNOWN], "may have");
    add_count(&text, failed, "could not be compared");
    sd_text_add(&text, ".");
    history->passes = breaking ? SD_NO : unsettled ? SD_UNKNOWN : SD_YES;
    return sd_text_finish(&text, &history->headline);
}
