#include "base/read.h"
#include "base/hash.h"
#include "base/text.h"
#include "tests/support/test.h"

#define BYTES(literal) literal, sizeof literal - 1

static const struct {
    const char *bytes;
    size_t size;
    const char *text;
} saved[] = {
    {BYTES(""), ""},
    {BYTES("a\r\nb\rc\r\r\nd\r"), "a\nb\nc\nd\n"},
    {BYTES("\xef\xbb\xbfzäh\n\x1a"), "zäh\n"},
    {BYTES("z\xe4h, and zäh in one file that is longer than a few words \xff"),
     "zäh, and zäh in one file that is longer than a few words ÿ"},
    {BYTES("\xff\xfez\0\xe4\0\r\0\n\0\x3d\xd8\x00\xde"), "zä\n😀"},
    {BYTES("\xfe\xff\0z\xd8\x3d\0h"), "z\xef\xbf\xbdh"},
    {BYTES("d\0e\0s\0"), "des"},
    /* An odd byte at the end; a high surrogate at the end; a low one alone; a high one before a pair. */
    {BYTES("\xff\xfez\0h"), "z"},
    {BYTES("\xff\xfez\0\x3d\xd8\x00"), "z\xef\xbf\xbd"},
    {BYTES("\xff\xfe\x00\xdez\0"), "\xef\xbf\xbdz"},
    {BYTES("\xff\xfe\x3d\xd8\x3d\xd8\x00\xde"), "\xef\xbf\xbd😀"},
    /* Latin-1, not Windows-1252, which reads the first byte as € and lacks the second. */
    {BYTES("\x80\x81"), "\xc2\x80\xc2\x81"},
    /* Not UTF-8: a surrogate, a number past U+10FFFF, and a character that is cut off. */
    {BYTES("\xed\xa1\xb0 \xf4\xa1\xb0\xb0 \xe2\xa1"), "í¡° ô¡°° â¡"},
};

TEST_LOOP(text_reads_the_same_however_it_was_saved, SD_LENGTH(saved)) {
    const sd_source *source;
    assert_ok(sd_source_decode(arena, "f", saved[_i].bytes, saved[_i].size, &source, err));
    ck_assert_str_eq(source->text, saved[_i].text);
    ck_assert_uint_eq(source->length, strlen(saved[_i].text));
}

TEST(any_bytes_become_well_formed_text_or_are_refused) {
    sd_random random = {1};
    for (int run = 0; run < 2000; run++) {
        char bytes[80];
        size_t size = sd_random_below(&random, sizeof bytes);
        for (size_t i = 0; i < size; i++)
            bytes[i] = "aaaaaaaaaaaaaaaaaaaa\r\n\xc3\xa4\xe2\x82\xff\xfe"[sd_random_below(&random, 28)];
        const sd_source *source;
        assert_ok(sd_source_decode(arena, "f", bytes, size, &source, err));
        size_t at = 0;
        while (source->text[at] != '\r' && sd_utf8_size(source->text + at, source->length - at))
            at += sd_utf8_size(source->text + at, source->length - at);
        ck_assert_uint_eq(at, source->length);
    }
}

TEST(gzip_is_unpacked_member_after_member) {
    ck_assert_int_eq(shell("seq 40000 | gzip > f; printf 'end\\r\\n' | gzip >> f; head -c 999 f > cut").code, 0);
    const sd_source *source;
    assert_ok(sd_source_read(arena, "f", &source, err));
    ck_assert_str_eq(source->text + source->length - 10, "40000\nend\n");
    ck_assert_int_eq(sd_source_read(arena, "cut", &source, err), SD_BAD_INPUT);
    ck_assert_str_eq(err->message, "the gzip data is cut off");
}

TEST(binary_data_is_refused_even_if_it_never_ends) {
    const sd_source *source;
    ck_assert_int_eq(sd_source_read(arena, "/dev/zero", &source, err), SD_BAD_INPUT);
    ck_assert_int_eq(sd_source_decode(arena, "f", BYTES("SQLite format 3\0"), &source, err), SD_BAD_INPUT);
    assert_contains(err->notes, "database");
}

TEST(a_file_too_large_for_memory_is_refused_unread) {
    const sd_source *source;
    ck_assert_int_eq(shell("truncate -s 1T f").code, 0);
    ck_assert_int_eq(sd_source_read(arena, "f", &source, err), SD_BAD_INPUT);
    assert_contains(err->message, "larger than");
}

TEST(what_cannot_be_read_is_named) {
    const sd_source *source;
    ck_assert_int_eq(sd_source_read(arena, "absent", &source, err), SD_IO_ERROR);
    ck_assert_str_eq(err->place, "absent");
    ck_assert_int_eq(sd_source_read(arena, ".", &source, err), SD_IO_ERROR);
    assert_contains(err->message, "directory");
}

/* Its size is a multiple of any page's, so the NUL after it lies past the file's own pages. */
TEST_LOOP(a_large_file_is_decoded_too_and_left_as_it_was, 3) {
    const char *start = (const char *[]){"ab", "\\r\\n", "\\344a"}[_i];
    size_t size = 20 << 20;
    ck_assert_int_eq(shell("(printf '%s'; yes) | head -c %zu > f; cp f before", start, size).code, 0);
    const sd_source *source;
    assert_ok(sd_source_read(arena, "f", &source, err));
    ck_assert_uint_eq(source->length, size - (_i == 1) + (_i == 2));
    ck_assert_uint_eq(strlen(source->text), source->length);
    ck_assert_int_eq(shell("cmp f before").code, 0);
}
