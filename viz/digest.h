/* The most telling parts of a diff, as the JSON that the report's page reads: the `Digest` of page/data.js. */
#ifndef SD_VIZ_DIGEST_H
#define SD_VIZ_DIGEST_H

#include "viz/excerpt.h"

/* Holds up to so many states. Every list and text in it has a limit in proportion, so fewer states make less of all. */
sd_status sd_digest(sd_excerpt *excerpt, uint64_t states, json_t **out);

#endif
