/* --reduce-variables. */
#include "tests/support/checking.h"
#include "tests/support/diffs.h"
#include "tests/support/random_models.h"

enum { MOST_STATES = 3000, SEEDS = 150 };

static const struct {
    const char *model, *options, *says;
} runs[] = {
    {"int n; bit x; init { do :: n++; x = !x; x -> skip :: !x od }", "", ": 7 states"},
    {"int n, m; init { do :: m = n + 1; n = m od }", "", ": 2 states"},
    {"byte n[2], i; init { do :: n[i]++; i = 1 - i od }", "", ": 4 states"},
    {"init { byte x; if :: x = 1 :: x = 2 fi; x > 0; skip }", "", ": 6 states"},
    {"proctype p(byte x) { x = 1; x } init { if :: run p(1) :: run p(2) fi }", "", ": 6 states"},
    /* These are kept. */
    {"byte n; init { do :: n++; printf(\"%d\", n) od }", "", ": 512 states"},
    {"byte n; init { do :: n++ od } ltl p { [] (n < 300) }", "", ": 256 states"},
    {"byte n; init { do :: n++ od } never { n < 300 }", "", ": 256 states"},
    {"byte n[1]; init { do :: n[0]++ od }", "--observe n", ": 256 states"},
    {"active proctype p() { byte n; do :: n++ od }", "--observe 'p*.n'", ": 256 states"},
    {"byte a[2], i, n; init { do :: i++; n = a[i] od }", "", "out of range"},
    {"byte d = 1, n; init { do :: d++; n = 1 / d od }", "", "division by zero"},
};

TEST_LOOP(only_what_nothing_needs_is_left_out, SD_LENGTH(runs)) {
    write_file("m.pml", runs[_i].model);
    assert_contains(shell("specdiff gen m.pml --reduce-variables %s 2>&1", runs[_i].options).out, runs[_i].says);
}

TEST(a_property_keeps_its_variables) {
    write_file("m.pml", "#define big (n > 9)\nbyte n; active proctype p() { byte l; l = 3; do :: n++ od }");
    ck_assert_int_eq(shell("specdiff check m.pml --reduce-variables --never big").code, 1);
    ck_assert_int_eq(shell("specdiff check m.pml --reduce-variables --never 'p:l == 3'").code, 1);
}

TEST(a_property_that_comes_too_late_is_refused) {
    sd_results results = {0};
    const sd_input *input = input_named("m.pml", "byte n; init { n++ }");
    ck_assert_int_eq(sd_check(arena, input, &(sd_gen_options){.reduce_variables = true},
                              &(sd_check_options){ASKED(NEVER, "n > 0")}, &results, err),
                     SD_BAD_INPUT);
    assert_contains(err->message, "--reduce-variables does not keep 'n'");
}

TEST(it_is_suggested_for_a_counter_that_nothing_reads) {
    write_file("unread.pml", "int n; init { do :: n++ od }");
    write_file("read.pml", "int n; init { do :: n >= 0 -> n++ od }");
    assert_contains(shell("specdiff gen unread.pml --max-memory 150M").err, "--reduce-variables leaves it out");
    const char *other = shell("specdiff gen read.pml --max-memory 150M").err;
    ck_assert(strstr(other, "'n' keeps growing") && !strstr(other, "--reduce-variables"));
}

TEST(other_languages_refuse_it) {
    write_file("m.csp", "P() = a -> P();");
    assert_contains(shell("specdiff gen m.csp --reduce-variables").err, "is for Promela, and this is CSP#");
}

TEST_LOOP(a_random_program_keeps_its_verdicts, 2) {
    static const sd_asked questions[] = {{SD_ASK_DEADLOCK, NULL},
                                         {SD_ASK_ASSERTS, NULL},
                                         {SD_ASK_NEVER, "P0@here && x == 1"},
                                         {SD_ASK_LTL, "[] <> (P0:own0 != 0)"}};
    uint32_t smaller = 0;
    for (uint64_t seed = SEEDS * (uint64_t)_i; seed < SEEDS * (uint64_t)(_i + 1); seed++) {
        const char *text = random_promela(seed, false);
        sd_asked asked = questions[seed % SD_LENGTH(questions)];
        sd_gen_options full = {.threads = 1, .max_states = MOST_STATES}, reduced = full;
        reduced.reduce_variables = true;
        reduced.properties = (sd_names){&asked.argument, asked.argument != NULL, 1};
        const sd_lts *whole = lts_from("m.pml", text, &full), *part = lts_from("m.pml", text, &reduced);
        if (!whole->complete)
            continue;
        sd_check_options options = {.asked = {&asked, 1, 1}};
        full.max_states = reduced.max_states = 0;
        ck_assert_msg(checked(input_named("m.pml", text), full, options).verdict ==
                          checked(input_named("m.pml", text), reduced, options).verdict,
                      "seed %d:\n%s", (int)seed, text);
        ck_assert_uint_le(part->state_count, whole->state_count);
        smaller += part->state_count < whole->state_count;
    }
    ck_assert_uint_gt(smaller, SEEDS / 10);
}
