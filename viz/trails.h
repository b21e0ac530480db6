/* A trail, as in SPIN, is a stored trace. A summary holds witnesses, counterexamples, and paths to deadlocks and to
 * what a reduction lost. This lists them in that order, and finds their steps in the unified graph. */
#ifndef SD_VIZ_TRAILS_H
#define SD_VIZ_TRAILS_H

#include "viz/excerpt.h"

typedef struct {
    const sd_state_row *start;
    uint64_t skipped; /* the steps from the initial state to `start` */
    sd_transition_rows steps;
    const json_t *listed; /* the steps, as the summary has them */
} sd_row_path;

typedef struct {
    const char *title;  /* "A trace that only new has" */
    const char *ending; /* what is special about its end: "old cannot take the last step"; may be NULL */
    uint32_t side;
    const json_t *steps, *other_steps; /* of that side, and of the other as far as it follows; the latter may be NULL */
} sd_trail;

typedef SD_VEC(sd_trail) sd_trails;

sd_status sd_trails_list(sd_excerpt *excerpt, sd_trails *out);
/* Finds one side's steps in the graph, or the last `most` of them, and no more than sd_json_parse keeps. */
sd_status sd_trail_path(sd_excerpt *excerpt, uint32_t side, const json_t *steps, size_t most, sd_row_path *out);
/* The index of the first step that is not the same on both sides, or the number of steps. */
size_t sd_first_difference(const sd_row_path *path);

#endif
