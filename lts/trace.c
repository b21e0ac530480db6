#include "lts/trace.h"

#include "base/text.h"

#include <stdio.h>

enum { LONGEST_FILE_NAME = 40 };

sd_step sd_step_of(const char *label, const sd_origin *origin, const sd_syntax *syntax) {
    sd_span span = origin->count ? syntax->constructs[origin->constructs[0]].span : (sd_span){0};
    return (sd_step){.label = label,
                     .state = SD_NONE,
                     .rule = origin->rule,
                     .span = span,
                     .location_count = origin->location_count,
                     .locations = origin->locations,
                     .actor = origin->actor,
                     .statement = origin->statement,
                     .partner = origin->partner,
                     .output = origin->output,
                     .failure = origin->failure,
                     .is_included = span.source && span.source != syntax->sources[0]};
}

sd_status sd_step_add_change(sd_arena *arena, sd_step *step, sd_assignments *changes, sd_assignment change) {
    if (step->actor && change.kind == SD_DATA && !change.value.text)
        return SD_OK;
    SD_TRY(SD_PUSH(arena, *changes, change));
    step->changes = changes->at;
    step->change_count = (uint32_t)changes->count;
    return SD_OK;
}

sd_step_place sd_place_of(const sd_step *step) {
    sd_step_place place = {""};
    if (step->is_included)
        snprintf(place.text, sizeof place.text, "%.*s:%u", LONGEST_FILE_NAME + 3,
                 sd_clip(sd_base_name(step->span.source->name), LONGEST_FILE_NAME).text, step->span.line);
    else if (step->span.source)
        snprintf(place.text, sizeof place.text, "line %u", step->span.line);
    return place;
}

static sd_status describe_step(sd_arena *arena, const sd_lts *lts, uint32_t from, uint32_t e, sd_step *out) {
    sd_edge edge = lts->edges[e];
    sd_assignments changes = {0};
    *out = sd_step_of(lts->labels[edge.label], edge.origin == SD_NONE ? &(sd_origin){0} : &lts->origins[edge.origin],
                      lts->syntax);
    out->state = edge.target;
    for (const sd_attribute *a = lts->attributes; a < lts->attributes + lts->attribute_count; a++)
        if (sd_cell(a, from) != sd_cell(a, edge.target))
            SD_TRY(sd_step_add_change(
                arena, out, &changes,
                (sd_assignment){a->name, a->kind, *sd_value_at(a, edge.target), !sd_value_at(a, from)->text}));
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
