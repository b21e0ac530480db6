#include "store/json.h"
#include "base/hash.h"
#include "tests/support/test.h"

/* Of the characters that JSON escapes or that give it structure. */
static const char *awkward_text(sd_random *random) {
    static const char letters[] = "\"\\ {}:,\n\001u0";
    char *text;
    assert_ok(SD_NEW(arena, text, 9));
    for (uint32_t i = sd_random_below(random, 9); i-- > 0;)
        text[i] = letters[sd_random_below(random, sizeof letters - 1)];
    return text;
}

TEST_LOOP(steps_are_written_as_jansson_writes_them, 2) {
    sd_random random = {(uint64_t)_i};
    for (int round = 0; round < 300; round++) {
        sd_value value = {.text = awkward_text(&random)};
        sd_assignment change = {.name = awkward_text(&random), .value = &value};
        sd_step step = sd_step_of(awkward_text(&random), NULL, NULL);
        step.changes = &change;
        step.change_count = 1;
        json_t *steps, *plain;
        const char *text;
        assert_ok(sd_json_keep(arena, sd_json_steps(&(sd_trace){&step, 1, SD_NONE}, NULL), &steps));
        assert_ok(sd_json_write(arena, steps, _i ? SD_JSON_TO_STORE : SD_JSON_TO_PRINT, &text));
        assert_ok(
            sd_json_keep(arena,
                         json_pack("[{ss sn sn sn sn s{ss} s[s] s[]}]", "label", step.label, "state", "rule", "file",
                                   "line", "changes", change.name, value.text, "variables", change.name, "movers"),
                         &plain));
        char *wanted = json_dumps(plain, _i ? JSON_COMPACT : 0);
        ck_assert_str_eq(text, wanted);
        free(wanted);
    }
}
