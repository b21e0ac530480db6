#include "compare/behaviour/weak.h"

#include "compare/behaviour/subsets.h"

static sd_status add_weak_arrows(sd_arena *arena, sd_subsets *subsets, uint32_t state, sd_arrows *arrows) {
    SD_SCRATCH(scratch);
    sd_arrows actions = {0};
    sd_arrow buffer;
    uint32_t near, set;
    SD_TRY(sd_subsets_closure(subsets, state, &near));
    SD_TRY(SD_PUSH(&scratch, actions, SD_ACTION_TAU));
    for (SD_EACH_ARROW(member, sd_subsets_members(subsets, near, &buffer)))
        for (SD_EACH_ARROW(arrow, sd_arrows_from(subsets->graph, (uint32_t)*member.at)))
            SD_TRY(SD_PUSH(&scratch, actions, sd_arrow_action(*arrow.at)));
    actions.count = sd_arrows_normalise(actions.at, actions.count);
    for (size_t i = 0; i < actions.count; i++) {
        uint32_t action = (uint32_t)actions.at[i];
        set = near;
        if (action != SD_ACTION_TAU)
            SD_TRY(sd_subsets_after(subsets, near, action, &set));
        for (SD_EACH_ARROW(member, sd_subsets_members(subsets, set, &buffer)))
            SD_TRY(SD_PUSH(arena, *arrows, sd_arrow_of(action, (uint32_t)*member.at)));
    }
    return SD_OK;
}

/* Leaves out->arrows NULL if they would not fit. */
static sd_status saturate(sd_arena *arena, const sd_automaton *graph, uint64_t bytes, sd_automaton *out) {
    SD_SCRATCH(scratch);
    sd_subsets subsets;
    sd_arrows arrows = {0};
    *out = *graph;
    out->arrows = NULL;
    SD_TRY(sd_subsets_start(&scratch, graph, &subsets));
    SD_TRY(SD_NEW(arena, out->first, (size_t)graph->state_count + 1));
    for (uint32_t s = 0; s < graph->state_count; s++) {
        SD_TRY(add_weak_arrows(arena, &subsets, s, &arrows));
        /* Refining takes as much again, and so does the minimal graph. */
        if (arrows.count >= SD_NONE || subsets.cost.bytes + 3 * arrows.count * sizeof(sd_arrow) > bytes)
            return SD_OK;
        out->first[s + 1] = (uint32_t)arrows.count;
    }
    out->arrows = arrows.at;
    return SD_OK;
}

sd_status sd_minimise_weak(sd_arena *arena, const sd_behaviour *b, uint64_t bytes, sd_minimal *out) {
    SD_SCRATCH(scratch);
    sd_automaton saturated;
    uint32_t *class_of;
    *out = (sd_minimal){0};
    SD_TRY(saturate(&scratch, &b->reduced.graph, bytes, &saturated));
    if (!saturated.arrows)
        return SD_OK;
    SD_TRY(sd_minimise_strong(arena, &saturated, out));
    SD_TRY(SD_NEW(arena, class_of, b->graph.state_count));
    for (uint32_t s = 0; s < b->graph.state_count; s++)
        class_of[s] = out->classes.of[b->reduced.classes.of[s]];
    out->classes.of = class_of;
    return SD_OK;
}
