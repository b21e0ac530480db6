/* The law by which a series of counts grows, and the count that it predicts next. */
#ifndef SD_COMPARE_SWEEP_LAW_H
#define SD_COMPARE_SWEEP_LAW_H

#include "base/arena.h"

/* A factor, or a forecast, needs this many steps from one count to the next. */
enum { SD_LEAST_STEPS = 3 };

typedef enum { SD_NO_LAW, SD_POLYNOMIAL, SD_EXPONENTIAL, SD_SUPEREXPONENTIAL } sd_law_kind;

typedef struct {
    sd_law_kind kind;
    bool is_exact;   /* finite differences show that the counts obey it; else it is an estimate */
    size_t first;    /* the index of the first count that it rests on */
    uint32_t degree; /* of a polynomial */
    double factor;   /* of the other laws; an estimate has that of the last step */
    double leading;  /* of an exact law: the last difference of the highest order, whose sign says where it tends */
    double next;     /* a whole number, which may be negative or huge */
} sd_law;

/* A law is found only if it holds for more counts than are needed to fit it. The counts lie below 2^40. */
sd_status sd_find_law(const uint64_t *counts, size_t length, sd_law *out);

/* "constant", "linear", "polynomial", "exponential" or "superexponential". */
const char *sd_law_name(const sd_law *law);

#endif
