#include "tests/support/test.h"

#include <stdlib.h>

#define COUNTER "#define N 1;\nvar x;\nP = [x < N] up{x++;} -> P;\n"

/* The number that follows a key, from some place in a JSON text on. */
static double number_after(const char *json, const char *key) {
    assert_contains(json, key);
    return strtod(strstr(json, key) + strlen(key), NULL);
}

static const struct {
    const char *name;
    int first, last;
} programs[] = {
    {"cyclic", 2, 6},          {"dining-dictionary", 2, 6},  {"dining-host", 2, 6}, {"dining-manager", 2, 7},
    {"dining-standard", 2, 6}, {"divide-and-conquer", 2, 6}, {"gas-station", 2, 5}, {"hartstone", 2, 6},
    {"memory", 2, 5},          {"readers-writers", 1, 4},    {"ring", 2, 6},
};

TEST_LOOP(a_forecast_is_near_the_size_that_was_held_out, SD_LENGTH(programs)) {
    static const char *const keys[] = {"\"states\": ", "\"transitions\": "};
    const char *json = shell("specdiff sweep " EXAMPLE("programs/%s.csp") " --vary N=%d..%d --json", programs[_i].name,
                             programs[_i].first, programs[_i].last)
                           .out;
    const char *real =
        shell("specdiff gen " EXAMPLE("programs/%s.csp") " -D N=%d --json", programs[_i].name, programs[_i].last + 1)
            .out;
    assert_contains(json, "\"forecast\": {");
    for (size_t i = 0; i < SD_LENGTH(keys); i++)
        ck_assert_double_eq_tol(number_after(strstr(json, "\"forecast\""), keys[i]) / number_after(real, keys[i]), 1,
                                0.05);
}

TEST(a_forecast_says_that_it_is_one_and_what_it_rests_on) {
    const char *out = shell("specdiff sweep " EXAMPLE("programs/hartstone.csp") " --vary N=2..6").out;
    assert_contains(out, "Forecast: N = 7, if the growth goes on like this");
    assert_contains(out, " 4,373  exponential, factor 3: exact so far");
    assert_contains(out, "about 20,000  exponential, last factor 3.6: an estimate");
    ck_assert_ptr_null(strstr(out, "would not fit"));
}

TEST(the_json_has_the_laws_and_the_forecast) {
    const char *json = shell("specdiff sweep %s --vary N=1..4 --json", write_file("m.csp", COUNTER)).out;
    assert_contains(json, "\"laws\": {\"states\": {\"kind\": \"linear\", \"exact\": true, \"from\": 1, \"degree\": 1, "
                          "\"factor\": null}");
    assert_contains(json, "\"forecast\": {\"at\": 5, \"states\": 6, \"transitions\": 5, ");
    assert_contains(json, "\"fits\": true, \"engine\": null}");
}

static const struct {
    const char *model, *options;
} silent[] = {
    {COUNTER, "--vary N=1..3"},
    {COUNTER, "--vary N=1..9 --max-states 5"},
    {"#define N 1;\nvar x;\nP = [x < N * N * N % 17] up{x++;} -> P;\n", "--vary N=1..7"},
    {"#define N 1;\nvar x;\nP = [x < 4 - N] up{x++;} -> P;\n", "--vary N=1..4"}, /* no state would be left */
};

TEST_LOOP(few_or_incomplete_or_erratic_counts_give_no_forecast, SD_LENGTH(silent)) {
    write_file("m.csp", silent[_i].model);
    const char *out = shell("specdiff sweep m.csp %s", silent[_i].options).out;
    assert_contains(out, "transitions");
    ck_assert_ptr_null(strstr(out, "Forecast"));
    assert_contains(shell("specdiff sweep m.csp %s --json", silent[_i].options).out, "\"forecast\": null");
}

/* The sizes are 1, F, F^2 and F^3. */
static const struct {
    const char *options, *says;
} advice[] = {
    {"-D F=50", "--engine stream."},
    {"-D F=60", "--engine symbolic."},
    {"-D F=50 --max-depth 1000000", "they make no diff."},
};

TEST_LOOP(a_size_that_would_not_fit_gets_advice, SD_LENGTH(advice)) {
    write_file("m.csp",
               "#define N 1;\n#define F 2;\nvar x;\n"
               "P = up{var size = 1; var i = 0; while (i < N) { size = size * F; i++; } x = (x + 1) % size;} -> P;\n");
    outcome run = shell("specdiff sweep m.csp --vary N=0..3 --max-memory 400M %s", advice[_i].options);
    ck_assert_int_eq(run.code, 0);
    assert_contains(run.out, "would not fit");
    assert_contains(run.out, advice[_i].says);
}
