#include "base/count.h"
#include "base/hash.h"
#include "tests/support/test.h"

#include <gmp.h>

static void assert_equals(sd_count count, const mpz_t wanted) {
    char digits[400];
    const char *got;
    assert_ok(sd_count_digits(arena, count, &got));
    ck_assert_str_eq(got, mpz_get_str(digits, 10, wanted));
    ck_assert_uint_eq(count.value, mpz_fits_ulong_p(wanted) ? mpz_get_ui(wanted) : UINT64_MAX);
}

TEST(counts_agree_with_plain_integers) {
    mpz_t a, b;
    mpz_inits(a, b, NULL);
    for (uint64_t seed = 0; seed < 100; seed++) {
        sd_count x = {0}, y = sd_count_of(UINT64_MAX - seed % 2);
        mpz_set_ui(a, 0);
        mpz_set_ui(b, y.value);
        for (uint64_t step = 0; step < 8; step++) {
            uint64_t random = sd_hash_next(seed, step), factor = random >> random % 64;
            assert_ok(sd_count_add(arena, x, y, &x));
            mpz_add(a, a, b);
            assert_equals(x, a);
            assert_ok(sd_count_multiply(arena, y, factor, &y));
            mpz_mul_ui(b, b, factor);
            assert_equals(y, b);
            bool is_less = mpz_cmp(a, b) < 0;
            ck_assert_int_eq(sd_count_order(x, y) < 0, is_less);
            assert_ok(sd_count_subtract(arena, is_less ? y : x, is_less ? x : y, &y));
            mpz_sub(b, a, b);
            mpz_abs(b, b);
            assert_equals(y, b);
        }
    }
    mpz_clears(a, b, NULL);
}

TEST(large_counts_are_shown_rounded) {
    sd_count large;
    ck_assert_str_eq(sd_count_text(sd_count_of(999999999999)).text, "999,999,999,999");
    ck_assert_str_eq(sd_count_text(sd_count_of(1000000000000)).text, "1.0×10^12");
    ck_assert_str_eq(sd_count_text(sd_count_of(9970000000000000)).text, "1.0×10^16");
    assert_ok(sd_count_multiply(arena, sd_count_of(717897987691852), 1000000000, &large));
    ck_assert_str_eq(sd_count_text(large).text, "7.2×10^23");
}
