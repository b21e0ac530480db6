/* The report as a file. tests/viz/browser tries it as a page. */
#include "base/text.h"
#include "lts/builder.h"
#include "tests/viz/fixtures.h"
#include "viz/excerpt.h"

static json_t *data_of(const char *page) {
    const char *start = strchr(strstr(page, "<script id=\"data\""), '>') + 1;
    json_t *data;
    assert_ok(sd_json_keep(arena, json_loadb(start, strcspn(start, "<"), 0, NULL), &data));
    return data;
}

static json_t *first_diff_of(const char *page) {
    return json_array_get(json_object_get(data_of(page), "diffs"), 0);
}

static size_t length_of(const json_t *object, const char *key) {
    return json_array_size(json_object_get(object, key));
}

TEST_LOOP(a_small_diff_is_held_whole, 4) {
    sqlite3 *db = stored_random_diff((uint64_t)_i, 200);
    const json_t *data = first_diff_of(written(db, (sd_viz_options){0}, "out.html"));
    ck_assert_int_eq(length_of(data, "states"), number_from(db, "SELECT count(*) FROM states"));
    ck_assert_int_eq(length_of(data, "transitions"), number_from(db, "SELECT count(*) FROM transitions"));
}

TEST(of_a_long_witness_the_end_is_held) {
    const json_t *data =
        first_diff_of(written(stored_chains(3000, 2500), (sd_viz_options){.max_nodes = 400}, "out.html"));
    const json_t *path = json_object_get(json_array_get(json_object_get(data, "trails"), 0), "own");
    ck_assert_uint_le(length_of(data, "states"), 400);
    ck_assert_uint_gt(length_of(path, "steps"), 10);
    ck_assert_int_eq(sd_field_number(path, "skipped") + (int64_t)length_of(path, "steps"), 2500);
}

TEST(a_report_stays_under_eight_megabytes_whatever_the_labels) {
    sd_builder builder = sd_builder_start(arena);
    sd_text label = {.arena = arena};
    for (int i = 0; i < 4000; i++)
        sd_text_add(&label, "<");
    for (uint32_t i = 0; i < 400; i++) {
        sd_text_cut(&label, 4000);
        sd_text_printf(&label, "%u", i);
        assert_ok(sd_builder_add(&builder, i / 2, label.at, i + 1));
    }
    sd_lts *lts;
    assert_ok(sd_builder_finish(&builder, 401, 0, &lts));
    lts->name = "</title><script>";
    const char *page = written(stored_diff(lts_of("0 go 1"), lts), (sd_viz_options){0}, "out.html");
    ck_assert_uint_lt(strlen(page), 8000000);
    ck_assert_uint_eq(occurrences(page, "<script"), 2);
    ck_assert_uint_gt(length_of(first_diff_of(page), "transitions"), 20);
}

TEST(a_report_covers_its_sweep_and_no_other_diff) {
    write_file("count.csp", "#define N 1; var x; P() = [x < N] up{x++;} -> P();");
    shell(
        "specdiff sweep count.csp --vary N=1..3 -o run.db; specdiff sweep count.csp --vary N=1..51 -o run.db --append");
    ck_assert_str_eq(shell("specdiff viz run.db -o all.html; specdiff viz run.db --diff 2 -o early.html").err, "");
    const json_t *all = data_of(read_file("all.html")), *early = data_of(read_file("early.html"));
    ck_assert_uint_eq(length_of(all, "sweep"), 50);
    ck_assert_int_eq(sd_field_number(json_array_get(json_object_get(all, "sweep"), 49), "new_states"), 52);
    ck_assert_uint_eq(length_of(all, "diffs"), 40);
    ck_assert_int_eq(sd_field_number(json_array_get(json_object_get(all, "diffs"), 39), "id"), 52);
    ck_assert_uint_eq(length_of(early, "sweep"), 2);
    ck_assert_uint_eq(length_of(early, "diffs"), 2);
}

TEST(a_report_needs_no_graphviz_and_is_the_same_each_time) {
    outcome run = shell(
        "specdiff diff " STACKS " -o run.db -o first.html >log;"
        "env PATH=/nowhere \"$(command -v specdiff)\" viz run.db -o second.html >log; cmp first.html second.html");
    ck_assert_str_eq(run.err, "");
    ck_assert_int_eq(run.code, 0);
}
