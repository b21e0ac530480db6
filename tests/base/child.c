#include "base/child.h"
#include "tests/support/test.h"

static sd_child_end end_of(const char *const *words, int milliseconds) {
    sd_child child = {.words = words, .milliseconds = milliseconds};
    sd_child_end end;
    assert_ok(sd_anonymous_file(arena, &child.output, err));
    assert_ok(sd_child_run(&child, &end, err));
    return end;
}

TEST(a_child_may_end_well_fail_be_missing_or_be_stopped) {
    ck_assert_int_eq(end_of((const char *[]){"true", NULL}, 0), SD_CHILD_DONE);
    ck_assert_int_eq(end_of((const char *[]){"sh", "-c", "echo why >&2; exit 1", NULL}, 0), SD_CHILD_FAILED);
    ck_assert_str_eq(err->notes, "why\n");
    ck_assert_int_eq(end_of((const char *[]){"specdiff-has-no-such-program", NULL}, 0), SD_CHILD_MISSING);
    ck_assert_int_eq(end_of((const char *[]){"sleep", "1000", NULL}, 10), SD_CHILD_TIMED_OUT);
    ck_assert_str_eq(err->message, "sleep was stopped after 0.01 seconds");
}
