#include "diff/match/bound.h"

#include "base/parallel.h"
#include "diff/match/assign.h"

enum { MAX_ASSIGNED_PAIRS = 1 << 13, MAX_ASSIGNED_WORK = 1 << 22, PARALLEL_EDGES = 1 << 16 };
enum { AT_SOURCE, AT_TARGET, ENDS };

/* The transitions of one side, each counted at one of its ends. A loop can only pair with a loop, so a transition's
 * sort is its code and whether it is one. */
typedef struct {
    uint32_t *first; /* by state, and one more */
    uint32_t *sorts;
    uint32_t *first_rank; /* by sort, and one more */
    uint32_t *having;     /* at first_rank[sort] + k: the states that have more than k transitions of that sort */
    uint32_t *held;       /* by sort; zero between uses */
} stars;

typedef struct {
    const sd_match_problem *problem;
    int end;
    stars side[SD_SIDES];
} census;

static uint32_t sort_of(const sd_match_problem *problem, int side, uint32_t source, const sd_edge *edge) {
    return 2 * problem->label_code[side][edge->label] + (edge->target == source);
}

sd_status sd_bound_by_counts(const sd_match_problem *problem, uint64_t *out) {
    SD_SCRATCH(scratch);
    uint32_t *uses[SD_SIDES];
    for (int side = 0; side < SD_SIDES; side++) {
        const sd_lts *lts = problem->lts[side];
        SD_TRY(SD_NEW(&scratch, uses[side], problem->code_count));
        for (uint32_t e = 0; e < lts->edge_count; e++)
            uses[side][problem->label_code[side][lts->edges[e].label]]++;
    }
    *out = 0;
    for (uint32_t code = 0; code < problem->code_count; code++)
        *out += SD_MIN(uses[SD_OLD][code], uses[SD_NEW][code]);
    return SD_OK;
}

static sd_status count_side(void *context, uint32_t task, uint32_t thread) {
    (void)thread;
    census *c = context;
    int side = (int)task;
    const sd_lts *lts = c->problem->lts[side];
    stars *s = &c->side[side];
    for (uint32_t source = 0; source < lts->state_count; source++)
        for (SD_EACH_EDGE(e, lts, source)) {
            s->first[(c->end == AT_SOURCE ? source : lts->edges[e].target) + 2]++;
            s->first_rank[sort_of(c->problem, side, source, &lts->edges[e]) + 1]++;
        }
    for (uint32_t state = 0; state < lts->state_count; state++)
        s->first[state + 2] += s->first[state + 1];
    for (uint32_t sort = 0; sort < 2 * c->problem->code_count; sort++)
        s->first_rank[sort + 1] += s->first_rank[sort];
    for (uint32_t source = 0; source < lts->state_count; source++)
        for (SD_EACH_EDGE(e, lts, source))
            s->sorts[s->first[(c->end == AT_SOURCE ? source : lts->edges[e].target) + 1]++] =
                sort_of(c->problem, side, source, &lts->edges[e]);
    for (uint32_t state = 0; state < lts->state_count; state++) {
        for (uint32_t i = s->first[state]; i < s->first[state + 1]; i++)
            s->having[s->first_rank[s->sorts[i]] + s->held[s->sorts[i]]++]++;
        for (uint32_t i = s->first[state]; i < s->first[state + 1]; i++)
            s->held[s->sorts[i]] = 0;
    }
    return SD_OK;
}

static sd_status take_census(sd_arena *arena, census *c) {
    size_t sort_count = 2 * (size_t)c->problem->code_count;
    for (int side = 0; side < SD_SIDES; side++) {
        const sd_lts *lts = c->problem->lts[side];
        stars *s = &c->side[side];
        SD_TRY(SD_NEW(arena, s->first, (size_t)lts->state_count + 2));
        SD_TRY(SD_NEW(arena, s->sorts, lts->edge_count));
        SD_TRY(SD_NEW(arena, s->first_rank, sort_count + 1));
        SD_TRY(SD_NEW(arena, s->having, lts->edge_count));
        SD_TRY(SD_NEW(arena, s->held, sort_count));
    }
    uint32_t threads = c->problem->lts[SD_OLD]->edge_count < PARALLEL_EDGES ? 1 : c->problem->threads;
    return sd_parallel(threads, SD_SIDES, count_side, c);
}

/* The most that one sort can keep: that is when the states with the most of it are matched to each other. */
static uint32_t most_of_sort(const census *c, uint32_t sort) {
    const stars *a = &c->side[SD_OLD], *b = &c->side[SD_NEW];
    uint32_t most = 0;
    for (uint32_t i = a->first_rank[sort], j = b->first_rank[sort];
         i < a->first_rank[sort + 1] && j < b->first_rank[sort + 1] && a->having[i]; i++, j++)
        most += SD_MIN(a->having[i], b->having[j]);
    return most;
}

static uint32_t in_common(const census *c, uint32_t old_state, uint32_t new_state) {
    const stars *a = &c->side[SD_OLD], *b = &c->side[SD_NEW];
    uint32_t common = 0;
    for (uint32_t i = a->first[old_state]; i < a->first[old_state + 1]; i++)
        a->held[a->sorts[i]]++;
    for (uint32_t j = b->first[new_state]; j < b->first[new_state + 1]; j++)
        if (a->held[b->sorts[j]]) {
            a->held[b->sorts[j]]--;
            common++;
        }
    for (uint32_t i = a->first[old_state]; i < a->first[old_state + 1]; i++)
        a->held[a->sorts[i]] = 0;
    return common;
}

/* Gilmore and Lawler's bound: the best matching if only this end of each transition had to fit. */
static sd_status bound_by_assignment(const census *c, uint64_t *bound) {
    SD_SCRATCH(scratch);
    const sd_lts *a = c->problem->lts[SD_OLD], *b = c->problem->lts[SD_NEW];
    if ((uint64_t)a->state_count * b->state_count > MAX_ASSIGNED_PAIRS ||
        (uint64_t)a->state_count * b->edge_count + (uint64_t)b->state_count * a->edge_count > MAX_ASSIGNED_WORK)
        return SD_OK;
    SD_VEC(sd_bid) bids = {0};
    for (uint32_t row = 0; row < a->state_count; row++)
        for (uint32_t column = 0; column < b->state_count; column++) {
            sd_bid bid = {row, column, in_common(c, row, column)};
            if (bid.weight && row != a->initial && column != b->initial)
                SD_TRY(SD_PUSH(&scratch, bids, bid));
        }
    SD_TRY(sd_assign(bids.at, &bids.count, a->state_count, b->state_count));
    uint64_t total = in_common(c, a->initial, b->initial);
    for (size_t i = 0; i < bids.count; i++)
        total += bids.at[i].weight;
    *bound = SD_MIN(*bound, total);
    return SD_OK;
}

sd_status sd_bound_by_degrees(const sd_match_problem *problem, uint64_t *out) {
    SD_SCRATCH(scratch);
    uint32_t *most;
    uint64_t total = 0;
    SD_TRY(sd_new_nones(&scratch, 2 * (size_t)problem->code_count, &most));
    *out = UINT64_MAX;
    for (int end = 0; end < ENDS; end++) {
        SD_SCRATCH(one_end);
        census c = {.problem = problem, .end = end};
        SD_TRY(take_census(&one_end, &c));
        SD_TRY(bound_by_assignment(&c, out));
        for (uint32_t sort = 0; sort < 2 * problem->code_count; sort++) {
            uint32_t here = most_of_sort(&c, sort);
            most[sort] = SD_MIN(most[sort], here);
        }
    }
    for (uint32_t sort = 0; sort < 2 * problem->code_count; sort++)
        total += most[sort];
    *out = SD_MIN(*out, total);
    return SD_OK;
}
