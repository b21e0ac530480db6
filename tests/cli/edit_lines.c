/* The Edit block shows what changed, however long the line is. */
#include "base/hash.h"
#include "base/text.h"
#include "tests/support/test.h"

#define LONG \
    "x != 100 && x != 101 && x != 102 && x != 103 && x != 104 && x != 105 && x != 106 && x != 107 && x != 108 && x != 109"
#define PROSE(word) word word word word word word word word word word word word

static const char *screen_for(const char *old_rules, const char *new_rules) {
    const char *rules[] = {old_rules, new_rules}, *names[] = {"old.dve", "new.dve"}, *text;
    for (int side = 0; side < 2; side++) {
        assert_ok(sd_format(arena, &text, "byte x;\nprocess P { state a, b; init a; trans\n%s;\n}\nsystem async;\n",
                            rules[side]));
        write_file(names[side], text);
    }
    return shell("specdiff diff old.dve new.dve | sed -n '/^Edit:/,/^$/p' | grep '^[-+]'").out;
}

static const struct {
    const char *old_rules, *new_rules, *shown[2];
} edits[] = {
    {"a -> b { guard " LONG " && x < 3; }", "a -> b { guard " LONG " && x > 3; }", {"x < 3", "x > 3"}},
    {"a->b { guard " LONG " && x < 3; }", "a -> b { guard " LONG " && x > 3; }", {"x < 3", "x > 3"}},
    {"a -> b { guard\n" LONG " && x < 3; }", "a -> b { guard " LONG " && x > 3; }", {"-   4  ...", "x > 3"}},
    {"a -> b { guard x < 4 &&\n" LONG " && x < 7; }",
     "a -> b { guard x < 5 &&\n" LONG " && x < 8; }",
     {"x < 5", "x < 8"}},
    {"a -> b { guard x < 4 && " LONG "; effect x = 1; }",
     "a -> b { guard x < 5 && " LONG "; effect x = 2; }",
     {"x < 5", "x = 2"}},
    {"a -> b { guard " LONG "; }",
     "b -> b {}, a -> b { guard " LONG "; }, b -> a { effect x = 2; }",
     {"b -> b", "b -> a { effect x = 2; }"}},
    {"a -> b { /* " PROSE("älter wörds ") "*/ guard x < 7; }",
     "a -> b { /* " PROSE("neue wörter ") "*/ guard x < 8; }",
     {"x < 7", "x < 8"}},
};

TEST_LOOP(a_long_line_shows_the_part_that_changed, SD_LENGTH(edits)) {
    const char *screen = screen_for(edits[_i].old_rules, edits[_i].new_rules);
    assert_contains(screen, edits[_i].shown[0]);
    assert_contains(screen, edits[_i].shown[1]);
}

TEST_LOOP(any_two_changes_in_a_long_line_show, 10) {
    enum { TERMS = 60 };
    sd_random random = {(uint64_t)_i};
    uint32_t changed[] = {sd_random_below(&random, TERMS), sd_random_below(&random, TERMS)};
    sd_text rules[] = {{.arena = arena}, {.arena = arena}};
    for (uint32_t side = 0; side < 2; side++) {
        sd_text_add(&rules[side], "a -> b { guard x < 9");
        for (uint32_t i = 0; i < TERMS; i++)
            sd_text_printf(&rules[side], sd_random_below(&random, 2) ? " && x != %u" : "&&x!=%u",
                           (side && (i == changed[0] || i == changed[1]) ? 700 : 100) + i);
        sd_text_add(&rules[side], "; }");
    }
    const char *screen = screen_for(rules[0].at, rules[1].at);
    for (uint32_t i = 0; i < 4; i++)
        assert_contains(screen, sd_grouped((i / 2 ? 700 : 100) + changed[i % 2]).text);
}
