/* Corners of Promela in which Spin does what few would guess. Each count is Spin's. */
#include "tests/support/checking.h"
#include "tests/support/diffs.h"

static const struct {
    const char *model;
    uint32_t states, transitions;
} spaces[] = {
    /* A message of one bit is a byte, but not a bit among other fields. */
    {"chan c = [1] of { bit }; init { c!2; c?2 }", 4, 3},
    {"chan c = [1] of { bit, bit }; init { c!2,0; c?2,0 }", 2, 1},
    {"chan c = [1] of { byte, byte }; init { c!1,2; c?2 }", 2, 1},
    {"byte n = 2; active [n] proctype p() { skip }", 7, 8},
    {"byte x; init { d_step { timeout; x = timeout }; x }", 4, 3},
    {"byte x; init { atomic { timeout; x = timeout }; x }", 2, 1},
    /* The escape of the later option wins. */
    {"init { if :: { skip } unless { skip } :: { skip } unless { skip; skip } fi }", 4, 3},
};

TEST_LOOP(corners_have_spins_counts, SD_LENGTH(spaces)) {
    const sd_lts *lts = lts_from("m.pml", spaces[_i].model, NULL);
    ck_assert_uint_eq(lts->state_count, spaces[_i].states);
    ck_assert_uint_eq(lts->edge_count, spaces[_i].transitions);
}

static const struct {
    const char *model, *message;
} faults[] = {
    {"byte a[2], i = 2; init { printf(\"%d\", a[i]) }", "out of range"},
    {"chan c = [1] of { byte, byte }; init { c!1,2; c?1 }", "has 2 fields, and not 1"},
    {"int n = 256; active [n] proctype p() { skip }", "at most 255"},
};

TEST_LOOP(corners_that_fail_in_spin_fail, SD_LENGTH(faults)) {
    outcome run = shell("specdiff gen %s", write_file("m.pml", faults[_i].model));
    ck_assert_int_eq(run.code, 2);
    assert_contains(run.err, faults[_i].message);
}

TEST_LOOP(a_label_that_begins_an_option_marks_the_next_place, 2) {
    static const char *const models[] = {"init { goto wait; if :: end: skip fi; wait: false }",
                                         "init { if :: end: d_step { skip; skip } fi; false }"};
    const sd_input *input = input_named("m.pml", models[_i]);
    ck_assert_int_eq(checked(input, (sd_gen_options){0}, (sd_check_options){ASKED(DEADLOCK, NULL)}).verdict, SD_VALID);
}
