/* Whether the labels that only one side has were inserted between the steps that both have, as a log step is. Hiding
 * them then lets the side follow the other further, and dropping them would block it. */
#ifndef SD_COMPARE_BEHAVIOUR_INSERTIONS_H
#define SD_COMPARE_BEHAVIOUR_INSERTIONS_H

#include "compare/behaviour/behaviour.h"

/* Looks for an insertion by `side`, within a small budget, and sets `labels_inserted` of c->only. The witnesses must be
 * found first. */
sd_status sd_find_insertions(sd_behaviour *behaviour, uint32_t side, sd_comparison *c);

#endif
