/* A Promela model's traces and properties, as the commands show them. */
#include "tests/support/test.h"

#define COUNTER                               \
    "byte total;\n"                           \
    "proctype add(byte n) {\n"                \
    "    byte seen = total;\n"                \
    "    total = seen + n;\n"                 \
    "    printf(\"total is %d\\n\", total)\n" \
    "}\n"                                     \
    "init { run add(2); _nr_pr == 1;\n"       \
    "    assert(total < 2) }\n"

TEST(a_trace_has_the_process_the_line_the_statement_and_its_effects) {
    write_file("m.pml", COUNTER);
    outcome run = shell("specdiff check m.pml -o trace.dot | tr -s ' '");
    assert_contains(run.out, "valid deadlockfree");
    assert_contains(run.out, "invalid asserts");
    assert_contains(run.out, " 2 add[0] (pid 1) line 4 total = seen + n total=2\n");
    assert_contains(run.out, " printed: total is 2\n");
    assert_contains(run.out, " 4 add[0] (pid 1) line 6 ends\n");
    assert_contains(run.out, " failed: assert(total < 2) at line 8, where total = 2\n");
    assert_contains(read_file("trace.dot"), "printed: total is 2");
    run = shell("specdiff check m.pml --asserts --json | tr -d ' \\n'");
    assert_contains(
        run.out,
        "\"changes\":{\"add[0]\":null},\"variables\":[],\"movers\":[[\"add[0]\",\"ends\"]],\"actor\":\"add[0](pid1)\"");
    assert_contains(run.out, "\"output\":\"totalis2\\n\"");
}

TEST(a_stored_trace_and_that_of_an_error_read_alike) {
    write_file("new.pml", COUNTER);
    outcome run = shell("sed 's/add(2)/add(1)/' new.pml > old.pml; specdiff diff old.pml new.pml --check -o r.html");
    ck_assert_int_eq(run.code, 1);
    assert_contains(run.out, "BROKEN asserts");
    assert_contains(run.out, "printed: total is 2");
    assert_contains(read_file("r.html"), "at line 8, where total = 2");
    run = shell("sed 's|assert(total < 2)|total = 1 / (total - 2)|' new.pml > bad.pml; specdiff gen bad.pml");
    assert_contains(run.err, "add[0] (pid 1)");
    assert_contains(run.err, "printed: total is 2");
}

TEST(a_step_shows_its_whole_atomic_sequence_and_its_receiver) {
    write_file("m.pml", "chan c = [0] of {byte};\nactive proctype p() { byte v; atomic { v = 1; c!v } }\n"
                        "active proctype q() { byte w; c?w; false }\n");
    outcome run = shell("specdiff check m.pml --deadlock | tr -s ' '");
    assert_contains(run.out,
                    " 1 p[0] (pid 0) line 2 v = 1; c!v c!1|q[0] v=1 q[0].w=1\n with q[0] (pid 1), line 3: c?w\n");
    assert_contains(run.out, "still waiting: q[0] at line 3");
}

TEST(a_long_statement_wraps_within_its_column) {
    write_file("m.pml", "byte count;\ninit { count = 1; atomic { count = count * 2 + 1; assert(count < 3) } }\n");
    assert_contains(shell("specdiff check m.pml --asserts").out,
                    "    1  init[0] (pid 0)  line 2  count = 1                         count=1\n"
                    "    2  init[0] (pid 0)  line 2  count = count * 2 + 1;\n"
                    "                                assert(count < 3)                 assert;count=3\n");
}

TEST(renaming_what_a_remote_reference_names_restates_nothing) {
    write_file("old.pml", "byte cs; active [2] proctype p() { byte v; v = 1; cs: v = cs }\n"
                          "ltl a { [] (p[cs]@cs -> p[0]:v == 1) } never b { do :: p:v < 2 && !p@cs od }\n");
    outcome run = shell("sed 's/cs:/held:/; s/@cs/@held/g; s/\\bv\\b/w/g' old.pml > new.pml;"
                        "specdiff diff old.pml new.pml --check");
    ck_assert_int_eq(run.code, 0);
    assert_contains(run.out, "p.cs to p.held");
    ck_assert_ptr_null(strstr(run.out, "RESTATED"));
}

TEST(a_step_in_an_included_file_names_it) {
    write_file("lib.h", "inline check() {\n    assert(false)\n}\n");
    write_file("m.pml", "#include \"lib.h\"\ninit { check() }\n");
    assert_contains(shell("specdiff check m.pml --asserts").out, "(pid 0)  lib.h:2  assert(false)");
}

TEST(a_variable_shows_only_while_its_process_lives) {
    write_file("m.pml", "proctype p() { int v; v = 100000000; v = 0 } proctype unused() { byte w; skip }\n"
                        "init { if :: run p() :: false -> run unused() fi }\n");
    outcome run = shell("specdiff diff m.pml m.pml -o m.db -q >/dev/null; specdiff query m.db --schema");
    assert_contains(run.out, "p[0].v");
    ck_assert_ptr_null(strstr(run.out, "unused"));
    assert_contains(shell("specdiff gen m.pml --json").out, "\"deadlocks\": 0");
}

TEST(a_label_inside_an_atomic_sequence_gets_a_warning) {
    write_file("m.pml", "bit x;\nactive proctype p() { do :: atomic { x = 1;\naccept: x = 0 } od }\n");
    outcome run = shell("specdiff check m.pml --acceptance");
    ck_assert_int_eq(run.code, 0);
    assert_contains(run.err, "m.pml:3:9: warning: an atomic sequence passes the accept label");
    write_file("m.pml", "bit x;\nactive proctype p() { do :: x = 1; accept: atomic { x = 0; x = 1 } od }\n");
    run = shell("specdiff check m.pml --acceptance");
    ck_assert_int_eq(run.code, 1);
    ck_assert_str_eq(run.err, "");
}

TEST(other_inputs_refuse_the_properties_of_promela) {
    write_file("m.csp", "P = a -> P;\n");
    write_file("m.aut", "des (0, 1, 1)\n(0, a, 0)\n");
    assert_contains(shell("specdiff check m.csp --asserts").err, "and this is a model in CSP#");
    assert_contains(shell("specdiff check m.aut --progress").err, "and this is an LTS file");
    ck_assert_int_eq(shell("specdiff diff m.csp m.csp --acceptance").code, 2);
}

#define SERVER                                              \
    "#define N 3\n"                                         \
    "byte x;\n"                                             \
    "active proctype p() {\n"                               \
    "    byte i;\n"                                         \
    "end: do\n"                                             \
    "    :: x < 2 -> x++; progress: i = x; assert(i < N)\n" \
    "    :: x == 2 -> x = 1; accept: x = 0\n"               \
    "    od\n"                                              \
    "}\n"                                                   \
    "ltl small { [] (x < N) }\n"                            \
    "never high { do :: x > 2 -> break :: else od }\n"

static const struct {
    const char *edit, *option, *change;
} edits[] = {
    {"s/i < N/i <= N/", "--asserts", "restated"},
    {"s/N 3/N 4/", "--asserts", "restated"},
    {"s/; assert(i < N)//", "--asserts", "restated"},
    {"s/i < N/i < 1/", "--asserts", "broken"},
    {"s/assert(i < N)/progress2: assert((i)<(N))/", "--asserts", "unchanged"},
    {"s/x = 1;/x = 1; assert(x == 1);/", "--asserts", "unchanged"},
    {"s/\\bi\\b/last/g", "--asserts", "unchanged"},
    {"s/i < N/i <= N/", "--deadlock", "unchanged"},
    {"s/end://", "--deadlock", "restated"},
    {"s/x++/end2: x++/", "--deadlock", "unchanged"},
    {"s/accept://", "--acceptance", "restated"},
    {"s/accept://", "--assertion small", "restated"},
    {"s/progress: i = x/progress: i = x + 0/", "--progress", "unchanged"},
    {"s/x++; progress:/progress: x++;/", "--progress", "restated"},
    {"s/\\bx\\b/count/g", "--assertion small", "unchanged"},
    {"s/\\bx\\b/count/g", "--assertion high", "unchanged"},
    {"s/\\[\\] (x < N)/always ((x)<N)/; s/small/tiny/", "--assertion small", "unchanged"},
    {"s/N 3/N 4/", "--assertion small", "restated"},
    {"s/x > 2/x > 3/", "--assertion high", "restated"},
    {"/^ltl/d", "--assertion small", "dropped"},
};

TEST_LOOP(a_diff_says_what_became_of_a_property, SD_LENGTH(edits)) {
    write_file("old.pml", SERVER);
    outcome run =
        shell("sed '%s' old.pml > new.pml; specdiff diff old.pml new.pml %s --json | grep -o '.change.: .[a-z]*'",
              edits[_i].edit, edits[_i].option);
    assert_contains(run.out, edits[_i].change);
}

TEST(audit_sweep_and_hardness_take_the_properties) {
    write_file("m.pml", SERVER);
    ck_assert_int_eq(shell("specdiff audit m.pml --asserts --acceptance --progress").code, 0);
    assert_contains(shell("specdiff sweep m.pml --vary N=2..3 --asserts").out, "asserts only becomes valid at N = 3");
    assert_contains(shell("specdiff hardness m.pml --acceptance --trials 5").out, "5 of 5 depth-first searches");
}
