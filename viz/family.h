/* A stored family: the picture of its merged LTS, and the data of its report. */
#ifndef SD_VIZ_FAMILY_H
#define SD_VIZ_FAMILY_H

#include "viz/excerpt.h"
#include "viz/figure.h"
#include "viz/options.h"

/* The disputed transitions that are nearest to the initial state, or to the state `around`; and the ways to them. */
sd_status sd_view_family(sd_excerpt *excerpt, const sd_viz_options *options, sd_figure *figure);
/* The `Family` of page/family.js. */
sd_status sd_family_report_data(sd_excerpt *excerpt, const sd_viz_options *options, json_t **out);

#endif
