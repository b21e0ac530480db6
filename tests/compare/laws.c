#include "base/hash.h"
#include "compare/sweep/law.h"
#include "tests/support/test.h"

#include <math.h>

enum { LONGEST = 12 };

static sd_law law_of(const uint64_t *counts, size_t length) {
    sd_law law;
    assert_ok(sd_find_law(counts, length, &law));
    return law;
}

/* A polynomial with positive coefficients, plus factor^n if that is not 0. */
static void fill(sd_random *random, uint32_t degree, uint32_t factor, uint64_t counts[LONGEST]) {
    memset(counts, 0, LONGEST * sizeof *counts);
    for (uint32_t power = 0; power <= degree; power++) {
        uint64_t coefficient = 1 + sd_random_below(random, 50);
        for (uint64_t n = 0; n < LONGEST; n++)
            counts[n] = counts[n] * (n + 3) + coefficient;
    }
    for (uint64_t n = 0, power = factor; n < LONGEST; n++, power *= factor)
        counts[n] += power;
}

TEST_LOOP(a_polynomial_is_exact_once_a_count_confirms_it, 50) {
    sd_random random = {(uint64_t)_i};
    uint32_t degree = (uint32_t)_i % 5;
    uint64_t counts[LONGEST];
    fill(&random, degree, 0, counts);
    ck_assert(!law_of(counts, degree + 1).is_exact);
    for (size_t length = degree + 2; length < LONGEST; length++) {
        sd_law law = law_of(counts, length);
        ck_assert(law.is_exact && law.kind == SD_POLYNOMIAL && law.first == 0);
        ck_assert_uint_eq(law.degree, degree);
        ck_assert_double_eq(law.next, (double)counts[length]);
    }
}

TEST_LOOP(an_exponential_plus_a_polynomial_is_exact, 40) {
    sd_random random = {(uint64_t)_i};
    uint32_t factor = 2 + (uint32_t)_i % 5;
    uint64_t counts[LONGEST];
    fill(&random, (uint32_t)_i % 4, factor, counts);
    sd_law law = law_of(counts, LONGEST - 1);
    ck_assert(law.is_exact && law.kind == SD_EXPONENTIAL);
    ck_assert_double_eq(law.factor, factor);
    ck_assert_double_eq(law.next, (double)counts[LONGEST - 1]);
}

TEST(a_law_that_starts_late_needs_two_confirmations) {
    const uint64_t counts[] = {50, 7, 10, 13, 16};
    ck_assert(!law_of(counts, 4).is_exact);
    sd_law law = law_of(counts, 5);
    ck_assert(law.is_exact && law.degree == 1 && law.first == 1);
    ck_assert_double_eq(law.next, 19);
}

/* The fifth count is held out. */
static const struct {
    const char *name;
    uint32_t degree;
    uint64_t counts[5];
} estimates[] = {
    {"polynomial", 6, {15625, 46656, 117649, 262144, 531441}},
    {"polynomial", 3, {1000, 1331, 1728, 2197, 2744}},
    {"exponential", 0, {160, 384, 896, 2048, 4608}},      /* n 2^n */
    {"exponential", 0, {144, 233, 377, 610, 987}},        /* Fibonacci's */
    {"superexponential", 0, {24, 120, 720, 5040, 40320}}, /* n! */
};

TEST_LOOP(other_laws_are_estimates, SD_LENGTH(estimates)) {
    sd_law law = law_of(estimates[_i].counts, 4);
    ck_assert(!law.is_exact);
    ck_assert_str_eq(sd_law_name(&law), estimates[_i].name);
    ck_assert_uint_eq(law.degree, estimates[_i].degree);
    ck_assert_double_eq_tol(law.next / (double)estimates[_i].counts[4], 1, 0.02);
    ck_assert_int_eq(law_of(estimates[_i].counts, 3).kind, SD_NO_LAW);
}

static const uint64_t lawless[][4] = {{5, 9, 4, 30}, {0, 3, 20, 90}, {10, 100, 200, 2000}, {100, 50, 20, 3}};

TEST_LOOP(erratic_counts_have_no_law, SD_LENGTH(lawless)) {
    ck_assert_int_eq(law_of(lawless[_i], 4).kind, SD_NO_LAW);
}
