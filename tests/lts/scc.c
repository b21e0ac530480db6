/* Strongly connected components against plain reachability. */
#include "lts/scc.h"
#include "base/hash.h"
#include "tests/support/test.h"

enum { MOST_NODES = 32 };

/* The graph is a bit set of successors for each node. */
static uint32_t next_bit(const void *graph, uint32_t node, uint32_t *cursor) {
    for (const uint32_t *successors = graph; *cursor < MOST_NODES; ++*cursor)
        if (successors[node] >> *cursor & 1)
            return (*cursor)++;
    return SD_NONE;
}

TEST_LOOP(nodes_share_a_component_if_they_reach_each_other, 4) {
    sd_random random = {(uint64_t)_i};
    int mixed = 0;
    for (int round = 0; round < 200; round++) {
        uint32_t count = sd_random_below(&random, MOST_NODES + 1), successors[MOST_NODES] = {0}, reaches[MOST_NODES];
        for (uint32_t edges = sd_random_below(&random, 3 * count); edges > 0; edges--) {
            uint32_t source = sd_random_below(&random, count);
            successors[source] |= 1U << sd_random_below(&random, count);
        }
        for (uint32_t a = 0; a < count; a++)
            reaches[a] = successors[a] | 1U << a;
        for (uint32_t via = 0; via < count; via++)
            for (uint32_t a = 0; a < count; a++)
                reaches[a] |= reaches[a] >> via & 1 ? reaches[via] : 0;

        sd_classes components;
        uint64_t used = 0;
        assert_ok(sd_scc(arena, successors, count, next_bit, &components));
        for (uint32_t a = 0; a < count; a++) {
            used |= UINT64_C(1) << components.of[a];
            for (uint32_t b = 0; b < count; b++) {
                bool forth = reaches[a] >> b & 1, back = reaches[b] >> a & 1;
                if ((components.of[a] == components.of[b]) != (forth && back) ||
                    (forth && components.of[a] < components.of[b]))
                    ck_abort_msg("nodes %u and %u in round %d", a, b, round);
            }
        }
        ck_assert_uint_eq(used, (UINT64_C(1) << components.count) - 1);
        mixed += 1 < components.count && components.count < count;
    }
    ck_assert_int_gt(mixed, 50);
}

enum { CHAIN = 1000000 };

/* A chain whose last node leads back to the middle. */
static uint32_t next_in_chain(const void *graph, uint32_t node, uint32_t *cursor) {
    (void)graph;
    return (*cursor)++ ? SD_NONE : node + 1 < CHAIN ? node + 1 : CHAIN / 2;
}

TEST(a_long_path_needs_no_deep_stack) {
    sd_classes components;
    assert_ok(sd_scc(arena, NULL, CHAIN, next_in_chain, &components));
    ck_assert_uint_eq(components.count, CHAIN / 2 + 1);
}
