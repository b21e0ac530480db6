/* Following a run of an abstraction on the original model, to learn what else must be tracked. */
#ifndef SD_CHECK_FLOW_REFINE_H
#define SD_CHECK_FLOW_REFINE_H

#include "check/flow/abstraction.h"

/* `run` gets the original's choices, as far as it can follow. If that is not to the end, and not because of a run-time
 * error, `more` gets slots that are not tracked and that rule out the next step. */
sd_status sd_follow_abstract_run(sd_arena *arena, sd_abstraction *a, sd_list choices, sd_ids *run, sd_ids *more);

#endif
