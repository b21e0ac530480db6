#include "lts/trace_file.h"
#include "base/hash.h"
#include "base/read.h"
#include "base/text.h"
#include "tests/support/test.h"

static sd_status read_text(const char *text, sd_label_traces *out) {
    const sd_source *source;
    assert_ok(sd_source_read(arena, write_file("t.trace", text), &source, err));
    return sd_read_traces(arena, source, out, err);
}

/* A text, and its labels with their lines. */
static const char *const READINGS[][2] = {
    {"a\nb", "[a 1][b 2]|"},
    {"\xef\xbb\xbf a \r\n\r\n\r\n\tb\r\n", "[a 1]|[b 4]|"},
    {"# top\n\na # why\n  # still the same trace\ntau\nb#c\n \nin / out\n", "[a 3][b#c 6]|[in / out 8]|"},
    {"\"\"\n\" #\\\"\\\\\\n\" # why\nsay \"hi\"", "[ 1][ #\"\\\n 2][say \"hi\" 3]|"},
    {"tau\n\na\n# last", "[a 3]|"},
};

TEST_LOOP(a_line_is_a_label, SD_LENGTH(READINGS)) {
    sd_label_traces traces;
    sd_text text = {.arena = arena};
    assert_ok(read_text(READINGS[_i][0], &traces));
    for (const sd_label_trace *t = traces.at; t < traces.at + traces.count; t++) {
        for (size_t i = 0; i < t->labels.count; i++)
            sd_text_printf(&text, "[%s %u]", t->labels.at[i], t->lines.at[i]);
        sd_text_add(&text, "|");
    }
    ck_assert_str_eq(text.at, READINGS[_i][1]);
}

static const char *const REFUSALS[][3] = {
    {"", "t.trace", "no trace"},
    {"# only this\ntau\n", "t.trace", "no trace"},
    {"a\n\"b\nc\"", "t.trace:2:3", "closing quote is missing"},
    {"\"a\\qb\"", "t.trace:1:3", "backslash"},
    {"\"a\\", "t.trace:1:3", "backslash"},
    {"\"a\" \"b\"", "t.trace:1:5", "one label"},
};

TEST_LOOP(a_bad_file_is_refused_at_its_fault, SD_LENGTH(REFUSALS)) {
    ck_assert_int_eq(read_text(REFUSALS[_i][0], &(sd_label_traces){0}), SD_BAD_INPUT);
    ck_assert_str_eq(err->place, REFUSALS[_i][1]);
    assert_contains(err->message, REFUSALS[_i][2]);
}

TEST(any_label_reads_back_as_it_was_written) {
    static const char *const pieces[] = {"a", " ", "#", "\"", "\\", "\n", "\r", "\t", "n", "\xc2\xa0", "é"};
    sd_random random = {1};
    sd_label_traces traces = {0}, copy;
    for (uint32_t t = 0; t < 500; t++) {
        sd_label_trace trace = {.about = "two\nlines", .loop = t % 4};
        for (uint32_t i = 0; i <= t % 3; i++) {
            const char *label = "";
            for (uint32_t length = sd_random_below(&random, 5); length--;)
                assert_ok(sd_format(arena, &label, "%s%s", label, pieces[sd_random_below(&random, SD_LENGTH(pieces))]));
            assert_ok(SD_PUSH(arena, trace.labels, label));
        }
        assert_ok(SD_PUSH(arena, traces, trace));
    }
    FILE *file = fopen("written.trace", "w");
    sd_write_traces(&traces, "a\nheading", file);
    fclose(file);
    assert_ok(read_text(read_file("written.trace"), &copy));
    ck_assert_uint_eq(copy.count, traces.count);
    for (size_t t = 0; t < traces.count; t++) {
        ck_assert_uint_eq(copy.at[t].labels.count, traces.at[t].labels.count);
        for (size_t i = 0; i < traces.at[t].labels.count; i++)
            ck_assert_str_eq(copy.at[t].labels.at[i], traces.at[t].labels.at[i]);
    }
}
