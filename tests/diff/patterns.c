/* Which fragments share a pattern, and how it is put into words. */
#include "base/text.h"
#include "tests/support/diffs.h"

/* The patterns of what `more` adds to a system of two states. */
static const sd_fragments *added(const char *more) {
    const char *edges;
    assert_ok(sd_format(arena, &edges, "0 x 1, 1 y 0, %s", more));
    const sd_lts *lts = lts_of(edges);
    const sd_diff *diff = diff_of(lts_of("0 x 1, 1 y 0"), lts, &(sd_diff_options){.match = SD_MATCH_IDS});
    const sd_fragments *fragments;
    assert_ok(sd_fragments_new(arena, diff, &fragments));
    return fragments;
}

static const struct {
    const char *edges, *description;
} worded[] = {
    {"0 a.1 1", "added transition a between matched states"},
    {"1 a 1", "added self-loop a on a matched state"},
    {"0 a 2, 2 a 3, 3 b 4, 4 c 1", "added chain of a, then b, then c"},
    {"0 a 2, 2 b 3", "added chain of a, then b to a dead end"},
    {"0 a 2", "added transition a to a dead end"},
    {"0 a 2, 2 b 2, 2 c 2", "added region of a, b and c; entered by a; never left"},
    {"0 a 2, 1 b 2, 2 c 0, 2 d 3", "added region of a, b, c and d; entered by a or b; left by c; dead end after d"},
    {"0 up 2, 2 down 0, 2 up 3, 3 down 2, 3 up 1, 1 down 3", "added back-and-forth of up and down"},
    {"2 a 2", "added region of a; never entered; never left"},
    {"0 a 2, 2 b 0, 2 c 0, 2 d 0, 2 e 0, 2 f 0",
     "added region of a, b, c and 3 more; entered by a; left by b, c, d or 2 more"},
};

TEST_LOOP(a_pattern_is_described, SD_LENGTH(worded)) {
    const sd_fragments *fragments = added(worded[_i].edges);
    ck_assert_uint_eq(fragments->patterns.count, 1);
    ck_assert_str_eq(fragments->patterns.at[0].description, worded[_i].description);
}

static const struct {
    const char *first, *second;
    bool alike;
} compared[] = {
    {"0 a 2, 2 b 1", "1 a 4, 4 a 3, 3 a 2, 2 b 5, 5 b 0", true},
    {"0 a.1 2, 2 b(3) 1", "0 a.2 2, 2 b(4) 1", true},
    {"0 up 2, 2 down 0, 2 up 1, 1 down 2", "0 up 2, 2 down 0, 2 up 3, 3 down 2, 3 up 1, 1 down 3", true},
    {"0 a 2, 2 b 1", "0 b 2, 2 a 1", false},
    {"0 a 2, 2 b 1", "0 a 2, 2 b 3", false},
    {"0 a 2, 2 b 3, 3 c 1", "0 a 2, 2 b 1, 2 c 1", false},
    {"0 a 1", "0 a 0", false},
    {"2 a 2", "2 b 2", false},
};

TEST_LOOP(a_pattern_is_the_same_in_every_diff, SD_LENGTH(compared)) {
    uint64_t first = added(compared[_i].first)->patterns.at[0].hash;
    ck_assert_int_eq(first == added(compared[_i].second)->patterns.at[0].hash, compared[_i].alike);
}

TEST(the_commonest_pattern_comes_first_with_its_smallest_example) {
    const sd_fragments *f = added("0 z 0, 0 a 2, 2 a 3, 3 b 1, 1 a 4, 4 b 0");
    ck_assert_uint_eq(f->patterns.count, 2);
    const sd_pattern *first = &f->patterns.at[0];
    ck_assert(first->fragments == 2 && first->states == 3 && first->transitions == 5);
    ck_assert_uint_eq(first->example, f->of_state[SD_NEW][4]);
}
