/* The screen and the JSON of `diff`, for each kind of input. */
#include "tests/support/test.h"

#include <jansson.h>

#define STACKS EXAMPLE("stack/stack-atomic.csp") " " EXAMPLE("stack/stack-racy.csp")

static size_t lines_in(const char *text) {
    size_t count = 0;
    for (; *text; text++)
        count += *text == '\n';
    return count;
}

static void release(void *json) {
    json_decref(json);
}

static json_t *json_of(outcome run) {
    json_t *json = json_loads(run.out, 0, NULL);
    ck_assert_msg(json, "no JSON: %s", run.err);
    assert_ok(sd_defer(arena, release, json));
    return json;
}

static void write_locks(void) {
    const char *lock = "byte turn;\n"
                       "process P { state idle, wait, cs; init idle; trans\n"
                       "  idle -> wait {},\n  wait -> cs { guard turn == 0; },\n  cs -> idle { effect turn = 1; }; }\n"
                       "process Q { state idle, cs; init idle; trans\n"
                       "  idle -> cs { guard turn == 1; },\n  cs -> idle { effect turn = 0; }; }\n"
                       "system async;\n";
    write_file("good.dve", lock);
    ck_assert_int_eq(shell("sed 's/turn == 0/turn >= 0/' good.dve > bad.dve").code, 0);
}

TEST(the_screen_leads_from_the_edit_to_the_counts) {
    outcome run = shell("specdiff diff " STACKS);
    static const char *const parts[] = {"NEW does all that OLD did, and more.",
                                        "-   8  ifa (HL[i] == H) {",
                                        "+   8  if (HL[i] == H) {",
                                        "Blame:",
                                        "stack-racy.csp:8",
                                        "Only NEW:",
                                        "push.0.1",
                                        "H=1",
                                        "pop.1.0",
                                        "Only OLD: no trace (proven)",
                                        "Deadlocks: 0 -> 0",
                                        "438  1,102"};
    ck_assert_int_eq(run.code, 1);
    ck_assert_uint_le(lines_in(run.out), 40);
    ck_assert_ptr_null(strchr(run.out, '\033'));
    for (size_t i = 0; i < SD_LENGTH(parts); i++) {
        assert_contains(run.out, parts[i]);
        run.out = strstr(run.out, parts[i]);
    }
}

TEST(colour_comes_on_request_and_never_in_markdown) {
    assert_contains(shell("specdiff diff " STACKS " --color always").out, "\033[31mifa (HL[i] == H) {\033[0m");
    ck_assert_ptr_null(strchr(shell("specdiff diff " STACKS " --color always --format markdown").out, '\033'));
}

TEST(long_traces_are_cut_to_fit_and_whole_in_the_json) {
    write_file("a.csp", "var x;\nP() = [x < 500] up{x++;} -> P() [] [x == 500] left -> Stop;\n");
    write_file("b.csp", "var x;\nP() = [x < 500] up{x++;} -> P() [] [x == 500] right -> right -> Stop;\n");
    outcome run = shell("specdiff diff a.csp b.csp");
    ck_assert_uint_le(lines_in(run.out), 40);
    assert_contains(run.out, "+ 501  right");
    assert_contains(run.out, " steps ...");
    json_t *witnesses = json_object_get(json_of(shell("specdiff diff a.csp b.csp --json")), "witnesses");
    ck_assert_uint_eq(json_array_size(json_object_get(json_array_get(witnesses, 0), "steps")), 501);
}

TEST(only_a_regression_fails_a_check) {
    write_locks();
    outcome run = shell("specdiff diff good.dve bad.dve --never 'P.cs && Q.cs'");
    ck_assert_int_eq(run.code, 1);
    assert_contains(run.out, "BROKEN never P.cs && Q.cs: held in OLD, and fails in NEW");
    assert_contains(run.out, "line 4, edited; OLD cannot");
    assert_contains(run.out, "before step 5: turn=1");
    run = shell("specdiff diff bad.dve good.dve --never 'P.cs && Q.cs'");
    ck_assert_int_eq(run.code, 0);
    assert_contains(run.out, "MENDED");
    run = shell("specdiff diff bad.dve bad.dve --never 'P.cs && Q.cs'");
    ck_assert_int_eq(run.code, 0);
    assert_contains(run.out, "No property broke. 1 property fails on both sides.");
    ck_assert_int_eq(shell("specdiff diff good.dve bad.dve --never 'P.cs && Q.cs' --new-max-depth 2").code, 3);
}

TEST(a_check_says_where_its_trace_leaves_the_old_behaviour) {
    write_locks();
    json_t *check = json_array_get(
        json_object_get(json_of(shell("specdiff diff good.dve bad.dve --never 'P.cs && Q.cs' --json")), "checks"), 0);
    ck_assert_str_eq(json_string_value(json_object_get(check, "change")), "broken");
    ck_assert_int_eq(json_integer_value(json_object_get(check, "leaves")), 4);
    ck_assert(json_is_integer(json_object_get(json_array_get(json_object_get(check, "steps"), 5), "state")));
}

TEST(assertions_pair_up_whatever_their_order_or_process) {
    write_file("a.csp",
               "P() = a -> P();\n#assert P() divergencefree;\n#assert P() deadlockfree;\n#assert P() deterministic;\n");
    write_file(
        "b.csp",
        "Q() = a -> Stop;\n#assert Q() deadlockfree;\n#assert Q() nonterminating;\n#assert Q() divergencefree;\n");
    outcome run = shell("specdiff diff a.csp b.csp --check");
    ck_assert_int_eq(run.code, 1);
    assert_contains(run.out, "BROKEN Q() deadlockfree");
    assert_contains(run.out, "No longer asserted: 1 valid (P() deterministic)");
    assert_contains(run.out, "ADDED Q() nonterminating: is newly asserted, and invalid");
    assert_contains(run.out, "Unchanged: 1 valid");
}

TEST(mealy_machines_show_inputs_and_both_outputs) {
    write_file("a.dot", "digraph { p -> q [label=\"hi / ok\"]; q -> p [label=\"hi / bye\"] }");
    write_file("b.dot",
               "digraph { p -> q [label=\"hi / ok\"]; q -> p [label=\"hi / huh\"]; p -> p [label=\"it's / no\"] }");
    outcome run = shell("specdiff diff a.dot b.dot");
    assert_contains(run.out, "Other inputs: only NEW has it's\n");
    assert_contains(run.out, "--drop 'it'\\''s /*'");
    assert_contains(run.out, "-   2  hi  bye  (q -> p)\n+   2  hi  huh  (q -> p)\n");
    run = shell("specdiff diff a.dot b.dot --drop 'it'\\''s /*'");
    assert_contains(run.out, "Mealy machines with the same 1 input.");
}

TEST(states_without_labels_show_their_values) {
#define TLC_START \
    "strict digraph DiskGraph {\n1 [label=\"/\\\\ x = 0\",style = filled]\n1 -> 2;\n2 [label=\"/\\\\ x = 1\"];\n2 -> 1;\n"
    write_file("a.dot", TLC_START "}\n");
    write_file("b.dot", TLC_START "2 -> 3;\n3 [label=\"/\\\\ x = 7\"];\n3 -> 1;\n}\n");
    outcome run = shell("specdiff diff a.dot b.dot");
    ck_assert_msg(run.code == 1, "%d: %s", run.code, run.err);
    assert_contains(run.out, "a state that OLD lacks, 2 steps\n    1  x=1\n+   2  x=7\n");
}

TEST(variables_that_one_side_lacks_are_named) {
    write_file("a.fsm", "x(1) Nat \"0\"\n---\n0\n---\n1 1 \"a\"\n");
    write_file("b.fsm", "x(1) Nat \"0\"\ny(1) Nat \"5\"\n---\n0 0\n---\n1 1 \"a\"\n");
    assert_contains(shell("specdiff diff a.fsm b.fsm").out, "Variables not compared: only NEW has y");
    ck_assert_ptr_null(strstr(shell("specdiff diff a.fsm b.fsm --ignore y").out, "Variables"));
}

TEST(a_failed_equivalence_shows_why) {
    write_file("late.csp", "P() = coin -> (tea -> P() [] coffee -> P());\n");
    write_file("early.csp", "P() = coin -> tea -> P() [] coin -> coffee -> P();\n");
    ck_assert_int_eq(shell("specdiff diff late.csp early.csp --equiv traces").code, 0);
    outcome run = shell("specdiff diff late.csp early.csp --equiv weak");
    ck_assert_int_eq(run.code, 1);
    assert_contains(run.out, "They are not weakly bisimilar.");
    assert_contains(run.out, "where it cannot");
}

TEST(a_bounded_diff_is_open_unless_a_witness_settles_it) {
    write_file("a.csp", "var x;\nP() = up{x++;} -> P();\n");
    write_file("b.csp", "var x;\nP() = up{x++;} -> P() [] [x == 5] down{x--;} -> P();\n");
    outcome run = shell("specdiff diff a.csp b.csp --max-depth 4");
    ck_assert_int_eq(run.code, 3);
    assert_contains(run.out, "no trace found within the bounds");
    ck_assert_int_eq(shell("specdiff diff a.csp b.csp --max-depth 9").code, 1);
}

TEST(markdown_keeps_labels_as_text) {
    write_file("a.aut", "des (0,1,2)\n(0,\"go\",1)\n");
    write_file("b.aut", "des (0,3,2)\n(0,\"go\",1)\n(1,\"```\",0)\n(1,\"<b>[x] @me\",0)\n");
    outcome run = shell("specdiff diff a.aut b.aut --format markdown --witnesses 2");
    assert_contains(run.out, "\\`\\`\\` and \\<b\\>\\[x\\] @&#8288;me");
    assert_contains(run.out, "```diff\n    1  go\n+   2  ```");
    size_t fences = 0;
    for (const char *line = run.out; *line; line += strcspn(line, "\n") + 1)
        fences += strspn(line, " ") < 4 && strncmp(line + strspn(line, " "), "```", 3) == 0;
    ck_assert(fences && fences % 2 == 0);
}

TEST(a_file_name_that_is_not_utf8_still_gives_json) {
    write_file("\xff.aut", "des (0,1,2)\n(0,\"go\",1)\n");
    ck_assert(json_is_true(json_object_get(json_of(shell("specdiff diff \xff.aut \xff.aut --json")), "passes")));
}

TEST(a_glob_gets_a_warning_only_if_no_side_that_has_it_matches) {
    write_file("a.aut", "des (0,1,2)\n(0,go,1)\n");
    write_file("b.aut", "des (0,2,2)\n(0,go,1)\n(1,back,0)\n");
    ck_assert_str_eq(shell("specdiff diff a.aut b.aut --drop back").err, "");
    ck_assert_uint_eq(lines_in(shell("specdiff diff a.aut b.aut --drop forth --check").err), 1);
    assert_contains(shell("specdiff diff a.aut b.aut --old-drop back").err, "matches no label");
}

TEST(a_violation_that_the_old_labels_allow_is_marked_where_the_values_part) {
    write_file("a.csp", "var x;\nP() = a -> b{x = 1;} -> c{x++;} -> d{x = 0;} -> P();\n");
    write_file("b.csp", "var x;\nP() = a -> b{x = 2;} -> c{x++;} -> d{x = 0;} -> P();\n");
    outcome run = shell("specdiff diff a.csp b.csp --never 'x > 2'");
    assert_contains(run.out, "3 steps; it parts from OLD's states at step 2");
    assert_contains(run.out, "+   2  b  x=2");
}

static const struct {
    const char *other, *options;
    int code;
} renamed_checks[] = {
    {"same.csp", "--ltl 'GF down'", 0}, {"same.csp", "--ltl 'G !reset'", 0},  {"same.csp", "--never 'x == 2'", 0},
    {"same.csp", "--check", 0},         {"worse.csp", "--never 'x == 2'", 1}, {"worse.csp", "--never 'y == 2'", 1},
    {"worse.csp", "--check", 1},
};

TEST_LOOP(properties_follow_the_users_renames, SD_LENGTH(renamed_checks)) {
    write_file("a.csp", "var x;\nP = [x < 1] up{x++;} -> P [] down{x = 0;} -> P;\n#assert P |= [] (up -> X down);\n");
    shell("sed 's/x/y/g; s/down/reset/g' a.csp > same.csp; sed 's/y < 1/y < 2/' same.csp > worse.csp");
    outcome run = shell("specdiff diff a.csp %s --rename x=y --rename down=reset %s", renamed_checks[_i].other,
                        renamed_checks[_i].options);
    ck_assert_int_eq(run.code, renamed_checks[_i].code);
    assert_contains(run.out, run.code ? "BROKEN" : "Unchanged: 1 ");
}

TEST(a_property_that_one_side_cannot_read_names_that_side) {
    write_file("a.csp", "var x;\nP = up -> P;\n");
    write_file("b.csp", "var y;\nP = up -> P;\n");
    assert_contains(shell("specdiff diff a.csp b.csp --never 'x > 0'").err, "while checking b.csp");
}

TEST(a_missing_side_asserts_nothing) {
    static const char *const questions[] = {"--check", "--assertion 1", "--deadlock", "--never 'x > 0'"};
    write_file("a.csp", "var x;\nP = up -> P;\n#assert P deadlockfree;\n");
    for (size_t i = 0; i < SD_LENGTH(questions); i++) {
        outcome run = shell("specdiff diff /dev/null a.csp %s", questions[i]);
        ck_assert_msg(run.code == 0, "%s", run.err);
        assert_contains(run.out, "No property is asserted on both sides.");
        assert_contains(run.out, "Newly asserted: 1 valid");
        ck_assert(!strstr(run.out, "No longer") && !strstr(run.out, "--drop"));
    }
}

TEST(a_reduced_or_abstracted_side_is_not_taken_for_its_model) {
    write_file("a.csp", "S = a -> b -> Stop;\n");
    write_file("b.csp", "A = a -> Stop;\nB = b -> Stop;\nS = A ||| B;\n");
    outcome run = shell("specdiff diff a.csp b.csp --por --includes old");
    assert_contains(run.out, "With --por, each side may lack traces that its model has.");
    assert_contains(run.err, "the answer to --includes need not hold of the models");
    run = shell("specdiff diff a.csp b.csp --new-cutoff 1");
    assert_contains(run.out, "With --cutoff, NEW may have traces that its model lacks.");
    ck_assert_str_eq(run.err, "");
}

TEST(a_bounded_side_has_its_deadlocks_so_far) {
    write_file("a.csp", "S = a -> b -> c -> Stop;\n");
    assert_contains(shell("specdiff diff a.csp a.csp --old-max-depth 1").out, "Deadlocks: 0 so far -> 1\n");
}

TEST(what_only_one_sides_states_show_is_named) {
    write_file("a.dot", "digraph { __start0 -> p; p [shape=doublecircle]; p -> q [label=go] }");
    write_file("b.aut", "des (0,1,2)\n(0,go,1)\n");
    assert_contains(shell("specdiff diff a.dot b.aut --equiv strong").out, "not compared: only OLD has accepting");
}

TEST(a_file_name_starts_no_markdown_list) {
    write_file("1. a.aut", "des (0,1,2)\n(0,go,1)\n");
    assert_contains(shell("specdiff diff '1. a.aut' '1. a.aut' --format markdown").out, "1\\. a.aut -\\> 1. a.aut:");
}

TEST(a_reformatted_assertion_is_the_same_one) {
    write_file("a.csp", "P() = a -> P();\nQ() = a -> Q();\n#assert P() |= []<>a;\n#assert P() refines Q();\n");
    write_file("b.csp", "P = b -> P;\nQ = a -> Q;\n#assert P |= [] <>\n  a;\n#assert P refines Q;\n");
    assert_contains(shell("specdiff diff a.csp b.csp --check").out, "2 properties broke.");
}

TEST(a_step_that_shows_nothing_says_so) {
    write_file("a.dot", "digraph { p -> p }");
    assert_contains(shell("specdiff diff a.dot /dev/null").out, "-   1  (no label, and no value changes)");
}
