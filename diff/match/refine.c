#include "diff/match/refine.h"

#include "base/hash.h"
#include "diff/match/grow.h"
#include "diff/match/seeds.h"

#include <stdlib.h>
#include <string.h>

enum { LEVELS = 8 };

typedef struct {
    sd_pair pair;
    int64_t promise;
} seed;

typedef SD_VEC(seed) seed_list;

typedef struct {
    sd_pair pair;
    bool put;
} move;

typedef struct {
    sd_arena *arena;
    const sd_graphs *graphs;
    sd_grower *grower;
    sd_board *board; /* the best so far */
    sd_board rival;  /* what the running trial has grown */
    sd_board draft;  /* the board, with the rival laid over it */
    sd_pairs grown;
    SD_VEC(move) moves;      /* from the board to the draft */
    int64_t gain;            /* of the draft over the board */
    int32_t *owed[SD_SIDES]; /* by node: what it kept before it lost its partner to the rival */
    int64_t debt[SD_SIDES];  /* the sum of that */
    uint32_t *tried;         /* by old node: its last partner in a trial of the present size */
    uint8_t *stirred;        /* by old node: something has changed here since it last gave seeds */
    uint64_t steps, budget;
    int64_t credit[LEVELS], patience, wage;
    int64_t total_gain;
    uint64_t trials, wins;
} refiner;

static bool has_budget(const refiner *r) {
    return r->steps + sd_grower_steps(r->grower) < r->budget;
}

static void set_owed(refiner *r, int side, uint32_t node, int64_t amount) {
    amount = SD_MIN(amount, INT32_MAX);
    r->debt[side] += amount - r->owed[side][node];
    r->owed[side][node] = (int32_t)amount;
}

static sd_status make_move(refiner *r, sd_pair pair, bool put) {
    int64_t worth = sd_board_fit(&r->draft, pair).worth;
    SD_TRY(SD_PUSH(r->arena, r->moves, (move){pair, put}));
    (put ? sd_board_put : sd_board_lift)(&r->draft, pair);
    r->gain += put ? worth : -worth;
    for (int side = 0; side < SD_SIDES; side++)
        set_owed(r, side, pair.node[side], put ? 0 : worth);
    r->steps += SD_MIN(sd_pair_degree(r->graphs, pair, SD_OLD), sd_pair_degree(r->graphs, pair, SD_NEW));
    return SD_OK;
}

static sd_status force(refiner *r, sd_pair pair) {
    if (sd_board_has(&r->draft, pair))
        return SD_OK;
    for (int side = 0; side < SD_SIDES; side++)
        if (!sd_board_is_free(&r->draft, side, pair.node[side]))
            SD_TRY(make_move(r, sd_pair_of(side, pair.node[side], r->draft.partner[side][pair.node[side]]), false));
    return make_move(r, pair, true);
}

static void undo_to(refiner *r, size_t count, int64_t gain) {
    while (r->moves.count > count) {
        move m = r->moves.at[--r->moves.count];
        (m.put ? sd_board_lift : sd_board_put)(&r->draft, m.pair);
        for (int side = 0; side < SD_SIDES; side++)
            set_owed(r, side, m.pair.node[side], 0);
    }
    r->gain = gain;
}

static void stir(refiner *r, uint32_t node) {
    sd_arcs arcs = sd_arcs_at(&r->graphs->side[SD_OLD], node);
    r->stirred[node] = true;
    for (const sd_arc *arc = arcs.begin; arc < arcs.end; arc++)
        r->stirred[sd_arc_node(*arc)] = true;
    r->steps += sd_arcs_count(arcs);
}

static void commit(refiner *r) {
    for (const move *m = r->moves.at; m < r->moves.at + r->moves.count; m++) {
        (m->put ? sd_board_put : sd_board_lift)(r->board, m->pair);
        if (r->gain > 0 || 0)
            stir(r, m->pair.node[SD_OLD]);
        for (int side = 0; side < SD_SIDES; side++)
            set_owed(r, side, m->pair.node[side], 0);
    }
    r->total_gain += r->gain;
    r->wins += r->gain > 0;
    r->moves.count = 0;
    r->gain = 0;
}

/* What the board keeps between a node and those that the rival holds. */
static int64_t kept_within(refiner *r, int side, uint32_t node) {
    if (sd_board_is_free(r->board, side, node))
        return 0;
    sd_pair pair = sd_pair_of(side, node, r->board->partner[side][node]);
    sd_arcs arcs = sd_arcs_at(&r->graphs->side[side], node);
    int64_t worth = 0;
    for (const sd_arc *arc = arcs.begin; arc < arcs.end; arc++)
        if (!sd_board_is_free(&r->rival, side, sd_arc_node(*arc)) && sd_board_keeps(r->board, pair, side, arc))
            worth += sd_arc_worth(*arc);
    r->steps += sd_arcs_count(arcs);
    return worth;
}

typedef struct {
    int64_t lead;   /* of the rival over the board, inside the rival's region: the edge of that is still moving */
    bool cut_short; /* by its size */
    size_t best_moves;
    int64_t best_gain, best_hope;
} invasion;

static sd_status invade(refiner *r, sd_pair pair, uint32_t size, invasion *out) {
    int64_t lead[SD_SIDES] = {0};
    *out = (invasion){.best_hope = -1};
    sd_grower_start(r->grower, &r->rival, &r->draft);
    int64_t top = 0;
    do {
        SD_TRY(SD_PUSH(r->arena, r->grown, pair));
        sd_board_put(&r->rival, pair);
        int64_t worth = sd_board_fit(&r->rival, pair).worth;
        for (int side = 0; side < SD_SIDES; side++)
            lead[side] += worth - kept_within(r, side, pair.node[side]);
        if (sd_board_has(r->board, pair))
            continue; /* here the two agree, and the region ends */
        r->tried[pair.node[SD_OLD]] = pair.node[SD_NEW];
        sd_grower_spread(r->grower, pair);
        SD_TRY(force(r, pair));
        /* Those who lost their partners can at best take each other's, and keep what they had. */
        int64_t least = SD_MIN(r->debt[SD_OLD], r->debt[SD_NEW]), most = SD_MAX(r->debt[SD_OLD], r->debt[SD_NEW]);
        int64_t hope = r->gain + least + (most - least) * 0 / 100;
        if (hope > out->best_hope) {
            out->best_hope = hope;
            out->best_gain = r->gain;
            out->best_moves = r->moves.count;
        }
        out->lead = SD_MIN(lead[SD_OLD], lead[SD_NEW]);
        top = SD_MAX(top, out->lead);
        if (out->lead < top - top / 4 - (2 + (int64_t)size / 16) * SD_WORTH_SAME)
            break;
        out->cut_short =
            (int64_t)r->grown.count >= size + (size > (uint32_t)12 ? SD_MAX(0, out->lead) * 16 / SD_WORTH_SAME : 0);
    } while (!out->cut_short && sd_grower_next(r->grower, -500, &pair));
    for (; r->grown.count; r->grown.count--)
        sd_board_lift(&r->rival, r->grown.at[r->grown.count - 1]);
    return SD_OK;
}

/* Grows the draft again where the rival's moves left nodes free, or gave free ones new neighbours. */
static sd_status repair(refiner *r) {
    sd_grower_start(r->grower, &r->draft, NULL);
    for (const move *m = r->moves.at; m < r->moves.at + r->moves.count; m++) {
        if (m->put) {
            sd_grower_spread(r->grower, m->pair);
            sd_pair swap = {
                {r->board->partner[SD_NEW][m->pair.node[SD_NEW]], r->board->partner[SD_OLD][m->pair.node[SD_OLD]]}};
            if (swap.node[SD_OLD] != SD_NONE && swap.node[SD_NEW] != SD_NONE && sd_board_has_room(&r->draft, swap))
                sd_grower_offer(r->grower, swap);
        } else
            for (int side = 0; side < SD_SIDES; side++)
                if (sd_board_is_free(&r->draft, side, m->pair.node[side]))
                    sd_grower_wake(r->grower, side, m->pair.node[side]);
    }
    for (sd_pair pair; sd_grower_next(r->grower, SD_ANYTHING, &pair);) {
        SD_TRY(make_move(r, pair, true));
        sd_grower_spread(r->grower, pair);
    }
    return SD_OK;
}

/* Adds the seed to `again` if a larger trial might do better. */
static sd_status try_seed(refiner *r, sd_pair pair, uint32_t size, int64_t least_lead, seed_list *again) {
    if (sd_board_has(r->board, pair) || r->tried[pair.node[SD_OLD]] == pair.node[SD_NEW])
        return SD_OK;
    invasion result;
    r->trials++;
    SD_TRY(invade(r, pair, size, &result));
    undo_to(r, result.best_moves, result.best_gain);
    if (result.best_moves)
        SD_TRY(repair(r));
    bool wins = r->gain > 0;
    if (r->gain >= 0) /* a move that gains nothing may open the way for one that does */
        commit(r);
    undo_to(r, 0, 0);
    if (wins || !result.cut_short || result.lead < least_lead)
        return SD_OK;
    return SD_PUSH(r->arena, *again, (seed){pair, result.lead});
}

static int compare_seeds(const void *left, const void *right) {
    const seed *a = left, *b = right;
    return a->promise != b->promise ? (a->promise < b->promise) - (a->promise > b->promise)
                                    : memcmp(&a->pair, &b->pair, sizeof a->pair);
}

static uint64_t steps_taken(const refiner *r) {
    return r->steps + sd_grower_steps(r->grower);
}

static sd_status try_seeds(refiner *r, seed_list seeds) {
    uint32_t size = (uint32_t)12;
    for (int level = 0; level < LEVELS && seeds.count; level++, size *= (uint32_t)8) {
        seed_list again = {0};
        memset(r->tried, 0, r->graphs->side[SD_OLD].node_count * sizeof *r->tried);
        qsort(seeds.at, seeds.count, sizeof *seeds.at, compare_seeds);
        size_t i = 0;
        for (; i < seeds.count && has_budget(r) && r->credit[level] > 0; i++) {
            int64_t gain = r->total_gain;
            uint64_t steps = steps_taken(r);
            SD_TRY(try_seed(r, seeds.at[i].pair, size, (level * 10 + 0) * SD_WORTH_SAME / 10, &again));
            gain = (r->total_gain - gain) / SD_WORTH_CHANGED;
            r->credit[level] -= (int64_t)(steps_taken(r) - steps);
            for (int lower = 0; lower <= level; lower++)
                r->credit[lower] = SD_MIN(r->credit[lower] + gain * r->wage / 16, r->patience * (lower ? 1 : 2));
        }
        sd_release(r->arena, seeds.at);
        seeds = again;
    }
    sd_release(r->arena, seeds.at);
    return SD_OK;
}

static sd_status add_seed(refiner *r, sd_pair pair, seed_list *seeds) {
    int64_t promise =
        2 * sd_similarity(r->graphs, pair.node[SD_OLD], pair.node[SD_NEW]) + sd_board_fit(r->board, pair).worth * 2 / 8;
    for (int side = 0; side < SD_SIDES; side++)
        if (!sd_board_is_free(r->board, side, pair.node[side])) {
            sd_pair match = sd_pair_of(side, pair.node[side], r->board->partner[side][pair.node[side]]);
            promise -= sd_similarity(r->graphs, match.node[SD_OLD], match.node[SD_NEW]) / 2 +
                       sd_board_fit(r->board, match).worth * 2 / 16;
        }
    return SD_PUSH(r->arena, *seeds, (seed){pair, promise});
}

static sd_status seed_loose_ends(refiner *r, uint32_t node, uint64_t round, seed_list *seeds) {
    sd_pair pair = {{node, r->board->partner[SD_OLD][node]}}, ends[SD_MAX_LOOSE_ENDS];
    uint32_t count = pair.node[SD_NEW] == SD_NONE ? 0 : sd_board_loose_ends(r->board, pair, round, ends);
    for (uint32_t i = 0; i < count; i++)
        SD_TRY(add_seed(r, ends[i], seeds));
    return SD_OK;
}

static sd_status sweep(refiner *r, uint64_t round, bool all, bool *perfect) {
    SD_SCRATCH(scratch);
    seed_list seeds = {0};
    sd_survey survey;
    sd_pairs far = {0};
    uint64_t steps = r->steps;
    SD_TRY(sd_board_survey(&scratch, r->board, &survey));
    const sd_ids *troubled = survey.troubled;
    *perfect = !troubled[SD_OLD].count || !troubled[SD_NEW].count;
    if (*perfect)
        return SD_OK;
    for (size_t i = 0; i < r->graphs->anchor_count + troubled[SD_OLD].count; i++) {
        uint32_t node = i < r->graphs->anchor_count ? (uint32_t)i : troubled[SD_OLD].at[i - r->graphs->anchor_count];
        if (r->stirred[node] || all)
            SD_TRY(seed_loose_ends(r, node, round, &seeds));
        r->stirred[node] = false;
    }
    SD_TRY(sd_find_seeds(&scratch, r->board, troubled, 2 * round + 1, &far));
    for (size_t i = 0; i < far.count; i++)
        SD_TRY(add_seed(r, far.at[i], &seeds));
    sd_random random = {sd_hash_next(r->graphs->problem->seed, round)};
    for (int i = 0; i < 16 && all; i++) {
        sd_pair kick;
        for (int side = 0; side < SD_SIDES; side++)
            kick.node[side] = troubled[side].at[sd_random_below(&random, (uint32_t)troubled[side].count)];
        SD_TRY(add_seed(r, kick, &seeds));
    }
    for (int side = 0; side < SD_SIDES; side++)
        r->steps += r->graphs->side[side].first_arc[r->graphs->side[side].node_count] / 2 + troubled[side].count * 32;
    if (round)
        r->credit[0] -= (int64_t)(r->steps - steps);
    return try_seeds(r, seeds);
}

sd_status sd_refine(sd_board *board) {
    SD_SCRATCH(scratch);
    const sd_graphs *graphs = board->graphs;
    sd_grower *grower;
    SD_TRY(sd_grower_new(&scratch, graphs, &grower));
    refiner r = {.arena = &scratch, .graphs = graphs, .grower = grower, .board = board};
    SD_TRY(sd_board_new(&scratch, graphs, &r.rival));
    SD_TRY(sd_board_new(&scratch, graphs, &r.draft));
    uint64_t arcs = UINT64_MAX;
    for (int side = 0; side < SD_SIDES; side++) {
        const sd_graph *graph = &graphs->side[side];
        memcpy(r.draft.partner[side], board->partner[side], graph->node_count * sizeof *board->partner[side]);
        SD_TRY(SD_NEW(&scratch, r.owed[side], graph->node_count));
        arcs = SD_MIN(arcs, graph->first_arc[graph->node_count]);
    }
    uint32_t count = graphs->side[SD_OLD].node_count;
    SD_TRY(SD_NEW(&scratch, r.tried, count));
    SD_TRY(SD_NEW(&scratch, r.stirred, count));
    r.budget = sd_grower_steps(grower) + arcs * (uint64_t)100 + SD_MIN(arcs * 10000, (uint64_t)40 * 1000000);
    r.patience = (int64_t)(arcs * (uint64_t)5 / 10 + SD_MIN(arcs * (uint64_t)300, (uint64_t)1000 * 1000));
    r.wage = r.patience * 4000 / (int64_t)(arcs + 4000) + 1;
    for (int level = 0; level < LEVELS; level++)
        r.credit[level] = r.patience * (level ? 1 : 2);
    bool perfect = false, idle = true;
    for (uint64_t round = 0; !perfect && r.credit[0] > 0 && has_budget(&r); round++) {
        int64_t before = r.total_gain;
        SD_TRY(sweep(&r, round, idle, &perfect));
        idle = r.total_gain == before;
    }
    return SD_OK;
}
