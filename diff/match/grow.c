#include "diff/match/grow.h"

#include "base/hash.h"
#include "base/heap.h"
#include "diff/match/gap.h"
#include "diff/match/objective.h"

enum {
    GAP = 350,                /* a score below this suggests that the node lies at a gap */
    NEAR_BONUS = 950,         /* for a pair across a gap: nearly one transition's score */
    MAX_PENDING_REPAIRS = 64, /* replaced pairs whose surroundings are still to be checked */
    /* The budget for scoring: a fixed part, and parts for each pair that is picked and each cycle that it closes. */
    BASE_STEPS = 10000000,
    STEPS_PER_PICK = 400,
    STEPS_PER_CYCLE = 4000,
    /* Looking ahead gets less for a start and for a pick, and never more than the first two of those parts. In a large
     * graph its picks share a limit. */
    LOOK_AHEAD_DIVISOR = 5,
    LOOK_AHEAD_PER_PICK = 150,
    STEPS_OF_ALL_PICKS = 500000000,
    SPENT_SAMPLE = 4, /* the neighbours that queue a node again once the budget is spent */
    AHEAD = 4,        /* nodes between the stages of prefetching */
};

/* What is known of a free old node. */
typedef struct {
    uint32_t seed;                      /* a new node; 0, which is an anchor, for none */
    uint32_t choice;                    /* its best candidate when it was last scored */
    uint32_t likely;                    /* a guess at that, to prefetch */
    uint16_t cycles;                    /* that its choice closes */
    uint32_t scored_at;                 /* the pick for which it was last scored with look-ahead, or 0 */
    bool to_check : 1, to_score : 1;    /* it is in the queue of that name */
    bool conflicts : 1, is_obvious : 1; /* of its choice */
    bool seed_is_near : 1;              /* it was found across a gap */
    bool at_gap : 1, gap_tried : 1;     /* a search across a gap is due, or was made */
} node_state;

/* A first-in-first-out queue of nodes in a ring buffer. */
typedef struct {
    uint32_t *at;
    uint32_t first, count, size;
} ring;

/* A free old node next to a matched one moves through three queues. An earlier queue is always emptied first. */
struct sd_grower {
    sd_partial_matching *matching;
    sd_scorer scorer;
    node_state *states;
    ring to_check;  /* they may have a confident choice */
    ring to_score;  /* they have none; most get one before it is their turn to be scored */
    sd_heap scored; /* they wait here, by confidence */
    uint32_t picks; /* the calls of sd_grower_next, counted from 1 */
    uint32_t steps_per_pick;
    uint64_t base_steps;
    uint64_t cycles; /* that the picks have closed */
    bool conflicted; /* the last pair that was picked has a conflict */
};

/* The heap gives the lowest priority first, which must be the highest confidence. */
static uint32_t priority_of(int32_t confidence) {
    return (uint32_t)INT32_MAX - (uint32_t)confidence;
}

static uint32_t *ring_at(const ring *r, uint32_t index) {
    uint32_t place = r->first + index;
    return &r->at[place < r->size ? place : place - r->size];
}

static void ring_add(ring *r, uint32_t node) {
    assert(r->count < r->size);
    *ring_at(r, r->count++) = node;
}

static uint32_t ring_take(ring *r) {
    assert(r->count);
    uint32_t node = r->at[r->first];
    r->first = --r->count && r->first + 1 < r->size ? r->first + 1 : 0;
    return node;
}

sd_status sd_grower_new(sd_arena *arena, const sd_graphs *graphs, sd_grower **out) {
    uint32_t count = graphs->side[SD_OLD].node_count;
    SD_TRY(SD_NEW(arena, *out, 1));
    sd_grower *g = *out;
    g->picks = 1;
    g->base_steps = (uint64_t)sd_allowance(graphs->problem, BASE_STEPS);
    g->steps_per_pick = SD_MIN(STEPS_PER_PICK, STEPS_OF_ALL_PICKS / count);
    g->to_check.size = g->to_score.size = count;
    SD_TRY(SD_NEW(arena, g->states, count));
    SD_TRY(SD_NEW(arena, g->to_check.at, count));
    SD_TRY(SD_NEW(arena, g->to_score.at, count));
    return sd_heap_new_indexed(arena, count, &g->scored);
}

void sd_grower_start(sd_grower *g, sd_partial_matching *matching, const sd_partial_matching *background) {
    while (g->to_check.count)
        g->states[ring_take(&g->to_check)].to_check = false;
    while (g->to_score.count)
        g->states[ring_take(&g->to_score)].to_score = false;
    sd_heap_clear(&g->scored);
    g->scorer.matching = g->matching = matching;
    g->scorer.background = background;
}

uint64_t sd_grower_steps(const sd_grower *g) {
    return g->scorer.steps;
}

static void queue_check(sd_grower *g, uint32_t node) {
    if (!sd_partial_is_free(g->matching, SD_OLD, node) || g->states[node].to_check)
        return;
    g->states[node].to_check = true;
    ring_add(&g->to_check, node);
}

static void queue_scoring(sd_grower *g, uint32_t node) {
    if (!g->states[node].to_score)
        ring_add(&g->to_score, node);
    g->states[node].to_score = true;
}

void sd_grower_revisit(sd_grower *g, sd_pair pair) {
    queue_check(g, pair.node[SD_OLD]);
    if (!sd_partial_is_free(g->matching, SD_NEW, pair.node[SD_NEW]))
        return;
    sd_candidate_list competitors;
    sd_list_candidates(&g->scorer, SD_NEW, pair.node[SD_NEW], &competitors);
    for (uint32_t i = 0; i < competitors.count; i++)
        queue_check(g, competitors.at[i].node);
}

void sd_grower_add_seed(sd_grower *g, sd_pair pair) {
    g->states[pair.node[SD_OLD]].seed = pair.node[SD_NEW];
    g->states[pair.node[SD_OLD]].seed_is_near = false;
    queue_check(g, pair.node[SD_OLD]);
}

/* In graphs that are hardly alike every choice is close and none matters. Their pairs close few cycles, so the budget
 * soon runs out. */
static bool is_spent(const sd_grower *g) {
    return g->scorer.steps > g->base_steps + (uint64_t)STEPS_PER_PICK * g->picks + STEPS_PER_CYCLE * g->cycles;
}

/* At most the depth `wanted`. */
static sd_scoring_depth affordable_depth(const sd_grower *g, sd_scoring_depth wanted) {
    if (is_spent(g))
        return SD_BY_SUPPORT;
    uint64_t allowed = SD_MIN(g->base_steps / LOOK_AHEAD_DIVISOR + (uint64_t)LOOK_AHEAD_PER_PICK * g->picks +
                                  STEPS_PER_CYCLE * g->cycles,
                              g->base_steps + (uint64_t)g->steps_per_pick * g->picks);
    if (g->scorer.background || g->scorer.steps > 2 * allowed)
        return SD_BY_VECTORS;
    return SD_MIN(wanted, g->scorer.steps > allowed ? SD_BY_WALK : SD_BY_DISTANCES);
}

void sd_grower_expand(sd_grower *g, sd_pair pair) {
    const sd_graph *graphs = g->matching->graphs->side;
    sd_arcs arcs = sd_arcs_at(&graphs[SD_OLD], pair.node[SD_OLD]);
    sd_arcs others = sd_arcs_at(&graphs[SD_NEW], pair.node[SD_NEW]);
    for (uint32_t i = 0; i < sd_arcs_count(arcs); i++) {
        uint32_t node = sd_arc_target(arcs.begin[i]);
        if (!sd_partial_is_free(g->matching, SD_OLD, node))
            continue;
        /* Only a sample of a hub's neighbours queue it. Otherwise scoring it again and again would take quadratic
         * time. Once the budget is spent, the same goes for any node that is queued already. */
        uint32_t degree = sd_arcs_count(sd_arcs_at(&graphs[SD_OLD], node));
        bool is_waiting = g->states[node].to_score || sd_heap_has(&g->scored, node);
        uint32_t sample = is_waiting && is_spent(g) ? SPENT_SAMPLE : SD_HUB_DEGREE / 2;
        if (degree > 2 * sample && sd_hash_next(node, pair.node[SD_OLD]) % degree > sample)
            continue;
        if (i < sd_arcs_count(others))
            g->states[node].likely = sd_arc_target(others.begin[i]);
        if (is_waiting)
            queue_check(g, node);
        else /* one arc is never enough to be confident */
            queue_scoring(g, node);
    }
    g->scorer.steps += sd_arcs_count(arcs);
}

/* Scores a node and puts it in the heap. If it has no good candidate, it is marked to look across a gap first. */
static void score_node(sd_grower *g, uint32_t node, sd_scoring_depth depth) {
    node_state *state = &g->states[node];
    sd_candidate_list candidates;
    sd_list_candidates(&g->scorer, SD_OLD, node, &candidates);
    if (state->seed && !g->scorer.background && sd_partial_is_free(g->matching, SD_NEW, state->seed)) {
        sd_candidate *seeded = sd_candidate_entry(&candidates, state->seed);
        if (seeded && !seeded->support && state->seed_is_near)
            seeded->bonus = NEAR_BONUS;
    }
    sd_best_candidate best = sd_score_candidates(&g->scorer, node, &candidates, affordable_depth(g, depth));
    state->conflicts = best.conflicts;
    state->cycles = best.cycles;
    state->is_obvious = best.is_obvious;
    state->choice = best.node;
    state->at_gap = best.score < GAP && !state->gap_tried && !g->scorer.background;
    if (state->at_gap || best.node != SD_NONE)
        sd_heap_set(&g->scored, node, priority_of(state->at_gap ? GAP : best.confidence));
    else
        sd_heap_remove(&g->scored, node);
}

/* Growth is limited by cache misses, and the queue shows which nodes come next. This must be inlined, or the compiler
 * takes it for a function without effect and drops it. */
__attribute__((always_inline)) static inline void prefetch(const sd_grower *g) {
    if (g->to_check.count <= 3 * AHEAD)
        return;
    __builtin_prefetch(&g->states[*ring_at(&g->to_check, 3 * AHEAD)]);
    for (int side = 0; side < SD_SIDES; side++) {
        const sd_graph *graph = &g->matching->graphs->side[side];
        uint32_t later = *ring_at(&g->to_check, 2 * AHEAD), sooner = *ring_at(&g->to_check, AHEAD);
        later = side == SD_OLD ? later : g->states[later].likely;
        sooner = side == SD_OLD ? sooner : g->states[sooner].likely;
        __builtin_prefetch(&graph->first_arc[later]);
        __builtin_prefetch(graph->vectors ? &graph->vectors[later] : NULL);
        __builtin_prefetch(sd_arcs_at(graph, sooner).begin);
        __builtin_prefetch(sd_arcs_at(graph, sooner).end);
    }
}

/* Takes the next node to check. True if it has a confident choice; otherwise it is queued for scoring. */
static bool take_if_confident(sd_grower *g, sd_pair *out) {
    prefetch(g);
    uint32_t node = ring_take(&g->to_check);
    node_state *state = &g->states[node];
    state->to_check = false;
    if (!sd_partial_is_free(g->matching, SD_OLD, node))
        return false;
    sd_candidate_list candidates;
    sd_list_candidates(&g->scorer, SD_OLD, node, &candidates);
    if (candidates.max_support > SD_ONE_TRANSITION) {
        sd_best_candidate best = sd_score_candidates(&g->scorer, node, &candidates, affordable_depth(g, SD_BY_VECTORS));
        *out = (sd_pair){{node, best.node}};
        g->conflicted = best.conflicts;
        state->cycles = best.cycles;
        if (best.confidence >= SD_CONFIDENT)
            return true;
    }
    queue_scoring(g, node);
    return false;
}

/* True if the top of the heap can be matched as it is: its choice is obvious and still free, or was scored with
 * look-ahead since the last pick. Otherwise this updates the top, which may then sink. */
static bool take_if_up_to_date(sd_grower *g, sd_pair *out) {
    uint32_t node = sd_heap_top(&g->scored).id;
    node_state *state = &g->states[node];
    if (!sd_partial_is_free(g->matching, SD_OLD, node))
        sd_heap_remove(&g->scored, node);
    else if (state->at_gap) {
        state->gap_tried = true;
        queue_check(g, node);
        sd_pair across;
        if (sd_find_pair_across_gap(&g->scorer, node, &across)) {
            sd_grower_add_seed(g, across);
            g->states[across.node[SD_OLD]].seed_is_near = true;
        }
    } else if (state->is_obvious ? !sd_partial_is_free(g->matching, SD_NEW, state->choice)
                                 : state->scored_at != g->picks) {
        state->scored_at = g->picks;
        score_node(g, node, SD_BY_DISTANCES);
    } else {
        *out = (sd_pair){{node, state->choice}};
        g->conflicted = state->conflicts;
        return true;
    }
    return false;
}

bool sd_grower_next(sd_grower *g, int32_t min_confidence, sd_pair *out) {
    g->picks++;
    for (bool found = false; !found;)
        if (g->to_check.count)
            found = take_if_confident(g, out);
        else if (g->to_score.count) {
            uint32_t node = ring_take(&g->to_score);
            g->states[node].to_score = false;
            g->states[node].scored_at = 0;
            if (sd_partial_is_free(g->matching, SD_OLD, node))
                score_node(g, node, SD_BY_VECTORS);
        } else if (g->scored.entries.count && sd_heap_top(&g->scored).priority <= priority_of(min_confidence))
            found = take_if_up_to_date(g, out);
        else
            return false;
    assert(sd_partial_can_add(g->matching, *out));
    sd_heap_remove(&g->scored, out->node[SD_OLD]);
    g->cycles += g->states[out->node[SD_OLD]].cycles;
    return true;
}

/* Matches a pair in place of the pairs that its nodes are in, if that raises the objective. */
static bool replace_if_better(sd_grower *g, sd_pair pair) {
    sd_partial_matching *matching = g->matching;
    sd_pair current[SD_SIDES];
    int64_t loss = 0;
    for (int side = 0; side < SD_SIDES; side++) {
        current[side].node[side] = pair.node[side];
        current[side].node[!side] = matching->partner[side][pair.node[side]]; /* may be SD_NONE */
        uint32_t degree = sd_pair_degree(matching->graphs, pair, side);
        if (degree > SD_HUB_DEGREE || sd_partial_has(matching, pair))
            return false;
        g->scorer.steps += 2 * degree;
    }
    for (int side = 0; side < SD_SIDES; side++)
        if (current[side].node[!side] != SD_NONE) {
            loss += sd_contribution_of(matching, current[side]).weight;
            sd_partial_remove(matching, current[side]);
        }
    bool wins = sd_contribution_of(matching, pair).weight > loss + SD_WEIGHT_CHANGED / 2;
    if (wins) {
        sd_partial_add(matching, pair);
        sd_grower_expand(g, pair);
    }
    for (int side = 0; side < SD_SIDES; side++)
        if (current[side].node[!side] != SD_NONE && wins)
            sd_grower_revisit(g, current[side]);
        else if (current[side].node[!side] != SD_NONE)
            sd_partial_add(matching, current[side]);
    return wins;
}

/* Tries the pairs that the unkept arcs of `first` suggest, and goes on from each that replaced another. */
static void repair_around(sd_grower *g, sd_pair first) {
    sd_pair stack[MAX_PENDING_REPAIRS], suggested[SD_MAX_SUGGESTIONS];
    stack[0] = first;
    for (uint32_t depth = 1; depth--;) {
        uint32_t count = sd_partial_has(g->matching, stack[depth])
                             ? sd_suggest_pairs(g->matching, stack[depth], g->picks, suggested)
                             : 0;
        for (uint32_t i = 0; i < count; i++)
            if (!sd_partial_can_add(g->matching, suggested[i]) && replace_if_better(g, suggested[i]) &&
                depth < MAX_PENDING_REPAIRS)
                stack[depth++] = suggested[i];
    }
}

uint32_t sd_grower_run(sd_grower *g, int32_t min_confidence) {
    const sd_match_problem *problem = g->matching->graphs->problem;
    uint32_t count = 0;
    for (sd_pair pair; sd_grower_next(g, min_confidence, &pair); count++) {
        sd_partial_add(g->matching, pair);
        sd_grower_expand(g, pair);
        if (g->conflicted && !(problem->without & SD_WITHOUT_REFINEMENT))
            repair_around(g, pair);
        if (g->picks % 8192 == 0)
            sd_progress(problem->observer, "matching", SD_MIN(g->picks, g->to_check.size));
    }
    return count;
}
