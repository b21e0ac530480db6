/* The matcher's stages in their order. docs/matching.md tells the method. */
#include "diff/match/match.h"

#include "diff/match/bound.h"
#include "diff/match/grow.h"
#include "diff/match/isomorphism.h"
#include "diff/match/refine.h"
#include "diff/match/seeds.h"

#include <string.h>

static bool equal_contents(const sd_match_problem *problem, uint32_t old_state, uint32_t new_state) {
    for (const sd_shared_attribute *a = problem->attributes; a < problem->attributes + problem->attribute_count; a++)
        if (a->code[SD_OLD][sd_cell(a->attribute[SD_OLD], old_state)] !=
            a->code[SD_NEW][sd_cell(a->attribute[SD_NEW], new_state)])
            return false;
    return true;
}

typedef SD_VEC(uint64_t) words;

/* A state's transitions to matched states, each as its code above the number that its target has in NEW. */
static sd_status list_moves(sd_arena *arena, const sd_match_problem *problem, const sd_matching *matching, int side,
                            uint32_t state, words *out) {
    const sd_lts *lts = problem->lts[side];
    out->count = 0;
    SD_TRY(SD_RESERVE(arena, *out, sd_lts_degree(lts, state)));
    for (SD_EACH_EDGE(e, lts, state)) {
        uint32_t target = lts->edges[e].target, partner = matching->partner[side][target];
        if (partner != SD_NONE)
            out->at[out->count++] =
                sd_arc_of(problem->label_code[side][lts->edges[e].label], side == SD_OLD ? partner : target);
    }
    sd_sort_words(out->at, out->count);
    return SD_OK;
}

/* Whether the matched states have equal attributes, and all transitions among them a counterpart. */
static sd_status is_exact(const sd_match_problem *problem, const sd_matching *matching, bool *out) {
    SD_SCRATCH(scratch);
    words moves[SD_SIDES] = {0};
    *out = true;
    for (uint32_t state = 0; state < problem->lts[SD_OLD]->state_count && *out; state++) {
        uint32_t partner = matching->partner[SD_OLD][state];
        if (partner == SD_NONE)
            continue;
        SD_TRY(list_moves(&scratch, problem, matching, SD_OLD, state, &moves[SD_OLD]));
        SD_TRY(list_moves(&scratch, problem, matching, SD_NEW, partner, &moves[SD_NEW]));
        size_t count = moves[SD_OLD].count;
        *out = equal_contents(problem, state, partner) && count == moves[SD_NEW].count &&
               (!count || !memcmp(moves[SD_OLD].at, moves[SD_NEW].at, count * sizeof(uint64_t)));
    }
    return SD_OK;
}

static uint32_t matched_count(const sd_match_problem *problem, const sd_matching *matching) {
    uint32_t count = 0;
    for (uint32_t state = 0; state < problem->lts[SD_OLD]->state_count; state++)
        count += matching->partner[SD_OLD][state] != SD_NONE;
    return count;
}

static void join(sd_matching *matching, uint32_t old_state, uint32_t new_state) {
    matching->partner[SD_OLD][old_state] = new_state;
    matching->partner[SD_NEW][new_state] = old_state;
}

/* Offers seeds among the free nodes, and tells how many are free on the side that has fewer. */
static sd_status sow(sd_board *board, sd_grower *grower, uint64_t round, size_t *free_count) {
    SD_SCRATCH(scratch);
    sd_ids free_nodes[SD_SIDES] = {0};
    sd_pairs seeds = {0};
    for (int side = 0; side < SD_SIDES; side++)
        for (uint32_t node = 0; node < board->graphs->side[side].node_count; node++)
            if (sd_board_is_free(board, side, node))
                SD_TRY(SD_PUSH(&scratch, free_nodes[side], node));
    SD_TRY(sd_find_seeds(&scratch, board, free_nodes, round, &seeds));
    for (size_t i = 0; i < seeds.count; i++)
        sd_grower_offer(grower, seeds.at[i]);
    *free_count = SD_MIN(free_nodes[SD_OLD].count, free_nodes[SD_NEW].count);
    return SD_OK;
}

/* Sows and grows until two rounds in a row, one of either sort, have matched little of what was free. */
static sd_status cover(sd_board *board, sd_grower *grower, int32_t floor, uint64_t *round) {
    for (int idle = 0; idle < 2; ++*round) {
        size_t free_count;
        SD_TRY(sow(board, grower, *round, &free_count));
        uint32_t grown = sd_grower_run(grower, floor);
        idle = grown > free_count / 16 ? 0 : idle + 1;
    }
    return SD_OK;
}

/* A piece that hangs on no anchor is a coincidence unless it keeps a fair share of the arcs at its nodes. */
static sd_status drop_coincidences(sd_board *board) {
    SD_SCRATCH(scratch);
    const sd_graphs *graphs = board->graphs;
    const sd_graph *graph = &graphs->side[SD_OLD];
    uint32_t *piece;
    bool *seen;
    SD_TRY(SD_NEW(&scratch, piece, graph->node_count));
    SD_TRY(SD_NEW(&scratch, seen, graph->node_count));
    for (uint32_t root = 0; root < graph->node_count; root++) {
        if (seen[root] || sd_board_is_free(board, SD_OLD, root))
            continue;
        uint32_t count = 0;
        uint64_t kept = 0, arc_count[SD_SIDES] = {0};
        bool equal = graph->contents;
        seen[piece[count++] = root] = true;
        for (uint32_t i = 0; i < count; i++) {
            sd_pair pair = {{piece[i], board->partner[SD_OLD][piece[i]]}};
            sd_arcs arcs = sd_arcs_at(graph, piece[i]);
            for (const sd_arc *arc = arcs.begin; arc < arcs.end; arc++)
                if (sd_arc_worth(*arc) && sd_board_keeps(board, pair, SD_OLD, arc)) {
                    kept++;
                    if (!seen[sd_arc_node(*arc)])
                        seen[piece[count++] = sd_arc_node(*arc)] = true;
                }
            for (int side = 0; side < SD_SIDES; side++)
                arc_count[side] += sd_pair_degree(graphs, pair, side);
            equal = equal && sd_agreement(graphs, pair.node[SD_OLD], pair.node[SD_NEW]) == SD_ONE;
        }
        bool related = kept ? (uint64_t)4 * kept >= SD_MIN(arc_count[SD_OLD], arc_count[SD_NEW])
                            : !arc_count[SD_OLD] && !arc_count[SD_NEW];
        for (uint32_t i = 0; i < count && root >= graphs->anchor_count && !related && !equal; i++)
            sd_board_lift(board, (sd_pair){{piece[i], board->partner[SD_OLD][piece[i]]}});
    }
    return SD_OK;
}

/* One go at a whole matching, with vectors of its own. */
typedef struct {
    sd_arena arena;
    sd_graphs graphs;
    sd_board board;
    sd_survey survey;
} attempt;

static sd_status make_attempt(attempt *a, uint32_t number, uint64_t *steps) {
    SD_SCRATCH(scratch);
    const sd_match_problem *problem = a->graphs.problem;
    uint32_t radii[] = {(uint32_t)2, (uint32_t)1, (uint32_t)3};
    sd_grower *grower;
    uint64_t round = 1000 * number;
    if (!(problem->without & SD_WITHOUT_VECTORS))
        SD_TRY(sd_describe(&a->arena, &a->graphs, radii[number % SD_LENGTH(radii)], problem->seed + number));
    SD_TRY(sd_board_new(&a->arena, &a->graphs, &a->board));
    SD_TRY(sd_grower_new(&scratch, &a->graphs, &grower));
    sd_grower_start(grower, &a->board, NULL);
    for (uint32_t anchor = 0; anchor < a->graphs.anchor_count; anchor++)
        sd_grower_spread(grower, (sd_pair){{anchor, anchor}});
    sd_grower_run(grower, 0);
    SD_TRY(cover(&a->board, grower, -500, &round));
    SD_TRY(cover(&a->board, grower, SD_ANYTHING, &round));
    *steps += sd_grower_steps(grower) +
              16 * ((uint64_t)a->graphs.side[SD_OLD].node_count + a->graphs.side[SD_NEW].node_count);
    return SD_OK;
}

static void free_attempt(void *a) {
    sd_arena_free(&((attempt *)a)->arena);
}

static sd_status search(sd_arena *arena, const sd_graphs *graphs, sd_board *board) {
    attempt *best = NULL;
    uint64_t steps = 0;
    for (uint32_t number = 0; number < (uint32_t)6 && (!number || steps + steps / number < (uint64_t)8 * 1000000);
         number++) {
        attempt *a;
        SD_TRY(SD_NEW(arena, a, 1));
        SD_TRY(sd_defer(arena, free_attempt, a));
        a->graphs = *graphs;
        SD_TRY(make_attempt(a, number, &steps));
        if (number || 2 * steps < (uint64_t)8 * 1000000)
            SD_TRY(sd_board_survey(&a->arena, &a->board, &a->survey));
        if (!best || a->survey.worth > best->survey.worth)
            best = a;
        if (!best->survey.troubled[SD_OLD].count || !best->survey.troubled[SD_NEW].count)
            break;
    }
    *board = best->board;
    if (!(graphs->problem->without & SD_WITHOUT_REFINEMENT)) {
        SD_TRY(sd_refine(board));
    }
    return drop_coincidences(board);
}

static sd_status match_the_rest(const sd_match_problem *problem, sd_matching *out) {
    SD_SCRATCH(scratch);
    sd_graphs graphs;
    sd_board board;
    SD_TRY(sd_encode(&scratch, problem, out->partner, &graphs));
    SD_TRY(sd_board_new(&scratch, &graphs, &board));
    if (out->isomorphic == SD_UNKNOWN)
        SD_TRY(sd_find_isomorphism(&board, &out->isomorphic));
    if (out->isomorphic != SD_YES)
        SD_TRY(search(&scratch, &graphs, &board));
    for (uint32_t node = 0; node < graphs.side[SD_OLD].node_count; node++)
        if (!sd_board_is_free(&board, SD_OLD, node))
            join(out, graphs.side[SD_OLD].state[node], graphs.side[SD_NEW].state[board.partner[SD_OLD][node]]);
    return SD_OK;
}

sd_status sd_match(sd_arena *arena, const sd_match_problem *problem, sd_matching *out) {
    const sd_lts *a = problem->lts[SD_OLD], *b = problem->lts[SD_NEW];
    for (int side = 0; side < SD_SIDES; side++)
        SD_TRY(sd_new_nones(arena, problem->lts[side]->state_count, &out->partner[side]));
    join(out, a->initial, b->initial);
    for (uint32_t state = 0; problem->anchors && state < a->state_count; state++)
        if (problem->anchors[state] != SD_NONE)
            join(out, state, problem->anchors[state]);
    SD_TRY(sd_bound_by_counts(problem, &out->bound));

    bool exact = a->state_count == b->state_count && out->bound == SD_MAX(a->edge_count, b->edge_count);
    if (exact)
        SD_TRY(is_exact(problem, out, &exact));
    out->isomorphic = exact ? SD_UNKNOWN : SD_NO;
    if (matched_count(problem, out) < SD_MIN(a->state_count, b->state_count)) {
        SD_TRY(match_the_rest(problem, out));
        exact = out->isomorphic != SD_NO && matched_count(problem, out) == a->state_count;
        if (exact)
            SD_TRY(is_exact(problem, out, &exact));
    }
    if (out->isomorphic != SD_NO)
        out->isomorphic = exact ? SD_YES : SD_UNKNOWN;
    if (!exact)
        SD_TRY(sd_bound_by_degrees(problem, &out->bound));
    return SD_OK;
}
