#include "compare/behaviour/automaton.h"

#include <string.h>

sd_status sd_automaton_quotient(sd_arena *arena, const sd_automaton *graph, sd_classes classes, bool silent,
                                sd_automaton *out) {
    SD_SCRATCH(scratch);
    uint32_t *start, *end;
    *out = (sd_automaton){.state_count = classes.count,
                          .root = {classes.of[graph->root[SD_OLD]], classes.of[graph->root[SD_NEW]]},
                          .first_visible = graph->first_visible};
    SD_TRY(SD_NEW(arena, out->first, (size_t)classes.count + 1));
    SD_TRY(SD_NEW(arena, out->arcs, graph->first[graph->state_count]));
    SD_TRY(SD_NEW(&scratch, start, (size_t)classes.count + 1));
    SD_TRY(SD_NEW(&scratch, end, classes.count));
    for (uint32_t s = 0; s < graph->state_count; s++)
        start[classes.of[s] + 1] += graph->first[s + 1] - graph->first[s];
    for (uint32_t c = 0; c < classes.count; c++) {
        end[c] = start[c];
        start[c + 1] += start[c];
    }
    for (uint32_t s = 0; s < graph->state_count; s++) {
        for (SD_EACH_ARC(arc, sd_automaton_arcs(graph, s))) {
            sd_arc lifted = sd_arc_of(sd_arc_key(*arc), classes.of[sd_arc_target(*arc)]);
            if (!silent || lifted != sd_arc_of(SD_ACTION_TAU, classes.of[s]))
                out->arcs[end[classes.of[s]]++] = lifted;
        }
    }
    for (uint32_t c = 0; c < classes.count; c++) {
        size_t count = sd_arcs_sort_distinct(out->arcs + start[c], end[c] - start[c]);
        memmove(out->arcs + out->first[c], out->arcs + start[c], count * sizeof *out->arcs);
        out->first[c + 1] = out->first[c] + (uint32_t)count;
    }
    return SD_OK;
}

static uint32_t next_tau_target(const void *graph, uint32_t state, uint32_t *cursor) {
    sd_arcs arcs = sd_automaton_arcs(graph, state);
    const sd_arc *arc = arcs.begin + (*cursor)++;
    return arc < arcs.end && sd_arc_key(*arc) == SD_ACTION_TAU ? sd_arc_target(*arc) : SD_NONE;
}

sd_status sd_automaton_tau_cycles(sd_arena *arena, const sd_automaton *graph, sd_classes *out) {
    return sd_scc(arena, graph, graph->state_count, next_tau_target, out);
}

static sd_status stored_row(void *graph, uint32_t state, sd_arcs *out) {
    *out = sd_automaton_arcs(graph, state);
    return SD_OK;
}

sd_status sd_automaton_subsets(sd_arena *arena, const sd_automaton *graph, sd_subsets *out) {
    return sd_subsets_start(arena, (void *)graph, stored_row, graph->state_count, out);
}
