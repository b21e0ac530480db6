#include "cli/screen/faults.h"

#include "compare/audit/result.h"

const char *sd_screen_property(sd_screen *screen, const sd_verdict_pair *pair) {
    const char *title = "";
    screen->page.out->failed |= sd_property_title(screen->page.arena, &pair->shown->property, &title) != SD_OK;
    return title;
}

static void show_heading(sd_screen *screen, const char *title, uint32_t side, const sd_trace *trace) {
    sd_page_section(&screen->page, SD_RED, title, "in %s, %s", screen->side[side],
                    sd_page_count(&screen->page, trace->count, "step"));
}

/* `remark` marks the last step, unless it is NULL. */
static void show_fault(sd_screen *screen, const char *title, uint32_t side, const sd_trace *trace, const char *remark) {
    const sd_witness *witness = screen->c->only[side].witness;
    if (!trace)
        return;
    show_heading(screen, title, side, trace);
    if (trace == screen->c->only[side].deadlock_trace)
        sd_show_deadlock_trace(screen, side);
    else if (witness && trace == &witness->path[side] && witness->ending != SD_ENDS_REFUSED)
        sd_show_witness(screen, witness);
    else
        sd_show_trace(screen, trace,
                      (sd_trace_view){.marked = remark ? trace->count : 0, .side = side, .remark = {remark, remark}});
}

/* ---- The culprit ---- */

static const char *state_name(sd_screen *screen, const sd_culprit *culprit) {
    const sd_lts *full = screen->c->diff->lts[SD_OLD];
    char buffer[SD_STATE_NAME_SIZE];
    const char *name =
        sd_page_format(&screen->page, "state %s of FULL", sd_lts_state_name(full, culprit->state, buffer));
    return culprit->step ? sd_page_format(&screen->page, "%s, after step %u,", name, culprit->step)
                         : sd_page_format(&screen->page, "%s, the initial one,", name);
}

static void show_culprit(sd_screen *screen, const sd_culprit *culprit) {
    sd_page *page = &screen->page;
    const sd_step *step = &culprit->trace.steps[culprit->step];
    const char *dropped = sd_page_list(page, &(sd_names){(const char *[]){step->label}, 1, 1});
    sd_span span = sd_step_span(step);
    const char *place = span.source ? sd_page_format(page, " (%s:%u)", sd_base_name(span.source->name), span.line) : "";
    sd_page_section(page, SD_RED, "Culprit:", "at %s the reduction keeps %s, and drops %s%s.",
                    state_name(screen, culprit), culprit->kept.count ? sd_page_list(page, &culprit->kept) : "nothing",
                    dropped, place);
    if (!culprit->cycle)
        return;
    sd_page_prose(page, SD_PLAIN,
                  "That step is only put off round a cycle: it stays enabled, and is never taken. "
                  "A cycle proviso would prevent that.");
    sd_show_trace(screen, culprit->cycle, (sd_trace_view){.side = SD_OLD});
}

/* Shows a fault of the full side. If the culprit explains it, the trace is the one through the dropped step. */
static void show_loss(sd_screen *screen, const char *title, const sd_culprit *culprit, const sd_trace *trace,
                      const char *remark) {
    if (!culprit) {
        show_fault(screen, title, SD_OLD, trace, remark);
        return;
    }
    trace = &culprit->trace;
    show_heading(screen, title, SD_OLD, trace);
    sd_show_trace(screen, trace, (sd_trace_view){.marked = culprit->step + 1, .side = SD_OLD, .remark = {"dropped"}});
    if (sd_lts_is_deadlock(screen->c->diff->lts[SD_OLD], sd_screen_state(screen, SD_OLD, trace, trace->count)))
        sd_show_stuck_values(screen, SD_OLD, trace);
    else if (screen->list_rows > 1)
        sd_show_values_before(screen, SD_OLD, trace, culprit->step);
    show_culprit(screen, culprit);
}

static const sd_culprit *culprit_of(const sd_audit *audit, sd_preserved fault) {
    return audit->culprit && audit->culprit->fault == fault ? audit->culprit : NULL;
}

/* ---- The faults ---- */

/* One trace: for the verdict that has the culprit, or else for the first that changed. */
static void show_changed_verdict(sd_screen *screen) {
    const sd_comparison *c = screen->c;
    const sd_culprit *culprit = culprit_of(c->audit, SD_KEEP_VERDICTS);
    const sd_verdict_pair *pair = culprit ? culprit->check : c->checks.at;
    while (sd_keeps_verdict(pair) != SD_NO)
        pair++;
    const sd_result *result = pair->shown;
    const char *title =
        sd_page_format(&screen->page, "%s %s %s:", pair->side == SD_OLD ? "A lost" : "An invented",
                       result->verdict == SD_VALID ? "witness of" : "violation of", sd_screen_property(screen, pair));
    if (culprit && pair->side == SD_OLD) {
        show_loss(screen, title, culprit, NULL, NULL);
        return;
    }
    show_fault(screen, title, pair->side, pair->path ? pair->path : result->trace, NULL);
    if (culprit)
        show_culprit(screen, culprit);
}

static void show_deadlock_faults(sd_screen *screen) {
    const sd_side_only *only = screen->c->only;
    const sd_culprit *culprit = culprit_of(screen->c->audit, SD_KEEP_DEADLOCKS);
    bool invented = culprit && !only[SD_OLD].deadlocks;
    show_loss(screen, "A lost deadlock:", invented ? NULL : culprit, only[SD_OLD].deadlock_trace, NULL);
    show_fault(screen, "An invented deadlock:", SD_NEW, only[SD_NEW].deadlock_trace, NULL);
    if (invented)
        show_culprit(screen, culprit);
}

void sd_show_faults(sd_screen *screen) {
    const sd_comparison *c = screen->c;
    const sd_audit *audit = c->audit;
    const sd_culprit *of_verdict = culprit_of(audit, SD_KEEP_VERDICTS);
    bool unsound[SD_KEEP_COUNT];
    for (sd_preserved what = 0; what < SD_KEEP_COUNT; what++)
        unsound[what] = audit->asked[what] && audit->kept[what] == SD_NO;
    show_fault(screen, "Does not embed:", SD_NEW, audit->invented,
               c->only[SD_NEW].witness ? "the full LTS has no such trace"
                                       : "not in the full LTS, under the best matching found");
    if (unsound[SD_KEEP_VERDICTS])
        show_changed_verdict(screen);
    if (unsound[SD_KEEP_DEADLOCKS] &&
        !(of_verdict && of_verdict->check->result[SD_OLD]->property.kind == SD_DEADLOCK_FREE))
        show_deadlock_faults(screen);
    show_loss(screen, "A label that never fires:", culprit_of(audit, SD_KEEP_LABELS), audit->label_trace,
              "never taken");
    if (unsound[SD_KEEP_STATES])
        show_loss(screen, "A lost state:", culprit_of(audit, SD_KEEP_STATES), audit->state_trace, NULL);
    if (unsound[SD_KEEP_TRACES])
        show_loss(screen, "A lost trace:", culprit_of(audit, SD_KEEP_TRACES), &c->only[SD_OLD].witness->path[SD_OLD],
                  "left out");
}
