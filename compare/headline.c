/* A comparison in one line: the answer to each question that was asked, and how the two behaviours relate. */
#include "compare/audit/headline.h"
#include "base/text.h"
#include "compare/behaviour/behaviour.h"
#include "compare/comparison.h"
#include "compare/verdicts/headline.h"
#include "compare/versions/headline.h"

static const char SAME_BUT_DEADLOCKS[] = "The same traces, but NEW can deadlock.";

static bool is_first_deadlock(const sd_comparison *c) {
    return c->only[SD_NEW].deadlocks && !c->size[SD_OLD].deadlocks;
}

static const char *same_traces(const sd_comparison *c) {
    const sd_diff *diff = c->diff;
    bool own_edges =
        c->contents || diff->edge_counts[SD_CHANGED] || diff->edge_counts[SD_REMOVED] || diff->edge_counts[SD_ADDED];
    if (c->different == SD_NO)
        return diff->edits.count || diff->renames.count || sd_assertions_changed(c)
                   ? "The text changed, and the state space did not."
                   : "No difference.";
    if (c->different == SD_UNKNOWN)
        return "The same traces; whether the state spaces differ is not settled.";
    if (is_first_deadlock(c))
        return SAME_BUT_DEADLOCKS;
    if (c->only[SD_OLD].deadlocks && !c->size[SD_NEW].deadlocks)
        return "The same traces, but NEW no longer deadlocks.";
    if (!own_edges && diff->state_counts[SD_CHANGED])
        return "The same transitions, between states with other values.";
    return "The same traces, in another state space.";
}

/* Describes unlabelled sides by their states, since their traces say nothing. */
static const char *by_states(const sd_comparison *c) {
    const uint64_t *states = c->diff->state_counts, *edges = c->diff->edge_counts;
    bool lost = states[SD_REMOVED] || edges[SD_REMOVED], gained = states[SD_ADDED] || edges[SD_ADDED];
    if (states[SD_CHANGED] || lost == gained)
        return "The states differ.";
    return gained ? "NEW has all of OLD's states and steps, and more." : "NEW has only part of OLD's states and steps.";
}

static const char *relation(const sd_comparison *c) {
    static const char *const by_own_traces[][3] = {
        /* indexed by whether OLD, and then NEW, has a trace that the other lacks */
        [SD_UNKNOWN][SD_UNKNOWN] = "No trace tells them apart as far as the search went.",
        [SD_UNKNOWN][SD_NO] = "NEW does nothing that OLD did not; whether it does less is not settled.",
        [SD_UNKNOWN][SD_YES] = "NEW does things that OLD did not; whether it lost any is not settled.",
        [SD_NO][SD_UNKNOWN] = "NEW does all that OLD did; whether it does more is not settled.",
        [SD_NO][SD_YES] = "NEW does all that OLD did, and more.",
        [SD_YES][SD_UNKNOWN] = "NEW lost some of OLD's behaviour; whether it gained any is not settled.",
        [SD_YES][SD_NO] = "NEW does less than OLD did, and nothing new.",
        [SD_YES][SD_YES] = "Each does things that the other cannot.",
    };
    const sd_witness *witness = c->only[SD_NEW].witness;
    bool has_witness = witness || c->only[SD_OLD].witness;
    if (c->different == SD_YES && sd_both_unlabelled(c->diff))
        return by_states(c);
    if (c->observed.start_differs)
        return "They start with other values.";
    if (has_witness && c->equivalent == SD_YES) /* only language equivalence allows that */
        return "Their traces differ in words that neither accepts.";
    if (witness && c->only[SD_OLD].witness && witness->ending != SD_ENDS_REFUSED)
        return "They answer the same inputs differently.";
    const char *sentence = by_own_traces[c->only[SD_OLD].has_trace][c->only[SD_NEW].has_trace];
    return sentence ? sentence : same_traces(c);
}

const char *sd_equivalence_adjective(sd_equivalence equivalence) {
    static const char *const adjectives[] = {NULL,
                                             "strongly bisimilar",
                                             "branching bisimilar",
                                             "weakly bisimilar",
                                             "trace equivalent",
                                             "language equivalent"};
    return adjectives[equivalence];
}

static void add_equivalence(sd_text *text, const sd_comparison *c) {
    static const char *const openings[] = {
        [SD_UNKNOWN] = "They may or may not be", [SD_NO] = "They are not", [SD_YES] = "They are"};
    sd_text_printf(text, "%s %s. ", openings[c->equivalent], sd_equivalence_adjective(c->options.equivalence));
}

static void add_inclusion(sd_text *text, const sd_comparison *c) {
    static const char *const verbs[] = {
        [SD_UNKNOWN] = "may or may not have every", [SD_NO] = "lacks a", [SD_YES] = "has every"};
    static const char *const nouns[] = {[SD_BY_TRACES] = "trace",
                                        [SD_BY_FAILURES] = "trace and failure",
                                        [SD_BY_DIVERGENCES] = "failure and divergence"};
    const char *noun = !c->violation                               ? nouns[c->options.by]
                       : c->violation->ending == SD_ENDS_STABLE    ? "failure"
                       : c->violation->ending == SD_ENDS_DIVERGENT ? "divergence"
                                                                   : "trace";
    bool is_old = c->options.includes == SD_INCLUDES_OLD;
    sd_text_printf(text, "%s %s %s of %s. ", is_old ? "OLD" : "NEW", verbs[c->included], noun, is_old ? "NEW" : "OLD");
}

static void add_gained_deadlocks(sd_text *text, const sd_comparison *c) {
    sd_count gained = sd_counts_of(c).own_deadlocks[SD_NEW];
    if (is_first_deadlock(c) && c->size[SD_OLD].complete)
        sd_text_add(text, "NEW can deadlock, and OLD could not.");
    else
        sd_text_printf(text, "NEW gained %s deadlock%s.", sd_count_text(gained).text, sd_plural(gained.value));
}

/* A gained deadlock follows the first answer at once, since it may be the price of that answer. */
static void add_relation(sd_text *text, const sd_comparison *c) {
    const char *sentence = relation(c);
    if (!c->only[SD_NEW].deadlocks || sentence == SAME_BUT_DEADLOCKS) {
        sd_text_add(text, sentence);
    } else if (text->length) {
        add_gained_deadlocks(text, c);
        sd_text_printf(text, " %s", sentence);
    } else {
        sd_text_printf(text, "%s ", sentence);
        add_gained_deadlocks(text, c);
    }
}

sd_status sd_headline(sd_arena *arena, const sd_comparison *c, const char **out) {
    sd_text text = {.arena = arena};
    if (c->options.check && !c->audit)
        sd_add_checks_headline(&text, c);
    sd_add_process_headline(&text, c);
    if (c->options.equivalence)
        add_equivalence(&text, c);
    if (c->options.includes)
        add_inclusion(&text, c);
    if (c->audit)
        sd_add_audit_headline(&text, c);
    else
        add_relation(&text, c);
    sd_add_omissions_headline(&text, c);
    return sd_text_finish(&text, out);
}

void sd_add_reductions_headline(sd_text *text, const sd_gen_options *options) {
    if (options->por)
        sd_text_add(text, " With --por, what was compared may lack traces that the models have.");
    if (options->cutoff)
        sd_text_add(text, " With --cutoff, what was compared may have traces that the models lack.");
}
