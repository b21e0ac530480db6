/* The inequalities that the counts of a net's transitions meet in every run to a goal.
 *
 * The first variables are the tokens that the places have at the end. The count of each transition follows. A
 * rendezvous is one transition, so its two ends have the same count. */
#ifndef SD_CHECK_INEQUALITIES_EQUATIONS_H
#define SD_CHECK_INEQUALITIES_EQUATIONS_H

#include "check/inequalities/linear.h"
#include "check/inequalities/net.h"

static inline uint32_t sd_count_variable(const sd_net *net, uint32_t transition) {
    return (uint32_t)net->places.count + transition;
}

/* Into an empty system: a flow equation for each place, and that a run ends at its first escape. */
sd_status sd_add_flow_equations(sd_system *system, const sd_net *net);
/* That the state at the end is one that the task looks for. */
sd_status sd_add_goal(sd_system *system, const sd_net *net);

#endif
