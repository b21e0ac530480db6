/* Each search against the whole LTS, with and without reduction, and within bounds. */
#include "check/hardness.h"
#include "tests/support/checking.h"
#include "tests/support/random_models.h"

static bool is_goal(const sd_lts *lts, uint32_t state) {
    return value_in(lts, state, "x")->number == 2 && strcmp(value_in(lts, state, "P0")->text, "s3") == 0;
}

static uint32_t distance_to(const sd_lts *lts, bool (*wanted)(const sd_lts *, uint32_t)) {
    sd_tree tree;
    uint32_t least = SD_NONE;
    assert_ok(sd_lts_tree(arena, lts, &tree));
    for (uint32_t s = 0; s < lts->state_count; s++)
        if (wanted(lts, s))
            least = SD_MIN(least, tree.depth[s]);
    return least;
}

/* Every search must find a wanted state if there is one. Returns whether there is. */
static bool assert_searches_agree(const sd_input *input, sd_check_options options,
                                  bool (*wanted)(const sd_lts *, uint32_t)) {
    const sd_lts *lts = explored(input);
    uint32_t distance = distance_to(lts, wanted);
    for (options.search = 0; options.search <= SD_SEARCH_PORTFOLIO; options.search++)
        for (sd_por por = SD_POR_NONE; por <= SD_POR_STUBBORN; por++) {
            bool must_give_up = distance == SD_NONE && proves_nothing(options.search);
            options.budget = must_give_up ? 1000 : 0;
            sd_result result = checked(input, (sd_gen_options){.por = por, .seed = por}, options);
            if (must_give_up) {
                ck_assert_int_eq(result.verdict, SD_VERDICT_UNKNOWN);
                continue;
            }
            ck_assert_int_eq(result.verdict, distance == SD_NONE ? SD_VALID : SD_INVALID);
            ck_assert_int_eq(result.shortest, distance != SD_NONE && result.search == SD_SEARCH_BFS && !por);
            if (result.trace)
                ck_assert(wanted(lts, states_along(lts, result.trace)[result.trace->count]));
            if (result.trace && result.shortest)
                ck_assert_uint_eq(result.trace->count, distance);
            if (!result.trace && !por && result.search != SD_SEARCH_ENHANCED_WALK && result.search != SD_SEARCH_UPOR)
                ck_assert(result.states.value == lts->state_count && result.transitions.value == lts->edge_count);
        }
    return distance != SD_NONE;
}

TEST_LOOP(every_search_agrees_with_the_lts, 2) {
    enum { MODELS = 10 };
    int deadlocks = 0, goals = 0;
    for (int model = 0; model < MODELS; model++) {
        const sd_input *input = input_named("random.dve", random_system(&(sd_random){(uint64_t)(_i * MODELS + model)}));
        deadlocks += assert_searches_agree(input, (sd_check_options){ASKED(DEADLOCK, NULL)}, sd_lts_is_deadlock);
        goals += assert_searches_agree(input, (sd_check_options){ASKED(NEVER, "x == 2 && P0.s3")}, is_goal);
    }
    ck_assert(0 < deadlocks && deadlocks < MODELS && 0 < goals && goals < MODELS);
}

/* These models use most of their languages: channels, committed and atomic steps, spawning, hiding. */
TEST_LOOP(a_reduction_keeps_verdicts_in_both_languages, 4) {
    const sd_check_options properties[] = {
        {ASKED(DEADLOCK, NULL)},
        {ASKED(REACH, "x == 2 && y == 1")},
        {ASKED(NEVER, "a[1] == 2"), .search = SD_SEARCH_DFS},
        {ASKED(LTL, "F G \"x == 0\"")},
        {ASKED(LTL, "G (\"y == 0\" || (\"a[0] == 0\" U \"x == 1\"))"), .search = SD_SEARCH_RDFS},
    };
    int valid = 0, invalid = 0, smaller = 0;
    for (uint64_t seed = (uint64_t)_i; seed < 80; seed += 4) {
        const sd_input *input =
            _i % 2 ? input_named("m.csp", random_csp(seed)) : input_named("m.dve", random_dve(seed));
        for (const sd_check_options *p = properties; p < properties + SD_LENGTH(properties); p++) {
            sd_result full = checked(input, (sd_gen_options){0}, *p);
            valid += full.verdict == SD_VALID;
            invalid += full.verdict == SD_INVALID;
            for (sd_por por = SD_POR_LOCAL; por <= SD_POR_STUBBORN; por++) {
                sd_result reduced = checked(input, (sd_gen_options){.por = por}, *p);
                if (reduced.verdict != full.verdict)
                    ck_abort_msg("property %td of model %d", p - properties, (int)seed);
                smaller += reduced.states.value < full.states.value;
            }
        }
    }
    ck_assert_msg(valid > 10 && invalid > 10 && smaller > 5, "%d valid, %d invalid, %d smaller", valid, invalid,
                  smaller);
}

/* Without a proviso the reduction would let Spin go round for ever, and never move Late. */
TEST(a_reduction_puts_off_no_process_for_ever) {
    const sd_input *input = input_named("m.dve", "process Spin { state a, b; init a; trans a -> b {}, b -> a {}; }\n"
                                                 "process Late { state a, b; init a; trans a -> b {}; } system async;");
    for (sd_por por = SD_POR_LOCAL; por <= SD_POR_SLEEP; por++) {
        ck_assert(checked(input, (sd_gen_options){.por = por}, (sd_check_options){ASKED(REACH, "Late.b")}).verdict ==
                  SD_VALID);
        ck_assert(checked(input, (sd_gen_options){.por = por}, (sd_check_options){ASKED(LTL, "G Late.a")}).verdict ==
                  SD_INVALID);
    }
}

/* 41^3 states, and one deadlock at the far corner. */
static const sd_input *cube(void) {
    return input_named("cube.dve", "byte x, y, z;\n"
                                   "process X { state s; init s; trans s -> s { guard x < 40; effect x = x + 1; }; }\n"
                                   "process Y { state s; init s; trans s -> s { guard y < 40; effect y = y + 1; }; }\n"
                                   "process Z { state s; init s; trans s -> s { guard z < 40; effect z = z + 1; }; }\n"
                                   "system async;");
}

TEST(a_reduction_visits_fewer_states_or_says_why_not) {
    sd_gen_options por = {.por = SD_POR_STUBBORN};
    ck_assert_uint_eq(checked(cube(), por, (sd_check_options){ASKED(DEADLOCK, NULL)}).states.value, 121);
    ck_assert_uint_eq(checked(cube(), por, (sd_check_options){ASKED(NEVER, "x > 40")}).states.value, 121);
    ck_assert_uint_le(checked(cube(), por, (sd_check_options){ASKED(LTL, "F \"x == 40\"")}).states.value, 121);
    assert_contains(notes_of(checked(cube(), por, (sd_check_options){ASKED(LTL, "X \"x < 2\"")})),
                    "nothing was reduced: X");
    assert_contains(notes_of(checked(cube(), por, (sd_check_options){ASKED(LTL, "\"X.s.s\" || true")})),
                    "speaks of events");
}

TEST_LOOP(a_bound_leaves_the_answer_open, SD_SEARCH_PORTFOLIO + 1) {
    sd_check_options options = {ASKED(NEVER, "x > 40"), .search = (sd_search_kind)_i, .budget = 20000};
    const sd_gen_options shallow = {.max_depth = 5};
    ck_assert_int_eq(checked(cube(), (sd_gen_options){0}, options).verdict, SD_VERDICT_UNKNOWN);
    ck_assert_int_eq(checked(cube(), (sd_gen_options){.max_states = 100}, options).verdict, SD_VERDICT_UNKNOWN);
    ck_assert_int_eq(checked(cube(), (sd_gen_options){.max_memory = 1000}, options).verdict, SD_VERDICT_UNKNOWN);
    ck_assert_int_eq(checked(cube(), shallow, options).verdict, SD_VERDICT_UNKNOWN);
    options.asked.at->argument = "x == 5";
    ck_assert_int_eq(checked(cube(), shallow, options).verdict, SD_INVALID);
    options.asked.at->argument = "x == 6";
    ck_assert_int_eq(checked(cube(), shallow, options).verdict, SD_VERDICT_UNKNOWN);
}

TEST(a_cache_lets_depth_first_search_finish_in_less_memory) {
    sd_gen_options tight = {.engine = SD_ENGINE_EXPLICIT, .max_memory = 1 << 20};
    sd_result result = checked(cube(), tight, (sd_check_options){ASKED(NEVER, "x > 40")});
    ck_assert_int_eq(result.verdict, SD_VERDICT_UNKNOWN);
    assert_contains(notes_of(result), "memory bound");
    result = checked(cube(), tight, (sd_check_options){ASKED(NEVER, "x > 40"), .search = SD_SEARCH_DFS});
    ck_assert_int_eq(result.verdict, SD_VALID);
    ck_assert_uint_ge(result.states.value, 41 * 41 * 41);
    assert_contains(notes_of(result), "cached");
    result = checked(cube(), tight, (sd_check_options){ASKED(NEVER, "x + y == 0 && z == 40"), .search = SD_SEARCH_DFS});
    ck_assert_uint_eq(result.trace->count, 40);
    /* Evicting can cut a cycle, so it proves no formula. */
    result = checked(cube(), tight, (sd_check_options){ASKED(LTL, "F \"x + y + z == 120\""), .search = SD_SEARCH_DFS});
    ck_assert_int_eq(result.verdict, SD_VERDICT_UNKNOWN);
}

TEST(bitstate_search_goes_where_memory_stops_an_exact_one) {
    sd_check_options options = {ASKED(REACH, "x == 3 && y == 37 && z == 9"), .search = SD_SEARCH_BITSTATE};
    ck_assert_uint_eq(checked(cube(), (sd_gen_options){.max_memory = 1 << 18}, options).trace->count, 49);
}

TEST(a_directed_search_heads_for_the_goal) {
    sd_check_options options = {ASKED(REACH, "x == 3 && y == 37 && z == 9"), .search = SD_SEARCH_DIRECTED};
    ck_assert_uint_eq(checked(cube(), (sd_gen_options){0}, options).states.value, 50);
}

TEST(a_structural_search_lets_the_processes_take_turns) {
    sd_check_options options = {ASKED(REACH, "x + y + z == 6"), .search = SD_SEARCH_STRUCTURAL};
    ck_assert_str_eq(spelled(checked(cube(), (sd_gen_options){0}, options).trace),
                     "X.s.s Y.s.s Z.s.s X.s.s Y.s.s Z.s.s");
}

TEST(an_under_approximation_first_tries_a_single_interleaving) {
    sd_result result =
        checked(cube(), (sd_gen_options){0}, (sd_check_options){ASKED(DEADLOCK, NULL), .search = SD_SEARCH_UPOR});
    ck_assert(result.verdict == SD_INVALID && result.states.value == 121);
}

/* Each state can fall back to the start, so a plain walk reaches the end once in 2^40 tries. */
TEST(an_enhanced_walk_prefers_what_it_has_seen_least) {
    const sd_input *ladder = input_named("m.csp", "var x; P = up{x++;} -> P [] fall{x = 0;} -> P;");
    sd_check_options options = {ASKED(REACH, "x == 40"), .search = SD_SEARCH_ENHANCED_WALK, .budget = 10000};
    ck_assert_uint_eq(checked(ladder, (sd_gen_options){0}, options).states.value, 41);
    options.search = SD_SEARCH_WALK;
    ck_assert_int_eq(checked(ladder, (sd_gen_options){0}, options).verdict, SD_VERDICT_UNKNOWN);
}

TEST(the_seed_decides_a_random_search) {
    sd_check_options options = {ASKED(DEADLOCK, NULL), .search = SD_SEARCH_RDFS};
    const char *first = spelled(checked(cube(), (sd_gen_options){.seed = 1}, options).trace);
    ck_assert_str_eq(spelled(checked(cube(), (sd_gen_options){.seed = 1}, options).trace), first);
    ck_assert_str_ne(spelled(checked(cube(), (sd_gen_options){.seed = 2}, options).trace), first);
}

TEST(a_portfolio_holds_the_searches_that_it_is_given) {
    sd_result result =
        checked(cube(), (sd_gen_options){0}, (sd_check_options){ASKED(NEVER, "x > 40"), .portfolio = "walk,dfs,walk"});
    ck_assert(result.verdict == SD_VALID && result.search == SD_SEARCH_DFS);
    sd_results results = {0};
    ck_assert(sd_check(arena, cube(), &(sd_gen_options){0}, &(sd_check_options){.portfolio = "bfs,rdsf"}, &results,
                       err) == SD_BAD_INPUT);
    assert_contains(err->notes, "rdfs");
}

TEST_LOOP(a_failing_model_is_reported_with_its_trace, SD_SEARCH_PORTFOLIO + 1) {
    const sd_input *input =
        input_named("m.dve", "byte x = 1;\nprocess P { state a, b, c; init a; trans\n"
                             "a -> b { effect x = 0; },\nb -> c { effect x = 1 / x; }; } system async;");
    sd_results results = {0};
    sd_check_options options = {ASKED(NEVER, "x == 2"), .search = (sd_search_kind)_i};
    ck_assert_int_eq(sd_check(arena, input, &(sd_gen_options){0}, &options, &results, err), SD_RUN_ERROR);
    assert_contains(err->place, "m.dve:4");
    assert_contains(err->notes, "P.a.b");
    sd_hardness hardness;
    *err = (sd_error){0};
    ck_assert_int_eq(sd_hardness_estimate(arena, input, &(sd_gen_options){0}, &options, 5, &hardness, err),
                     SD_RUN_ERROR);
    assert_contains(err->notes, "P.a.b");
}

TEST(error_densities_lie_in_their_intervals_whatever_the_threads) {
    /* One walk in 27 takes x three times running; a search does so within four visits just as often. */
    sd_check_options options = {ASKED(REACH, "x == 3"), .budget = 4};
    sd_hardness one, many;
    assert_ok(sd_hardness_estimate(arena, cube(), &(sd_gen_options){.max_depth = 3, .threads = 1}, &options, 3000, &one,
                                   err));
    assert_ok(sd_hardness_estimate(arena, cube(), &(sd_gen_options){.max_depth = 3, .threads = 3}, &options, 3000,
                                   &many, err));
    ck_assert(one.walks.low < 1.0 / 27 && 1.0 / 27 < one.walks.high && one.walks.high - one.walks.low < 0.015);
    ck_assert(one.rdfs.low < 1.0 / 27 && 1.0 / 27 < one.rdfs.high && one.rdfs.mean_states == 4);
    ck_assert(one.walks.hits == many.walks.hits && one.rdfs.hits == many.rdfs.hits);

    assert_ok(sd_hardness_estimate(arena, cube(), &(sd_gen_options){0}, &(sd_check_options){ASKED(DEADLOCK, NULL)}, 10,
                                   &one, err));
    ck_assert(one.walks.density == 1 && one.walks.high == 1);
    ck_assert_double_eq_tol(one.walks.low, 0.7225, 0.0001);
}
