#include "lts/trace.h"

static sd_status describe_step(sd_arena *arena, const sd_lts *lts, uint32_t from, uint32_t e, sd_step *out) {
    sd_edge edge = lts->edges[e];
    SD_VEC(sd_assignment) changes = {0};
    for (uint32_t a = 0; a < lts->attribute_count; a++) {
        const sd_attribute *attribute = &lts->attributes[a];
        if (sd_cell(attribute, from) != sd_cell(attribute, edge.target))
            SD_TRY(SD_PUSH(arena, changes,
                           (sd_assignment){attribute->name, attribute->kind, *sd_value_at(attribute, edge.target)}));
    }
    sd_origin origin = edge.origin == SD_NONE ? (sd_origin){0} : lts->origins[edge.origin];
    *out = (sd_step){.label = lts->labels[edge.label],
                     .state = edge.target,
                     .rule = origin.rule,
                     .span = sd_lts_span(lts, e),
                     .changes = changes.at,
                     .change_count = (uint32_t)changes.count,
                     .location_count = origin.location_count,
                     .locations = origin.locations};
    return SD_OK;
}

sd_status sd_trace_along(sd_arena *arena, const sd_lts *lts, const uint32_t *edges, uint32_t count, sd_trace *out) {
    sd_step *steps;
    SD_TRY(SD_NEW(arena, steps, count));
    for (uint32_t i = 0; i < count; i++)
        SD_TRY(describe_step(arena, lts, i ? steps[i - 1].state : lts->initial, edges[i], &steps[i]));
    *out = (sd_trace){steps, count, SD_NONE};
    return SD_OK;
}

sd_status sd_tree_path(sd_arena *arena, const sd_lts *lts, const sd_tree *tree, uint32_t state, sd_ids *edges) {
    edges->count = 0;
    SD_TRY(SD_RESERVE(arena, *edges, tree->depth[state]));
    edges->count = tree->depth[state];
    for (size_t i = edges->count; i-- > 0; state = sd_lts_source(lts, edges->at[i]))
        edges->at[i] = tree->arrival[state];
    return SD_OK;
}
