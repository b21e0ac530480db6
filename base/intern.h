/* Numbers byte strings 0, 1, 2, ... in order of first use. A key costs its size and about 40 bytes. */
#ifndef SD_BASE_INTERN_H
#define SD_BASE_INTERN_H

#include "base/slab.h"

#include <assert.h>

/* Start from {.arena = a}. */
typedef struct {
    sd_arena *arena;
    sd_names keys; /* by id; each is a terminated copy, aligned to 8 bytes, that never moves */
    sd_ids sizes;
    uint64_t *table; /* 32 bits of hash above id + 1; 0 is free */
    size_t mask;
    sd_slab copies; /* of the keys */
} sd_interner;

/* The key was new if *id is the count from before the call. Zero any padding in a struct that serves as a key. */
sd_status sd_intern(sd_interner *interner, const void *key, size_t size, uint32_t *id);
sd_status sd_intern_text(sd_interner *interner, const char *text, uint32_t *id);
/* The id, or SD_NONE. */
uint32_t sd_interner_find(const sd_interner *interner, const void *key, size_t size);
uint32_t sd_interner_find_text(const sd_interner *interner, const char *text);

static inline uint32_t sd_interner_count(const sd_interner *interner) {
    return (uint32_t)interner->keys.count;
}

static inline const void *sd_interned(const sd_interner *interner, uint32_t id) {
    assert(id < interner->keys.count);
    return interner->keys.at[id];
}

#endif
