#include "diff/match/bound.h"

#include "base/team.h"
#include "diff/match/assign.h"

enum { MAX_ASSIGNED_PAIRS = 1 << 13, MAX_ASSIGNED_WORK = 1 << 22, PARALLEL_EDGES = 1 << 16 };
enum { AT_SOURCE, AT_TARGET, ENDS };

/* The transitions of one side, grouped by their sources or by their targets. A loop can pair only with a loop, so a
 * transition's type is its code together with whether it is a loop. */
typedef struct {
    uint32_t *first; /* by state, and one more */
    uint32_t *types;
    uint32_t *first_rank; /* by type, and one more */
    uint32_t *with_more;  /* at first_rank[type] + k: how many states have more than k transitions of that type */
    uint32_t *tally;      /* by type; zero between uses */
} stars;

typedef struct {
    const sd_match_problem *problem;
    int end;
    stars side[SD_SIDES];
} star_tables;

static uint32_t type_of(const sd_match_problem *problem, int side, uint32_t source, const sd_edge *edge) {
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
    star_tables *t = context;
    int side = (int)task;
    const sd_lts *lts = t->problem->lts[side];
    stars *s = &t->side[side];
    for (uint32_t source = 0; source < lts->state_count; source++)
        for (SD_EACH_EDGE(e, lts, source)) {
            s->first[(t->end == AT_SOURCE ? source : lts->edges[e].target) + 2]++;
            s->first_rank[type_of(t->problem, side, source, &lts->edges[e]) + 1]++;
        }
    for (uint32_t state = 0; state < lts->state_count; state++)
        s->first[state + 2] += s->first[state + 1];
    for (uint32_t type = 0; type < 2 * t->problem->code_count; type++)
        s->first_rank[type + 1] += s->first_rank[type];
    for (uint32_t source = 0; source < lts->state_count; source++)
        for (SD_EACH_EDGE(e, lts, source))
            s->types[s->first[(t->end == AT_SOURCE ? source : lts->edges[e].target) + 1]++] =
                type_of(t->problem, side, source, &lts->edges[e]);
    for (uint32_t state = 0; state < lts->state_count; state++) {
        for (uint32_t i = s->first[state]; i < s->first[state + 1]; i++)
            s->with_more[s->first_rank[s->types[i]] + s->tally[s->types[i]]++]++;
        for (uint32_t i = s->first[state]; i < s->first[state + 1]; i++)
            s->tally[s->types[i]] = 0;
    }
    return SD_OK;
}

static sd_status build_stars(sd_arena *arena, star_tables *t) {
    size_t type_count = 2 * (size_t)t->problem->code_count;
    for (int side = 0; side < SD_SIDES; side++) {
        const sd_lts *lts = t->problem->lts[side];
        stars *s = &t->side[side];
        SD_TRY(SD_NEW(arena, s->first, (size_t)lts->state_count + 2));
        SD_TRY(SD_NEW(arena, s->types, lts->edge_count));
        SD_TRY(SD_NEW(arena, s->first_rank, type_count + 1));
        SD_TRY(SD_NEW(arena, s->with_more, lts->edge_count));
        SD_TRY(SD_NEW(arena, s->tally, type_count));
    }
    uint32_t threads = t->problem->lts[SD_OLD]->edge_count < PARALLEL_EDGES ? 1 : t->problem->threads;
    return sd_parallel(threads, SD_SIDES, count_side, t);
}

/* The most transitions of one type that can be kept, which is when the states are matched in order of how many they
 * have. */
static uint32_t most_of_type(const star_tables *t, uint32_t type) {
    const stars *a = &t->side[SD_OLD], *b = &t->side[SD_NEW];
    uint32_t most = 0;
    for (uint32_t i = a->first_rank[type], j = b->first_rank[type];
         i < a->first_rank[type + 1] && j < b->first_rank[type + 1] && a->with_more[i]; i++, j++)
        most += SD_MIN(a->with_more[i], b->with_more[j]);
    return most;
}

static uint32_t in_common(const star_tables *t, uint32_t old_state, uint32_t new_state) {
    const stars *a = &t->side[SD_OLD], *b = &t->side[SD_NEW];
    uint32_t common = 0;
    for (uint32_t i = a->first[old_state]; i < a->first[old_state + 1]; i++)
        a->tally[a->types[i]]++;
    for (uint32_t j = b->first[new_state]; j < b->first[new_state + 1]; j++)
        if (a->tally[b->types[j]]) {
            a->tally[b->types[j]]--;
            common++;
        }
    for (uint32_t i = a->first[old_state]; i < a->first[old_state + 1]; i++)
        a->tally[a->types[i]] = 0;
    return common;
}

/* The Gilmore-Lawler bound: the best matching if only this end of each transition had to fit. Large systems are
 * skipped. */
static sd_status bound_by_assignment(const star_tables *t, uint64_t *bound) {
    SD_SCRATCH(scratch);
    const sd_lts *a = t->problem->lts[SD_OLD], *b = t->problem->lts[SD_NEW];
    if ((uint64_t)a->state_count * b->state_count > MAX_ASSIGNED_PAIRS ||
        (uint64_t)a->state_count * b->edge_count + (uint64_t)b->state_count * a->edge_count > MAX_ASSIGNED_WORK)
        return SD_OK;
    SD_VEC(sd_weighted_edge) edges = {0};
    for (uint32_t row = 0; row < a->state_count; row++)
        for (uint32_t column = 0; column < b->state_count; column++) {
            sd_weighted_edge edge = {row, column, in_common(t, row, column)};
            if (edge.weight && row != a->initial && column != b->initial)
                SD_TRY(SD_PUSH(&scratch, edges, edge));
        }
    SD_TRY(sd_assign(edges.at, &edges.count, a->state_count, b->state_count));
    uint64_t total = in_common(t, a->initial, b->initial);
    for (size_t i = 0; i < edges.count; i++)
        total += edges.at[i].weight;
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
        star_tables t = {.problem = problem, .end = end};
        SD_TRY(build_stars(&one_end, &t));
        SD_TRY(bound_by_assignment(&t, out));
        for (uint32_t type = 0; type < 2 * problem->code_count; type++) {
            uint32_t here = most_of_type(&t, type);
            most[type] = SD_MIN(most[type], here);
        }
    }
    for (uint32_t type = 0; type < 2 * problem->code_count; type++)
        total += most[type];
    *out = SD_MIN(*out, total);
    return SD_OK;
}
