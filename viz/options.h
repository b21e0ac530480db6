/* What to draw. */
#ifndef SD_VIZ_OPTIONS_H
#define SD_VIZ_OPTIONS_H

#include "base/observer.h"

typedef enum {
    SD_VIEW_NORMAL,    /* both systems as one graph */
    SD_VIEW_FRAGMENTS, /* the unmatched fragments apart, each with copies of the matched states next to it */
    SD_VIEW_SYNTAX,    /* the two configuration graphs as one */
    SD_VIEW_WITNESS,   /* a witness as a highlighted path */
} sd_view;

/* Start from {0}. A report holds every view, so it reads `diff` and `max_nodes` only. */
typedef struct {
    uint64_t diff; /* 0: the latest. A report also covers the steps of a sweep that lead up to it */
    sd_view view;
    bool hide_matched;
    uint64_t fragment, around, witness; /* 0: none; ids start at 1 */
    uint64_t radius, max_nodes;         /* 0: the default */
    const sd_observer *observer;
} sd_viz_options;

#endif
