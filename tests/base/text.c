#include "base/text.h"
#include "base/hash.h"
#include "base/source.h"
#include "tests/support/test.h"

#include <fnmatch.h>

TEST(globs_agree_with_fnmatch_where_only_stars_are_special) {
    sd_random random = {1};
    for (int run = 0; run < 5000; run++) {
        char glob[7] = {0}, text[7] = {0};
        for (uint32_t i = sd_random_below(&random, 7); i-- > 0;)
            glob[i] = "ab*"[sd_random_below(&random, 3)];
        for (uint32_t i = sd_random_below(&random, 7); i-- > 0;)
            text[i] = "ab"[sd_random_below(&random, 2)];
        ck_assert_int_eq(sd_glob_matches(glob, text), fnmatch(glob, text, 0) == 0);
    }
    ck_assert(sd_glob_matches("c[0]?*", "c[0]?7") && !sd_glob_matches("c?1", "c!1"));
}

TEST(numbers_are_grouped_in_threes) {
    ck_assert_int_eq(strcmp(sd_grouped(999).text, "999"), 0);
    ck_assert_int_eq(strcmp(sd_grouped(UINT64_MAX).text, "18,446,744,073,709,551,615"), 0);
}

TEST(malformed_utf8_has_no_size) {
    ck_assert_uint_eq(sd_utf8_size("送", 3), 3);
    ck_assert_uint_eq(sd_utf8_size("送", 2), 0);
    ck_assert_uint_eq(sd_utf8_size("\xed\xa0\x80", 3), 0);
    ck_assert_uint_eq(sd_utf8_size("\xe0\x80\x80", 3), 0);
}

TEST(a_clipped_text_ends_in_a_whole_character) {
    ck_assert_int_eq(strcmp(sd_clip("zäh", 2).text, "z..."), 0);
    ck_assert_int_eq(strcmp(sd_clip("zäh", 4).text, "zäh"), 0);
}

TEST(an_error_points_at_its_character_and_suggests_a_name) {
    sd_source source = {"m.csp", "one\n\tzäh Psuh\n", 15};
    sd_error_at(err, sd_source_span(&source, 10), "unknown");
    sd_suggestion suggestion = {.typed = "Psuh"};
    sd_suggest(&suggestion, "Pop");
    sd_suggest(&suggestion, "Push");
    sd_error_suggest(err, &suggestion);
    ck_assert_str_eq(err->place, "m.csp:2:6");
    ck_assert_str_eq(err->notes, "    2 |  zäh Psuh\n      |      ^\ndid you mean 'Push'?\n");
}
