/* For each matched pair of states, sorts the edges of both by target and label, and merges them. */
#include "diff/edges.h"

#include "base/team.h"

#include <assert.h>
#include <stdlib.h>

enum { STATES_A_TASK = 1 << 14, MAX_INSERTION_SORT = 24, AHEAD = 8 };

typedef struct {
    uint32_t target; /* on the new side */
    uint32_t label, origin, edge;
} entry;

typedef SD_VEC(entry) entries;

typedef struct {
    const sd_edge_problem *problem;
    sd_pairing *out;
} job;

static int by_key(const entry *a, const entry *b) {
    if (a->target != b->target)
        return sd_order_of(a->target, b->target);
    return a->label != b->label ? sd_order_of(a->label, b->label) : sd_order_of(a->origin, b->origin);
}

static int by_key_and_edge(const void *first, const void *second) {
    const entry *a = first, *b = second;
    return by_key(a, b) ? by_key(a, b) : sd_order_of(a->edge, b->edge);
}

static void sort(entries *list) {
    if (list->count > MAX_INSERTION_SORT) {
        qsort(list->at, list->count, sizeof *list->at, by_key_and_edge);
        return;
    }
    for (size_t i = 1; i < list->count; i++) {
        entry moved = list->at[i];
        size_t j = i;
        for (; j && by_key(&list->at[j - 1], &moved) > 0; j--)
            list->at[j] = list->at[j - 1];
        list->at[j] = moved;
    }
}

/* Lists, sorted, a state's edges that are still unpaired and could be paired. */
static void list_unpaired(const job *j, uint32_t side, uint32_t state, sd_edge_criterion criterion, entries *list) {
    const sd_lts *lts = j->problem->lts[side];
    assert(list->capacity >= sd_lts_degree(lts, state));
    list->count = 0;
    for (SD_EACH_EDGE(e, lts, state)) {
        sd_edge edge = lts->edges[e];
        uint32_t target = side == SD_OLD ? j->problem->state_partner[SD_OLD][edge.target] : edge.target;
        if (target == SD_NONE || j->out->partner[side][e] != SD_NONE)
            continue;
        uint32_t origin = criterion.origin && edge.origin != SD_NONE ? criterion.origin[side][edge.origin] : 0;
        list->at[list->count++] = (entry){target, criterion.label[side][edge.label], origin, e};
    }
    sort(list);
}

/* Returns whether both sides have edges left. */
static bool merge(const entries lists[SD_SIDES], sd_pairing *out) {
    size_t paired = 0;
    for (size_t a = 0, b = 0; a < lists[SD_OLD].count && b < lists[SD_NEW].count;) {
        int sign = by_key(&lists[SD_OLD].at[a], &lists[SD_NEW].at[b]);
        if (!sign) {
            sd_pair_up(out, SD_OLD, lists[SD_OLD].at[a].edge, lists[SD_NEW].at[b].edge);
            paired++;
        }
        a += sign <= 0;
        b += sign >= 0;
    }
    return paired < lists[SD_OLD].count && paired < lists[SD_NEW].count;
}

/* The new side is read in random order, so prefetch in two stages: where a state's edges lie, and later the edges. */
static void prefetch(const job *j, uint32_t state) {
    const sd_lts *old_lts = j->problem->lts[SD_OLD], *new_lts = j->problem->lts[SD_NEW];
    const uint32_t *partner = j->problem->state_partner[SD_OLD];
    if (state + 2 * AHEAD >= old_lts->state_count)
        return;
    uint32_t far = partner[state + 2 * AHEAD], near = partner[state + AHEAD];
    if (far != SD_NONE)
        __builtin_prefetch(&new_lts->first_edge[far]);
    if (near == SD_NONE)
        return;
    __builtin_prefetch(&new_lts->edges[new_lts->first_edge[near]]);
    __builtin_prefetch(&j->out->partner[SD_NEW][new_lts->first_edge[near]]);
    for (SD_EACH_EDGE(e, old_lts, state + AHEAD))
        __builtin_prefetch(&partner[old_lts->edges[e].target]);
}

static sd_status pair_range(void *context, uint32_t task, uint32_t thread) {
    (void)thread;
    SD_SCRATCH(scratch);
    const job *j = context;
    const sd_edge_problem *problem = j->problem;
    entries lists[SD_SIDES] = {0};
    uint32_t first = task * STATES_A_TASK, end = SD_MIN(first + STATES_A_TASK, problem->lts[SD_OLD]->state_count);
    for (uint32_t s = first; s < end; s++) {
        prefetch(j, s);
        uint32_t states[SD_SIDES] = {s, problem->state_partner[SD_OLD][s]};
        bool unfinished = states[SD_NEW] != SD_NONE;
        for (uint32_t k = 0; unfinished && k < problem->criterion_count; k++) {
            for (uint32_t side = 0; side < SD_SIDES; side++) {
                lists[side].count = 0;
                SD_TRY(SD_RESERVE(&scratch, lists[side], sd_lts_degree(problem->lts[side], states[side])));
                list_unpaired(j, side, states[side], problem->criteria[k], &lists[side]);
            }
            unfinished = merge(lists, j->out);
        }
    }
    return SD_OK;
}

sd_status sd_pair_edges(sd_arena *arena, const sd_edge_problem *problem, sd_pairing *out) {
    SD_TRY(sd_pairing_new(arena, problem->lts[SD_OLD]->edge_count, problem->lts[SD_NEW]->edge_count, out));
    uint32_t tasks = problem->lts[SD_OLD]->state_count / STATES_A_TASK + 1;
    return sd_parallel(problem->threads, tasks, pair_range, &(job){problem, out});
}
