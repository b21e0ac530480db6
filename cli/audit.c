/* specdiff audit: what a reduction saved, what it left out, and whether that was safe. */
#include "compare/audit/audit.h"
#include "cli/screen/faults.h"
#include "compare/behaviour/behaviour.h"

#include <string.h>

enum { WIDEST_EVENT = 36, DETAIL_COLUMN = 41 };

static const sd_style answer_styles[] = {[SD_UNKNOWN] = SD_YELLOW, [SD_NO] = SD_RED, [SD_YES] = SD_GREEN};

static const char *saving(sd_page *page, uint64_t full, uint64_t reduced, const char *noun) {
    uint64_t saved = full - SD_MIN(reduced, full);
    return sd_page_format(page, "%s of %s (%.1f%%)", sd_grouped(saved).text, sd_page_count(page, full, noun),
                          100.0 * (double)saved / (double)SD_MAX(full, 1));
}

static const char *deadlock_detail(sd_screen *screen) {
    const sd_comparison *c = screen->c;
    sd_page *page = &screen->page;
    if (c->audit->kept[SD_KEEP_DEADLOCKS] == SD_YES)
        return c->size[SD_OLD].deadlocks ? sd_page_count(page, c->size[SD_OLD].deadlocks, "deadlock")
                                         : "there are none";
    if (c->audit->subgraph == SD_YES)
        return sd_page_format(page, "%s lost, %s invented", sd_grouped(c->only[SD_OLD].deadlocks).text,
                              sd_grouped(c->only[SD_NEW].deadlocks).text);
    return sd_page_format(page, "%s has %s, %s %s", screen->side[SD_OLD], sd_screen_deadlocks(screen, SD_OLD),
                          screen->side[SD_NEW], sd_screen_deadlocks(screen, SD_NEW));
}

static const char *detail(sd_screen *screen, sd_preserved what) {
    const sd_audit *audit = screen->c->audit;
    const sd_witness *lost = screen->c->only[SD_OLD].witness;
    sd_page *page = &screen->page;
    if (what == SD_KEEP_DEADLOCKS)
        return deadlock_detail(screen);
    if (what == SD_KEEP_LABELS && audit->labels_lost.count)
        return sd_page_format(page, "%s never fire%s", sd_page_list(page, &audit->labels_lost),
                              audit->labels_lost.count == 1 ? "s" : "");
    if (what == SD_KEEP_STATES && audit->states_lost)
        return sd_page_format(page, "%s left out", sd_grouped(audit->states_lost).text);
    if (what == SD_KEEP_TRACES && lost)
        return sd_page_format(page, "a shortest lost one has %s",
                              sd_page_count(page, lost->path[SD_OLD].count, "step"));
    return "";
}

static void show_finding(sd_screen *screen, const char *name, sd_answer answer, const char *text, bool asked) {
    static const char *const words[] = {[SD_UNKNOWN] = "unknown", [SD_NO] = "no", [SD_YES] = "yes"};
    sd_terminal *out = sd_page_block(&screen->page);
    sd_print(out, SD_PLAIN, "  %-16s", name);
    sd_print(out, asked ? answer_styles[answer] : SD_PLAIN, "%-9s", words[answer]);
    sd_print(out, asked ? SD_PLAIN : SD_DIM, "%s", asked ? "required" : "not required");
    if (*text)
        sd_print_pad(out, DETAIL_COLUMN);
    sd_print_cut(out, SD_PLAIN, sd_page_width(&screen->page), text);
    sd_print(out, SD_PLAIN, "\n");
}

static const char *savings(sd_page *page, const sd_size size[SD_SIDES]) {
    if (!size[SD_OLD].complete || !size[SD_NEW].complete)
        return "not known";
    if (size[SD_NEW].states > size[SD_OLD].states)
        return "nothing at this size";
    return sd_page_format(page, "%s and %s", saving(page, size[SD_OLD].states, size[SD_NEW].states, "state"),
                          saving(page, size[SD_OLD].transitions, size[SD_NEW].transitions, "transition"));
}

static void show_unchecked(sd_screen *screen) {
    const sd_comparison *c = screen->c;
    const sd_audit *audit = c->audit;
    sd_page *page = &screen->page;
    sd_text open = {.arena = page->arena};
    if (!audit->abstraction && audit->subgraph == SD_UNKNOWN)
        sd_text_add(&open, "the subgraph");
    for (sd_preserved what = 0; what < SD_KEEP_COUNT; what++)
        if (sd_audit_covers(audit, what) && audit->kept[what] == SD_UNKNOWN)
            sd_text_printf(&open, "%s%s", open.length ? ", " : "", sd_preserved_names[what]);
    if (!sd_both_complete(c->diff) && (open.length || open.failed))
        sd_page_prose(page, SD_YELLOW, "Not checked, since a bound cut %s short: %s.", sd_screen_cut_short(screen),
                      sd_page_text(page, &open));
    if (!c->size[SD_NEW].complete && !audit->abstraction)
        sd_page_prose(page, SD_DIM, "The reduction may reach the removed states beyond the bound.");
    const char *beyond = c->checks.count ? "other properties" : "cycles and temporal properties";
    if (audit->abstraction)
        sd_page_prose(page, SD_DIM, "Not checked: %s, and other numbers of processes.",
                      c->checks.count ? beyond : "deadlocks");
    else
        sd_page_prose(page, SD_DIM, "Not checked: %s. --preserve says what is required.", beyond);
}

static void show_findings(sd_screen *screen) {
    const sd_audit *audit = screen->c->audit;
    sd_page *page = &screen->page;
    sd_page_section(page, SD_BOLD, "Saved:", "%s", savings(page, screen->c->size));
    if (!audit->abstraction)
        show_finding(screen, "is a subgraph", audit->subgraph, "", true);
    for (sd_preserved what = 0; what < SD_KEEP_COUNT; what++)
        if (sd_audit_covers(audit, what))
            show_finding(screen, sd_page_format(page, "keeps %s", sd_preserved_names[what]), audit->kept[what],
                         detail(screen, what), audit->asked[what]);
    show_unchecked(screen);
}

static const char *both_verdicts(sd_screen *screen, const sd_verdict_pair *pair) {
    const sd_result *full = pair->result[SD_OLD], *reduced = pair->result[SD_NEW];
    if (!full || !reduced)
        return sd_page_format(&screen->page, "only %s asserts it", screen->side[full ? SD_OLD : SD_NEW]);
    return sd_page_format(&screen->page, "%s in %s, %s in %s (%s and %s searched)", sd_verdict_name(full->verdict),
                          screen->side[SD_OLD], sd_verdict_name(reduced->verdict), screen->side[SD_NEW],
                          sd_count_text(full->states).text,
                          sd_page_count(&screen->page, reduced->states.value, "state"));
}

static void show_verdicts(sd_screen *screen) {
    static const char *const titles[] = {[SD_UNKNOWN] = "UNSETTLED", [SD_NO] = "CHANGED", [SD_YES] = "KEPT"};
    const sd_comparison *c = screen->c;
    sd_page *page = &screen->page;
    for (size_t i = 0; i < c->checks.count; i++) {
        const sd_verdict_pair *pair = &c->checks.at[i];
        const sd_result *reduced = pair->result[SD_NEW];
        sd_answer kept = sd_keeps_verdict(pair);
        (i ? sd_page_entry : sd_page_section)(page, answer_styles[kept], titles[kept], "%s: %s",
                                              sd_screen_property(screen, pair), both_verdicts(screen, pair));
        if (reduced && reduced->unreduced)
            sd_page_prose(page, SD_YELLOW, "(nothing was reduced for it: %s)", reduced->unreduced);
    }
    if (c->options.checking.fair)
        sd_page_prose(page, SD_DIM, "Formulas are checked on fair runs only.");
    if (c->checks.count && c->options.gen[SD_NEW].por)
        sd_page_prose(page, SD_DIM, "For a property, REDUCED is the reduction that `check --por` makes for it.");
}

static void show_deferrals(sd_screen *screen) {
    const sd_audit *audit = screen->c->audit;
    size_t shown = SD_MIN(audit->deferrals.count, screen->list_rows), events = 0;
    if (!shown)
        return;
    for (size_t i = 0; i < shown; i++)
        events = SD_MAX(events, SD_MIN(sd_printed_width(audit->deferrals.at[i].event), WIDEST_EVENT));
    sd_page_section(&screen->page, SD_BOLD, "Put off:", "transitions left out where another was taken%s",
                    shown < audit->deferrals.count ? "; the commonest" : "");
    sd_terminal *out = sd_page_block(&screen->page);
    int digits = (int)strlen(sd_grouped(audit->deferrals.at[0].transitions).text);
    for (const sd_deferral *deferral = audit->deferrals.at; deferral < audit->deferrals.at + shown; deferral++) {
        sd_print(out, SD_PLAIN, "  %*s x ", digits, sd_grouped(deferral->transitions).text);
        size_t end = out->column + events;
        sd_print_cut(out, SD_PLAIN, end, deferral->event);
        sd_print_pad(out, end + 1);
        sd_print(out, SD_DIM, "in favour of ");
        sd_print_cut(out, SD_PLAIN, sd_page_width(&screen->page), deferral->in_favour_of);
        sd_print(out, SD_PLAIN, "\n");
    }
}

static void show_spurious(sd_screen *screen) {
    const sd_comparison *c = screen->c;
    for (size_t i = 0; i < c->kinds.count; i++) {
        if (c->kinds.at[i].side != SD_NEW)
            continue;
        sd_page_section(&screen->page, SD_YELLOW, "Spurious:", "only the abstraction has this trace, %s",
                        sd_page_count(&screen->page, c->kinds.at[i].path[SD_NEW].count, "step"));
        sd_show_witness(screen, &c->kinds.at[i]);
    }
    sd_page_prose(&screen->page, SD_DIM, "The concrete side has no cutoff, and %s for each |||{..}.",
                  sd_page_format(&screen->page, "%s processes", sd_grouped(c->options.gen[SD_OLD].unbounded).text));
}

static const char *subject(sd_screen *screen) {
    const sd_comparison *c = screen->c;
    const char *name = c->diff->lts[SD_OLD]->name;
    if (c->audit->abstraction)
        return sd_page_format(&screen->page, "%s with --cutoff %s", name,
                              sd_grouped(c->options.gen[SD_NEW].cutoff).text);
    if (c->audit->reduction)
        return sd_page_format(&screen->page, "%s with --por=%s", name, c->audit->reduction);
    return sd_page_format(&screen->page, "%s reduced to %s", name, c->diff->lts[SD_NEW]->name);
}

static void show_processes(sd_screen *screen) {
    const char *full = screen->c->diff->lts[SD_OLD]->process, *reduced = screen->c->diff->lts[SD_NEW]->process;
    if (full && reduced && strcmp(full, reduced) != 0)
        sd_page_prose(&screen->page, SD_DIM, "The processes are %s in FULL and %s in REDUCED.", full, reduced);
    else if (full || reduced)
        sd_page_prose(&screen->page, SD_DIM, "The process is %s.", full ? full : reduced);
}

static void show(sd_screen *screen) {
    bool abstraction = screen->c->audit->abstraction;
    screen->side[SD_OLD] = abstraction ? "CONCRETE" : "FULL";
    screen->side[SD_NEW] = abstraction ? "ABSTRACT" : "REDUCED";
    sd_show_headline(screen, subject(screen));
    show_processes(screen);
    sd_show_observed(screen);
    show_findings(screen);
    show_verdicts(screen);
    sd_show_faults(screen);
    show_deferrals(screen);
    if (abstraction)
        show_spurious(screen);
    sd_show_counts(screen);
    sd_show_more(&screen->page, screen->request);
}

sd_status sd_run_audit(sd_cli *cli, sd_error *err) {
    const sd_request *request = &cli->request;
    sd_input inputs[SD_SIDES];
    sd_comparison *comparison;
    SD_TRY(sd_cli_inputs(cli, inputs, err));
    SD_TRY((request->arguments.count == 1 ? sd_audit_model : sd_audit_pair)(cli->arena, inputs, &request->compare,
                                                                            request->preserve, &comparison, err));
    return sd_cli_report(cli, comparison, show, err);
}
