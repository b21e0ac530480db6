#include "diff/match/grow.h"

#include "base/hash.h"
#include "base/heap.h"
#include "diff/match/bridge.h"

enum {
    GAP = 350,           /* a score below this suggests that the node lies at a gap */
    NEAR_BONUS = 950,    /* for a pair across a gap: nearly a transition's worth */
    MAX_OVERTURNED = 64, /* pairs that wait to have their loose ends looked at */
    FREE_STEPS = 10000000,
    STEPS_A_PICK = 400, /* the budget for looking ahead */
    AHEAD = 4,          /* nodes between the stages of prefetching */
};

/* What is known of a free old node. */
typedef struct {
    uint32_t offer;                 /* 0, which is an anchor, for none */
    uint32_t choice;                /* its best candidate when it was last judged */
    uint32_t likely;                /* a guess at that, to prefetch */
    uint32_t judged_at;             /* the pick before which it was last judged in full; 0 if it has been woken since */
    bool awake : 1, doubtful : 1;   /* it is in that ring */
    bool clashes : 1, is_plain : 1; /* of its choice */
    bool offer_is_near : 1;
    bool at_gap : 1, bridged : 1;
} prospect;

typedef struct {
    uint32_t *at;
    uint32_t first, count, size;
} ring;

struct sd_grower {
    sd_board *board;
    sd_judge judge;
    prospect *prospects;
    ring awake;      /* the nodes that may have a sure choice */
    ring doubtful;   /* those that have none; most get one before it is their turn to be judged */
    sd_heap waiting; /* those that have been, by confidence */
    uint32_t picks;  /* from 1 */
    bool clashed;    /* the last pick did */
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
    *ring_at(r, r->count++) = node;
}

static uint32_t ring_take(ring *r) {
    uint32_t node = r->at[r->first];
    r->first = --r->count && r->first + 1 < r->size ? r->first + 1 : 0;
    return node;
}

sd_status sd_grower_new(sd_arena *arena, const sd_graphs *graphs, sd_grower **out) {
    uint32_t count = graphs->side[SD_OLD].node_count;
    SD_TRY(SD_NEW(arena, *out, 1));
    sd_grower *g = *out;
    g->picks = 1;
    g->awake.size = g->doubtful.size = count;
    SD_TRY(SD_NEW(arena, g->prospects, count));
    SD_TRY(SD_NEW(arena, g->awake.at, count));
    SD_TRY(SD_NEW(arena, g->doubtful.at, count));
    return sd_heap_new_indexed(arena, count, &g->waiting);
}

void sd_grower_start(sd_grower *g, sd_board *board, const sd_board *background) {
    while (g->awake.count)
        g->prospects[ring_take(&g->awake)].awake = false;
    while (g->doubtful.count)
        g->prospects[ring_take(&g->doubtful)].doubtful = false;
    sd_heap_clear(&g->waiting);
    g->judge.board = g->board = board;
    g->judge.background = background;
}

uint64_t sd_grower_steps(const sd_grower *g) {
    return g->judge.steps;
}

static void wake(sd_grower *g, uint32_t node) {
    if (!sd_board_is_free(g->board, SD_OLD, node) || g->prospects[node].awake)
        return;
    g->prospects[node].awake = true;
    ring_add(&g->awake, node);
}

static void doubt(sd_grower *g, uint32_t node) {
    if (!g->prospects[node].doubtful)
        ring_add(&g->doubtful, node);
    g->prospects[node].doubtful = true;
}

void sd_grower_wake(sd_grower *g, sd_pair pair) {
    wake(g, pair.node[SD_OLD]);
    if (!sd_board_is_free(g->board, SD_NEW, pair.node[SD_NEW]))
        return;
    sd_ballot suitors;
    sd_propose(&g->judge, SD_NEW, pair.node[SD_NEW], &suitors);
    for (uint32_t i = 0; i < suitors.count; i++)
        wake(g, suitors.at[i].node);
}

void sd_grower_offer(sd_grower *g, sd_pair pair) {
    g->prospects[pair.node[SD_OLD]].offer = pair.node[SD_NEW];
    g->prospects[pair.node[SD_OLD]].offer_is_near = false;
    wake(g, pair.node[SD_OLD]);
}

void sd_grower_spread(sd_grower *g, sd_pair pair) {
    const sd_graph *graphs = g->board->graphs->side;
    sd_arcs arcs = sd_arcs_at(&graphs[SD_OLD], pair.node[SD_OLD]);
    sd_arcs others = sd_arcs_at(&graphs[SD_NEW], pair.node[SD_NEW]);
    for (uint32_t i = 0; i < sd_arcs_count(arcs); i++) {
        uint32_t node = sd_arc_target(arcs.begin[i]);
        if (!sd_board_is_free(g->board, SD_OLD, node))
            continue;
        /* Only some of a hub's neighbours wake it, or judging it would take quadratic time. */
        uint32_t degree = sd_arcs_count(sd_arcs_at(&graphs[SD_OLD], node));
        if (degree > SD_HUB && sd_hash_next(node, pair.node[SD_OLD]) % degree > SD_HUB / 2)
            continue;
        if (i < sd_arcs_count(others))
            g->prospects[node].likely = sd_arc_target(others.begin[i]);
        if (g->prospects[node].doubtful || sd_heap_has(&g->waiting, node))
            wake(g, node);
        else /* one arc is never enough to be sure */
            doubt(g, node);
    }
    g->judge.steps += sd_arcs_count(arcs);
}

/* Judges a node and queues it. One without a good candidate is queued for a bridge to be tried first. */
static void reconsider(sd_grower *g, uint32_t node, sd_scoring_depth effort) {
    prospect *p = &g->prospects[node];
    sd_ballot ballot;
    sd_propose(&g->judge, SD_OLD, node, &ballot);
    if (p->offer && !g->judge.background && sd_board_is_free(g->board, SD_NEW, p->offer)) {
        sd_candidate *offered = sd_ballot_entry(&ballot, p->offer);
        if (offered && !offered->votes && p->offer_is_near)
            offered->bonus = NEAR_BONUS;
    }
    sd_best_candidate verdict = sd_pick(&g->judge, node, &ballot, effort);
    p->clashes = verdict.clashes;
    p->is_plain = verdict.is_plain;
    p->choice = verdict.node;
    p->at_gap = verdict.score < GAP && !p->bridged && !g->judge.background;
    if (p->at_gap || verdict.node != SD_NONE)
        sd_heap_set(&g->waiting, node, priority_of(p->at_gap ? GAP : verdict.confidence));
    else
        sd_heap_remove(&g->waiting, node);
}

/* Growth is bound by cache misses, and the ring tells which nodes come next. This must be inlined, or the compiler
 * takes it for a function without effect. */
__attribute__((always_inline)) static inline void prefetch(const sd_grower *g) {
    if (g->awake.count <= 3 * AHEAD)
        return;
    __builtin_prefetch(&g->prospects[*ring_at(&g->awake, 3 * AHEAD)]);
    for (int side = 0; side < SD_SIDES; side++) {
        const sd_graph *graph = &g->board->graphs->side[side];
        uint32_t later = *ring_at(&g->awake, 2 * AHEAD), sooner = *ring_at(&g->awake, AHEAD);
        later = side == SD_OLD ? later : g->prospects[later].likely;
        sooner = side == SD_OLD ? sooner : g->prospects[sooner].likely;
        __builtin_prefetch(&graph->first_arc[later]);
        __builtin_prefetch(graph->vectors ? &graph->vectors[later] : NULL);
        __builtin_prefetch(sd_arcs_at(graph, sooner).begin);
        __builtin_prefetch(sd_arcs_at(graph, sooner).end);
    }
}

/* Whether the next node that is awake has a sure choice. */
static bool take_if_sure(sd_grower *g, sd_pair *out) {
    prefetch(g);
    uint32_t node = ring_take(&g->awake);
    prospect *p = &g->prospects[node];
    p->awake = false;
    if (!sd_board_is_free(g->board, SD_OLD, node))
        return false;
    sd_ballot ballot;
    sd_propose(&g->judge, SD_OLD, node, &ballot);
    if (ballot.most_votes > SD_ONE_TRANSITION) {
        sd_best_candidate verdict = sd_pick(&g->judge, node, &ballot, SD_BY_VECTORS);
        *out = (sd_pair){{node, verdict.node}};
        g->clashed = verdict.clashes;
        if (verdict.confidence >= SD_SURE)
            return true;
    }
    doubt(g, node);
    return false;
}

/* In graphs that are hardly alike every choice is a close one, and looking ahead at each would take too long. */
static sd_scoring_depth effort_to_spend(const sd_grower *g) {
    uint64_t allowed = FREE_STEPS + (uint64_t)STEPS_A_PICK * g->picks;
    if (g->judge.background || g->board->graphs->problem->without & SD_WITHOUT_WALK || g->judge.steps > 2 * allowed)
        return SD_BY_VECTORS;
    return g->judge.steps > allowed ? SD_BY_WALK : SD_BY_BEARINGS;
}

/* Whether the first node in the queue has been judged in full since the last pick, and is still the first. */
static bool take_if_ripe(sd_grower *g, sd_pair *out) {
    uint32_t node = sd_heap_top(&g->waiting).id;
    prospect *p = &g->prospects[node];
    if (!sd_board_is_free(g->board, SD_OLD, node))
        sd_heap_remove(&g->waiting, node);
    else if (p->at_gap) {
        p->bridged = true;
        wake(g, node);
        sd_pair across;
        if (sd_bridge(&g->judge, node, &across)) {
            sd_grower_offer(g, across);
            g->prospects[across.node[SD_OLD]].offer_is_near = true;
        }
    } else if (p->is_plain ? !sd_board_is_free(g->board, SD_NEW, p->choice) : p->judged_at != g->picks) {
        p->judged_at = g->picks;
        reconsider(g, node, effort_to_spend(g));
    } else {
        *out = (sd_pair){{node, p->choice}};
        g->clashed = p->clashes;
        return true;
    }
    return false;
}

bool sd_grower_next(sd_grower *g, int32_t floor, sd_pair *out) {
    g->picks++;
    for (bool found = false; !found;)
        if (g->awake.count)
            found = take_if_sure(g, out);
        else if (g->doubtful.count) {
            uint32_t node = ring_take(&g->doubtful);
            g->prospects[node].doubtful = false;
            g->prospects[node].judged_at = 0;
            if (sd_board_is_free(g->board, SD_OLD, node))
                reconsider(g, node, SD_BY_VECTORS);
        } else if (g->waiting.entries.count && sd_heap_top(&g->waiting).priority <= priority_of(floor))
            found = take_if_ripe(g, out);
        else
            return false;
    sd_heap_remove(&g->waiting, out->node[SD_OLD]);
    return true;
}

/* Matches a pair in place of what its nodes are matched to, if that is worth more. */
static bool overturn(sd_grower *g, sd_pair pair) {
    sd_board *board = g->board;
    sd_pair held[SD_SIDES];
    int64_t loss = 0;
    for (int side = 0; side < SD_SIDES; side++) {
        held[side] = sd_board_pair(board, side, pair.node[side]);
        uint32_t degree = sd_pair_degree(board->graphs, pair, side);
        if (degree > SD_HUB || sd_board_has(board, pair))
            return false;
        g->judge.steps += 2 * degree;
    }
    for (int side = 0; side < SD_SIDES; side++)
        if (held[side].node[!side] != SD_NONE) {
            loss += sd_board_fit(board, held[side]).worth;
            sd_board_lift(board, held[side]);
        }
    bool wins = sd_board_fit(board, pair).worth > loss + SD_WORTH_CHANGED / 2;
    if (wins) {
        sd_board_put(board, pair);
        sd_grower_spread(g, pair);
    }
    for (int side = 0; side < SD_SIDES; side++)
        if (held[side].node[!side] != SD_NONE && wins)
            sd_grower_wake(g, held[side]);
        else if (held[side].node[!side] != SD_NONE)
            sd_board_put(board, held[side]);
    return wins;
}

/* Mends what the loose ends of a pair show, and then what those of the mended pairs do. */
static void overturn_around(sd_grower *g, sd_pair first) {
    sd_pair stack[MAX_OVERTURNED], ends[SD_MAX_LOOSE_ENDS];
    stack[0] = first;
    for (uint32_t depth = 1; depth--;) {
        uint32_t count =
            sd_board_has(g->board, stack[depth]) ? sd_board_loose_ends(g->board, stack[depth], g->picks, ends) : 0;
        for (uint32_t i = 0; i < count; i++)
            if (!sd_board_has_room(g->board, ends[i]) && overturn(g, ends[i]) && depth < MAX_OVERTURNED)
                stack[depth++] = ends[i];
    }
}

uint32_t sd_grower_run(sd_grower *g, int32_t floor) {
    const sd_match_problem *problem = g->board->graphs->problem;
    uint32_t count = 0;
    for (sd_pair pair; sd_grower_next(g, floor, &pair); count++) {
        sd_board_put(g->board, pair);
        sd_grower_spread(g, pair);
        if (g->clashed && !(problem->without & SD_WITHOUT_REFINEMENT))
            overturn_around(g, pair);
        if (g->picks % 8192 == 0)
            sd_progress(problem->observer, "matching", SD_MIN(g->picks, g->awake.size));
    }
    return count;
}
