/* A layer holds the states that can be reached with the same number of the route's actions, the nearest first. */
#include "compare/behaviour/follow.h"

#include "base/ids.h"
#include "base/text.h"

#include <assert.h>

typedef struct {
    uint32_t state, parent, action, distance;
} node;

typedef struct {
    sd_arena *arena;
    const sd_automaton *graph;
    const sd_action_path *route;
    SD_VEC(node) nodes;
    uint32_t *seen; /* by state: the latest layer that holds it, from 1 */
    uint32_t layer;
    bool met_open;
} layered_search;

static sd_status visit(layered_search *w, node next) {
    if (w->seen[next.state] == w->layer)
        return SD_OK;
    w->seen[next.state] = w->layer;
    w->met_open |= sd_automaton_is_open(w->graph, next.state);
    return w->nodes.count < SD_NONE ? SD_PUSH(w->arena, w->nodes, next) : SD_NO_MEMORY;
}

static sd_status take(layered_search *w, size_t from, uint32_t action) {
    node here = w->nodes.at[from], next = {here.state, (uint32_t)from, action, here.distance + 1};
    if (action == SD_ACTION_IN_CLASS)
        return (w->route->class_of ? w->route->class_of[here.state] : here.state) == w->route->class ? visit(w, next)
                                                                                                     : SD_OK;
    for (SD_EACH_ARC(arc, sd_automaton_arcs_with(w->graph, here.state, action))) {
        next.state = sd_arc_target(*arc);
        SD_TRY(visit(w, next));
    }
    return SD_OK;
}

/* Adds the layer that `action` leads to from the nodes `from` up to `end`. Merging those steps with the layer's own tau
 * steps keeps it in order of distance. */
static sd_status add_layer(layered_search *w, size_t from, size_t end, uint32_t action) {
    for (size_t inner = end;;) {
        bool has_inner = !w->route->strict && inner < w->nodes.count;
        if (from < end && (!has_inner || w->nodes.at[from].distance <= w->nodes.at[inner].distance))
            SD_TRY(take(w, from++, action));
        else if (has_inner)
            SD_TRY(take(w, inner++, SD_ACTION_TAU));
        else
            return SD_OK;
    }
}

static uint32_t edge_of(const sd_behaviour *b, uint32_t side, node from, node to) {
    const sd_lts *lts = &b->side[side];
    uint32_t e = lts->first_edge[from.state - b->offset[side]];
    while (b->action[side][lts->edges[e].label] != to.action || b->offset[side] + lts->edges[e].target != to.state)
        e++;
    assert(e < lts->first_edge[from.state - b->offset[side] + 1]);
    return e;
}

static bool is_step(const sd_automaton *graph, uint32_t action) {
    return action == SD_ACTION_TAU || (action >= graph->first_visible && action != SD_ACTION_IN_CLASS);
}

static sd_status trace_along(sd_arena *arena, const sd_behaviour *b, uint32_t side, sd_ids edges, sd_trace *out) {
    sd_lts plain = sd_renamed_side(b->diff, side);
    SD_TRY(sd_trace_along(arena, &plain, edges.at, (uint32_t)edges.count, out));
    for (size_t i = 0; i < edges.count; i++) {
        uint32_t label = b->side[side].edges[edges.at[i]].label;
        if (label >= plain.label_count)
            SD_TRY(sd_format(arena, &((sd_step *)out->steps)[i].shown, "%s", b->side[side].labels[label]));
    }
    return SD_OK;
}

sd_status sd_follow(sd_arena *arena, const sd_behaviour *behaviour, uint32_t side, const sd_action_path *route,
                    sd_followed *out) {
    SD_SCRATCH(scratch);
    layered_search w = {.arena = &scratch, .graph = &behaviour->graph, .route = route, .layer = 1};
    size_t first = 0, taken = 0;
    SD_TRY(SD_NEW(&scratch, w.seen, w.graph->state_count));
    SD_TRY(visit(&w, (node){w.graph->root[side], SD_NONE, SD_NONE, 0}));
    SD_TRY(add_layer(&w, 0, 0, SD_NONE));
    for (; taken < route->actions.count && route->actions.at[taken] != SD_NONE; taken++) {
        size_t end = w.nodes.count;
        w.layer++;
        SD_TRY(add_layer(&w, first, end, route->actions.at[taken]));
        if (w.nodes.count == end)
            break;
        first = end;
    }
    sd_ids edges = {0};
    for (node at = w.nodes.at[first]; at.parent != SD_NONE; at = w.nodes.at[at.parent])
        if (is_step(w.graph, at.action))
            SD_TRY(SD_PUSH(&scratch, edges, edge_of(behaviour, side, w.nodes.at[at.parent], at)));
    sd_ids_reverse(&edges);
    *out = (sd_followed){.actions = taken, .met_open = w.met_open};
    return trace_along(arena, behaviour, side, edges, &out->trace);
}
