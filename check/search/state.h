/* The state of a running search, which the loop, its strategy and its cache share. */
#ifndef SD_CHECK_SEARCH_STATE_H
#define SD_CHECK_SEARCH_STATE_H

#include "check/search/finding.h"
#include "check/search/options.h"
#include "check/search/queue.h"
#include "check/search/region.h"

typedef struct sd_search sd_search;

enum { SD_FIRST_CYCLE_CHECK = 1 << 10 }; /* the visits before the first check for cycles */

/* The kind of visited set. */
typedef enum {
    SD_VISITED_EXACTLY,
    SD_VISITED_BY_BITS, /* bitstate hashing: a few bits for each node, which other nodes may have set too */
    SD_VISITED_NEVER,   /* none: a node may be visited again */
} sd_visited;

typedef struct {
    const char *name;
    sd_queue_order order;
    sd_visited visited;
    /* The region is only working space: all but the paths to the queued nodes may be dropped from it. */
    bool forgets;
    uint64_t budget; /* the default; 0 for none, if the search ends by itself */

    /* The first two may be NULL. */
    /* Keeps those of the successors that are to be visited, the most urgent first. */
    void (*filter)(sd_search *search);
    sd_status (*rank)(sd_search *search, uint32_t node, uint32_t *out);
    /* Queues the node that the next round starts from, if there is one. It is called whenever the queue is empty,
     * and so also at the start. */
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

    uint64_t rounds, round_start; /* how many rounds have begun, and the number of visits before the current one */
    uint64_t next_cycle_check, next_turn;
    size_t kept;     /* nodes, after the last eviction */
    bool left_out;   /* the filter dropped a successor in this round */
    uint32_t fringe; /* of an enhanced walk: every node below this one was visited */
    uint64_t *bits, bit_count, salt;

    uint32_t best; /* the best goal so far if it is not yet recorded in the finding, or SD_NONE */
    bool done;
    sd_arena *result_arena;
    sd_finding *finding;
    int32_t *end; /* the last node of its run */
};

/* Notes that the search has skipped something, and goes on. The first reason is kept. */
static inline void sd_search_mark_incomplete(sd_search *search, sd_gap gap) {
    if (search->finding->gap == SD_GAP_NONE)
        search->finding->gap = gap;
}

/* Ends the search for this reason. */
static inline sd_status sd_search_give_up(sd_search *search, sd_gap gap) {
    search->finding->gap = gap;
    search->done = true;
    return SD_OK;
}

#endif
