#include "diff/match/grow.h"

#include "base/hash.h"
#include "diff/match/bearings.h"
#include "diff/match/heap.h"
#include "diff/match/walk.h"

enum {
    CROWD = 24,          /* more like arcs at one node than this say too little to propose anything */
    MAX_CANDIDATES = 32, /* of one node */
    MAX_READ = 96,       /* arcs of a hub that are read to judge it */
    MAX_NEAR = 12,       /* nodes on either side of a gap */
};

enum { AWAKE = 1, WALKED = 2, BRIDGED = 4, GAP = 8 };

typedef struct {
    uint32_t offer, across, choice, judged_at;
} prospects;

struct sd_grower {
    const sd_graphs *graphs;
    sd_board *board;
    const sd_board *background;
    int32_t clash_cost[SD_SIDES];
    uint64_t steps;
    uint32_t picks;

    /* These are about old nodes. */
    uint8_t *flags;
    prospects *prospects;
    sd_heap waiting;
    uint32_t *awake; /* a ring */
    uint32_t first_awake, awake_count;
};

typedef struct {
    uint32_t node;
    int32_t votes;
} candidate;

typedef struct {
    candidate at[MAX_CANDIDATES];
    uint32_t count;
    int32_t most_votes;
} ballot;

/* The best candidate of a node. */
typedef struct {
    uint32_t node;
    int32_t score, confidence;
} verdict;

sd_status sd_grower_new(sd_arena *arena, const sd_graphs *graphs, sd_grower **out) {
    uint32_t count = graphs->side[SD_OLD].node_count;
    SD_TRY(SD_NEW(arena, *out, 1));
    sd_grower *g = *out;
    g->graphs = graphs;
    /* It is no surprise when the much larger side has an arc that the other lacks. */
    for (int side = 0; side < SD_SIDES; side++) {
        int64_t own = graphs->problem->lts[side]->edge_count + 1, other = graphs->problem->lts[!side]->edge_count + 1;
        g->clash_cost[side] = (int32_t)(150 * SD_MIN(own, other) / own);
    }
    SD_TRY(SD_NEW(arena, g->flags, count));
    SD_TRY(SD_NEW(arena, g->prospects, count));
    SD_TRY(SD_NEW(arena, g->awake, count));
    return sd_heap_new(arena, count, &g->waiting);
}

uint64_t sd_grower_steps(const sd_grower *g) {
    return g->steps;
}

static void wake(sd_grower *g, uint32_t node) {
    if (!sd_board_is_free(g->board, SD_OLD, node) || g->flags[node] & AWAKE)
        return;
    uint32_t place = g->first_awake + g->awake_count++, size = g->graphs->side[SD_OLD].node_count;
    g->awake[place < size ? place : place - size] = node;
    g->flags[node] |= AWAKE;
}

static uint32_t take_awake(sd_grower *g) {
    uint32_t node = g->awake[g->first_awake];
    g->first_awake = g->first_awake + 1 < g->graphs->side[SD_OLD].node_count ? g->first_awake + 1 : 0;
    g->awake_count--;
    g->flags[node] &= BRIDGED;
    return node;
}

void sd_grower_start(sd_grower *g, sd_board *board, const sd_board *background) {
    while (g->awake_count)
        take_awake(g);
    sd_heap_clear(&g->waiting);
    g->board = board;
    g->background = background;
}

static void vote(ballot *b, uint32_t node, int32_t votes) {
    uint32_t i = 0;
    while (i < b->count && b->at[i].node != node)
        i++;
    if (i == MAX_CANDIDATES)
        return;
    if (i == b->count)
        b->at[b->count++] = (candidate){node, 0};
    b->at[i].votes += votes;
    b->most_votes = SD_MAX(b->most_votes, b->at[i].votes);
}

static void propose(sd_grower *g, int side, uint32_t node, ballot *b) {
    const sd_graph *graphs = g->graphs->side;
    sd_arcs arcs = sd_arcs_at(&graphs[side], node);
    b->count = 0;
    b->most_votes = 0;
    uint32_t voters = 0;
    const sd_arc *arc = arcs.begin;
    for (; arc < arcs.end && voters < MAX_READ; arc++) {
        uint32_t partner = g->board->partner[side][sd_arc_node(*arc)];
        if (partner == SD_NONE)
            continue;
        sd_arcs like = sd_arcs_of_kind(sd_arcs_at(&graphs[!side], partner), sd_arc_reverse(*arc));
        if (sd_arcs_count(like) > CROWD)
            continue;
        voters++;
        for (const sd_arc *other = like.begin; other < like.end; other++)
            if (sd_board_is_free(g->board, !side, sd_arc_node(*other)))
                vote(b, sd_arc_node(*other), sd_arc_evidence(*arc));
    }
    g->steps += (uint64_t)(arc - arcs.begin) + b->count;
}

/* The evidence that a node's arcs would give if its partner kept all that can be judged yet. */
static int32_t evidence_due(const sd_grower *g, int side, uint32_t node) {
    sd_arcs arcs = sd_arcs_at(&g->graphs->side[side], node);
    int32_t due = 0;
    for (const sd_arc *arc = arcs.begin; arc < arcs.begin + SD_MIN(sd_arcs_count(arcs), MAX_READ); arc++)
        if (!sd_board_is_free(g->board, side, sd_arc_node(*arc)) || sd_arc_node(*arc) == node)
            due += sd_arc_evidence(*arc);
    return due;
}

/* Roughly the logarithm of the odds that a pair is right; one transition to a matched pair adds SD_ONE. */
static int32_t score(sd_grower *g, sd_pair pair, int walk) {
    uint32_t a = pair.node[SD_OLD], b = pair.node[SD_NEW];
    int32_t evidence = SD_MIN(sd_board_fit(g->board, pair).evidence, 1 << 16), total = evidence * SD_ONE / 2;
    for (int side = 0; side < SD_SIDES; side++)
        total -= SD_MAX(0, evidence_due(g, side, pair.node[side]) - evidence) * g->clash_cost[side];
    if (g->background)
        total += SD_MIN(SD_MAX(0, sd_board_fit(g->background, pair).evidence - evidence), 1 << 16) * 200;
    int32_t likeness = sd_similarity(g->graphs, a, b);
    if (walk)
        likeness = (likeness * 1 + sd_walk(g->board, pair, &g->steps) * (4 - 1)) / 4;
    total += likeness * 30 / 10 - 1800;
    if (walk > 1) {
        sd_bearings bearings[SD_SIDES];
        for (int side = 0; side < SD_SIDES; side++)
            sd_take_bearings(g->board, side, pair.node[side], &bearings[side], &g->steps);
        total += sd_bearings_agreement(&bearings[SD_OLD], &bearings[SD_NEW]);
    }
    if (g->graphs->side[SD_OLD].contents) {
        int32_t agreement = sd_agreement(g->graphs, a, b);
        total += agreement + (agreement == SD_ONE ? SD_ONE / 2 : 0) - SD_ONE * 3 / 4;
    }
    g->steps += 2 * SD_MIN(sd_pair_degree(g->graphs, pair, SD_OLD), sd_pair_degree(g->graphs, pair, SD_NEW)) + 4;
    return total;
}

static verdict judge(sd_grower *g, uint32_t node, int walk) {
    enum { NOTHING = INT32_MIN / 2 };
    ballot b;
    propose(g, SD_OLD, node, &b);
    uint32_t offer = g->prospects[node].offer;
    bool offered = offer && !g->background && sd_board_is_free(g->board, SD_NEW, offer);
    if (offered)
        vote(&b, offer, 0);
    uint32_t across = g->prospects[node].across;
    if (across && !g->background && sd_board_is_free(g->board, SD_NEW, across))
        vote(&b, across, 0);
    verdict best = {SD_NONE, NOTHING, NOTHING};
    int32_t rival = NOTHING, votes = 0;
    for (const candidate *c = b.at; c < b.at + b.count; c++) {
        if (c->votes < b.most_votes - 2)
            continue;
        int32_t s = score(g, (sd_pair){{node, c->node}}, walk) + (c->node == across && !c->votes ? 700 : 0);
        rival = SD_MAX(rival, SD_MIN(s, best.score));
        if (s > best.score) {
            best = (verdict){.node = c->node, .score = s};
            votes = c->votes;
        }
    }
    if (best.node == SD_NONE)
        return best;
    if (!votes && best.node != across) /* it may have twins anywhere */
        rival = SD_MAX(rival, best.score);
    propose(g, SD_NEW, best.node, &b);
    for (const candidate *c = b.at; c < b.at + b.count; c++)
        if (c->node != node && c->votes >= votes - 1) {
            int32_t s = score(g, (sd_pair){{c->node, best.node}}, walk);
            rival = SD_MAX(rival, s);
        }
    int32_t margin = SD_MIN(best.score - rival, SD_ONE);
    if (walk == 1 && votes && margin < 700)
        return judge(g, node, 2);
    best.confidence = SD_MIN(best.score, 4000) - SD_MAX(0, 1000 - margin * 15 / 10);
    if (margin < 700 || votes <= 2)
        best.confidence = SD_MIN(best.confidence, 2300 - 1 - (margin < 700 ? 700 - margin : 0));
    return best;
}

void sd_grower_wake(sd_grower *g, int side, uint32_t node) {
    if (side == SD_OLD) {
        wake(g, node);
        return;
    }
    ballot b;
    propose(g, SD_NEW, node, &b);
    for (uint32_t i = 0; i < b.count; i++)
        wake(g, b.at[i].node);
}

void sd_grower_offer(sd_grower *g, sd_pair pair) {
    g->prospects[pair.node[SD_OLD]].offer = pair.node[SD_NEW];
    wake(g, pair.node[SD_OLD]);
}

void sd_grower_spread(sd_grower *g, sd_pair pair) {
    const sd_graph *graph = &g->graphs->side[SD_OLD];
    sd_arcs arcs = sd_arcs_at(graph, pair.node[SD_OLD]);
    for (const sd_arc *arc = arcs.begin; arc < arcs.end; arc++) {
        uint32_t node = sd_arc_node(*arc);
        if (!sd_board_is_free(g->board, SD_OLD, node))
            continue;
        /* Only some of a hub's neighbours wake it, or judging it would take quadratic time. */
        uint32_t degree = sd_arcs_count(sd_arcs_at(graph, node));
        if (degree <= MAX_READ || sd_hash_next(node, pair.node[SD_OLD]) % degree < MAX_READ / 2)
            wake(g, node);
    }
    g->steps += sd_arcs_count(arcs);
}

/* The free nodes that are one or two steps from `node`, all in one direction. */
static uint32_t near_nodes(const sd_grower *g, int side, uint32_t node, uint32_t direction, uint32_t *out) {
    uint32_t count = 0;
    for (uint32_t next = 0, first_steps = 0;; node = out[next++]) {
        sd_arcs arcs = sd_arcs_at(&g->graphs->side[side], node);
        for (const sd_arc *arc = arcs.begin; sd_arcs_count(arcs) <= MAX_READ && arc < arcs.end; arc++)
            if (sd_arc_direction(*arc) == direction && sd_arc_tier(*arc) != SD_TIER_LABEL && count < MAX_NEAR &&
                sd_board_is_free(g->board, side, sd_arc_node(*arc)))
                out[count++] = sd_arc_node(*arc);
        first_steps = next ? first_steps : count;
        if (next == first_steps)
            return count;
    }
}

/* Where a step was relabelled, put in or left out, like arcs lead nowhere or astray: offer what lies just beyond. */
static void bridge(sd_grower *g, uint32_t node) {
    sd_arcs arcs = sd_arcs_at(&g->graphs->side[SD_OLD], node);
    const sd_arc *arc = arcs.begin;
    while (arc < arcs.end && sd_board_is_free(g->board, SD_OLD, sd_arc_node(*arc)))
        arc++;
    if (arc == arcs.end)
        return;
    sd_pair shore = {{sd_arc_node(*arc), g->board->partner[SD_OLD][sd_arc_node(*arc)]}};
    uint32_t near[SD_SIDES][MAX_NEAR], count[SD_SIDES];
    for (int side = 0; side < SD_SIDES; side++)
        count[side] = near_nodes(g, side, shore.node[side], sd_arc_direction(*arc) ^ 1, near[side]);
    sd_pair best = {{SD_NONE, SD_NONE}};
    int32_t most = 300;
    for (uint32_t i = 0; i < count[SD_OLD]; i++)
        for (uint32_t j = 0; j < count[SD_NEW]; j++) {
            int32_t similarity = sd_similarity(g->graphs, near[SD_OLD][i], near[SD_NEW][j]);
            if (similarity > most) {
                most = similarity;
                best = (sd_pair){{near[SD_OLD][i], near[SD_NEW][j]}};
            }
        }
    g->steps += count[SD_OLD] * count[SD_NEW];
    if (best.node[SD_OLD] != SD_NONE) {
        g->prospects[best.node[SD_OLD]].across = best.node[SD_NEW];
        wake(g, best.node[SD_OLD]);
    }
}

static void enqueue(sd_grower *g, uint32_t node, verdict v) {
    g->prospects[node].choice = v.node;
    g->flags[node] &= (uint8_t)~GAP;
    if (v.score < 500 && !(g->flags[node] & BRIDGED) && !g->background) {
        g->flags[node] |= GAP;
        sd_heap_set(&g->waiting, node, 500);
    } else if (v.node == SD_NONE)
        sd_heap_remove(&g->waiting, node);
    else
        sd_heap_set(&g->waiting, node, v.confidence);
}

bool sd_grower_next(sd_grower *g, int32_t floor, sd_pair *out) {
    bool walks = !(g->graphs->problem->without & SD_WITHOUT_WALK);
    for (;;) {
        uint32_t node;
        if (g->awake_count) {
            node = take_awake(g);
            if (!sd_board_is_free(g->board, SD_OLD, node))
                continue;
            verdict v = judge(g, node, false);
            if (v.confidence < 2300) {
                enqueue(g, node, v);
                continue;
            }
            g->prospects[node].choice = v.node;
        } else {
            if (!g->waiting.count || sd_heap_top_priority(&g->waiting) < floor)
                return false;
            node = sd_heap_top(&g->waiting);
            if (!sd_board_is_free(g->board, SD_OLD, node)) {
                sd_heap_remove(&g->waiting, node);
                continue;
            }
            if (g->flags[node] & GAP) {
                g->flags[node] = BRIDGED;
                wake(g, node);
                bridge(g, node);
                continue;
            }
            if (g->prospects[node].judged_at != g->picks || !(g->flags[node] & WALKED) ||
                !sd_board_is_free(g->board, SD_NEW, g->prospects[node].choice)) {
                g->flags[node] |= WALKED;
                g->prospects[node].judged_at = g->picks;
                enqueue(g, node, judge(g, node, walks));
                continue;
            }
        }
        sd_heap_remove(&g->waiting, node);
        g->picks++;
        *out = (sd_pair){{node, g->prospects[node].choice}};
        return true;
    }
}
