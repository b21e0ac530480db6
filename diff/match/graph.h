/* The encoder: what the anchors leave open of two LTSs, as graphs that are quick to compare.
 *
 * A node is a state that is not anchored, or an anchored one next to such a state. Nodes are numbered breadth first,
 * so that neighbours lie close in memory however the file was shuffled. A transition is an arc at each of its ends.
 * If it could pair up as `changed` it is two, one for its label and one for its event, so that counting equal arcs
 * is all that the matcher has to do. A transition takes 16 or 32 bytes, and a node 40, or 72 with attributes. */
#ifndef SD_DIFF_MATCH_GRAPH_H
#define SD_DIFF_MATCH_GRAPH_H

#include "diff/match/problem.h"
#include "lts/arcs.h"

/* An arc's key holds a label or an event, then a tier, then a direction. */
enum { SD_ARC_OUT, SD_ARC_IN, SD_ARC_LOOP };
enum {
    SD_TIER_WHOLE, /* a label that is alone in its event */
    SD_TIER_LABEL, /* one that is not */
    SD_TIER_EVENT,
    SD_TIER_STRAY, /* any event that only one side has: it is worth nothing, but gives the graph its shape */
};

/* What a pair of transitions adds to the objective; a pair of states adds less than SD_WORTH_CHANGED. */
enum { SD_WORTH_SAME = 1024, SD_WORTH_CHANGED = 64 };

static inline uint32_t sd_arc_direction(sd_arc arc) {
    return sd_arc_key(arc) & 3;
}

static inline uint32_t sd_arc_tier(sd_arc arc) {
    return sd_arc_key(arc) >> 2 & 3;
}

/* The kind that an arc other than a loop has at its other end. */
static inline uint32_t sd_arc_reverse(sd_arc arc) {
    return sd_arc_key(arc) ^ 1;
}

static inline int32_t sd_arc_worth(sd_arc arc) {
    static const int32_t worth[] = {SD_WORTH_SAME, SD_WORTH_SAME - SD_WORTH_CHANGED, SD_WORTH_CHANGED, 0};
    return worth[sd_arc_tier(arc)];
}

enum { SD_ONE_TRANSITION = 2 };

/* How much an arc says about where a node belongs. A `changed` transition says half as much as a `same` one. */
static inline int32_t sd_arc_evidence(sd_arc arc) {
    static const int32_t evidence[] = {SD_ONE_TRANSITION, 1, 1, 0};
    return evidence[sd_arc_tier(arc)];
}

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
    uint32_t *state;        /* by node */
    uint32_t *first_arc;    /* by node, and one more */
    sd_arc *arcs;           /* sorted within a node */
    sd_vector *vectors;     /* NULL until vectors.h makes them */
    sd_valuation *contents; /* likewise, and if no attribute is shared */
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

/* `anchors` are by state, and include the initial pair. O(states + transitions). */
sd_status sd_encode(sd_arena *arena, const sd_match_problem *problem, uint32_t *const anchors[SD_SIDES],
                    sd_graphs *out);

static inline sd_arcs sd_arcs_at(const sd_graph *graph, uint32_t node) {
    return sd_arcs_row(graph->arcs, graph->first_arc, node);
}

#endif
