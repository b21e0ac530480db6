#include "store/parse.h"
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
