/* A partial one-to-one matching of the nodes of two graphs. A node without a partner is free. */
#ifndef SD_DIFF_MATCH_PARTIAL_H
#define SD_DIFF_MATCH_PARTIAL_H

#include "diff/match/graph.h"

typedef struct {
    uint32_t node[SD_SIDES];
} sd_pair;

typedef SD_VEC(sd_pair) sd_pairs;

typedef struct {
    const sd_graphs *graphs;
    uint32_t *partner[SD_SIDES]; /* by node; SD_NONE if it is free */
} sd_partial_matching;

/* A matching that holds only the anchors. */
sd_status sd_partial_new(sd_arena *arena, const sd_graphs *graphs, sd_partial_matching *out);
void sd_partial_copy(sd_partial_matching *to, const sd_partial_matching *from);

static inline bool sd_partial_is_free(const sd_partial_matching *matching, int side, uint32_t node) {
    return matching->partner[side][node] == SD_NONE;
}

/* The pair that a matched node belongs to. */
static inline sd_pair sd_partial_pair(const sd_partial_matching *matching, int side, uint32_t node) {
    uint32_t partner = matching->partner[side][node];
    assert(partner != SD_NONE);
    return side == SD_OLD ? (sd_pair){{node, partner}} : (sd_pair){{partner, node}};
}

static inline bool sd_partial_can_add(const sd_partial_matching *matching, sd_pair pair) {
    return sd_partial_is_free(matching, SD_OLD, pair.node[SD_OLD]) &&
           sd_partial_is_free(matching, SD_NEW, pair.node[SD_NEW]);
}

static inline bool sd_partial_has(const sd_partial_matching *matching, sd_pair pair) {
    return matching->partner[SD_OLD][pair.node[SD_OLD]] == pair.node[SD_NEW];
}

static inline void sd_partial_add(sd_partial_matching *matching, sd_pair pair) {
    assert(sd_partial_can_add(matching, pair) || sd_partial_has(matching, pair));
    matching->partner[SD_OLD][pair.node[SD_OLD]] = pair.node[SD_NEW];
    matching->partner[SD_NEW][pair.node[SD_NEW]] = pair.node[SD_OLD];
}

static inline void sd_partial_remove(sd_partial_matching *matching, sd_pair pair) {
    assert(sd_partial_has(matching, pair) && pair.node[SD_OLD] >= matching->graphs->anchor_count);
    matching->partner[SD_OLD][pair.node[SD_OLD]] = matching->partner[SD_NEW][pair.node[SD_NEW]] = SD_NONE;
}

static inline uint32_t sd_pair_degree(const sd_graphs *graphs, sd_pair pair, int side) {
    return sd_arcs_count(sd_arcs_at(&graphs->side[side], pair.node[side]));
}

/* Whether `*arc`, one of the arcs of pair.node[side], has a counterpart at the pair's other node. The pair itself need
 * not be matched. The nth of several equal arcs needs n counterparts. */
static inline bool sd_partial_keeps(const sd_partial_matching *matching, sd_pair pair, int side, const sd_arc *arc) {
    const sd_graph *graphs = matching->graphs->side;
    uint32_t end = sd_arc_target(*arc),
             image = end == pair.node[side] ? pair.node[!side] : matching->partner[side][end];
    if (image == SD_NONE)
        return false;
    sd_arcs own = sd_arcs_at(&graphs[side], pair.node[side]), other = sd_arcs_at(&graphs[!side], pair.node[!side]);
    sd_arc wanted = sd_arc_of(sd_arc_key(*arc), image);
    uint32_t copy = arc > own.begin && arc[-1] == *arc ? (uint32_t)(arc - sd_arcs_seek(own, *arc)) : 0;
    if (!copy && arc - own.begin < other.end - other.begin && other.begin[arc - own.begin] == wanted)
        return true;                                                         /* usually it is at the same index */
    if (sd_arcs_count(other) > SD_HUB_DEGREE && image != pair.node[!side]) { /* its other end is quicker to search */
        sd_arcs back = sd_arcs_at(&graphs[!side], image);
        if (sd_arcs_count(back) <= SD_HUB_DEGREE)
            return sd_arcs_have(back, sd_arc_of(sd_arc_reverse(*arc), pair.node[!side]), copy);
    }
    return sd_arcs_have(other, wanted, copy);
}

enum { SD_MAX_SUGGESTIONS = 64 };

/* If the two nodes of a matched pair have arcs with the same key, and neither arc is kept, their targets probably
 * belong together. Lists such pairs of targets, except anchors, and returns how many. At a hub it lists only some,
 * which the salt picks. */
uint32_t sd_suggest_pairs(const sd_partial_matching *matching, sd_pair pair, uint64_t salt,
                          sd_pair out[SD_MAX_SUGGESTIONS]);

#endif
