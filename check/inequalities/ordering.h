/* From the counts of a solution to a run of the model. */
#ifndef SD_CHECK_INEQUALITIES_ORDERING_H
#define SD_CHECK_INEQUALITIES_ORDERING_H

#include "check/inequalities/equations.h"

/* Searches, for a while, for an order in which the model can take the transitions as often as they are counted. It sets
 * the task's finding if one leads to the goal. */
sd_status sd_order_solution(const sd_system *system, const sd_net *net);

#endif
