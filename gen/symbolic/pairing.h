/* Pairs the transitions of two models at the states that they share, as census.h defines it. */
#ifndef SD_GEN_SYMBOLIC_PAIRING_H
#define SD_GEN_SYMBOLIC_PAIRING_H

#include "gen/census.h"
#include "gen/symbolic/relations.h"

/* One side's frontier, in parts. A part has the transitions of one rule that some patterns give in some states. */
typedef struct {
    sd_ids rules, states, patterns;
} sd_unpaired;

/* Fills in the transitions and the frontier of `overlap`. `out` must not move. It may collect garbage. */
sd_status sd_pair_transitions(sd_arena *arena, const sd_relations sides[SD_SIDES], sd_dd shared, sd_overlap *overlap,
                              sd_unpaired out[SD_SIDES]);
/* The states with a frontier transition of one of these rules, which ascend. */
sd_dd sd_unpaired_sources(sd_dd_store *d, const sd_unpaired *frontier, sd_list rules);

#endif
