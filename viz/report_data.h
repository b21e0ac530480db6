/* The part of a diff that a report holds, as the JSON that its page reads: the `DiffData` of page/data.js. */
#ifndef SD_VIZ_REPORT_DATA_H
#define SD_VIZ_REPORT_DATA_H

#include "viz/excerpt.h"

/* Holds up to `states` states. The limits on its lists and texts grow with that number, so lowering it shrinks them
 * all. */
sd_status sd_report_data(sd_excerpt *excerpt, uint64_t states, json_t **out);

#endif
