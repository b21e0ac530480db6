/* Pictures and the HTML report, made from a database alone. */
#ifndef SD_VIZ_VIZ_H
#define SD_VIZ_VIZ_H

#include "base/observer.h"
#include "lts/trace.h"

#include <sqlite3.h>
#include <stdio.h>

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

/* `path` gives the format (.svg, .png, .pdf, .dot, .gv or .html) and the name for messages.
 * The caller opens and commits `file`. */
sd_status sd_viz_write(sqlite3 *db, const sd_viz_options *options, const char *path, FILE *file, sd_error *err);
/* Likewise, but for pictures only, of a counterexample, which may be a lasso. */
sd_status sd_viz_write_trace(const sd_trace *trace, const char *title, const char *path, FILE *file, sd_error *err);

#endif
