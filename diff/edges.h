/* From a matching of states to one of transitions. */
#ifndef SD_DIFF_EDGES_H
#define SD_DIFF_EDGES_H

#include "diff/keys.h"

enum { SD_MAX_LIKENESSES = 4 };

/* A sense in which two transitions are alike: their labels have equal numbers, and so have their origins if those
 * are numbered. */
typedef struct {
    uint32_t *const *label;  /* by side and label */
    uint32_t *const *origin; /* by side and origin; may be NULL */
} sd_likeness;

typedef struct {
    const sd_lts *const *lts;
    uint32_t *const *state_partner;
    sd_likeness likenesses[SD_MAX_LIKENESSES]; /* the closest first */
    uint32_t likeness_count, threads;
} sd_edge_problem;

/* Pairs as many transitions between matched states as are alike in the first sense, then in the next, and so on. */
sd_status sd_pair_edges(sd_arena *arena, const sd_edge_problem *problem, sd_pairing *out);

#endif
