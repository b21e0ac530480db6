#include "tests/support/test.h"

static const struct {
    const char *model, *growth;
} laws[] = {
    {"var x;\nP() = [x < N] up{x++;} -> P() [] [x > 0] down{x--;} -> P();",
     "each step adds 1 state and 2 transitions."},
    {"var x;\nP() = [x < 9 - N] up{x++;} -> P();", "each step removes 1 state and 1 transition."},
    {"var x;\nP() = [x < N && x < 3] up{x++;} -> P();", "from N = 3 on, each step adds and removes nothing."},
    {"var x; var y;\nP() = [x < N] a{x++;} -> P() [] [y < N] b{y++;} -> P();",
     "the states and the transitions grow quadratically."},
    {"Bit(i) = on.i -> off.i -> Bit(i);\nP() = ||| i:{1..N} @ Bit(i);",
     "the states grow exponentially, by a factor of 2, and the transitions multiply by about 2.3 a step"},
    {"var x;\nP() = [x < 20 || x < N * N * 5] up{x++;} -> P();", "grow quadratically from N = 2 on."},
    {"var x;\nP() = [x < N * N * N % 17] up{x++;} -> P();", "by no simple law"},
};

TEST_LOOP(a_sweep_names_its_growth, SD_LENGTH(laws)) {
    outcome run = shell("(echo '#define N 1;'; cat %s) > m.csp; specdiff sweep m.csp --vary N=1..7",
                        write_file("body", laws[_i].model));
    ck_assert_int_eq(run.code, 0);
    assert_contains(run.out, laws[_i].growth);
}

TEST(a_sweep_stores_every_step_and_finds_what_recurs) {
    outcome run = shell("specdiff sweep " EXAMPLE("meta-lock/meta-lock.csp") " -D N=9 --vary N=2..5 -o run.db");
    assert_contains(run.out, "in every step; fragments: 1 a step; their states: 21 a step");
    run = shell(
        "specdiff query run.db --format csv --sql 'SELECT parameter, min(old_value), max(new_value), count(*) FROM diffs'");
    assert_contains(run.out, "N,2,5,3");
}

TEST(a_bounded_sweep_names_no_law) {
    outcome run = shell("specdiff sweep " EXAMPLE("meta-lock/meta-lock.csp") " --vary N=2..5 --max-states 80");
    ck_assert_int_eq(run.code, 3);
    assert_contains(run.out, "the growth is not known");
}

static const struct {
    const char *option, *message;
} mistakes[] = {
    {"", "say what to vary"},        {"--vary N", "takes NAME=A..B"},          {"--vary N=1..2x", "takes NAME=A..B"},
    {"--vary N=3..3", "must go up"}, {"--vary N=1..2000000000", "must go up"}, {"--vary cutoff=0..2", "at least 1"},
    {"--vary M=1..2", "with M=1"},   {"--vary N=1..4 -o run.db", "with N=3"},
};

TEST_LOOP(a_sweep_refuses_a_bad_range_and_says_where_a_model_failed, SD_LENGTH(mistakes)) {
    write_file("m.csp", "#define N 1;\nvar x = 6;\nP() = a{x = x / (3 - N);} -> Stop;\n");
    outcome run = shell("specdiff sweep m.csp %s", mistakes[_i].option);
    ck_assert_int_eq(run.code, 2);
    assert_contains(run.err, mistakes[_i].message);
    ck_assert_int_ne(shell("test -e run.db").code, 0);
}

TEST(three_values_are_too_few_to_name_or_deny_a_factor) {
    write_file("m.csp", "#define N 1;\nvar x;\nP = [x < N * N * N] up{x++;} -> P;\n");
    assert_contains(shell("specdiff sweep m.csp --vary N=2..4").out, "the states go from 9 to 65, and");
}

TEST(the_json_of_a_sweep_has_its_growth_and_what_recurs) {
    write_file("m.csp", "#define N 1;\nvar x;\nP = [x < N] up{x++;} -> P;\n");
    const char *json = shell("specdiff sweep m.csp --vary N=1..4 --json").out;
    assert_contains(json, "\"parameter\": \"N\", \"growth\": \"each step adds 1 state and 1 transition\"");
    assert_contains(json, "\"steps\": 3, \"fragments\": [1, 1, 1], \"states\": [1, 1, 1]");
}

#define COUNTER "#define N 1;\nvar x;\n#define three x == 3;\nP() = [x < N] up{x++;} -> P() [] [N != 2] idle -> P();\n"

static const struct {
    const char *assertions, *options, *says;
    int code;
} courses[] = {
    {"", "--never three", "never three breaks at N = 3. ", 1},
    {"", "--never three", "valid for N = 1..2, invalid for N = 3..4\nA shortest violation with N = 3, 3 steps", 1},
    {"", "--deadlock", "valid for N = 1, invalid for N = 2, valid for N = 3..4", 1},
    {"", "--never three --deadlock", "2 properties break, the first at N = 2.", 1},
    {"", "--never 'x == 1'", "never x == 1 is already invalid at N = 1.", 1},
    {"", "--reach 'x == 9'", "is already invalid at N = 1.", 1},
    {"", "--reach 'x == 3 * N - 2'", "breaks at N = 2.", 1},
    {"", "--reach three", "reaches three only becomes valid at N = 3.", 0},
    {"", "--never 'x == 9'", "The property is valid at each value.", 0},
    {"", "--never 'x == 9' --max-states 3", "is not settled at N = 3.", 3},
    {"", "--never 'x == 2' --max-states 4", "breaks at N = 2.", 1},
    {"#define nine x == 9;\n#assert P() reaches nine;", "--check", "P() reaches nine never comes true.", 0},
    {"#define small x < 3;\n#assert P() |= [] small;", "--check", "[] small breaks at N = 3.", 1},
    {"", "--ltl 'G (three -> F \"x > 2\")'", "at 2 values it is vacuous", 0},
    {"", "", "The counts are those of the process P().", 0},
    {"", "", "Deadlocks: first at N = 2.", 0},
};

TEST_LOOP(a_sweep_says_where_a_verdict_changes, SD_LENGTH(courses)) {
    outcome run = shell("cat %s %s > m.csp; specdiff sweep m.csp --vary N=1..4 %s", write_file("body", COUNTER),
                        write_file("assertions", courses[_i].assertions), courses[_i].options);
    ck_assert_int_eq(run.code, courses[_i].code);
    assert_contains(run.out, courses[_i].says);
}

TEST(the_json_of_a_sweep_has_each_verdict) {
    const char *json = shell("specdiff sweep %s --vary N=1..4 --never three --json", write_file("m.csp", COUNTER)).out;
    assert_contains(
        json,
        "\"course\": \"breaks\", \"at\": 3, "
        "\"verdicts\": [\"valid\", \"valid\", \"invalid\", \"invalid\"], \"vacuous\": 0}], \"first_deadlock\": 2");
    outcome run = shell("specdiff sweep m.csp --vary N=1..4 --never three -o run.db >/dev/null; specdiff query run.db "
                        "--format csv --sql \"SELECT group_concat(summary ->> '$.checks[0].change' || "
                        "(summary ->> '$.passes'), ' ') FROM diffs\"");
    assert_contains(run.out, "unchanged1 broken0 unchanged1");
}

TEST(an_assertion_whose_macro_uses_the_parameter_is_the_same_at_each_value) {
    write_file("m.csp", COUNTER "#define within x <= N;\n#assert P() |= [] within;\n");
    outcome run = shell("specdiff sweep m.csp --vary N=1..2 --check --json");
    ck_assert_int_eq(run.code, 0);
    assert_contains(run.out, "\"change\": \"unchanged\"");
}
