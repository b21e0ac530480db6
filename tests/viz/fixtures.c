#include "tests/viz/fixtures.h"

#include "base/hash.h"
#include "base/text.h"
#include "lts/builder.h"
#include "store/store.h"

static sqlite3 *store(const sd_lts *old_lts, const sd_lts *new_lts, sd_match_mode match) {
    sd_comparison *comparison;
    sqlite3 *db;
    int64_t id;
    assert_ok(sd_compare_lts(arena, old_lts, new_lts, &(sd_compare_options){.diff.match = match}, &comparison, err));
    assert_ok(sd_database_create(arena, NULL, &db, err));
    assert_ok(sd_store(db, comparison, &(sd_provenance){.options = "diff"}, &id, err));
    return db;
}

sqlite3 *stored_diff(const sd_lts *old_lts, const sd_lts *new_lts) {
    return store(old_lts, new_lts, SD_MATCH_AUTO);
}

static sqlite3 *store_built(sd_builder builders[SD_SIDES], uint32_t states, sd_match_mode match) {
    sd_lts *sides[SD_SIDES];
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        assert_ok(sd_builder_finish(&builders[side], states, 0, &sides[side]));
        sides[side]->name = side == SD_OLD ? "old.aut" : "new.aut";
    }
    return store(sides[SD_OLD], sides[SD_NEW], match);
}

sqlite3 *stored_random_diff(uint64_t seed, uint32_t states) {
    static const char *const labels[] = {"a", "b(1)", "b(2)", "c", "tau"};
    sd_builder builders[] = {sd_builder_start(arena), sd_builder_start(arena)};
    sd_random random = {seed};
    bool failed = false;
    for (uint32_t i = 0; i < 2 * states; i++) {
        uint32_t source = i / 2, target = sd_random_below(&random, states), edit = sd_random_below(&random, 20);
        const char *label = labels[sd_random_below(&random, SD_LENGTH(labels))];
        for (uint32_t side = 0; side < SD_SIDES; side++)
            failed |=
                edit != side && sd_builder_add(&builders[side], source, edit == 2 && side ? "b(3)" : label, target);
    }
    ck_assert(!failed);
    return store_built(builders, states, SD_MATCH_AUTO);
}

sqlite3 *stored_chains(uint32_t length, uint32_t at) {
    sd_builder builders[] = {sd_builder_start(arena), sd_builder_start(arena)};
    bool failed = false;
    for (uint32_t side = 0; side < SD_SIDES; side++)
        for (uint32_t step = 1; step <= length; step++)
            failed |= sd_builder_add(&builders[side], step - 1, side == SD_NEW && step == at ? "b" : "a", step);
    ck_assert(!failed);
    return store_built(builders, length + 1, SD_MATCH_IDS);
}

int64_t number_from(sqlite3 *db, const char *format, ...) {
    sd_text sql = {.arena = arena};
    va_list arguments;
    va_start(arguments, format);
    sd_text_vprintf(&sql, format, arguments);
    va_end(arguments);
    int64_t number;
    assert_ok(sd_sql_number(db, sql.at, &number, err));
    return number;
}

const char *written(sqlite3 *db, sd_viz_options options, const char *path) {
    FILE *file = fopen(path, "w");
    ck_assert_ptr_nonnull(file);
    assert_ok(sd_viz_write(db, &options, path, file, err));
    ck_assert_int_eq(fclose(file), 0);
    return read_file(path);
}

size_t occurrences(const char *text, const char *part) {
    size_t count = 0;
    for (; (text = strstr(text, part)); text++)
        count++;
    return count;
}

static const char *text_of(const char *path) {
    outcome run = shell("python3 -X utf8 -c 'import sys, xml.etree.ElementTree as E\n"
                        "for text in E.parse(sys.argv[1]).iterfind(\".//{*}text\"): print(text.text)' %s",
                        path);
    ck_assert_str_eq(run.err, "");
    return run.out;
}

const char *drawn(sqlite3 *db, sd_viz_options options) {
    written(db, options, "out.svg");
    return text_of("out.svg");
}

const char *drawn_by(const char *command) {
    outcome run = shell("specdiff %s -o out.svg", command);
    ck_assert_str_eq(run.err, "");
    return text_of("out.svg");
}
