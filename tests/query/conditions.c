/* The conditions of `states`, against the right rows and against `check --reach`. */
#include "tests/support/checking.h"
#include "tests/support/random_models.h"

#include <stdlib.h>

/* With K = 1 the states are: 1 idle; 2 crit, j = 1; 3 idle, c = [1]. The old side, with K = 2, goes round again. */
static const char dve[] = "const byte K = 2; const byte T[2] = {4, 5}; byte a[2]; channel {byte} c[2];\n"
                          "process A { byte j; const byte L = K + 1; state idle, crit, never; init idle; trans\n"
                          "idle -> crit { guard j < K; effect a[j] = 1, j = j + 1; }, crit -> idle { sync c!j; }; }\n"
                          "system async;";

/* With K = 1 the states are: 1 at first; 2 after set; 3 after c!1; 4 after set again. */
static const char csp[] = "#define K 2; enum {Red, Green}; var a[2]; var m[2][2]; var i = 0; var b = false;\n"
                          "var colour = Red; channel c 1;\n"
                          "#define some a[0] == 1 || a[1] == 1 && i > 5; #define all (&& k:{0..1} @ (a[k] == 1));\n"
                          "#define full call(cfull, c);\n"
                          "P() = [i <= K] set{a[i % 2] = 1; i++; b = !b; colour = Green} -> c!i -> P();\n"
                          "S() = P() ||| (|||{2} @ [i > 9] never -> Stop);";

static const char fsm[] = "s(2) Text \"a b\" \"c\"\nbig(2) Nat \"5000000000\" \"7\"\n---\n0 0\n1 1\n---\n1 2 \"a\"\n";

static outcome query(const char *extension, const char *condition, const char *more) {
    bool is_file = strcmp(extension, "fsm") == 0;
    write_file(is_file             ? "m.fsm"
               : *extension == 'd' ? "m.dve"
                                   : "m.csp",
               is_file             ? fsm
               : *extension == 'd' ? dve
                                   : csp);
    return shell("specdiff diff m.%s m.%s %s -o run.db >screen; "
                 "specdiff query run.db states --param 'where=%s' %s --format csv >rows; code=$?; "
                 "tail -n +2 rows | cut -d, -f1 | tr '\\n' ' '; exit $code",
                 extension, extension, is_file ? "" : "--new-define K=1", condition, more);
}

static const char *const found[][3] = {
    {"dve", "A.crit", "2 "},
    {"dve", "A.never || A == never", ""},
    {"dve", "A == idle || A = crit", "1 2 3 "},
    {"dve", "A != crit and A.j>=1", "3 "},
    {"dve", "A->j == K && A.L == 2", "2 3 "},
    {"dve", "T[A.j] == 5 && T[0] == 4", "2 3 "},
    {"dve", "a[A.j] + a[0] == 1", "2 3 "},
    {"dve", "A.idle || A.crit && A.j == 1", "2 3 "},
    {"dve", "A.idle imply a[0]", "2 3 "},
    {"dve", "c = [1] and a[0] = A.j", "3 "},
    {"dve", "c == \"[1]\"", "3 "},
    {"dve", "!(4 / A.j == 1)", "2 3 "},
    {"csp", "some", "2 3 4 "},
    {"csp", "all", "4 "},
    {"csp", "i == 0 || i == 1 && b", "1 2 3 "},
    {"csp", "b = false && colour == Green", "4 "},
    {"csp", "(0 - i) % 3 == 2", "2 3 "},
    {"csp", "m[1][i] == 0", "1 2 3 "},
    {"csp", "|| k:{0..i - 1} @ (k == 1)", "4 "},
    {"csp", "@0 = c!i -> P()", "2 4 "},
    {"csp", "#[i > 9] never -> Stop = 2 and i < 1", "1 "},
    {"fsm", "s = a b", "1 "},
    {"fsm", "s.c || big == 0", "2 "},
    {"fsm", "big > 4000000000", "1 "},
};

TEST_LOOP(states_are_found_by_a_condition, SD_LENGTH(found)) {
    outcome run = query(found[_i][0], found[_i][1], "");
    ck_assert_str_eq(run.err, "");
    ck_assert_str_eq(run.out, found[_i][2]);
}

static const char *const refused[][3] = {
    {"dve", "Z = 1", "where:1:1: error: there is no variable, location or constant 'Z'"},
    {"dve", "A.crt", "did you mean 'A.crit'?"},
    {"dve", "A = crti", "did you mean 'crit'?"},
    {"dve", "a[0] = 1 and j = 1", "did you mean 'A.j'?"},
    {"dve", "a[2] == 0", "no variable, location or constant 'a[2]'"},
    {"dve", "a == 0", "needs an index"},
    {"dve", "A.j[A.j]", "is not an array"},
    {"dve", "crit", "can only be compared"},
    {"dve", "A + 1 > 0", "can only be compared"},
    {"dve", "A.j > 0 and", "expected a value or a name"},
    {"csp", "i = colur", "did you mean 'colour'?"},
    {"csp", "full", "a query cannot evaluate 'full'"},
};

TEST_LOOP(a_condition_that_makes_no_sense_is_refused, SD_LENGTH(refused)) {
    outcome run = query(refused[_i][0], refused[_i][1], "");
    ck_assert_int_eq(run.code, 2);
    assert_contains(run.err, refused[_i][2]);
}

TEST(an_empty_result_says_why) {
    outcome run = query("dve", "A.j == 2", "");
    ck_assert(run.code == 0 && !*run.out);
    assert_contains(run.err, "only the old side has such a state: add --param side=old");
    ck_assert_str_eq(query("dve", "A.j == 2", "--param side=old").out, "4 5 ");
    assert_contains(query("dve", "K == 1", "--param side=old").err, "side=new");
    run = query("dve", "c = [2, 2]", "");
    ck_assert(run.code == 0 && !*run.out);
    assert_contains(run.err, "no state has the value [2, 2]");
}

/* It has no brackets of its own, so that the operators' precedence counts. */
static void add_condition(sd_text *text, sd_random *random) {
    static const char *const values[] = {"x", "y", "a[0]", "a[x % 2]", "x + y * 2", "(y - 2) % 3", "1", "2"};
    static const char *const comparisons[] = {"==", "!=", "<", ">", "=="}, *const connectives[] = {"&&", "&&", "||"};
    for (int i = 0; i < 3; i++) {
        sd_text_printf(text, " %s ", i ? connectives[sd_random_below(random, SD_LENGTH(connectives))] : "");
        sd_text_add(text, values[sd_random_below(random, SD_LENGTH(values))]);
        sd_text_add(text, comparisons[sd_random_below(random, SD_LENGTH(comparisons))]);
        sd_text_add(text, values[sd_random_below(random, SD_LENGTH(values))]);
    }
}

TEST_LOOP(the_nearest_state_that_is_found_is_the_one_that_check_reaches, 8) {
    sd_random random = {(uint64_t)_i};
    const char *name = _i % 2 ? "m.csp" : "m.dve",
               *model = _i % 2 ? random_csp((uint64_t)_i) : random_dve((uint64_t)_i);
    write_file(name, model);
    ck_assert_int_eq(shell("specdiff diff %s %s -o run.db", name, name).code, 0);
    for (int i = 0; i < 12; i++) {
        sd_text text = {.arena = arena};
        add_condition(&text, &random);
        sd_result result =
            checked(input_named(name, model), (sd_gen_options){0}, (sd_check_options){ASKED(REACH, text.at)});
        outcome run =
            shell("specdiff query run.db --format csv --param 'c=%s' --sql \"SELECT coalesce(min(new_depth), -1) "
                  "FROM states WHERE satisfies(id, 'new', :c)\" | tail -n 1",
                  text.at);
        ck_assert_str_eq(run.err, "");
        ck_assert_int_eq(strtol(run.out, NULL, 10), result.trace ? (long)result.trace->count : -1);
    }
}
