#include "base/hash.h"
#include "base/text.h"
#include "lts/builder.h"
#include "tests/support/diffs.h"
#include "tests/viz/fixtures.h"

static sqlite3 *small_diff(void) {
    return stored_diff(lts_of("0 a 1, 1 b 2, 2 c(1) 0, 2 d 3"), lts_of("0 a 1, 1 b 2, 2 c(2) 0, 1 e 3, 1 f 3, 3 g 0"));
}

TEST(a_small_diff_is_drawn_whole_with_a_sign_for_each_status) {
    const char *text = drawn(small_diff(), (sd_viz_options){.view = SD_VIEW_NORMAL});
    const char *const parts[] = {"\n0/0\n", "\n3/–\ndeadlock\n", "\n–/3\n",    "\nc(1)/c(2)\n",
                                 "\n− d\n", "\n+ e\n+ f\n",      "only in old"};
    for (size_t i = 0; i < SD_LENGTH(parts); i++)
        assert_contains(text, parts[i]);
    ck_assert_ptr_null(strstr(text, "more"));
    /* Seven transitions, two of them in one arrow, and the arrow to the initial state. */
    ck_assert_uint_eq(occurrences(read_file("out.svg"), "class=\"edge\""), 7);
    assert_contains(read_file("out.svg"), "stroke-dasharray");
}

TEST(a_picture_names_the_process_and_the_properties_that_changed) {
    const char *model = "var x; #define bad x > 1; P() = a -> P(); Q() = b{x = 0;} -> Q();"
                        "#assert P() |= [] !bad; #assert Q() deadlockfree;";
    write_file("old.csp", model);
    write_file("new.csp", edited(model, "x > 1=>x > 2;;x = 0=>x = 1"));
    const char *text = drawn_by("diff old.csp new.csp --check --equiv strong");
    assert_contains(text, "Process: Q(), one of 2 compared.");
    assert_contains(text, "The values of x differ");
    assert_contains(text, "Restated: P() |= [] !bad");
    assert_contains(drawn_by("audit old.csp"), "Process: P().");
}

TEST(hiding_leaves_only_what_differs) {
    const char *text = drawn(small_diff(), (sd_viz_options){.hide_matched = true});
    assert_contains(text, "5 of 7 transitions");
    ck_assert_ptr_null(strstr(text, "\na\n"));
}

TEST(each_fragment_has_its_own_copies_and_keeps_its_labels) {
    sqlite3 *db = small_diff();
    const char *text = drawn(db, (sd_viz_options){.view = SD_VIEW_FRAGMENTS});
    assert_contains(text, "fragment 1\n3 states, 3 transitions");
    assert_contains(text, "\n− d\n");
    assert_contains(text, "\n+ g\n");
    assert_contains(text, "\nc(1)/c(2)\n");
    ck_assert_ptr_null(
        strstr(drawn(db, (sd_viz_options){.view = SD_VIEW_FRAGMENTS, .hide_matched = true}), "what matched"));
}

TEST(a_far_difference_is_reached_over_a_gap) {
    const char *text = drawn(stored_chains(500, 300), (sd_viz_options){.view = SD_VIEW_NORMAL});
    assert_contains(text, "… 297 steps");
    assert_contains(text, "\n+ b\n");
    assert_contains(text, "--max-nodes");
}

TEST(a_long_witness_has_its_start_a_gap_and_its_end) {
    const char *text = drawn(stored_chains(100, 90), (sd_viz_options){.witness = 2, .max_nodes = 13});
    assert_contains(text, "(1) a");
    assert_contains(text, "… 80 steps");
    assert_contains(text, "(90) + b");
}

TEST(each_format_is_what_its_name_says) {
    sqlite3 *db = small_diff();
    assert_contains(written(db, (sd_viz_options){0}, "out.PNG"), "\x89PNG");
    assert_contains(written(db, (sd_viz_options){0}, "out.pdf"), "%PDF");
    assert_contains(written(db, (sd_viz_options){0}, "out.gv"), "digraph");
    ck_assert_str_eq(shell("dot -Tsvg out.gv").out, written(db, (sd_viz_options){0}, "out.svg"));
}

TEST_LOOP(any_label_stays_text, 6) {
    static const char *const pieces[] = {"\\",   "\\N", "\\G", "\\n", "\"", "'", "<",  ">",  "&", "&lt;",
                                         "&#1;", "&x;", "<b>", "]]>", "{",  "|", "%s", "送", "--"};
    sd_random random = {(uint64_t)_i};
    sd_builder builder = sd_builder_start(arena);
    sd_names labels = {0};
    for (uint32_t i = 0; i < 12; i++) {
        sd_text label = {.arena = arena};
        for (int j = 0; j < 4; j++)
            sd_text_add(&label, pieces[sd_random_below(&random, SD_LENGTH(pieces))]);
        assert_ok(SD_PUSH(arena, labels, label.at));
        assert_ok(sd_builder_add(&builder, 0, label.at, i + 1));
    }
    sd_lts *lts;
    assert_ok(sd_builder_finish(&builder, 13, 0, &lts));
    lts->name = labels.at[0];
    sqlite3 *db = stored_diff(lts_of("0 go 0"), lts);
    const char *text =
        drawn(db, (sd_viz_options){.view = _i % 2 ? SD_VIEW_FRAGMENTS : SD_VIEW_NORMAL, .max_nodes = 200});
    const char *tooltips = shell("python3 -X utf8 -c 'import xml.etree.ElementTree as E\n"
                                 "for a in E.parse(\"out.svg\").iterfind(\".//{*}a\"): print(*a.attrib.values())'")
                               .out;
    for (size_t i = 0; i < labels.count; i++) {
        assert_contains(text, labels.at[i]);
        assert_contains(tooltips, labels.at[i]);
    }
}

TEST(labels_that_are_empty_huge_or_not_text_are_drawn) {
    sd_text huge = {.arena = arena};
    for (int i = 0; i < 30000; i++)
        sd_text_add(&huge, "&");
    const char *const labels[] = {"", " ", "bell\a", "caf\xe9", "two\n\nlines", huge.at};
    sd_builder builder = sd_builder_start(arena);
    for (uint32_t i = 0; i < SD_LENGTH(labels); i++)
        assert_ok(sd_builder_add(&builder, i, labels[i], i + 1));
    sd_lts *lts;
    assert_ok(sd_builder_finish(&builder, SD_LENGTH(labels) + 1, 0, &lts));
    lts->name = "odd";
    const char *text = drawn(stored_diff(lts, lts), (sd_viz_options){0});
    assert_contains(text, "bell\xef\xbf\xbd\n");
    assert_contains(text, "caf\xef\xbf\xbd\n");
    assert_contains(text, "&&&…\n");
}

TEST(changed_variables_are_on_the_state_and_all_values_in_its_tooltip) {
    write_file("old.csp", "var x = 1; var y = 7; P() = a -> Stop;");
    write_file("new.csp", "var x = 2; var y = 7; P() = a -> Stop;");
    assert_contains(drawn_by("diff old.csp new.csp"), "0/0\nx: 1 → 2\n");
    assert_contains(read_file("out.svg"), "y: 7");
}

TEST(the_stack_has_a_witness_and_a_syntax_view) {
    shell("specdiff diff " STACKS " -o run.db");
    const char *text = drawn_by("viz run.db --view witness");
    assert_contains(text, "A trace that only new has");
    assert_contains(text, "(1) tau");
    assert_contains(text, "H=1");
    text = drawn_by("viz run.db --view syntax");
    assert_contains(text, "ifa");
    assert_contains(text, "line 8");
}

TEST(a_lasso_returns_to_its_loop) {
    write_file("model.csp", "P() = a -> Q(); Q() = b -> c -> Q();\n#assert P() |= [] <> a;");
    const char *text = drawn_by("check model.csp");
    assert_contains(text, "repeats for ever");
    assert_contains(text, "(1) a");
    const char *svg = read_file("out.svg");
    ck_assert_uint_eq(occurrences(svg, "class=\"edge\""), occurrences(svg, "class=\"node\""));
}

TEST(a_query_is_drawn_with_the_way_to_its_states) {
    shell("specdiff diff " STACKS " -o run.db; specdiff diff " STACKS " -o run.db --append");
    const char *text = drawn_by("viz run.db --sql 'SELECT id FROM states WHERE new_id = 50'");
    assert_contains(text, "returns 2 rows. Drawn: 1, which are those of this");
    assert_contains(text, "\n0/0\n");
    assert_contains(text, "\n–/50\n");
    assert_contains(drawn_by("viz run.db --query frontier --param line=8"), "returns 109 rows. Drawn: 16,");
    ck_assert_uint_gt(occurrences(read_file("out.svg"), "#ffe680"), 10);
    assert_contains(drawn_by("viz run.db --query deadlocks"), "returns no state");
}

TEST(a_large_picture_does_without_sfdp) {
    write_file("dot", "#!/bin/sh\ngraph=$(cat)\ncase $graph in *sfdp*) echo no sfdp >&2; exit 1;; esac\n"
                      "printf %s \"$graph\" | PATH=${PATH#*:} dot \"$@\"\n");
    shell("chmod +x dot; specdiff diff " STACKS " -o run.db");
    outcome run = shell("PATH=$PWD:$PATH specdiff viz run.db --view normal --max-nodes 300 -o out.svg");
    ck_assert_str_eq(run.err, "");
    ck_assert_uint_gt(occurrences(read_file("out.svg"), "class=\"edge\""), 400);
}

TEST(an_id_says_which_diff_is_meant) {
    write_file("first.aut", "des (0,1,2)\n(0,a,1)\n");
    write_file("second.aut", "des (0,1,2)\n(0,b,1)\n");
    shell("specdiff diff first.aut first.aut -o run.db; specdiff diff second.aut second.aut -o run.db --append");
    assert_contains(drawn_by("viz run.db"), "second.aut");
    assert_contains(drawn_by("viz run.db --around 1"), "first.aut");
}

static const struct {
    const char *command, *message;
} REFUSALS[] = {
    {"specdiff viz run.db --around 99", "no state with the id 99"},
    {"specdiff viz run.db --fragment 99", "no fragment with the id 99"},
    {"specdiff viz run.db --witness 99", "1: A trace that only old has"},
    {"specdiff viz run.db --view syntax", "needs a diff of two models"},
    {"specdiff viz run.db --query labels", "a column named state"},
    {"specdiff viz run.db --query frontier --view fragments", "one of these"},
    {"specdiff viz run.db --param line=1", "--param needs --query"},
    {"specdiff viz run.db --query frontier -o out.html", "drawn as a picture"},
    {"specdiff viz run.db --radius 2", "--radius needs --around"},
    {"specdiff viz run.db --around 1 --view fragments", "one of these"},
    {"sqlite3 run.db \"UPDATE diff SET summary = '{'\"; specdiff viz run.db", "JSON"},
    {"sqlite3 run.db 'DELETE FROM transition'; specdiff viz run.db --witness 1", "the database is damaged"},
    {"env PATH=/nowhere \"$(command -v specdiff)\" viz run.db", "Install Graphviz"},
};

TEST_LOOP(what_cannot_be_drawn_is_refused_and_leaves_no_file, SD_LENGTH(REFUSALS)) {
    write_file("old.aut", "des (0,1,2)\n(0,a,1)\n");
    write_file("new.aut", "des (0,1,2)\n(0,b,1)\n");
    outcome run =
        shell("specdiff diff old.aut new.aut -o run.db >log; %s -o out.svg; echo $?; ls", REFUSALS[_i].command);
    ck_assert_str_eq(run.out, "2\nlog\nnew.aut\nold.aut\nrun.db\n");
    assert_contains(run.err, REFUSALS[_i].message);
}
