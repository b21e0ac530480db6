/* The difference between two LTSs: a matching, what it makes of every state and transition, and which edit did it. */
#ifndef SD_DIFF_DIFF_H
#define SD_DIFF_DIFF_H

#include "diff/match/match.h"

/* Databases hold these numbers. */
typedef enum { SD_SAME, SD_CHANGED, SD_REMOVED, SD_ADDED, SD_UNDECIDED, SD_CHANGE_COUNT } sd_change;

typedef enum { SD_MATCH_AUTO, SD_MATCH_STRUCTURE, SD_MATCH_IDS } sd_match_mode;

typedef struct {
    sd_names renames; /* "OLD=NEW": a label, an event, a variable or a process */
    sd_names ignore;  /* globs over attributes */
    sd_match_mode match;
    /* By old state: a matching to take as it is, such as an audit's embedding. May be NULL. */
    const uint32_t *given;
    uint32_t without, threads;
    uint64_t seed;
    const sd_observer *observer;
} sd_diff_options;

/* What became of the things of one side: states, edges or constructs. */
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
    uint32_t group;             /* like edits have the same, counted from 0, and stand together */
} sd_edit;

/* The frontier's transitions by one rule at one line or, in a file, with one label. */
typedef struct {
    uint32_t side;
    sd_span span; /* no source in a file */
    const char *rule;
    bool edited;
    uint64_t transitions;
    /* One of those edges, near the initial state. It is on the other side if, say, a new guard took it away. */
    uint32_t example_side, example;
} sd_blame;

typedef struct {
    const sd_lts *lts[SD_SIDES];
    sd_statuses states[SD_SIDES], edges[SD_SIDES];
    sd_statuses constructs[SD_SIDES];                                     /* NULL unless both sides have syntax */
    uint64_t state_counts[SD_CHANGE_COUNT], edge_counts[SD_CHANGE_COUNT]; /* a matched pair counts once */
    uint64_t bound;
    uint64_t anchored;   /* states matched by their contents */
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

/* The diff points into both LTSs. */
sd_status sd_diff_new(sd_arena *arena, const sd_lts *old_lts, const sd_lts *new_lts, const sd_diff_options *options,
                      const sd_diff **out, sd_error *err);

/* "same", "changed", "removed", "added" or "unknown". */
const char *sd_change_name(sd_change change);
/* From 0 to 1: how much of a matched old state's attributes and transitions its partner shares. O(degree). */
double sd_diff_similarity(const sd_diff *diff, uint32_t old_state);
/* Whether behaviour parts at this edge, which leaves `source`. It does not at a rename. A matched edge gives the same
 * answer as its partner. */
bool sd_diff_on_frontier(const sd_diff *diff, uint32_t side, uint32_t source, uint32_t edge);

#endif
