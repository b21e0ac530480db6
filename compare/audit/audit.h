/* What a reduction left out, and whether that was safe. The full LTS is the old side and the reduced one the new. */
#ifndef SD_COMPARE_AUDIT_AUDIT_H
#define SD_COMPARE_AUDIT_AUDIT_H

#include "compare/comparison.h"

typedef enum { SD_KEEP_DEADLOCKS, SD_KEEP_LABELS, SD_KEEP_STATES, SD_KEEP_TRACES, SD_KEEP_COUNT } sd_preserved;

/* "deadlocks", "labels", "states" and "traces". */
extern const char *const sd_preserved_names[SD_KEEP_COUNT];

/* So many transitions of one event were left out at states where another event was kept. */
typedef struct {
    const char *event, *in_favour_of;
    uint64_t transitions;
} sd_deferral;

/* The comparison's own[side].deadlocks are those lost and those invented. */
typedef struct sd_audit {
    const char *reduction; /* "stubborn", "local", "sleep" or "cutoff"; NULL for two files */
    bool abstraction;      /* a cutoff, which is judged by traces alone; the new side's own traces are spurious */
    sd_answer sound, subgraph;
    bool asked[SD_KEEP_COUNT];
    sd_answer kept[SD_KEEP_COUNT]; /* whether asked for or not */

    sd_names labels_lost;
    uint64_t states_lost;
    const sd_trace *label_trace, *state_trace; /* in the full LTS, to the nearest of those; or NULL */
    const sd_trace *invented;                  /* in the reduced LTS, to a step that does not embed; or NULL */
    SD_VEC(sd_deferral) deferrals;             /* the commonest first */
} sd_audit;

/* `preserve` is a list such as "deadlocks,labels", or NULL for the default.
 *
 * Of one model, options->gen[SD_NEW] says how to reduce it: by its `por`, else by its `cutoff`, else by stubborn
 * sets. */
sd_status sd_audit_model(sd_arena *arena, const sd_input *model, const sd_compare_options *options,
                         const char *preserve, sd_comparison **out, sd_error *err);
sd_status sd_audit_pair(sd_arena *arena, const sd_input inputs[SD_SIDES], const sd_compare_options *options,
                        const char *preserve, sd_comparison **out, sd_error *err);

#endif
