/* Who moves in each step of a trace. A component goes by its place in the state, and when one finishes, the later ones
 * may each move up a place. Here each keeps the name that it had at the start. */
#ifndef SD_LTS_MOVERS_H
#define SD_LTS_MOVERS_H

#include "lts/trace.h"

/* By step, as many movers as its origin has. */
sd_status sd_trace_movers(sd_arena *arena, const sd_trace *trace, const sd_mover *const **out);

#endif
