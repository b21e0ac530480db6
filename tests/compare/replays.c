/* Replays against the sets of states that a trace leads to. */
#include "compare/replay/findings.h"
#include "compare/replay/replay.h"
#include "lang/open.h"
#include "tests/compare/plain.h"
#include "tests/support/checking.h"
#include "tests/support/diffs.h"

static sd_replayed replayed(const sd_input *input, sd_names labels, sd_gen_options options) {
    sd_replays replays;
    sd_label_traces traces = {&(sd_label_trace){labels, .loop = SD_NONE}, .count = 1};
    assert_ok(sd_replay_traces(arena, &traces, input, 1, &options, &replays, err));
    ck_assert_int_eq(replays.passes, replays.results->follows);
    return *replays.results;
}

static void assert_run_spells(const sd_trace *run, const sd_names *labels, uint32_t count) {
    uint32_t seen = 0;
    for (uint32_t i = 0; i < run->count; i++)
        if (strcmp(run->steps[i].label, SD_TAU) != 0)
            ck_assert_str_eq(run->steps[i].label, labels->at[seen++]);
    ck_assert_uint_eq(seen, count);
}

TEST_LOOP(it_follows_as_far_as_any_run_does, 4) {
    sd_random random = {(uint64_t)_i};
    uint32_t stops = 0;
    for (int round = 0; round < 200; round++, sd_arena_free(arena)) {
        plain system = plain_random(&random, 12, PLAIN_LABELS);
        sd_names labels = {0};
        uint32_t states = plain_closure(&system, 1), followed = 0, offers = 0;
        for (uint32_t length = 1 + sd_random_below(&random, 5); labels.count < length;) {
            uint32_t label = 1 + sd_random_below(&random, PLAIN_LABELS - 1);
            uint32_t next = followed == labels.count ? plain_closure(&system, plain_step(&system, states, label)) : 0;
            assert_ok(SD_PUSH(arena, labels, plain_labels[label]));
            followed += next != 0;
            states = next ? next : states;
        }
        sd_input input = sd_input_of_lts(plain_lts(&system, &random));
        sd_replayed r = replayed(&input, labels, (sd_gen_options){0});
        ck_assert_uint_eq(r.followed, followed);
        ck_assert_int_eq(r.follows, sd_answer_of(followed == labels.count));
        assert_run_spells(&r.run, &labels, followed);
        for (size_t i = 0; i < r.stop.instead.count; i++)
            offers |= 1U << plain_label(r.stop.instead.at[i]);
        for (uint32_t label = 1; r.follows == SD_NO && label < PLAIN_LABELS; label++)
            ck_assert_int_eq(offers >> label & 1, plain_step(&system, states, label) != 0);
        stops += r.follows == SD_NO;
    }
    ck_assert(stops > 20 && stops < 180);
}

/* With odd seeds, a variable is observed and one process is hidden. */
TEST_LOOP(a_witness_replays_on_its_own_side_alone, 6) {
    sd_random random = {(uint64_t)_i};
    uint32_t witnesses = 0;
    for (int round = 0; round < 5; round++, sd_arena_free(arena)) {
        const sd_input *inputs[] = {input_named("old.dve", random_system(&random)),
                                    input_named("new.dve", random_system(&random))};
        sd_gen_options gen = {.observe = names_of(_i % 2 ? "x y" : ""), .hide = names_of(_i % 2 ? "P1.*" : "")};
        sd_compare_options options = {.gen = {gen, gen}};
        sd_comparison *c;
        assert_ok(sd_compare_lts(arena, lts_from("old.dve", inputs[SD_OLD]->source->text, &gen),
                                 lts_from("new.dve", inputs[SD_NEW]->source->text, &gen), &options, &c, err));
        for (uint32_t side = 0; side < SD_SIDES; side++) {
            sd_label_traces traces = {0};
            if (c->only[side].witness)
                assert_ok(sd_add_label_trace(arena, &traces, &c->only[side].witness->path[side], NULL, NULL));
            if (!traces.count)
                continue;
            ck_assert_int_eq(replayed(inputs[side], traces.at->labels, gen).follows, SD_YES);
            ck_assert_uint_eq(replayed(inputs[!side], traces.at->labels, gen).followed, traces.at->labels.count - 1);
            witnesses++;
        }
    }
    ck_assert_uint_gt(witnesses, 2);
}

/* A model, a trace, and the guards that are reported. */
static const char *const GUARDS[][4] = {
    {"m.dve",
     "byte a[2], y; process P { state s; init s; trans\ns -> s { guard y == 0 && !(a[1] == 0 || Q.t); }; }\n"
     "process Q { state u, t; init u; } system async;",
     "P.s.s", "2 !(a[1] == 0 || Q.t) a[1] Q;"},
    {"m.dve",
     "byte x; channel c; process P { state s; init s; trans s -> s { sync c!; }; }\n"
     "process Q { state s, s2; init s; trans s -> s { guard x; sync c?; }, s -> s2 { guard x > 1; }; } system async;",
     "P.s.s|Q.s.s", "2 x x;"},
    {"m.csp", "var x; var y;\nP() = [x > 0] a -> P()\n[] [y > 0] a -> P() [] [y > 1] ab -> P();", "a",
     "2 x > 0 x;3 y > 0 y;"},
    {"m.csp", "var x; channel c 1; P() = [x == 1] c!x -> P() [] [x == 2] e.x -> P();", "c!1", "1 x == 1 x;"},
    /* The guard holds after an internal step, and it is the partner that is missing. */
    {"m.csp", "var x; P() = tau{x = 1;} -> P() [] [x == 1] a -> P(); Q() = b -> a -> Q(); S() = P() || Q();", "a", ""},
    {"m.pml", "byte x; chan c = [1] of {byte}; active proctype P() { c!1;\nc!2 }", "P[0]:c!1 P[0]:c!2", "2 c!2 c;"},
    {"m.pml", "byte x, y; active proctype P() { if\n:: x > 0 -> y = 1\n:: else -> y = 2 fi }", "P[0]:y=1",
     "2 x > 0 x;"},
};

TEST_LOOP(a_stop_names_the_guards_that_were_always_false, SD_LENGTH(GUARDS)) {
    sd_replayed r = replayed(input_named(GUARDS[_i][0], GUARDS[_i][1]), names_of(GUARDS[_i][2]), (sd_gen_options){0});
    sd_text text = {.arena = arena};
    ck_assert_int_eq(r.follows, SD_NO);
    for (const sd_false_guard *g = r.stop.guards.at; g != r.stop.guards.at + r.stop.guards.count; g++) {
        sd_text_printf(&text, "%u %s", g->span.line, g->text);
        for (size_t i = 0; i < g->values.count; i++)
            sd_text_printf(&text, " %s", g->values.at[i].name);
        sd_text_add(&text, ";");
    }
    ck_assert_str_eq(text.at ? text.at : "", GUARDS[_i][3]);
}

static const char MANY[] =
    "byte x; active [60] proctype P() { byte n; do :: n++; n++; n++; n++; n++; x = _pid + 1 od }";

TEST(it_visits_little_of_a_model_that_is_too_large_to_explore) {
    sd_replayed r =
        replayed(input_named("m.pml", MANY), names_of("P[59]:x=60 P[3]:x=4 P[59]:x=60"), (sd_gen_options){0});
    ck_assert_int_eq(r.follows, SD_YES);
    ck_assert_uint_lt(r.states, 100000);
}

TEST(a_bound_or_omega_leaves_the_answer_open) {
    sd_replayed r =
        replayed(input_named("m.pml", MANY), names_of("P[0]:x=1 P[0]:x=9"), (sd_gen_options){.max_states = 40000});
    ck_assert(r.follows == SD_UNKNOWN && r.doubt == SD_OUT_OF_STATES && r.followed == 1);
    const sd_input *counted = input_named("m.csp", "P() = a -> Stop; S() = |||{3} @ P();");
    ck_assert_int_eq(replayed(counted, names_of("a a a a"), (sd_gen_options){0}).follows, SD_NO);
    r = replayed(counted, names_of("a a a a"), (sd_gen_options){.cutoff = 1});
    ck_assert(r.follows == SD_UNKNOWN && r.doubt == SD_THROUGH_OMEGA);
}
