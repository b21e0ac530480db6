/* What the one search loop (loop.c) shares with the choices that make each kind of search of it (strategy.c). */
#ifndef SD_CHECK_SEARCH_STRATEGY_H
#define SD_CHECK_SEARCH_STRATEGY_H

#include "check/search/queue.h"
#include "check/search/region.h"
#include "check/search/search.h"

typedef struct sd_search sd_search;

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

extern const sd_strategy sd_strategies[SD_SEARCH_PORTFOLIO];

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
    sd_ids targets; /* of its links */
    SD_VEC(sd_successor) successors;
    SD_VEC(sd_hop) hops;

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

/* The loop. Leaves the last node of the run that it finds in `end`. From any root but the product's initial node, it
 * continues the run that is in the finding. */
sd_status sd_search_from(sd_arena *arena, sd_product *product, const int32_t *root, const sd_search_options *options,
                         sd_finding *finding, int32_t *end);

/* Makes the finding from what the region holds, which is about to be dropped; that may end the search. */
sd_status sd_search_settle(sd_search *search);
/* Makes the region fit the memory bound, or ends the search. */
sd_status sd_search_make_room(sd_search *search);

/* Whether all the vector's bits were set. With `set`, they are afterwards. */
bool sd_search_test_bits(sd_search *search, const int32_t *vector, bool set);

static inline void sd_search_miss(sd_search *search, sd_gap gap) {
    if (search->finding->gap == SD_GAP_NONE)
        search->finding->gap = gap;
}

static inline sd_status sd_search_give_up(sd_search *search, sd_gap gap) {
    search->finding->gap = gap;
    search->done = true;
    return SD_OK;
}

#endif
