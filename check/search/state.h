/* The state of a running search, which the loop, its strategy and its cache share. */
#ifndef SD_CHECK_SEARCH_STATE_H
#define SD_CHECK_SEARCH_STATE_H

#include "check/search/finding.h"
#include "check/search/options.h"
#include "check/search/queue.h"
#include "check/search/region.h"

typedef struct sd_search sd_search;

enum { SD_FIRST_CYCLE_CHECK = 1 << 10 }; /* the visits before the first check for cycles */

/* How a search knows where it has been. */
typedef enum {
    SD_VISITED_EXACTLY,
    SD_VISITED_BY_BITS, /* a few bits of a table for each node, which others may have set too */
    SD_VISITED_NEVER,   /* it goes there again */
} sd_visited;

typedef struct {
    const char *name;
    sd_queue_order order;
    sd_visited visited;
    /* The region is only a workspace, and all but the way to the waiting nodes may be dropped from it. */
    bool forgets;
    uint64_t budget; /* 0: none, for it ends by itself */

    /* The first two may be NULL. */
    /* Keeps those of the successors that are to be visited, the most urgent first. */
    void (*filter)(sd_search *search);
    sd_status (*rank)(sd_search *search, uint32_t node, uint32_t *out);
    /* Called whenever the queue is empty, so at the start too: queues the node that a further round starts from. */
    sd_status (*begin_round)(sd_search *search);
} sd_strategy;

typedef struct {
    uint32_t node;
    uint16_t component;
} sd_successor;

struct sd_search {
    sd_arena *arena, *region_arena;
    const sd_strategy *strategy;
    sd_search_options options; /* with every bound filled in */
    sd_product *product;
    const int32_t *root;
    sd_region region;
    sd_queue queue;
    sd_random random;

    uint32_t node; /* that is being expanded */
    int32_t *vector;
    sd_ids targets; /* of its edges */
    SD_VEC(sd_successor) successors;
    SD_VEC(sd_stored_edge) cycle_edges;

    uint64_t rounds, round_start; /* the visits before this round */
    uint64_t next_cycle_check;
    size_t kept;     /* nodes, after the last eviction */
    bool left_out;   /* the filter dropped a successor in this round */
    uint32_t fringe; /* every earlier node was visited */
    uint64_t *bits, bit_count, salt;

    uint32_t best; /* the goal that the finding is still to be made from, or SD_NONE */
    bool done;
    sd_arena *result_arena;
    sd_finding *finding;
    int32_t *end; /* the last node of its run */
};

static inline void sd_search_mark_incomplete(sd_search *search, sd_gap gap) {
    if (search->finding->gap == SD_GAP_NONE)
        search->finding->gap = gap;
}

static inline sd_status sd_search_give_up(sd_search *search, sd_gap gap) {
    search->finding->gap = gap;
    search->done = true;
    return SD_OK;
}

#endif
