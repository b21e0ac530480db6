/* The engines, as a user meets them. */
#include "tests/support/diffs.h"

static const char *const engines[] = {"stream", "symbolic"};

#define EACH_ENGINE(name) TEST_LOOP(name, SD_LENGTH(engines))

/* Diffs a model against an edit of it. The name's extension is the language. */
static outcome diff_edit(const char *engine, const char *kind, const char *text, const char *edit,
                         const char *options) {
    const char *old, *new;
    assert_ok(sd_format(arena, &old, "old.%s", kind));
    assert_ok(sd_format(arena, &new, "new.%s", kind));
    write_file(old, text);
    write_file(new, edited(text, edit));
    return shell("specdiff diff %s %s --engine %s %s", old, new, engine, options);
}

/* 10^40 states; the first wheel has 11 positions after the edit. */
static const char WHEELS[] = "bit turned;\nactive [40] proctype wheel() { byte n;\n"
                             "  do :: n = (n + 1) % (_pid -> 10 : 10) od }\n";
static const char LARGER[] = ": 10)=>: 11)";

static const char COUNTER[] =
    "byte x;\nprocess P { state a, b; init a; trans\n a -> b { guard x < 3; effect x = x + 1; },\n"
    " b -> a {}; }\nsystem async;\n";

TEST(a_plain_diff_counts_what_does_not_fit) {
    outcome run = diff_edit("auto", "pml", WHEELS, LARGER, "");
    ck_assert_int_eq(run.code, 1);
    assert_contains(run.out, "  states       1.0×10^40  1.1×10^40  1.0×10^40          0  1.0×10^39\n");
    assert_contains(run.out, "counted exactly by the symbolic engine");
    assert_contains(run.out, "new.pml:3  edited");
    assert_contains(shell("specdiff gen new.pml").out, "1.1×10^40 states, 4.4×10^41 transitions, 1 label, 0 deadlocks\n"
                                                       "  counted by the symbolic engine");
}

/* 3^40 states, and one more once all have terminated. */
TEST(a_step_that_all_processes_share_is_counted) {
    write_file("m.csp", "Round(i) = a.i -> b.i -> sync -> Round(i);\nBarrier() = || i:{1..40} @ Round(i);\n"
                        "All() = ||| i:{1..40} @ (a.i -> b.i -> Skip);\n");
    assert_contains(shell("specdiff gen m.csp --process 'Barrier()' --json").out, "\"states\": 12157665459056928801,");
    assert_contains(shell("specdiff gen m.csp --process 'All()' --json").out, "\"states\": 12157665459056928802,");
}

TEST(large_counts_are_digits_in_json_and_text_in_sql) {
    outcome run = diff_edit("auto", "pml", WHEELS, LARGER, "--json -o run.db");
    assert_contains(run.out, "\"same\": 10000000000000000000000000000000000000000, \"changed\": 0");
    assert_contains(run.out, "\"matching\": \"contents\", \"engine\": \"symbolic\", \"bound\": null");
    run = shell("specdiff query run.db --format csv --sql \"SELECT typeof(transitions), transitions FROM blame\"");
    assert_contains(run.out, "text,1000000000000000000000000000000000000000");
}

TEST(queries_and_pictures_say_that_they_see_a_sample) {
    diff_edit("auto", "pml", WHEELS, LARGER, "-o run.db -o run.dot");
    assert_contains(read_file("run.dot"), "a sample");
    outcome run = shell("specdiff query run.db frontier");
    assert_contains(run.out, "added");
    assert_contains(run.err, "only a sample");
    ck_assert_str_eq(shell("specdiff query run.db blame").err, "");
}

EACH_ENGINE(labels_that_the_sample_lacks_are_gained_too) {
    diff_edit(engines[_i], "csp", "var x = 0;\nP() = [x < 2] up.x{x++;} -> P();\n", "< 2=>< 9", "-o run.db");
    assert_contains(shell("specdiff query run.db labels --format csv").out, "up.7,gained,\nup.8,gained,");
}

TEST_LOOP(a_lost_end_label_is_a_difference, SD_LENGTH(engines) + 1) {
    outcome run = diff_edit(_i ? engines[_i - 1] : "explicit", "pml", "active proctype p() { skip;\nend: false }\n",
                            "end: =>", "");
    ck_assert_int_eq(run.code, 1);
    assert_contains(run.out, "The same traces, but NEW can deadlock.");
    assert_contains(run.out, "Deadlocks: 0 -> 1, 1 gained");
}

TEST(what_fits_is_matched_by_structure) {
    assert_contains(diff_edit("auto", "dve", COUNTER, "< 3=>< 4", "--json").out,
                    "\"matching\": \"structure\", \"engine\": \"explicit\"");
}

static const char GRID[] =
    "int x, y;\nprocess P { state a; init a; trans\n a -> a { guard x < 1500; effect x = x + 1; },\n"
    " a -> a { guard y < 500; effect y = y + 1; }; }\nsystem async;\n";

TEST(what_does_not_fit_the_bound_on_memory_is_counted) {
    if (shell("specdiff gen " EXAMPLE("pipeline/pipeline.dve") " --max-memory 24M -q").code != 0)
        return; /* a sanitizer's own memory counts too */
    outcome run = diff_edit("auto", "dve", GRID, "y < 500=>y < 501", "--max-memory 64M --json");
    ck_assert_int_eq(run.code, 1);
    assert_contains(run.out, "\"states\": {\"same\": 752001, \"changed\": 0, \"removed\": 0, \"added\": 1501");
    ck_assert_str_eq(run.err, "");
}

EACH_ENGINE(running_out_of_memory_says_what_was_established) {
    outcome run = diff_edit(engines[_i], "csp", "var x = 0;\nP() = [x < 5] up{x++;} -> P() [] [x == 5] up -> P();\n",
                            "[x == 5] up=>[x >= 5] up{x++;}", "--max-memory 40M");
    ck_assert_int_eq(run.code, 3);
    assert_contains(run.err, "counting stopped at the bound on memory");
    run = shell("specdiff gen new.csp --engine %s --max-memory 40M --json", engines[_i]);
    ck_assert_int_eq(run.code, 3);
    assert_contains(run.out, "\"transitions\": null, \"labels\": null, \"deadlocks\": null, \"complete\": false");
}

EACH_ENGINE(an_edit_that_changes_nothing_is_proven_so_by_every_equivalence) {
    outcome run =
        diff_edit(engines[_i], "dve", COUNTER, "x < 3=>x != 3", "--equiv strong --includes old --by divergences");
    ck_assert_int_eq(run.code, 0);
    assert_contains(run.out, "They are strongly bisimilar. OLD has every failure and divergence of NEW.");
}

EACH_ENGINE(a_renamed_variable_and_a_constant_one_change_nothing) {
    ck_assert_int_eq(diff_edit(engines[_i], "dve", COUNTER, "x=>count;;byte =>byte spare = 7, ", "").code, 0);
}

EACH_ENGINE(a_rename_in_labels_differs_until_it_is_given) {
    outcome run = diff_edit(engines[_i], "dve", COUNTER, "process P=>process Q", "");
    ck_assert_int_eq(run.code, 1);
    assert_contains(run.out, "unless you add --rename");
    ck_assert_int_eq(shell("specdiff diff old.dve new.dve --engine %s --rename P=Q", engines[_i]).code, 0);
}

EACH_ENGINE(a_renumbered_constant_is_the_same_value_unless_it_is_observed) {
    const char *model = "const byte OFF = 0, ON = 1;\nbyte mode = OFF;\nprocess P { state a; init a; trans\n"
                        " a -> a { guard mode == OFF; effect mode = ON; }; }\nsystem async;\n";
    ck_assert_int_eq(diff_edit(engines[_i], "dve", model, "ON = 1=>ON = 5", "").code, 0);
    ck_assert_int_eq(diff_edit(engines[_i], "dve", model, "ON = 1=>ON = 5", "--observe mode --equiv traces").code, 1);
}

EACH_ENGINE(a_variable_that_mirrors_a_location_proves_no_difference) {
    outcome run =
        diff_edit(engines[_i], "dve", COUNTER, "byte x=>byte m, x;;x + 1=>x + 1, m = 1;;a {}=>a { effect m = 0; }", "");
    ck_assert_int_eq(run.code, 3);
    assert_contains(run.out, "only NEW has m. A state is the same only while");
}

EACH_ENGINE(another_value_along_a_forced_trace_is_a_difference) {
    const char *model = "byte x;\nprocess P { state a, b; init a; trans\n a -> b { effect x = 1; }; }\nsystem async;\n";
    ck_assert_int_eq(diff_edit(engines[_i], "dve", model, "x = 1=>x = 200", "").code, 1);
    outcome run = diff_edit(engines[_i], "dve", model, "x = 1=>x = 200", "--equiv traces");
    ck_assert_int_eq(run.code, 0);
    assert_contains(run.out, "The values of x differ");
}

EACH_ENGINE(another_start_is_blamed_on_its_value) {
    assert_contains(diff_edit(engines[_i], "dve", COUNTER, "byte x=>byte x = 1", "").out,
                    "+   1  variable x  new.dve:1  edited");
}

EACH_ENGINE(a_new_progress_label_is_not_called_no_change) {
    const char *model = "bit x;\nactive proctype P() { do :: x = 1;\n  x = 0 od }\n";
    ck_assert_int_eq(diff_edit(engines[_i], "pml", model, "x = 0=>progress: x = 0", "").code, 3);
}

EACH_ENGINE(what_neither_a_witness_nor_the_frontier_settles_is_left_open) {
    const char *model = "byte x;\nactive proctype P() { byte t; do :: t = 1; x = (x + 1) % 50; t = 0 od }\n";
    outcome run = diff_edit(engines[_i], "pml", model, "t = 1=>t = 2", "--equiv weak");
    ck_assert_int_eq(run.code, 3);
    assert_contains(run.out, "needs --engine explicit");
}

EACH_ENGINE(a_run_time_error_comes_with_its_trace) {
    outcome run = diff_edit(engines[_i], "dve", COUNTER, "a {}=>a { guard 6 / (2 - x); }", "");
    ck_assert_int_eq(run.code, 2);
    assert_contains(run.err, "new.dve:4:");
    assert_contains(run.err, "this happens after 3 steps");
    assert_contains(shell("specdiff gen new.dve --engine %s", engines[_i]).err, "this happens after 3 steps");
}

TEST(an_engine_says_what_it_cannot_do) {
    static const char *const calls[][2] = {
        {"diff m.dve m.dve --por", "--por"},          {"diff m.dve m.dve --ignore x", "--ignore"},
        {"diff m.dve m.aut", "an LTS file"},          {"diff h.pml h.pml", "a hidden variable"},
        {"gen m.dve --max-states 3", "--max-states"}, {"gen m.dve -o out.aut", "writing an LTS"}};
    write_file("m.dve", COUNTER);
    write_file("m.aut", "des (0,0,1)\n");
    write_file("h.pml", "hidden byte h; init { h = 1 }\n");
    for (size_t i = 0; i < SD_LENGTH(calls); i++) {
        outcome run = shell("specdiff %s --engine symbolic", calls[i][0]);
        ck_assert_int_eq(run.code, 2);
        assert_contains(run.err, calls[i][1]);
        assert_contains(run.err, "needs --engine explicit");
    }
}

TEST(a_profile_says_how_a_model_ran) {
    write_file("m.dve", edited(GRID, "1500=>99;;500=>99"));
    const char *gen = "gen m.dve --engine explicit --threads 1 --profile";
    outcome run = shell("specdiff %s --native never --json", gen);
    assert_contains(run.out,
                    "\"parallel_seconds\": 0.0, \"state_bytes\": 221072, \"exchanged_bytes\": 0, \"native\": false");
    assert_contains(shell("specdiff %s --native always", gen).out,
                    HAS_NATIVE ? "with native code; 22.1 bytes a state" : "interpreted");
}

TEST(a_model_is_interpreted_where_the_compiler_is_missing) {
    write_file("m.dve", edited(GRID, "1500=>99;;500=>99"));
    outcome run =
        shell("cp \"$(command -v specdiff)\" . && PATH=. specdiff gen m.dve --engine explicit --native always");
    ck_assert_int_eq(run.code, 0);
    assert_contains(run.out, "10,000 states, 19,800 transitions");
    assert_contains(run.err, "specdiff-native is missing");
}
