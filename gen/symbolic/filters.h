/* Those of a set of reached states that are of some kind. The set must have been learnt (relations.h). The functions
 * with a status may collect garbage. */
#ifndef SD_GEN_SYMBOLIC_FILTERS_H
#define SD_GEN_SYMBOLIC_FILTERS_H

#include "gen/symbolic/relations.h"

/* Where a condition holds, and where evaluating it is a run-time error. NULL stands for one that never holds. */
sd_status sd_states_where(sd_relations *r, const sd_atom *condition, sd_dd states, sd_dd *holds, sd_dd *errors);
/* If some move terminates, only the moves from `states` count as ways to enter one. */
sd_status sd_deadlock_states(sd_relations *r, sd_dd states, sd_dd *out);
/* Those with a move that fails. */
sd_dd sd_failure_states(const sd_relations *r, sd_dd states);
/* Those whose moves are a run-time error. */
sd_dd sd_error_states(const sd_relations *r, sd_dd states);

#endif
