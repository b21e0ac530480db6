/* specdiff check, stats and hardness, as a user or a script meets them. */
#include "tests/support/test.h"

#include <unistd.h>

static void write_model(void) {
    write_file("m.csp", "var x;\nP = [x < 2] up{x++;} -> P [] [x == 1] halt -> Stop [] [x == 2] reset{x = 0;} -> P;\n"
                        "#define two x == 2;\n#assert P reaches two;\n#assert P deadlockfree;\n");
}

TEST(check_prints_each_verdict_with_its_trace) {
    write_model();
    outcome all = shell("specdiff check m.csp");
    ck_assert_int_eq(all.code, 1);
    assert_contains(all.out, "reaches two");
    assert_contains(all.out, "a shortest counterexample, 2 steps");
    assert_contains(all.out, "halt");
    assert_contains(all.out, "1 valid, 1 invalid, 0 unknown");
}

TEST(the_exit_code_of_check_is_the_worst_verdict) {
    write_model();
    ck_assert_int_eq(shell("specdiff check m.csp --assertion 1").code, 0);
    ck_assert_int_eq(shell("specdiff check m.csp --never 'x == 3' --search walk --budget 100").code, 3);
    ck_assert_int_eq(shell("specdiff check m.csp --max-states 2").code, 3);
    outcome typo = shell("specdiff check m.csp --never 'y == 3'");
    ck_assert(typo.code == 2 && !*typo.out);
    assert_contains(typo.err, "--never:1:1");
}

TEST(check_gives_a_lasso_as_json) {
    write_model();
    const char *json = shell("specdiff check m.csp --ltl 'F halt' --json | tr -d ' \\n'").out;
    assert_contains(json, "\"verdict\":\"invalid\",\"trace\":[\"up\",\"up\",\"reset\"]");
    assert_contains(json, "\"loop\":0");
}

TEST(check_draws_the_counterexample_or_nothing) {
    write_model();
    ck_assert_int_eq(shell("specdiff check m.csp -o trace.dot").code, 1);
    assert_contains(read_file("trace.dot"), "halt");
    outcome holds = shell("specdiff check m.csp --never 'x == 3' -o none.dot");
    ck_assert(holds.code == 0 && access("none.dot", F_OK) != 0);
    assert_contains(holds.err, "no trace to draw");
}

TEST(check_warns_of_a_glob_that_hides_nothing) {
    write_model();
    assert_contains(shell("specdiff check m.csp --never 'x == 3' --hide 'upp*'").err, "upp*");
}

TEST(check_gives_a_warning_once_for_all_processes) {
    write_file("m.csp", "var v : {0..1};\nS = [v < 3] a{v++;} -> S;\nT = b -> S;\n"
                        "#assert S deadlockfree;\n#assert T deadlockfree;\n");
    ck_assert_str_eq(shell("specdiff check m.csp 2>&1 | grep -c warning:").out, "1\n");
}

TEST(stats_sets_two_inputs_side_by_side) {
    write_model();
    write_file("l.aut", "des (0,1,2)\n(0,a,1)\n");
    assert_contains(shell("specdiff stats m.csp l.aut | tr -s ' '").out, "\nstates 4 2\n");
    const char *json = shell("specdiff stats m.csp l.aut --json | tr -d ' \\n'").out;
    assert_contains(json, "{\"old\":{\"states\":4,");
    assert_contains(json, "\"levels\":3,\"level_sizes\":[1,1,2]");
    ck_assert_int_eq(shell("specdiff stats m.csp --max-depth 1").code, 3);
}

TEST(hardness_needs_one_property) {
    write_model();
    assert_contains(shell("specdiff hardness m.csp").err, "--assertion");
    assert_contains(shell("specdiff hardness m.csp --assertion 2 --trials 50").out, "50 of 50 depth-first searches");
    assert_contains(shell("specdiff hardness m.csp --never 'x == 3' --trials 5").out, "No trial met it");
}
