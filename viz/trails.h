/* A trail, as in SPIN, is a stored trace. A summary holds witnesses, counterexamples, and paths to deadlocks and to
 * what a reduction lost. This lists them in that order, and finds their steps in the unified graph. */
#ifndef SD_VIZ_TRAILS_H
#define SD_VIZ_TRAILS_H

#include "viz/excerpt.h"

/* From the initial state. After the first `head` of its steps, `skipped` others are left out. */
typedef struct {
    sd_transition_rows steps;
    size_t head;
    uint64_t skipped;
    const json_t *listed; /* all the steps, as the summary has them */
} sd_row_path;

/* The index in `listed` of one of the steps. */
static inline size_t sd_listed_index(const sd_row_path *path, size_t step) {
    return step < path->head ? step : step + path->skipped;
}

static inline bool sd_is_internal_step(const json_t *step) {
    return sd_field_is(step, "label", SD_TAU) && !json_object_get(step, "shown");
}

/* What a trail shows, from the least telling to the most. */
typedef enum {
    SD_SHOWS_MORE, /* it is never the finding */
    SD_SHOWS_OLD_TRACE,
    SD_SHOWS_NEW_TRACE,
    SD_SHOWS_RELATION_FAILS,
    SD_SHOWS_DEADLOCK,
    SD_SHOWS_FAILING_PROPERTY,
    SD_SHOWS_BROKEN_PROPERTY,
    SD_SHOWS_CULPRIT,
} sd_trail_rank;

typedef struct {
    const char *title;  /* "A trace that only new has" */
    const char *ending; /* what is special about its end: "old cannot take the last step"; may be NULL */
    uint32_t side;
    const json_t *steps, *other_steps; /* of that side, and of the other as far as it follows; the latter may be NULL */
    sd_trail_rank rank;
    bool is_outside; /* of the graph, as is a trace of another process than the one compared */

    /* Each of these may be NULL. */
    const json_t *check; /* the entry of the summary's `checks` */
    const json_t *loop;  /* the first step that repeats for ever */
    const char *outcome; /* what is bad about its last state: "violates never x > 1" */
    const char *parting; /* what the other side does at the step `parts`: "cannot take this step" */
    size_t parts;
} sd_trail;

typedef SD_VEC(sd_trail) sd_trails;

sd_status sd_trails_list(sd_excerpt *excerpt, sd_trails *out);
/* The one that a reader should see first; NULL if none tells anything, as in the audit of a sound reduction. */
const sd_trail *sd_finding_of(const sd_trails *trails);

/* Finds one side's steps in the graph. Of more than `most`, it takes the first and the last. */
sd_status sd_trail_path(sd_excerpt *excerpt, uint32_t side, const json_t *steps, size_t most, sd_row_path *out);
/* The index of the first step that is not the same on both sides, or the number of steps. */
size_t sd_first_difference(const sd_row_path *path);

#endif
