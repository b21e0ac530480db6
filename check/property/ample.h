/* Partial-order reduction for a search. It takes the reducer's ample set, unless a cycle of reduced states could
 * ignore the other moves for ever.
 *
 * The choice is made once for each state of the model, whatever the monitor's state. If it varied with an
 * automaton's state, the search would not explore the product of any one reduced graph, and could lose accepting
 * cycles. */
#ifndef SD_CHECK_PROPERTY_AMPLE_H
#define SD_CHECK_PROPERTY_AMPLE_H

#include "check/property/problem.h"

typedef struct sd_ample sd_ample;

sd_status sd_ample_new(sd_arena *arena, const sd_problem *problem, sd_stepper *stepper, sd_ample **out);
/* Given all of a state's moves, keeps those that the search must take. States may come in any order. */
sd_status sd_ample_choose(sd_ample *ample, const int32_t *state, sd_moves *moves);
uint64_t sd_ample_bytes(const sd_ample *ample);

#endif
