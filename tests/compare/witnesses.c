/* Witnesses, their kinds, and deadlocks. */
#include "base/text.h"
#include "tests/compare/plain.h"
#include "tests/support/checking.h"

static sd_comparison *compare(const sd_lts *old_lts, const sd_lts *new_lts, sd_compare_options options) {
    sd_comparison *c;
    assert_ok(sd_compare_lts(arena, old_lts, new_lts, &options, &c, err));
    return c;
}

static sd_comparison *compare_dot(const char *old_text, const char *new_text, sd_compare_options options) {
    return compare(input_named("old.dot", old_text)->lts, input_named("new.dot", new_text)->lts, options);
}

static const char *labels_of(const sd_trace *trace) {
    sd_text text = {.arena = arena};
    for (uint32_t i = 0; i < trace->count; i++)
        sd_text_printf(&text, "%s%s", i ? ", " : "", trace->steps[i].label);
    return text.at ? text.at : "";
}

/* Returns its visible length. */
static uint32_t assert_witness(const sd_comparison *c, const plain systems[SD_SIDES], const sd_witness *witness) {
    const plain *other = &systems[!witness->side];
    const sd_trace *trace = &witness->path[witness->side];
    uint32_t states = plain_closure(other, 1), length = 0;
    for (uint32_t side = 0; side < SD_SIDES; side++)
        assert_path(c->diff->lts[side], &witness->path[side]);
    for (uint32_t i = 0; i < trace->count; i++) {
        uint32_t label = plain_label(trace->steps[i].label);
        ck_assert_uint_ne(states, 0);
        length += label != PLAIN_TAU;
        states = label == PLAIN_TAU ? states : plain_closure(other, plain_step(other, states, label));
    }
    ck_assert_uint_eq(states, 0);
    return length;
}

TEST_LOOP(witnesses_are_shortest_and_there_is_one_for_each_ending, 4) {
    sd_random random = {(uint64_t)_i};
    size_t kinds = 0;
    for (int round = 0; round < 100; round++, sd_arena_free(arena)) {
        plain systems[SD_SIDES] = {plain_random(&random, 20, PLAIN_LABELS)};
        systems[SD_NEW] = plain_mutant(&systems[SD_OLD], &random);
        systems[SD_OLD] = plain_mutant(&systems[SD_OLD], &random);
        const sd_lts *old_lts = plain_lts(&systems[SD_OLD], &random), *new_lts = plain_lts(&systems[SD_NEW], &random);
        const sd_comparison *c = compare(old_lts, new_lts, (sd_compare_options){.witnesses = 10});
        size_t endings = 0;
        for (uint32_t side = 0; side < SD_SIDES; side++) {
            uint32_t shortest = plain_shortest_own(&systems[side], &systems[!side], SD_NONE);
            ck_assert_int_eq(c->only[side].has_trace, sd_answer_of(shortest));
            ck_assert(!shortest || assert_witness(c, systems, c->only[side].witness) == shortest);
            for (uint32_t label = 1; label < PLAIN_LABELS; label++)
                endings += plain_shortest_own(&systems[side], &systems[!side], label) > 0;
        }
        ck_assert(c->all_kinds);
        ck_assert_uint_eq(c->kinds.count, endings);
        kinds += endings;
        for (size_t i = 0; i < c->kinds.count; i++) {
            const sd_witness *kind = &c->kinds.at[i];
            uint32_t last = plain_label(kind->path[kind->side].steps[kind->path[kind->side].count - 1].label);
            ck_assert_uint_eq(assert_witness(c, systems, kind),
                              plain_shortest_own(&systems[kind->side], &systems[!kind->side], last));
        }
    }
    ck_assert_uint_gt(kinds, 20);
}

TEST(a_witness_has_the_fewest_visible_steps_and_then_the_fewest_taus) {
    const sd_comparison *c =
        compare(lts_of("0 a 1"), lts_of("0 a 1, 1 x 1, 0 tau 2, 2 tau 3, 3 tau 4, 0 tau 4, 4 tau 5, 5 y 5"),
                (sd_compare_options){0});
    ck_assert_str_eq(labels_of(&c->only[SD_NEW].witness->path[SD_NEW]), "tau, tau, y");
    ck_assert_int_eq(c->only[SD_OLD].has_trace, SD_NO);
    ck_assert_int_eq(c->passes, SD_NO);
}

TEST(another_event_goes_before_other_arguments) {
    const sd_lts *old_lts = lts_of("0 go 1, 1 go 2");
    const sd_lts *new_lts = lts_of("0 go 1, 1 go 2, 0 put.1 0, 0 put.2 0, 0 put.3 0, 2 crash 2");
    const sd_comparison *c = compare(old_lts, new_lts, (sd_compare_options){.witnesses = 2});
    ck_assert_uint_eq(c->kinds.count, 2);
    ck_assert_str_eq(labels_of(&c->kinds.at[0].path[SD_NEW]), "put.1");
    ck_assert_str_eq(labels_of(&c->kinds.at[1].path[SD_NEW]), "go, go, crash");
    ck_assert(!c->all_kinds);
}

TEST(witnesses_see_given_renames_and_not_detected_ones) {
    const sd_lts *old_lts = lts_of("0 get 1, 1 put 0"), *new_lts = lts_of("0 take 1, 1 put 0");
    sd_compare_options options = {.equivalence = SD_EQUIV_STRONG};
    ck_assert_int_eq(compare(old_lts, new_lts, options)->passes, SD_NO);
    assert_ok(SD_PUSH(arena, options.diff.renames, "get=take"));
    ck_assert_int_eq(compare(old_lts, new_lts, options)->passes, SD_YES);
}

static const sd_lts *with_open_state(sd_lts *lts, uint32_t state) {
    uint8_t *flags;
    assert_ok(SD_NEW(arena, flags, lts->state_count));
    flags[state] = SD_STATE_OPEN;
    lts->flags = flags;
    lts->complete = false;
    return lts;
}

TEST(a_trace_that_meets_an_open_state_is_no_witness) {
    const sd_lts *bounded = with_open_state(lts_of("0 a 1, 0 a 2, 2 b 3, 3 c 0"), 1);
    const sd_comparison *c =
        compare(bounded, lts_of("0 a 1, 1 b 2, 2 c 0, 2 x 0"), (sd_compare_options){.equivalence = SD_EQUIV_WEAK});
    ck_assert_int_eq(c->only[SD_NEW].has_trace, SD_UNKNOWN);
    ck_assert_int_eq(c->only[SD_OLD].has_trace, SD_UNKNOWN);
    ck_assert_int_eq(c->passes, SD_UNKNOWN);
    c = compare(bounded, lts_of("0 a 1, 1 b 2, 2 c 0, 0 x 0"), (sd_compare_options){0});
    ck_assert_str_eq(labels_of(&c->only[SD_NEW].witness->path[SD_NEW]), "x");
    ck_assert(c->only[SD_NEW].witness->shortest);
    const sd_lts *deep = with_open_state(lts_of("0 a 1, 0 b 2, 2 b 3, 3 b 3"), 1);
    ck_assert(!compare(deep, lts_of("0 a 1, 1 y 1, 0 b 2, 2 b 3, 3 z 3"), (sd_compare_options){0})
                   ->only[SD_NEW]
                   .witness->shortest);
    ck_assert_int_eq(c->passes, SD_NO);
}

TEST(a_mealy_disagreement_has_both_outputs_and_counts_once) {
    const sd_comparison *c =
        compare_dot("digraph { a -> b [label=\"i / x\"]; b -> a [label=\"i / y\"]; b -> b [label=\"j / y\"] }",
                    "digraph { a -> b [label=\"i / x\"]; b -> a [label=\"i / z\"]; b -> b [label=\"j / y\"] }",
                    (sd_compare_options){0});
    ck_assert_uint_eq(c->kinds.count, 1);
    ck_assert(c->all_kinds && c->kinds.at[0].ending == SD_ENDS_ANSWERED);
    ck_assert_str_eq(labels_of(&c->kinds.at[0].path[SD_OLD]), "i / x, i / y");
    ck_assert_str_eq(labels_of(&c->kinds.at[0].path[SD_NEW]), "i / x, i / z");
}

TEST_LOOP(acceptance_is_behaviour, 4) {
    const char *edges = "__start0 [shape=none]; __start0 -> p; p -> q [label=a]; q -> r [label=a]; r -> r [label=a]",
               *texts[SD_SIDES];
    assert_ok(sd_format(arena, &texts[SD_OLD], "digraph { q [shape=doublecircle]; %s }", edges));
    assert_ok(
        sd_format(arena, &texts[SD_NEW], "digraph { q [shape=doublecircle]; r [shape=doublecircle]; %s }", edges));
    const sd_comparison *c =
        compare_dot(texts[SD_OLD], texts[SD_NEW], (sd_compare_options){.equivalence = SD_EQUIV_STRONG + _i});
    ck_assert_int_eq(c->equivalent, SD_NO);
    ck_assert_int_eq(c->only[SD_NEW].witness->ending, SD_ENDS_ACCEPTED);
    ck_assert_str_eq(labels_of(&c->only[SD_NEW].witness->path[SD_NEW]), "a, a");
}

/* Every word, and a guess at the letter `depth` from the end, which takes 2^depth sets to follow. */
static const sd_lts *guesser(uint32_t depth, const char *last) {
    sd_text text = {.arena = arena};
    sd_text_add(&text, "0 a 0, 0 b 0, 0 a 1");
    for (uint32_t s = 1; s < depth; s++)
        sd_text_printf(&text, ", %u a %u, %u b %u", s, s + 1, s, s + 1);
    sd_text_printf(&text, ", %u %s 0", depth, last);
    return lts_of(text.at);
}

TEST(antichains_avoid_an_exponential_subset_construction) {
    const sd_comparison *c = compare(guesser(40, "end"), guesser(41, "end"), (sd_compare_options){0});
    ck_assert_uint_eq(c->only[SD_OLD].witness->path[SD_OLD].count, 41);
    ck_assert_uint_eq(c->only[SD_NEW].witness->path[SD_NEW].count, 42);
}

TEST(a_search_that_runs_out_of_memory_says_so) {
    sd_compare_options options = {.includes = SD_INCLUDES_NEW, .gen[SD_NEW].max_memory = 2000};
    const sd_comparison *c = compare(guesser(40, "end"), guesser(41, "end"), options);
    ck_assert_int_eq(c->only[SD_OLD].has_trace, SD_UNKNOWN);
    ck_assert_int_eq(c->passes, SD_UNKNOWN);
}

TEST(includes_asks_about_one_direction) {
    const sd_lts *less = lts_of("0 a 1, 1 tau 0"), *more = lts_of("0 a 0, 0 b 0");
    ck_assert_int_eq(compare(less, more, (sd_compare_options){.includes = SD_INCLUDES_NEW})->passes, SD_YES);
    ck_assert_int_eq(compare(less, more, (sd_compare_options){.includes = SD_INCLUDES_OLD})->passes, SD_NO);
}

TEST(deadlocks_are_gained_and_lost_only_where_they_can_be_reached) {
    const sd_lts *old_lts = lts_of("0 a 1, 1 b 2, 0 c 3, 3 d 4, 4 e 0, 0 f 5, 6 g 7");
    const sd_lts *new_lts = lts_of("0 a 1, 1 b 2, 2 h 0, 0 c 3, 3 d 4, 0 f 5");
    const sd_comparison *c = compare(old_lts, new_lts, (sd_compare_options){0});
    ck_assert(c->only[SD_OLD].deadlocks == 1 && c->only[SD_NEW].deadlocks == 1);
    ck_assert_str_eq(labels_of(c->only[SD_OLD].deadlock_trace), "a, b");
    ck_assert_str_eq(labels_of(c->only[SD_NEW].deadlock_trace), "c, d");
}

TEST(with_equal_traces_the_first_difference_is_shown) {
    const sd_comparison *c =
        compare(lts_of("0 a 1, 1 b 2, 2 c 0"), lts_of("0 a 1, 1 b 2, 2 c 0, 2 tau 2"), (sd_compare_options){0});
    ck_assert_ptr_null(c->only[SD_OLD].departure);
    ck_assert_str_eq(labels_of(c->only[SD_NEW].departure), "a, b, tau");
}
