/* The facts by which pictures are chosen and labelled, for the report's page. It needs them where it answers a click
 * with a scene that cannot be stored in advance, such as the neighbourhood of any state (page/scene.js). */
#ifndef SD_VIZ_REPORT_FACTS_H
#define SD_VIZ_REPORT_FACTS_H

#include "viz/scene.h"

/* An object with the fields of `Facts` in page/data.js, in the excerpt's arena. `held` is the part of the diff that the
 * report holds, and `summary` is the report's shortened copy. */
sd_status sd_report_facts(const sd_scene *held, const json_t *summary, json_t **out);

#endif
