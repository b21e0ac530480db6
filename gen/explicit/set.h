/* Numbers state vectors 0, 1, 2, ... in order of arrival. For one thread at a time.
 * A state costs its packed words, and 11 to 22 bytes of hash table. */
#ifndef SD_GEN_EXPLICIT_SET_H
#define SD_GEN_EXPLICIT_SET_H

#include "gen/explicit/packer.h"

typedef struct {
    sd_packer packer;
    uint32_t count;
    SD_VEC(uint64_t) packed;
    uint64_t *table; /* 32 bits of hash above id + 1; 0 is free */
    size_t table_size;
} sd_state_set;

/* Makes an empty set. `typical` is any state, ideally the initial one. States that differ only in the last
 * `hidden_count` slots count as one, which keeps the values that it was first added with. */
sd_status sd_state_set_start(sd_arena *arena, uint32_t slot_count, uint32_t hidden_count, const int32_t *typical,
                             sd_state_set *out);

/* The state was new if *id is the count from before the call. */
sd_status sd_state_set_add(sd_state_set *set, const int32_t *state, uint32_t *id);
/* The id, or SD_NONE. */
sd_status sd_state_set_find(sd_state_set *set, const int32_t *state, uint32_t *id);
/* The slots of a state, valid until the next call on the set. */
const int32_t *sd_state_set_get(sd_state_set *set, uint32_t id);

/* The bytes by which the set will next grow in one step. */
uint64_t sd_state_set_next_growth(const sd_state_set *set);
/* The bytes that it takes, together with its next growth. */
static inline uint64_t sd_state_set_bytes(const sd_state_set *set) {
    return (set->packed.capacity + set->table_size) * sizeof(uint64_t) + sd_state_set_next_growth(set);
}

/* Keeps the first `count` states, which can still be read, and frees the rest and the table. */
void sd_state_set_freeze(sd_state_set *set, uint32_t count);

/* ---- In bulk, for those who pack states themselves with a copy of the packer ---- */

/* Widens a slot, unless it holds the value already. */
sd_status sd_state_set_admit(sd_state_set *set, uint32_t slot, int32_t value);
/* Adds states in order, and replaces each one's hash by its id. Their cache misses overlap. */
sd_status sd_state_set_add_packed(sd_state_set *set, const uint64_t *packed, uint32_t *hashes, size_t count);

static inline const uint64_t *sd_state_set_packed(const sd_state_set *set, uint32_t id) {
    return set->packed.at + id * set->packer.words.count;
}

#endif
