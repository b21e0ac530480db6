/* What an audit finds. The full LTS is the old side, and the reduced one the new. */
#ifndef SD_COMPARE_AUDIT_RESULT_H
#define SD_COMPARE_AUDIT_RESULT_H

#include "base/answer.h"
#include "lts/trace.h"

typedef enum { SD_KEEP_DEADLOCKS, SD_KEEP_LABELS, SD_KEEP_STATES, SD_KEEP_TRACES, SD_KEEP_COUNT } sd_preserved;

/* How many transitions of one event were left out at states where another event was kept. */
typedef struct {
    const char *event, *in_favour_of;
    uint64_t transitions;
} sd_deferral;

/* The deadlocks that were lost and invented are in the comparison's `only`. */
typedef struct sd_audit {
    const char *reduction; /* "stubborn", "local", "sleep" or "cutoff"; NULL for two files */
    bool abstraction;      /* a cutoff, for which only traces count; those that only the new side has are spurious */
    sd_answer sound, subgraph;
    bool asked[SD_KEEP_COUNT];
    sd_answer kept[SD_KEEP_COUNT]; /* whether asked for or not */

    sd_names labels_lost;
    uint64_t states_lost;
    const sd_trace *label_trace, *state_trace; /* in the full LTS, to the nearest of those; or NULL */
    const sd_trace *invented;                  /* in the reduced LTS, to a step that does not embed; or NULL */
    SD_VEC(sd_deferral) deferrals;             /* the commonest first */
} sd_audit;

#endif
