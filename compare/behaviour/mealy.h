/* The disagreements of two Mealy machines that no test can show: a matched state answers an input differently on each
 * side, but no sequence of inputs leads both machines to that state. */
#ifndef SD_COMPARE_BEHAVIOUR_MEALY_H
#define SD_COMPARE_BEHAVIOUR_MEALY_H

#include "compare/result.h"

/* Sets c->unreachable, within a budget. */
sd_status sd_find_unreachable_disagreements(sd_comparison *c);

#endif
