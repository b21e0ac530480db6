#include "base/locate.h"
#include "tests/support/test.h"

#define GIT "git -c user.name=test -c user.email=test@example.invalid -c init.defaultBranch=main "

/* Two commits, of which the second edits what the model includes. */
static void make_history(void) {
    ck_assert_int_eq(shell("mkdir models; " GIT "init -q").code, 0);
    write_file("models/main.csp", "#include \"part.csp\";\nSystem() = Part();\n");
    write_file("models/part.csp", "Part() = a -> Part();\n");
    ck_assert_int_eq(shell(GIT "add models && " GIT "commit -qm one").code, 0);
    write_file("models/part.csp", "Part() = a -> fresh -> Part();\n");
    ck_assert_int_eq(shell(GIT "commit -qam two").code, 0);
}

TEST(a_version_in_git_includes_from_its_own_revision) {
    make_history();
    outcome run = shell("specdiff diff HEAD~1:models/main.csp models/main.csp");
    ck_assert_int_eq(run.code, 1);
    assert_contains(run.out, "fresh");
    ck_assert_int_eq(shell("cd models; specdiff diff HEAD~1:main.csp main.csp").code, 1);
    ck_assert_int_eq(shell("cd models; specdiff diff HEAD:models/main.csp main.csp").code, 0);
    run = shell("specdiff gen HEAD~9:models/main.csp");
    ck_assert_int_eq(run.code, 2);
    assert_contains(run.err, "git has no such version");
}

TEST(a_file_with_a_colon_is_a_file) {
    write_file("at 12:00.aut", "des (0,1,2)\n(0,a,1)\n");
    ck_assert_int_eq(shell("specdiff gen 'at 12:00.aut'").code, 0);
}

static const char *const WAYS[] = {
    "GIT_EXTERNAL_DIFF=specdiff git diff",
    "git -c diff.external='specdiff diff --max-states 100' diff -M",
    "git difftool -y -x 'specdiff diff'",
};

TEST_LOOP(git_can_call_it_for_edited_added_deleted_and_renamed_files, SD_LENGTH(WAYS)) {
    write_file("edited.csp", "P() = a -> P();\n");
    write_file("deleted.aut", "des (0,1,2)\n(0,gone,1)\n");
    write_file("before.dve", "process P { state s; init s; trans s -> s {}; } system async;\n");
    ck_assert_int_eq(
        shell(GIT "init -q; git add *; " GIT "commit -qm one; git rm -q deleted.aut; git mv before.dve after.dve").code,
        0);
    write_file("edited.csp", "P() = a -> P() [] fresh -> P();\n");
    write_file("added.csp", "P() = born -> P();\n");
    outcome run = shell("git add *; %s --cached", WAYS[_i]);
    ck_assert_str_eq(run.err, "");
    ck_assert_int_eq(run.code, 0);
    assert_contains(run.out, "fresh");
    assert_contains(run.out, "born");
    assert_contains(run.out, "gone");
    assert_contains(run.out, "after.dve");
}

static const char *const NEIGHBOURS[][3] = {
    {"m.csp", "./a.csp", "a.csp"},
    {"dir/m.csp", "../a.csp", "a.csp"},
    {"../m.csp", "../x//y/../a.csp", "../../x/a.csp"},
    {"/m.csp", "a.csp", "/a.csp"},
    {"dir/m.csp", "/x/a.csp", "/x/a.csp"},
    {"origin/main:m.csp", "a.csp", "origin/main:a.csp"},
    {"main@{1:00}:dir/m.csp", "../a.csp", "main@{1:00}:a.csp"},
};

TEST_LOOP(a_neighbour_has_one_name, SD_LENGTH(NEIGHBOURS)) {
    const char *name;
    assert_ok(sd_source_beside(arena, NEIGHBOURS[_i][0], NEIGHBOURS[_i][1], &name));
    ck_assert_str_eq(name, NEIGHBOURS[_i][2]);
}
