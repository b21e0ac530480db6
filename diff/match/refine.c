#include "diff/match/refine.h"

#include "base/hash.h"
#include "diff/match/seeds.h"
#include "diff/match/trial.h"

#include <stdlib.h>
#include <string.h>

enum {
    LEVELS = 4,
    FIRST_SIZE = 8, /* pairs in a trial at level 0 */
    GREAT = 100,    /* a gain that earns a level its credit so many times over has turned the board */
    KICKS = 16,     /* random seeds in a sweep */
    FAR_LEAD = 32,  /* transitions by which a rival must lead to be a nucleus */
};

typedef struct {
    sd_pair pair;
    int64_t promise;
} seed;

typedef SD_VEC(seed) seed_list;

typedef struct {
    sd_board *board;
    sd_trials *trials;
    uint32_t *tried; /* by old node: its last partner in a trial at the present level */
    bool *stirred;   /* by old node: the board has gained here since it last gave seeds */
    sd_nuclei *nuclei;
    int64_t gain;
    int64_t budget, credit[LEVELS]; /* in steps */
    int64_t patience[LEVELS];       /* the most credit that a level can have */
    int64_t wage;                   /* the credit that one more transition earns */
} refiner;

/* A gain gives the lower levels new work too, and a great one gives all of them. */
static void settle_accounts(refiner *r, int level, uint64_t steps, int64_t gain) {
    r->gain += gain;
    if (gain > r->patience[1] * SD_WORTH_SAME / r->wage * GREAT)
        r->nuclei->count = 0; /* they led a board that is gone */
    r->budget -= (int64_t)steps;
    r->credit[level] -= (int64_t)steps;
    for (int any = 0; any < LEVELS && gain; any++) {
        int64_t earned = gain * r->wage / SD_WORTH_SAME;
        if (any <= level || earned >= r->patience[any])
            r->credit[any] = SD_MIN(SD_MAX(0, r->credit[any]) + earned, r->patience[any]);
    }
}

static void stir(refiner *r, uint32_t node) {
    sd_arcs arcs = sd_arcs_at(&r->board->graphs->side[SD_OLD], node);
    r->stirred[node] = true;
    for (const sd_arc *arc = arcs.begin; arc < arcs.end; arc++)
        r->stirred[sd_arc_target(*arc)] = true;
}

static void keep_nucleus(sd_nuclei *nuclei, const sd_outcome *outcome) {
    sd_nucleus nucleus = {.count = (uint32_t)SD_MIN(outcome->rival->count, SD_LENGTH(nucleus.at)),
                          .lead = outcome->lead};
    memcpy(nucleus.at, outcome->rival->at, nucleus.count * sizeof *nucleus.at);
    if (nuclei->count < SD_LENGTH(nuclei->at))
        nuclei->count++;
    else if (nuclei->at[nuclei->count - 1].lead >= nucleus.lead)
        return;
    uint32_t place = nuclei->count - 1;
    for (; place && nuclei->at[place - 1].lead < nucleus.lead; place--)
        nuclei->at[place] = nuclei->at[place - 1];
    nuclei->at[place] = nucleus;
}

/* Adds the seed to `again` if a larger trial might gain. */
static sd_status try_seed(sd_arena *arena, refiner *r, sd_pair pair, int level, seed_list *again) {
    if (sd_board_has(r->board, pair) || r->tried[pair.node[SD_OLD]] == pair.node[SD_NEW])
        return SD_OK;
    sd_outcome outcome;
    SD_TRY(sd_trial(r->trials, pair, (uint32_t)FIRST_SIZE << 3 * level, level > 0, &outcome));
    settle_accounts(r, level, outcome.steps, outcome.gain);
    for (const sd_pair *p = outcome.rival->at; p < outcome.rival->at + outcome.rival->count; p++) {
        r->tried[p->node[SD_OLD]] = p->node[SD_NEW];
        if (outcome.gain)
            stir(r, p->node[SD_OLD]);
    }
    if (level && outcome.lead > FAR_LEAD * SD_WORTH_SAME && !outcome.gain) {
        /* So the board is suspect, though this rival may be as wrong in another way: let others have their turn. */
        r->credit[level] = SD_MIN(r->credit[level] + (int64_t)outcome.steps, r->patience[level]);
        keep_nucleus(r->nuclei, &outcome);
        return SD_OK;
    }
    bool holds_its_own = outcome.cut_short && outcome.lead >= level * SD_WORTH_SAME;
    return holds_its_own && !outcome.gain ? SD_PUSH(arena, *again, (seed){pair, outcome.lead}) : SD_OK;
}

static int compare_seeds(const void *left, const void *right) {
    const seed *a = left, *b = right;
    if (a->promise != b->promise)
        return a->promise > b->promise ? -1 : 1;
    return sd_order_of(sd_arc_of(a->pair.node[SD_OLD], a->pair.node[SD_NEW]),
                       sd_arc_of(b->pair.node[SD_OLD], b->pair.node[SD_NEW]));
}

static sd_status try_seeds(sd_arena *arena, refiner *r, seed_list seeds) {
    for (int level = 0; level < LEVELS && seeds.count; level++) {
        seed_list again = {0};
        memset(r->tried, 0, r->board->graphs->side[SD_OLD].node_count * sizeof *r->tried);
        qsort(seeds.at, seeds.count, sizeof *seeds.at, compare_seeds);
        for (size_t i = 0; i < seeds.count && r->budget > 0 && r->credit[level] > 0; i++)
            SD_TRY(try_seed(arena, r, seeds.at[i].pair, level, &again));
        seeds = again;
    }
    return SD_OK;
}

static int64_t merit(const sd_board *board, sd_pair pair) {
    return sd_board_fit(board, pair).worth * 3 / 8 + sd_similarity(board->graphs, pair.node[SD_OLD], pair.node[SD_NEW]);
}

/* A seed promises much if it fits and looks better than the pairs that it would break. */
static sd_status add_seed(sd_arena *arena, const sd_board *board, sd_pair pair, seed_list *seeds) {
    int64_t promise = merit(board, pair) + sd_similarity(board->graphs, pair.node[SD_OLD], pair.node[SD_NEW]);
    for (int side = 0; side < SD_SIDES; side++)
        if (!sd_board_is_free(board, side, pair.node[side]))
            promise -= merit(board, sd_board_pair(board, side, pair.node[side])) / 2;
    return SD_PUSH(arena, *seeds, (seed){pair, promise});
}

static sd_status add_loose_ends(sd_arena *arena, refiner *r, uint32_t node, uint64_t round, sd_pairs *pairs) {
    if (r->stirred[node] && !sd_board_is_free(r->board, SD_OLD, node)) {
        SD_TRY(SD_RESERVE(arena, *pairs, SD_MAX_LOOSE_ENDS));
        pairs->count +=
            sd_board_loose_ends(r->board, sd_board_pair(r->board, SD_OLD, node), round, pairs->at + pairs->count);
    }
    r->stirred[node] = false;
    return SD_OK;
}

/* Seeds are loose ends, troubled nodes that look alike, and a few troubled ones at random. */
static sd_status sweep(sd_arena *arena, refiner *r, const sd_ids troubled[SD_SIDES], uint64_t round, uint64_t *steps) {
    const sd_graphs *graphs = r->board->graphs;
    sd_pairs pairs = {0};
    for (uint32_t anchor = 0; anchor < graphs->anchor_count; anchor++)
        SD_TRY(add_loose_ends(arena, r, anchor, round, &pairs));
    for (size_t i = 0; i < troubled[SD_OLD].count; i++)
        SD_TRY(add_loose_ends(arena, r, troubled[SD_OLD].at[i], round, &pairs));
    SD_TRY(sd_find_seeds(arena, r->board, troubled, 2 * round + 1, &pairs, steps));
    sd_random random = {sd_hash_next(graphs->problem->seed, round)};
    for (int i = 0; i < KICKS; i++) {
        sd_pair pair;
        for (int side = 0; side < SD_SIDES; side++)
            pair.node[side] = troubled[side].at[sd_random_below(&random, (uint32_t)troubled[side].count)];
        SD_TRY(SD_PUSH(arena, pairs, pair));
    }
    seed_list seeds = {0};
    for (size_t i = 0; i < pairs.count; i++)
        SD_TRY(add_seed(arena, r->board, pairs.at[i], &seeds));
    *steps += 16 * seeds.count;
    return try_seeds(arena, r, seeds);
}

/* Beside what is linear in the size, there is an allowance of a fraction of a second, of which tiny graphs get less. */
static void open_accounts(refiner *r) {
    const sd_graph *graphs = r->board->graphs->side;
    int64_t size = (int64_t)SD_MIN(sd_graph_size(&graphs[SD_OLD]), sd_graph_size(&graphs[SD_NEW]));
    int64_t allowance = SD_MIN(300 * size, 1500000);
    r->budget = 40 * size + 50 * allowance;
    for (int level = 0; level < LEVELS; level++)
        r->credit[level] = r->patience[level] = size / 4 + (level ? allowance : 9 * allowance);
    /* A level stays in credit as long as each of its credits gains about 1 in 10,000 of the size. */
    r->wage = r->patience[1] * 12000 / (size + 4000) + 1;
}

sd_status sd_refine(sd_board *board, sd_survey *survey, sd_nuclei *nuclei) {
    SD_SCRATCH(scratch);
    const sd_graph *graphs = board->graphs->side;
    uint32_t count = graphs[SD_OLD].node_count;
    refiner r = {.board = board, .nuclei = nuclei};
    nuclei->count = 0;
    if (!sd_survey_has_hope(survey))
        return SD_OK;
    SD_TRY(sd_trials_new(&scratch, board, &r.trials));
    SD_TRY(SD_NEW(&scratch, r.tried, count));
    SD_TRY(SD_NEW(&scratch, r.stirred, count));
    memset(r.stirred, true, count);
    open_accounts(&r);
    for (uint64_t round = 0; r.credit[0] > 0 && r.budget > 0; round++) {
        SD_SCRATCH(one_sweep);
        sd_survey now = *survey;
        if (round)
            SD_TRY(sd_board_survey(&one_sweep, board, &now));
        if (!sd_survey_has_hope(&now))
            break;
        int64_t before = r.gain;
        uint64_t overhead = (sd_graph_size(&graphs[SD_OLD]) + sd_graph_size(&graphs[SD_NEW])) / 2;
        SD_TRY(sweep(&one_sweep, &r, now.troubled, round, &overhead));
        if (r.gain == before) { /* one more look at everything, on a short credit */
            memset(r.stirred, true, count);
            r.credit[0] = SD_MIN(r.credit[0], r.patience[1]);
        }
        settle_accounts(&r, 0, overhead, 0);
    }
    survey->worth += r.gain;
    return SD_OK;
}
