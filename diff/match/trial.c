#include "diff/match/trial.h"

#include "diff/match/grow.h"

enum {
    FLOOR = -600, /* of the rival's confidence */
    RUN_ON = 12,  /* further pairs for each transition of its lead */
};

typedef struct {
    sd_pair pair;
    bool put;
} move;

/* How far the draft is from the board. */
typedef struct {
    size_t moves;
    int64_t gain;
} mark;

struct sd_trials {
    sd_arena *arena;
    sd_grower *grower;
    sd_board *board;
    sd_board rival;
    sd_board draft;     /* the board, with the rival laid over it */
    sd_pairs grown;     /* the rival's pairs */
    SD_VEC(move) moves; /* from the board to the draft */
    int64_t gain;
    int32_t *owed[SD_SIDES]; /* by node: what it kept before it lost its partner to the rival */
    int64_t debt[SD_SIDES];  /* the sum of that */
    uint64_t steps;
};

sd_status sd_trials_new(sd_arena *arena, sd_board *board, sd_trials **out) {
    SD_TRY(SD_NEW(arena, *out, 1));
    sd_trials *t = *out;
    t->arena = arena;
    t->board = board;
    SD_TRY(sd_board_new(arena, board->graphs, &t->rival));
    SD_TRY(sd_board_new(arena, board->graphs, &t->draft));
    sd_board_copy(&t->draft, board);
    for (int side = 0; side < SD_SIDES; side++)
        SD_TRY(SD_NEW(arena, t->owed[side], board->graphs->side[side].node_count));
    return sd_grower_new(arena, board->graphs, &t->grower);
}

static void set_owed(sd_trials *t, sd_pair pair, int64_t amount) {
    amount = SD_MIN(amount, INT32_MAX);
    for (int side = 0; side < SD_SIDES; side++) {
        t->debt[side] += amount - t->owed[side][pair.node[side]];
        t->owed[side][pair.node[side]] = (int32_t)amount;
    }
}

static void apply(sd_board *board, sd_pair pair, bool put) {
    if (put)
        sd_board_put(board, pair);
    else
        sd_board_lift(board, pair);
}

static sd_status make_move(sd_trials *t, sd_pair pair, bool put) {
    int64_t worth = sd_board_fit(&t->draft, pair).worth;
    SD_TRY(SD_PUSH(t->arena, t->moves, (move){pair, put}));
    apply(&t->draft, pair, put);
    t->gain += put ? worth : -worth;
    set_owed(t, pair, put ? 0 : worth);
    t->steps += sd_pair_degree(t->board->graphs, pair, SD_OLD) + sd_pair_degree(t->board->graphs, pair, SD_NEW);
    return SD_OK;
}

static sd_status force(sd_trials *t, sd_pair pair) {
    for (int side = 0; side < SD_SIDES; side++)
        if (!sd_board_is_free(&t->draft, side, pair.node[side]))
            SD_TRY(make_move(t, sd_board_pair(&t->draft, side, pair.node[side]), false));
    return make_move(t, pair, true);
}

static void undo_to(sd_trials *t, mark earlier) {
    while (t->moves.count > earlier.moves) {
        move m = t->moves.at[--t->moves.count];
        apply(&t->draft, m.pair, !m.put);
        set_owed(t, m.pair, 0);
    }
    t->gain = earlier.gain;
}

static void commit(sd_trials *t) {
    for (size_t i = 0; i < t->moves.count; i++) {
        apply(t->board, t->moves.at[i].pair, t->moves.at[i].put);
        set_owed(t, t->moves.at[i].pair, 0);
    }
    t->moves.count = 0;
    t->gain = 0;
}

/* What the board keeps between a node and those that the rival holds. */
static int64_t kept_within(sd_trials *t, int side, uint32_t node) {
    if (sd_board_is_free(t->board, side, node))
        return 0;
    sd_pair pair = sd_board_pair(t->board, side, node);
    sd_arcs arcs = sd_arcs_at(&t->board->graphs->side[side], node);
    int64_t worth = 0;
    for (const sd_arc *arc = arcs.begin; arc < arcs.end; arc++)
        if (!sd_board_is_free(&t->rival, side, sd_arc_target(*arc)) && sd_board_keeps(t->board, pair, side, arc))
            worth += sd_arc_worth(*arc);
    t->steps += sd_arcs_count(arcs);
    return worth;
}

/* The gain if the nodes that lost their partners take each other's and keep what they had. Those that are left over
 * may yet find a free one. */
static int64_t hope_of(const sd_trials *t) {
    int64_t least = SD_MIN(t->debt[SD_OLD], t->debt[SD_NEW]), most = SD_MAX(t->debt[SD_OLD], t->debt[SD_NEW]);
    return t->gain + least + (most - least) / 4;
}

/* Grows the rival, and leaves the draft at the prefix with the most hope. */
static sd_status invade(sd_trials *t, sd_pair pair, uint32_t size, bool run_on, sd_outcome *out) {
    int64_t lead[SD_SIDES] = {0}, top_lead = 0, best_hope = -1;
    int64_t slack = (2 + (int64_t)size / 16) * SD_WORTH_SAME;
    mark best = {0};
    t->grown.count = 0;
    sd_grower_start(t->grower, &t->rival, &t->draft);
    do {
        SD_TRY(SD_PUSH(t->arena, t->grown, pair));
        sd_board_put(&t->rival, pair);
        int64_t worth = sd_board_fit(&t->rival, pair).worth / SD_WORTH_CHANGED * SD_WORTH_CHANGED; /* of arcs alone */
        for (int side = 0; side < SD_SIDES; side++)
            lead[side] += worth - kept_within(t, side, pair.node[side]);
        out->lead = SD_MIN(lead[SD_OLD], lead[SD_NEW]);
        top_lead = SD_MAX(top_lead, out->lead);
        if (sd_board_has(t->board, pair))
            continue; /* here the two agree, and the region ends */
        sd_grower_spread(t->grower, pair);
        SD_TRY(force(t, pair));
        if (hope_of(t) > best_hope) {
            best_hope = hope_of(t);
            best = (mark){t->moves.count, t->gain};
        }
        if (out->lead < top_lead - top_lead / 4 - slack)
            break;
        int64_t earned = run_on ? SD_MAX(0, out->lead) * RUN_ON / SD_WORTH_SAME : 0;
        out->cut_short = (int64_t)t->grown.count >= size + earned;
    } while (!out->cut_short && sd_grower_next(t->grower, FLOOR, &pair));
    for (size_t i = 0; i < t->grown.count; i++)
        sd_board_lift(&t->rival, t->grown.at[i]);
    undo_to(t, best);
    return SD_OK;
}

/* Grows the draft again where the rival left nodes free, or gave free ones new neighbours. */
static sd_status repair(sd_trials *t) {
    sd_grower_start(t->grower, &t->draft, NULL);
    for (size_t i = 0; i < t->moves.count; i++) {
        move m = t->moves.at[i];
        if (!m.put) {
            sd_grower_wake(t->grower, m.pair);
            continue;
        }
        sd_pair swap = {
            {t->board->partner[SD_NEW][m.pair.node[SD_NEW]], t->board->partner[SD_OLD][m.pair.node[SD_OLD]]}};
        if (swap.node[SD_OLD] != SD_NONE && swap.node[SD_NEW] != SD_NONE && sd_board_has_room(&t->draft, swap))
            sd_grower_offer(t->grower, swap);
        sd_grower_spread(t->grower, m.pair);
    }
    for (sd_pair pair; sd_grower_next(t->grower, SD_ANYTHING, &pair);) {
        SD_TRY(make_move(t, pair, true));
        sd_grower_spread(t->grower, pair);
    }
    return SD_OK;
}

sd_status sd_trial(sd_trials *t, sd_pair seed, uint32_t size, bool run_on, sd_outcome *out) {
    uint64_t steps = t->steps + sd_grower_steps(t->grower);
    *out = (sd_outcome){.rival = &t->grown};
    SD_TRY(invade(t, seed, size, run_on, out));
    SD_TRY(repair(t));
    out->gain = SD_MAX(0, t->gain);
    if (t->gain >= 0) /* a move that gains nothing may open the way for one that does */
        commit(t);
    else
        undo_to(t, (mark){0});
    out->steps = t->steps + sd_grower_steps(t->grower) - steps;
    return SD_OK;
}
