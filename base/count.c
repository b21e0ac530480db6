/* GMP's low-level functions work in the caller's memory, so running out of it is a status like any other. */
#include "base/count.h"

#include <assert.h>
#include <gmp.h>
#include <math.h>
#include <stdio.h>

_Static_assert(sizeof(mp_limb_t) == sizeof(uint64_t), "a small count is one limb");

static const uint64_t FIRST_ROUNDED = 1000000000000;

typedef struct {
    const mp_limb_t *at;
    mp_size_t size;
} limbs;

static limbs limbs_of(const sd_count *count) {
    return count->limbs ? (limbs){count->limbs, (mp_size_t)count->size} : (limbs){(const mp_limb_t *)&count->value, 1};
}

sd_status sd_count_from_limbs(sd_arena *arena, const void *given, size_t size, sd_count *out) {
    const mp_limb_t *at = given;
    mp_limb_t *copy;
    while (size && !at[size - 1])
        size--;
    *out = sd_count_of(size ? at[0] : 0);
    if (size < 2)
        return SD_OK;
    SD_TRY(SD_NEW(arena, copy, size));
    mpn_copyi(copy, at, (mp_size_t)size);
    *out = (sd_count){UINT64_MAX, copy, size};
    return SD_OK;
}

sd_status sd_count_copy(sd_arena *arena, sd_count count, sd_count *out) {
    limbs given = limbs_of(&count);
    return sd_count_from_limbs(arena, given.at, (size_t)given.size, out);
}

sd_status sd_count_add(sd_arena *arena, sd_count a, sd_count b, sd_count *out) {
    uint64_t small;
    if (!a.limbs && !b.limbs && !__builtin_add_overflow(a.value, b.value, &small)) {
        *out = sd_count_of(small);
        return SD_OK;
    }
    SD_SCRATCH(scratch);
    limbs longer = limbs_of(a.size > b.size ? &a : &b), shorter = limbs_of(a.size > b.size ? &b : &a);
    mp_limb_t *sum;
    SD_TRY(SD_NEW(&scratch, sum, (size_t)longer.size + 1));
    sum[longer.size] = mpn_add(sum, longer.at, longer.size, shorter.at, shorter.size);
    return sd_count_from_limbs(arena, sum, (size_t)longer.size + 1, out);
}

sd_status sd_count_subtract(sd_arena *arena, sd_count a, sd_count b, sd_count *out) {
    assert(sd_count_order(a, b) >= 0);
    if (!a.limbs) {
        *out = sd_count_of(a.value - b.value);
        return SD_OK;
    }
    SD_SCRATCH(scratch);
    limbs larger = limbs_of(&a), smaller = limbs_of(&b);
    mp_limb_t *difference;
    SD_TRY(SD_NEW(&scratch, difference, a.size));
    mpn_sub(difference, larger.at, larger.size, smaller.at, smaller.size);
    return sd_count_from_limbs(arena, difference, a.size, out);
}

sd_status sd_count_multiply(sd_arena *arena, sd_count a, uint64_t factor, sd_count *out) {
    SD_SCRATCH(scratch);
    limbs given = limbs_of(&a);
    mp_limb_t *product;
    SD_TRY(SD_NEW(&scratch, product, (size_t)given.size + 1));
    product[given.size] = mpn_mul_1(product, given.at, given.size, factor);
    return sd_count_from_limbs(arena, product, (size_t)given.size + 1, out);
}

int sd_count_order(sd_count a, sd_count b) {
    if (a.size != b.size)
        return sd_order_of(a.size, b.size);
    return mpn_cmp(limbs_of(&a).at, limbs_of(&b).at, limbs_of(&a).size);
}

sd_status sd_count_digits(sd_arena *arena, sd_count count, const char **out) {
    limbs given = limbs_of(&count);
    mpz_t view;
    char *digits;
    mpz_roinit_n(view, given.at, given.size);
    SD_TRY(SD_NEW(arena, digits, mpz_sizeinbase(view, 10) + 2));
    *out = mpz_get_str(digits, 10, view);
    return SD_OK;
}

sd_numeral sd_count_text(sd_count count) {
    if (count.value < FIRST_ROUNDED)
        return sd_grouped(count.value);
    limbs given = limbs_of(&count);
    mpz_t view;
    long bits;
    double logarithm = log10(mpz_get_d_2exp(&bits, mpz_roinit_n(view, given.at, given.size)));
    logarithm += (double)bits * log10(2);
    int exponent = (int)floor(logarithm - log10(0.995)); /* from 9.95 on, it rounds to the next power */
    sd_numeral out;
    snprintf(out.text, sizeof out.text, "%.1f×10^%d", pow(10, logarithm - exponent), exponent);
    return out;
}
