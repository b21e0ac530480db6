#include "include/specdiff.h"
#include "tests/support/test.h"

typedef struct {
    int states[SPECDIFF_UNKNOWN + 1], transitions[SPECDIFF_UNKNOWN + 1];
    uint32_t added_line;
} tally;

static bool count_state(void *user, const specdiff_state *state) {
    ((tally *)user)->states[state->change]++;
    return true;
}

static bool count_transition(void *user, const specdiff_transition *t) {
    tally *counts = user;
    counts->transitions[t->change]++;
    if (!t->old_label && t->source->old_state != SPECDIFF_ABSENT)
        counts->added_line = t->new_line;
    return true;
}

static bool count_up(void *user, const int32_t *state, specdiff_moves *moves) {
    specdiff_move(moves, "up", (int32_t[]){state[0] + 1});
    return !user || state[0] < 3;
}

TEST(two_versions_of_a_model_are_loaded_walked_and_stored) {
    write_file("m.csp", "#define N 1;\nvar x;\nP() = [x < N] up{x++;} -> P();\nQ() = Stop;\n");
    specdiff_context *context = specdiff_new();
    const specdiff_lts *small, *large;
    const specdiff_diff *diff;
    ck_assert_int_eq(specdiff_load(context, "m.csp", "P()", NULL, &small), SPECDIFF_OK);
    ck_assert_int_eq(specdiff_load(context, "m.csp", "P()", (const char *[]){"N=3", NULL}, &large), SPECDIFF_OK);
    ck_assert_int_eq(specdiff_compare(context, small, large, &diff), SPECDIFF_OK);
    tally counts = {0};
    specdiff_each_state(diff, count_state, &counts);
    specdiff_each_transition(diff, count_transition, &counts);
    ck_assert(counts.states[SPECDIFF_SAME] == 2 && counts.states[SPECDIFF_ADDED] == 2);
    ck_assert(counts.transitions[SPECDIFF_SAME] == 1 && counts.transitions[SPECDIFF_ADDED] == 2);
    ck_assert_uint_eq(counts.added_line, 3);
    ck_assert_int_eq(specdiff_verdict_of(diff), SPECDIFF_DIFFERENT);
    assert_contains(specdiff_summary(diff), "\"new_only\":[\"up\",\"up\"]");
    ck_assert(!specdiff_store(context, diff, "run.db") && !specdiff_store(context, diff, "run.db"));
    ck_assert_str_eq(shell("sqlite3 run.db 'SELECT count(*) FROM states'").out, "8\n");
    specdiff_free(context);
}

TEST(an_endless_system_is_cut_short_and_leaves_the_answer_open) {
    specdiff_context *context = specdiff_new();
    const specdiff_lts *lts;
    const specdiff_diff *diff;
    specdiff_limit(context, 10);
    ck_assert(!specdiff_explore(context, "up", (const char *[]){"n"}, 1, (int32_t[]){0}, count_up, NULL, &lts));
    ck_assert(!specdiff_compare(context, lts, lts, &diff));
    ck_assert_int_eq(specdiff_verdict_of(diff), SPECDIFF_UNDECIDED);
    specdiff_free(context);
}

TEST(a_failure_says_why_and_leaves_the_context_usable) {
    specdiff_context *context = specdiff_new();
    const specdiff_lts *lts;
    ck_assert_int_eq(specdiff_load(context, write_file("bad.csp", "\nP() = Q();"), NULL, NULL, &lts),
                     SPECDIFF_BAD_INPUT);
    assert_contains(specdiff_error(context), "bad.csp:2:7: ");
    ck_assert_int_eq(specdiff_build(context, "g", 2, 0, &(specdiff_edge){0, 2, "a"}, 1, &lts), SPECDIFF_BAD_INPUT);
    ck_assert_int_eq(specdiff_build(context, "g", 2, 0, &(specdiff_edge){0, 1, "\xff"}, 1, &lts), SPECDIFF_BAD_INPUT);
    ck_assert_int_eq(specdiff_explore(context, "up", (const char *[]){"n"}, 1, (int32_t[]){0}, count_up, context, &lts),
                     SPECDIFF_MODEL_ERROR);
    assert_contains(specdiff_error(context), "the successor function failed");
    ck_assert_ptr_null(lts);
    ck_assert_int_eq(specdiff_build(context, "g", 1, 0, NULL, 0, &lts), SPECDIFF_OK);
    specdiff_free(context);
}
