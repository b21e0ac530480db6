/* From a matching of states to one of transitions. */
#ifndef SD_DIFF_EDGES_H
#define SD_DIFF_EDGES_H

#include "diff/keys.h"
#include "lts/lts.h"

enum { SD_MAX_EDGE_CRITERIA = 4 };

/* A criterion for pairing two transitions: their labels must have equal numbers, and so must their origins if those are
 * numbered. */
typedef struct {
    uint32_t *const *label;  /* by side and label */
    uint32_t *const *origin; /* by side and origin; may be NULL */
} sd_edge_criterion;

typedef struct {
    const sd_lts *const *lts;
    uint32_t *const *state_partner;
    sd_edge_criterion criteria[SD_MAX_EDGE_CRITERIA]; /* the strictest first */
    uint32_t criterion_count, threads;
} sd_edge_problem;

/* Pairs as many transitions between matched states as the first criterion allows, then the rest by the next, and so
 * on. */
sd_status sd_pair_edges(sd_arena *arena, const sd_edge_problem *problem, sd_pairing *out);

#endif
