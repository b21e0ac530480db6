/* Gives a figure its style, builds it with cgraph and writes it. */
#ifndef SD_VIZ_DRAW_H
#define SD_VIZ_DRAW_H

#include "viz/figure.h"

#include <stdio.h>

/* `format` is "dot" for the graph as text, or what the program `dot` is to make of it. `path` is for messages. */
sd_status sd_viz_draw(const sd_figure *figure, const char *format, const char *path, FILE *file, sd_error *err);

#endif
