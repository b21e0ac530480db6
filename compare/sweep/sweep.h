/* Explores one model for each value in a range of a constant, and compares each LTS with the next. */
#ifndef SD_COMPARE_SWEEP_SWEEP_H
#define SD_COMPARE_SWEEP_SWEEP_H

#include "compare/comparison.h"

enum { SD_MOST_SWEEP_STEPS = 10000 };

/* What is remembered of a step. */
typedef struct {
    sd_size size[SD_SIDES];
    uint64_t states[SD_CHANGE_COUNT], transitions[SD_CHANGE_COUNT];
} sd_sweep_step;

/* A pattern, followed through the steps of a sweep. */
typedef struct {
    uint64_t hash;
    const char *description;      /* in the latest step that has it */
    uint32_t steps;               /* that have it */
    uint64_t weight;              /* its states and fragments in all steps */
    uint64_t *fragments, *states; /* by step */
} sd_recurrence;

typedef struct {
    const char *parameter;
    int64_t from, to;
    SD_VEC(sd_sweep_step) steps; /* step i is from `from + i` to the next value */
    bool complete;               /* no bound cut any LTS short */

    /* These are ready once the last step is among `steps`. */
    const char *growth;             /* "each step adds 40 states and 90 transitions" */
    SD_VEC(sd_recurrence) patterns; /* those in more than one step; the most constant first */
} sd_sweep;

/* The comparison is that of the sweep's latest step, and is freed after the call. */
typedef sd_status sd_sweep_visitor(void *context, const sd_sweep *sweep, const sd_comparison *comparison,
                                   sd_error *err);

/* `vary` is "NAME=A..B", where NAME is a constant or "cutoff". Holds two LTSs at a time, and explores each once. */
sd_status sd_sweep_run(sd_arena *arena, const sd_input *model, const sd_compare_options *options, const char *vary,
                       sd_sweep_visitor *visit, void *context, sd_sweep *out, sd_error *err);

/* The simplest law that the sweep's steps obey, in words. */
sd_status sd_name_growth(sd_arena *arena, const sd_sweep *sweep, const char **out);

#endif
