/* Shortest paths to where the matching shows a difference: the nearest departure, and the deadlocks that only one
 * side has. */
#ifndef SD_COMPARE_BEHAVIOUR_DEPARTURES_H
#define SD_COMPARE_BEHAVIOUR_DEPARTURES_H

#include "compare/result.h"

/* Sets the `departure`, the `variables` and the deadlocks of c->only. The witnesses must be found first. */
sd_status sd_find_departures(sd_arena *arena, sd_comparison *c);

/* Whether the other side is known to lack an edge, or has it lead to other values. */
bool sd_departs(const sd_diff *diff, uint32_t side, uint32_t edge);
/* The trace of a side along the tree to a state, and then along `edge` unless that is SD_NONE. */
sd_status sd_trace_to(sd_arena *arena, const sd_diff *diff, uint32_t side, const sd_tree *tree, uint32_t state,
                      uint32_t edge, const sd_trace **out);

#endif
