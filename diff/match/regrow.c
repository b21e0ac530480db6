#include "diff/match/regrow.h"

#include "diff/match/grow.h"
#include "diff/match/objective.h"

enum {
    MIN_CONFIDENCE = -600, /* for a pair of the alternative */
    EXTENSION = 12,        /* further pairs for each transition of its advantage */
};

typedef struct {
    sd_pair pair;
    bool added;
} change;

/* A point in the list of changes, to which they can be undone. */
typedef struct {
    size_t changes;
    int64_t gain;
} checkpoint;

struct sd_regrower {
    sd_arena *arena;
    sd_grower *grower;
    sd_partial_matching *matching;
    sd_partial_matching alternative;
    sd_partial_matching tentative; /* the matching, overwritten by the alternative */
    sd_pairs grown;                /* the alternative's pairs, in order */
    SD_VEC(change) changes;        /* from the matching to the tentative one */
    int64_t gain;
    int32_t *lost[SD_SIDES];      /* by node: the weight that it kept before it lost its partner */
    int64_t total_lost[SD_SIDES]; /* the sum of those */
    uint64_t steps;
};

sd_status sd_regrower_new(sd_arena *arena, sd_partial_matching *matching, sd_regrower **out) {
    SD_TRY(SD_NEW(arena, *out, 1));
    sd_regrower *r = *out;
    r->arena = arena;
    r->matching = matching;
    SD_TRY(sd_partial_new(arena, matching->graphs, &r->alternative));
    SD_TRY(sd_partial_new(arena, matching->graphs, &r->tentative));
    sd_partial_copy(&r->tentative, matching);
    for (int side = 0; side < SD_SIDES; side++)
        SD_TRY(SD_NEW(arena, r->lost[side], matching->graphs->side[side].node_count));
    return sd_grower_new(arena, matching->graphs, &r->grower);
}

static void set_lost(sd_regrower *r, sd_pair pair, int64_t amount) {
    amount = SD_MIN(amount, INT32_MAX);
    for (int side = 0; side < SD_SIDES; side++) {
        r->total_lost[side] += amount - r->lost[side][pair.node[side]];
        r->lost[side][pair.node[side]] = (int32_t)amount;
    }
}

static void apply(sd_partial_matching *matching, sd_pair pair, bool added) {
    if (added)
        sd_partial_add(matching, pair);
    else
        sd_partial_remove(matching, pair);
}

static sd_status make_change(sd_regrower *r, sd_pair pair, bool added) {
    int64_t weight = sd_contribution_of(&r->tentative, pair).weight;
    SD_TRY(SD_PUSH(r->arena, r->changes, (change){pair, added}));
    apply(&r->tentative, pair, added);
    r->gain += added ? weight : -weight;
    set_lost(r, pair, added ? 0 : weight);
    for (int side = 0; side < SD_SIDES; side++)
        r->steps += sd_steps_for(sd_pair_degree(r->matching->graphs, pair, side));
    return SD_OK;
}

/* Adds a pair to the tentative matching, after removing the pairs that its nodes are in. */
static sd_status force(sd_regrower *r, sd_pair pair) {
    for (int side = 0; side < SD_SIDES; side++)
        if (!sd_partial_is_free(&r->tentative, side, pair.node[side]))
            SD_TRY(make_change(r, sd_partial_pair(&r->tentative, side, pair.node[side]), false));
    return make_change(r, pair, true);
}

static void undo_to(sd_regrower *r, checkpoint earlier) {
    while (r->changes.count > earlier.changes) {
        change c = r->changes.at[--r->changes.count];
        apply(&r->tentative, c.pair, !c.added);
        set_lost(r, c.pair, 0);
    }
    r->gain = earlier.gain;
}

static void commit(sd_regrower *r) {
    for (size_t i = 0; i < r->changes.count; i++) {
        apply(r->matching, r->changes.at[i].pair, r->changes.at[i].added);
        set_lost(r, r->changes.at[i].pair, 0);
    }
    r->changes.count = 0;
    r->gain = 0;
}

/* The weight that the matching keeps between a node and the nodes of the alternative. */
static int64_t kept_within(sd_regrower *r, int side, uint32_t node) {
    if (sd_partial_is_free(r->matching, side, node))
        return 0;
    sd_pair pair = sd_partial_pair(r->matching, side, node);
    sd_arcs arcs = sd_arcs_at(&r->matching->graphs->side[side], node);
    int64_t weight = 0;
    for (SD_EACH_ARC(arc, arcs))
        if (!sd_partial_is_free(&r->alternative, side, sd_arc_target(*arc)) &&
            sd_partial_keeps(r->matching, pair, side, arc))
            weight += sd_arc_weight(*arc);
    r->steps += sd_arcs_count(arcs);
    return weight;
}

/* The gain to expect after repair. It assumes that the nodes that lost their partners pair up with each other and keep
 * what they had. Those that are left over count a quarter, since they may yet find a free node. */
static int64_t estimated_gain(const sd_regrower *r) {
    int64_t least = SD_MIN(r->total_lost[SD_OLD], r->total_lost[SD_NEW]),
            most = SD_MAX(r->total_lost[SD_OLD], r->total_lost[SD_NEW]);
    return r->gain + least + (most - least) / 4;
}

/* Grows the alternative, and leaves the tentative matching at the prefix with the best estimated gain. */
static sd_status grow_alternative(sd_regrower *r, sd_pair pair, uint32_t size, bool may_extend, sd_regrowth *out) {
    int64_t advantage[SD_SIDES] = {0}, max_advantage = 0, best_estimate = -1;
    int64_t slack = (2 + (int64_t)size / 16) * SD_WEIGHT_SAME;
    checkpoint best = {0};
    r->grown.count = 0;
    sd_grower_start(r->grower, &r->alternative, &r->tentative);
    do {
        SD_TRY(SD_PUSH(r->arena, r->grown, pair));
        sd_partial_add(&r->alternative, pair);
        /* Rounding down leaves out the attributes. */
        int64_t weight = sd_contribution_of(&r->alternative, pair).weight / SD_WEIGHT_CHANGED * SD_WEIGHT_CHANGED;
        for (int side = 0; side < SD_SIDES; side++)
            advantage[side] += weight - kept_within(r, side, pair.node[side]);
        out->advantage = SD_MIN(advantage[SD_OLD], advantage[SD_NEW]);
        max_advantage = SD_MAX(max_advantage, out->advantage);
        if (sd_partial_has(r->matching, pair))
            continue; /* here the two agree, and the region ends */
        sd_grower_expand(r->grower, pair);
        SD_TRY(force(r, pair));
        if (estimated_gain(r) > best_estimate) {
            best_estimate = estimated_gain(r);
            best = (checkpoint){r->changes.count, r->gain};
        }
        if (out->advantage < max_advantage - max_advantage / 4 - slack)
            break;
        int64_t extension = may_extend ? SD_MAX(0, out->advantage) * EXTENSION / SD_WEIGHT_SAME : 0;
        out->truncated = (int64_t)r->grown.count >= size + extension;
    } while (!out->truncated && sd_grower_next(r->grower, MIN_CONFIDENCE, &pair));
    for (size_t i = 0; i < r->grown.count; i++)
        sd_partial_remove(&r->alternative, r->grown.at[i]);
    undo_to(r, best);
    return SD_OK;
}

/* Grows the tentative matching again where the alternative left nodes free, or gave free nodes new neighbours. */
static sd_status repair(sd_regrower *r) {
    sd_grower_start(r->grower, &r->tentative, NULL);
    for (size_t i = 0; i < r->changes.count; i++) {
        change c = r->changes.at[i];
        if (!c.added) {
            sd_grower_revisit(r->grower, c.pair);
            continue;
        }
        /* The two nodes that this pair displaced may suit each other. */
        sd_pair swap = {
            {r->matching->partner[SD_NEW][c.pair.node[SD_NEW]], r->matching->partner[SD_OLD][c.pair.node[SD_OLD]]}};
        if (swap.node[SD_OLD] != SD_NONE && swap.node[SD_NEW] != SD_NONE && sd_partial_can_add(&r->tentative, swap))
            sd_grower_add_seed(r->grower, swap);
        sd_grower_expand(r->grower, c.pair);
    }
    for (sd_pair pair; sd_grower_next(r->grower, SD_ANY_CONFIDENCE, &pair);) {
        SD_TRY(make_change(r, pair, true));
        sd_grower_expand(r->grower, pair);
    }
    return SD_OK;
}

sd_status sd_regrow(sd_regrower *r, sd_pair seed, uint32_t size, bool may_extend, sd_regrowth *out) {
    uint64_t steps = r->steps + sd_grower_steps(r->grower);
    assert(!r->changes.count && !r->total_lost[SD_OLD] && !r->total_lost[SD_NEW]);
    *out = (sd_regrowth){.alternative = &r->grown};
    SD_TRY(grow_alternative(r, seed, size, may_extend, out));
    SD_TRY(repair(r));
    out->gain = SD_MAX(0, r->gain);
    if (r->gain >= 0) /* a move that gains nothing may open the way for one that does */
        commit(r);
    else
        undo_to(r, (checkpoint){0});
    out->steps = r->steps + sd_grower_steps(r->grower) - steps;
    return SD_OK;
}
