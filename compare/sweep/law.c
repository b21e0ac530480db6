#include "compare/sweep/law.h"

#include <assert.h>
#include <math.h>

enum { HIGHEST_EXACT_DEGREE = 4, HIGHEST_ESTIMATED_DEGREE = 8 };
#define DEGREE_TOLERANCE 0.25
#define LEAST_FACTOR 1.3 /* lower ratios do not count as exponential, since a polynomial's are steady too */
#define STEADY_SPREAD 1.2
#define LEAST_RISE 1.05 /* of each ratio over the one before, in growth that is faster than exponential */

/* Whether the last terms each are one whole factor times the term before. It takes one term more than are needed to
 * fit that, or two more if earlier terms disagree. */
static bool ends_geometric(const double *terms, size_t length, sd_law *law) {
    double last = terms[length - 1], before = terms[length - 2];
    law->factor = before == 0 ? 1 : fmax(1, round(last / before));
    law->first = length - 1;
    while (law->first && terms[law->first - 1] * law->factor == terms[law->first])
        law->first--;
    size_t fitted = law->factor == 1 ? 1 : 2;
    return length - law->first >= fitted + (law->first ? 2 : 1);
}

/* The differences of some order are constant for a polynomial, and geometric for an exponential plus a polynomial.
 * Doubles hold them exactly. Changes the terms. */
static bool find_exact_law(double *terms, size_t length, sd_law *out) {
    double lower_orders = 0; /* the sum of the last term of each */
    for (uint32_t order = 0; order <= HIGHEST_EXACT_DEGREE && length >= 2; order++, length--) {
        sd_law law = {.is_exact = true, .degree = order};
        if (ends_geometric(terms, length, &law)) {
            law.kind = law.factor == 1 ? SD_POLYNOMIAL : SD_EXPONENTIAL;
            law.leading = terms[length - 1];
            law.next = lower_orders + law.factor * law.leading;
            *out = law;
            return true;
        }
        lower_orders += terms[length - 1];
        for (size_t i = 0; i + 1 < length; i++)
            terms[i] = terms[i + 1] - terms[i];
    }
    return false;
}

/* For (n + c)^k, the reciprocal of the logarithm of the ratio rises by very nearly 1/k a step, whatever c is. */
static double implied_degree(double ratio, double next_ratio) {
    return 1 / (1 / log(next_ratio) - 1 / log(ratio));
}

/* The ratio's change is taken to die away, or to alternate, at the rate at which it last did. */
static double next_ratio(double a, double b, double c) {
    double rate = a == b ? 0 : fmax(-0.5, fmin(1, (c - b) / (b - a)));
    return c + rate * (c - b);
}

/* From the ratios of the last four counts. */
static sd_law estimate_law(const uint64_t *series, size_t length) {
    size_t first = length - SD_LEAST_STEPS - 1;
    const uint64_t *counts = series + first;
    for (size_t i = 0; i < SD_LEAST_STEPS; i++)
        if (!counts[i] || counts[i] >= counts[i + 1])
            return (sd_law){0};
    double a = (double)counts[1] / (double)counts[0], b = (double)counts[2] / (double)counts[1];
    double c = (double)counts[3] / (double)counts[2];
    double least = fmin(a, fmin(b, c)), most = fmax(a, fmax(b, c));
    sd_law law = {.first = first, .factor = c, .next = round((double)counts[3] * next_ratio(a, b, c))};
    double degree = a > b && b > c ? implied_degree(b, c) : 0;
    if (round(degree) >= 1 && round(degree) <= HIGHEST_ESTIMATED_DEGREE &&
        fabs(degree - implied_degree(a, b)) <= DEGREE_TOLERANCE) {
        law.kind = SD_POLYNOMIAL;
        law.degree = (uint32_t)round(degree);
    } else if (least >= LEAST_FACTOR && b >= LEAST_RISE * a && c >= LEAST_RISE * b) {
        law.kind = SD_SUPEREXPONENTIAL;
    } else if (least >= LEAST_FACTOR && (most <= STEADY_SPREAD * least || degree > HIGHEST_ESTIMATED_DEGREE)) {
        law.kind = SD_EXPONENTIAL; /* the ratios are steady, or fall too slowly for a polynomial's */
    }
    return law;
}

sd_status sd_find_law(const uint64_t *counts, size_t length, sd_law *out) {
    SD_SCRATCH(scratch);
    double *terms;
    SD_TRY(SD_NEW(&scratch, terms, length));
    for (size_t i = 0; i < length; i++)
        terms[i] = (double)counts[i];
    if (!find_exact_law(terms, length, out))
        *out = length > SD_LEAST_STEPS ? estimate_law(counts, length) : (sd_law){0};
    return SD_OK;
}

const char *sd_law_name(const sd_law *law) {
    assert(law->kind != SD_NO_LAW);
    return law->kind == SD_SUPEREXPONENTIAL ? "superexponential"
           : law->kind == SD_EXPONENTIAL    ? "exponential"
           : law->degree > 1                ? "polynomial"
           : law->degree                    ? "linear"
                                            : "constant";
}
