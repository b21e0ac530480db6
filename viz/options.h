/* What to draw. */
#ifndef SD_VIZ_OPTIONS_H
#define SD_VIZ_OPTIONS_H

#include "base/arena.h"
#include "base/observer.h"

typedef enum {
    SD_VIEW_FINDING,   /* the trail that tells most, if there is one; else the next */
    SD_VIEW_NORMAL,    /* both systems as one graph */
    SD_VIEW_FRAGMENTS, /* the unmatched fragments apart, each with copies of the matched states next to it */
    SD_VIEW_SYNTAX,    /* the two configuration graphs as one */
    SD_VIEW_WITNESS,   /* a witness as a highlighted path */
    SD_VIEW_CHART,     /* a witness as a message sequence chart alone */
} sd_view;

/* A state that a query returned, or with a target the transitions between the two. */
typedef struct {
    int64_t state, target;
} sd_hit;

typedef struct {
    const char *query; /* in words */
    SD_VEC(sd_hit) rows;
    bool has_more;
} sd_hits;

/* Start from {0}. A report holds every view, so it reads `diff` and `max_nodes` only. */
typedef struct {
    uint64_t diff; /* 0: the latest. A report also covers the steps of a sweep that lead up to it */
    sd_view view;
    bool hide_matched;
    uint64_t fragment, around, witness; /* 0: none; ids start at 1 */
    uint64_t radius, max_nodes;         /* 0: the default */
    const sd_hits *hits;                /* may be NULL */
    const sd_observer *observer;
} sd_viz_options;

#endif
