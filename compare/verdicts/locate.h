/* Finds the trace of a verdict in its side's LTS, and the step at which the other side stops following it. */
#ifndef SD_COMPARE_VERDICTS_LOCATE_H
#define SD_COMPARE_VERDICTS_LOCATE_H

#include "compare/behaviour/behaviour.h"
#include "compare/result.h"

/* Sets `path` and, if the other side's LTS is `comparable` with this one, `leaves` and `departs`. */
sd_status sd_locate_trace(sd_arena *arena, sd_behaviour *behaviour, bool comparable, sd_verdict_pair *pair);

#endif
