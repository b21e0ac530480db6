/* The strongly connected components (SCCs) of the edges that a search has stored. */
#ifndef SD_CHECK_SEARCH_SCCS_H
#define SD_CHECK_SEARCH_SCCS_H

#include "check/search/region.h"

/* The edges that a search for a short lasso may look at, before it tries no further start of the cycle. */
enum { SD_SHORTENING_STEPS = 1 << 20 };

typedef struct {
    const sd_region *region;
    const bool *removed; /* by node; may be NULL */
    uint32_t node_count; /* no later node has edges */
    uint32_t count;
    uint32_t *of;                 /* by node */
    uint32_t *always, *sometimes; /* by SCC: what all of its edges postpone, and what some do */
} sd_region_sccs;

/* A node that is `removed` lies on no cycle. O(nodes + edges). */
sd_status sd_region_find_sccs(sd_arena *arena, const sd_region *region, const bool *removed, sd_region_sccs *out);

static inline bool sd_stays_in_scc(const sd_region_sccs *sccs, uint32_t node, const sd_stored_edge *edge) {
    return edge->target < sccs->node_count && sccs->of[edge->target] == sccs->of[node] &&
           !(sccs->removed && sccs->removed[node]);
}

static inline bool sd_on_accepting_cycle(const sd_region_sccs *sccs, uint32_t node) {
    return !sccs->always[sccs->of[node]];
}

#endif
