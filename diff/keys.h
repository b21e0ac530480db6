/* Pairing the things of two sides by hashed keys. */
#ifndef SD_DIFF_KEYS_H
#define SD_DIFF_KEYS_H

#include "base/hash.h"
#include "diff/match/match.h"

#include <string.h>

static inline uint32_t sd_other_side(uint32_t side) {
    return side ^ 1;
}

/* Extends a key by a text, which may be NULL. */
static inline uint64_t sd_key_text(uint64_t key, const char *text) {
    return sd_hash_next(key, text ? sd_hash_bytes(text, strlen(text)) : 0);
}

/* A one-to-one map under way. */
typedef struct {
    uint32_t count[SD_SIDES];
    uint32_t *partner[SD_SIDES]; /* SD_NONE until paired */
} sd_pairing;

sd_status sd_pairing_new(sd_arena *arena, uint32_t old_count, uint32_t new_count, sd_pairing *out);

/* `thing` is of `side`, and `other` of the other. */
static inline void sd_pair_up(sd_pairing *pairing, uint32_t side, uint32_t thing, uint32_t other) {
    pairing->partner[side][thing] = other;
    pairing->partner[sd_other_side(side)][other] = thing;
}

/* SD_NO_KEY keeps a thing out. */
typedef uint64_t sd_key_of(const void *context, uint32_t side, uint32_t thing);
enum { SD_NO_KEY };

/* For keys that are already there: the context is a `uint64_t *[SD_SIDES]`. */
static inline uint64_t sd_listed_key(const void *context, uint32_t side, uint32_t thing) {
    return ((uint64_t *const *)context)[side][thing];
}

/* What becomes of things that share their key with others of their side. */
typedef enum {
    SD_IF_UNIQUE,  /* they stay single */
    SD_IF_AS_MANY, /* they pair in their order if both sides have equally many */
    SD_IN_ORDER,
} sd_ties;

/* Pairs things that are still single and have equal keys. All keys are taken before any pair is made. */
sd_status sd_pair_by_key(sd_pairing *pairing, sd_key_of *key_of, const void *context, sd_ties ties);

#endif
