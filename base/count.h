/* Natural numbers of any size, for counts of states. A count is immutable, and {0} is zero. */
#ifndef SD_BASE_COUNT_H
#define SD_BASE_COUNT_H

#include "base/text.h"

typedef struct {
    uint64_t value;    /* UINT64_MAX if it is larger */
    const void *limbs; /* GMP's, in an arena; NULL unless it is larger */
    size_t size;
} sd_count;

static inline sd_count sd_count_of(uint64_t value) {
    return (sd_count){.value = value};
}

/* Only a result past 64 bits takes memory. */
sd_status sd_count_add(sd_arena *arena, sd_count a, sd_count b, sd_count *out);
/* `b` must not exceed `a`. */
sd_status sd_count_subtract(sd_arena *arena, sd_count a, sd_count b, sd_count *out);
sd_status sd_count_multiply(sd_arena *arena, sd_count a, uint64_t factor, sd_count *out);
/* From GMP's limbs, the least significant first. It makes a copy. */
sd_status sd_count_from_limbs(sd_arena *arena, const void *given, size_t size, sd_count *out);
sd_status sd_count_copy(sd_arena *arena, sd_count count, sd_count *out);
/* Negative, 0 or positive. */
int sd_count_order(sd_count a, sd_count b);

/* All its decimal digits. */
sd_status sd_count_digits(sd_arena *arena, sd_count count, const char **out);
/* For a person: "12,498", and from 10^12 on "7.2×10^23". */
sd_numeral sd_count_text(sd_count count);

#endif
