/* A chart as a Graphviz HTML label. */
#ifndef SD_VIZ_CHART_LABEL_H
#define SD_VIZ_CHART_LABEL_H

#include "viz/chart.h"

void sd_label_chart(sd_text *out, const sd_chart *chart);

#endif
