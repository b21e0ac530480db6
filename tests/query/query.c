#include "query/query.h"
#include "tests/support/test.h"

#define COUNTER(guard, rest)                                                                                 \
    "byte n, m;\nprocess P { state s, t; init s; trans\n s -> s { guard " guard "; effect n = n + 1; }" rest \
    "; }\nsystem async;"

/* Old: n counts to 1 and sticks. New: it counts to 2 and can then go to t, where it sticks. States are n + 1, then t.
 */
static void store_counters(void) {
    write_file("old.dve", COUNTER("n < 1", ""));
    write_file("new.dve", COUNTER("n < 2", ",\n s -> t { guard n == 2; effect m = 2; }"));
    ck_assert_int_eq(shell("specdiff diff old.dve new.dve -o run.db").code, 1);
}

static const char *csv(const char *words) {
    outcome run = shell("specdiff query run.db %s --format csv", words);
    ck_assert_str_eq(run.err, "");
    return strchr(run.out, '\n') + 1;
}

TEST(the_named_queries_tell_the_story_of_an_edit) {
    store_counters();
    ck_assert_str_eq(csv("frontier"), "2,P.s.s,added,3,P.s.s,3,1\n");
    ck_assert_str_eq(csv("frontier --param line=4"), "");
    ck_assert_str_eq(csv("blame"), "new,new.dve,3,P.s.s,1,1\n");
    ck_assert_str_eq(csv("path --param side=new --param state=3"), csv("path --param state=4"));
    ck_assert_str_eq(csv("labels"), "P.s.t,gained,1\n");
    assert_contains(csv("deadlocks"), "2,lost,1,");
    assert_contains(csv("deadlocks"), "4,gained,3,");
    assert_contains(csv("witnesses"), "1,new,\"[\"\"P.s.s\"\"]\",\"[\"\"P.s.s\"\",\"\"P.s.s\"\"]\"");
    assert_contains(csv("steps"), "1,new,2,P.s.s,P.s.s,3,3,\"{\"\"n\"\":2}\"");
    assert_contains(csv("edits"), "guard n < 2");
    assert_contains(csv("path --param state=4"), "2,P.s.s,P.s.s,3,added,3,\"{\"\"n\"\":2}\"\n3,P.s.t,P.s.t,4,added,4,");
    ck_assert_str_eq(shell("p=$(specdiff query run.db patterns --format csv | tail -n 1 | cut -c 1-6);"
                           "specdiff query run.db occurrences --param pattern=$p --format csv | cut -d, -f7-")
                         .out,
                     "states,transitions,state\n2,2,3\n");
}

TEST(diverging_and_variables_compare_matched_states) {
    write_file("old.fsm", "x(3) Nat \"0\" \"1\" \"2\"\n---\n0\n1\n---\n1 2 \"a\"\n2 1 \"b\"\n");
    write_file("new.fsm", "x(3) Nat \"0\" \"1\" \"2\"\n---\n0\n2\n---\n1 2 \"a\"\n2 2 \"b\"\n");
    shell("specdiff diff old.fsm new.fsm -o run.db");
    ck_assert_str_eq(csv("diverging"), "2,b,1,1,2\n");
    ck_assert_str_eq(csv("variables"), "x,1,2,1,2\n");
}

TEST(mealy_machines_disagree_by_state_and_input) {
    write_file("old.dot", "digraph { __start0 -> p; p -> q [label=\"i / 0\"]; q -> p [label=\"i / 1\"] }");
    write_file("new.dot", "digraph { __start0 -> u; u -> v [label=\"i / 0\"]; v -> u [label=\"i / 2\"] }");
    shell("specdiff diff old.dot new.dot -o run.db");
    ck_assert_str_eq(csv("disagreements"), "2,q,v,i,1,2,1\n");
}

/* No input leads to r. Both machines reach q, but never after the same inputs. */
TEST(a_disagreement_that_cannot_be_reached_is_marked) {
    write_file("old.dot", "digraph { __start0 -> p; p -> p [label=\"i / 0\"]; r -> p [label=\"i / 1\"];"
                          "r -> r [label=\"j / 1\"] }");
    shell("sed 's|i / 1|i / 2|' old.dot > new.dot; specdiff diff old.dot new.dot -o run.db");
    ck_assert_str_eq(csv("disagreements"), "2,r,r,i,1,2,0\n");
#define MACHINE(to_q, to_p, output)                                                              \
    "digraph { __start0 -> p; p -> q [label=\"" to_q " / 0\"]; p -> p [label=\"" to_p " / 0\"];" \
    "q -> q [label=\"k / " output "\"]; q -> q [label=\"l / 5\"] }"
    write_file("old.dot", MACHINE("i", "j", "1"));
    write_file("new.dot", MACHINE("j", "i", "2"));
    shell("specdiff diff old.dot new.dot -o run.db");
    ck_assert_str_eq(csv("disagreements"), "2,q,q,k,1,2,0\n");
}

TEST(the_schema_lists_views_columns_and_variables) {
    store_counters();
    outcome run = shell("specdiff query run.db --schema");
    assert_contains(run.out, "  attributes        diff_id, name, kind, old_name, new_name\n");
    assert_contains(run.out, "  n                 0..2\n");
    assert_contains(csv("--schema"), "control,P,,\"s, t\"\n");
}

TEST(a_printed_query_runs_as_sql) {
    store_counters();
    ck_assert_str_eq(csv("--sql \"$(specdiff query path --print)\" --param state=3"), csv("path --param state=3"));
    sd_named_queries all;
    assert_ok(sd_query_list(arena, &all));
    const char *listing = shell("specdiff query run.db").out, *manual = read_file(SOURCE_DIR "/docs/queries.md");
    for (size_t i = 0; i < all.count; i++) {
        assert_contains(listing, all.at[i].purpose);
        assert_contains(manual, all.at[i].name);
    }
}

TEST(each_format_keeps_text_as_text) {
    store_counters();
#define AWKWARD \
    "--sql \"SELECT '=1+1' AS a, -5 AS a, 'x,' || char(34, 27, 10) AS c, NULL AS d, 0.5 AS e, x'00ff' AS f\""
    ck_assert_str_eq(csv(AWKWARD), "'=1+1,-5,\"x,\"\"\033\n\",,0.5,00ff\n");
    ck_assert_str_eq(
        shell("specdiff query run.db --json " AWKWARD).out,
        "[\n{\"a\": \"=1+1\", \"a:2\": -5, \"c\": \"x,\\\"\\u001B\\n\", \"d\": null, \"e\": 0.5, \"f\": \"00ff\"}\n]\n");
    ck_assert_str_eq(shell("specdiff query run.db " AWKWARD).out, "a     a:2  c          d    e  f\n"
                                                                  "=1+1   -5  x,\"\\x1b\\n     0.5  00ff\n");
}

static const char *const REFUSED[][2] = {
    {"--sql 'DELETE FROM state'", "can only read"},
    {"--sql 'DELETE FROM state RETURNING id'", "can only read"},
    {"--sql \"ATTACH 'other.db' AS other\"", "can only read"},
    {"--sql \"VACUUM INTO 'other.db'\"", "can only read"},
    {"--sql 'PRAGMA journal_mode = WAL'", "can only read"},
    {"--sql 'SELECT 1; DROP VIEW states'", "one statement at a time"},
    {"--sql 'SELECT \"nonsense\" FROM states'", "--sql:1:8: error: no such column"},
    {"--sql ' -- nothing'", "holds no statement"},
    {"fronteir", "did you mean 'frontier'?"},
    {"path", "needs --param state="},
    {"path --param stat=1", "no parameter 'stat'"},
    {"path --param state=1 --param side=OLD", "the side is old or new"},
    {"variables --param name=nn", "did you mean 'n'?"},
    {"blame --schema", "--schema needs a database, and no query"},
    {"--sql \"SELECT satisfies(1, 'new', 'z > 0')\"", "there is no variable, location or constant 'z'"},
    {"blame --diff 2", "there is no diff 2"},
};

TEST_LOOP(a_query_that_cannot_run_changes_nothing, SD_LENGTH(REFUSED)) {
    store_counters();
    outcome run = shell("cp run.db copy; specdiff query run.db %s", REFUSED[_i][0]);
    ck_assert_int_eq(run.code, 2);
    assert_contains(run.err, REFUSED[_i][1]);
    ck_assert_int_eq(shell("cmp run.db copy && test ! -e other.db").code, 0);
}
