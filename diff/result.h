/* The result of a diff: a matching, the status of every state and transition under it, and the edits that are blamed
 * for the differences. diff.h computes it, and fragments.h its fragments. */
#ifndef SD_DIFF_RESULT_H
#define SD_DIFF_RESULT_H

#include "base/answer.h"
#include "base/count.h"
#include "diff/match/problem.h"

/* Databases hold these numbers. */
typedef enum { SD_SAME, SD_CHANGED, SD_REMOVED, SD_ADDED, SD_UNDECIDED, SD_CHANGE_COUNT } sd_change;

/* The partner and the status of each state, edge or construct of one side. */
typedef struct {
    const uint32_t *partner; /* on the other side, or SD_NONE */
    const uint8_t *change;   /* an sd_change */
} sd_statuses;

typedef struct {
    const char *name[SD_SIDES];
    const char *kind; /* "label", "event", "variable", "process", "location", "channel" */
} sd_rename;

/* One edit to the model, in one place. */
typedef struct {
    sd_span span[SD_SIDES];     /* no source on a side that lacks it */
    const char *text[SD_SIDES]; /* the source lines; NULL likewise */
    const char *what;           /* "guard of q3 -> q3 in P_0" */
    uint32_t group;             /* similar edits share a group; groups count from 0 and are contiguous */
} sd_edit;

/* A rule of one side, by its name and its line. */
typedef struct {
    uint32_t side, line;
    const char *name;
} sd_rule_at;

/* The transitions of the frontier that are attributed to one rule at one line or, in an LTS file, that have one
 * label. */
typedef struct {
    uint32_t side;
    sd_span span; /* no source in a file */
    const char *rule;
    bool edited;
    sd_count transitions;
    /* One of those edges, near the initial state; SD_NONE if a sample has none. It is on the other side if, say, a new
     * guard took it away. */
    uint32_t example_side, example;
    uint64_t indirect;        /* of the transitions, those that only leave a state which this rule made differ */
    SD_VEC(sd_rule_at) rules; /* that take the others: itself, and those that lead to it or that it guards */
} sd_blame;

typedef struct {
    const sd_lts *lts[SD_SIDES];
    sd_statuses states[SD_SIDES], edges[SD_SIDES];
    sd_statuses constructs[SD_SIDES];                                     /* NULL unless both sides have syntax */
    uint64_t state_counts[SD_CHANGE_COUNT], edge_counts[SD_CHANGE_COUNT]; /* a matched pair counts once */
    uint64_t bound;                                                       /* no matching has more `same` transitions */
    uint64_t anchored;                                                    /* states matched by their contents */
    uint64_t renamed;    /* `changed` transitions that differ by a detected rename alone */
    sd_answer different; /* proven, and not merely what this matching shows */

    /* By label: its text after the user's renames, never the detected ones. Verdicts and witnesses compare these. */
    const char *const *labels[SD_SIDES];
    const uint32_t *label_code[SD_SIDES]; /* by label: equal for labels that are equal but for detected renames */
    sd_names only_labels[SD_SIDES];       /* those that the other side lacks, and that no detected rename explains */
    const sd_shared_attribute *attributes;
    uint32_t attribute_count;

    SD_VEC(sd_rename) renames; /* detected */
    SD_VEC(sd_edit) edits;
    SD_VEC(sd_blame) blame; /* likeliest first */
} sd_diff;

/* "same", "changed", "removed", "added" or "unknown". */
const char *sd_change_name(sd_change change);
/* From 0 to 1: how much of a matched old state's attributes and transitions its partner shares. O(degree). */
double sd_diff_similarity(const sd_diff *diff, uint32_t old_state);
/* Whether this edge, which leaves `source`, is on the frontier: the place where the two sides begin to behave
 * differently. An edge that differs only by a rename is not. A matched edge gives the same answer as its partner. */
bool sd_diff_on_frontier(const sd_diff *diff, uint32_t side, uint32_t source, uint32_t edge);

/* ---- Fragments ---- */

/* A connected component of the matched states or of the unmatched ones, or one unmatched transition between matched
 * states. */
typedef struct {
    uint32_t states, transitions; /* a matched pair counts once */
    uint32_t pattern;             /* SD_NONE for a fragment of matched states */
} sd_fragment;

/* The fragments that have one shape (shape.h). */
typedef struct {
    uint64_t hash;           /* of the shape: the same in every diff, so that a pattern can be found again */
    const char *description; /* "added chain of startread, then stopread" */
    uint64_t fragments, states, transitions;
    uint32_t example; /* its smallest fragment */
} sd_pattern;

typedef struct {
    const uint32_t *of_state[SD_SIDES], *of_edge[SD_SIDES];
    SD_VEC(sd_fragment) fragments;
    SD_VEC(sd_pattern) patterns; /* the commonest first */
} sd_fragments;

#endif
