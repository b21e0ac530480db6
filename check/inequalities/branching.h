/* Looking for a solution in whole numbers that meets the cuts too, by branch and bound. */
#ifndef SD_CHECK_INEQUALITIES_BRANCHING_H
#define SD_CHECK_INEQUALITIES_BRANCHING_H

#include "check/inequalities/equations.h"

/* What a proof rests on. */
typedef struct {
    uint64_t exclusions, traps, connections, certificates;
} sd_branching_counts;

/* SD_YES leaves a solution in the system, and SD_NO has a certificate for each branch. The system keeps its bounds, and
 * gains rows that every run meets. `counts` is added to. */
sd_status sd_solve_in_whole_numbers(sd_system *system, const sd_net *net, sd_branching_counts *counts, sd_answer *out);

#endif
