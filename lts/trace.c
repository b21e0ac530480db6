#include "lts/trace.h"

#include "base/text.h"
#include "lts/parts.h"

#include <stdio.h>

enum { LONGEST_FILE_NAME = 40 };

sd_step sd_step_of(const char *label, const sd_origin *origin, const sd_syntax *syntax) {
    static const sd_origin empty;
    return (sd_step){.label = label, .origin = origin ? origin : &empty, .syntax = syntax, .state = SD_NONE};
}

static bool is_listed(const sd_step *step, const sd_assignment *change) {
    return !step->origin->actor || change->kind != SD_DATA || change->value->text;
}

sd_status sd_step_set_changes(sd_arena *arena, sd_step *step, const sd_assignments *changes) {
    sd_assignment *kept = NULL;
    if (changes->count)
        SD_TRY(SD_NEW(arena, kept, changes->count));
    step->changes = kept;
    step->change_count = 0;
    for (size_t c = 0; c < changes->count; c++)
        if (is_listed(step, &changes->at[c]))
            kept[step->change_count++] = changes->at[c];
    return SD_OK;
}

bool sd_is_implied(const sd_step *step, const sd_assignment *change) {
    for (const sd_assignment *c = step->changes; !change->value->text && c < step->changes + step->change_count; c++)
        if (c->kind == SD_DATA && !c->value->has_parts && sd_names_part_of(change->name, c->name))
            return true;
    return change->value->has_parts;
}

sd_span sd_step_span(const sd_step *step) {
    return step->origin->count ? step->syntax->constructs[step->origin->constructs[0]].span : (sd_span){0};
}

sd_step_place sd_place_of(const sd_step *step) {
    sd_step_place place = {""};
    sd_span span = sd_step_span(step);
    if (span.source && span.source != step->syntax->sources[0])
        snprintf(place.text, sizeof place.text, "%.*s:%u", LONGEST_FILE_NAME + 3,
                 sd_clip(sd_base_name(span.source->name), LONGEST_FILE_NAME).text, span.line);
    else if (span.source)
        snprintf(place.text, sizeof place.text, "line %u", span.line);
    return place;
}

sd_status sd_trace_along(sd_arena *arena, const sd_lts *lts, const uint32_t *edges, uint32_t count, sd_trace *out) {
    sd_assignments changes = {0}; /* of all steps, since a block for each would take three times the memory */
    sd_step *steps;
    SD_TRY(SD_NEW(arena, steps, count));
    for (uint32_t i = 0, from = lts->initial; i < count; from = steps[i++].state) {
        sd_edge edge = lts->edges[edges[i]];
        steps[i] = sd_step_of(lts->labels[edge.label], edge.origin == SD_NONE ? NULL : &lts->origins[edge.origin],
                              lts->syntax);
        steps[i].state = edge.target;
        for (const sd_attribute *a = lts->attributes; a < lts->attributes + lts->attribute_count; a++) {
            if (sd_cell(a, from) == sd_cell(a, edge.target))
                continue;
            sd_assignment change = {a->name, sd_value_at(a, edge.target), a->kind, !sd_value_at(a, from)->text};
            if (is_listed(&steps[i], &change)) {
                SD_TRY(SD_PUSH(arena, changes, change));
                steps[i].change_count++;
            }
        }
    }
    SD_TRIM(arena, changes);
    for (uint32_t i = 0; i < count && changes.count; changes.at += steps[i++].change_count)
        steps[i].changes = changes.at;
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
