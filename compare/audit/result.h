/* What an audit finds. The full LTS is the old side, and the reduced one the new. */
#ifndef SD_COMPARE_AUDIT_RESULT_H
#define SD_COMPARE_AUDIT_RESULT_H

#include "base/answer.h"
#include "compare/verdicts/result.h"

typedef enum {
    SD_KEEP_DEADLOCKS,
    SD_KEEP_LABELS,
    SD_KEEP_STATES,
    SD_KEEP_TRACES,
    SD_KEEP_VERDICTS,
    SD_KEEP_COUNT
} sd_preserved;

/* How many transitions of one event were left out at states where another event was kept. */
typedef struct {
    const char *event, *in_favour_of;
    uint64_t transitions;
} sd_deferral;

/* Whether a property has one verdict on both sides. */
static inline sd_answer sd_keeps_verdict(const sd_verdict_pair *pair) {
    const sd_result *full = pair->result[SD_OLD], *reduced = pair->result[SD_NEW];
    if (!full || !reduced || full->verdict == SD_VERDICT_UNKNOWN || reduced->verdict == SD_VERDICT_UNKNOWN)
        return SD_UNKNOWN;
    return sd_answer_of(full->verdict == reduced->verdict);
}

/* The choice that made a reduction unsound: a state that it kept, and a step that it dropped there. The state and the
 * traces are those of the full LTS. */
typedef struct {
    sd_preserved fault;
    const sd_verdict_pair *check; /* with SD_KEEP_VERDICTS, the one that changed */
    uint32_t state;
    sd_names kept;  /* the labels kept there, sorted; none at an invented deadlock */
    sd_trace trace; /* through the state and the dropped step, to what was lost */
    uint32_t step;  /* the dropped one in that trace, from 0 */
    /* If the step is only put off: a lasso of kept steps, on which it is enabled from the state on. Else NULL. */
    const sd_trace *cycle;
} sd_culprit;

/* The deadlocks that were lost and invented are in the comparison's `only`. */
typedef struct sd_audit {
    const char *reduction; /* "stubborn", "local", "sleep" or "cutoff"; NULL for two files */
    bool abstraction;      /* a cutoff, for which only traces count; those that only the new side has are spurious */
    sd_answer sound, subgraph;
    bool asked[SD_KEEP_COUNT];
    sd_answer kept[SD_KEEP_COUNT]; /* whether asked for or not; but verdicts are checked only if asked for */

    sd_names labels_lost;
    uint64_t states_lost;
    const sd_trace *label_trace, *state_trace; /* in the full LTS, to the nearest of those; or NULL */
    const sd_trace *invented;                  /* in the reduced LTS, to a step that does not embed; or NULL */
    SD_VEC(sd_deferral) deferrals;             /* the commonest first */
    const sd_culprit *culprit;                 /* NULL unless it is an unsound subgraph */
} sd_audit;

#endif
