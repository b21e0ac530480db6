/* The engines that visit no global state, against the search. */
#include "tests/support/checking.h"
#include "tests/support/random_models.h"

enum { BUDGET = 1 << 20, MODELS_IN_A_TEST = 15, SEEDS = 4 };

static const sd_engine_kind engines[] = {SD_ENGINE_INEQUALITIES, SD_ENGINE_FLOW};

#define ENGINE (engines[(size_t)_i % SD_LENGTH(engines)])
#define ROW ((size_t)_i / SD_LENGTH(engines))

/* ---- Random models ---- */

typedef struct {
    uint32_t asked, proved, traced;
} tally;

static sd_status check_by(sd_arena *scratch, sd_engine_kind engine, const sd_input *input, sd_check_options options,
                          sd_result *out) {
    sd_results results = {0};
    options.budget = sd_is_prover(engine) ? BUDGET : 0;
    SD_TRY(sd_check(scratch, input, &(sd_gen_options){.engine = engine, .threads = 1}, &options, &results, err));
    *out = results.at[0];
    return SD_OK;
}

static bool rules_out_errors(sd_result result) {
    return strstr(notes_of(result), "none has a run-time error") != NULL;
}

/* `reference` is the same model, or one that differs only in variables that decide nothing. */
static void compare(sd_engine_kind engine, const sd_input *input, const sd_input *reference, sd_check_options options,
                    tally *t) {
    SD_SCRATCH(scratch);
    sd_result proved, searched;
    const char *property = options.asked.at->argument ? options.asked.at->argument : "";
    sd_status status = check_by(&scratch, engine, input, options, &proved);
    if (status == SD_BAD_INPUT && strstr(err->message, "needs --engine explicit"))
        return;
    sd_status wanted = check_by(&scratch, SD_ENGINE_EXPLICIT, reference, options, &searched);
    if (status == SD_BAD_INPUT && wanted == SD_BAD_INPUT) /* the model lacks an event */
        return;
    if (status == SD_RUN_ERROR || wanted == SD_RUN_ERROR) {
        ck_assert(status == SD_OK ? !rules_out_errors(proved) : wanted == SD_RUN_ERROR || searched.trace);
        return;
    }
    assert_ok(status);
    assert_ok(wanted);
    ck_assert_msg(proved.verdict == SD_VERDICT_UNKNOWN || proved.verdict == searched.verdict, "%d %s: %s\n%.3500s",
                  options.asked.at->kind, property, sd_verdict_name(proved.verdict), input->source->text);
    ck_assert(proved.engine == engine && !proved.states.value && !proved.shortest);
    ck_assert(proved.verdict == SD_VERDICT_UNKNOWN ? proved.notes.count > 1 : !proved.trace == !searched.trace);
    t->asked++;
    t->proved += proved.verdict != SD_VERDICT_UNKNOWN && !proved.trace;
    t->traced += proved.trace != NULL;
}

static const char *replaced(const char *text, const char *old, const char *new) {
    sd_text out = {.arena = arena};
    for (const char *at; (at = strstr(text, old)); text = at + strlen(old))
        sd_text_printf(&out, "%.*s%s", (int)(at - text), text, new);
    sd_text_add(&out, text);
    return out.at;
}

/* The same model with a counter that has no bound, and that steps branch on without effect. */
static const char *with_counter(const char *name, const char *text) {
    const char *declared = name[2] == 'd' ? "int n, m;" : name[2] == 'c' ? "var n; var m;" : "int n, m;", *out;
    text = name[2] == 'd'   ? replaced(text, " effect ", " effect m = n > 5, n = (n + 1) % 30000, ")
           : name[2] == 'c' ? replaced(text, "set{", "set{if (n > 5) { m = n; } n++; ")
                            : replaced(text, "skip", "n = (n > 5 -> n + 2 : n + 1)");
    assert_ok(sd_format(arena, &out, "%s\n%s", declared, text));
    return out;
}

static const char *const conditions[] = {"x == 2 && y == 1", "a[0] + a[1] > y + 1", "x == 1 || a[y % 2] == 2",
                                         "!(x <= y) && (a[0] == 1 || a[1] != 0)"};
static const char *const formulas[] = {"G (\"x == 1\" -> \"y != 2\")", "\"y == 0\" W \"x == 1\"",
                                       "G (\"x == 1\" -> X \"x != 2\")", "G (\"a[0] == 1\" -> G \"y != 1\")"};
/* For DVE and for CSP#. */
static const char *const event_formulas[][2] = {
    {"G (\"P1.s0.s1\" -> X !\"P1.s0.s1\")", "G (set -> X !set)"},
    {"!\"P1.s0.s1\" W \"P0.s0.s1\"", "!work1 W work0"},
    {"G (\"P0.s1.s0\" -> (\"P0.s1.s0\" W \"x == 0\"))", "G (work0 -> (work0 W \"x == 0\"))"},
    {"X X !\"P0.s0.s1\"", "G (f -> X X !tau)"},
};

static void compare_on(sd_engine_kind engine, uint64_t seed, tally *t) {
    static const char *const names[] = {"m.dve", "m.csp", "m.pml"};
    size_t language = seed % 3, n = seed / 3 % SD_LENGTH(conditions);
    const char *name = names[language];
    const char *text = !language ? random_dve(seed) : language == 1 ? random_csp(seed) : random_promela(seed, seed % 2);
    const sd_input *reference = input_named(name, text);
    const sd_input *input = seed % 5 < 2 ? input_named(name, with_counter(name, text)) : reference;
    compare(engine, input, reference, (sd_check_options){ASKED(DEADLOCK, NULL)}, t);
    compare(engine, input, reference, (sd_check_options){ASKED(NEVER, conditions[n])}, t);
    compare(engine, input, reference, (sd_check_options){ASKED(REACH, conditions[(n + 1) % SD_LENGTH(conditions)])}, t);
    compare(engine, input, reference, (sd_check_options){ASKED(LTL, formulas[n])}, t);
    if (language == 2)
        compare(engine, input, reference, (sd_check_options){ASKED(ASSERTS, NULL)}, t);
    else
        compare(engine, input, reference, (sd_check_options){ASKED(LTL, event_formulas[n][language])}, t);
}

TEST_LOOP(a_prover_never_contradicts_the_search, SD_LENGTH(engines) * SEEDS) {
    tally t = {0};
    for (uint64_t seed = ROW * MODELS_IN_A_TEST; seed < (ROW + 1) * MODELS_IN_A_TEST; seed++)
        compare_on(ENGINE, seed, &t);
    ck_assert_msg(t.proved && t.traced && 2 * (t.proved + t.traced) > t.asked, "%u asked, %u proved, %u traced",
                  t.asked, t.proved, t.traced);
}

/* ---- Models that need one thing each ---- */

#define DVE(text) "m.dve", text " system async;"
#define USERS(rules)                                                                                                \
    "process A { state idle, cs; init idle; trans " rules "; } process B { state idle, cs; init idle; trans " rules \
    "; }"

static const struct {
    size_t engine;
    const char *name, *text, *options;
    int code;
    const char *says;
} cases[] = {
    /* A counter that has no bound, and one whose bound must be proved. */
    {SD_ENGINE_FLOW, "m.csp",
     "var n; var held = false; var in[2]; P(i) = [!held] take{held = true; in[i] = 1; if (n > 9) { n++; } n++;} ->"
     " give{in[i] = 0; held = false;} -> P(i); S() = P(0) ||| P(1);",
     "--never 'in[0] + in[1] > 1'", 0, "tracking 5 of 6 variables"},
    {SD_ENGINE_INEQUALITIES, "m.csp",
     "var n; var held = false; P(i) = [!held] take.i{held = true; n++;} -> give.i{n--; held = false;} -> P(i);"
     " S() = ||| i:{0..49} @ P(i);",
     "--never 'n > 1'", 0, "bound the values of n\n"},
    {SD_ENGINE_INEQUALITIES, "m.csp", "var n; P(i) = up.i{n++;} -> Stop; S() = ||| i:{0..19} @ P(i);",
     "--never 'n > 20'", 0, "bound the values of n\n"},
    {SD_ENGINE_INEQUALITIES, "m.csp", "var n; P(i) = up.i{n++;} -> Stop; S() = ||| i:{0..9} @ P(i);",
     "--reach 'n == 10'", 0, "a way to the goal, 10 steps"},
    {SD_ENGINE_INEQUALITIES, "m.csp", "var n; S() = up{n++;} -> S() [] rest -> S();", "--never 'n == 5000'", 3,
     "they leave out n\n"},
    /* What happens before the first choice. */
    {SD_ENGINE_INEQUALITIES, "m.csp", "var x; T() = c -> T() [] d -> T(); S() = a{x = 1;} -> b{x = 0;} -> T();",
     "--never 'x == 1'", 1, "1 step"},
    {SD_ENGINE_FLOW, "m.csp", "var x; T() = c -> T() [] d -> T(); S() = a{x = 1;} -> b{x = 0;} -> T();",
     "--never 'x == 1'", 1, "1 step"},
    {SD_ENGINE_INEQUALITIES, "m.pml",
     "bit held; byte inside; proctype P() { do :: atomic { !held -> held = 1 }; inside++; assert(inside == 1);"
     " inside--; held = 0 od } init { byte i; atomic { do :: i < 12 -> run P(); i++ :: else -> break od } }",
     "--asserts --deadlock", 0, "2 valid"},
    /* A stuck run repeats its last event. */
    {SD_ENGINE_FLOW, "m.csp", "var x; S() = a -> ([x == 1] b -> S()) [] c{x = 1;} -> S();", "--ltl 'G (a -> X !a)'", 1,
     "1 step"},
    {SD_ENGINE_FLOW, "m.csp", "var x = 1; S() = a -> ([x == 1] b -> S()) [] c{x = 1;} -> S();", "--ltl 'G (a -> X !a)'",
     0, "it is proved"},
    /* Priorities. */
    {SD_ENGINE_FLOW,
     DVE("byte x; process A { state a, b; init a; commit b; trans a -> b { effect x = 1; }, b -> a { effect x = 0; }; }"
         "process B { state a, b; init a; trans a -> a {}, a -> b { guard x == 1; }; }"),
     "--never B.b", 0, "it is proved"},
    {SD_ENGINE_INEQUALITIES,
     DVE("process A { state a, b; init a; commit b; trans a -> b {}; } process B { state a; init a; trans a -> a {}; }"),
     "--deadlock", 1, "1 step"},
    /* Ends that are no deadlock. */
    {SD_ENGINE_INEQUALITIES, "m.csp", "S() = (a -> Skip) ||| (b -> Skip);", "--deadlock", 0, "no whole numbers do"},
    {SD_ENGINE_INEQUALITIES, "m.pml", "bit x; active [2] proctype P() { end: x }", "--deadlock", 0,
     "no whole numbers do"},
    {SD_ENGINE_INEQUALITIES, "m.pml", "bit x; active [2] proctype P() { x }", "--deadlock", 1, "still waiting"},
    /* Run-time errors. */
    {SD_ENGINE_FLOW,
     DVE("byte i, a[2], x; process P { state s; init s; trans s -> s {}, s -> s { effect i = i + 1, a[i] = 1; }; }"),
     "--never 'x == 1'", 0, "does not rule one out"},
    {SD_ENGINE_INEQUALITIES,
     DVE("byte i, a[2]; process P { state s; init s; trans s -> s {}, s -> s { effect i = 2; }; }"),
     "--never 'a[i] == 1'", 0, "does not rule one out"},
    {SD_ENGINE_FLOW, DVE("byte i, a[2]; process P { state s; init s; trans s -> s {}, s -> s { effect i = 2; }; }"),
     "--ltl '\"a[i] == 0\" W \"i == 7\"'", 2, "this happens after 1 step"},
    {SD_ENGINE_FLOW, "m.csp", "var x; var a[1]; S() = go{a[x + 1] = 1;} -> S();", "--never 'x == 9'", 2, "index"},
    {SD_ENGINE_FLOW, "m.csp", "var b = false; var x; S() = a{b = 3;} -> S() [] c -> S();", "--never 'b && x == 5'", 0,
     "does not rule one out"},
    /* A sequence that never ends, but only for values that do not occur. */
    {SD_ENGINE_INEQUALITIES, "m.pml",
     "byte x, y; active proctype P() { do :: d_step { x = (x + 1) % 50; y = x } :: skip :: atomic { x != y -> do :: skip od } od }",
     "--never 'x == 99'", 3, "they leave out"},
    /* A number that looks like an unknown value. */
    {SD_ENGINE_FLOW, "m.pml", "int x, y; active proctype P() { do :: x = -1640531526 :: x < 0 -> y = 1 od }",
     "--never 'y == 1'", 1, "3 steps"},
    /* Options. */
    {SD_ENGINE_FLOW, DVE(USERS("idle -> cs {}, cs -> idle {}")), "--never 'A.cs && B.cs' --budget 1", 3,
     "flow used up its --budget of 1 step\n"},
    {SD_ENGINE_FLOW, DVE(USERS("idle -> cs {}, cs -> idle {}")), "--never 'A.cs && B.cs' --drop 'B.*'", 0,
     "it is proved"},
};

TEST_LOOP(each_case_gets_its_answer, SD_LENGTH(cases)) {
    outcome result = shell("specdiff check %s %s --engine %s 2>&1", write_file(cases[_i].name, cases[_i].text),
                           cases[_i].options, sd_engine_name((sd_engine_kind)cases[_i].engine));
    assert_contains(result.out, cases[_i].says);
    ck_assert_msg(result.code == cases[_i].code, "exit %d: %s", result.code, result.out);
}

/* ---- Large models ---- */

static const struct {
    const char *program, *options;
    int code;
} programs[] = {
    {"cyclic", "--deadlock --engine inequalities", 0},
    {"dining-standard", "--deadlock --engine inequalities", 1},
    {"dining-dictionary", "--deadlock --never clash --engine inequalities", 0},
    {"dining-manager", "--assertion 2 --engine flow", 0},
    {"divide-and-conquer", "--deadlock --engine inequalities", 0},
    {"hartstone", "--ltl 'store.0 precedes report after start.0 until stop.0' --engine flow", 0},
    {"memory", "--never shared --engine inequalities", 0},
    {"ring", "--deadlock --ltl 'never clash' --engine inequalities", 0},
};

TEST_LOOP(a_program_of_fifty_processes_is_settled, SD_LENGTH(programs)) {
    outcome result =
        shell("specdiff check %s/%s.csp -D N=50 %s", EXAMPLE("programs"), programs[_i].program, programs[_i].options);
    ck_assert_msg(result.code == programs[_i].code, "exit %d: %s%s", result.code, result.out, result.err);
}

TEST_LOOP(flow_proves_each_property_of_chiron, 9) {
    outcome result = shell("specdiff check %s --assertion %d --engine flow", EXAMPLE("chiron/single.csp"), _i + 1);
    ck_assert_msg(result.code == 0, "%s%s", result.out, result.err);
}

TEST_LOOP(a_sum_of_many_conditions_is_split, SD_LENGTH(engines)) {
    sd_text model = {.arena = arena}, sum = {.arena = arena};
    sd_text_add(&model, "byte turn;");
    for (int i = 0; i < 40; i++) {
        sd_text_printf(
            &model,
            "process P%d { state idle, cs; init idle; trans idle -> idle {}, idle -> cs { guard turn == %d; }; }", i,
            i);
        sd_text_printf(&sum, "%sP%d.cs", i ? " + " : "", i);
    }
    sd_text_add(&model, "system async;");
    write_file("m.dve", model.at);
    ck_assert_int_eq(shell("specdiff check m.dve --never '%s > 1' --engine %s", sum.at, sd_engine_name(ENGINE)).code,
                     0);
    ck_assert_int_eq(shell("specdiff check m.dve --never '%s > 0' --engine %s", sum.at, sd_engine_name(ENGINE)).code,
                     1);
}

/* ---- Choosing an engine ---- */

TEST(auto_proves_what_the_search_has_no_memory_for) {
    outcome result = shell("specdiff check %s -D N=40 --max-memory 1M --ltl 'never clash' --ltl 'never eat.0 after "
                           "drop.0.0 until take.0.0' --json",
                           EXAMPLE("programs/dining-dictionary.csp"));
    ck_assert_int_eq(result.code, 0);
    assert_contains(result.out, "\"engine\": \"inequalities\"");
    assert_contains(result.out, "\"engine\": \"flow\"");
    assert_contains(result.out, "\"states\": 0");
}

TEST(a_diff_says_which_verdicts_are_proofs) {
    const char *model = "var n; var x; S() = up{n++;} -> S() [] [x == 1] on{x = 2;} -> S()%s;", *text;
    assert_ok(sd_format(arena, &text, model, ""));
    write_file("old.csp", text);
    assert_ok(sd_format(arena, &text, model, " [] rest -> S()"));
    write_file("new.csp", text);
    outcome result = shell("specdiff diff old.csp new.csp --max-memory 1M --never 'x == 2'");
    assert_contains(result.out, "Unchanged: 1 valid");
    assert_contains(result.out, "Proved without states: never x == 2, for the runs without a run-time error");
}

TEST(auto_says_what_it_tried) {
    write_file("m.csp", "var n; var m; S() = up{n++;} -> S() [] on{m++;} -> S();");
    outcome result = shell("specdiff check m.csp --max-memory 1M --ltl 'G \"n + m != 50000\"'");
    ck_assert_int_eq(result.code, 3);
    assert_contains(result.out, "the search reached the memory bound");
    assert_contains(result.out, "counting moves gave");
    assert_contains(result.out, "flow analysis tried");
}

static const struct {
    const char *command, *message;
} refusals[] = {
    {"check %s --deadlock --engine flow", "deadlock needs --engine explicit or inequalities, not flow"},
    {"check %s --ltl 'G F eat.0' --engine flow", "a formula that an endless run can violate needs"},
    {"check %s --ltl 'never eat.0' --engine inequalities", "a formula other than `G p` over states needs"},
    {"check %s --deadlock --por --engine inequalities", "--por needs"},
    {"gen %s --engine flow", "only `check` takes it"},
    {"diff %s %s --engine inequalities", "only `check` takes it"},
};

TEST_LOOP(a_prover_refuses_what_it_cannot_do, SD_LENGTH(refusals)) {
    const char *command = replaced(refusals[_i].command, "%s", EXAMPLE("programs/dining-standard.csp"));
    outcome result = shell("specdiff %s", command);
    ck_assert_int_eq(result.code, 2);
    assert_contains(result.err, refusals[_i].message);
}
