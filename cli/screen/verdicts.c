#include "cli/screen/verdicts.h"

enum { MOST_CHECK_TRACES = 2 };

static void show_counterexample(sd_screen *screen, const sd_verdict_pair *pair) {
    static const char *const nouns[] = {
        [SD_VERDICT_UNKNOWN] = "abstract trace", [SD_VALID] = "way to the goal", [SD_INVALID] = "violation"};
    sd_page *page = &screen->page;
    const sd_result *result = pair->result[pair->side];
    const sd_trace *trace = pair->path ? pair->path : result->trace;
    const char *other = screen->side[!pair->side], *follows = "";
    uint32_t step = pair->leaves != SD_NONE ? pair->leaves : pair->departs;
    const char *remark = sd_page_format(page, pair->leaves != SD_NONE ? "%s cannot" : "%s differs", other);
    if (pair->leaves != SD_NONE)
        follows = step ? sd_page_format(page, "; %s can follow the first %u", other, step)
                       : sd_page_format(page, "; %s cannot take the first", other);
    else if (step != SD_NONE)
        follows = sd_page_format(page, "; it parts from %s's states at step %u", other, step + 1);
    sd_page_prose(page, SD_PLAIN, "%s %s in %s, %s%s:", result->shortest ? "A shortest" : "One", nouns[result->verdict],
                  screen->side[pair->side], sd_screen_length(screen, trace), follows);
    sd_show_trace(
        screen, trace,
        (sd_trace_view){
            .marked = step + 1, .side = pair->side, .most_rows = 2 * screen->trace_rows, .remark = {remark, remark}});
    if (step != SD_NONE)
        sd_show_values_before(screen, pair->side, trace, step);
}

static const char *property_name(sd_page *page, const sd_verdict_pair *pair) {
    const sd_property *property = &pair->result[pair->side]->property;
    return property->process ? sd_page_format(page, "%s %s", property->process, property->text) : property->text;
}

static const char *describe_verdict_change(sd_page *page, const sd_verdict_pair *pair) {
    const sd_result *before = pair->result[SD_OLD], *after = pair->result[SD_NEW];
    bool goal = after->property.kind == SD_REACHES;
    if (pair->change == SD_BROKEN)
        return goal ? "could be reached in OLD, and cannot in NEW" : "held in OLD, and fails in NEW";
    if (pair->change == SD_MENDED)
        return goal ? "could not be reached in OLD, and can in NEW" : "failed in OLD, and holds in NEW";
    return sd_page_format(page, "%s in OLD, %s in NEW", sd_verdict_name(before->verdict),
                          sd_verdict_name(after->verdict));
}

/* "Unchanged: 3 valid, 1 invalid", and the names of those that matter. */
static void show_verdict_counts(sd_screen *screen, sd_verdict_change change, const char *title, sd_verdict named) {
    sd_page *page = &screen->page;
    sd_text text = {.arena = page->arena};
    for (sd_verdict verdict = SD_INVALID + 1; verdict-- > 0;) {
        sd_names names = {0};
        for (size_t i = 0; i < screen->c->checks.count; i++) {
            const sd_verdict_pair *pair = &screen->c->checks.at[i];
            if (pair->change == change && pair->result[change != SD_NO_LONGER_ASSERTED]->verdict == verdict)
                page->out->failed |= SD_PUSH(page->arena, names, property_name(page, pair)) != SD_OK;
        }
        if (names.count)
            sd_text_printf(&text, "%s%zu %s", text.length ? ", " : "", names.count, sd_verdict_name(verdict));
        if (names.count && verdict == named && change != SD_NOT_BROKEN)
            sd_text_printf(&text, " (%s)", sd_page_list(page, &names));
    }
    if (text.length || text.failed)
        sd_page_entry(page, SD_BOLD, title, "%s", sd_page_text(page, &text));
}

void sd_show_checks(sd_screen *screen) {
    static const char *const titles[] = {
        [SD_BROKEN] = "BROKEN", [SD_MAYBE_BROKEN] = "UNSETTLED", [SD_MENDED] = "MENDED"};
    static const sd_style styles[] = {[SD_BROKEN] = SD_RED, [SD_MAYBE_BROKEN] = SD_YELLOW, [SD_MENDED] = SD_GREEN};
    const sd_comparison *c = screen->c;
    sd_page *page = &screen->page;
    for (size_t i = 0; i < c->checks.count && c->checks.at[i].change <= SD_MENDED; i++) {
        const sd_verdict_pair *pair = &c->checks.at[i];
        const sd_result *result = pair->result[pair->side];
        (i <= MOST_CHECK_TRACES ? sd_page_section : sd_page_entry)(page, styles[pair->change], titles[pair->change],
                                                                   "%s: %s", property_name(page, pair),
                                                                   describe_verdict_change(page, pair));
        if (i >= MOST_CHECK_TRACES)
            continue;
        if (result->trace)
            show_counterexample(screen, pair);
        if (pair->change == SD_MAYBE_BROKEN && result->verdict != SD_VERDICT_UNKNOWN)
            result = pair->result[!pair->side];
        for (size_t n = 0; n < result->notes.count; n++)
            sd_page_prose(page, SD_DIM, "(%s)", result->notes.at[n]);
    }
    show_verdict_counts(screen, SD_NO_LONGER_ASSERTED, "No longer asserted:", SD_VALID);
    show_verdict_counts(screen, SD_NEWLY_ASSERTED, "Newly asserted:", SD_INVALID);
    show_verdict_counts(screen, SD_NOT_BROKEN, "Unchanged:", SD_INVALID);
}

bool sd_checks_show_deadlock(const sd_comparison *c, uint32_t side) {
    for (size_t i = 0; i < SD_MIN(c->checks.count, MOST_CHECK_TRACES); i++)
        if (c->checks.at[i].path && c->checks.at[i].side == side && c->checks.at[i].change <= SD_MENDED &&
            c->checks.at[i].result[SD_OLD]->property.kind == SD_DEADLOCK_FREE)
            return true;
    return false;
}
