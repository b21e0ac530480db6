#include "tests/support/test.h"

static void commit(const char *subject, const char *path, const char *text) {
    if (path)
        write_file(path, text);
    ck_assert_int_eq(shell(GIT "init -q; git add -A; " GIT "commit -qm '%s'", subject).code, 0);
}

/* For each commit: its subject, whether it is different, and what it broke and mended. */
static void assert_log(const char *arguments, int code, const char *expected) {
    outcome run = shell("specdiff log %s -o .git/log.db", arguments);
    ck_assert_msg(run.code == code, "exit %d: %s", run.code, run.err);
    run = shell(
        "sqlite3 .git/log.db \"SELECT subject || ' ' || ifnull(different, '?') || iif(broke = '[]', '', ' broke') || "
        "iif(mended = '[]', '', ' mended') FROM commits ORDER BY id\" | tr '\\n' ,");
    ck_assert_str_eq(run.out, expected);
}

TEST(it_follows_includes_and_renames_and_passes_over_what_does_not_load) {
    write_file("part.csp", "Part() = a -> Part();\n");
    commit("add", "first name.csp", "#include \"part.csp\";\nSystem() = Part();\n#assert System() deadlockfree;\n");
    commit("unrelated", "notes.txt", "nothing");
    commit("stick", "part.csp", "Part() = a -> Stop;\n");
    ck_assert_int_eq(shell("git mv 'first name.csp' ./-main.csp").code, 0);
    commit("move", NULL, NULL);
    commit("typo", "part.csp", "Part() = a ->\n");
    commit("divide", "part.csp", "var z; Part() = a.(1 / z) -> Part();\n");
    commit("mend", "part.csp", "Part() = a -> b -> Part();\n");
    write_file("part.csp", "not committed");
    assert_log("./-main.csp --check", 1, "mend 1 mended,divide ?,typo ?,move 0,stick 1 broke,add 1,");
    assert_log("./-main.csp", 0, "mend 1,divide ?,typo ?,move 0,stick 1,add 1,");
    assert_log("./-main.csp HEAD~1.. --check", 0, "mend 1 mended,");
    assert_contains(shell("specdiff log ./-main.csp --check").out, "Blame: part.csp:1");
}

TEST(a_merged_branch_is_one_commit_and_a_deletion_is_another) {
    ck_assert_int_eq(shell("mkdir models").code, 0);
    commit("add", "models/m.csp", "P() = a -> P();\n");
    ck_assert_int_eq(shell("git checkout -qb side").code, 0);
    commit("one", "models/m.csp", "P() = b -> P();\n");
    commit("two", "models/m.csp", "P() = c -> P();\n");
    ck_assert_int_eq(shell("git checkout -q main; " GIT "merge -q --no-ff -m merge side; git rm -q models/m.csp").code,
                     0);
    commit("delete", NULL, NULL);
    assert_log("models/m.csp", 0, "delete 1,merge 1,add 1,");
    assert_log("models/m.csp side", 0, "two 1,one 1,add 1,");
    assert_contains(shell("git checkout -q side; cd models; specdiff log m.csp").out, "3 of 3 commits changed");
}

TEST(a_version_that_lacks_what_a_property_names_is_not_checked) {
    commit("add", "m.csp", "P() = a -> P();\n");
    commit("count", "m.csp", "var x; P() = a{x = 1;} -> P();\n");
    outcome run = shell("specdiff log m.csp --never 'x == 1'");
    ck_assert_int_eq(run.code, 0);
    assert_contains(run.out, "Invalid: never x == 1");
    assert_contains(run.out, "in the commits that could be checked");
    run = shell("specdiff log m.csp --never 'y == 1'");
    ck_assert_int_eq(run.code, 2);
    assert_contains(run.err, "no commit of HEAD could be checked");
}

TEST(a_bound_leaves_a_break_unsettled) {
    commit("add", "m.csp", "var x; P() = [x < 2] a{x++;} -> P();\n");
    commit("raise", "m.csp", "var x; P() = [x < 90] a{x++;} -> P();\n");
    ck_assert_int_eq(shell("specdiff log m.csp --never 'x == 50'").code, 1);
    outcome run = shell("specdiff log m.csp --never 'x == 50' --max-states 10");
    ck_assert_int_eq(run.code, 3);
    assert_contains(run.out, "Not settled: never x == 50");
}

TEST(a_path_or_a_range_that_is_wrong_is_named) {
    write_file("m.csp", "P() = a -> P();\n");
    ck_assert_int_eq(shell("GIT_CEILING_DIRECTORIES=$PWD/.. specdiff log m.csp").code, 2);
    commit("add", NULL, NULL);
    assert_contains(shell("specdiff log other.csp").err, "no commit of HEAD changed this file");
    assert_contains(shell("specdiff log ../m.csp").err, "within the repository");
    ck_assert_int_eq(shell("specdiff log m.csp no-branch").code, 2);
    ck_assert_int_eq(shell("specdiff log m.csp -- --output=made; test $? = 2 -a ! -e made").code, 0);
}

TEST(a_break_is_found_across_versions_that_lack_the_property) {
    static const char good[] = "var x; P() = a -> P();\n", bad[] = "var x; P() = a{x = 1;} -> P();\n";
    commit("add", "m.csp", good);
    commit("rename", "m.csp", "var y; P() = a -> P();\n");
    commit("break", "m.csp", bad);
    commit("mend", "m.csp", good);
    ck_assert_int_eq(shell("rm m.csp").code, 0);
    commit("delete", NULL, NULL);
    commit("again", "m.csp", bad);
    commit("comment", "m.csp", "var x; P() = a{x = 1;} -> P(); // so\n");
    assert_log("m.csp --never 'x == 1'", 1,
               "comment 0,again 1 broke,delete 1,mend 1 mended,break 1 broke,rename 0,add 1,");
    assert_contains(shell("specdiff log m.csp HEAD~1.. --never 'x == 1'").out, "but the newest version fails");
    ck_assert_int_eq(shell("specdiff log m.csp -D N=1").code, 2);
    commit("typo", "m.csp", "P() =\n");
    assert_log("m.csp HEAD~2.. --never 'x == 1'", 3, "typo ?,comment 0,");
}

TEST(an_assertion_that_is_dropped_as_it_breaks_is_named) {
    commit("add", "m.csp", "P() = a -> P();\n#assert P() deadlockfree;\n");
    commit("drop", "m.csp", "P() = a -> Stop;\n#assert P() deterministic;\n");
    assert_contains(shell("specdiff log m.csp --check").out, "Invalid: P() deadlockfree as it was stated");
    commit("assert", "m.csp", "P() = a -> Stop;\n#assert P() deadlockfree;\n");
    assert_log("m.csp --check", 1, "assert 0 broke,drop 1,add 1,");
}

TEST(it_follows_symbolic_links) {
    ck_assert_int_eq(shell("mkdir v1 v2 links; ln -s v1 now; ln -s ../now/m.csp links/m.csp; ln -s x/x x").code, 0);
    write_file("v2/m.csp", "P() = c -> P();\n");
    commit("add", "v1/m.csp", "P() = a -> P();\n");
    commit("edit", "v1/m.csp", "P() = b -> P();\n");
    ck_assert_int_eq(shell("ln -sfn v2 now").code, 0);
    commit("point", NULL, NULL);
    assert_log("links/m.csp --engine symbolic", 0, "point 1,edit 1,add 1,");
    ck_assert_int_eq(shell("specdiff log x").code, 2);
}

TEST(a_rename_that_changes_labels_is_named) {
    commit("add", "m.pml", "byte s; init { s = 1 }\n");
    commit("rename", "m.pml", "byte t; init { t = 1 }\n");
    assert_contains(shell("specdiff log m.pml").out, "Renamed: s to t.");
}
