/* A trail as a message sequence chart: a lifeline for each process, and a row for each step. The other side's steps
 * stand in the same rows, up to where the two part. It is made from the summary alone, so it needs no graph. */
#ifndef SD_VIZ_CHART_H
#define SD_VIZ_CHART_H

#include "viz/trails.h"

typedef struct {
    uint32_t lifeline;
    const char *text; /* empty if the first event of the step says it all */
} sd_chart_event;

/* A step, a remark, or nothing. */
typedef struct {
    uint64_t step; /* from 1; 0 for none */
    SD_VEC(sd_chart_event) events;
    bool is_message;    /* from the first event to the others */
    const char *effect; /* what the step assigns, and the assertion that fails in it */
    const char *remark;
    bool is_outcome; /* the remark says what is bad about the last state */
    sd_change change;
} sd_chart_cell;

typedef struct {
    sd_chart_cell on[SD_SIDES];
} sd_chart_row;

typedef struct {
    const char *sides[SD_SIDES]; /* their names; NULL for one that is not shown */
    sd_names lifelines[SD_SIDES];
    sd_names starts[SD_SIDES]; /* by lifeline: the term that a component starts as; else empty */
    SD_VEC(sd_chart_row) rows;
} sd_chart;

/* `summary` may be NULL. A long trail has its start, its end, and the steps before the sides part. */
sd_status sd_chart_of(sd_arena *arena, const sd_trail *trail, const char *const sides[SD_SIDES], const json_t *summary,
                      const sd_chart **out);

static inline bool sd_has_several_lifelines(const sd_chart *chart) {
    return chart->lifelines[SD_OLD].count > 1 || chart->lifelines[SD_NEW].count > 1;
}

#endif
