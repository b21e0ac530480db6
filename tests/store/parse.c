#include "store/parse.h"
#include "base/text.h"
#include "tests/support/test.h"

static const char *const TEXTS[] = {"7", "[]",
                                    "{\"a\":[1,[2.5,{}],null],\"z\\\"ä\":{\"b\":true,\"c\":false},\"d\":\"x\\ny\"}"};

TEST_LOOP(json_is_read_as_jansson_reads_it, SD_LENGTH(TEXTS)) {
    sqlite3 *db;
    json_t *found, *wanted = json_loads(TEXTS[_i], JSON_DECODE_ANY, NULL);
    assert_ok(sd_database_create(arena, NULL, &db, err));
    assert_ok(sd_json_parse(arena, db, TEXTS[_i], &found, err));
    ck_assert(json_equal(found, wanted));
    json_decref(wanted);
    ck_assert_int_eq(sd_json_parse(arena, db, "[1,", &found, err), SD_BAD_INPUT);
}

TEST(only_the_ends_of_a_long_trace_are_kept) {
    enum { END = SD_MOST_PARSED_STEPS, COUNT = 2 * END + 5 };
    sd_text text = {.arena = arena};
    for (int array = 0; array < 2; array++) {
        sd_text_add(&text, array ? "],\"other\":[0" : "{\"steps\":[{\"a\":[1,\"\\\"],\\\\\"],\"b\":\"{\"}");
        for (int i = 1; i < COUNT; i++)
            sd_text_printf(&text, ",%d", i);
    }
    sd_text_add(&text, "]}");
    sqlite3 *db;
    json_t *found;
    assert_ok(sd_database_create(arena, NULL, &db, err));
    assert_ok(sd_json_parse(arena, db, text.at, &found, err));
    const json_t *steps = json_object_get(found, "steps");
    ck_assert_uint_eq(json_array_size(steps), COUNT);
    ck_assert_uint_eq(json_object_size(json_array_get(steps, 0)), 2);
    int right = 0;
    for (int i = 1; i < COUNT; i++) {
        const json_t *step = json_array_get(steps, (size_t)i);
        right += i < END || i >= COUNT - END ? json_integer_value(step) == i : json_is_null(step);
    }
    ck_assert_int_eq(right, COUNT - 1);
    ck_assert_int_eq(json_integer_value(json_array_get(json_object_get(found, "other"), END)), END);
}
