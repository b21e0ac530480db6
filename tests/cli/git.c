#include "base/locate.h"
#include "tests/support/test.h"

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

TEST(a_version_is_read_through_links_and_filters) {
    make_history();
    write_file(".gitattributes", "models/secret.* filter=shift\n");
    write_file("models/secret.aut", "des (0,1,2)\n(0,whisper,1)\n");
    outcome run = shell("git config filter.shift.clean 'tr a-z n-za-m'; git config filter.shift.smudge 'tr a-z n-za-m';"
                        "ln -s main.csp models/link.csp; ln -s models linked; ln -s /etc/hostname far.csp;"
                        "ln -s nothing dangling.csp; git add .gitattributes *; " GIT "commit -qm three;"
                        "git show HEAD:models/secret.aut");
    assert_contains(run.out, "juvfcre");
    ck_assert_int_eq(shell("specdiff diff HEAD:models/link.csp HEAD:linked/main.csp").code, 0);
    ck_assert_int_eq(shell("specdiff diff HEAD:models/secret.aut models/secret.aut").code, 0);
    ck_assert_int_eq(shell("cd models; specdiff diff HEAD:secret.aut :../models/secret.aut").code, 0);
    assert_contains(shell("specdiff gen HEAD:far.csp").err, "leads out of the repository");
    assert_contains(shell("specdiff gen HEAD:dangling.csp").err, "is no file");
    assert_contains(shell("specdiff gen HEAD:models").err, "is no file");
}

TEST(a_model_that_a_change_adds_or_deletes_is_compared_with_nothing) {
    make_history();
    write_file("added.csp", "P() = born -> P();\n#assert P() deadlockfree;\n");
    write_file("stuck.csp", "P() = born -> Stop;\n#assert P() deadlockfree;\n");
    ck_assert_int_eq(shell("specdiff diff HEAD:added.csp added.csp --check --strict").code, 2);
    ck_assert_int_eq(shell("specdiff diff HEAD:added.csp added.csp --check --strict --allow-missing").code, 0);
    ck_assert_int_eq(shell("specdiff diff HEAD:stuck.csp stuck.csp --check --strict --allow-missing").code, 1);
    ck_assert_int_eq(shell("specdiff diff added.csp deleted.csp --check --strict --allow-missing").code, 1);
    assert_contains(shell("specdiff diff --allow-missing no-branch:added.csp added.csp").err,
                    "git has no such version");
    assert_contains(shell("specdiff diff --allow-missing HEAD:typo.csp typo.csp").err,
                    "neither HEAD:typo.csp nor typo.csp");
}

static const char *const DIFFTOOLS[] = {
    "git -c difftool.s.cmd='specdiff diff \"$LOCAL\" \"$REMOTE\"' difftool -y -t s HEAD~1",
    "git -c difftool.s.cmd='BASE=$BASE specdiff diff \"$LOCAL\" \"$REMOTE\"' difftool -y -t s HEAD HEAD~1",
    "cd models; git difftool -y -x 'specdiff diff' HEAD~1 HEAD",
};

TEST_LOOP(a_difftool_finds_what_a_model_includes, SD_LENGTH(DIFFTOOLS)) {
    make_history();
    write_file("models/main.csp", "#include \"part.csp\";\nSystem() = prelude -> Part();\n");
    outcome run = shell(GIT "commit -qam three; %s", DIFFTOOLS[_i]);
    ck_assert_str_eq(run.err, "");
    assert_contains(run.out, "models/main.csp -> models/main.csp");
    assert_contains(run.out, "prelude");
}

TEST(the_driver_shows_the_text_of_a_model_that_does_not_parse) {
    make_history();
    write_file("models/part.csp", "Part() = a -> -> \033[2J;\n");
    outcome run = shell("GIT_EXTERNAL_DIFF=specdiff git diff");
    ck_assert_int_eq(run.code, 0);
    assert_contains(run.err, "models/part.csp:1:");
    assert_contains(run.out, "\n@@ -1 +1 @@\n-Part() = a -> fresh -> Part();\n+Part() = a -> -> ");
    ck_assert_ptr_null(strchr(run.out, '\033'));
}

TEST_LOOP(the_driver_passes_an_unmerged_path, 2) {
    make_history();
    shell("git checkout -qb other HEAD~1");
    write_file("models/part.csp", "Part() = a -> rival -> Part();\n");
    ck_assert_int_eq(shell(GIT "commit -qam other; " GIT "merge main").code, 1);
    outcome run = shell("%s --cached", WAYS[_i]);
    ck_assert_str_eq(run.err, "");
    ck_assert_int_eq(run.code, 0);
    assert_contains(run.out, "* Unmerged path models/part.csp\n");
    run = shell("cd models; specdiff diff :2:part.csp :3:models/part.csp");
    assert_contains(run.out, "rival");
    assert_contains(run.out, "fresh");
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
