#include "diff/match/graph.h"

#include "base/team.h"

enum { MAX_NAMES = 1 << 27, PARALLEL_EDGES = 1 << 14, AHEAD = 8 };

/* The outgoing arcs that a transition with one label becomes. */
typedef struct {
    uint32_t count, key[2];
} translation;

/* A transition between nodes. */
typedef struct {
    uint32_t label, target;
} link;

typedef struct {
    sd_arena result;
    const sd_lts *lts;
    const uint32_t *anchors;
    translation *translations; /* by label */
    uint32_t *node;            /* by state */
    link *links;
    uint32_t *first_link; /* by node, and one more */
    sd_graph *graph;
} encoder;

static uint32_t key_of(uint32_t name, uint32_t tier) {
    return name << 4 | tier << 2 | SD_ARC_OUT;
}

/* An event is MIXED if it has several labels. Its transitions can pair up as `changed` if both sides have it too. */
static sd_status translate_labels(sd_arena *arena, const sd_match_problem *problem, encoder *encoders) {
    enum { BOTH = 3, MIXED = 4 };
    uint8_t *code_sides, *event_sides;
    uint32_t *some_code;
    SD_TRY(SD_NEW(arena, code_sides, problem->code_count));
    SD_TRY(SD_NEW(arena, event_sides, problem->event_count));
    SD_TRY(SD_NEW(arena, some_code, problem->event_count));
    for (int side = 0; side < SD_SIDES; side++)
        for (uint32_t label = 0; label < problem->lts[side]->label_count; label++) {
            uint32_t code = problem->label_code[side][label], event = problem->label_event[side][label];
            if (event_sides[event] && some_code[event] != code)
                event_sides[event] |= MIXED;
            some_code[event] = code;
            code_sides[code] |= (uint8_t)(1 << side);
            event_sides[event] |= (uint8_t)(1 << side);
        }
    for (int side = 0; side < SD_SIDES; side++) {
        SD_TRY(SD_NEW(arena, encoders[side].translations, problem->lts[side]->label_count));
        for (uint32_t label = 0; label < problem->lts[side]->label_count; label++) {
            uint32_t code = problem->label_code[side][label], event = problem->label_event[side][label];
            translation *t = &encoders[side].translations[label];
            bool mixed = event_sides[event] == (BOTH | MIXED);
            if (code_sides[code] == BOTH)
                t->key[t->count++] = key_of(code, mixed ? SD_TIER_LABEL : SD_TIER_WHOLE);
            if (mixed)
                t->key[t->count++] = key_of(event, SD_TIER_EVENT);
            if (!t->count)
                t->key[t->count++] = key_of(0, SD_TIER_UNSHARED);
        }
    }
    return SD_OK;
}

static uint32_t node_for(encoder *e, uint32_t state) {
    if (e->node[state] == SD_NONE) {
        e->node[state] = e->graph->node_count;
        e->graph->state[e->graph->node_count++] = state;
    }
    return e->node[state];
}

static void add_anchor(encoder *encoders, int side, uint32_t state) {
    node_for(&encoders[side], state);
    node_for(&encoders[!side], encoders[side].anchors[state]);
}

/* Numbers the initial pair, and the anchored pairs that have a neighbour that is not anchored. */
static void number_anchors(encoder *encoders) {
    add_anchor(encoders, SD_OLD, encoders[SD_OLD].lts->initial);
    for (int side = 0; side < SD_SIDES; side++) {
        const sd_lts *lts = encoders[side].lts;
        const uint32_t *anchors = encoders[side].anchors;
        for (uint32_t source = 0; source < lts->state_count; source++)
            for (SD_EACH_EDGE(e, lts, source)) {
                uint32_t target = lts->edges[e].target;
                if ((anchors[source] == SD_NONE) != (anchors[target] == SD_NONE))
                    add_anchor(encoders, side, anchors[source] == SD_NONE ? target : source);
            }
    }
}

/* The queue shows which states come next, so the three cache misses of each can be started early. */
__attribute__((always_inline)) static inline void prefetch(const encoder *e, uint32_t node) {
    const uint32_t *queue = e->graph->state + node;
    if (e->graph->node_count - node <= 3 * AHEAD)
        return;
    __builtin_prefetch(&e->lts->first_edge[queue[3 * AHEAD]]);
    __builtin_prefetch(&e->lts->edges[e->lts->first_edge[queue[2 * AHEAD]]]);
    for (SD_EACH_EDGE(i, e->lts, queue[AHEAD]))
        __builtin_prefetch(&e->node[e->lts->edges[i].target]);
}

/* Numbers the other states breadth first, and collects the transitions. Those between anchors are left out. */
static void number_the_rest(encoder *e) {
    const sd_lts *lts = e->lts;
    uint32_t anchor_count = e->graph->node_count, link_count = 0, unreached = 0;
    for (uint32_t node = 0;; node++) {
        for (; node == e->graph->node_count; unreached++) {
            if (unreached == lts->state_count)
                return;
            if (e->anchors[unreached] == SD_NONE)
                node_for(e, unreached);
        }
        prefetch(e, node);
        for (SD_EACH_EDGE(i, lts, e->graph->state[node]))
            if (node >= anchor_count || e->anchors[lts->edges[i].target] == SD_NONE)
                e->links[link_count++] = (link){lts->edges[i].label, node_for(e, lts->edges[i].target)};
        e->first_link[node + 1] = link_count;
    }
}

static sd_status make_arcs(encoder *e) {
    sd_graph *graph = e->graph;
    uint32_t *next;
    uint64_t count = 0;
    SD_TRY(SD_NEW(&e->result, graph->first_arc, (size_t)graph->node_count + 2));
    next = graph->first_arc + 1;
    for (uint32_t node = 0; node < graph->node_count; node++)
        for (const link *l = e->links + e->first_link[node]; l < e->links + e->first_link[node + 1]; l++) {
            next[node + 1] += e->translations[l->label].count;
            next[l->target + 1] += l->target == node ? 0 : e->translations[l->label].count;
            count += 2 * e->translations[l->label].count;
        }
    if (count > UINT32_MAX)
        return SD_NO_MEMORY;
    for (uint32_t node = 0; node < graph->node_count; node++)
        next[node + 1] += next[node];
    SD_TRY(SD_NEW(&e->result, graph->arcs, count));
    for (uint32_t node = 0; node < graph->node_count; node++)
        for (const link *l = e->links + e->first_link[node]; l < e->links + e->first_link[node + 1]; l++)
            for (uint32_t i = 0; i < e->translations[l->label].count; i++) {
                uint32_t key = e->translations[l->label].key[i];
                graph->arcs[next[node]++] = sd_arc_of(l->target == node ? key | SD_ARC_LOOP : key, l->target);
                if (l->target != node)
                    graph->arcs[next[l->target]++] = sd_arc_of(key | SD_ARC_IN, node);
            }
    for (uint32_t node = 0; node < graph->node_count; node++)
        sd_arcs_sort(graph->arcs + graph->first_arc[node], sd_arcs_count(sd_arcs_at(graph, node)));
    return SD_OK;
}

static sd_status encode_side(void *context, uint32_t side, uint32_t thread) {
    (void)thread;
    encoder e = ((encoder *)context)[side];
    sd_graph graph = *e.graph; /* copied, so that the two threads write to no common cache line */
    sd_graph *out = e.graph;
    e.graph = &graph;
    number_the_rest(&e);
    graph.anchored_edges = e.lts->edge_count - e.first_link[graph.node_count];
    sd_status status = make_arcs(&e);
    ((encoder *)context)[side].result = e.result;
    *out = graph;
    return status;
}

sd_status sd_encode(sd_arena *arena, const sd_match_problem *problem, uint32_t *const anchors[SD_SIDES],
                    sd_graphs *out) {
    SD_SCRATCH(scratch);
    if (problem->code_count > MAX_NAMES || problem->event_count > MAX_NAMES)
        return SD_NO_MEMORY;
    *out = (sd_graphs){.problem = problem};
    encoder encoders[SD_SIDES];
    for (int side = 0; side < SD_SIDES; side++) {
        encoder *e = &encoders[side];
        *e = (encoder){.lts = problem->lts[side], .anchors = anchors[side], .graph = &out->side[side]};
        SD_TRY(SD_NEW(arena, e->graph->state, e->lts->state_count));
        SD_TRY(sd_new_nones(&scratch, e->lts->state_count, &e->node));
        SD_TRY(SD_NEW(&scratch, e->links, e->lts->edge_count));
        SD_TRY(SD_NEW(&scratch, e->first_link, (size_t)e->lts->state_count + 1));
    }
    SD_TRY(translate_labels(&scratch, problem, encoders));
    number_anchors(encoders);
    out->anchor_count = out->side[SD_OLD].node_count;
    assert(out->anchor_count == out->side[SD_NEW].node_count);
    uint32_t threads = problem->lts[SD_OLD]->edge_count < PARALLEL_EDGES ? 1 : problem->threads;
    sd_status status = sd_parallel(threads, SD_SIDES, encode_side, encoders);
    for (int side = 0; side < SD_SIDES; side++)
        sd_arena_adopt(arena, &encoders[side].result);
    return status;
}
