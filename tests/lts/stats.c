#include "lts/stats.h"
#include "tests/support/checking.h"

static sd_stats stats_of(const sd_lts *lts) {
    sd_stats stats;
    assert_ok(sd_stats_of(arena, lts, &stats));
    return stats;
}

TEST(the_shape_of_a_small_lts) {
    sd_stats s = stats_of(lts_of("0 a 1, 0 b 2, 1 b 3, 2 a 3, 1 c 2, 3 d 0, 3 e 4, 4 f 4, 5 a 6"));
    ck_assert(s.size.states == 7 && s.unreachable == 2 && s.max_in_degree == 2);
    ck_assert_uint_eq(s.degrees.count, 3);
    ck_assert(s.degrees.at[0] == 1 && s.degrees.at[1] == 3 && s.degrees.at[2] == 3);
    ck_assert_uint_eq(s.levels.count, 4);
    ck_assert(s.levels.at[0] == 1 && s.levels.at[1] == 2 && s.levels.at[2] == 1 && s.levels.at[3] == 1);
    ck_assert(s.widest_level == 2 && s.back_edges == 1 && s.longest_back_edge == 2 && s.level_edges == 2);
    ck_assert(s.sccs == 4 && s.largest_scc == 4 && s.trivial_sccs == 2 && s.terminal_sccs == 2);
    ck_assert(s.diamonds_known && s.forks == 3 && s.diamonds == 1);
}

TEST(independent_processes_make_every_fork_a_diamond) {
    sd_stats s =
        stats_of(explored(input_named("m.dve", "process A { state a, b, c; init a; trans a -> b {}, b -> c {}; }\n"
                                               "process B { state a, b, c; init a; trans a -> b {}, b -> c {}; }\n"
                                               "system async;")));
    ck_assert(s.forks == 4 && s.diamonds == 4 && s.levels.count == 5 && s.back_edges == 0 && s.trivial_sccs == 9);
}
