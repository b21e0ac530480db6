#include "compare/behaviour/mealy.h"

#include "base/intern.h"
#include "compare/behaviour/behaviour.h"
#include "lts/label.h"

enum { MOST_PAIRS = 1 << 20, MOST_STEPS = 1 << 26 };

typedef struct {
    uint32_t of[SD_SIDES];
} state_pair;

typedef struct {
    sd_arena *arena;
    const sd_diff *diff;
    uint32_t *input[SD_SIDES]; /* by label; equal on both sides for equal inputs */
    sd_interner seen;          /* the pairs that one sequence of inputs leads to */
    SD_VEC(state_pair) pairs;
} product;

static sd_status number_inputs(product *p) {
    sd_interner inputs = {.arena = p->arena};
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        sd_lts lts = sd_renamed_side(p->diff, side);
        SD_TRY(SD_NEW(p->arena, p->input[side], lts.label_count));
        for (uint32_t l = 0; l < lts.label_count; l++)
            SD_TRY(sd_intern(&inputs, lts.labels[l], sd_label_split(&lts, l).event_length, &p->input[side][l]));
    }
    return SD_OK;
}

static bool have_same_input(const product *p, const sd_edge *old, const sd_edge *new) {
    return p->input[SD_OLD][old->label] == p->input[SD_NEW][new->label];
}

static sd_status visit(product *p, state_pair pair) {
    uint32_t id;
    SD_TRY(sd_intern(&p->seen, &pair, sizeof pair, &id));
    return id == p->pairs.count ? SD_PUSH(p->arena, p->pairs, pair) : SD_OK;
}

static sd_status explore(product *p, bool *complete) {
    const sd_lts *old = p->diff->lts[SD_OLD], *new = p->diff->lts[SD_NEW];
    uint64_t steps = 0;
    SD_TRY(visit(p, (state_pair){{old->initial, new->initial}}));
    for (size_t i = 0; i < p->pairs.count; i++) {
        state_pair from = p->pairs.at[i];
        steps += (uint64_t)sd_lts_degree(old, from.of[SD_OLD]) * sd_lts_degree(new, from.of[SD_NEW]);
        if (steps > MOST_STEPS || p->pairs.count > MOST_PAIRS)
            return SD_OK;
        for (SD_EACH_EDGE(o, old, from.of[SD_OLD]))
            for (SD_EACH_EDGE(n, new, from.of[SD_NEW]))
                if (have_same_input(p, &old->edges[o], &new->edges[n]))
                    SD_TRY(visit(p, (state_pair){{old->edges[o].target, new->edges[n].target}}));
    }
    *complete = true;
    return SD_OK;
}

/* Counts the transitions of a matched state that differ in their outputs. */
static void count_disagreements(const product *p, state_pair pair, sd_unreachable_disagreements *out) {
    const sd_diff *diff = p->diff;
    const sd_lts *old = diff->lts[SD_OLD], *new = diff->lts[SD_NEW];
    for (SD_EACH_EDGE(o, old, pair.of[SD_OLD])) {
        if (diff->edges[SD_OLD].change[o] == SD_SAME)
            continue;
        for (SD_EACH_EDGE(n, new, pair.of[SD_NEW])) {
            if (diff->edges[SD_NEW].change[n] == SD_SAME || !have_same_input(p, &old->edges[o], &new->edges[n]) ||
                strcmp(diff->labels[SD_OLD][old->edges[o].label], diff->labels[SD_NEW][new->edges[n].label]) == 0)
                continue;
            if (!out->count++)
                memcpy(out->example, (uint32_t[]){o, n}, sizeof out->example);
        }
    }
}

sd_status sd_find_unreachable_disagreements(sd_comparison *c) {
    SD_SCRATCH(scratch);
    const sd_diff *diff = c->diff;
    product p = {.arena = &scratch, .diff = diff, .seen = {.arena = &scratch}};
    /* With internal steps, the machines do not move in lockstep. */
    if (!sd_both_mealy(diff) || !sd_both_complete(diff) || diff->lts[SD_OLD]->tau != SD_NONE ||
        diff->lts[SD_NEW]->tau != SD_NONE)
        return SD_OK;
    SD_TRY(number_inputs(&p));
    SD_TRY(explore(&p, &c->unreachable.is_known));
    for (uint32_t s = 0; s < diff->lts[SD_OLD]->state_count && c->unreachable.is_known; s++) {
        state_pair pair = {{s, diff->states[SD_OLD].partner[s]}};
        if (pair.of[SD_NEW] != SD_NONE && sd_interner_find(&p.seen, &pair, sizeof pair) == SD_NONE)
            count_disagreements(&p, pair, &c->unreachable);
    }
    return SD_OK;
}
