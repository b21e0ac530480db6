/* The sections that show a trace: witnesses, the play against an equivalence, and deadlocks. */
#include "compare/behaviour/behaviour.h"
#include "cli/screen/screen.h"
#include "cli/screen/verdicts.h"

enum { MEALY_KINDS_SHOWN = 2 };

/* ---- Witnesses ---- */

/* Whether the two machines are in states that the matching does not pair when they disagree. */
static bool in_unmatched_states(const sd_screen *screen, const sd_witness *witness) {
    const sd_trace *path = witness->path;
    return witness->ending == SD_ENDS_ANSWERED &&
           screen->c->diff->states[SD_OLD]
                   .partner[sd_screen_state(screen, SD_OLD, &path[SD_OLD], path[SD_OLD].count - 1)] !=
               sd_screen_state(screen, SD_NEW, &path[SD_NEW], path[SD_NEW].count - 1);
}

static const char *title_of(sd_screen *screen, const sd_witness *witness) {
    const char *side = screen->side[witness->side];
    switch (witness->ending) {
    case SD_ENDS_ANSWERED:
        return "Another output";
    case SD_ENDS_OBSERVED:
        return "Another outcome";
    case SD_ENDS_ACCEPTED:
        return sd_page_format(&screen->page, "Only %s accepts", side);
    case SD_ENDS_STABLE:
        return sd_page_format(&screen->page, "Only %s can refuse", side);
    case SD_ENDS_DIVERGENT:
        return sd_page_format(&screen->page, "Only %s can diverge", side);
    default:
        return sd_page_format(&screen->page, "Only %s", side);
    }
}

static void explain_ending(sd_screen *screen, const sd_witness *witness) {
    sd_page *page = &screen->page;
    const char *own = screen->side[witness->side], *other = screen->side[!witness->side];
    const sd_trace *trace = &witness->path[witness->side];
    const sd_names *refused = &witness->refused;
    bool stuck = !sd_lts_degree(screen->c->diff->lts[witness->side],
                                sd_screen_state(screen, witness->side, trace, trace->count));
    if (witness->ending == SD_ENDS_DIVERGENT)
        sd_page_prose(page, SD_PLAIN, "There %s can take tau steps for ever. After the same trace, %s cannot.", own,
                      other);
    else if (witness->ending == SD_ENDS_STABLE && !refused->count)
        sd_page_prose(page, SD_PLAIN, "There %s has no tau step. After the same trace, %s always has one.", own, other);
    else if (witness->ending == SD_ENDS_STABLE)
        sd_page_prose(page, SD_PLAIN, "There %s refuses %s. After the same trace, %s always offers %s%s.", own,
                      stuck ? "everything" : sd_page_list(page, refused), other, refused->count > 1 ? "one of " : "",
                      stuck                ? sd_page_list(page, refused)
                      : refused->count > 1 ? "them"
                                           : "it");
}

static void show_witness_section(sd_screen *screen, const sd_witness *witness, size_t number) {
    sd_page *page = &screen->page;
    if (witness->ending == SD_ENDS_INITIAL) {
        sd_page_section(page, SD_BOLD, "Other initial values:", "the sides differ before any step");
        sd_show_witness(screen, witness);
        return;
    }
    const char *title = title_of(screen, witness);
    bool is_of_both = witness->ending == SD_ENDS_ANSWERED || witness->ending == SD_ENDS_OBSERVED;
    sd_page_section(
        page, is_of_both ? SD_BOLD : sd_side_style(witness->side),
        number ? sd_page_format(page, "%zu. %s:", number, title) : sd_page_format(page, "%s:", title), "%s%s, %s",
        in_unmatched_states(screen, witness) ? "the states drift apart, and it shows later; " : "",
        !witness->shortest ? screen->c->contents ? "a trace, not proven shortest" : "the shortest within the bounds"
        : number           ? "at the shortest"
                           : "a shortest trace",
        sd_screen_length(screen, &witness->path[witness->side]));
    sd_show_witness(screen, witness);
    explain_ending(screen, witness);
}

/* Shows the shortest disagreement, and the shortest that has another cause. */
static void show_mealy_kinds(sd_screen *screen) {
    const sd_comparison *c = screen->c;
    size_t second = 1;
    while (second < c->kinds.count &&
           in_unmatched_states(screen, &c->kinds.at[second]) == in_unmatched_states(screen, c->kinds.at) &&
           c->kinds.at[second].ending == c->kinds.at[0].ending)
        second++;
    show_witness_section(screen, &c->kinds.at[0], c->kinds.count > 1);
    if (c->kinds.count > 1)
        show_witness_section(screen, &c->kinds.at[second < c->kinds.count ? second : 1], 2);
    if (c->kinds.count > MEALY_KINDS_SHOWN)
        sd_page_section(&screen->page, SD_BOLD,
                        "Disagreements:", "%s%zu kinds, by input and outputs; --witnesses %zu shows each",
                        c->all_kinds ? "" : "at least ", c->kinds.count, c->kinds.count);
}

void sd_show_unreachable(sd_screen *screen) {
    const sd_diff *diff = screen->c->diff;
    const sd_unreachable_disagreements *unreachable = &screen->c->unreachable;
    const char *labels[SD_SIDES], *states[SD_SIDES];
    char buffers[SD_SIDES][SD_STATE_NAME_SIZE];
    if (!unreachable->count)
        return;
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        const sd_lts *lts = diff->lts[side];
        labels[side] = diff->labels[side][lts->edges[unreachable->example[side]].label];
        states[side] = sd_lts_state_name(lts, sd_lts_source(lts, unreachable->example[side]), buffers[side]);
    }
    sd_page_section(
        &screen->page, SD_BOLD,
        "Cannot be reached:", "%s%s %s at %s against %s at %s. No sequence of inputs leads both machines there.",
        sd_page_count(&screen->page, unreachable->count, "disagreement"), unreachable->count > 1 ? ", such as" : ",",
        labels[SD_OLD], states[SD_OLD], labels[SD_NEW], states[SD_NEW]);
}

static void show_kinds(sd_screen *screen) {
    const sd_comparison *c = screen->c;
    size_t count = SD_MIN(c->kinds.count, c->options.witnesses);
    for (size_t i = 0; i < count; i++)
        show_witness_section(screen, &c->kinds.at[i], i + 1);
    if (count < c->options.witnesses)
        sd_page_section(&screen->page, SD_PLAIN, "",
                        c->all_kinds ? "There is no other kind of disagreement."
                                     : "The search ended early, so there may be other kinds.");
}

static void show_departure(sd_screen *screen, uint32_t side) {
    const sd_diff *diff = screen->c->diff;
    const sd_trace *trace = screen->c->only[side].departure;
    uint32_t states[SD_SIDES];
    states[side] = sd_screen_state(screen, side, trace, trace->count);
    states[!side] = diff->states[side].partner[states[side]];
    bool other_values = diff->states[side].change[states[side]] == SD_CHANGED;
    const char *what = other_values ? "a state with other values"
                       : states[!side] == SD_NONE
                           ? sd_page_format(&screen->page, "a state that %s lacks", screen->side[!side])
                           : sd_page_format(&screen->page, "a transition that %s lacks", screen->side[!side]);
    sd_page_section(&screen->page, SD_BOLD,
                    sd_page_format(&screen->page, "First difference in %s:", screen->side[side]), "%s, %s", what,
                    trace->count ? sd_screen_length(screen, trace) : "from the start");
    if (trace->count)
        sd_show_trace(screen, trace, (sd_trace_view){.marked = other_values ? 0 : trace->count, .side = side});
    if (other_values)
        sd_show_other_values(screen, states, false);
}

static const char *why_unknown(const sd_comparison *c, uint32_t side) {
    bool exact = sd_needs_exact_traces(c->diff, &c->options, side);
    if (c->contents)
        return "before the budget ran out";
    if (!sd_both_complete(c->diff))
        return "within the bounds";
    return exact ? "before memory ran out" : "before the budget ran out; --equiv traces searches to the end";
}

static void show_no_witness(sd_screen *screen) {
    const sd_comparison *c = screen->c;
    if (c->only[SD_OLD].has_trace == SD_NO && c->only[SD_NEW].has_trace == SD_NO)
        return; /* the headline says so */
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        const char *title = sd_page_format(&screen->page, "Only %s:", screen->side[side]);
        if (c->only[side].has_trace == SD_NO)
            sd_page_entry(&screen->page, SD_BOLD, title, "no trace (proven)");
        else if (c->only[side].has_trace == SD_UNKNOWN)
            sd_page_entry(&screen->page, SD_YELLOW, title, "no trace found %s", why_unknown(c, side));
    }
}

/* Whether two witnesses say the same, each from its own side. */
static bool are_mirrored(const sd_witness *a, const sd_witness *b) {
    return a && b && a->ending == b->ending && (a->ending == SD_ENDS_OBSERVED || a->ending == SD_ENDS_INITIAL);
}

/* Shows why a relation that is not about traces alone fails. False if there is no such reason. */
static bool show_counterexamples(sd_screen *screen) {
    const sd_comparison *c = screen->c;
    if (c->word)
        show_witness_section(screen, c->word, 0);
    if (c->violation && !are_mirrored(c->word, c->violation))
        show_witness_section(screen, c->violation, 0);
    return c->word || c->violation;
}

void sd_show_witnesses(sd_screen *screen) {
    const sd_comparison *c = screen->c;
    if (show_counterexamples(screen) && !c->options.witnesses)
        return;
    const sd_witness *old_only = c->only[SD_OLD].witness, *new_only = c->only[SD_NEW].witness;
    bool unlabelled = sd_both_unlabelled(c->diff);
    bool by_states = unlabelled && !c->options.equivalence && !c->options.includes && !c->options.witnesses;
    if (by_states || (!old_only && !new_only && !c->play))
        for (uint32_t side = SD_SIDES, shown = 0; side-- > 0;)
            if (c->only[side].departure && (unlabelled || !shown++))
                show_departure(screen, side);
    if (by_states)
        return;
    if (c->options.witnesses && c->kinds.count) {
        show_kinds(screen);
    } else if (c->kinds.count) {
        show_mealy_kinds(screen);
    } else {
        if (new_only)
            show_witness_section(screen, new_only, 0);
        if (old_only && !are_mirrored(old_only, new_only))
            show_witness_section(screen, old_only, 0);
    }
    show_no_witness(screen);
}

void sd_show_play(sd_screen *screen) {
    const sd_comparison *c = screen->c;
    sd_page *page = &screen->page;
    if (c->options.equivalence == SD_EQUIV_WEAK && c->equivalent == SD_UNKNOWN && sd_both_complete(c->diff))
        sd_page_section(page, SD_YELLOW,
                        "Not settled:", "they are not branching bisimilar, and the weak steps do not fit in memory.");
    if (sd_both_complete(c->diff) && ((c->options.by && c->options.includes && c->included == SD_UNKNOWN) ||
                                      (sd_compares_words(c->diff, &c->options) && c->equivalent == SD_UNKNOWN)))
        sd_page_section(page, SD_YELLOW, "Not settled:", "the sets of states after each trace do not fit in memory.");
    if (c->contents &&
        ((c->options.equivalence && c->equivalent == SD_UNKNOWN) || (c->options.includes && c->included == SD_UNKNOWN)))
        sd_page_section(page, SD_YELLOW, "Not settled:",
                        "without a witness or an empty frontier, this question needs --engine explicit.");
    if (!c->play)
        return;
    uint32_t side = c->play->side;
    const sd_trace *other = &c->play->path[!side];
    char buffer[SD_STATE_NAME_SIZE];
    sd_page_section(page, SD_BOLD,
                    "Why not:", "each step has no equivalent answer on the other side, and the last has none at all.");
    sd_page_prose(page, SD_PLAIN, "%s can do:", screen->side[side]);
    sd_show_witness(screen, c->play);
    sd_page_prose(page, SD_PLAIN, "%s can get by the same %s to state %s, where it cannot%s%s", screen->side[!side],
                  c->options.equivalence == SD_EQUIV_STRONG ? "steps" : "visible steps",
                  sd_lts_state_name(c->diff->lts[!side], sd_screen_state(screen, !side, other, other->count), buffer),
                  c->options.equivalence == SD_EQUIV_BRANCHING ? " without first giving up a choice" : "",
                  other->count ? ":" : ".");
    if (other->count)
        sd_show_trace(screen, other, (sd_trace_view){.side = !side});
}

const char *sd_screen_deadlocks(sd_screen *screen, uint32_t side) {
    sd_extent size = sd_counts_of(screen->c).size[side];
    return sd_page_format(&screen->page, "%s%s", sd_count_text(size.deadlocks).text, size.complete ? "" : " so far");
}

/* Whether the counterexample to an inclusion, which is on the screen already, leads to the same state as a trace. */
static bool is_violation(const sd_screen *screen, uint32_t side, const sd_trace *trace) {
    const sd_witness *violation = screen->c->violation;
    return trace && violation && violation->side == side &&
           sd_screen_state(screen, side, trace, trace->count) ==
               sd_screen_state(screen, side, &violation->path[side], violation->path[side].count);
}

void sd_show_deadlocks(sd_screen *screen) {
    const sd_comparison *c = screen->c;
    sd_page *page = &screen->page;
    uint32_t side = c->only[SD_NEW].deadlocks ? SD_NEW : SD_OLD;
    const sd_trace *trace = c->only[side].deadlock_trace;
    sd_text text = {.arena = page->arena};
    sd_text_printf(&text, "%s -> %s", sd_screen_deadlocks(screen, SD_OLD), sd_screen_deadlocks(screen, SD_NEW));
    if (c->only[SD_NEW].deadlocks)
        sd_text_printf(&text, ", %s gained", sd_count_text(sd_counts_of(c).own_deadlocks[SD_NEW]).text);
    if (c->only[SD_OLD].deadlocks)
        sd_text_printf(&text, ", %s lost", sd_count_text(sd_counts_of(c).own_deadlocks[SD_OLD]).text);
    if (sd_checks_show_deadlock(c, side) || is_violation(screen, side, trace))
        trace = NULL;
    if (trace)
        sd_text_printf(&text, "; the nearest %s one, %s", side == SD_NEW ? "gained" : "lost",
                       sd_screen_length(screen, trace));
    (trace ? sd_page_section : sd_page_entry)(page, c->only[SD_NEW].deadlocks ? SD_YELLOW : SD_BOLD, "Deadlocks:", "%s",
                                              sd_page_text(page, &text));
    if (trace)
        sd_show_deadlock_trace(screen, side);
}
