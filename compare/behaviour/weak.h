/* Weak bisimilarity, which is strong bisimilarity on the saturated graph: that with an arc for every path tau* a
 * tau*. */
#ifndef SD_COMPARE_BEHAVIOUR_WEAK_H
#define SD_COMPARE_BEHAVIOUR_WEAK_H

#include "compare/behaviour/behaviour.h"

/* Needs behaviour->reduced. Leaves the graph of `out` without arcs (NULL) if saturating would take more than `bytes`.
 */
sd_status sd_minimise_weak(sd_arena *arena, const sd_behaviour *behaviour, uint64_t bytes, sd_minimal *out);

#endif
