/* What each kind of property says, case by case. */
#include "tests/support/checking.h"

#define COUNTERS                                                                               \
    "var n = 0; Idle() = [n < 4] up{n++;} -> Busy(); Busy() = [n > 0] down{n--;} -> Idle();\n" \
    "Pair() = |||{2} @ Idle(); Trio() = |||{3} @ Idle(); Crowd() = |||{..} @ Idle();\n"        \
    "#define one n == 1; #define four n == 4; #define five n == 5;\n"

static const struct {
    const char *model;
    sd_verdict verdict;
    const char *trace, *note;
    uint64_t cutoff, max_states;
} cases[] = {
    {"P = a -> Skip; #assert P deadlockfree;", .verdict = SD_VALID},
    {"P = Skip [] a -> b -> Stop; #assert P deadlockfree;", SD_INVALID, "a b", .note = "deadlocked"},
    {"P = a -> Skip; #assert P nonterminating;", SD_INVALID, "a terminate", .note = "terminated"},
    {"P = a -> Q; Q = (b -> c -> Q) \\ {b, c}; #assert P divergencefree;", SD_INVALID, .note = "diverges"},
    {"P = a -> (b -> Stop [] b -> P); #assert P deterministic;", SD_INVALID, "a", .note = "b can then lead to two"},
    {"P = a -> Stop [] a -> Stop; #assert P deterministic;", .verdict = SD_VALID},

    {"var x; P = a -> P; #define g x == 0; #assert P reaches g;", SD_VALID, .trace = ""},
    {"var x; P = a -> P; #define g x == 1; #assert P reaches g;", .verdict = SD_INVALID},
#define COSTS \
    "var x; var cost; P = [x < 4] (jump{x = x + 2; cost = cost + 5;} -> P [] step{x++; cost++;} -> P); #define g x == 4;"
    {COSTS "#assert P reaches g with min(cost);", SD_VALID, "step step step step",
     .note = "least cost at the goal is 4"},
    {COSTS "#assert P reaches g with max(cost);", SD_VALID, "jump jump", .note = "greatest cost at the goal is 10"},
    {"var x; P = a{x++;} -> P; #define g x > 1; #assert P reaches g with max(x);", SD_VALID, "a a a",
     "found at the goal is 3, but the search reached --max-states", .max_states = 4},
    {"hvar h; var x; P = a{h++; x = 1 - x;} -> P; #assert P deadlockfree;", .verdict = SD_VALID},

    {"P = a -> P; #assert P |= a;", SD_INVALID, "(a)", .note = "fails in the initial state"},
    {"P = a -> P; #assert P |= X a;", .verdict = SD_VALID},
    {"P = a -> Stop; #assert P |= []<> a;", .verdict = SD_VALID},
    {"P = a -> b -> Stop; #assert P |= []<> a;", SD_INVALID, "a b", .note = "stuck"},
    {"P = a -> Q; Q = b -> c -> Q [] d -> P; #assert P |= []<> d;", SD_INVALID, .trace = "a (b c)"},
    {"P = a -> P [] b -> P [] c -> P; #assert P |= []<> a && []<> b -> []<> c;", SD_INVALID, .trace = "(a b)"},
    {"P = a -> b -> P; #assert P |= [] !typo;", SD_VALID, .note = "no step that the search met is labelled typo"},
    {"var x; P = a{x++;} -> P; #define small x < 2; #assert P |= [] small;", SD_INVALID, "a a",
     .note = "no cycle or deadlock"},

    {"P = a -> b -> P; Q = a -> c -> Q; #assert P refines Q;", SD_INVALID, "a b", .note = "cannot take the last step"},
    {"P = a -> Skip; Q = a -> Stop; #assert P refines Q;", SD_INVALID, .trace = "a terminate"},
    {"P = a -> P; Q = a -> Q [] b -> Q; #assert P refines <F> Q;", SD_INVALID, "", .note = "refuses all but a,"},
    {"var x; P = a -> P; Q = tau{x++;} -> Q; #assert P refines Q;", SD_VERDICT_UNKNOWN, .note = "specification outgrew",
     .max_states = 100},

    {COUNTERS "#assert Crowd() reaches five;", SD_INVALID, .cutoff = 2},
    {COUNTERS "#assert Crowd() |= [] !five;", SD_VALID, .cutoff = 2},
    {COUNTERS "#assert Trio() reaches four;", SD_VERDICT_UNKNOWN, .note = "through ω", .cutoff = 1},
    {COUNTERS "#assert Pair() reaches one;", SD_VALID, "up", .cutoff = 2},
    {COUNTERS "#assert Trio() deterministic;", SD_VERDICT_UNKNOWN, .cutoff = 1},
    {COUNTERS
     "P = (|||{3} @ Idle()) [] x -> y -> z{n = 1;} -> Stop; Q = go -> (|||{3} @ Idle()) [] x -> y -> z{n = 1;} -> Stop;"
     "#assert Q reaches one;",
     SD_VALID, "x y z", .cutoff = 1},
    {COUNTERS "P = up -> up -> up -> up -> Stop; #assert P refines Trio();", SD_INVALID, "up up up up", .cutoff = 1},
    {"var n; W() = a{n++;} -> assert(n < 4); P() = |||{3} @ W(); #assert P() nonterminating;", SD_VERDICT_UNKNOWN,
     .note = "through ω", .cutoff = 1},
};

TEST_LOOP(an_assertion_gets_its_verdict, SD_LENGTH(cases)) {
    sd_gen_options gen = {.cutoff = cases[_i].cutoff, .max_states = cases[_i].max_states};
    sd_result result = checked(input_named("m.csp", cases[_i].model), gen, (sd_check_options){0});
    ck_assert_int_eq(result.verdict, cases[_i].verdict);
    if (cases[_i].trace)
        ck_assert_str_eq(spelled(result.trace), cases[_i].trace);
    if (cases[_i].note)
        assert_contains(notes_of(result), cases[_i].note);
}

TEST(each_assertion_has_its_own_process) {
    const sd_input *input =
        input_named("m.csp", "P = a -> P; Q = Stop; R = b -> Stop; #assert P deadlockfree; #assert Q() deadlockfree;");
    sd_results all = {0};
    assert_ok(sd_check(arena, input, &(sd_gen_options){0}, &(sd_check_options){0}, &all, err));
    ck_assert(all.count == 2 && all.at[0].verdict == SD_VALID && all.at[1].verdict == SD_INVALID);
    ck_assert_uint_eq(checked(input, (sd_gen_options){.process = "Q"}, (sd_check_options){0}).assertion, 2);
    ck_assert_str_eq(spelled(checked(input, (sd_gen_options){.process = "R"}, (sd_check_options){0}).trace), "b");
    ck_assert_int_eq(
        sd_check(arena, input, &(sd_gen_options){0}, &(sd_check_options){ASKED(ASSERTION, "3")}, &all, err),
        SD_BAD_INPUT);
    assert_contains(err->message, "no assertion 3");
}

TEST(a_mistake_in_an_asserted_formula_points_into_the_model) {
    sd_results all = {0};
    const sd_input *input = input_named("m.csp", "P = a -> P;\n#assert P |= [](a -> <> b c);");
    ck_assert_int_eq(sd_check(arena, input, &(sd_gen_options){0}, &(sd_check_options){0}, &all, err), SD_BAD_INPUT);
    ck_assert_str_eq(err->place, "m.csp:2:27");
}

#define CLAIMED(rules)                                                                               \
    "process P { state a, b, c; init a; trans " rules "; }\n"                                        \
    "process Never { state stay, wait; init wait; accept stay;\n"                                    \
    "  trans wait -> wait {}, wait -> stay { guard not P.c; }, stay -> stay { guard not P.c; }; }\n" \
    "system async property Never;"

TEST(a_property_process_accepts_the_bad_runs) {
    const sd_gen_options gen = {0};
    const sd_check_options own = {0};
    ck_assert(checked(input_named("m.dve", CLAIMED("a -> b {}, b -> c {}, c -> a {}")), gen, own).verdict == SD_VALID);
    ck_assert(checked(input_named("m.dve", CLAIMED("a -> c {}")), gen, own).verdict == SD_VALID);
    ck_assert_str_eq(spelled(checked(input_named("m.dve", CLAIMED("a -> c {}, c -> b {}")), gen, own).trace),
                     "P.a.c P.c.b");
    ck_assert_str_eq(spelled(checked(input_named("m.dve", CLAIMED("a -> c {}, c -> b {}, b -> b {}")), gen, own).trace),
                     "P.a.c P.c.b (P.b.b)");
}

TEST(a_file_is_checked_by_its_labels) {
    const sd_input *input =
        input_named("m.aut", "des (0,5,5)\n(0,req,1)\n(1,tau,1)\n(1,ack,0)\n(1,crash,2)\n(3,lost,4)\n");
    const sd_gen_options gen = {0};
    ck_assert_str_eq(spelled(checked(input, gen, (sd_check_options){0}).trace), "req crash");
    ck_assert_str_eq(spelled(checked(input, gen, (sd_check_options){ASKED(NEVER, "ack")}).trace), "req ack");
    ck_assert(checked(input, gen, (sd_check_options){ASKED(REACH, "lost")}).verdict == SD_INVALID);
    ck_assert_str_eq(spelled(checked(input, gen, (sd_check_options){ASKED(LTL, "G (req -> F (ack || crash))")}).trace),
                     "req (tau)");
}
