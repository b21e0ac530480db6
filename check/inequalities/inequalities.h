/* Necessary conditions as inequalities, after INCA (Corbett and Avrunin). How often each move is taken on the way to a
 * goal solves a system of them, so if that has no solution in whole numbers, the goal cannot be reached. */
#ifndef SD_CHECK_INEQUALITIES_INEQUALITIES_H
#define SD_CHECK_INEQUALITIES_INEQUALITIES_H

#include "check/proof/task.h"

/* For a task with a goal, SD_DEADLOCK_FREE or SD_ASSERTS. */
sd_status sd_prove_by_inequalities(sd_proof_task *task);

#endif
