/* The messages for wrong models, and their positions. */
#include "tests/lang/csp/csp.h"

typedef struct {
    const char *model, *place, *words;
} mistake;

static void check_mistake(mistake m, sd_gen_options options, sd_status expected) {
    sd_lts *lts;
    const char *said;
    ck_assert_int_eq(csp_try(arena, m.model, options, &lts), expected);
    assert_ok(sd_format(arena, &said, "%s\n%s", err->message, err->notes));
    assert_contains(said, m.words);
    ck_assert_str_eq(err->place + (strncmp(err->place, "m.csp:", 6) == 0 ? 6 : 0), m.place);
}

static const mistake mistakes[] = {
    {"", "m.csp", "defines no process"},
    {"P(i) = Stop;", "m.csp", "--process 'P(...)'"},
    {"P = a -> -> P;", "1:10", "expected a process, found '->'"},
    {"P = a -> P\nQ = P;", "1:10", "expected ';'"},
    {"#define N 1\nvar x;", "1:11", "expected ';'"},
    {"var x = 1; int y = 2; P = Stop;", "1:12",
     "expected a declaration, such as 'var x = 0;' or 'P() = a -> P();', found 'int'"},
    {"#define N 1;\nassert P deadlockfree;", "2:1", "expected a declaration"},
    {"channel c 0;\nP() a -> P();", "2:1", "expected a declaration"},
    {"P = Stop; #assert P deadlockfree; done", "1:35", "expected a declaration"},
    {"var x; P = a{x = 1\u037e x = 2} -> P;", "1:21", "expected ';', found 'x'"},
    {"P = (a -> P;\nQ = P;", "1:5", "never closed"},
    {"P = a{1) -> P;", "1:8", "does not close the '{'"},
    {"Ping = a -> Pign;", "1:13", "did you mean 'Ping'?"},
    {"P = a -> b;", "1:10", "'b -> Skip'"},
    {"var count; P = a{cuont++} -> P;", "1:18", "did you mean 'count'?"},
    {"channel line 0; P = lien!1 -> P;", "1:21", "did you mean 'line'?"},
    {"P(i) = P(i, i);", "1:8", "takes 1 argument, not 2"},
    {"P = Stop;\nP = Skip;", "2:1", "m.csp:1"},
    {"var x; enum {x};", "1:14", "already defined"},
    {"P(i, i) = Stop;", "1:6", "two parameters"},
    {"P(i) = a{i = 1} -> Stop;", "1:12", "'i' is a parameter"},
    {"var x; P = [x = 1] Stop;", "1:13", "write '=='"},
    {"var x; P = a{x += 1} -> P;", "1:16", "x = x + y"},
    {"var x; P = a{x = 1 x = 2} -> P;", "1:20", "expected ';'"},
    {"P = a{} -> P;", "1:6", "at least one statement"},
    {"var x; channel c 0; P = c?x -> P;", "1:27", "c?v{x = v}"},
    {"channel c[2] 0; P = c!1 -> P;", "1:21", "needs an index"},
    {"channel c 0; P = [call(cfull, c)] Stop;", "1:31", "no buffer"},
    {"var n; P = ||| i:{0..n} @ Stop;", "1:22", "not on a variable"},
    {"P = [] i:{0..1}; j:{0..i} @ Stop;", "1:24", "no variable or constant 'i'"},
    {"var x; P = P \\ {a.x};", "1:17", "must not depend on a variable"},
    {"#define A B; #define B A;", "1:24", "in terms of itself"},
    {"#define m(i) i; P = e.call(m) -> P;", "1:28", "takes 1 argument, not 0"},
    {"var x:{1..3} = 4;", "1:5", "outside its range"},
    {"var a[2] = [1, 2, 3];", "1:5", "3 initial values"},
    {"var a[2][2] = [[1, 2], [3, 4]];", "1:5", "arrays are flat"},
    {"var x; P = {x = x > 0 ? 1 : 2} -> P;", "1:23", "no '?:'"},
    {"var n = 2; var a[n];", "1:18", "a constant is needed"},
    {"#import \"Mine\";", "1:9", "\"Mine\" is C# code"},
    {"var<Tree> t;", "1:5", "'Tree' is not built in"},
    {"var<Queue> q; P = {q.Enque(1)} -> P;", "1:22", "did you mean 'Enqueue'?"},
    {"P = e.call(Powe, 1) -> P;", "1:12", "did you mean 'Pow'?"},
    {"P = e.call(Pow, 1) -> P;", "1:12", "does not take 1 argument"},
    {"#include \"absent.csp\";", "1:10", "cannot include absent.csp"},
    {"#include \".\";", "1:10", "cannot include"},
    {"P = Wait[2]; P;", "1:5", "timed"},
    {"P = Stop; #assert P deadlockfee;", "1:21", "did you mean 'deadlockfree'?"},
    {"P = Stop; #assert P reaches goal;", "1:29", "'goal'"},
    {"P = Stop; #assert P refines <T> P;", "1:30", "'F' or 'FD'"},
    {"P = Stop; #alphabet Q {a};", "1:21", "no process 'Q'"},
    /* Limits */
    {"var a[300][300];", "1:12", "at most 65,536 elements"},
    {"var a = [0(70000)];", "1:10", "65,536 elements"},
    {"channel c 70000;", "1:11", "65,536 messages"},
    {"P = e.2147483648 -> P;", "1:7", "32 bits"},
};

TEST_LOOP(a_mistake_is_refused_at_its_place, SD_LENGTH(mistakes)) {
    check_mistake(mistakes[_i], (sd_gen_options){0}, SD_BAD_INPUT);
}

static const mistake failures[] = {
    {"var x = 1; P = a{x--} ->\n b.(6 / x) -> P;", "2:7", "where x = 0"},
    {"var v[2]; var i; P = a{v[i] = 1; i++} -> P;", "1:25", "index 2 is out of range"},
    {"var x = true; P = a{x++} -> P;", "1:21", "true"},
    {"var x; P = [x] Skip;", "1:13", "a boolean is needed"},
    {"var x; P = a{x++} -> assert(x < 2); P;", "1:22", "where x = 2"},
    {"var<Stack> s; P = {s.Pop()} -> P;", "1:22", "the Stack is empty"},
    {"var<Stack> s; P = {s.Enqueue(1)} -> P;", "1:22", "a Queue is needed"},
    {"var<List> s; P = e.s.Get(0) -> P;", "1:22", "outside a List of 0 items"},
    {"var<HashTable> t; P = e.t.GetValue(4) -> P;", "1:27", "the HashTable has no key 4"},
    {"var<HashTable> t; P = {t.Add(4)} -> P;", "1:26", "a Queue, Stack, List or Set is needed"},
    {"var<List> t; P = {t.Add(4, 5)} -> P;", "1:21", "a HashTable is needed"},
    {"var x; P = e.call(ArrayMax, x) -> P;", "1:19", "an array is needed"},
    {"var x = [true]; P = e.call(ArrayMin, x) -> P;", "1:28", "an array of numbers is needed"},
    {"channel c 1; P = e.call(cpeek, c) -> P;", "1:25", "empty"},
    {"channel c[2] 1; P(i) = c[i]!0 -> P(i + 1); S = P(0);", "1:24", "index 2 is outside 'c'"},
    {"P = Skip;\n P;", "2:2", "unguarded recursion: 'P'"},
    {"P(i) = a -> Stop [] P(i + 1); S = P(0);", "1:21", "unguarded recursion"},
    {"P = P ||| a -> Stop;", "1:5", "unguarded recursion"},
    {"P(i) = P(2 * i) || P(2 * i + 1); S = P(1);", "1:8", "unguarded recursion"},
    {"P(n) = go -> [] i:{1..n} @ a -> Stop; S = P(0);", "1:17", "empty: 1..0"},
    {"S = [] i:{1..300}; j:{1..300} @ Stop;", "1:20", "at most 65,536 values"},
    {"S = |||{-1} @ Stop;", "1:5", "-1 processes"},
    {"var x; P = a.x -> P; S = P || Stop;", "1:12", "#alphabet P"},
    {"P(i) = a.i -> P(i + 1); S = P(0) || Stop;", "1:8", "recursion keeps changing"},
    {"channel c 0; S = go -> (c?m -> a.m -> Stop || Stop) [] Stop;", "1:32", "an input"},
    {"P = a -> (P interrupt Stop);", "1:11", "too large to store"},
    {"P = a -> (P ||| Stop);", "1:11", "keep being spawned"},
    /* The same text stands twice, and only the second fails. */
    {"var v[2]; var i; P = a{v[i] = 1} -> b{i = 2} ->\n a{v[i] = 1} -> Stop;", "2:5", "i = 2"},
    {"var x; channel c 0; P = c?m{x = 1 / m} -> Stop;\nQ = c?m{x = 1 / m} -> Stop; S = [false] P ||| c!0 -> Stop ||| Q;",
     "2:15", "1 / 0"},
};

TEST_LOOP(a_run_time_error_says_where_it_is, SD_LENGTH(failures)) {
    check_mistake(failures[_i], (sd_gen_options){0}, SD_RUN_ERROR);
}

TEST(wrong_options_are_refused) {
    const char *model = "#define SIZE 1; P = Stop;", *near = "SIZ=2", *bare = "SIZE", *junk = "SIZE=1;";
    check_mistake((mistake){model, "m.csp", "did you mean 'SIZE'?"}, (sd_gen_options){.defines = {&near, 1, 1}},
                  SD_BAD_INPUT);
    check_mistake((mistake){model, "", "NAME=VALUE"}, (sd_gen_options){.defines = {&bare, 1, 1}}, SD_BAD_INPUT);
    check_mistake((mistake){model, "-D SIZE:1:2", "expected nothing after the value, found ';'"},
                  (sd_gen_options){.defines = {&junk, 1, 1}}, SD_BAD_INPUT);
    check_mistake((mistake){model, "--process:1:1", "0 arguments"}, (sd_gen_options){.process = "P(1)"}, SD_BAD_INPUT);
    check_mistake((mistake){"S = |||{..} @ a -> Stop;", "1:5", "any number"}, (sd_gen_options){.no_counters = true},
                  SD_RUN_ERROR);
}

/* The start, the part that is repeated, the end, and a part of the message. */
static const char *const oversized[][4] = {
    {"P = ", "(", "", "nested"},
    {"P = ", "a -> ", "Stop;", "deep"},
    {"P = ", "[true] ", "Stop;", "nested"},
    {"P = Stop", " interrupt Stop", ";", "deep"},
    {"P = e.", "- ", "x -> P;", "nested"},
    {"P = e", ".1", " -> P;", "64 fields"},
    {"var x; P = e.x", " + x", " -> P;", "deep"},
};

TEST_LOOP(an_oversized_model_is_refused, SD_LENGTH(oversized)) {
    sd_text text = {.arena = arena};
    sd_lts *lts;
    sd_text_add(&text, oversized[_i][0]);
    for (int i = 0; i < 11000; i++)
        sd_text_add(&text, oversized[_i][1]);
    sd_text_add(&text, oversized[_i][2]);
    ck_assert_int_eq(csp_try(arena, text.at, (sd_gen_options){0}, &lts), SD_BAD_INPUT);
    assert_contains(err->message, oversized[_i][3]);
}

TEST(macros_that_double_are_refused) {
    sd_text text = {.arena = arena};
    sd_lts *lts;
    sd_text_add(&text, "var x; #define m0 x;");
    for (int i = 0; i < 40; i++)
        sd_text_printf(&text, "#define m%d m%d + m%d;", i + 1, i, i);
    ck_assert_int_eq(csp_try(arena, text.at, (sd_gen_options){0}, &lts), SD_BAD_INPUT);
    assert_contains(err->message, "more than");
}
