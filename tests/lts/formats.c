#include "base/hash.h"
#include "lts/builder.h"
#include "lts/format.h"
#include "lts/formats/table.h"
#include "tests/support/shown.h"
#include "tests/support/warnings.h"

static sd_status read_text(const char *name, const char *text, const sd_observer *observer, const sd_lts **out) {
    sd_source source = {name, text, strlen(text)};
    return sd_lts_read(arena, sd_file_format_by_extension(name), &source, observer, out, err);
}

static const struct {
    const char *name, *text, *lts, *warning;
} good[] = {
    {"f.aut", "\n des ( 1 , 3 , 3 )  \n\n( 1 , \"a, \"b\" \" , 0 )\n(0,PAY !C (5, E) !{},1) \n(1,\"a, \"b\" \",0)",
     "0 -PAY !C (5, E) !{}-> 1; *1 -a, \"b\" -> 0 -a, \"b\" -> 0; 2", ""},
    {"f.AUT", "des(0,2,1)\n(0,\"\\\"x\\\\\",0)\n(0,\"\",0)\n", "*0 -\\\"x\\\\-> 0 --> 0", ""},
    {"f.fsm",
     "q(2) List(Nat) \"[]\" \"[7, 8]\"\nb(1) \"a \"b\"\"\nn(0)\nfan_in(0)\n---\n1 0 -4 9\n0 0 7 9\n---\n2 1 \"a\"\n---\n2",
     "1{q=[7, 8]}{b=a \"b\"}{n=-4}; *2{q=[]}{b=a \"b\"}{n=7} -a-> 1", ""},
    {"f.fsm", "---\n---\n1 3 \"a b\"\n", "*1 -a b-> 3; 2; 3", ""},
    {"f.fsm", "des(1) \"a\"\n---\n0\n---\n", "*1{des=a}", ""},
    {"f.fsm", "x(1) \"a\"\nx(1) \"b\"\n---\n0 0\n---\n", "*1{x=a}{x#2=b}", ""},
    {"f.dot", "digraph { b -> a [label=\"in / out\"]; __start0 -> a; a -> b [label=<in<br />x &amp; <b>y</b>>] }",
     "b -in / out-> a; *a -in / x & y-> b", ""},
    {"f.gv", "/* c */ STRICT digraph { 2 -> 1 [label=a]; 2 -> 1 [label=\"b\\\\\"]; 2 [peripheries=2] }",
     "1; *2 -a-> 1 -b\\-> 1", ""},
    {"f.dot", "digraph { __init1 -> a; a [shape=doublecircle]; a -> b [label=<<font color=\"red\">x</font>>] }",
     "*a{!accepting=true} -x-> b; b{!accepting=false}", ""},
    {"f.dot", "digraph { qi [shape=point]; qi -> b; a -> b }", "*b{!accepting=false}; a{!accepting=false} --> b", ""},
    {"f.dot", "digraph { a [label=\"0 / x\"]; b [label=\"{ B | y z }\"]; c [label=\"c|1\"]; __start0 -> a }",
     "*a{!output=x}; b{!output=y z}; c{!output=1}", ""},
    {"f.dot", "digraph { node [shape=point]; 1 [label=\"x/y\"]; 1 -> 0 [label=\"i/o\"] }", "0; *1 -i/o-> 0",
     "no state is marked as initial, so the first, '1', is"},
    {"f.dot", "digraph { __start0 -> init; __start1 -> b; init -> b [label=\"i/o\"] }",
     "init -i/o-> b; b; *init' -init-> init -init-> b", "2 states are initial"},
    {"f.dot",
     "strict digraph DiskGraph { -9007199254740993 [label=\"/\\\\ s = { \\\"a\\\",\\n   1 }\n/\\\\ n = 0\", style = filled]\n"
     "-9007199254740993 -> 5; 5 [label=\"n = 1\"]\n"
     "subgraph cluster_legend { node [style=filled]; Act [fillcolor=2] } }",
     "*-9007199254740993{s={1, \"a\"}}{n=0} --> 5; 5{n=1}", "actionlabels"},
    {"f.dot",
     "digraph DiskGraph { 7 [label=\"/\\\\ x = 0\\n/\\\\ y = 0\", style=filled]; 7 -> 9 [label=Inc];"
     "9 [label=\"/\\\\ x = 1\", tooltip=\"/\\\\ x = 1\\n/\\\\ y = 0\"] }",
     "*7{x=0}{y=0} -Inc-> 9; 9{x=1}{y=0}", ""},
    {"f.dot", "digraph { 0 [label=\"GET /\"]; 1 [label=INITIAL, shape=box]; 1 -> 0 [label=12] }",
     "0{!output=GET /}; *1{!output=INITIAL} -12-> 0", ""},
    {"f.dot",
     "digraph { __start0 -> s0; s0 [label=0]; s1 [label=0]; s0 -> s1 [label=\"a:1\"]; s1 -> s0 [label=\"b:0.5\"] }",
     "*s0{!output=0} -a:1-> s1; s1{!output=0} -b:0.5-> s0", ""},
    {"f.dot", "digraph { __start0 -> s0; s0 [label=1]; s1 [label=2]; s0 -> s1 }",
     "*s0{!accepting=false} --> s1; s1{!accepting=false}", ""},
    {"f.dot", "digraph { __start0 -> a; a [label=even]; a -> a [label=0]; a -> a [label=1] }",
     "*a{!accepting=false} -0-> a -1-> a", ""},
    {"f.dot", "digraph { __start0 -> a; a [label=\"Idle|entry / Beep\"]; b [label=\"P || Q\"]; a -> b [xlabel=go] }",
     "*a{!output=entry / Beep} -go-> b; b", ""},
    {"f.dot", "digraph DFA { 0 [label=root]; I -> 0; 0 -> 0 [label=a] }", "*0{!accepting=false} -a-> 0", ""},
    {"f.dot", "digraph { start -> a -> b }",
     "*start{!accepting=false} --> a; a{!accepting=false} --> b; b{!accepting=false}", "no state is marked"},
    {"f.dot",
     "digraph t { 0 [vloc=\"<a>\", zone=\"(0<=t)\", intval=\"i=0,j[1]=2\", labels=\"\"]; 1 [initial=true, vloc=\"<b>\"];"
     "1 -> 0 [vedge=\"<P@go>\"] }",
     "0{vloc=<a>}{zone=(0<=t)}{i=0}{j[1]=2}; *1{vloc=<b>} -<P@go>-> 0", ""},
    {"f.fsm", "v_0(1) specdiff_data_v'5B0'5D \"'22a'22\"\nw(1) specdiff_data \"'22\"\n---\n0 0\n---\n",
     "*1{v[0]=\"a\"}{w='22}", ""},
};

TEST_LOOP(every_dialect_is_read_and_recognised, SD_LENGTH(good)) {
    const sd_lts *lts;
    warning_log *log = new_warning_log();
    assert_ok(read_text(good[_i].name, good[_i].text, &log->observer, &lts));
    ck_assert_str_eq(shown(lts), good[_i].lts);
    assert_contains(warnings_in(log), good[_i].warning);
    ck_assert_int_eq(!*warnings_in(log), !*good[_i].warning);
    sd_source source = {"-", good[_i].text, strlen(good[_i].text)};
    ck_assert_ptr_eq(sd_file_format_by_content(&source), sd_file_format_by_extension(good[_i].name));
}

static const struct {
    const char *text, *place, *cause;
} bad[] = {
    {"(0,a,1)", "f.aut:1:1", "expected the header"},
    {"des(?,?,?)", "f.aut:1:5", "did not finish"},
    {"des (0,2,2)\n(0,a,1)\n", "f.aut:1:8", "declares 2 transitions, but the file has 1"},
    {"des (0,1,2)\n(0,a,1)\n(0,a,1)\n", "f.aut:3:1", "only 1 transition"},
    {"des (0,1,2)\n(0,a,2)\n", "f.aut:2:6", "state 2 is out of range"},
    {"des (2,0,2)\n", "f.aut:1:6", "state 2 is out of range"},
    {"des (0,1,2)\n(0,\"a\",0 1/2 1)\n", "f.aut:2:10", "probabilistic"},
    {"des (0,1,2)\n(0,\"a", "f.aut:2:6", "cut off"},
    {"des (0,1,2)\n(0,\"a,1)", "f.aut:2:4", "never closed"},
    {"des (0,1,99999999999)\n", "f.aut:1:10", "limit"},
    {"des (0,1,2000000000)\n", "f.aut:1:10", "may lack any"},
    {"x(2) \"a\"\n---\n---\n", "f.fsm:1:3", "declares 2 values, but lists 1"},
    {"x(1) specdiff_data_x \"'FF\"\n---\n---\n", "f.fsm:1:23", "do not give UTF-8"},
    {"x(1) \"a\"\n---\n1\n---\n", "f.fsm:3:1", "'x' has 1"},
    {"x(1) \"a\"\n---\n0 0\n---\n", "f.fsm:3:3", "more values"},
    {"x(1) \"a\"\n---\n0\n", "f.fsm:4:1", "cut off"},
    {"x(1) \"a\"\n---\n0\n---\n1 2 \"a\"", "f.fsm:5:3", "lists 1 state"},
    {"---\n---\n0 1 \"a\"", "f.fsm:3:1", "count from 1"},
    {"---\n---\n1 [1 1/2 2 1/2] \"a\"", "f.fsm:3:3", "probabilistic"},
    {"---\n---\n1 2000000000 \"a\"", "f.fsm:3:3", "may lack any"},
    {"graph { a -- b }", "f.dot:1:1", "undirected"},
    {"digraph {\n a [label=\"x\ny\"]\n a -> b!c\n}", "f.dot:4:8", "syntax error near '!'"},
    {"digraph {\n a -> ", "f.dot:2", "cut off"},
    {"digraph {\n a [label=\"x] }", "f.dot:2:11", "string is never closed"},
    {"\ndigraph {\n a -> 1b }", "f.dot:3:7", "'1b' starts as a number"},
    {"digraph { a -> 1.2.3 }", "f.dot:1:16", "'1.2.' starts as a number"},
    {"digraph { a } strict digraph { b }", "f.dot:1:15", "second graph"},
    {"digraph { a } // fine\n}", "f.dot:2:1", "the graph has ended"},
    {"digraph { a }\ndigraph { b }", "f.dot:2:1", "second graph"},
    {"digraph { a }\n;", "f.dot:2:1", "the graph has ended"},
    {"digraph { __start0 }", "f.dot", "no states"},
};

TEST_LOOP(a_bad_file_is_refused_with_its_place_and_cause, SD_LENGTH(bad)) {
    const sd_lts *lts;
    const char *name = sd_copy_text(arena, bad[_i].place, strlen("f.aut"));
    ck_assert_int_eq(read_text(name, bad[_i].text, NULL, &lts), SD_BAD_INPUT);
    ck_assert_str_eq(err->place, bad[_i].place);
    assert_contains(err->message, bad[_i].cause);
    assert_ok(read_text("next.dot", "digraph { a -> b }", NULL, &lts)); /* cgraph's scanner has recovered */
    ck_assert_uint_eq(lts->edge_count, 1);
}

static const char *repeated(const char *start, const char *format, int count, const char *end) {
    sd_text text = {.arena = arena};
    sd_text_add(&text, start);
    for (int i = 0; i < count; i++)
        sd_text_printf(&text, format, i);
    sd_text_add(&text, end);
    return text.at;
}

TEST(a_long_label_is_read_up_to_the_limit) {
    const sd_lts *lts;
    assert_ok(read_text("f.dot", repeated("digraph { a -> a [label=\"", "%09d_", 5000, "\"] }"), NULL, &lts));
    ck_assert_uint_eq(strlen(lts->labels[0]), 50000);
    const char *longer = repeated("des (0,1,1)\n(0,", "%099d_", SD_MAX_LABEL / 100 + 1, ",0)");
    ck_assert_int_eq(read_text("f.aut", longer, NULL, &lts), SD_BAD_INPUT);
    assert_contains(err->message, "longer than the limit");
}

TEST(a_small_graph_cannot_ask_for_much) {
    const sd_lts *lts;
    ck_assert_int_eq(read_text("f.dot", repeated("digraph {", "{ n%d", 5000, ""), NULL, &lts), SD_BAD_INPUT);
    assert_contains(err->message, "nested deeper");
    const char *product = repeated(repeated("digraph { {", " a%d", 400, "} -> {"), " b%d", 400, "} }");
    ck_assert_int_eq(read_text("f.dot", product, NULL, &lts), SD_BAD_INPUT);
    assert_contains(err->message, "too many");
}

TEST(a_state_entered_only_by_terminate_is_no_deadlock) {
    const sd_lts *lts;
    assert_ok(read_text("f.aut", "des (0,3,3)\n(0,terminate,1)\n(0,terminate,2)\n(0,a,2)\n", NULL, &lts));
    ck_assert(!sd_lts_is_deadlock(lts, 1) && sd_lts_is_deadlock(lts, 2));
}

TEST(a_state_that_can_only_stutter_is_a_deadlock) {
    const sd_lts *lts;
    assert_ok(read_text("f.dot",
                        "digraph DiskGraph { 0 -> 1 [label=A]; 0 -> 2 [label=B]; 2 -> 2 [label=Idle];"
                        "edge [style=dashed]; 0 -> 0; 1 -> 1; 2 -> 2 }",
                        NULL, &lts));
    ck_assert_uint_eq(lts->edge_count, 6);
    ck_assert(!sd_lts_is_deadlock(lts, 0) && sd_lts_is_deadlock(lts, 1) && !sd_lts_is_deadlock(lts, 2));
}

/* ---- Round trips ---- */

static const char *const awkward[] = {"tau", "a, b",   "say(\"hi\")", "P \\ {a}",     "\\N\\n\\",    "&lt;&amp;&",
                                      "<b>", " x ",    "zäh",         "-17",          "007",         "node",
                                      "\"",  "a|b{c}", "(1,2)",       "\xef\xbb\xbf", "-",           ".",
                                      "-.",  "1.",     "1e5",         "\\\"",         "\"a\" \"b\"", "'22"};

static const char *any_text(sd_random *random) {
    return awkward[sd_random_below(random, SD_LENGTH(awkward))];
}

static sd_lts *random_lts(sd_random *random) {
    uint32_t states = 1 + sd_random_below(random, 12), column = 0;
    sd_builder builder = sd_builder_start(arena);
    for (uint32_t e = sd_random_below(random, 150); e-- > 0;) {
        uint32_t source = sd_random_below(random, states), target = sd_random_below(random, states);
        assert_ok(sd_builder_add(&builder, source / 2, any_text(random), target));
    }
    sd_lts *lts;
    assert_ok(sd_builder_finish(&builder, states, sd_random_below(random, states), &lts));
    static const char *const names[] = {"#Pä(1)", "fan_in", "v[0]"};
    sd_table table = sd_table_start(arena);
    for (uint32_t a = sd_random_below(random, 4); a < SD_LENGTH(names); a++) {
        assert_ok(sd_table_column_named(&table, names[a], strlen(names[a]), a < 2 ? SD_DATA : SD_OBSERVABLE, &column));
        for (uint32_t s = 0; s < states; s += 1 + sd_random_below(random, 2))
            assert_ok(sd_table_set_text(&table, column, s, any_text(random)));
    }
    assert_ok(sd_table_finish(&table, lts));
    return lts;
}

static uint32_t count_edges(const sd_lts *lts, uint32_t source, const char *label, uint32_t target) {
    uint32_t count = 0;
    for (SD_EACH_EDGE(e, lts, source))
        count += lts->edges[e].target == target && strcmp(lts->labels[lts->edges[e].label], label) == 0;
    return count;
}

static void assert_same(const sd_lts *lts, const sd_lts *copy, bool attributes) {
    ck_assert(copy->state_count == lts->state_count && copy->edge_count == lts->edge_count);
    ck_assert(copy->initial == lts->initial && copy->attribute_count == (attributes ? lts->attribute_count : 0));
    for (uint32_t s = 0; s < lts->state_count; s++) {
        for (SD_EACH_EDGE(e, lts, s)) {
            const char *label = lts->labels[lts->edges[e].label];
            uint32_t target = lts->edges[e].target;
            ck_assert_msg(count_edges(copy, s, label, target) == count_edges(lts, s, label, target), "%s", label);
            ck_assert(e == lts->first_edge[s] || copy->edges[e - 1].label <= copy->edges[e].label);
        }
        for (uint32_t a = 0; a < copy->attribute_count; a++) {
            ck_assert_str_eq(copy->attributes[a].name, lts->attributes[a].name);
            ck_assert_int_eq(copy->attributes[a].kind, lts->attributes[a].kind);
            ck_assert_pstr_eq(sd_value_at(&copy->attributes[a], s)->text, sd_value_at(&lts->attributes[a], s)->text);
        }
    }
}

TEST_LOOP(what_is_written_reads_back_the_same, 3) {
    const char *name = (const char *[]){"f.aut", "f.fsm", "f.dot"}[_i];
    sd_random random = {7};
    for (int run = 0; run < 60; run++) {
        const sd_lts *lts = random_lts(&random), *copy;
        FILE *file = fopen(name, "w");
        assert_ok(sd_file_format_by_extension(name)->write(lts, file, err));
        ck_assert_int_eq(fclose(file), 0);
        assert_ok(read_text(name, read_file(name), NULL, &copy));
        assert_same(lts, copy, _i > 0);
    }
}

TEST(the_parameters_of_an_fsm_file_keep_to_the_grammar_of_mcrl2) {
    sd_random random = {11};
    FILE *file = fopen("f.fsm", "w");
    for (int run = 0; run < 40; run++)
        assert_ok(sd_file_format_by_extension("f.fsm")->write(random_lts(&random), file, err));
    ck_assert_int_eq(fclose(file), 0);
    write_file("grammar", "^[a-zA-Z_][a-zA-Z0-9_]*\\([0-9]+\\) [a-zA-Z_][a-zA-Z0-9_']*( \"[^\"]*\")+$\n");
    ck_assert_str_ne(shell("grep -a specdiff_ f.fsm").out, "");
    ck_assert_str_eq(shell("grep -a specdiff_ f.fsm | LC_ALL=C grep -aEvf grammar").out, "");
}

TEST(a_value_is_a_number_only_as_numbers_are_written) {
    ck_assert_int_eq(sd_value_of_text("-120").number, -120);
    ck_assert(sd_value_of_text("0").is_number);
    const char *texts[] = {"", "-", "-0", "007", "1.5", "99999999999999999999"};
    for (size_t i = 0; i < SD_LENGTH(texts); i++)
        ck_assert(!sd_value_of_text(texts[i]).is_number);
}
