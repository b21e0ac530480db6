#include "diff/match/heuristic.h"

#include "diff/match/budget.h"
#include "diff/match/grow.h"
#include "diff/match/refine.h"
#include "diff/match/seeds.h"
#include "diff/match/vectors.h"

#include <string.h>

/* Minimum confidences: growth stops at these, and looks for more seeds before it accepts anything less. */
enum { PLAUSIBLE = -150, PLAUSIBLE_SEED = -400 };
enum { MAX_ATTEMPTS = 6, ATTEMPT_STEPS = 8000000 /* for all of them */, MAX_RESTARTS = 5 };

/* One attempt at a whole matching, with vectors of its own. */
typedef struct {
    sd_arena arena;
    sd_graphs graphs;
    sd_partial_matching matching;
    sd_evaluation evaluation;
    int64_t grown_objective; /* before any refinement */
    uint64_t round;
    int64_t budget, cost; /* in steps; the grower's are added to the cost at the end */
} attempt;

/* Whether matching a node could keep anything: a transition, its contents, or that it has no transitions. */
static bool is_worth_matching(const sd_graph *graph, uint32_t node) {
    sd_arcs arcs = sd_arcs_at(graph, node);
    for (SD_EACH_ARC(arc, arcs))
        if (sd_arc_weight(*arc))
            return true;
    return graph->contents || !sd_arcs_count(arcs);
}

/* Gives the grower seeds among the free nodes. `free_count` is the number of those on the side that has fewer. */
static sd_status add_seeds(attempt *a, sd_grower *grower, size_t *free_count) {
    SD_SCRATCH(scratch);
    sd_ids nodes[SD_SIDES] = {0};
    sd_pairs seeds = {0};
    for (int side = 0; side < SD_SIDES; side++)
        for (uint32_t node = 0; node < a->graphs.side[side].node_count; node++)
            if (sd_partial_is_free(&a->matching, side, node) && is_worth_matching(&a->graphs.side[side], node))
                SD_TRY(SD_PUSH(&scratch, nodes[side], node));
    uint64_t steps = 0;
    SD_TRY(sd_find_seeds(&scratch, &a->matching, nodes, a->round++, &seeds, &steps));
    a->cost += (int64_t)steps;
    for (size_t i = 0; i < seeds.count; i++)
        sd_grower_add_seed(grower, seeds.at[i]);
    *free_count = SD_MIN(nodes[SD_OLD].count, nodes[SD_NEW].count);
    return SD_OK;
}

/* Adds seeds and grows, until two rounds in a row have matched few of the free nodes. It takes two, since even and odd
 * rounds look for seeds in different ways. */
static sd_status grow_from_seeds(attempt *a, sd_grower *grower, int32_t min_confidence) {
    size_t free_count = 1;
    for (int idle = 0; idle < 2 && free_count;) {
        if (a->cost + (int64_t)sd_grower_steps(grower) < a->budget)
            SD_TRY(add_seeds(a, grower, &free_count));
        idle = sd_grower_run(grower, min_confidence) > free_count / 16 ? 0 : idle + 1;
    }
    return SD_OK;
}

/* Grows a matching from the restart point, which may be empty, then from the anchors, and then from seeds. */
static sd_status make_attempt(attempt *a, const sd_graphs *graphs, uint32_t number, const sd_restart *restart,
                              int64_t budget) {
    SD_SCRATCH(scratch);
    /* A small radius suits many edits, and a large one few labels. */
    static const uint32_t radii[] = {2, 1, 3};
    sd_grower *grower;
    sd_arena_free(&a->arena);
    *a = (attempt){.graphs = *graphs, .round = (uint64_t)number << 32, .budget = budget};
    if (!(graphs->problem->without & SD_WITHOUT_VECTORS))
        SD_TRY(sd_compute_vectors(&a->arena, &a->graphs, radii[number % SD_LENGTH(radii)],
                                  graphs->problem->seed + number));
    SD_TRY(sd_partial_new(&a->arena, &a->graphs, &a->matching));
    SD_TRY(sd_grower_new(&scratch, &a->graphs, &grower));
    sd_grower_start(grower, &a->matching, NULL);
    for (uint32_t i = 0; i < restart->count; i++)
        if (sd_partial_can_add(&a->matching, restart->at[i])) {
            sd_partial_add(&a->matching, restart->at[i]);
            sd_grower_expand(grower, restart->at[i]);
        }
    sd_grower_run(grower, PLAUSIBLE);
    for (uint32_t anchor = 0; anchor < graphs->anchor_count; anchor++)
        sd_grower_expand(grower, (sd_pair){{anchor, anchor}});
    sd_grower_run(grower, PLAUSIBLE);
    SD_TRY(grow_from_seeds(a, grower, PLAUSIBLE_SEED));
    SD_TRY(grow_from_seeds(a, grower, SD_ANY_CONFIDENCE));
    a->cost += (int64_t)sd_grower_steps(grower);
    SD_TRY(sd_evaluate(&a->arena, &a->matching, &a->evaluation));
    a->grown_objective = a->evaluation.objective;
    return SD_OK;
}

/* A set of matched pairs that kept arcs connect, as far as it has been explored. */
typedef struct {
    uint32_t *nodes, count;
    bool is_attached; /* to an anchor, or to a component that stays */
    uint64_t kept, arcs[SD_SIDES];
    bool equal_contents;
} component;

enum { UNSEEN, IN_COMPONENT, STAYS };

static void explore_component(const sd_partial_matching *matching, uint8_t *marks, component *part) {
    const sd_graphs *graphs = matching->graphs;
    for (uint32_t i = 0; i < part->count; i++) {
        sd_pair pair = {{part->nodes[i], matching->partner[SD_OLD][part->nodes[i]]}};
        for (SD_EACH_ARC(arc, sd_arcs_at(&graphs->side[SD_OLD], part->nodes[i]))) {
            uint32_t end = sd_arc_target(*arc);
            if (!sd_arc_weight(*arc) || !sd_partial_keeps(matching, pair, SD_OLD, arc))
                continue;
            if (marks[end] == STAYS) {
                part->is_attached = true;
                return;
            }
            if (marks[end] == UNSEEN)
                part->nodes[part->count++] = end;
            marks[end] = IN_COMPONENT;
            part->kept++;
        }
        for (int side = 0; side < SD_SIDES; side++)
            part->arcs[side] += sd_pair_degree(graphs, pair, side);
        part->equal_contents &= sd_attribute_agreement(graphs, pair.node[SD_OLD], pair.node[SD_NEW]) == SD_ONE;
    }
}

static bool is_chance_match(const component *part) {
    if (part->is_attached || part->equal_contents)
        return false;
    return part->kept ? 4 * part->kept < SD_MIN(part->arcs[SD_OLD], part->arcs[SD_NEW])
                      : part->arcs[SD_OLD] || part->arcs[SD_NEW];
}

/* A component without an anchor stays only if it keeps a quarter of the arcs at its nodes, or if their contents are
 * equal. */
static sd_status drop_chance_matches(sd_partial_matching *matching) {
    SD_SCRATCH(scratch);
    uint32_t count = matching->graphs->side[SD_OLD].node_count, *nodes;
    uint8_t *marks;
    SD_TRY(SD_NEW(&scratch, nodes, count));
    SD_TRY(SD_NEW(&scratch, marks, count));
    memset(marks, STAYS, matching->graphs->anchor_count);
    for (uint32_t root = 0; root < count; root++) {
        if (marks[root] != UNSEEN || sd_partial_is_free(matching, SD_OLD, root))
            continue;
        component part = {.nodes = nodes, .count = 1, .equal_contents = true};
        marks[nodes[0] = root] = IN_COMPONENT;
        explore_component(matching, marks, &part);
        for (uint32_t i = 0; i < part.count; i++)
            if (is_chance_match(&part))
                sd_partial_remove(matching, (sd_pair){{nodes[i], matching->partner[SD_OLD][nodes[i]]}});
            else
                marks[nodes[i]] = STAYS;
    }
    return SD_OK;
}

/* The best attempt so far, and the room for another. */
typedef struct {
    const sd_graphs *graphs;
    attempt attempts[2], *best;
    int64_t spent; /* steps of the budget */
} multistart;

static void free_attempts(void *m) {
    for (int i = 0; i < 2; i++)
        sd_arena_free(&((multistart *)m)->attempts[i].arena);
}

static int64_t budget_left(const multistart *m) {
    return sd_search_budget(m->graphs, m->best ? &m->best->evaluation : NULL) - m->spent;
}

static attempt *spare_attempt(multistart *m) {
    return &m->attempts[m->best == &m->attempts[0]];
}

/* Makes another attempt, and keeps it if it is the best. */
static sd_status try_attempt(multistart *m, uint32_t number, const sd_restart *restart) {
    attempt *other = spare_attempt(m);
    /* An attempt may always cost as much as the best did, or it would have little chance to beat it. */
    SD_TRY(make_attempt(other, m->graphs, number, restart, SD_MAX(budget_left(m), m->best ? m->best->cost : 0)));
    m->spent += other->cost;
    if (!m->best || other->evaluation.objective > m->best->evaluation.objective)
        m->best = other;
    return SD_OK;
}

/* Refines the best attempt, and makes new ones from the restart points that refinement found. If one of those is
 * better, the same is done with it. */
static sd_status refine_and_restart(multistart *m) {
    const attempt *refined = NULL;
    for (uint32_t restart_count = 0; m->best != refined && budget_left(m) > 0;) {
        sd_restarts restarts;
        refined = m->best;
        int64_t given = budget_left(m), left = given;
        SD_TRY(sd_refine(&m->best->matching, &m->best->evaluation, &left, &restarts));
        m->spent += given - left;
        for (uint32_t i = 0; i < restarts.count && restart_count < MAX_RESTARTS && budget_left(m) > refined->cost;
             i++) {
            restart_count++;
            SD_TRY(try_attempt(m, 0, &restarts.at[i]));
            /* The best points come first. If one only leads back to the same matching, the rest are not tried. */
            if (m->best != refined || spare_attempt(m)->grown_objective == refined->grown_objective)
                break;
        }
    }
    return SD_OK;
}

sd_status sd_match_heuristically(sd_partial_matching *matching, uint64_t *steps) {
    multistart m = {.graphs = matching->graphs};
    const sd_restart none = {0};
    SD_SCRATCH(scratch);
    SD_TRY(sd_defer(&scratch, free_attempts, &m));
    SD_TRY(try_attempt(&m, 0, &none));
    /* The vectors and the evaluation take a few steps for each node and arc. */
    uint64_t each = (uint64_t)m.best->cost + 4 * sd_graphs_size(m.graphs);
    uint64_t affordable = SD_MIN(MAX_ATTEMPTS, (uint64_t)sd_allowance(m.graphs->problem, ATTEMPT_STEPS) / each);
    for (uint32_t number = 1; number < affordable && sd_is_improvable(&m.best->evaluation); number++)
        SD_TRY(try_attempt(&m, number, &none));
    if (!(m.graphs->problem->without & SD_WITHOUT_REFINEMENT))
        SD_TRY(refine_and_restart(&m));
    SD_TRY(drop_chance_matches(&m.best->matching));
    sd_partial_copy(matching, &m.best->matching);
    *steps = (uint64_t)m.spent;
    return SD_OK;
}
