/* What is chosen for showing, against plain SQL over the whole diff. */
#include "tests/support/diffs.h"
#include "tests/viz/fixtures.h"
#include "viz/choose.h"

#include <inttypes.h>

static const sd_scene_size ENDLESS = {1000000, 1000000};

static sd_excerpt *excerpt_of(sqlite3 *db) {
    sd_excerpt *excerpt;
    assert_ok(SD_NEW(arena, excerpt, 1));
    assert_ok(sd_excerpt_open(arena, db, 1, excerpt, err));
    return excerpt;
}

/* Whether its transitions and gaps lead from the initial state to all of its states. */
static bool is_connected(const sd_scene *scene) {
    sd_scene reached = sd_scene_new(scene->excerpt, ENDLESS, false);
    assert_ok(sd_scene_add_state(&reached, scene->excerpt->initial));
    for (size_t i = 0; i < reached.states.count; i++) {
        for (size_t j = 0; j < scene->transitions.count; j++)
            if (scene->transitions.at[j]->source == reached.states.at[i])
                assert_ok(sd_scene_add(&reached, scene->transitions.at[j]));
        for (size_t j = 0; j < scene->gaps.count; j++)
            if (scene->gaps.at[j].from == reached.states.at[i])
                assert_ok(sd_scene_add_gap(&reached, scene->gaps.at[j]));
    }
    return reached.states.count == scene->states.count;
}

TEST_LOOP(an_overview_keeps_to_its_limit_and_shows_the_nearest_difference, 20) {
    sqlite3 *db = stored_random_diff((uint64_t)_i, 150);
    sd_scene_size limit = {5 + (uint64_t)_i, 6 + 2 * (uint64_t)_i};
    sd_scene scene = sd_scene_new(excerpt_of(db), limit, false);
    assert_ok(sd_choose_overview(&scene, false));
    ck_assert_uint_le(scene.states.count, limit.states);
    ck_assert_uint_le(scene.transitions.count, limit.transitions);

    int64_t nearest = number_from(db, "SELECT id FROM transitions WHERE frontier ORDER BY frontier_depth, source, id");
    bool shown = false, all_reachable = true;
    for (size_t i = 0; i < scene.transitions.count; i++)
        shown |= scene.transitions.at[i]->id == nearest;
    for (size_t i = 0; i < scene.states.count; i++)
        all_reachable &= scene.states.at[i]->on[sd_nearer_side(scene.states.at[i])].depth >= 0;
    ck_assert(shown);
    ck_assert(is_connected(&scene) || !all_reachable);
}

TEST_LOOP(a_neighbourhood_is_all_within_the_radius, 12) {
    sqlite3 *db = stored_random_diff((uint64_t)_i, 80);
    sd_scene scene = sd_scene_new(excerpt_of(db), ENDLESS, false);
    int centre = 1 + 5 * _i, radius = 1 + _i % 3;
    const sd_state_row *state;
    assert_ok(sd_excerpt_state(scene.excerpt, centre, &state));
    assert_ok(sd_choose_neighbourhood(&scene, state, (uint64_t)radius));
    int64_t sum = 0;
    for (size_t i = 0; i < scene.states.count; i++)
        sum += scene.states.at[i]->id;
    ck_assert_int_eq(sum,
                     number_from(db,
                                 "WITH near(id, far) AS (SELECT %d, 0 UNION "
                                 "SELECT source + target - near.id, far + 1 FROM near JOIN transitions "
                                 "ON near.id IN (source, target) WHERE far < %d) SELECT sum(DISTINCT id) FROM near",
                                 centre, radius));
}

TEST_LOOP(a_fragment_is_found_whole, 8) {
    sd_excerpt *excerpt = excerpt_of(stored_random_diff((uint64_t)_i, 40));
    json_t *fragments;
    assert_ok(sd_excerpt_rows(excerpt, "SELECT * FROM fragments WHERE diff_id = ?1", 0, &fragments));
    ck_assert_uint_gt(json_array_size(fragments), 1);
    for (size_t i = 0; i < json_array_size(fragments); i++) {
        const json_t *fragment = json_array_get(fragments, i);
        sd_scene scene = sd_scene_new(excerpt, ENDLESS, false);
        assert_ok(sd_choose_fragment(&scene, fragment));
        int64_t inner = 0;
        for (size_t j = 0; j < scene.states.count; j++)
            inner += scene.states.at[j]->fragment == sd_field_number(fragment, "id");
        ck_assert_int_eq(inner, sd_field_number(fragment, "states"));
        inner = 0;
        for (size_t j = 0; j < scene.transitions.count; j++)
            inner += scene.transitions.at[j]->fragment == sd_field_number(fragment, "id");
        ck_assert_int_eq(inner, sd_field_number(fragment, "transitions"));
    }
}

TEST_LOOP(a_trail_is_a_path_of_its_side, 12) {
    sd_excerpt *excerpt = excerpt_of(stored_random_diff((uint64_t)_i, 60));
    sd_trails trails;
    assert_ok(sd_trails_list(excerpt, &trails));
    ck_assert_uint_gt(trails.count, 0);
    for (const sd_trail *trail = trails.at; trail < trails.at + trails.count; trail++) {
        sd_row_path path;
        assert_ok(sd_trail_path(excerpt, trail->side, trail->steps, SIZE_MAX, &path));
        ck_assert_uint_eq(path.steps.count, json_array_size(trail->steps));
        for (size_t i = 0; i < path.steps.count; i++) {
            ck_assert_ptr_eq(path.steps.at[i]->source, i ? path.steps.at[i - 1]->target : excerpt->initial);
            ck_assert_str_eq(path.steps.at[i]->on[trail->side].label,
                             sd_field_text(json_array_get(trail->steps, i), "label"));
        }
    }
}

TEST(a_blamed_line_has_its_example_also_if_that_is_of_the_other_side) {
    const sd_lts *before = lts_from("a.csp", "P() = a -> b -> c -> P();", NULL);
    const sd_lts *later = lts_from("b.csp", "P() = a -> b ->\n([false] c -> P());", NULL);
    sd_excerpt *excerpt = excerpt_of(stored_diff(before, later));
    const json_t *blame = json_object_get(excerpt->summary, "blame");
    size_t crossed = 0;
    for (size_t i = 0; i < json_array_size(blame); i++) {
        const json_t *line = json_array_get(blame, i), *example = json_object_get(line, "example");
        const sd_transition_row *found;
        assert_ok(sd_blame_example(excerpt, line, &found));
        ck_assert_ptr_nonnull(found);
        crossed += strcmp(sd_field_text(line, "side"), sd_field_text(example, "side")) != 0;
    }
    ck_assert_uint_gt(crossed, 0);
}

TEST(a_witness_shows_the_numbers_and_truth_values_that_it_assigns) {
    const char *text = "var on = false; var n; P() = a{on = true; n = 2;} -> Stop;";
    sqlite3 *db = stored_diff(lts_from("a.csp", text, NULL), lts_from("b.csp", edited(text, "Stop=>b -> Stop"), NULL));
    assert_contains(written(db, (sd_viz_options){.witness = 1}, "out.dot"), "on=true n=2");
}

TEST_LOOP(the_gaps_in_a_long_path_count_what_is_left_out, 12) {
    sd_excerpt *excerpt = excerpt_of(stored_chains(60, 5 + 5 * (uint32_t)_i));
    sd_trails trails;
    assert_ok(sd_trails_list(excerpt, &trails));
    for (const sd_trail *trail = trails.at; trail < trails.at + trails.count; trail++) {
        for (uint64_t states = 2; states < 70; states++) {
            sd_scene scene = sd_scene_new(excerpt, sd_limit_for(states, ENDLESS), false);
            sd_row_path path;
            assert_ok(sd_trail_path(excerpt, trail->side, trail->steps, states % 2 ? SIZE_MAX : 30, &path));
            assert_ok(sd_choose_path(&scene, &path));
            uint64_t steps = scene.transitions.count;
            for (size_t i = 0; i < scene.gaps.count; i++)
                steps += scene.gaps.at[i].steps;
            ck_assert_uint_eq(steps, json_array_size(trail->steps));
            ck_assert(!scene.overflowed);
        }
    }
}

static int count_tick(void *ticks) {
    ++*(int64_t *)ticks;
    return 0;
}

/* The steps of SQLite's virtual machine, in hundreds. */
static int64_t work_of(sqlite3 *db, sd_viz_options options, const char *path) {
    int64_t ticks = 0;
    sqlite3_progress_handler(db, 100, count_tick, &ticks);
    written(db, options, path);
    sqlite3_progress_handler(db, 0, NULL, NULL);
    return ticks;
}

TEST(the_work_follows_what_is_shown_and_not_the_size_of_the_diff) {
    sqlite3 *small = stored_chains(1000, 500), *big = stored_chains(20000, 500);
    const sd_viz_options pictures[] = {
        {0}, {.view = SD_VIEW_FRAGMENTS}, {.witness = 1}, {.around = 7}, {.fragment = 1}};
    for (size_t i = 0; i < SD_LENGTH(pictures); i++)
        ck_assert_int_le(work_of(big, pictures[i], "out.dot"), 2 * work_of(small, pictures[i], "out.dot"));
    sd_viz_options report = {.max_nodes = 200};
    ck_assert_int_le(work_of(big, report, "out.html"), 2 * work_of(small, report, "out.html"));
}
