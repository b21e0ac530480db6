/* A file with several initial states is read with one more state, its start, which leads to each by SD_INIT. */
#ifndef SD_LTS_START_H
#define SD_LTS_START_H

#include "lts/lts.h"

/* Whether the initial state has transitions, and all are labelled SD_INIT. */
bool sd_lts_has_start(const sd_lts *lts);
/* A copy of a file's LTS with a start before its one initial state. The start has no values. */
sd_status sd_lts_with_start(sd_arena *arena, const sd_lts *lts, const sd_lts **out);

#endif
