#include "cli/screen/verdicts.h"

#include "check/select.h"

enum { MOST_CHECK_TRACES = 2, WORDING_INDENT = 6, WORDING_BYTES = 400 };

static void show_counterexample(sd_screen *screen, const sd_verdict_pair *pair) {
    static const char *const nouns[] = {
        [SD_VERDICT_UNKNOWN] = "abstract trace", [SD_VALID] = "way to the goal", [SD_INVALID] = "violation"};
    sd_page *page = &screen->page;
    const sd_result *result = pair->shown;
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

static const char *title_of(sd_page *page, const sd_result *result) {
    const char *title = "";
    page->out->failed |= sd_property_title(page->arena, &result->property, &title) != SD_OK;
    return title;
}

/* As NEW has it, unless only OLD asserts it. */
static const char *property_name(sd_page *page, const sd_verdict_pair *pair) {
    return title_of(page, pair->result[pair->relation == SD_ONLY_OLD ? SD_OLD : SD_NEW]);
}

static const char *describe_change(sd_page *page, const sd_verdict_pair *pair) {
    const sd_result *before = pair->result[SD_OLD], *after = pair->result[SD_NEW];
    switch (pair->change) {
    case SD_BROKEN:
        if (pair->relation == SD_OTHER_MEANING)
            return "was valid in OLD, and is invalid as NEW restates it";
        return after->property.kind == SD_REACHES ? "could be reached in OLD, and cannot in NEW"
                                                  : "held in OLD, and fails in NEW";
    case SD_REACHED:
        return "could not be reached in OLD, and can in NEW";
    case SD_MENDED:
        return "failed in OLD, and holds in NEW";
    case SD_NO_LONGER_ASSERTED:
        return "held in OLD, and is no longer asserted";
    case SD_NEWLY_ASSERTED:
        return sd_page_format(page, "is newly asserted, and %s", sd_verdict_name(after->verdict));
    default:
        return sd_page_format(page, "%s in OLD, %s in NEW", sd_verdict_name(before->verdict),
                              sd_verdict_name(after->verdict));
    }
}

static void show_pair_of_lines(sd_page *page, const char *const lines[SD_SIDES]) {
    sd_terminal *out = sd_page_block(page);
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        sd_style style = side == SD_OLD ? SD_RED : SD_GREEN;
        const char *line = lines[side] ? lines[side] : "";
        size_t length = sd_utf8_fit(line, WORDING_BYTES);
        sd_print(out, style, "%c   ", side == SD_OLD ? '-' : '+');
        sd_print_wrapped(out, style, WORDING_INDENT, sd_page_width(page),
                         sd_page_format(page, "%.*s%s", (int)length, line, line[length] ? "..." : ""));
        sd_print(out, SD_PLAIN, "\n");
    }
}

/* The two wordings if they differ, and the two meanings if the wordings do not show how those differ. */
static void show_wordings(sd_page *page, const sd_verdict_pair *pair) {
    const char *titles[SD_SIDES];
    bool hides_meaning = false;
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        titles[side] = title_of(page, pair->result[side]);
        hides_meaning |= !sd_same_wording(pair->meaning[side], pair->result[side]->property.argument);
    }
    if (sd_same_wording(titles[SD_OLD], titles[SD_NEW]))
        hides_meaning = true;
    else
        show_pair_of_lines(page, titles);
    if (hides_meaning && !sd_same_wording(pair->meaning[SD_OLD], pair->meaning[SD_NEW])) {
        sd_page_prose(page, SD_PLAIN, "Spelt out:");
        show_pair_of_lines(page, pair->meaning);
    }
}

static void show_marker(sd_page *page, const sd_verdict_pair *pair) {
    const sd_construct *old = pair->marker[SD_OLD];
    sd_property_kind kind = pair->result[SD_OLD]->property.kind;
    const char *lines[SD_SIDES], *file = sd_base_name(old->span.source->name);
    if (kind != SD_ASSERTS) {
        sd_page_prose(page, SD_PLAIN, "OLD's %s label at %s:%u was moved or removed.",
                      kind == SD_DEADLOCK_FREE ? "end"
                      : kind == SD_PROGRESS    ? "progress"
                                               : "accept",
                      file, old->span.line);
        return;
    }
    for (uint32_t side = 0; side < SD_SIDES; side++)
        lines[side] = pair->marker[side] ? pair->marker[side]->value : "(removed)";
    sd_page_prose(page, SD_PLAIN, "OLD's assert at %s:%u was %s, so NEW was not checked against it.", file,
                  old->span.line, pair->marker[SD_NEW] ? "edited" : "removed");
    show_pair_of_lines(page, lines);
}

static void show_restatement(sd_page *page, const sd_verdict_pair *pair) {
    static const char *const outcomes[] = {[SD_VERDICT_UNKNOWN] = "its verdict in NEW is unknown",
                                           [SD_VALID] = "it holds in NEW",
                                           [SD_INVALID] = "it fails in NEW"};
    if (pair->relation == SD_SAME_MEANING || pair->relation == SD_ONLY_NEW ||
        (pair->relation == SD_OLD_NAMES && pair->result[SD_OLD]->verdict == SD_INVALID))
        return;
    if (pair->relation != SD_ONLY_OLD)
        show_wordings(page, pair);
    if (pair->relation == SD_OLD_NAMES)
        sd_page_prose(page, SD_PLAIN, "It keeps a name that the model seems to have changed.");
    if (pair->marker[SD_OLD])
        show_marker(page, pair);
    else if (pair->relation == SD_OTHER_DEFINITION)
        sd_page_prose(page, SD_PLAIN, "%s was edited, so NEW was not checked against OLD's.",
                      sd_is_refinement(pair->result[SD_OLD]->property.kind) ? "The specification" : "A constant in it");
    else if (pair->carried)
        sd_page_prose(page, SD_PLAIN, "As OLD stated it, %s.", outcomes[pair->carried->verdict]);
    else if (!pair->result[SD_NEW] || pair->relation != SD_ONLY_OLD)
        sd_page_prose(page, SD_DIM, "As OLD stated it, it cannot be checked on NEW.");
}

/* The others are only counted. */
static bool has_section(const sd_verdict_pair *pair) {
    if (pair->change == SD_NO_LONGER_ASSERTED)
        return sd_fails_as_it_was(pair);
    if (pair->change == SD_NEWLY_ASSERTED)
        return pair->result[SD_NEW]->verdict != SD_VALID;
    return pair->change != SD_UNCHANGED;
}

/* A trace is shown if it explains a verdict that is news. */
static bool shows_trace(const sd_verdict_pair *pair) {
    const sd_result *before = pair->result[SD_OLD], *after = pair->result[SD_NEW];
    return pair->shown->trace && (pair->change != SD_RESTATED || pair->shown == pair->carried ||
                                  (pair->shown == after && before->verdict != after->verdict));
}

static void show_evidence(sd_screen *screen, const sd_verdict_pair *pair) {
    const sd_result *noted = pair->shown;
    if (shows_trace(pair))
        show_counterexample(screen, pair);
    else if (pair->change == SD_RESTATED)
        noted = NULL;
    else if (pair->result[SD_NEW])
        noted = pair->result[SD_NEW];
    for (uint32_t side = 0; side < SD_SIDES; side++)
        if (pair->result[side] && pair->result[side]->verdict == SD_VERDICT_UNKNOWN)
            noted = pair->result[side];
    for (size_t n = 0; noted && n < noted->notes.count; n++)
        sd_page_prose(&screen->page, SD_DIM, "(%s)", noted->notes.at[n]);
}

/* Whether --check found no assertions, and so looked for deadlock alone. */
static bool checked_by_default(const sd_comparison *c) {
    const sd_asked_list *asked = &c->options.checking.asked;
    return (!asked->count || asked->at->kind == SD_ASK_ALL_ASSERTIONS) && c->checks.count == 1 &&
           !c->checks.at->shown->assertion;
}

/* "3 valid, 1 invalid", with their names unless they are unchanged and were asked for. */
static void show_verdict_counts(sd_screen *screen, sd_verdict_change change, const char *title) {
    sd_page *page = &screen->page;
    sd_text text = {.arena = page->arena};
    for (sd_verdict verdict = SD_INVALID + 1; verdict-- > 0;) {
        sd_names names = {0};
        for (size_t i = 0; i < screen->c->checks.count; i++) {
            const sd_verdict_pair *pair = &screen->c->checks.at[i];
            if (pair->change == change && !has_section(pair) &&
                pair->result[change != SD_NO_LONGER_ASSERTED]->verdict == verdict)
                page->out->failed |= SD_PUSH(page->arena, names, property_name(page, pair)) != SD_OK;
        }
        if (names.count)
            sd_text_printf(&text, "%s%zu %s", text.length ? ", " : "", names.count, sd_verdict_name(verdict));
        if (names.count && (change != SD_UNCHANGED || checked_by_default(screen->c)))
            sd_text_printf(&text, " (%s)", sd_page_list(page, &names));
    }
    if (text.length || text.failed)
        sd_page_entry(page, SD_BOLD, title, "%s", sd_page_text(page, &text));
}

static void show_fairness(sd_screen *screen) {
    sd_fairness fairness = SD_FAIR_NONE;
    bool unreduced = false, uncounted = false;
    for (size_t i = 0; i < screen->c->checks.count * SD_SIDES; i++) {
        const sd_result *result = screen->c->checks.at[i / SD_SIDES].result[i % SD_SIDES];
        if (!result || !result->fairness)
            continue;
        fairness = result->fairness;
        unreduced |= result->unreduced != NULL;
        uncounted |= result->uncounted;
    }
    if (fairness)
        sd_page_entry(&screen->page, SD_BOLD, "Fairness:", "%s, by process%s%s", sd_fairness_name(fairness),
                      unreduced ? "; checked without --por" : "", uncounted ? "; counting was turned off" : "");
}

static void show_vacuous(sd_screen *screen) {
    sd_page *page = &screen->page;
    sd_names names = {0};
    for (size_t i = 0; i < screen->c->checks.count; i++)
        if (sd_became_vacuous(&screen->c->checks.at[i]))
            page->out->failed |= SD_PUSH(page->arena, names, property_name(page, &screen->c->checks.at[i])) != SD_OK;
    if (names.count)
        sd_page_entry(page, SD_YELLOW, "Vacuous in NEW:", "%s, valid only because a premise never holds",
                      sd_page_list(page, &names));
}

static void show_proved(sd_screen *screen, bool is_conditional) {
    sd_page *page = &screen->page;
    sd_names names = {0};
    for (const sd_verdict_pair *pair = screen->c->checks.at; pair != screen->c->checks.at + screen->c->checks.count;
         pair++) {
        bool is_proved = false, has_condition = false;
        for (const sd_result *const *side = pair->result; side < pair->result + SD_SIDES; side++) {
            is_proved |= *side && sd_is_prover((*side)->engine) && !(*side)->trace;
            has_condition |= *side && (*side)->is_conditional;
        }
        if (is_proved && has_condition == is_conditional)
            page->out->failed |= SD_PUSH(page->arena, names, property_name(page, pair)) != SD_OK;
    }
    if (names.count)
        sd_page_entry(page, SD_BOLD, "Proved without states:", "%s%s", sd_page_list(page, &names),
                      is_conditional ? ", for the runs without a run-time error" : "");
}

void sd_show_checks(sd_screen *screen) {
    static const struct {
        const char *title;
        sd_style style;
    } headings[] = {[SD_BROKEN] = {"BROKEN", SD_RED},           [SD_MAYBE_BROKEN] = {"UNSETTLED", SD_YELLOW},
                    [SD_RESTATED] = {"RESTATED", SD_YELLOW},    [SD_NO_LONGER_ASSERTED] = {"DROPPED", SD_YELLOW},
                    [SD_NEWLY_ASSERTED] = {"ADDED", SD_YELLOW}, [SD_REACHED] = {"REACHED", SD_YELLOW},
                    [SD_MENDED] = {"MENDED", SD_GREEN},         [SD_NOT_KNOWN] = {"UNKNOWN", SD_YELLOW}};
    const sd_comparison *c = screen->c;
    sd_page *page = &screen->page;
    size_t sections = 0;
    for (const sd_verdict_pair *pair = c->checks.at; pair != c->checks.at + c->checks.count; pair++) {
        if (!has_section(pair))
            continue;
        (sections <= MOST_CHECK_TRACES ? sd_page_section : sd_page_entry)(
            page, headings[pair->change].style, headings[pair->change].title, "%s: %s", property_name(page, pair),
            describe_change(page, pair));
        show_restatement(page, pair);
        if (sections++ < MOST_CHECK_TRACES)
            show_evidence(screen, pair);
    }
    show_verdict_counts(screen, SD_NO_LONGER_ASSERTED, "No longer asserted:");
    show_verdict_counts(screen, SD_NEWLY_ASSERTED, "Newly asserted:");
    show_verdict_counts(screen, SD_UNCHANGED, "Unchanged:");
    show_proved(screen, false);
    show_proved(screen, true);
    show_vacuous(screen);
    show_fairness(screen);
}

bool sd_checks_show_deadlock(const sd_comparison *c, uint32_t side) {
    size_t sections = 0;
    for (const sd_verdict_pair *pair = c->checks.at; pair != c->checks.at + c->checks.count; pair++)
        if (has_section(pair) && sections++ < MOST_CHECK_TRACES && shows_trace(pair) && pair->path &&
            pair->side == side && pair->shown->property.kind == SD_DEADLOCK_FREE)
            return true;
    return false;
}
