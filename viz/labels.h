/* How a figure looks: its colours and lines, and its text as Graphviz HTML labels. */
#ifndef SD_VIZ_LABELS_H
#define SD_VIZ_LABELS_H

#include "base/text.h"
#include "viz/figure.h"

#define SD_GREY "#5f6670"
#define SD_PALE "#aaaaaa"
#define SD_HIGHLIGHT "#ffe680"
#define SD_OUTCOME "#6b1d8f" /* under white text */

/* Colour is never the only sign: each kind of change has its own line, and its own mark before a label. */
typedef struct {
    const char *colour, *fill, *line, *width, *sign;
} sd_change_style;

extern const sd_change_style sd_styles[SD_CHANGE_COUNT];

/* With `inner_loops` a node lists its loops, which then need no arrows. */
void sd_label_node(sd_text *out, const sd_figure *figure, size_t index, bool inner_loops);
void sd_label_arrow(sd_text *out, const sd_figure_arrow *arrow);
/* The title, the notes, and a legend of what the figure uses. */
void sd_label_heading(sd_text *out, const sd_figure *figure, bool inner_loops);

#endif
