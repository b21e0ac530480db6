/* The figure for each kind of picture. */
#ifndef SD_VIZ_VIEWS_H
#define SD_VIZ_VIEWS_H

#include "lts/trace.h"
#include "viz/excerpt.h"
#include "viz/figure.h"
#include "viz/options.h"

/* Each adds to a figure in the excerpt's arena, and notes what it left out. */
typedef sd_status sd_view_maker(sd_excerpt *excerpt, const sd_viz_options *options, sd_figure *figure);

sd_view_maker sd_view_overview, sd_view_neighbourhood, sd_view_hits; /* views.c */
sd_view_maker sd_view_finding, sd_view_witness;                      /* finding.c */
sd_view_maker sd_view_fragment, sd_view_fragments;                   /* fragments.c */
sd_view_maker sd_view_syntax;                                        /* syntax.c */

sd_status sd_view_trace(const sd_trace *trace, const char *outcome, sd_figure *figure); /* trace.c */

#endif
