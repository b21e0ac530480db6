/* The matcher's stages in their order. */
#include "diff/match/match.h"

#include "diff/match/bound.h"
#include "diff/match/heuristic.h"
#include "diff/match/isomorphism.h"
#include "diff/match/lockstep.h"
#include "diff/match/orient.h"

#include <assert.h>
#include <string.h>

enum { MANY_EDGES = 1 << 20 }; /* past this, a tighter bound costs more than a fully anchored matching */

static bool equal_contents(const sd_match_problem *problem, uint32_t old_state, uint32_t new_state) {
    for (const sd_shared_attribute *a = problem->attributes; a < problem->attributes + problem->attribute_count; a++)
        if (!sd_values_agree(a, old_state, new_state))
            return false;
    return true;
}

/* Lists a state's transitions to matched states as sorted arcs: the label's code, and the target's number in NEW. */
static sd_status list_moves(sd_arena *arena, const sd_match_problem *problem, const sd_matching *matching, int side,
                            uint32_t state, sd_arc_list *out) {
    const sd_lts *lts = problem->lts[side];
    out->count = 0;
    SD_TRY(SD_RESERVE(arena, *out, sd_lts_degree(lts, state)));
    for (SD_EACH_EDGE(e, lts, state)) {
        uint32_t target = lts->edges[e].target, partner = matching->partner[side][target];
        if (partner != SD_NONE)
            out->at[out->count++] =
                sd_arc_of(problem->label_code[side][lts->edges[e].label], side == SD_OLD ? partner : target);
    }
    sd_arcs_sort(out->at, out->count);
    return SD_OK;
}

/* Whether all matched states have equal attributes, and every transition among them has a counterpart. */
static sd_status is_exact(const sd_match_problem *problem, const sd_matching *matching, bool *out) {
    SD_SCRATCH(scratch);
    sd_arc_list moves[SD_SIDES] = {0};
    *out = true;
    for (uint32_t state = 0; state < problem->lts[SD_OLD]->state_count && *out; state++) {
        uint32_t partner = matching->partner[SD_OLD][state];
        if (partner == SD_NONE)
            continue;
        SD_TRY(list_moves(&scratch, problem, matching, SD_OLD, state, &moves[SD_OLD]));
        SD_TRY(list_moves(&scratch, problem, matching, SD_NEW, partner, &moves[SD_NEW]));
        size_t count = moves[SD_OLD].count;
        *out = equal_contents(problem, state, partner) && count == moves[SD_NEW].count &&
               (!count || !memcmp(moves[SD_OLD].at, moves[SD_NEW].at, count * sizeof(sd_arc)));
    }
    return SD_OK;
}

static uint32_t matched_count(const sd_match_problem *problem, const sd_matching *matching) {
    uint32_t count = 0;
    for (uint32_t state = 0; state < problem->lts[SD_OLD]->state_count; state++)
        count += matching->partner[SD_OLD][state] != SD_NONE;
    return count;
}

static void match_states(sd_matching *matching, uint32_t old_state, uint32_t new_state) {
    assert(matching->partner[SD_OLD][old_state] == SD_NONE || matching->partner[SD_OLD][old_state] == new_state);
    assert(matching->partner[SD_NEW][new_state] == SD_NONE || matching->partner[SD_NEW][new_state] == old_state);
    matching->partner[SD_OLD][old_state] = new_state;
    matching->partner[SD_NEW][new_state] = old_state;
}

/* Matches the states that are not anchored: exactly if one of the two short cuts applies, else heuristically. */
static sd_status match_the_rest(const sd_match_problem *problem, sd_matching *out) {
    SD_SCRATCH(scratch);
    sd_graphs graphs;
    sd_partial_matching partial;
    SD_TRY(sd_encode(&scratch, problem, out->partner, &graphs));
    SD_TRY(sd_partial_new(&scratch, &graphs, &partial));
    int smaller = problem->lts[SD_OLD]->edge_count <= problem->lts[SD_NEW]->edge_count ? SD_OLD : SD_NEW;
    bool embedded = false;
    if (out->isomorphic == SD_UNKNOWN)
        SD_TRY(sd_find_isomorphism(&partial, &out->isomorphic));
    else if (out->bound == problem->lts[smaller]->edge_count)
        SD_TRY(sd_match_in_lockstep(&partial, smaller, &embedded));
    if (!embedded && out->isomorphic != SD_YES)
        SD_TRY(sd_match_heuristically(&partial, &out->steps));
    for (uint32_t node = 0; node < graphs.side[SD_OLD].node_count; node++)
        if (!sd_partial_is_free(&partial, SD_OLD, node))
            match_states(out, graphs.side[SD_OLD].state[node],
                         graphs.side[SD_NEW].state[partial.partner[SD_OLD][node]]);
    return SD_OK;
}

static sd_status match_oriented(const sd_match_problem *problem, sd_matching *out) {
    SD_SCRATCH(scratch);
    sd_match_problem oriented;
    uint32_t first;
    SD_TRY(sd_orient(&scratch, problem, &oriented, &first));
    sd_matching view = {{out->partner[first], out->partner[!first]}, out->bound, out->isomorphic, 0};
    SD_TRY(match_the_rest(&oriented, &view));
    out->isomorphic = view.isomorphic;
    out->steps = view.steps;
    return SD_OK;
}

sd_status sd_match(sd_arena *arena, const sd_match_problem *problem, sd_matching *out) {
    const sd_lts *a = problem->lts[SD_OLD], *b = problem->lts[SD_NEW];
    *out = (sd_matching){0};
    for (int side = 0; side < SD_SIDES; side++)
        SD_TRY(sd_new_nones(arena, problem->lts[side]->state_count, &out->partner[side]));
    match_states(out, a->initial, b->initial);
    for (uint32_t state = 0; problem->anchors && state < a->state_count; state++)
        if (problem->anchors[state] != SD_NONE)
            match_states(out, state, problem->anchors[state]);
    SD_TRY(sd_bound_by_counts(problem, &out->bound));

    bool exact = a->state_count == b->state_count && out->bound == SD_MAX(a->edge_count, b->edge_count);
    if (exact)
        SD_TRY(is_exact(problem, out, &exact));
    out->isomorphic = exact ? SD_UNKNOWN : SD_NO;
    bool fully_anchored = matched_count(problem, out) == SD_MIN(a->state_count, b->state_count);
    if (!fully_anchored) {
        SD_TRY(match_oriented(problem, out));
        exact = out->isomorphic != SD_NO && matched_count(problem, out) == a->state_count;
        if (exact)
            SD_TRY(is_exact(problem, out, &exact));
    }
    if (out->isomorphic != SD_NO)
        out->isomorphic = exact ? SD_YES : SD_UNKNOWN;
    if (exact || (fully_anchored && SD_MAX(a->edge_count, b->edge_count) > MANY_EDGES))
        return SD_OK;
    return sd_bound_by_degrees(problem, &out->bound);
}
