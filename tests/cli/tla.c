/* .tla files. A script stands in for TLC, except in the last test. */
#include "base/text.h"
#include "tests/support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define COMMIT "git add specs* && " GIT "commit -qm "

/* It keeps its arguments and its folder. Its dump has one step, twice, which sets `x` to all the numbers that follow
 * "is" in the files of that folder. */
static const char TLC[] = "printf '%s\\n' \"$@\" > arguments\n"
                          "while [ \"$1\" != -dump ]; do shift; done\n"
                          "dump=$3 folder=${3%/*}\n"
                          "mkdir -p seen; cp \"$folder\"/*.* seen\n"
                          "x=$(cat \"$folder\"/*.* | sed -n 's/.*is \\([0-9]*\\).*/\\1/p' | sort | paste -sd,)\n"
                          "cat > \"$dump\" <<END\n"
                          "strict digraph DiskGraph {\n"
                          "-5 [label=\"x = <<>>\",style = filled]\n"
                          "-5 -> 8 [label=\"Set\"];\n"
                          "8 [label=\"x = <<$x>>\"];\n"
                          "-5 -> 8 [label=\"Set\"];\n"
                          "-5 -> 8 [label=\"Put\"];\n"
                          "}\n"
                          "END\n";
#define FINISHES "echo '4 states generated, 2 distinct states found, 0 states left on queue.'"

static void set_variable(const char *name, const char *folder, const char *rest) {
    const char *value;
    char here[4096];
    assert_ok(sd_format(arena, &value, "%s/%s%s%s", getcwd(here, sizeof here), folder, *rest ? ":" : "", rest));
    setenv(name, value, true);
}

/* Installs the script under that name, with a last line; and writes a specification of three modules. */
static void install(const char *program, const char *ending) {
    const char *script;
    shell("mkdir bin tmp specs");
    assert_ok(sd_format(arena, &script, "#!/bin/sh\n%s%s\n", TLC, ending));
    write_file("script", script);
    shell("chmod +x script; mv script bin/%s", program);
    set_variable("PATH", "bin", getenv("PATH"));
    set_variable("TMPDIR", "tmp", "");
    unsetenv("TLA2TOOLS");
    write_file("specs/Top.tla", "Prose: EXTENDS Unused\n---- MODULE Top ----\n"
                                "EXTENDS Naturals, (* Unused, (* nested *) *)\n  Base \\* , Unused\n"
                                "S == \"INSTANCE Unused\"\n====\n");
    write_file("specs/Base.tla",
               "---- MODULE Base ----\nEXTENDS Top\nI == INSTANCE Leaf WITH a <- b, Unused <- c\n====\n");
    write_file("specs/Leaf.tla", "---- MODULE Leaf ----\n\\* is 1\n====\n");
    write_file("specs/Unused.tla", "---- MODULE Unused ----\n====\n");
    write_file("specs/Top.cfg", "INIT Init NEXT Next \\* is 5\n");
}

TEST(tlc_gets_copies_of_the_modules_that_are_used) {
    install("tlc", FINISHES);
    outcome run = shell("specdiff gen specs/Top.tla");
    ck_assert_str_eq(run.out, "specs/Top.tla: 2 states, 2 transitions, 2 labels, 1 deadlock\n");
    ck_assert_str_eq(shell("ls seen | xargs").out, "Base.tla Leaf.tla Top.cfg Top.tla\n");
    ck_assert_str_eq(shell("sed \"s|$PWD/tmp/specdiff-......|T|\" arguments | xargs").out,
                     "-deadlock -workers 1 -fp 0 -seed 0 -checkpoint 0 -metadir T/states "
                     "-dump dot,actionlabels T/dump.dot -config T/Top.cfg T/Top.tla\n");
    ck_assert_str_eq(shell("ls -A tmp").out, "");
}

TEST(the_jar_in_tla2tools_is_run_by_java) {
    install("java", FINISHES);
    assert_contains(shell("TLA2TOOLS=none.jar specdiff gen specs/Top.tla").err, "cannot read none.jar");
    ck_assert_int_eq(shell("touch 'a b.jar'; TLA2TOOLS='a b.jar' specdiff gen specs/Top.tla").code, 0);
    assert_contains(read_file("arguments"), "\n-cp\na b.jar\ntlc2.TLC\n-deadlock\n");
}

TEST(the_configuration_loses_what_would_stop_tlc_or_alter_the_dump) {
    install("tlc", FINISHES);
    write_file("my.cfg", "CONSTANT S = \"INVARIANT\"\nINVARIANTS A (* INIT *)\n B\nSPECIFICATION Spec SYMMETRY P\n"
                         "CONSTRAINT Small\nPROPERTY Live ALIAS Short CHECK_DEADLOCK TRUE\n");
    outcome run = shell("specdiff gen specs/Top.tla --config my.cfg");
    ck_assert_int_eq(run.code, 0);
    assert_contains(run.err, "my.cfg:5:1: warning: only the states within this constraint");
    ck_assert_str_eq(shell("tr -s ' ' < seen/Top.cfg").out,
                     "CONSTANT S = \"INVARIANT\"\n (* INIT *)\n \nSPECIFICATION Spec \nCONSTRAINT Small\n \n");
}

static const struct {
    const char *command;
    int code;
    const char *printed;
} CASES[] = {
    {"echo 'is 7' > c; specdiff diff specs/Top.tla specs/Top.tla --new-config c", 1, "x[2]: 5 -> 7"},
    {"specdiff check specs/Top.tla --reach 'x[1] == 1'", 0, "1 step"},
    {"cd specs; specdiff check - --reach 'x[2] == 5' < Top.tla", 0, "1 step"},
    {"cp specs/Top.tla specs/copy.tla; specdiff family specs/Top.tla specs/copy.tla", 0, "trace equivalent"},
    {"specdiff gen specs/Top.tla -o x.fsm; specdiff diff x.fsm specs/Top.tla --config specs/Top.cfg", 0, "No diff"},
    {"specdiff gen specs/Top.tla -o x.aut; specdiff gen x.aut --config specs/Top.cfg", 2, "only for a .tla file"},
    {"specdiff gen specs/Base.tla", 2, "TLC needs a configuration, and specs/Base.cfg cannot be read"},
    {"specdiff gen specs/Top.tla --config none.cfg", 2, "none.cfg"},
    {"echo 'x == 1' > a.tla; specdiff gen a.tla", 2, "---- MODULE Name ----"},
    {"specdiff gen specs/Top.tla -D N=1", 2, "-D does not apply to TLA+"},
    {"specdiff check specs/Top.tla", 2, "cannot check the invariants"},
    {"specdiff diff specs/Top.tla specs/Top.tla --check", 2, "cannot check the invariants"},
    {"TMPDIR=none specdiff gen specs/Top.tla", 2, "cannot write temporary files"},
    {"PATH=tmp " BUILD_DIR "/specdiff gen specs/Top.tla", 2, "set TLA2TOOLS to its path"},
    {"PATH=tmp " BUILD_DIR "/specdiff gen specs/Top.tla", 2, "-dump dot,actionlabels states.dot Top.tla"},
    {"PATH=tmp TLA2TOOLS=bin/tlc " BUILD_DIR "/specdiff gen specs/Top.tla", 2, "no `java` on the PATH"},
};

TEST_LOOP(a_specification_is_an_input, SD_LENGTH(CASES)) {
    install("tlc", FINISHES);
    outcome run = shell("%s", CASES[_i].command);
    assert_contains(CASES[_i].code == 2 ? run.err : run.out, CASES[_i].printed);
    ck_assert_int_eq(run.code, CASES[_i].code);
}

static const char *const FAILURES[][2] = {
    {"echo \"Parsing file $folder/Top.tla\"; echo \"Cannot parse $folder/Top.tla\"; exit 150",
     "specs/Top.tla: error: TLC failed\nCannot parse Top.tla\n"},
    {"echo 'Error: out of bounds'; " FINISHES, "TLC failed\nError: out of bounds\n"},
    {"echo 'no main class' >&2; exit 1", "no main class"},
    {"printf 'Error: \\033[2J\\377\\n'", "TLC failed\nError: "},
    {"kill -9 $$", "TLC failed"},
    {"echo '4 states generated, 2 distinct states found, 1 states left on queue.'",
     "did not say that its dump has all"},
    {"echo '4 states generated, 3 distinct states found, 0 states left on queue.'",
     "did not say that its dump has all"},
    {"echo '9 [label=\"x = 9\"];' >> \"$dump\"; sleep 100", "more than the 2 states of --max-states"},
};

TEST_LOOP(a_run_that_fails_or_stops_early_gives_no_answer, SD_LENGTH(FAILURES)) {
    install("tlc", FAILURES[_i][0]);
    outcome run = shell("specdiff gen specs/Top.tla --max-states 2");
    ck_assert_int_eq(run.code, 2);
    assert_contains(run.err, FAILURES[_i][1]);
    ck_assert_ptr_null(strchr(run.err, '\033'));
    ck_assert_str_eq(shell("ls -A tmp").out, "");
}

TEST(tlc_and_its_folder_go_when_specdiff_is_killed) {
    install("tlc", "trap 'touch stopped; exit' TERM; kill -9 $PPID; sleep 100 & wait");
    ck_assert_int_ne(shell("specdiff gen specs/Top.tla").code, 0);
    ck_assert_int_eq(shell("timeout 60 sh -c 'until [ -e stopped ] && rmdir tmp; do sleep 0.05; done'").code, 0);
}

static void make_history(void) {
    install("tlc", FINISHES);
    outcome run = shell("git init -q && " COMMIT "first &&"
                        "sed -i 's/is 1/is 2/' specs/Leaf.tla && " COMMIT "leaf &&"
                        "echo >> specs/Unused.tla && " COMMIT "unused &&"
                        "sed -i 's/is 5/is 6/' specs/Top.cfg && " COMMIT "constants");
    ck_assert_int_eq(run.code, 0);
}

TEST(a_revision_brings_its_own_modules_and_configuration) {
    make_history();
    assert_contains(shell("specdiff diff HEAD~3:specs/Top.tla specs/Top.tla").out, "x[1]: 1 -> 2, x[2]: 5 -> 6");
    ck_assert_int_eq(shell("specdiff diff HEAD~2:specs/Top.tla specs/Top.tla --config HEAD:specs/Top.cfg").code, 0);
    ck_assert_int_eq(shell("cd specs; rm *; specdiff diff HEAD~2:Top.tla HEAD~1:Top.tla").code, 0);
}

TEST(a_log_follows_the_modules_and_the_configuration) {
    make_history();
    outcome run = shell("specdiff log specs/Top.tla --never 'x[1] == 2'");
    ck_assert_int_eq(run.code, 1);
    assert_contains(run.out, "3 of 3 commits changed");
    assert_contains(run.out, "  constants  2 states  The same transitions");
    assert_contains(run.out, "  leaf       2 states  BROKE: never x[1] == 2");
    assert_contains(shell("specdiff log specs/Top.tla --check").err, "cannot check the invariants");
}

TEST(a_log_warns_once_of_a_constraint) {
    make_history();
    shell("echo 'CONSTRAINT C' >> specs/Top.cfg; " COMMIT "bound; echo >> specs/Top.tla; " COMMIT "blank");
    ck_assert_str_eq(shell("specdiff log specs/Top.tla 2>&1 | grep -c 'within this constraint'").out, "1\n");
}

TEST(odd_names_reach_no_shell) {
    make_history();
    setenv("ODD", "specs $(touch run);'\"`touch run` *", true);
    outcome run =
        shell("mv specs \"$ODD\"; cd \"$ODD\"; mv Top.tla './-x y.tla'; mv Top.cfg './-x y.cfg'; cd ..;" COMMIT
              "odd; git branch 'a;b$(c)'; mkdir \"tmp/$ODD\";"
              "TMPDIR=tmp/$ODD specdiff diff 'a;b$(c)':\"$ODD/-x y.tla\" \"$ODD/-x y.tla\"");
    ck_assert_str_eq(run.err, "");
    assert_contains(run.out, "No difference");
    ck_assert_str_eq(shell("find . -name run").out, "");
}

/* Older releases of TLC leave the arguments of an action out of its label, so this compares no labels. */
TEST(the_real_tlc_explores_the_example) {
    if (shell("[ -n \"$TLA2TOOLS\" ] || command -v tlc").code != 0) {
        puts("SKIPPED the_real_tlc_explores_the_example: there is no tlc on the PATH, and TLA2TOOLS is not set");
        return;
    }
    shell("cp " EXAMPLE(
        "tla/*") " .; sed '/^ *..\\sfree$/d' Lock.tla > eager.tla; sed 's/Lease]/Least]/' Lock.tla > bad.tla");
    assert_contains(shell("specdiff diff Lock.tla Lock.tla --new-config Long.cfg").out, "queue[1].lease: 2 -> 3");
    outcome run = shell("specdiff diff Lock.tla eager.tla --never 'phase[a] == holding && phase[b] == holding'");
    assert_contains(run.out, "1 property broke");
    assert_contains(run.out, "states         9   14");
    run = shell("specdiff gen bad.tla");
    ck_assert_int_eq(run.code, 2);
    assert_contains(run.err, "Unknown operator: `Least'");
}
