/* Packs state vectors into 64-bit words. A slot starts with no bits, and is widened when a value outgrows it.
 *
 * A packer has a current state, which it keeps unpacked. Moving to another state, or packing a successor, takes time
 * only for the slots that differ. So does hashing: the hash is a weighted sum of the values, which also keeps it the
 * same when a slot is widened. */
#ifndef SD_GEN_EXPLICIT_PACKER_H
#define SD_GEN_EXPLICIT_PACKER_H

#include "base/hash.h"
#include "base/team.h"

#include <assert.h>

/* Where a slot lies: `value - base` is in the bits `mask << shift` of one word. */
typedef struct {
    int32_t base;
    uint32_t mask, word, shift;
    uint64_t weight; /* in the hash; 0 for a hidden slot */
} sd_field;

typedef struct {
    uint64_t current;  /* this word of the current state */
    uint64_t identity; /* the bits that tell states apart */
    uint64_t tops;     /* the highest bit of each field */
    uint32_t used, slot_at[64];
} sd_packed_word;

/* Start from {.arena = a}, with sd_packer_start or sd_packer_copy. */
typedef struct {
    sd_arena *arena;
    uint32_t slot_count;
    sd_field *fields;
    SD_VEC(sd_packed_word) words;
    uint64_t version; /* changes with the layout */
    int32_t *state;
    uint64_t sum;
} sd_packer;

/* Makes `initial` the current state; it packs to one word of zeros. The last `hidden_count` slots do not tell states
 * apart. */
sd_status sd_packer_start(sd_packer *packer, uint32_t slot_count, uint32_t hidden_count, const int32_t *initial);
sd_status sd_packer_copy(sd_packer *to, const sd_packer *from);

typedef struct {
    sd_field from, to;
} sd_widening;

/* How a slot would be widened to hold `value` too. Its new word may be one after the last. */
sd_widening sd_packer_plan(const sd_packer *packer, uint32_t slot, int32_t value);
/* Does that, and rewrites `count` packed states to suit, which need room for the new word. O(count), and
 * O(count * words) if a word is added. `team` may be NULL. */
sd_status sd_packer_widen(sd_packer *packer, uint32_t slot, const sd_widening *widening, uint64_t *states, size_t count,
                          sd_team *team);
/* Rewrites states that have the new word already. */
void sd_widen_states(const sd_widening *widening, uint64_t *states, size_t count, size_t words);

static inline bool sd_field_holds(const sd_field *field, int32_t value) {
    return (uint64_t)((int64_t)value - field->base) <= field->mask;
}

static inline uint32_t sd_field_bits(const sd_field *field, const uint64_t *packed) {
    return (uint32_t)(packed[field->word] >> field->shift) & field->mask;
}

static inline int32_t sd_field_value(const sd_field *field, const uint64_t *packed) {
    return (int32_t)((int64_t)field->base + sd_field_bits(field, packed));
}

/* Stores a value that the field holds, and returns what that adds to the sum. */
static inline uint64_t sd_field_store(const sd_field *field, uint64_t *packed, int32_t value) {
    assert(sd_field_holds(field, value));
    uint64_t change = (uint64_t)((int64_t)value - field->base) - sd_field_bits(field, packed);
    packed[field->word] += change << field->shift;
    return change * field->weight;
}

static inline uint32_t sd_hash_of_sum(uint64_t sum) {
    return (uint32_t)((sum ^ sum >> 32) * SD_GOLDEN >> 32);
}

static inline bool sd_packer_same(const sd_packer *packer, const uint64_t *a, const uint64_t *b) {
    uint64_t difference = 0;
    for (size_t w = 0; w < packer->words.count; w++)
        difference |= (a[w] ^ b[w]) & packer->words.at[w].identity;
    return !difference;
}

/* The sum for the hash of any state. */
static inline uint64_t sd_packer_sum_of(const sd_packer *packer, const int32_t *state) {
    uint64_t sum = packer->sum;
    for (uint32_t slot = 0; slot < packer->slot_count; slot++)
        sum += (uint64_t)((int64_t)state[slot] - packer->state[slot]) * packer->fields[slot].weight;
    return sum;
}

/* Makes a packed state the current one. */
static inline void sd_packer_move_to(sd_packer *packer, const uint64_t *packed) {
    uint64_t sum = packer->sum;
    for (size_t w = 0; w < packer->words.count; w++) {
        sd_packed_word *word = &packer->words.at[w];
        uint64_t bits = packed[w], flipped = word->current ^ bits;
        word->current = bits;
        /* Adding ones to the lower bits of a field carries into its top bit if any of them flipped. */
        uint64_t changed = (((flipped & ~word->tops) + ~word->tops) | flipped) & word->tops;
        for (; changed; changed &= changed - 1) {
            uint32_t slot = word->slot_at[__builtin_ctzll(changed)];
            const sd_field *field = &packer->fields[slot];
            int64_t value = field->base + (int64_t)(bits >> field->shift & field->mask);
            sum += (uint64_t)(value - packer->state[slot]) * field->weight;
            packer->state[slot] = (int32_t)value;
        }
    }
    packer->sum = sum;
}

#endif
