#include "diff/match/refine.h"

#include "base/hash.h"
#include "diff/match/regrow.h"
#include "diff/match/seeds.h"
#include "diff/match/vectors.h"

#include <stdlib.h>
#include <string.h>

enum {
    LEVELS = 4,
    FIRST_SIZE = 8,         /* the pairs in a move at level 0 */
    SWEEPING_GAIN = 100,    /* a gain that would refill a level's budget this many times is sweeping */
    RANDOM_SEEDS = 16,      /* in each pass */
    RESTART_ADVANTAGE = 32, /* in transitions: what an alternative needs to be a restart point */
};

typedef struct {
    sd_pair pair;
    int64_t priority;
} seed;

typedef SD_VEC(seed) seed_list;

typedef struct {
    sd_partial_matching *matching;
    sd_regrower *regrower;
    uint32_t *tried; /* by old node: its last partner in a move at the current level */
    bool *dirty;     /* by old node: the matching has improved here since it last gave seeds */
    sd_restarts *restarts;
    int64_t gain;
    int64_t budget;                   /* the steps left for all levels together */
    int64_t level_budget[LEVELS];     /* and for each */
    int64_t max_level_budget[LEVELS]; /* what a level starts with, and the most that it can save up */
    int64_t reward;                   /* the steps that a level earns for one more kept transition */
} refiner;

/* Charges a move to its level. A gain refills that level and the lower ones, which have new work then. A gain large
 * enough to fill a higher level does that too. */
static void update_budgets(refiner *r, int level, uint64_t steps, int64_t gain) {
    r->gain += gain;
    if (gain > r->max_level_budget[1] * SD_WEIGHT_SAME / r->reward * SWEEPING_GAIN)
        r->restarts->count = 0; /* the matching has changed so much that they are stale */
    r->budget -= (int64_t)steps;
    r->level_budget[level] -= (int64_t)steps;
    for (int other = 0; other < LEVELS && gain; other++) {
        int64_t earned = gain * r->reward / SD_WEIGHT_SAME;
        if (other <= level || earned >= r->max_level_budget[other])
            r->level_budget[other] = SD_MIN(SD_MAX(0, r->level_budget[other]) + earned, r->max_level_budget[other]);
    }
}

static void mark_dirty(refiner *r, uint32_t node) {
    r->dirty[node] = true;
    for (SD_EACH_ARC(arc, sd_arcs_at(&r->matching->graphs->side[SD_OLD], node)))
        r->dirty[sd_arc_target(*arc)] = true;
}

/* Inserts the alternative into the sorted list of restart points. False if the list is full of better ones. */
static bool save_restart(sd_restarts *restarts, const sd_regrowth *outcome) {
    sd_restart restart = {.count = (uint32_t)SD_MIN(outcome->alternative->count, SD_LENGTH(restart.at)),
                          .advantage = outcome->advantage};
    memcpy(restart.at, outcome->alternative->at, restart.count * sizeof *restart.at);
    if (restarts->count < SD_LENGTH(restarts->at))
        restarts->count++;
    else if (restarts->at[restarts->count - 1].advantage >= restart.advantage)
        return false;
    uint32_t place = restarts->count - 1;
    for (; place && restarts->at[place - 1].advantage < restart.advantage; place--)
        restarts->at[place] = restarts->at[place - 1];
    restarts->at[place] = restart;
    return true;
}

/* Makes a move from a seed. Adds the seed to `again` if a larger move might gain. */
static sd_status try_seed(sd_arena *arena, refiner *r, sd_pair pair, int level, seed_list *again) {
    if (sd_partial_has(r->matching, pair) || r->tried[pair.node[SD_OLD]] == pair.node[SD_NEW])
        return SD_OK;
    sd_regrowth outcome;
    SD_TRY(sd_regrow(r->regrower, pair, (uint32_t)FIRST_SIZE << 3 * level, level > 0, &outcome));
    update_budgets(r, level, outcome.steps, outcome.gain);
    for (const sd_pair *p = outcome.alternative->at; p < outcome.alternative->at + outcome.alternative->count; p++) {
        r->tried[p->node[SD_OLD]] = p->node[SD_NEW];
        if (outcome.gain)
            mark_dirty(r, p->node[SD_OLD]);
    }
    if (level && outcome.advantage > RESTART_ADVANTAGE * SD_WEIGHT_SAME && !outcome.gain) {
        /* The matching is probably wrong here, but this alternative may be just as wrong in another way. Save it for a
         * restart. If it is among the best, refund its steps so that other seeds are tried. */
        if (save_restart(r->restarts, &outcome))
            r->level_budget[level] =
                SD_MIN(r->level_budget[level] + (int64_t)outcome.steps, r->max_level_budget[level]);
        return SD_OK;
    }
    bool promising = outcome.truncated && outcome.advantage >= level * SD_WEIGHT_SAME;
    return promising && !outcome.gain ? SD_PUSH(arena, *again, (seed){pair, outcome.advantage}) : SD_OK;
}

static int compare_seeds(const void *left, const void *right) {
    const seed *a = left, *b = right;
    if (a->priority != b->priority)
        return a->priority > b->priority ? -1 : 1;
    return sd_order_of(sd_arc_of(a->pair.node[SD_OLD], a->pair.node[SD_NEW]),
                       sd_arc_of(b->pair.node[SD_OLD], b->pair.node[SD_NEW]));
}

static sd_status try_seeds(sd_arena *arena, refiner *r, seed_list seeds) {
    for (int level = 0; level < LEVELS && seeds.count; level++) {
        seed_list again = {0};
        memset(r->tried, 0, r->matching->graphs->side[SD_OLD].node_count * sizeof *r->tried);
        qsort(seeds.at, seeds.count, sizeof *seeds.at, compare_seeds);
        for (size_t i = 0; i < seeds.count && r->budget > 0 && r->level_budget[level] > 0; i++)
            SD_TRY(try_seed(arena, r, seeds.at[i].pair, level, &again));
        seeds = again;
    }
    return SD_OK;
}

static int64_t pair_quality(const sd_partial_matching *matching, sd_pair pair) {
    return sd_contribution_of(matching, pair).weight * 3 / 8 +
           sd_similarity(matching->graphs, pair.node[SD_OLD], pair.node[SD_NEW]);
}

/* A seed's priority is high if it keeps more, and looks more alike, than the pairs that it would break. */
static sd_status add_seed(sd_arena *arena, const sd_partial_matching *matching, sd_pair pair, seed_list *seeds) {
    int64_t priority =
        pair_quality(matching, pair) + sd_similarity(matching->graphs, pair.node[SD_OLD], pair.node[SD_NEW]);
    for (int side = 0; side < SD_SIDES; side++)
        if (!sd_partial_is_free(matching, side, pair.node[side]))
            priority -= pair_quality(matching, sd_partial_pair(matching, side, pair.node[side])) / 2;
    return SD_PUSH(arena, *seeds, (seed){pair, priority});
}

static sd_status add_suggestions(sd_arena *arena, refiner *r, uint32_t node, uint64_t round, sd_pairs *pairs) {
    if (r->dirty[node] && !sd_partial_is_free(r->matching, SD_OLD, node)) {
        SD_TRY(SD_RESERVE(arena, *pairs, SD_MAX_SUGGESTIONS));
        pairs->count +=
            sd_suggest_pairs(r->matching, sd_partial_pair(r->matching, SD_OLD, node), round, pairs->at + pairs->count);
    }
    r->dirty[node] = false;
    return SD_OK;
}

/* One pass over the improvable nodes. Its seeds are the pairs that unkept arcs suggest, pairs with similar vectors, and
 * a few random pairs. */
static sd_status make_pass(sd_arena *arena, refiner *r, const sd_ids improvable[SD_SIDES], uint64_t round,
                           uint64_t *steps) {
    const sd_graphs *graphs = r->matching->graphs;
    sd_pairs pairs = {0};
    for (uint32_t anchor = 0; anchor < graphs->anchor_count; anchor++)
        SD_TRY(add_suggestions(arena, r, anchor, round, &pairs));
    for (size_t i = 0; i < improvable[SD_OLD].count; i++)
        SD_TRY(add_suggestions(arena, r, improvable[SD_OLD].at[i], round, &pairs));
    SD_TRY(sd_find_seeds(arena, r->matching, improvable, 2 * round + 1, &pairs, steps));
    sd_random random = {sd_hash_next(graphs->problem->seed, round)};
    for (int i = 0; i < RANDOM_SEEDS; i++) {
        sd_pair pair;
        for (int side = 0; side < SD_SIDES; side++)
            pair.node[side] = improvable[side].at[sd_random_below(&random, (uint32_t)improvable[side].count)];
        SD_TRY(SD_PUSH(arena, pairs, pair));
    }
    seed_list seeds = {0};
    for (size_t i = 0; i < pairs.count; i++)
        SD_TRY(add_seed(arena, r->matching, pairs.at[i], &seeds));
    *steps += 16 * seeds.count;
    return try_seeds(arena, r, seeds);
}

/* The budgets are linear in the size, plus an allowance worth a fraction of a second, of which tiny graphs get less. */
static void init_budgets(refiner *r) {
    const sd_graph *graphs = r->matching->graphs->side;
    int64_t size = (int64_t)SD_MIN(sd_graph_size(&graphs[SD_OLD]), sd_graph_size(&graphs[SD_NEW]));
    int64_t allowance = sd_allowance(r->matching->graphs->problem, SD_MIN(300 * size, 1500000));
    r->budget = 40 * size + 50 * allowance;
    for (int level = 0; level < LEVELS; level++)
        r->level_budget[level] = r->max_level_budget[level] = size / 4 + (level ? allowance : 9 * allowance);
    /* A level can go on as long as it gains about 1 in 10,000 of the graph's size for each full budget that it
     * spends. */
    r->reward = r->max_level_budget[1] * 12000 / (size + 4000) + 1;
}

sd_status sd_refine(sd_partial_matching *matching, sd_evaluation *evaluation, int64_t *budget, sd_restarts *restarts) {
    SD_SCRATCH(scratch);
    const sd_graph *graphs = matching->graphs->side;
    uint32_t count = graphs[SD_OLD].node_count;
    refiner r = {.matching = matching, .restarts = restarts};
    restarts->count = 0;
    if (!sd_is_improvable(evaluation))
        return SD_OK;
    SD_TRY(sd_regrower_new(&scratch, matching, &r.regrower));
    SD_TRY(SD_NEW(&scratch, r.tried, count));
    SD_TRY(SD_NEW(&scratch, r.dirty, count));
    memset(r.dirty, true, count);
    init_budgets(&r);
    r.budget = SD_MIN(r.budget, *budget);
    int64_t given = r.budget;
    for (uint64_t round = 0; r.level_budget[0] > 0 && r.budget > 0; round++) {
        SD_SCRATCH(one_pass);
        sd_evaluation now = *evaluation;
        if (round)
            SD_TRY(sd_evaluate(&one_pass, matching, &now));
        if (!sd_is_improvable(&now))
            break;
        int64_t before = r.gain;
        uint64_t overhead = sd_graphs_size(matching->graphs) / 2;
        SD_TRY(make_pass(&one_pass, &r, now.improvable, round, &overhead));
        if (r.gain == before) { /* look at everything once more, on a small budget */
            memset(r.dirty, true, count);
            r.level_budget[0] = SD_MIN(r.level_budget[0], r.max_level_budget[1]);
        }
        update_budgets(&r, 0, overhead, 0);
    }
    evaluation->objective += r.gain;
    evaluation->missing = SD_MAX(0, evaluation->missing - r.gain); /* a gain may be one of attributes */
    *budget -= given - r.budget;
    return SD_OK;
}
