#include "compare/behaviour/alongside.h"

#include "compare/behaviour/behaviour.h"

enum { MOST_SEARCHED = 64 }; /* states, for each label */

/* The other side's edge that is matched with a step, or SD_NONE. */
static uint32_t partner_of(const sd_diff *diff, uint32_t side, uint32_t source, const sd_step *step) {
    const sd_lts *lts = diff->lts[side];
    for (SD_EACH_EDGE(e, lts, source)) {
        sd_edge edge = lts->edges[e];
        if (edge.target == step->state && strcmp(diff->labels[side][edge.label], step->label) == 0 &&
            (edge.origin == SD_NONE || &lts->origins[edge.origin] == step->origin))
            return diff->edges[side].partner[e];
    }
    return SD_NONE;
}

static bool has_label(const sd_lts *lts, uint32_t edge, const char *label) {
    return strcmp(lts->labels[lts->edges[edge].label], label) == 0;
}

/* An edge of a state with the label: `wanted` if that is one. Or SD_NONE. */
static uint32_t edge_with(const sd_lts *lts, uint32_t state, const char *label, uint32_t wanted) {
    uint32_t found = SD_NONE;
    for (SD_EACH_EDGE(e, lts, state))
        if (has_label(lts, e, label) && (found == SD_NONE || e == wanted))
            found = e;
    return found;
}

/* Appends a few internal steps and then one with the label; or nothing, if none is near. */
static sd_status take_label(sd_arena *arena, const sd_lts *lts, uint32_t from, const char *label, uint32_t wanted,
                            sd_ids *edges) {
    struct {
        uint32_t state, parent, edge;
    } queue[MOST_SEARCHED] = {{from, SD_NONE, SD_NONE}};
    for (uint32_t next = 0, count = 1; next < count; next++) {
        uint32_t way[MOST_SEARCHED] = {edge_with(lts, queue[next].state, label, wanted)}, length = 1;
        if (way[0] != SD_NONE) {
            for (uint32_t at = next; at; at = queue[at].parent)
                way[length++] = queue[at].edge;
            while (length)
                SD_TRY(SD_PUSH(arena, *edges, way[--length]));
            return SD_OK;
        }
        for (SD_EACH_EDGE(e, lts, queue[next].state)) {
            uint32_t known = 0;
            while (known < count && queue[known].state != lts->edges[e].target)
                known++;
            if (known == count && count < MOST_SEARCHED && has_label(lts, e, SD_TAU))
                queue[count++] = (typeof(*queue)){lts->edges[e].target, next, e};
        }
    }
    return SD_OK;
}

sd_status sd_run_alongside(sd_arena *arena, const sd_diff *diff, uint32_t side, const sd_trace *path, sd_trace *out) {
    SD_SCRATCH(scratch);
    sd_lts other = sd_renamed_side(diff, !side);
    sd_ids edges = {0};
    for (uint32_t i = 0, source = diff->lts[side]->initial; i < path->count; source = path->steps[i++].state) {
        const char *label = path->steps[i].label;
        size_t taken = edges.count;
        uint32_t at = taken ? other.edges[edges.at[taken - 1]].target : other.initial;
        uint32_t partner = partner_of(diff, side, source, &path->steps[i]);
        bool is_internal = strcmp(label, SD_TAU) == 0;
        if (!is_internal || (partner != SD_NONE && edge_with(&other, at, label, partner) == partner))
            SD_TRY(take_label(&scratch, &other, at, label, partner, &edges));
        if (!is_internal && edges.count == taken)
            break;
    }
    return sd_trace_along(arena, &other, edges.at, (uint32_t)edges.count, out);
}
