#include "check/behaviour/graph.h"

#include <stdlib.h>
#include <string.h>

enum { FEW_ARCS = 32 };

static int compare_arcs(const void *a, const void *b) {
    return (*(const sd_arc *)a > *(const sd_arc *)b) - (*(const sd_arc *)a < *(const sd_arc *)b);
}

static void sort_few(sd_arc *arcs, size_t count) {
    for (size_t i = 1; i < count; i++) {
        sd_arc arc = arcs[i];
        size_t j = i;
        for (; j > 0 && arcs[j - 1] > arc; j--)
            arcs[j] = arcs[j - 1];
        arcs[j] = arc;
    }
}

size_t sd_arcs_normalise(sd_arc *arcs, size_t count) {
    if (count > FEW_ARCS)
        qsort(arcs, count, sizeof *arcs, compare_arcs);
    else
        sort_few(arcs, count);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (!kept || arcs[kept - 1] != arcs[i])
            arcs[kept++] = arcs[i];
    return kept;
}

const sd_arc *sd_arcs_seek(const sd_arc *begin, const sd_arc *end, sd_arc arc) {
    while (begin < end && *begin < arc) {
        const sd_arc *middle = begin + (end - begin) / 2;
        if (*middle < arc)
            begin = middle + 1;
        else
            end = middle;
    }
    return begin;
}

bool sd_arcs_within(const sd_arc *part, size_t part_count, const sd_arc *whole, size_t whole_count) {
    const sd_arc *end = whole + whole_count;
    for (size_t i = 0; i < part_count; i++, whole++) {
        whole = sd_arcs_seek(whole, end, part[i]);
        if (whole == end || *whole != part[i])
            return false;
    }
    return true;
}

sd_arc_range sd_graph_arcs_between(const sd_graph *graph, uint32_t state, uint32_t from, uint32_t to) {
    sd_arc_range range = sd_graph_arcs(graph, state);
    range.at = sd_arcs_seek(range.at, range.end, sd_arc_of(from, 0));
    range.end = sd_arcs_seek(range.at, range.end, sd_arc_of(to, 0));
    return range;
}

void sd_ids_reverse(sd_ids *ids) {
    for (size_t i = 0, j = ids->count; i + 1 < j; i++, j--) {
        uint32_t id = ids->at[i];
        ids->at[i] = ids->at[j - 1];
        ids->at[j - 1] = id;
    }
}

sd_status sd_graph_quotient(sd_arena *arena, const sd_graph *graph, sd_classes classes, bool silent, sd_graph *out) {
    SD_SCRATCH(scratch);
    uint32_t *start, *end;
    *out = (sd_graph){.state_count = classes.count,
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
        for (SD_EACH_ARC(arc, sd_graph_arcs(graph, s))) {
            sd_arc lifted = sd_arc_of(sd_arc_action(*arc.at), classes.of[sd_arc_target(*arc.at)]);
            if (!silent || lifted != sd_arc_of(SD_ACTION_TAU, classes.of[s]))
                out->arcs[end[classes.of[s]]++] = lifted;
        }
    }
    for (uint32_t c = 0; c < classes.count; c++) {
        size_t count = sd_arcs_normalise(out->arcs + start[c], end[c] - start[c]);
        memmove(out->arcs + out->first[c], out->arcs + start[c], count * sizeof *out->arcs);
        out->first[c + 1] = out->first[c] + (uint32_t)count;
    }
    return SD_OK;
}

/* Tarjan's algorithm, which finishes components in the order that is promised. igraph promises none, and its copy of
 * the graph would be several times the size of this one. */
typedef struct {
    uint32_t state, next_arc, number;
} frame;

sd_status sd_graph_tau_cycles(sd_arena *arena, const sd_graph *graph, sd_classes *out) {
    SD_SCRATCH(scratch);
    uint32_t *low, *waiting, waiting_count = 0, visited = 0;
    frame *path;
    out->count = 0;
    SD_TRY(sd_new_nones(arena, graph->state_count, &out->of));
    SD_TRY(SD_NEW(&scratch, low, graph->state_count));
    SD_TRY(SD_NEW(&scratch, waiting, graph->state_count));
    SD_TRY(SD_NEW(&scratch, path, graph->state_count));
    for (uint32_t root = 0; root < graph->state_count; root++) {
        uint32_t depth = 0, entering = low[root] ? SD_NONE : root;
        while (depth || entering != SD_NONE) {
            if (entering != SD_NONE) {
                low[entering] = ++visited;
                waiting[waiting_count++] = entering;
                path[depth++] = (frame){entering, graph->first[entering], visited};
                entering = SD_NONE;
            }
            frame *top = &path[depth - 1];
            uint32_t s = top->state;
            if (top->next_arc < graph->first[s + 1] && sd_arc_action(graph->arcs[top->next_arc]) == SD_ACTION_TAU) {
                uint32_t t = sd_arc_target(graph->arcs[top->next_arc]);
                if (!low[t]) {
                    entering = t; /* the arc is looked at again on the way back */
                    continue;
                }
                if (out->of[t] == SD_NONE)
                    low[s] = SD_MIN(low[s], low[t]);
                top->next_arc++;
                continue;
            }
            depth--;
            if (low[s] != top->number)
                continue;
            while (out->of[s] == SD_NONE)
                out->of[waiting[--waiting_count]] = out->count;
            out->count++;
        }
    }
    return SD_OK;
}
