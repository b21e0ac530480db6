/* The two sides of a diff as one automaton, with the tables that map its states and actions back to theirs. */
#ifndef SD_COMPARE_BEHAVIOUR_BEHAVIOUR_H
#define SD_COMPARE_BEHAVIOUR_BEHAVIOUR_H

#include "base/intern.h"
#include "compare/behaviour/bisimulation.h"
#include "compare/result.h"
#include "diff/diff.h"
#include "lts/trace.h"

/* Start from {.arena = a, .diff = d}. The rest is made when it is first needed, which is often never. */
typedef struct {
    sd_arena *arena;
    const sd_diff *diff;
    bool keep_repeats;           /* keep duplicate arcs, so that they can be counted */
    const sd_observed *observed; /* the values that labels are to show; may be NULL */
    bool compares_words;         /* if just one side has acceptance, every state of the other accepts */

    sd_automaton graph;
    sd_lts side[SD_SIDES];      /* after the user's renames and sd_show_values */
    uint32_t offset[SD_SIDES];  /* of a side's states in the graph */
    sd_interner labels;         /* action first_visible + i is label i */
    uint32_t *action[SD_SIDES]; /* by a label of `side` */
    uint32_t *event;            /* by action: the same for labels of one event or Mealy input, and for observations */

    sd_minimal reduced; /* under branching bisimulation, which keeps the traces */
} sd_behaviour;

sd_status sd_behaviour_need_graph(sd_behaviour *behaviour);
sd_status sd_behaviour_need_reduced(sd_behaviour *behaviour);
/* SD_NONE if neither side has the label. */
uint32_t sd_behaviour_action(const sd_behaviour *behaviour, const char *label);

/* Whether the matching embeds a side in the other, which then has all its traces. It needs no graph. */
bool sd_is_embedded(const sd_behaviour *behaviour, uint32_t side);

/* The attribute that says which states of a side accept, or NULL. */
const sd_attribute *sd_acceptance(const sd_diff *diff, uint32_t side);
/* Whether the options ask for language equivalence, and a side has acceptance. Without any, that is trace equivalence.
 */
static inline bool sd_compares_words(const sd_diff *diff, const sd_compare_options *options) {
    return options->equivalence == SD_EQUIV_LANGUAGE && (sd_acceptance(diff, SD_OLD) || sd_acceptance(diff, SD_NEW));
}
/* Whether a side has acceptance, and a state that accepts. */
bool sd_has_accepting_state(const sd_diff *diff, uint32_t side);

/* Whether its labels are all empty, as TLC writes them by default. */
bool sd_is_unlabelled(const sd_lts *lts);
/* Whether one side is unlabelled, and the other is too or has no transition. */
bool sd_both_unlabelled(const sd_diff *diff);

static inline bool sd_both_mealy(const sd_diff *diff) {
    return diff->lts[SD_OLD]->mealy && diff->lts[SD_NEW]->mealy;
}

static inline bool sd_both_complete(const sd_diff *diff) {
    return diff->lts[SD_OLD]->complete && diff->lts[SD_NEW]->complete;
}

/* A side, with its labels as verdicts see them: after the user's renames. */
static inline sd_lts sd_renamed_side(const sd_diff *diff, uint32_t side) {
    sd_lts lts = *diff->lts[side];
    lts.labels = diff->labels[side];
    return lts;
}

#endif
