#include "compare/behaviour/weak.h"

#include "base/ids.h"

#include <assert.h>

static sd_status add_weak_arcs(sd_arena *arena, sd_subsets *subsets, uint32_t state, sd_arc_list *arcs) {
    SD_SCRATCH(scratch);
    sd_ids actions = {0};
    uint32_t near, set;
    SD_TRY(sd_subsets_closure(subsets, state, &near));
    SD_TRY(SD_PUSH(&scratch, actions, SD_ACTION_TAU));
    for (SD_EACH_MEMBER(member, subsets, near))
        for (SD_EACH_ARC(arc, sd_automaton_arcs(subsets->graph, *member)))
            SD_TRY(SD_PUSH(&scratch, actions, sd_arc_key(*arc)));
    sd_ids_sort_distinct(&actions);
    for (size_t i = 0; i < actions.count; i++) {
        uint32_t action = actions.at[i];
        set = near;
        if (action != SD_ACTION_TAU)
            SD_TRY(sd_subsets_after(subsets, near, action, &set));
        for (SD_EACH_MEMBER(member, subsets, set))
            SD_TRY(SD_PUSH(arena, *arcs, sd_arc_of(action, *member)));
    }
    return SD_OK;
}

/* Leaves out->arcs NULL if they would not fit. */
static sd_status saturate(sd_arena *arena, const sd_automaton *graph, uint64_t bytes, sd_automaton *out) {
    SD_SCRATCH(scratch);
    sd_subsets subsets;
    sd_arc_list arcs = {0};
    *out = *graph;
    out->arcs = NULL;
    SD_TRY(sd_automaton_subsets(&scratch, graph, &subsets));
    SD_TRY(SD_NEW(arena, out->first, (size_t)graph->state_count + 1));
    for (uint32_t s = 0; s < graph->state_count; s++) {
        SD_TRY(add_weak_arcs(arena, &subsets, s, &arcs));
        /* The arcs count three times: for this graph, for partition refinement, and for the minimal graph. */
        if (arcs.count >= SD_NONE || subsets.cost.bytes + 3 * arcs.count * sizeof(sd_arc) > bytes)
            return SD_OK;
        out->first[s + 1] = (uint32_t)arcs.count;
    }
    out->arcs = arcs.at;
    return SD_OK;
}

sd_status sd_minimise_weak(sd_arena *arena, const sd_behaviour *b, uint64_t bytes, sd_minimal *out) {
    assert(b->reduced.graph.arcs);
    SD_SCRATCH(scratch);
    sd_automaton saturated;
    uint32_t *class_of;
    *out = (sd_minimal){0};
    SD_TRY(saturate(&scratch, &b->reduced.graph, bytes, &saturated));
    if (!saturated.arcs)
        return SD_OK;
    SD_TRY(sd_minimise_strong(arena, &saturated, out));
    SD_TRY(SD_NEW(arena, class_of, b->graph.state_count));
    for (uint32_t s = 0; s < b->graph.state_count; s++)
        class_of[s] = out->classes.of[b->reduced.classes.of[s]];
    out->classes.of = class_of;
    return SD_OK;
}
