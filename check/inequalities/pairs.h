/* Which two places of a net may have tokens at the same time. It is the least set of pairs that has the initial ones,
 * and is closed under each transition whose own places are pairwise in it (as in Haslum and Geffner's h²). */
#ifndef SD_CHECK_INEQUALITIES_PAIRS_H
#define SD_CHECK_INEQUALITIES_PAIRS_H

#include "base/bits.h"
#include "check/inequalities/transition.h"
#include "check/proof/task.h"

typedef struct {
    uint64_t *bits; /* a row for each place; NULL if there are too many, and nothing is known */
    size_t words;   /* of a row */
} sd_place_pairs;

/* `places_of` is by slot. */
sd_status sd_place_pairs_new(sd_arena *arena, sd_proof_task *task, uint32_t place_count, const sd_ids *places_of,
                             sd_list initial, const sd_transitions *transitions, sd_place_pairs *out);

static inline bool sd_may_coexist(const sd_place_pairs *pairs, uint32_t a, uint32_t b) {
    return !pairs->bits || sd_bit(pairs->bits + a * pairs->words, b);
}

bool sd_may_be_enabled(const sd_place_pairs *pairs, const sd_transition *transition);

#endif
