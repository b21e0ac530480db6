#include "lts/stats.h"

#include "lts/scc.h"

/* Counting diamonds may take this many steps, and so many more for each transition. */
enum { DIAMOND_STEPS = 100000000, DIAMOND_STEPS_PER_EDGE = 256 };

static sd_status count_in_histogram(sd_arena *arena, sd_ids *counts, uint32_t value) {
    while (counts->count <= value)
        SD_TRY(SD_PUSH(arena, *counts, 0));
    counts->at[value]++;
    return SD_OK;
}

static sd_status count_degrees(sd_arena *arena, const sd_lts *lts, sd_stats *out) {
    SD_SCRATCH(scratch);
    uint32_t *in_degree, expanded = 0;
    SD_TRY(SD_NEW(&scratch, in_degree, lts->state_count));
    for (uint32_t e = 0; e < lts->edge_count; e++)
        in_degree[lts->edges[e].target]++;
    for (uint32_t s = 0; s < lts->state_count; s++) {
        out->max_in_degree = SD_MAX(out->max_in_degree, in_degree[s]);
        if (lts->flags[s] & SD_STATE_OPEN)
            continue;
        expanded++;
        SD_TRY(count_in_histogram(arena, &out->degrees, sd_lts_degree(lts, s)));
    }
    out->mean_degree = expanded ? (double)lts->edge_count / expanded : 0;
    return SD_OK;
}

static sd_status count_levels(sd_arena *arena, const sd_lts *lts, sd_stats *out) {
    SD_SCRATCH(scratch);
    sd_tree tree;
    SD_TRY(sd_lts_tree(&scratch, lts, &tree));
    for (uint32_t s = 0; s < lts->state_count; s++) {
        uint32_t from = tree.depth[s];
        if (from == SD_NONE) {
            out->unreachable++;
            continue;
        }
        SD_TRY(count_in_histogram(arena, &out->levels, from));
        out->widest_level = SD_MAX(out->widest_level, out->levels.at[from]);
        for (SD_EACH_EDGE(e, lts, s)) {
            uint32_t to = tree.depth[lts->edges[e].target];
            out->level_edges += to == from;
            out->back_edges += to < from;
            if (to < from)
                out->longest_back_edge = SD_MAX(out->longest_back_edge, from - to);
        }
    }
    return SD_OK;
}

/* ---- Strongly connected components ---- */

static uint32_t next_target(const void *graph, uint32_t state, uint32_t *cursor) {
    const sd_lts *lts = graph;
    return *cursor < sd_lts_degree(lts, state) ? lts->edges[lts->first_edge[state] + (*cursor)++].target : SD_NONE;
}

static sd_status count_components(const sd_lts *lts, sd_stats *out) {
    SD_SCRATCH(scratch);
    sd_classes components;
    struct {
        uint32_t size;
        bool has_cycle, has_exit;
    } * facts;
    SD_TRY(sd_scc(&scratch, lts, lts->state_count, next_target, &components));
    out->sccs = components.count;
    SD_TRY(SD_NEW(&scratch, facts, out->sccs));
    for (uint32_t s = 0; s < lts->state_count; s++) {
        uint32_t own = components.of[s];
        facts[own].size++;
        facts[own].has_exit |= (lts->flags[s] & SD_STATE_OPEN) != 0;
        for (SD_EACH_EDGE(e, lts, s))
            *(components.of[lts->edges[e].target] == own ? &facts[own].has_cycle : &facts[own].has_exit) = true;
    }
    for (uint32_t c = 0; c < out->sccs; c++) {
        out->largest_scc = SD_MAX(out->largest_scc, facts[c].size);
        out->trivial_sccs += !facts[c].has_cycle;
        out->terminal_sccs += !facts[c].has_exit;
    }
    return SD_OK;
}

/* ---- Diamonds ---- */

/* The first of a state's edges whose label is not below `label`. */
static uint32_t first_with(const sd_lts *lts, uint32_t state, uint32_t label) {
    uint32_t low = lts->first_edge[state];
    for (uint32_t high = lts->first_edge[state + 1]; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (lts->edges[middle].label < label)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool has_label(const sd_lts *lts, uint32_t state, uint32_t edge, uint32_t label) {
    return edge < lts->first_edge[state + 1] && lts->edges[edge].label == label;
}

static bool commute(const sd_lts *lts, sd_edge a, sd_edge b, int64_t *steps) {
    uint32_t first_after_b = first_with(lts, b.target, a.label);
    for (uint32_t e = first_with(lts, a.target, b.label); has_label(lts, a.target, e, b.label) && --*steps > 0; e++)
        for (uint32_t f = first_after_b; has_label(lts, b.target, f, a.label); f++, --*steps)
            if (lts->edges[e].target == lts->edges[f].target)
                return true;
    return false;
}

static void count_diamonds(const sd_lts *lts, sd_stats *out) {
    int64_t steps = DIAMOND_STEPS + DIAMOND_STEPS_PER_EDGE * (int64_t)lts->edge_count;
    for (uint32_t s = 0; s < lts->state_count; s++)
        for (SD_EACH_EDGE(e, lts, s))
            for (uint32_t f = lts->first_edge[s]; f < e && --steps > 0; f++) {
                sd_edge a = lts->edges[e], b = lts->edges[f];
                if (a.target == b.target || a.target == s || b.target == s)
                    continue;
                out->forks++;
                out->diamonds += commute(lts, a, b, &steps);
            }
    out->diamonds_known = steps > 0;
}

sd_status sd_stats_of(sd_arena *arena, const sd_lts *lts, sd_stats *out) {
    *out = (sd_stats){0};
    SD_TRY(sd_lts_size(lts, &out->size));
    SD_TRY(count_degrees(arena, lts, out));
    SD_TRY(count_levels(arena, lts, out));
    count_diamonds(lts, out);
    return count_components(lts, out);
}
