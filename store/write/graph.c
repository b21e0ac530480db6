/* The unified graph: a row for each matched pair and for each state or transition that only one side has, in key order.
 */

#include "store/write/writer.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

enum { OPEN = 1, DEADLOCK = 2, FLAGS_A_SIDE = 2, UNREACHABLE_DEPTH = INT32_MAX };

/* A fragment's state nearest to the start; of a lone transition, its source. */
typedef struct {
    uint32_t number, depth;
} entry;

typedef struct {
    sd_writer *writer;
    sd_rows states, transitions;
    sd_tree tree[SD_SIDES];
    uint32_t *parent[SD_SIDES];
    uint8_t *cells[SD_SIDES];
    int64_t first_fragment;
    entry *entries;
} graph;

static uint32_t depth_of(const graph *g, uint32_t side, uint32_t state) {
    return SD_MIN(g->tree[side].depth[state], (uint32_t)UNREACHABLE_DEPTH);
}

static void offer_entry(graph *g, uint32_t fragment, uint32_t number, uint32_t depth) {
    if (depth < g->entries[fragment].depth)
        g->entries[fragment] = (entry){number, depth};
}

static sd_status write_state(graph *g, uint32_t number, sd_error *err) {
    const sd_writer *writer = g->writer;
    const sd_diff *diff = writer->diff;
    uint32_t state[SD_SIDES], first = sd_union_members(&writer->states, number, state), flags = 0;
    sd_datum id[SD_SIDES] = {0}, depth[SD_SIDES] = {0}, parent[SD_SIDES] = {0}, cells[SD_SIDES] = {0};
    for (uint32_t side = first; side < SD_SIDES && state[side] != SD_NONE; side++) {
        const sd_lts *lts = diff->lts[side];
        uint32_t s = state[side];
        bool deadlock = sd_lts_is_deadlock(lts, s) && g->tree[side].depth[s] != SD_NONE;
        flags |= ((lts->flags[s] & SD_STATE_OPEN ? OPEN : 0U) | (deadlock ? DEADLOCK : 0U)) << FLAGS_A_SIDE * side;
        id[side] = lts->state_names ? sd_string(lts->state_names[s]) : sd_reference(lts->first_number, s);
        depth[side] = sd_reference(0, g->tree[side].depth[s]);
        parent[side] = sd_union_id(&writer->states, side, g->parent[side][s]);
        cells[side] = sd_blob(g->cells[side], sd_pack_cells(lts, s, g->cells[side]));
    }
    bool matched = state[SD_OLD] != SD_NONE && state[SD_NEW] != SD_NONE;
    sd_datum percent = matched ? sd_integer(lround(100 * sd_diff_similarity(diff, state[SD_OLD]))) : (sd_datum){0};
    uint32_t fragment = writer->fragments->of_state[first][state[first]];
    offer_entry(g, fragment, number, depth_of(g, first, state[first]));
    return SD_ROW(&g->states, err, sd_integer(writer->states.first + number), sd_integer(writer->id),
                  sd_integer(diff->states[first].change[state[first]]), sd_integer(flags), percent,
                  sd_reference(g->first_fragment, fragment), id[SD_OLD], depth[SD_OLD], parent[SD_OLD], cells[SD_OLD],
                  id[SD_NEW], depth[SD_NEW], parent[SD_NEW], cells[SD_NEW]);
}

static sd_status write_transition(graph *g, uint32_t number, uint32_t first, uint32_t source, uint32_t e,
                                  sd_error *err) {
    sd_writer *writer = g->writer;
    const sd_diff *diff = writer->diff;
    sd_datum label[SD_SIDES] = {0}, rule[SD_SIDES] = {0};
    for (uint32_t side = first, at = e; side < SD_SIDES && at != SD_NONE; at = diff->edges[side++].partner[at]) {
        sd_edge edge = diff->lts[side]->edges[at];
        label[side] = sd_reference(writer->first_label, writer->label_number[side][edge.label]);
        rule[side] = sd_reference(writer->first_rule[side], edge.origin);
    }
    uint32_t fragment = writer->fragments->of_edge[first][e], depth = depth_of(g, first, source);
    if (fragment != SD_NONE && !writer->fragments->fragments.at[fragment].states)
        offer_entry(g, fragment, number, depth);
    int64_t id = ++writer->last_transition;
    return SD_ROW(&g->transitions, err, sd_integer(writer->states.first + number), sd_integer(id),
                  sd_integer(writer->id), sd_union_id(&writer->states, first, diff->lts[first]->edges[e].target),
                  sd_integer(diff->edges[first].change[e]),
                  sd_reference(0, sd_diff_on_frontier(diff, first, source, e) ? depth : SD_NONE),
                  sd_reference(g->first_fragment, fragment), label[SD_OLD], rule[SD_OLD], label[SD_NEW], rule[SD_NEW]);
}

static sd_status write_transitions(graph *g, uint32_t number, sd_error *err) {
    const sd_diff *diff = g->writer->diff;
    uint32_t state[SD_SIDES], first = sd_union_members(&g->writer->states, number, state);
    for (uint32_t side = first; side < SD_SIDES && state[side] != SD_NONE; side++)
        for (SD_EACH_EDGE(e, diff->lts[side], state[side]))
            if (side == SD_OLD || diff->edges[side].partner[e] == SD_NONE)
                SD_TRY(write_transition(g, number, side, state[side], e, err));
    return SD_OK;
}

static sd_status write_fragments(const graph *g, sd_error *err) {
    SD_SCRATCH(scratch);
    const sd_writer *writer = g->writer;
    sd_rows fragments = {.arena = &scratch, .db = writer->db, .table = "fragment"};
    sd_rows patterns = {.arena = &scratch, .db = writer->db, .table = "pattern"};
    int64_t first_pattern;
    SD_TRY(sd_next_id(writer, patterns.table, &first_pattern, err));
    for (uint32_t f = 0; f < writer->fragments->fragments.count; f++) {
        sd_fragment fragment = writer->fragments->fragments.at[f];
        SD_TRY(SD_ROW(&fragments, err, sd_integer(g->first_fragment + f), sd_integer(writer->id),
                      sd_integer(fragment.states), sd_integer(fragment.transitions),
                      sd_reference(first_pattern, fragment.pattern),
                      sd_reference(writer->states.first, g->entries[f].number)));
    }
    for (uint32_t p = 0; p < writer->fragments->patterns.count; p++) {
        const sd_pattern *pattern = &writer->fragments->patterns.at[p];
        char hash[17];
        snprintf(hash, sizeof hash, "%016" PRIx64, pattern->hash);
        SD_TRY(SD_ROW(&patterns, err, sd_integer(first_pattern + p), sd_integer(writer->id), sd_string(hash),
                      sd_string(pattern->description), sd_integer((int64_t)pattern->fragments),
                      sd_integer((int64_t)pattern->states), sd_integer((int64_t)pattern->transitions),
                      sd_reference(g->first_fragment, pattern->example)));
    }
    SD_TRY(sd_rows_flush(&fragments, err));
    return sd_rows_flush(&patterns, err);
}

static sd_status prepare_side(sd_arena *arena, graph *g, uint32_t side) {
    const sd_lts *lts = g->writer->diff->lts[side];
    SD_TRY(SD_NEW(arena, g->cells[side], sd_pack_cells(lts, 0, NULL)));
    SD_TRY(sd_lts_tree(arena, lts, &g->tree[side]));
    SD_TRY(sd_new_nones(arena, lts->state_count, &g->parent[side]));
    for (uint32_t s = 0; s < lts->state_count; s++)
        for (SD_EACH_EDGE(e, lts, s))
            if (g->tree[side].arrival[lts->edges[e].target] == e)
                g->parent[side][lts->edges[e].target] = s;
    return SD_OK;
}

sd_status sd_write_graph(sd_writer *writer, sd_error *err) {
    SD_SCRATCH(scratch);
    graph g = {.writer = writer,
               .states = {.arena = &scratch, .db = writer->db, .table = "state"},
               .transitions = {.arena = &scratch, .db = writer->db, .table = "transition"}};
    SD_TRY(sd_next_id(writer, "fragment", &g.first_fragment, err));
    SD_TRY(SD_NEW(&scratch, g.entries, writer->fragments->fragments.count));
    for (size_t f = 0; f < writer->fragments->fragments.count; f++)
        g.entries[f] = (entry){SD_NONE, SD_NONE};
    for (uint32_t side = 0; side < SD_SIDES; side++)
        SD_TRY(prepare_side(&scratch, &g, side));
    for (uint32_t number = 0; number < writer->states.count; number++)
        SD_TRY(write_state(&g, number, err));
    SD_TRY(sd_rows_flush(&g.states, err));
    for (uint32_t number = 0; number < writer->states.count; number++)
        SD_TRY(write_transitions(&g, number, err));
    SD_TRY(sd_rows_flush(&g.transitions, err));
    return write_fragments(&g, err);
}
