/* Pairs the items of two sides by hashed keys. */
#ifndef SD_DIFF_KEYS_H
#define SD_DIFF_KEYS_H

#include "base/arena.h"
#include "base/hash.h"
#include "base/sides.h"

#include <string.h>

static inline uint32_t sd_other_side(uint32_t side) {
    return side ^ 1;
}

/* Extends a key by a text, which may be NULL. */
static inline uint64_t sd_key_text(uint64_t key, const char *text) {
    return sd_hash_next(key, text ? sd_hash_bytes(text, strlen(text)) : 0);
}

/* A partial one-to-one map between the items of the two sides. */
typedef struct {
    uint32_t count[SD_SIDES];
    uint32_t *partner[SD_SIDES]; /* SD_NONE until paired */
} sd_pairing;

sd_status sd_pairing_new(sd_arena *arena, uint32_t old_count, uint32_t new_count, sd_pairing *out);

/* `item` belongs to `side`, and `other` to the other side. */
static inline void sd_pair_up(sd_pairing *pairing, uint32_t side, uint32_t item, uint32_t other) {
    pairing->partner[side][item] = other;
    pairing->partner[sd_other_side(side)][other] = item;
}

/* An item whose key is SD_NO_KEY is not paired. */
typedef uint64_t sd_key_of(const void *context, uint32_t side, uint32_t item);
enum { SD_NO_KEY };

/* For keys that are already there: the context is a `uint64_t *[SD_SIDES]`. */
static inline uint64_t sd_listed_key(const void *context, uint32_t side, uint32_t item) {
    return ((uint64_t *const *)context)[side][item];
}

/* What to do when several items of one side have the same key. */
typedef enum {
    SD_IF_UNIQUE,  /* leave them unpaired */
    SD_IF_AS_MANY, /* pair them in order if both sides have equally many */
    SD_IN_ORDER,   /* pair them in order until one side runs out */
} sd_ties;

/* Pairs the items that are still unpaired and have equal keys. All keys are computed before any pair is made. */
sd_status sd_pair_by_key(sd_pairing *pairing, sd_key_of *key_of, const void *context, sd_ties ties);

#endif
