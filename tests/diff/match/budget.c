/* The search is long only where that can pay. */
#include "diff/match/budget.h"
#include "diff/match/match.h"
#include "tests/support/families.h"
#include "tests/support/test.h"

/* A ring and a permutation with one label, in which all states look alike. */
static edge_list regular_graph(uint32_t states, sd_random *random) {
    edge_list graph = {0};
    const uint32_t *target = permutation(arena, states, random);
    for (uint32_t state = 0; state < states; state++) {
        add_edge(arena, &graph, state, 0, (state + 1) % states);
        add_edge(arena, &graph, state, 0, target[state]);
    }
    return graph;
}

static edge_list any_graph(int shape, uint32_t edges, sd_random *random) {
    return shape ? random_graph(arena, edges / (shape == 1 ? 3 : 30), edges, 3, random)
                 : regular_graph(edges / 2, random);
}

TEST_LOOP(unrelated_graphs_take_few_steps, 6) {
    sd_random random = {(uint64_t)_i};
    uint32_t edges = _i % 2 ? 20000 : 1000;
    edge_list a = any_graph(_i / 2, edges, &random), b = any_graph(_i / 2, edges, &random);
    planted_problem p = plant(arena, &a, &b, 1, &random);
    sd_matching m;
    assert_ok(sd_match(arena, &p.problem, &m));
    ck_assert_uint_gt(m.steps, edges);
    ck_assert_uint_le(m.steps, 10000000 + UINT64_C(1000) * edges);
}

/* For two graphs of 100,000 transitions and as many nodes as there are pairs. */
static int64_t budget_for(uint32_t pairs, int64_t kept, int64_t missing, uint64_t anchored) {
    sd_graph graph = {.node_count = pairs, .anchored_edges = anchored};
    assert_ok(SD_NEW(arena, graph.first_arc, pairs + 1));
    graph.first_arc[pairs] = 200000;
    sd_evaluation best = {.objective = kept * SD_WEIGHT_SAME, .missing = missing * SD_WEIGHT_SAME, .pair_count = pairs};
    return sd_search_budget(&(sd_graphs){.problem = &(sd_match_problem){.sharers = 0}, .side = {graph, graph}}, &best);
}

TEST(the_budget_is_greatest_for_related_graphs_with_much_missing) {
    int64_t complete = budget_for(30000, 100000, 0, 0);
    ck_assert_int_gt(budget_for(30000, 90000, 10000, 0), 4 * complete);
    ck_assert_int_lt(budget_for(30000, 30000, 70000, 0), complete / 10);
    /* A forest shows no relation, and anchors do. */
    ck_assert_int_eq(budget_for(90000, 90000, 10000, 0), budget_for(90000, 100000, 0, 0));
    ck_assert_int_gt(budget_for(30000, 30000, 70000, 500000), 4 * complete);
}
