/* Bit sets: arrays of words with a bit for each member. */
#ifndef SD_BASE_BITS_H
#define SD_BASE_BITS_H

#include <assert.h>
#include <stdbool.h>
#include <stdint.h>

static inline bool sd_bit(const uint64_t *bits, uint32_t member) {
    return bits[member / 64] >> member % 64 & 1;
}

static inline void sd_set_bit(uint64_t *bits, uint32_t member) {
    bits[member / 64] |= (uint64_t)1 << member % 64;
}

static inline void sd_clear_bit(uint64_t *bits, uint32_t member) {
    bits[member / 64] &= ~((uint64_t)1 << member % 64);
}

/* The lowest member of word number `word`, which is not 0. */
static inline uint32_t sd_lowest(uint32_t word, uint64_t bits) {
    assert(bits);
    return word * 64 + (uint32_t)__builtin_ctzll(bits);
}

#endif
