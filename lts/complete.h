/* What a file leaves unsaid, and must say to be compared with another. */
#ifndef SD_LTS_COMPLETE_H
#define SD_LTS_COMPLETE_H

#include "lts/lts.h"

/* Replaces *lts by a copy, if `other` has several initial states, acceptance or outputs that it must answer to,
 * or spaces its Mealy labels otherwise. */
sd_status sd_complete_file(sd_arena *arena, const sd_lts *other, const sd_lts **lts);

#endif
