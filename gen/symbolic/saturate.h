/* The reachable states, by saturation (Ciardo, Lüttgen and Siminiceanu): a node is closed under all groups that touch
 * nothing above it before the node above uses it. That keeps the diagrams on the way near the size of the last.
 *
 * Only the highest priority may move wherever it is enabled, so only it is saturated. The others take one step from
 * all new states in between, breadth first. */
#ifndef SD_GEN_SYMBOLIC_SATURATE_H
#define SD_GEN_SYMBOLIC_SATURATE_H

#include "gen/symbolic/relations.h"

/* Called in every round, where garbage may be collected. At least as many states are reachable as `part` has, which
 * may be their lower parts. False stops the search. */
typedef bool sd_saturation_watcher(void *context, sd_dd part);

/* Adds to `*reached`, which is a root, all that it reaches; or some of it, if the watcher stops the search. */
sd_status sd_saturate(sd_relations *r, sd_saturation_watcher *watcher, void *context, sd_dd *reached);

#endif
