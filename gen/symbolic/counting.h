/* Exact counts in a set of states. A tally knows how many paths lead to each node and away from it, so counting the
 * matches of a relation visits only the levels that the relation spans. */
#ifndef SD_GEN_SYMBOLIC_COUNTING_H
#define SD_GEN_SYMBOLIC_COUNTING_H

#include "base/count.h"
#include "gen/symbolic/diagrams.h"

typedef struct sd_dd_tally sd_dd_tally;

/* It uses the nodes' `index`, so it lasts until the next is made. `states` must outlive it. */
sd_status sd_dd_tally_new(sd_arena *arena, sd_dd_store *d, sd_dd states, sd_dd_tally **out);
/* The pairs of a state and a pattern that it matches. */
sd_status sd_dd_tally_matches(sd_dd_tally *tally, sd_arena *arena, sd_dd patterns, sd_count *out);

/* The size of a set of states. It makes a tally. */
sd_status sd_dd_count(sd_dd_store *d, sd_arena *arena, sd_dd states, sd_count *out);

#endif
