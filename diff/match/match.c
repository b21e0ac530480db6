/* Greedy growth from the initial pair and the anchors. */
#include "diff/match/match.h"

typedef struct {
    const sd_match_problem *problem;
    sd_matching *out;
    uint32_t *queue, queued;
} growth;

static void pair(growth *g, uint32_t old_state, uint32_t new_state) {
    if (g->out->partner[SD_OLD][old_state] != SD_NONE || g->out->partner[SD_NEW][new_state] != SD_NONE)
        return;
    g->out->partner[SD_OLD][old_state] = new_state;
    g->out->partner[SD_NEW][new_state] = old_state;
    g->queue[g->queued++] = old_state;
}

static void grow(growth *g, const uint32_t *const *kind) {
    const sd_lts *a = g->problem->lts[SD_OLD], *b = g->problem->lts[SD_NEW];
    for (uint32_t i = 0; i < g->queued; i++)
        for (SD_EACH_EDGE(e, a, g->queue[i]))
            for (SD_EACH_EDGE(f, b, g->out->partner[SD_OLD][g->queue[i]]))
                if (kind[SD_OLD][a->edges[e].label] == kind[SD_NEW][b->edges[f].label])
                    pair(g, a->edges[e].target, b->edges[f].target);
}

static bool keeps_everything(const sd_match_problem *problem, const uint32_t *partner) {
    const sd_lts *a = problem->lts[SD_OLD], *b = problem->lts[SD_NEW];
    for (uint32_t s = 0; s < a->state_count; s++) {
        if (partner[s] == SD_NONE || sd_lts_degree(a, s) != sd_lts_degree(b, partner[s]))
            return false;
        for (SD_EACH_EDGE(e, a, s)) {
            uint32_t code = problem->label_code[SD_OLD][a->edges[e].label], target = a->edges[e].target, balance = 0;
            for (SD_EACH_EDGE(f, a, s))
                balance += problem->label_code[SD_OLD][a->edges[f].label] == code && a->edges[f].target == target;
            for (SD_EACH_EDGE(f, b, partner[s]))
                balance -=
                    problem->label_code[SD_NEW][b->edges[f].label] == code && b->edges[f].target == partner[target];
            if (balance)
                return false;
        }
        for (uint32_t i = 0; i < problem->attribute_count; i++) {
            const sd_shared_attribute *x = &problem->attributes[i];
            if (x->code[SD_OLD][sd_cell(x->attribute[SD_OLD], s)] !=
                x->code[SD_NEW][sd_cell(x->attribute[SD_NEW], partner[s])])
                return false;
        }
    }
    return true;
}

sd_status sd_match(sd_arena *arena, const sd_match_problem *problem, sd_matching *out) {
    SD_SCRATCH(scratch);
    const sd_lts *a = problem->lts[SD_OLD], *b = problem->lts[SD_NEW];
    uint32_t *uses[SD_SIDES];
    for (int side = 0; side < SD_SIDES; side++) {
        const sd_lts *lts = problem->lts[side];
        SD_TRY(sd_new_nones(arena, lts->state_count, &out->partner[side]));
        SD_TRY(SD_NEW(&scratch, uses[side], problem->code_count));
        for (uint32_t e = 0; e < lts->edge_count; e++)
            uses[side][problem->label_code[side][lts->edges[e].label]]++;
    }
    out->bound = 0;
    for (uint32_t code = 0; code < problem->code_count; code++)
        out->bound += SD_MIN(uses[SD_OLD][code], uses[SD_NEW][code]);
    growth g = {.problem = problem, .out = out};
    SD_TRY(SD_NEW(&scratch, g.queue, a->state_count));
    pair(&g, a->initial, b->initial);
    for (uint32_t s = 0; problem->anchors && s < a->state_count; s++)
        if (problem->anchors[s] != SD_NONE)
            pair(&g, s, problem->anchors[s]);
    grow(&g, problem->label_code);
    grow(&g, problem->label_event);
    if (a->state_count != b->state_count || out->bound < SD_MAX(a->edge_count, b->edge_count))
        out->isomorphic = SD_NO;
    else
        out->isomorphic = keeps_everything(problem, out->partner[SD_OLD]) ? SD_YES : SD_UNKNOWN;
    return SD_OK;
}
