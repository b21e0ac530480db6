/* Each construct on a model small enough to work out by hand. */
#include "tests/lang/csp/csp.h"
#include "tests/support/warnings.h"

/* "0 a 1, 1 tau 0" */
static const char *edges_of(const sd_lts *lts) {
    sd_text text = {.arena = arena};
    sd_text_add(&text, "");
    for (uint32_t s = 0; s < lts->state_count; s++)
        for (SD_EACH_EDGE(e, lts, s))
            sd_text_printf(&text, "%s%u %s %u", e ? ", " : "", s, lts->labels[lts->edges[e].label],
                           lts->edges[e].target);
    return text.at ? text.at : "";
}

static const char *const graphs[][2] = {
    {"S = Stop();", ""},
    {"S = go -> Skip();", "0 go 1, 1 terminate 2"},
    {"S = go -> S;", "0 go 0"},
    {"P = x -> y -> P; S = go -> x -> y -> P;", "0 go 1, 1 x 2, 2 y 3, 3 x 2"},
    {"S = x -> Skip [] y -> Stop;", "0 x 1, 0 y 2, 1 terminate 2"},
    {"S = x -> Stop [] x -> Stop;", "0 x 1, 0 x 1"},
    /* Sequences */
    {"S = Skip; x -> Skip; Skip; y -> S;", "0 x 1, 1 y 0"},
    {"Done = Skip; S = Done; x -> Stop;", "0 tau 1, 1 x 2"},
    {"S = x -> Stop; y -> Stop [] z -> Stop;", "0 x 1, 0 z 1"},
    {"S = (x -> Skip || x -> Skip); y -> Stop;", "0 x 1, 1 tau 2, 2 y 3"},
    {"S = (x -> Skip ||| y -> Skip); z -> Stop;", "0 x 1, 0 y 2, 1 y 3, 2 x 3, 3 z 4"},
    {"P(n) = [n > 0] down -> P(n - 1) ; up -> Skip [] [n == 0] end -> Skip; S = P(2);",
     "0 down 1, 1 down 2, 2 end 3, 3 up 4, 4 up 5, 5 terminate 6"},
    /* Choices */
    {"S = tau -> x -> Stop [] y -> Stop;", "0 tau 1, 0 y 2, 1 x 2"},
    {"S = tau -> x -> Stop [*] y -> Stop;", "0 tau 1, 0 y 2, 1 y 2, 1 x 2"},
    {"S = x -> S <> y -> S <> Stop;", "0 tau 1, 0 tau 2, 0 tau 3, 1 x 0, 2 y 0"},
    {"S = [] i:{1..2}; j:{7, 4} @ e.i.j -> S;", "0 e.1.7 0, 0 e.1.4 0, 0 e.2.7 0, 0 e.2.4 0"},
    {"S = [] i:{0..1} @ e.i -> Skip; f.i -> Stop;", "0 e.0 1, 0 e.1 2, 1 f.0 3, 2 f.1 3"},
    /* Conditions */
    {"var v; S = [v < 2] up{v++} -> S;", "0 up 1, 1 up 2"},
    {"S = if (1 < 2) {x -> Stop} else {y -> Stop};", "0 tau 1, 1 x 2"},
    {"S = ifa (2 < 1) {x -> Stop} else ifa (true) {y -> Stop};", "0 y 1"},
    {"S = ifa (false) {x -> Stop};", "0 terminate 1"},
    {"var v; S = ifb (v == 1) {x -> Stop} [] set{v = 1} -> ifb (v == 1) {y -> Stop};", "0 set 1, 1 tau 2, 2 y 3"},
    {"var v = 2; S = case {v == 1: x -> Stop v > 1: y -> Stop v == 2: z -> Stop default: Stop};", "0 tau 1, 1 y 2"},
    {"var v; S = case {v == 1: Stop};", "0 tau 1, 1 terminate 2"},
    {"S = assert(1 < 2); x -> Stop;", "0 tau 1, 1 x 2"},
    {"P(i) = [i != 0] e.(6 / i) -> Stop [] [i > 0] (||| j:{1..i} @ f.j -> Stop) [] g -> Stop; S = P(0);", "0 g 1"},
    /* Side by side */
    {"S = x -> m -> Stop || m -> y -> Stop;", "0 x 1, 1 m 2, 2 y 3"},
    {"S = m -> Stop || m -> Stop || (m -> x -> Stop [] m -> y -> Stop);", "0 m 1, 0 m 2, 1 x 3, 2 y 3"},
    {"var v; S = m{v = 1} -> Stop || ([false] m -> Stop);", "0 m 1"},
    {"S = m -> Stop || ([false] m -> Stop);", ""},
    {"P = m -> Stop; #alphabet P {n}; S = P || (n -> Stop [] m -> n -> Stop);", "0 m 1, 0 m 2, 1 m 3, 2 m 3"},
    {"P(i) = e.i -> P((i + 1) % 2); S = P(0) || e.0 -> e.1 -> Stop;", "0 e.0 1, 1 e.1 2"},
    {"S = Skip || x -> Skip;", "0 x 1, 1 terminate 2"},
    {"S = x -> z -> Skip ||| y -> z -> Skip;",
     "0 x 1, 0 y 2, 1 y 4, 1 z 3, 2 x 4, 2 z 5, 3 y 6, 4 z 6, 4 z 6, 5 x 6, 6 z 7, 7 terminate 8"},
    {"S = (x -> Skip [] y -> Stop) ||| (z -> Stop [] w -> Skip);",
     "0 x 1, 0 y 2, 0 z 3, 0 w 4, 1 z 5, 1 w 6, 2 z 7, 2 w 5, 3 x 5, 3 y 7, 4 x 6, 4 y 5, 6 terminate 7"},
    {"A = x -> A; B = y -> B; Two = A ||| B; S = Two ||| Stop;", "0 x 1, 0 y 1, 1 x 1, 1 y 1"},
    {"Two(e) = x -> Stop ||| y.e -> Stop; S = x -> Skip ||| Two(0);",
     "0 x 1, 0 x 2, 0 y.0 3, 1 x 4, 1 y.0 5, 2 x 4, 2 y.0 6, 3 x 5, 3 x 6, 4 y.0 7, 5 x 7, 6 x 7"},
    {"A = x -> A; B = y -> B; S = go -> Skip; (A ||| B);", "0 go 1, 1 x 1, 1 y 1"},
    {"A = x -> A; B = x -> y -> B; S = go -> (A || B) [] stop -> Stop;", "0 go 1, 0 stop 2, 1 x 3, 3 y 1"},
    /* Hiding, interrupts and atomic blocks */
    {"S = (e -> e.1 -> e.2 -> Stop) \\ {e, i:{2..3} @ e.i};", "0 tau 1, 1 e.1 2, 2 tau 3"},
    {"S = (m -> x -> Stop) \\ {m} || m -> Stop;", "0 tau 1, 0 m 2, 1 m 4, 1 x 3, 2 tau 4, 3 m 5, 4 x 5"},
    {"S = (x -> S) \\ {x};", "0 tau 1, 1 tau 1"},
    {"channel c 0; S = ((c!1 -> Stop) \\ {c.1} ||| c?v -> Stop);", "0 c.1 1"},
    {"channel c[2] 0; S = (c[1]!1 -> Stop ||| c[1]?v -> Stop) \\ {c[1].1};", "0 tau 1"},
    {"channel c 1; S = (c!1 -> c?v -> Stop) \\ {c.1};", "0 c!1 1, 1 c?1 2"},
    {"channel c 1; S = (c!1 -> c?v -> Stop) \\ {c!1, c?1};", "0 c!1 1, 1 c?1 2"},
    {"S = (x -> Skip) interrupt (tau -> y -> Stop);",
     "0 x 1, 0 tau 2, 1 tau 4, 1 terminate 3, 2 x 4, 2 y 3, 4 terminate 3, 4 y 3"},
    {"S = z -> Stop ||| atomic{x -> y -> Stop};", "0 x 1, 1 y 2, 2 z 3"},
    {"var v; S = atomic{x -> ([v == 1] y -> Stop)} ||| set{v = 1} -> z -> Stop;", "0 x 1, 1 set 2, 2 y 3, 3 z 4"},
    {"channel c 0; S = atomic{c!1 -> Stop} ||| z -> Stop;", "0 z 1"},
    {"S = atomic{x -> S};", "0 x 1, 1 x 1"},
    /* Channels */
    {"channel c 0; S = c!1 -> Stop [] c?v -> Stop;", ""},
    {"channel c 0; S = c!1.2 -> Stop ||| (c?v -> x -> Stop [] c?v.v -> y -> Stop [] c?1.w -> z.w -> Stop);",
     "0 c.1.2 1, 1 z.2 2"},
    {"channel c 0; P(k) = c?k -> x -> Stop; S = (c!1 -> Stop [] c!2 -> Stop) ||| P(2);", "0 c.2 1, 1 x 2"},
    {"channel c 0; var v; S = c?[m > v]m -> x -> Stop ||| (c!0 -> Stop [] c!1 -> Stop);", "0 c.1 1, 1 x 2"},
    {"channel c 2; S = c!1 -> c!2 -> (c!3 -> Stop [] c?2 -> Stop [] c?v -> c?v -> Stop);", "0 c!1 1, 1 c!2 2, 2 c?1 3"},
    {"channel c 0; S = go -> (c!2 -> Stop ||| c?n -> [] i:{1..n} @ e.i -> Stop) [] Stop;",
     "0 go 1, 1 c.2 2, 2 e.1 3, 2 e.2 3"},
    {"channel c 0; P = c!1 -> Stop [] c?v -> got -> Stop; S = |||{2} @ P;", "0 c.1 1, 1 got 2"},
    /* What is one state */
    {"hvar h; S = [h < 5] up{h++} -> S;", "0 up 0"},
    {"P(i) = go -> e.(i % 2) -> Stop; S = P(0) [] P(2);", "0 go 1, 0 go 1, 1 e.0 2"},
    {"var v; P(i) = go -> {v = i % 2} -> Stop; S = P(0) [] P(2);", "0 go 1, 0 go 2, 1 tau 3, 2 tau 3"},
    {"var v; P(i) = e.i -> f.i -> Stop; S = go{v = 1} -> P(v + 1);", "0 go 1, 1 e.2 2, 2 f.2 3"},
};

TEST_LOOP(a_construct_gives_its_graph, SD_LENGTH(graphs)) {
    ck_assert_str_eq(edges_of(csp_lts(arena, graphs[_i][0], (sd_gen_options){.process = "S"})), graphs[_i][1]);
}

/* Declarations, a program, fields, and the label that those then make. */
static const char *const values[][4] = {
    {"var v = -7;", "v", "(v / 2).(v % 3).(7 % -2).(v % -3)", "-3.2.1.-4"},
    {"var v = 2147483647;", "v++", "v.(v - 1).-2147483648", "-2147483648.2147483647.-2147483648"},
    {"var v; var w;", "w = v++; v--", "v.w", "0.1"},
    {"var v;", "v = 1 + 2 * 3 < 8 == true && !(true xor true) || 1 / v > 0", "v.(6 & 3 | 8 ^ 1).(true == 1)",
     "true.11.false"},
    {"#define TWICE N + N; #define N 2; enum {A, B}; enum {C};", "N", "TWICE * 3.B.C.N + 1", "12.1.0.3"},
    {"var v; #define put(k) {var t = k; v = v + t}; #define sign if (v > 0) {1} else {-1};",
     "var t = 5; call(put, t + 1); put(t)", "v.sign", "11.1"},
    {"var m[2][3] = [1..6]; var r = [0(2), 5..3];", "m[1][0] = r[2]", "m[0][3].m[1][2].r", "5.6.[0, 0, 5, 4, 3]"},
    {"var a = [1, 2]; var b[2]; var n = a[1] + 1;", "b = a; a[0] = 9", "a.b.n.(a == b)", "[9, 2].[9, 2].3.true"},
    {"var a = [1, 2]; var b[2];", "b = a; b = [3, 4, 5]; a[0] = 9; var t = a; t[1] = 8", "a.b", "[9, 8].[3, 4, 5]"},
    {"var v;", "var i = 0; var t[3]; while (i < 3) {t[i] = i * i; if (i > 0) v = v + t[i]; else {v = 10} i++}", "v",
     "15"},
    {"var a = [2, 4, 5];", "a",
     "(&& i:{0..1} @ a[i] % 2 == 0).(|| i:{0, 2}; j:{5..6} @ a[i] == j).(&& i:{0..2} @ a[i] < 5)", "true.true.false"},
    {"var v:{3..5}; var w[2]:{..9} = [1, 9];", "v", "v.w[1]", "3.9"},
    {"#import \"PAT.Math\";", "0",
     "call(Pow, 2, 10).call(Max, 3, call(Abs, -4)).call(Sqrt, 17).call(Pow, 2, 31).call(Sign, -9)",
     "1024.4.4.-2147483648.-1"},
    {"#import \"PAT.Lib.Queue\"; var<Queue> q;", "q.Enqueue(3); q.Enqueue(1); q.Enqueue(2); q.Dequeue()",
     "q.First().q.Last().q.Count().q.Contains(3).q.Concat(q, q)", "1.2.2.false.[1, 2, 1, 2]"},
    {"var<Stack> s = new Stack(); var v;", "s.Push(1); s.Push(2); s.Push(3); v = s.Pop()", "s.Peek().v.s",
     "2.3.[1, 2]"},
    {"var<List> l;", "l.Add(5); l.Add(6); l.Add(5); l.Add(7); l.Remove(5); l.RemoveAt(2)", "l.Get(0).l", "6.[6, 5]"},
    {"var<Set> s; var<Set> t; var v;",
     "s.Add(3); s.Add(-1); v = s.Add(3); t.Add(2); t.Add(3); t = t.Union(s, t); s.Remove(3)",
     "v.t.s.IsOverlapping(t).s.IsDisjoint(t).t.Substract(t, s).t.Intersect(t, s)",
     "false.[-1, 2, 3].true.false.[2, 3].[-1]"},
    {"var<Set> s; var v;", "s.Add(9); s.Add(7); s.Add(8); v = s.GetSubsetByIndex(5)", "v.s.Get(1)", "[7, 9].9"},
    {"var a = [4, 5]; var<List> l = new List(a);", "l.Add(6)", "l", "[4, 5, 6]"},
    {"var<List> l;", "l.Add(1); l.Clear()", "l.Count()", "0"},
    {"#import \"PAT.Lib.HashTable\"; var<HashTable> t;", "t.Add(5, 1); t.Add(-2, 3); t.Add(5, 9); t.Add(0, 0)",
     "t.GetValue(5).t.ContainsKey(-2).t.ContainsKey(3).t.ContainsKey(6).t",
     "1.true.false.false.[[-2, 3], [0, 0], [5, 1]]"},
    {"var<HashTable> t = new HashTable(); var<HashTable> u;", "t.Add(1, 2); t.Add(3, 4); u.Add(3, 4); u.Add(1, 2)",
     "(t == u)", "true"},
    {"#import \"PAT.Lib.Array\"; var a = [3, -1, 9]; var m[2][3];", "a[0] = 11",
     "call(ArrayMax, a).call(ArrayMin, a).call(ArrayMax, [-4, -2]).call(ArrayLength, m).call(IsArrayEmpty, a)",
     "11.-1.-2.6.false"},
};

TEST_LOOP(an_expression_has_its_value, SD_LENGTH(values)) {
    const char *text, *label;
    assert_ok(sd_format(arena, &text, "%s S = {%s} -> e.%s -> Stop;", values[_i][0], values[_i][1], values[_i][2]));
    assert_ok(sd_format(arena, &label, "e.%s", values[_i][3]));
    ck_assert_str_eq(csp_lts(arena, text, (sd_gen_options){0})->labels[1], label);
}

static const char *const runs[][2] = {
    {"var v; S = e.v{v = 4} -> e.v -> Stop;", "e.0 e.4"},
    {"var a = [1, 2]; var b[2]; S = {b = a} -> {a[0] = 9} -> e.b -> Stop;", "tau e.[1, 2]"},
    {"channel c 0; var v = 1; S = c?m{v = v * 10 + m} -> e.v -> Stop ||| c!v{v = v + 1} -> Stop;", "c.1 e.21"},
    {"channel c[2] 2; var i = 1; S = c[i]!4.true -> e.call(ccount, c[1]).call(csize, c[1]).call(cfull, c[1])"
     ".call(cempty, c[0]).call(cpeek, c[i]) -> c[1]?x.y -> f.y -> Stop;",
     "c[1]!4.true e.1.2.false.true.[4, true] c[1]?4.true f.true"},
    {"channel c 1; var a = [3, 4]; P(t) = e.t[1] -> Stop; S = c!a -> c?m -> P(m);", "c![3, 4] c?[3, 4] e.4"},
};

TEST_LOOP(a_run_has_its_labels, SD_LENGTH(runs)) {
    const sd_lts *lts = csp_lts(arena, runs[_i][0], (sd_gen_options){0});
    sd_text text = {.arena = arena};
    for (uint32_t i = 0; i < lts->label_count; i++)
        sd_text_printf(&text, "%s%s", i ? " " : "", lts->labels[i]);
    ck_assert_str_eq(text.at, runs[_i][1]);
}

TEST(only_termination_ends_without_a_deadlock) {
    static const char *const models[] = {"S = a -> Skip || b -> Skip;", "S = a -> Stop || b -> Skip;",
                                         "S = (a -> Stop [] a -> Skip) || (a -> Stop [] a -> Skip);"};
    static const uint64_t deadlocks[] = {0, 1, 3};
    for (size_t i = 0; i < SD_LENGTH(models); i++) {
        sd_size size;
        assert_ok(sd_lts_size(csp_lts(arena, models[i], (sd_gen_options){0}), &size));
        ck_assert_uint_eq(size.deadlocks, deadlocks[i]);
    }
}

TEST(the_process_is_the_options_or_the_first_assertions_or_the_last_without_parameters) {
    const char *model = "A = a -> Stop; B = b -> Stop; C(i) = c.i -> Stop;", *asserting;
    assert_ok(sd_format(arena, &asserting, "%s #assert A deadlockfree; #assert B deadlockfree;", model));
    ck_assert_str_eq(csp_lts(arena, model, (sd_gen_options){0})->labels[0], "b");
    ck_assert_str_eq(csp_lts(arena, asserting, (sd_gen_options){0})->labels[0], "a");
    ck_assert_str_eq(csp_lts(arena, asserting, (sd_gen_options){.process = "C(1 + 2)"})->labels[0], "c.3");
}

TEST(a_define_overrides_a_constant_and_what_follows_from_it) {
    const char *defines[] = {"N=1", "B=N * 2", "N=-4"};
    sd_gen_options options = {.defines = {defines, 3, 3}};
    const sd_lts *lts = csp_lts(arena, "#define M N + 1; #define N 2; enum {A, B}; S = e.M.B -> Stop;", options);
    ck_assert_str_eq(lts->labels[0], "e.-3.-8");
}

TEST(leaving_a_range_is_warned_of_once) {
    warning_log *log = new_warning_log();
    const char *model = "var ok:{0..9}; var v:{0..1};\nS = [v < 5] up{v++; ok++} -> S;";
    ck_assert_uint_eq(csp_lts(arena, model, (sd_gen_options){.observer = &log->observer})->state_count, 6);
    assert_contains(warnings_in(log), "m.csp:1:20: 'v' leaves its declared range");
    ck_assert_ptr_null(strstr(strstr(warnings_in(log), "leaves") + 1, "leaves"));
}

TEST(an_included_file_is_found_beside_its_includer_and_read_once) {
    ck_assert_int_eq(shell("mkdir -p models/lib").code, 0);
    write_file("models/main.csp", "#include \"lib\\a.csp\";\n#include \"lib/b.csp\";\nS = A; B;");
    write_file("models/lib/a.csp", "#include \"b.csp\"; #include \"../main.csp\";\nA = a -> Skip;");
    write_file("models/lib/b.csp", "\n\nB = b.(1 / 0) -> Skip;");
    outcome run = shell("specdiff gen ./models/main.csp --process S");
    ck_assert_int_eq(run.code, 2);
    assert_contains(run.err, "models/lib/b.csp:3:10: error: division by zero");
}

TEST(long_chains_and_wide_compositions_are_ordinary) {
    sd_text text = {.arena = arena};
    sd_text_add(&text, "P(i) = m -> P(i); S = (|| i:{1..3000} @ P(i)) || ");
    for (int i = 0; i < 2000; i++)
        sd_text_add(&text, "a -> ");
    sd_text_add(&text, "Stop;");
    const sd_lts *lts = csp_lts(arena, text.at, (sd_gen_options){.max_states = 20});
    ck_assert_uint_eq(sd_lts_degree(lts, 0), 2);
    lts = csp_lts(arena, "P = enter -> (P; back -> Skip);", (sd_gen_options){.max_states = 5000});
    ck_assert_uint_eq(lts->state_count, 5000);
}

TEST(a_model_is_recognised_by_how_it_starts) {
    static const char *const models[] = {"/* c */ // d\n # define N 1;", "var x;", "P (i, j)\n= Stop;", "P=Stop",
                                         "Café = Stop;"};
    static const char *const others[] = {"", "des (0,1,2)", "digraph g {}", "x(2) Nat \"0\"", "# comment", "/* open"};
    for (size_t i = 0; i < SD_LENGTH(models); i++)
        ck_assert(sd_csp.recognises(csp_source(arena, models[i])));
    for (size_t i = 0; i < SD_LENGTH(others); i++)
        ck_assert(!sd_csp.recognises(csp_source(arena, others[i])));
}

TEST(stray_characters_are_skipped_with_a_warning) {
    warning_log *log = new_warning_log();
    const sd_model *model;
    const char *text = "S = a\u3001-> é -> S; // \u4e2d\n\u3000\u3000\n#assert S |= []\u200b<> /* x */\n a\u037e;";
    assert_ok(sd_csp.load(arena, csp_source(arena, text), &(sd_gen_options){.observer = &log->observer}, &model, err));
    assert_contains(warnings_in(log), "m.csp:1:6: skipped '\u3001' (U+3001), which is not ASCII");
    assert_contains(warnings_in(log), "m.csp:2:1: skipped '\u3000\u3000' (U+3000 and more)");
    assert_contains(warnings_in(log), "m.csp:4:3: skipped '\u037e' (U+037E)");
    ck_assert_ptr_null(strstr(warnings_in(log), "U+4E2D"));
    ck_assert_str_eq(model->assertions[0].argument, "[] <>\n a");
    ck_assert_str_eq(csp_lts(arena, text, (sd_gen_options){0})->labels[1], "é");
}

TEST(letters_are_skipped_if_only_that_makes_a_model) {
    warning_log *log = new_warning_log();
    sd_lts *lts = csp_lts(arena, "var x;Â\nS = aÂ{xÂ = 1} -> S; é", (sd_gen_options){.observer = &log->observer});
    ck_assert_str_eq(lts->labels[0], "a");
    ck_assert_uint_eq(lts->state_count, 2);
    assert_contains(warnings_in(log), "m.csp:1:7: skipped 'Â' (U+00C2)");
    ck_assert_int_eq(csp_try(arena, "var α; S = a{α = β} -> S;", (sd_gen_options){0}, &lts), SD_BAD_INPUT);
    assert_contains(err->message, "'β'");
}
