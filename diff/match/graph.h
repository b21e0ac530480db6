/* Encodes the parts of two LTSs that are not anchored as two graphs that are quick to compare.
 *
 * A node is a state that is not anchored, or an anchored state next to such a one. Nodes are numbered breadth first, so
 * that neighbours lie close in memory however the file was shuffled.
 *
 * A transition becomes an arc at each of its ends. If it could pair up as `changed`, it becomes two: one for its label
 * and one for its event. The objective is then simply the total weight of the arcs that have a counterpart, an arc with
 * the same key between the partners of their ends.
 *
 * A transition takes 16 or 32 bytes, and a node 40, or 72 with attributes. */
#ifndef SD_DIFF_MATCH_GRAPH_H
#define SD_DIFF_MATCH_GRAPH_H

#include "diff/match/problem.h"
#include "lts/arcs.h"

#include <assert.h>

/* An arc's key holds, from the high bits down, the number of a label or an event, a tier, and a direction. Its target
 * is the node at the other end. */
enum { SD_ARC_OUT, SD_ARC_IN, SD_ARC_LOOP };
enum {
    SD_TIER_WHOLE,    /* a label that cannot pair up as `changed`: one arc has all the weight */
    SD_TIER_LABEL,    /* a label that can: it shares the weight with an arc for its event */
    SD_TIER_EVENT,    /* the event of such a label */
    SD_TIER_UNSHARED, /* an event that only one side has: no weight, but it shapes the graph */
};

/* What a pair of transitions adds to the objective; a pair of states adds less than SD_WEIGHT_CHANGED. */
enum { SD_WEIGHT_SAME = 1024, SD_WEIGHT_CHANGED = 64 };

static inline uint32_t sd_arc_direction(sd_arc arc) {
    return sd_arc_key(arc) & 3;
}

static inline uint32_t sd_arc_tier(sd_arc arc) {
    return sd_arc_key(arc) >> 2 & 3;
}

/* The key that an arc has at its other end. It must not be a loop. */
static inline uint32_t sd_arc_reverse(sd_arc arc) {
    assert(sd_arc_direction(arc) != SD_ARC_LOOP);
    return sd_arc_key(arc) ^ 1;
}

static inline int32_t sd_arc_weight(sd_arc arc) {
    static const int32_t weight[] = {SD_WEIGHT_SAME, SD_WEIGHT_SAME - SD_WEIGHT_CHANGED, SD_WEIGHT_CHANGED, 0};
    return weight[sd_arc_tier(arc)];
}

enum { SD_ONE_TRANSITION = 2 }; /* the evidence of one `same` transition */

/* How much a kept arc says about where a node belongs. A `changed` transition says half as much as a `same` one. */
static inline int32_t sd_arc_evidence(sd_arc arc) {
    static const int32_t evidence[] = {SD_ONE_TRANSITION, 1, 1, 0};
    return evidence[sd_arc_tier(arc)];
}

enum { SD_HUB_DEGREE = 96 }; /* a hub has more arcs than this, and mostly only this many are read */

enum { SD_VECTOR_SIZE = 32, SD_VALUATION_SIZE = 32 };

typedef struct {
    int8_t at[SD_VECTOR_SIZE];
} sd_vector;

/* A byte for each shared attribute; past SD_VALUATION_SIZE, several share one. */
typedef struct {
    uint8_t at[SD_VALUATION_SIZE];
} sd_valuation;

typedef struct {
    uint32_t node_count;
    uint64_t anchored_edges; /* the transitions between anchors, which have no arcs */
    uint32_t *state;         /* by node */
    uint32_t *first_arc;     /* by node, and one more */
    sd_arc *arcs;            /* sorted within a node */
    sd_vector *vectors;      /* NULL until sd_compute_vectors */
    sd_valuation *contents;  /* NULL until then too, and always if no attribute is shared */
} sd_graph;

/* Nodes and arcs. */
static inline uint64_t sd_graph_size(const sd_graph *graph) {
    return (uint64_t)graph->node_count + graph->first_arc[graph->node_count];
}

typedef struct {
    const sd_match_problem *problem;
    sd_graph side[SD_SIDES];
    uint32_t anchor_count; /* these come first, under the same numbers on both sides; 0 is the initial state */
} sd_graphs;

static inline uint64_t sd_graphs_size(const sd_graphs *graphs) {
    return sd_graph_size(&graphs->side[SD_OLD]) + sd_graph_size(&graphs->side[SD_NEW]);
}

/* `anchors` are by state, and include the initial pair. O(states + transitions). */
sd_status sd_encode(sd_arena *arena, const sd_match_problem *problem, uint32_t *const anchors[SD_SIDES],
                    sd_graphs *out);

static inline sd_arcs sd_arcs_at(const sd_graph *graph, uint32_t node) {
    return sd_arcs_row(graph->arcs, graph->first_arc, node);
}

#endif
