/* Flow analysis, after FLAVERS (Dwyer, Clarke, Cobleigh and Naumovich). It searches the property together with a few
 * tracked slots. A run that the model cannot follow names the slots to track next. */
#ifndef SD_CHECK_FLOW_FLOW_H
#define SD_CHECK_FLOW_FLOW_H

#include "check/proof/task.h"

/* For a task with a goal, SD_ASSERTS, or a formula that only a finite prefix can violate. */
sd_status sd_prove_by_flow(sd_proof_task *task);

#endif
