/* replay and family, and the .trace files between them and the other commands. */
#include "tests/support/diffs.h"
#include "tests/support/test.h"

#include <unistd.h>

#define SERVERS EXAMPLE("servers")

/* Two files, and options for both commands. Only the second has the witness. */
static const char *const PAIRS[][5] = {
    {"old.aut", "des (0,1,2)\n(0,a,1)\n", "new.aut", "des (0,3,4)\n(0,a,1)\n(1,tau,2)\n(2,\"# b \",3)\n", ""},
    {"old.csp", "var x; P() = a{x = 1;} -> Stop;", "new.csp", "var x; P() = a{x = 1;} -> tau{x = 2;} -> Stop;",
     "--observe x"},
    {"old.csp", "#define N 1; P() = h -> a.N -> Stop;", "new.csp", "#define N 1; P() = a.N -> h -> a.N -> Stop;",
     "-D N=2 --hide h"},
    {"old.pml", "byte x; active proctype P() { x = 1 }", "new.pml", "byte x; active proctype P() { x = 1; x++ }",
     "--observe x"},
    {"old.dot", "digraph { __start0 -> a; a -> a [label=x] }", "new.dot",
     "digraph { __start0 -> a; __start1 -> b; a -> a [label=x]; b -> b [label=y] }", ""},
    {"old.dot", "strict digraph DiskGraph { 1 [label=\"/\\\\ x = 0\",style = filled]; }", "new.dot",
     "strict digraph DiskGraph { 1 [label=\"/\\\\ x = 0\",style = filled]; 1 -> 2 [label=\"Up\"]; 2 [label=\"/\\\\ x = 1\"]; }",
     ""},
};

TEST_LOOP(a_diff_writes_a_trace_that_tells_its_sides_apart, SD_LENGTH(PAIRS)) {
    const char *const *pair = PAIRS[_i];
    const char *old = write_file(pair[0], pair[1]), *new = write_file(pair[2], pair[3]);
    ck_assert_int_eq(shell("specdiff diff %s %s %s -o w.trace", old, new, pair[4]).code, 1);
    ck_assert_int_eq(shell("specdiff replay w.trace %s %s", new, pair[4]).code, 0);
    ck_assert_int_eq(shell("specdiff replay w.trace %s %s", old, pair[4]).code, 1);
}

TEST(without_a_trace_no_file_is_written) {
    write_file("m.csp", "P() = a -> P();");
    outcome run = shell("specdiff diff m.csp m.csp -o w.trace -o run.db");
    ck_assert_int_eq(run.code, 0);
    assert_contains(run.err, "w.trace: warning: not written");
    assert_contains(run.out, "Wrote run.db.");
    ck_assert_int_eq(shell("specdiff check m.csp --deadlock -o w.trace -o w.dot").code, 0);
    ck_assert(access("w.trace", F_OK) != 0 && access("w.dot", F_OK) != 0);
}

TEST(check_writes_each_trace_and_marks_a_cycle) {
    write_file("m.csp", "P() = a -> Q() [] b -> Stop; Q() = c -> Q(); #assert P() deadlockfree; #assert P() |= <> b;");
    ck_assert_int_eq(shell("specdiff check m.csp -o w.trace -o w.dot").code, 1);
    assert_contains(read_file("w.trace"), "deadlockfree\n# process: P()\nb\n\n# invalid: P() |= <> b\n");
    assert_contains(read_file("w.trace"), "# The rest repeats for ever.\nc\n");
    assert_contains(read_file("w.dot"), "digraph");
    ck_assert_int_eq(shell("specdiff replay w.trace m.csp").code, 0);
}

TEST(a_line_is_a_mealy_input_or_a_whole_label) {
    write_file("t.trace", "password\nquit/bye\nread  /  data\n");
    outcome run = shell("specdiff replay t.trace " SERVERS "/leaky.dot " SERVERS "/basic.dot --json");
    ck_assert_int_eq(run.code, 1);
    assert_contains(run.out, "\"followed\": 3, \"follows\": true");
    assert_contains(run.out, "\"outputs\": [\"welcome\", \"bye\", \"data\"]");
    assert_contains(run.out, "\"followed\": 2, \"follows\": false, \"refused\": \"read  /  data\"");
    assert_contains(shell("specdiff replay t.trace " SERVERS "/basic.dot").out,
                    "instead it can do read / denied, or 3 other");
    ck_assert_int_eq(shell("echo pass | specdiff replay - " SERVERS "/basic.dot").code, 1);
}

TEST(outputs_that_do_not_fit_in_columns_get_a_line_each) {
    write_file("t.trace", "password\nquit\nread\n");
    outcome run = shell("for i in 0 1 2 3 4 5 6 7 8 9; do cp " SERVERS "/basic.dot s$i.dot; done; cp " SERVERS
                        "/leaky.dot s5.dot; specdiff replay t.trace s?.dot");
    assert_contains(run.out, "    2  quit      bye\n!   3  read      s0, s1, s2, s3, s4, s6, s7, s8, s9: denied\n"
                             "                 s5: data\n");
}

TEST(options_for_models_pass_over_the_files_among_them) {
    write_file("m.csp", "#define N 1; var count; P() = a.N -> P();");
    write_file("f.aut", "des (0,1,1)\n(0,a.2,0)\n");
    write_file("t.trace", "a.2\n");
    ck_assert_int_eq(shell("specdiff replay t.trace m.csp f.aut -D N=2").code, 0);
    ck_assert_int_eq(shell("specdiff family m.csp f.aut -D N=2").code, 0);
    assert_contains(shell("specdiff replay t.trace f.aut -D N=2").err, "needs a model");
    assert_contains(shell("specdiff replay t.trace m.csp --observe cuont").err, "did you mean 'count'");
}

TEST(a_run_time_error_has_its_trace) {
    write_file("m.csp", "var x = 1; P() = a{x--;} -> b.(1 / x) -> P();");
    outcome run = shell("printf 'a\\nb.1' | specdiff replay - m.csp");
    ck_assert_int_eq(run.code, 2);
    assert_contains(run.err, "this happens after 1 step");
}

TEST(each_class_follows_its_own_tests) {
    ck_assert_int_eq(shell("specdiff family " SERVERS "/*.dot -o t.trace -o f.db -o f.dot").code, 1);
    outcome run = shell("for s in basic cached leaky wary; do specdiff replay t.trace " SERVERS
                        "/$s.dot | grep -oE '^(follows|stops)' | cut -c 1 | tr -d '\\n'; echo; done");
    ck_assert_str_eq(run.out, "fsfs\nfsfs\nfssf\nsffs\n");
    assert_contains(read_file("f.dot"), "guess / denied");
    run = shell(
        "specdiff query f.db --format csv --sql \"SELECT title, count(*) = transitions FROM members, "
        "merged_transitions, json_each(members) WHERE value = position GROUP BY position\" | tail -n 4 | tr -d '\\r'");
    ck_assert_str_eq(run.out, "basic,1\ncached,1\nleaky,1\nwary,1\n");
}

TEST(a_family_says_what_a_bound_or_branching_leaves_untold) {
    write_file("early.csp", "P() = a -> b -> Stop [] a -> c -> Stop;");
    write_file("late.csp", "P() = a -> (b -> Stop [] c -> Stop);");
    ck_assert_int_eq(shell("specdiff family early.csp late.csp").code, 0);
    outcome run = shell("specdiff family early.csp late.csp --equiv strong");
    ck_assert_int_eq(run.code, 1);
    assert_contains(run.out, "No test tells A from B");
    run = shell("specdiff family early.csp late.csp --max-depth 1");
    ck_assert_int_eq(run.code, 3);
    assert_contains(run.out, "at most 2 classes");
}

static const char TWO_PROCESSES[] = "Spec() = a -> Spec(); Impl() = a -> b -> Impl();\n"
                                    "#assert Spec() deadlockfree; #assert Impl() deadlockfree;\n";

TEST(a_trace_replays_on_the_process_that_it_is_of) {
    write_file("old.csp", TWO_PROCESSES);
    write_file("new.csp", edited(TWO_PROCESSES, "b -> Impl()=>crash -> Stop"));
    write_file("other.csp", "Other() = a -> crash -> Stop;");
    ck_assert_int_eq(shell("specdiff check new.csp -o bad.trace").code, 1);
    assert_contains(read_file("bad.trace"), "# process: Impl()\n");
    ck_assert_int_eq(shell("specdiff replay bad.trace new.csp").code, 0);
    ck_assert_int_eq(shell("specdiff replay bad.trace new.csp --process 'Spec()'").code, 1);
    outcome run = shell("specdiff replay bad.trace other.csp");
    ck_assert_int_eq(run.code, 0);
    assert_contains(run.err, "Other() runs in its place");
    run = shell("specdiff diff old.csp new.csp -o both.trace; specdiff replay both.trace old.csp new.csp");
    assert_contains(run.out, "stops    old.csp, Impl()    at step 2, crash");
    assert_contains(run.out, "stops    new.csp, Impl()    at step 2, b");
}

TEST(outputs_are_said_to_differ_only_if_they_must) {
    write_file("a.trace", "a\n");
    write_file("one.dot", "digraph { __start0 -> s; s -> s [label=\"a/0\"]; s -> s [label=\"a/1\"] }");
    write_file("two.dot", "digraph { __start0 -> s; s -> s [label=\"a/1\"]; s -> s [label=\"a/0\"] }");
    ck_assert_ptr_null(strstr(shell("specdiff replay a.trace one.dot two.dot").out, "differ"));
    write_file(
        "one.dot",
        "digraph { __start0 -> s; node [shape=record]; s [label=\"{s|x}\"]; t [label=\"{t|z}\"]; s -> t [label=a] }");
    write_file("two.dot", edited(read_file("one.dot"), "|x=>|y"));
    assert_contains(shell("specdiff replay a.trace one.dot two.dot").out, "the outputs differ from the start");
}

TEST(blanks_at_a_mealy_slash_make_no_difference) {
    write_file("one.dot", "digraph { __start0 -> s; s -> s [label=\"a/0\"]; s -> s [label=\"b/1\"] }");
    write_file("two.dot", edited(read_file("one.dot"), "a/0=>a / 0;;b/1=>b / 1"));
    ck_assert_int_eq(shell("specdiff diff one.dot two.dot").code, 0);
    ck_assert_int_eq(shell("specdiff family one.dot two.dot one.dot").code, 0);
}

static const char BASIC_SERVER[] = SERVERS "/basic.dot";

/* Two files, further arguments, and what the headline must say. */
static const char *const OMISSIONS[][6] = {
    {"a.csp", TWO_PROCESSES, "b.csp", TWO_PROCESSES, "", "and not Impl()"},
    {"a.csp", "P() = a -> P();", "b.csp", "P() = a -> P();", "--por", "With --por"},
    {"a.dot", "digraph { 0 -> 0 [label=a, guard=x] }", "b.dot", "digraph { 0 -> 0 [label=a, guard=y] }", "",
     "a and b differ in something that was not read"},
    {"a.dot", "digraph DiskGraph { 1 [label=\"n = 1\", style=filled]; 1 -> 1 [label=Next] }", "b.dot",
     "digraph DiskGraph { 1 [label=\"n = 2\", style=filled]; 1 -> 1 [label=Next] }", BASIC_SERVER,
     "such as n, were not observed"},
};

TEST_LOOP(a_family_says_what_its_classes_do_not_cover, SD_LENGTH(OMISSIONS)) {
    const char *const *row = OMISSIONS[_i];
    write_file(row[0], row[1]);
    write_file(row[2], row[3]);
    assert_contains(shell("specdiff family %s %s %s --json", row[0], row[2], row[4]).out, row[5]);
}

TEST(a_hidden_label_is_named_as_the_cause) {
    write_file("m.csp", "P() = a -> b -> P();");
    write_file("t.trace", "a\nb\n");
    assert_contains(shell("specdiff replay t.trace m.csp --hide b").out, "the options hide or drop that label");
}
