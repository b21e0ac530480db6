#include "compare/behaviour/automaton.h"

#include <stdlib.h>
#include <string.h>

enum { FEW_ARROWS = 32 };

static int compare_arrows(const void *a, const void *b) {
    return (*(const sd_arrow *)a > *(const sd_arrow *)b) - (*(const sd_arrow *)a < *(const sd_arrow *)b);
}

void sd_arrows_sort(sd_arrow *arrows, size_t count) {
    if (count > FEW_ARROWS) {
        qsort(arrows, count, sizeof *arrows, compare_arrows);
        return;
    }
    for (size_t i = 1; i < count; i++) {
        sd_arrow arrow = arrows[i];
        size_t j = i;
        for (; j > 0 && arrows[j - 1] > arrow; j--)
            arrows[j] = arrows[j - 1];
        arrows[j] = arrow;
    }
}

size_t sd_arrows_normalise(sd_arrow *arrows, size_t count) {
    sd_arrows_sort(arrows, count);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (!kept || arrows[kept - 1] != arrows[i])
            arrows[kept++] = arrows[i];
    return kept;
}

const sd_arrow *sd_arrows_seek(const sd_arrow *begin, const sd_arrow *end, sd_arrow arrow) {
    while (begin < end && *begin < arrow) {
        const sd_arrow *middle = begin + (end - begin) / 2;
        if (*middle < arrow)
            begin = middle + 1;
        else
            end = middle;
    }
    return begin;
}

bool sd_arrows_within(const sd_arrow *part, size_t part_count, const sd_arrow *whole, size_t whole_count) {
    const sd_arrow *end = whole + whole_count;
    for (size_t i = 0; i < part_count; i++, whole++) {
        whole = sd_arrows_seek(whole, end, part[i]);
        if (whole == end || *whole != part[i])
            return false;
    }
    return true;
}

sd_arrow_range sd_arrows_between(const sd_automaton *graph, uint32_t state, uint32_t from, uint32_t to) {
    sd_arrow_range range = sd_arrows_from(graph, state);
    range.at = sd_arrows_seek(range.at, range.end, sd_arrow_of(from, 0));
    range.end = sd_arrows_seek(range.at, range.end, sd_arrow_of(to, 0));
    return range;
}

void sd_ids_reverse(sd_ids *ids) {
    for (size_t i = 0, j = ids->count; i + 1 < j; i++, j--) {
        uint32_t id = ids->at[i];
        ids->at[i] = ids->at[j - 1];
        ids->at[j - 1] = id;
    }
}

sd_status sd_automaton_quotient(sd_arena *arena, const sd_automaton *graph, sd_classes classes, bool silent,
                                sd_automaton *out) {
    SD_SCRATCH(scratch);
    uint32_t *start, *end;
    *out = (sd_automaton){.state_count = classes.count,
                          .root = {classes.of[graph->root[SD_OLD]], classes.of[graph->root[SD_NEW]]},
                          .first_visible = graph->first_visible};
    SD_TRY(SD_NEW(arena, out->first, (size_t)classes.count + 1));
    SD_TRY(SD_NEW(arena, out->arrows, graph->first[graph->state_count]));
    SD_TRY(SD_NEW(&scratch, start, (size_t)classes.count + 1));
    SD_TRY(SD_NEW(&scratch, end, classes.count));
    for (uint32_t s = 0; s < graph->state_count; s++)
        start[classes.of[s] + 1] += graph->first[s + 1] - graph->first[s];
    for (uint32_t c = 0; c < classes.count; c++) {
        end[c] = start[c];
        start[c + 1] += start[c];
    }
    for (uint32_t s = 0; s < graph->state_count; s++) {
        for (SD_EACH_ARROW(arrow, sd_arrows_from(graph, s))) {
            sd_arrow lifted = sd_arrow_of(sd_arrow_action(*arrow.at), classes.of[sd_arrow_target(*arrow.at)]);
            if (!silent || lifted != sd_arrow_of(SD_ACTION_TAU, classes.of[s]))
                out->arrows[end[classes.of[s]]++] = lifted;
        }
    }
    for (uint32_t c = 0; c < classes.count; c++) {
        size_t count = sd_arrows_normalise(out->arrows + start[c], end[c] - start[c]);
        memmove(out->arrows + out->first[c], out->arrows + start[c], count * sizeof *out->arrows);
        out->first[c + 1] = out->first[c] + (uint32_t)count;
    }
    return SD_OK;
}

static uint32_t next_tau_target(const void *graph, uint32_t state, uint32_t *cursor) {
    sd_arrow_range arrows = sd_arrows_from(graph, state);
    const sd_arrow *arrow = arrows.at + (*cursor)++;
    return arrow < arrows.end && sd_arrow_action(*arrow) == SD_ACTION_TAU ? sd_arrow_target(*arrow) : SD_NONE;
}

sd_status sd_automaton_tau_cycles(sd_arena *arena, const sd_automaton *graph, sd_classes *out) {
    return sd_scc(arena, graph, graph->state_count, next_tau_target, out);
}
