#include "tests/support/test.h"

#define PHILOSOPHERS EXAMPLE("philosophers/philosophers.csp")
#define READERS EXAMPLE("readers-writers/readers-writers.csp")

TEST(an_audit_says_what_was_saved_put_off_and_not_checked) {
    outcome run = shell("specdiff audit " PHILOSOPHERS " --por=local -o run.db");
    ck_assert_int_eq(run.code, 0);
    assert_contains(run.out, "83 of 1,297 states (6.4%) and 1,572 of 4,968 transitions");
    assert_contains(run.out, "648 x get in favour of eat");
    assert_contains(run.out, "Not checked: cycles");
    assert_contains(shell("specdiff query run.db --sql \"SELECT summary ->> '$.audit.states_lost' FROM diffs\"").out,
                    "83");
}

TEST(preserve_sets_the_exit_code) {
    ck_assert_int_eq(
        shell("specdiff audit " PHILOSOPHERS " -D N=3 --por=sleep --preserve states,labels,deadlocks").code, 0);
    outcome run = shell("specdiff audit " PHILOSOPHERS " -D N=4 --preserve states");
    ck_assert_int_eq(run.code, 1);
    assert_contains(run.out, "UNSOUND: it does not keep the states.");
    assert_contains(run.out, "A lost state:");
}

TEST(the_ignoring_problem_shows_with_a_trace) {
    write_file("spin.dve", "process A { state a; init a; trans a -> a {}; }\n"
                           "process B { state b, c; init b; trans b -> c {}; }\nsystem async;\n");
    outcome run = shell("specdiff audit spin.dve --por=local --preserve deadlocks,labels");
    ck_assert_int_eq(run.code, 1);
    assert_contains(run.out, "B.b.c never fires");
    assert_contains(run.out, "-   1  B  b > c");
    assert_contains(run.out, "keeps A.a.a, and drops B.b.c");
    assert_contains(run.out, "only put off round a cycle");
    assert_contains(run.out, "for ever:\n    1  A  a > a");
}

TEST(a_property_is_audited_under_the_reduction_that_its_check_makes) {
    write_file("spin.dve", "process A { state a; init a; trans a -> a {}; }\n"
                           "process B { state b, c; init b; trans b -> c {}; }\nsystem async;\n");
    outcome run = shell("specdiff audit spin.dve --por=local --never B.c --ltl 'X \"A.a\"'");
    ck_assert_int_eq(run.code, 0);
    assert_contains(run.out, "KEPT never B.c: invalid in FULL, invalid in REDUCED");
    assert_contains(run.out, "(nothing was reduced for it: X can");
    run = shell(
        "specdiff gen spin.dve --por=local -o reduced.fsm; specdiff audit spin.dve reduced.fsm --ltl 'G \"B.b\"'");
    ck_assert_int_eq(run.code, 1);
    assert_contains(run.out, "only put off round a cycle");
    run = shell("specdiff gen spin.dve -o full.fsm; specdiff audit full.fsm reduced.fsm --never B.c --never 'B == c'");
    ck_assert_int_eq(run.code, 1); /* although no state of the reduced file has that value */
    assert_contains(run.out, "CHANGED never B == c");
    ck_assert_int_eq(shell("specdiff audit full.fsm reduced.fsm --never B.d").code, 2);
}

#define GRID "p(3) Nat \"0\" \"1\" \"2\"\nq(3) Nat \"0\" \"1\" \"2\"\n---\n"

TEST(a_lost_violation_has_a_culprit) {
    write_file("full.fsm", GRID "0 0\n1 0\n0 1\n1 1\n---\n1 2 \"p\"\n1 3 \"q\"\n2 4 \"q\"\n3 4 \"p\"\n");
    write_file("reduced.fsm", GRID "0 0\n1 0\n1 1\n---\n1 2 \"p\"\n2 3 \"q\"\n");
    outcome run = shell("specdiff audit full.fsm reduced.fsm --never 'q > p' --never 'p == 2'");
    ck_assert_int_eq(run.code, 1);
    assert_contains(run.out, "UNSOUND: it does not keep the verdicts.");
    assert_contains(run.out, "CHANGED never q > p: invalid in FULL, valid in REDUCED");
    assert_contains(run.out, "KEPT never p == 2");
    assert_contains(run.out, "Culprit: at state 1 of FULL, the initial one, the reduction keeps p, and drops q.");
    ck_assert_ptr_null(strstr(run.out, "round a cycle"));
    assert_contains(shell("specdiff audit full.fsm reduced.fsm --reach 'q > p' --json").out,
                    "\"culprit\": {\"state\": 1, \"kept\": [\"p\"], \"dropped\": \"q\", \"fault\": \"verdicts\"");
    ck_assert_int_eq(shell("specdiff audit full.fsm reduced.fsm --never 'p == 2'").code, 0);
}

TEST(a_cutoff_is_audited_by_traces) {
    outcome run = shell("specdiff audit " READERS " --process 'Counted()' --cutoff 1");
    ck_assert_int_eq(run.code, 0);
    assert_contains(run.out, "some abstract ones are spurious");
    assert_contains(run.out, "+   4  startread");
    assert_contains(shell("specdiff audit " READERS " --process 'Counted()' --cutoff 3").out, "it has no others");
    assert_contains(shell("specdiff audit " READERS " --process 'Unbounded()' --cutoff 1").out, "+   3  startread");
}

TEST(a_bounded_audit_is_open) {
    outcome run = shell("specdiff audit " PHILOSOPHERS " --max-states 50 --json");
    ck_assert_int_eq(run.code, 3);
    assert_contains(run.out, "\"sound\": null");
    assert_contains(run.out, "\"culprit\": null");
    assert_contains(run.out, "\"unchecked\": [\"subgraph\", \"deadlocks\", \"labels\", \"states\"");
    assert_contains(shell("specdiff audit " PHILOSOPHERS " --max-states 50 --deadlock").out,
                    "Not checked, since a bound cut both short: the subgraph, deadlocks, labels, states, verdicts.");
}

TEST(a_fault_that_the_counts_prove_outranks_a_bound) {
    write_file("full.csp", "var x;\nP = halt -> Stop [] up{x++;} -> P;\n");
    write_file("reduced.aut", "des (0,2,2)\n(0,up,1)\n(1,up,0)\n");
    outcome run = shell("specdiff audit full.csp reduced.aut --max-depth 4 --preserve deadlocks,states");
    ck_assert_int_eq(run.code, 1);
    assert_contains(run.out, "it does not keep the deadlocks and states.");
    assert_contains(run.out, "FULL has 3 so far, REDUCED 0");
}

TEST(a_step_with_another_output_shows_both) {
    write_file("full.dot", "digraph { p -> q [label=\"hi / ok\"]; q -> p [label=\"hi / bye\"] }");
    write_file("reduced.dot", "digraph { p -> q [label=\"hi / ok\"]; q -> p [label=\"hi / huh\"] }");
    assert_contains(shell("specdiff audit full.dot reduced.dot").out, "-   2  hi  bye  (q -> p)\n+   2  hi  huh");
}

static const struct {
    const char *arguments, *message;
} mistakes[] = {
    {PHILOSOPHERS " --preserve deadlock", "did you mean"},
    {PHILOSOPHERS " --preserve labels,", "not ''"},
    {READERS " --cutoff 2 --preserve states", "a cutoff merges states"},
    {"full.aut", "give the reduced one too"},
};

TEST_LOOP(an_audit_refuses_what_it_cannot_do, SD_LENGTH(mistakes)) {
    write_file("full.aut", "des (0,1,2)\n(0,a,1)\n");
    outcome run = shell("specdiff audit %s", mistakes[_i].arguments);
    ck_assert_int_eq(run.code, 2);
    assert_contains(run.err, mistakes[_i].message);
}
