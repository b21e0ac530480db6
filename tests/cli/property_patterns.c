/* Property patterns, in each command that takes a formula. */
#include "tests/support/test.h"

#define PATTERN "--ltl 'grant responds to ask after start'"

static void write_versions(void) {
    write_file("old.csp", "#define N 1;\nQ() = ask -> grant -> Q() [] [N > 1] ask -> Stop;\nP() = start -> Q();\n");
    write_file("new.csp", "#define N 2;\nQ() = ask -> grant -> Q() [] [N > 1] ask -> Stop;\nP() = start -> Q();\n");
}

static const struct {
    const char *command;
    int code;
    const char *output;
} commands[] = {
    {"specdiff check old.csp", 0, "\n         it stands for G (start -> G (ask -> F grant))\n"},
    {"specdiff check new.csp --json", 1, "\"formula\": \"G (start -> G (ask -> F grant))\""},
    {"specdiff gen new.csp -o new.aut && specdiff check new.aut", 1, "invalid  grant responds to ask after start"},
    {"specdiff diff old.csp new.csp", 1, "BROKEN grant responds to ask after start"},
    {"specdiff diff old.csp new.csp --json", 1, "\"formula\": \"G (start -> G (ask -> F grant))\""},
    {"specdiff audit new.csp old.csp --preserve verdicts", 1, "grant responds to ask after start"},
    {"specdiff sweep old.csp --vary N=1..2", 1, "grant responds to ask after start"},
    {"specdiff hardness new.csp", 0, "it stands for G (start -> G (ask -> F grant))"},
    {"specdiff hardness new.csp --json", 0, "\"formula\": \"G (start -> G (ask -> F grant))\""},
    {GIT "init -q; for v in old new; do cp $v.csp m.csp; git add m.csp; " GIT "commit -qm $v; done; specdiff log m.csp",
     1, "grant responds to ask after start"},
};

TEST_LOOP(each_command_takes_a_pattern, SD_LENGTH(commands)) {
    write_versions();
    outcome run = shell("%s " PATTERN, commands[_i].command);
    ck_assert_msg(run.code == commands[_i].code, "exit %d: %s", run.code, run.err);
    assert_contains(run.out, commands[_i].output);
}

TEST(a_formula_without_patterns_stands_for_nothing) {
    write_versions();
    outcome run = shell("specdiff check old.csp --ltl 'F ask' --json");
    assert_contains(run.out, "\"formula\": null");
    ck_assert_ptr_null(strstr(run.out, "stands for"));
}

/* `never` and `W` are macros here, and also words of the pattern and of its formula. */
static outcome diff_of_assertions(const char *old, const char *new) {
    return shell("m='var x; P() = a{x = 1;} -> b{x = 0;} -> P(); #define never x == 1; #define W x == 0;'\n"
                 "echo \"$m #assert P() |= %s;\" > old.csp; echo \"$m #assert P() |= %s;\" > new.csp\n"
                 "specdiff diff old.csp new.csp --check",
                 old, new);
}

TEST(a_pattern_is_matched_by_what_it_stands_for) {
    assert_contains(diff_of_assertions("G (a -> F b)", "b responds to a").out, "Unchanged: 1 valid");
    assert_contains(diff_of_assertions("a precedes b && always W", "always (W) && a precedes b").out,
                    "Unchanged: 1 invalid");
    outcome edited = diff_of_assertions("never never after b until (W)", "never never after a until (W)");
    assert_contains(edited.out, "is invalid as NEW restates it");
    assert_contains(edited.out, "As OLD stated it, it holds in NEW");
}

TEST(a_mistake_in_an_assertion_is_pointed_at) {
    write_file("m.csp", "P() = a -> b -> P();\n#assert P() |= b responds to a\n    between a or b;\n");
    outcome run = shell("specdiff check m.csp");
    ck_assert_int_eq(run.code, 2);
    assert_contains(run.err, "m.csp:3:15: error: expected 'and', but found 'or'");
    assert_contains(run.err, "between Q and R");
    write_file("m.csp", "var x; P() = a -> P();\n#assert P() |= never a\n    before \"y > 0\";\n");
    assert_contains(shell("specdiff check m.csp").err, "m.csp:3:");
}
