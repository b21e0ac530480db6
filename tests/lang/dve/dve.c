/* DVE: what models mean, what they show, and how bad ones are refused. */
#include "lang/dve/dve.h"

#include "base/text.h"
#include "gen/explicit/explore.h"
#include "tests/support/test.h"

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
};

TEST_LOOP(a_model_means_what_the_manual_says, SD_LENGTH(meanings)) {
    ck_assert_str_eq(behaviour_of(meanings[_i][0]), meanings[_i][1]);
}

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
    {"proces P {}" END, "1:1", "expected 'byte', 'int', 'const', 'channel', 'process' or 'system', found 'proces'",
     "did you mean 'process'?"},
    {RULE("", "gaurd 1;"), "3:10", "expected 'guard', 'sync', 'effect' or '}', found 'gaurd'", "did you mean 'guard'?"},
    {RULE("", "guard P == b;"), "3:16", "'P' is a process; write P.STATE or P->VARIABLE", ""},
    {RULE("", "}; b -> c {"), "3:11", "rules are separated by ',', and only the last ends in ';'", ""},
    {"byte x;\n", "1:8", "a model must end in 'system async;'", ""},
    {"system sync;", "1:8", "synchronous systems are not supported, only 'system async'", ""},
    {"byte x;\n" PROCESS(N, "trans a -> a { effect x = 1; };") "system async property N;", "2:51",
     "a property process can only have guards", ""},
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
