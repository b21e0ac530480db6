/* DVE: what models mean, what they show, and how bad ones are refused. */
#include "lang/dve/dve.h"

#include "base/hash.h"
#include "base/text.h"
#include "gen/explicit/explore.h"
#include "tests/support/warnings.h"

static sd_gen_options options = {.threads = 1};

static const sd_source *source_of(const char *text) {
    sd_source *source = sd_alloc(arena, 1, sizeof *source);
    *source = (sd_source){"m.dve", text, strlen(text)};
    return source;
}

static const sd_model *model_of(const char *text) {
    const sd_model *model;
    assert_ok(sd_dve.load(arena, source_of(text), &options, &model, err));
    return model;
}

static sd_status explore(const char *text, sd_lts **out) {
    const sd_model *model;
    sd_size size;
    SD_TRY(sd_dve.load(arena, source_of(text), &options, &model, err));
    return sd_explore(arena, model, &options, &size, out, err);
}

/* The edges, each with the data that it changes: "0 P.a.b 1 x=1; ". */
static const char *behaviour_of(const char *model) {
    sd_lts *lts;
    sd_text text = {.arena = arena};
    assert_ok(explore(model, &lts));
    sd_text_add(&text, "");
    for (uint32_t s = 0; s < lts->state_count; s++) {
        for (SD_EACH_EDGE(e, lts, s)) {
            uint32_t target = lts->edges[e].target;
            sd_text_printf(&text, "%s%u %s %u", e ? "; " : "", s, lts->labels[lts->edges[e].label], target);
            for (const sd_attribute *a = lts->attributes; a < lts->attributes + lts->attribute_count; a++)
                if (a->kind == SD_DATA && sd_cell(a, s) != sd_cell(a, target))
                    sd_text_printf(&text, " %s=%s", a->name, sd_value_at(a, target)->text);
        }
    }
    return text.at ? text.at : "";
}

#define PROCESS(name, rest) "process " #name " { state a, b, c; init a; " rest " }\n"
#define END "system async;"
#define EFFECT(declarations, effects) declarations PROCESS(P, "trans a -> b { effect " effects "; };") END

static const char *const meanings[][2] = {
    {END, ""},
    {PROCESS(P, "") END, ""},
    /* Effects see those before them, and the new location. */
    {EFFECT("byte x, y, z;", "x = 2, y = x + P.b, z = P.a"), "0 P.a.b 1 x=2 y=3"},
    {EFFECT("byte x, y;", "x = 1 || 1 && 0, y = 1 | 2 & 2"), "0 P.a.b 1 y=2"},
    {EFFECT("int x, y;", "x = -7 % 3, y = -7 / 2"), "0 P.a.b 1 x=-1 y=-3"},
    {EFFECT("byte v[3] = {4}, w[1] = {5, 6}, x;", "x = v[0] + v[2] + w, v = 9"), "0 P.a.b 1 v[0]=9 x=9"},
    {EFFECT("const byte N = 2, T[N] = {3, N * 2}; byte x = T[0] - 2;", "x = T[x]"), "0 P.a.b 1 x=4"},
    /* A rule without a source has that of the one before; equal rules each count. */
    {PROCESS(P, "trans b -> c {}, a -> b {}, -> b {};") END, "0 P.a.b 1; 0 P.a.b 1; 1 P.b.c 2"},
    /* A local hides a global, and a later process can be named. */
    {"byte v; process P { byte v; state a, b; init a; trans a -> b { guard Q.a; effect v = Q->v + Q.v; }; }"
     "process Q { byte v = 3; state a; init a; }" END,
     "0 P.a.b 1 P.v=6"},
    /* The value comes from the old state; then the receiver's effects run, then the sender's. */
    {"byte x, y; channel k;" PROCESS(R, "trans a -> b { sync k?x; effect y = x + 1; };")
         PROCESS(S, "trans a -> b { sync k!S.a + 1; effect y = y * 2; };") END,
     "0 S.a.b|R.a.b 1 x=2 y=6"},
    {"channel k;" PROCESS(P, "trans a -> b { sync k!; }, a -> c { sync k?; };") END, ""},
    {"byte x = 1, y = 2; channel {byte, int} k[0];" PROCESS(S, "trans a -> b { sync k!{x, y}; };")
         PROCESS(R, "trans a -> b { sync k?{y, x}; }, a -> c { guard x == 0; sync k?{x, y}; };") END,
     "0 S.a.b|R.a.b 1 x=2 y=1"},
    {"byte x; channel {byte} k[2];" PROCESS(P, "trans a -> b { sync k!7; }, b -> b { guard !x; sync k!8; }, "
                                               "b -> c { sync k?x; };") END,
     "0 P.a.b 1 k=[7]; 1 P.b.b 2 k=[7, 8]; 1 P.b.c 3 x=7 k=[]; 2 P.b.c 4 x=7 k=[8]"},
    {"channel {byte, int} k[1];" PROCESS(P, "trans a -> a { sync k!{1, -2}; };") END, "0 P.a.a 1 k=[{1, -2}]"},
    /* While P is committed Q waits, and is no partner either. */
    {"channel k;" PROCESS(P, "commit b; trans a -> b {}, b -> c {}, b -> a { sync k!; };")
         PROCESS(Q, "trans a -> b { guard !P.a; }, a -> c { sync k?; };") END,
     "0 P.a.b 1; 1 P.b.c 2; 2 Q.a.b 3"},
    {PROCESS(P, "trans a -> b {};") PROCESS(N, "accept b; trans a -> b { guard P.a; };") "system async property N;",
     "0 P.a.b 1"},
    /* The clauses come in any order, guards may be a list, and rules need no separators. */
    {"process P { init b; assert a: 1; state a, b, c; trans b -> a { guard 1, 2; } b -> c { guard 1, 0; }, -> b {} }" END,
     "0 P.b.a 1; 0 P.b.b 0"},
    /* DiVinE 3's keywords are still names. */
    {EFFECT("byte input, key, for, ltl = 2, expression = 1;", "input = expression and key, for = ltl"),
     "0 P.a.b 1 for=2"},
    {EFFECT("input byte n = 2, none, T[n] = {5, 6}; byte x;", "x = T[n - 1] + none"), "0 P.a.b 1 x=6"},
    /* A local channel hides a global one. */
    {"channel k; process P { channel {byte} k[1]; state a, b; init a; trans a -> b { sync k!4; }; }"
     "process Q { byte v; state a, b; init a; trans a -> b { sync P->k?v; }, a -> a { sync k?; }; }" END,
     "0 P.a.b 1 P.k=[4]; 1 Q.a.b 2 P.k=[] Q.v=4"},
    /* A macro expands as if in brackets, may be defined later, and has a name space of its own. */
    {"byte x, sum = 1;" PROCESS(
         P,
         "trans a -> b { effect x = sum(sum, two) * two(); };") "expression sum(i, j) { i + j } expression two() { sum(1, 1) }" END,
     "0 P.a.b 1 x=6"},
    /* It sees the variables of the process that uses it, but no parameters or loop variables. */
    {"const byte i = 7; expression f() { v + i } process T(key i) { byte v = i; state a, b; init a; trans a -> b "
     "{ effect v = f(); }; } for (i : 1 .. 1) { process T(i); }" END,
     "0 T_1.a.b 1 T_1.v=8"},
    /* Only the keys name an instance, which may come before its template. */
    {"process T(-1, 2, 3); process U(5); process T(key i, n, key j) { int v[n]; state a, b; init a; trans a -> b "
     "{ effect v[n - 1] = i * j * U()->w + U.w; }; } process U(key) { byte w = key; state a; init a; }" END,
     "0 T_m1_3.a.b 1 T_m1_3.v[1]=-10"},
    {"process T(key i, key j) { state a, b; init a; trans a -> b { guard T(0, 0).a, i + j == 2; }; }"
     "for (x : 0..1) { for (y : x..2 - x) { process T(x, y); } }" END,
     "0 T_0_2.a.b 1; 0 T_1_1.a.b 2; 1 T_1_1.a.b 3; 2 T_0_2.a.b 3"},
    {"process T(key i) { channel k; byte v; state a, b; init a; trans a -> b { guard i; sync T(1 - i)->k!i + 8; }, "
     "a -> b { sync k?v; }; } process T(0); process T(1);" END,
     "0 T_1.a.b|T_0.a.b 1 T_0.v=9"},
    {PROCESS(P, "trans a -> b {};") "property " PROCESS(N, "trans a -> b {};") "property ltl L 'not LTL'" END,
     "0 P.a.b 1"},
};

TEST_LOOP(a_model_means_what_the_manual_says, SD_LENGTH(meanings)) {
    ck_assert_str_eq(behaviour_of(meanings[_i][0]), meanings[_i][1]);
}

/* Writes a text with `@` as an instance's key, `#` as its neighbour and `$` as a macro, in one of two spellings. */
static void spell(sd_text *text, const char *pattern, const char *key, const char *neighbour, const char *macro) {
    for (const char *c = pattern; *c; c++)
        sd_text_add(text, *c == '@' ? key : *c == '#' ? neighbour : *c == '$' ? macro : (char[]){*c, 0});
}

TEST_LOOP(instances_behave_as_the_processes_written_out, 30) {
    static const char *const parts[][4] = {
        {"", "guard #.a;", "guard v != @ % 2;", "guard $ * 2 < 6;"},
        {"", "", "sync k?v;", "sync #->k!$ % 3;"},
        {"", "effect v = (v + @) % 3;", "effect x = $ % 3;", "effect #->v = x;"},
    };
    sd_random random = {(uint64_t)_i};
    sd_text body = {.arena = arena}, made = {.arena = arena}, plain = {.arena = arena};
    uint32_t count = 1 + sd_random_below(&random, 3);
    sd_text_add(&body, "{ channel k; byte v = @; state a, b; init a; trans a -> b {}");
    for (int rule = 0; rule < 4; rule++) {
        sd_text_printf(&body, ", %c -> %c {", "ab"[rule % 2], "ab"[sd_random_below(&random, 2)]);
        for (size_t p = 0; p < SD_LENGTH(parts); p++)
            sd_text_add(&body, parts[p][sd_random_below(&random, 4)]);
        sd_text_add(&body, "}");
    }
    sd_text_add(&body, "; }");

    sd_text_printf(&made, "input byte N = %u; byte x; expression f(n) { x + n } process T(key i)", count);
    spell(&made, body.at, "i", "T((i + 1) % N)", "f(i)");
    sd_text_add(&made, "for (j : 0 .. N - 1) { process T(j); }" END);
    sd_text_add(&plain, "byte x;");
    for (uint32_t i = 0; i < count; i++) {
        char key = (char)('0' + i), next = (char)('0' + (i + 1) % count);
        sd_text_printf(&plain, "process T_%u", i);
        spell(&plain, body.at, (char[]){key, 0}, (char[]){'T', '_', next, 0}, (char[]){'(', 'x', '+', key, ')', 0});
    }
    sd_text_add(&plain, END);
    ck_assert_msg(strcmp(behaviour_of(made.at), behaviour_of(plain.at)) == 0, "%s", made.at);
}

#define TEMPLATE(parameters) "process T(" parameters ") { state a; init a; }\n"
#define RULE(declarations, body) declarations "\n" PROCESS(P, "trans\na -> b { " body " };") END

/* The model, then the line and column, the message, and a part of the notes. */
static const char *const mistakes[][4] = {
    {RULE("byte turn;", "guard trun;"), "3:16", "there is no variable or constant 'trun'", "did you mean 'turn'?"},
    {RULE("", "guard b;"), "3:16", "there is no variable or constant 'b'", "did you mean 'P.b'?"},
    {RULE("", "guard P.d;"), "3:18", "process P has no state 'd'", "^"},
    {RULE("", "guard Q.a;"), "3:16", "there is no process 'Q'", ""},
    {RULE("channel send;", "sync sned!;"), "3:15", "there is no channel 'sned'", "did you mean 'send'?"},
    {RULE("channel k;", "guard k;"), "3:16", "'k' is a channel, which has no value", ""},
    {RULE("byte x;", "sync x!;"), "3:15", "'x' is a variable, not a channel", ""},
    {RULE("byte x;", "guard x = 1;"), "3:18", "a guard cannot assign; to compare, write '=='", ""},
    {RULE("byte x;", "guard x[0];"), "3:16", "'x' is not an array", ""},
    {RULE("byte x;", "effect x = 1; guard x;"), "3:24", "expected '}', found 'guard'", ""},
    {RULE("byte x;", "effect x = 1"), "3:23", "expected ',' or ';', found '}'", ""},
    {RULE("const byte N = 1;", "effect N = 2;"), "3:17", "a constant cannot be assigned", ""},
    {RULE("const byte T[2];", "effect T[0] = 2;"), "3:17", "a constant cannot be assigned", ""},
    {RULE("channel {byte} k;", "sync k!;"), "3:15", "channel k carries 1 value on line 1, but 0 here", ""},
    {"byte x;\nint x;" END, "2:5", "'x' is already declared, as a variable on line 1", ""},
    {"byte state;" END, "1:6", "expected a variable's name, found the keyword 'state'", ""},
    {"byte x = 256;" END, "1:10", "a byte must be from 0 to 255, not 256", ""},
    {"byte x = x;" END, "1:10", "'x' is used in its own declaration", ""},
    {"byte x, v[x];" END, "1:11", "a constant is needed here, but 'x' is not one", ""},
    {"byte v[1 / 0];" END, "1:10", "division by zero: 1 / 0", ""},
    {"byte v[2000000000];" END, "1:8", "an array's length must be from 1 to 65536, not 2000000000", ""},
    {"byte v[65536], x;" END, "1:16", "a state would have more than 65,536 variables and cells", ""},
    {"channel k[2];" END, "1:9", "a channel with a buffer needs types, as in 'channel {byte} k[2];'", ""},
    {"process P { state a; init a; trans a -> a {};\n" END, "2:1", "expected '}', found 'system'", ""},
    {"process P { state a; init a; trans a -> a { guard 1;\n, a -> a {}; }" END, "2:1",
     "expected 'sync', 'effect' or '}', found ','", ""},
    {"process P { state a; trans a -> a {}; }" END, "1:22", "expected 'init', found 'trans'", ""},
    {"proces P {}" END, "1:1",
     "expected 'byte', 'int', 'const', 'input', 'channel', 'expression', 'process', 'for', 'property' or 'system', "
     "found 'proces'",
     "did you mean 'process'?"},
    {RULE("", "gaurd 1;"), "3:10", "expected 'guard', 'sync', 'effect' or '}', found 'gaurd'", "did you mean 'guard'?"},
    {RULE("", "guard P == b;"), "3:16", "'P' is a process; write P.STATE or P->VARIABLE", ""},
    {RULE("", "}; b -> c {"), "3:11", "rules are separated by ',', and only the last ends in ';'", ""},
    {"byte x;\n", "1:8", "a model must end in 'system async;'", ""},
    {"system sync;", "1:8", "synchronous systems are not supported, only 'system async'", ""},
    {"byte x;\n" PROCESS(N, "trans a -> a { effect x = 1; };") "system async property N;", "2:51",
     "a property process can only have guards", ""},
    {"process P { state a, b; init a, b; }" END, "1:30", "several initial states are not supported", ""},
    {"process P { byte k; state a; init a; }\n" PROCESS(Q, "trans\na -> a { sync P->k!; };") END, "3:18",
     "'k' is a variable, not a channel", ""},
    {"process P { channel k; state a; init a; trans\na -> a { guard P->k; }; }" END, "2:16",
     "'k' is a channel, which has no value", ""},
    {"process P { const byte N = P->N; state a; init a; }" END, "1:28", "'N' is used in its own declaration", ""},
    {RULE("expression f(i) { i }", "guard f();"), "3:16", "f takes 1 argument, not 0", ""},
    {RULE("expression full() { 1 }", "guard ful();"), "3:16", "there is no expression 'ful'", "did you mean 'full'?"},
    {RULE("expression f() { g() } expression g() { f() }", "guard f();"), "1:41", "the expression 'f' uses itself", ""},
    {RULE("byte x; expression f() { x + 1 }", "effect f() = 1;"), "3:17", "only a variable can be assigned", ""},
    {"expression f() { 1\n" END, "1:16", "this '{' is never closed", ""},
    {"expression f(i, i) { 1 }" END, "1:17", "there are two parameters called 'i'", ""},
    {"process T(1);" END, "1:9", "there is no process template 'T'", ""},
    {TEMPLATE("i") "process T(1); process T(2);" END, "2:23", "'T' is already declared, as a process on line 2",
     "(key id)"},
    {TEMPLATE("key i") "byte x; process T(x);" END, "2:19", "a constant is needed here, but 'x' is not one", ""},
    {TEMPLATE("key i") "process T(1);" RULE("", "guard T(2).a;"), "4:16", "the process template T has no instance T_2",
     ""},
    {TEMPLATE("key i") "process T(1); system async property T_1;", "2:37", "an instance cannot be a property process",
     ""},
    {"for (i : 2 .. 1) {}" END, "1:15", "this loop's last value must be from 2 to 32767, not 1", ""},
    {"for (i : 0 .. 9999) { for (j : 0 .. 9999) {} }" END, "1:43",
     "expressions, instances and loops expand to more than 4,194,304 tokens", ""},
    {"if (1) { process T(1); }" END, "1:1", "'if' blocks of instances are not supported, only 'for' loops", ""},
    {"property " TEMPLATE("i") END, "1:18", "a property process cannot have parameters", ""},
    {"property ltl L G a" END, "1:16", "expected a formula in quotes, found 'G'", ""},
    /* At run time. */
    {"byte x = 250;\n" PROCESS(P, "trans\na -> a { effect x = x + 3; };") END, "3:17",
     "overflow: x cannot hold 256, only 0 to 255", "where x = 253"},
    {RULE("int v[2];", "effect v[1] = 40000;"), "3:17", "overflow: v[1] cannot hold 40000, only -32768 to 32767", ""},
    {RULE("byte v[2], i = 2;", "effect v[i] = 1;"), "3:17", "index 2 is out of range: v has 2 cells", "i = 2"},
    {RULE("channel {byte} k[1];", "sync k!300;"), "3:17", "overflow: channel k cannot carry 300, only 0 to 255", ""},
};

TEST_LOOP(a_mistake_is_named_at_its_place, SD_LENGTH(mistakes)) {
    sd_lts *lts;
    ck_assert_int_ne(explore(mistakes[_i][0], &lts), SD_OK);
    ck_assert_str_eq(err->message, mistakes[_i][2]);
    ck_assert_str_eq(err->place + strlen("m.dve:"), mistakes[_i][1]);
    assert_contains(err->notes, mistakes[_i][3]);
}

TEST(defines_override_constants) {
    const char *model =
        "const byte SIZE = 1; byte v[SIZE];"
        "process P { const int K = 1; state a, b; init a; trans a -> b { effect v[SIZE - 1] = K; }; }" END;
    const char *defines[] = {"SIZE=9", "SIZE=3", "P.K=7"};
    sd_lts *lts;
    options.defines = (sd_names){defines, 3, 3};
    ck_assert_str_eq(behaviour_of(model), "0 P.a.b 1 v[2]=7");
    defines[2] = "SIZE=300";
    ck_assert_int_eq(explore(model, &lts), SD_BAD_INPUT);
    ck_assert_str_eq(err->message, "-D SIZE=300: the value must be a number from 0 to 255");
    defines[2] = "SIZ=1";
    ck_assert_int_eq(explore(model, &lts), SD_BAD_INPUT);
    assert_contains(err->notes, "did you mean 'SIZE'?");
    options.defines.count = 0;
}

TEST(defines_set_inputs_but_not_parameters) {
    const char *model = "input int T[3] = {1, 1, 1}; byte x; process P(key n) { input byte k; state a, b; init a; "
                        "trans a -> b { effect x = 100 * n + 10 * k + T[0] + T[1] + T[2]; }; } process P(1);" END;
    const char *defines[] = {"P_1.k=true", "T={7, -2}"};
    sd_lts *lts;
    options.defines = (sd_names){defines, 2, 2};
    ck_assert_str_eq(behaviour_of(model), "0 P_1.a.b 1 x=115");
    static const char *const wrong[][2] = {{"T=1", "up to 3 numbers"},
                                           {"T={1,2,3,4}", "up to 3 numbers"},
                                           {"T={1", "up to 3 numbers"},
                                           {"n=2", "there is no constant 'n'"}};
    for (size_t i = 0; i < SD_LENGTH(wrong); i++) {
        defines[1] = wrong[i][0];
        ck_assert_int_eq(explore(model, &lts), SD_BAD_INPUT);
        assert_contains(err->message, wrong[i][1]);
    }
    options.defines.count = 0;
}

TEST(macros_that_double_are_refused) {
    sd_text text = {.arena = arena};
    sd_lts *lts;
    sd_text_add(&text, "expression m0() { 1 } expression first(i, j) { i }");
    for (int i = 0; i < 40; i++)
        sd_text_printf(&text, "expression m%d() { first(m%d(), m%d()) }", i + 1, i, i);
    sd_text_add(&text, "byte x = m40();" END);
    ck_assert_int_eq(explore(text.at, &lts), SD_BAD_INPUT);
    assert_contains(err->message, "expand to more than");
}

static int32_t initial_value(const sd_model *model, const sd_atom *atom) {
    sd_stepper *stepper;
    int32_t value;
    assert_ok(model->ops->new_stepper(model, arena, &stepper));
    assert_ok(model->ops->evaluate(stepper, atom, model->initial, &value, err));
    return value;
}

static sd_atom atom_of(const sd_model *model, const char *text) {
    sd_atom atom;
    assert_ok(model->ops->compile(model, arena, source_of(text), true, &atom, err));
    return atom;
}

TEST(assertions_and_the_property_process_become_properties) {
    const sd_model *model =
        model_of("process P { byte v = 2; state a, b; init a; assert a: v < 2, b: v < 2; }\n" PROCESS(
            N, "accept b; trans a -> b { guard P->v == 2; }, b -> b {};") "system async property N;");
    ck_assert_uint_eq(model->assertion_count, 3);
    ck_assert_str_eq(model->assertions[0].text, "assert P.a: v < 2");
    for (int a = 0; a < 2; a++) {
        sd_atom violation = atom_of(model, model->assertions[a].argument);
        ck_assert_int_eq(model->assertions[a].kind, SD_NEVER);
        ck_assert_int_eq(initial_value(model, &violation), a == 0);
    }
    const sd_claim *claim = model->assertions[2].claim;
    ck_assert(claim->state_count == 3 && claim->edge_count == 2 && !claim->accepting[0] && claim->accepting[1]);
    ck_assert_int_eq(initial_value(model, claim->edges[0].guard), 1);
    ck_assert_ptr_null(claim->edges[1].guard);
}

TEST(each_property_is_listed_with_its_own_rules) {
    const sd_model *model = model_of(PROCESS(P, "") "expression on() { P.a } property " PROCESS(
        M,
        "trans a -> b { guard on(); };") "property ltl L \"G on\";" PROCESS(N,
                                                                            "trans a -> c {}, c -> c {};") "system async property N;");
    const sd_property *p = model->assertions;
    ck_assert_uint_eq(model->assertion_count, 3);
    ck_assert(p[0].kind == SD_CLAIM && p[1].kind == SD_LTL && p[2].kind == SD_CLAIM);
    ck_assert(p[0].claim->edge_count == 1 && p[2].claim->edge_count == 2 && p[2].claim->edges[0].target == 2);
    ck_assert_str_eq(p[0].claim->edges[0].guard->text, "P . a");
    ck_assert_str_eq(p[1].name, "L");
    ck_assert_uint_eq(model->slot_count, 1);
}

/* A formula, and its translation with ' for ", or else the column and the message of its refusal. */
static const char *const formulas[][2] = {
    {"GFa", "G F 'a()'"},
    {"[](a -> <>!b)", "G ('a()' -> F !'b()')"},
    {"aUb * Oa + false", "'a()' U 'b()' && X 'a()' || false"},
    {"Good V inCS_R", "'Good()' R 'inCS_R()'"},
    {"a ^ b", "'a()' <-> !'b()'"},
    {"a || b && a U b", "(('a()' || 'b()') && 'a()') U 'b()'"},
    {"G(a -> b -> a)", "G (('a()' -> 'b()') -> 'a()')"},
    {"G c", "19: there is no expression 'c'"},
    {"F f", "19: f takes 1 argument, not 0"},
    {"G P.a", "19: there is no expression 'P'"},
    {"(a b", "20: expected an operator or ')', found 'b'"},
    {"a U", "20: expected an atom or '(', but the formula ends"},
};

TEST_LOOP(a_formula_is_read_as_divine_reads_it, SD_LENGTH(formulas)) {
    const char *text, *said;
    assert_ok(sd_format(arena, &text,
                        "property ltl L \"%s\" expression a() {1} expression b() {1} expression Good() {1}"
                        "expression inCS_R() {1} expression f(i) {i}" END,
                        formulas[_i][0]));
    const sd_property *p = model_of(text)->assertions;
    if (p->refusal)
        assert_ok(sd_format(arena, &said, "%s: %s", p->refusal->place + strlen("m.dve:1:"), p->refusal->message));
    else
        assert_ok(sd_format(arena, &said, "%s", p->argument));
    for (char *quote; (quote = strchr(said, '"'));)
        *quote = '\'';
    ck_assert_str_eq(said, formulas[_i][1]);
}

TEST(only_an_unusual_grouping_gets_a_warning) {
    warning_log *log = new_warning_log();
    const sd_model *model;
    const char *text = "property ltl A 'true && true -> true'\nproperty ltl B 'true -> true && true'" END;
    assert_ok(sd_dve.load(arena, source_of(text), &(sd_gen_options){.observer = &log->observer}, &model, err));
    assert_contains(
        warnings_in(log),
        "m.dve:2:16: as in DiVinE, binary operators group to the left, so this means (true -> true) && true");
    ck_assert_ptr_null(strstr(warnings_in(log), "m.dve:1:"));
}

TEST(an_assertion_that_fails_to_run_names_its_own_line) {
    const sd_model *model = model_of("byte x;\n" PROCESS(P, "\nassert a: 1 / x;") END);
    sd_atom violation = atom_of(model, model->assertions[0].argument);
    sd_stepper *stepper;
    int32_t value;
    assert_ok(model->ops->new_stepper(model, arena, &stepper));
    ck_assert_int_eq(model->ops->evaluate(stepper, &violation, model->initial, &value, err), SD_RUN_ERROR);
    ck_assert_str_eq(err->place, "m.dve:3:13");
}

TEST(an_atom_is_an_event_or_knows_how_far_a_location_is) {
    const sd_model *model = model_of(PROCESS(P, "trans a -> b {}, b -> c {};") PROCESS(Q, "trans a -> c {};") END);
    ck_assert_str_eq(atom_of(model, "P.a.b").event, "P.a.b");
    sd_atom typo;
    ck_assert_int_eq(model->ops->compile(model, arena, source_of("Q.a.cc"), true, &typo, err), SD_BAD_INPUT);
    assert_contains(err->notes, "did you mean 'Q.a.c'?");
    ck_assert_ptr_null(atom_of(model, "P.a|Q.a").event);
    sd_atom both = atom_of(model, "P.c + Q.c > 1");
    sd_stepper *stepper;
    uint32_t distance;
    assert_ok(model->ops->new_stepper(model, arena, &stepper));
    assert_ok(model->ops->distance(stepper, &both, model->initial, &distance, err));
    ck_assert_uint_eq(distance, 3);
}

static const sd_construct *last_construct(const sd_model *model) {
    return &model->syntax->constructs[model->syntax->graph->state_count - 1];
}

TEST(a_rule_has_one_text_however_it_is_written) {
    const sd_construct *one = last_construct(model_of(RULE("const byte N = 2; byte x;", "guard (x<N) and\nnot x;")));
    const sd_construct *two = last_construct(model_of(RULE("byte x;", "guard /* why */ x < 2 && !x;")));
    ck_assert_str_eq(one->text, "a -> b { guard x < 2 && ! x ; }");
    ck_assert_str_eq(two->text, one->text);
    ck_assert_str_eq(one->name, "P.a.b");
    assert_contains(one->written, "x < N");
    ck_assert(one->span.line == 3 && one->span.last_line == 4);
}
