/* Hashing and seeded random numbers: the same on every machine, so results are too. */
#ifndef SD_BASE_HASH_H
#define SD_BASE_HASH_H

#include <stddef.h>
#include <stdint.h>

uint64_t sd_hash_bytes(const void *bytes, size_t size);
uint64_t sd_hash_text(const char *text);

/* A bijection that spreads every bit over all (the SplitMix64 finaliser). */
static inline uint64_t sd_mix(uint64_t x) {
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9U;
    x = (x ^ x >> 27) * 0x94d049bb133111ebU;
    return x ^ x >> 31;
}

#define SD_GOLDEN 0x9e3779b97f4a7c15U

/* Extends the hash of a sequence by one element. */
static inline uint64_t sd_hash_next(uint64_t hash, uint64_t element) {
    return sd_mix((hash + 1) * SD_GOLDEN + element);
}

/* Start from {seed}. */
typedef struct {
    uint64_t state;
} sd_random;

static inline uint64_t sd_random_next(sd_random *random) {
    return sd_mix(random->state += SD_GOLDEN);
}

static inline uint32_t sd_random_below(sd_random *random, uint32_t limit) {
    return (uint32_t)((sd_random_next(random) >> 32) * limit >> 32);
}

#endif
