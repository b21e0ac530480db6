/* Interns vectors of words, for several threads at once. An id depends on which thread came first, so no output may
 * depend on one. */
#ifndef SD_LANG_EXPR_POOL_H
#define SD_LANG_EXPR_POOL_H

#include "base/arena.h"

typedef struct sd_pool sd_pool;

/* It never moves. */
typedef struct {
    uint32_t tag, count;
    int32_t items[];
} sd_tuple;

sd_status sd_pool_new(sd_arena *arena, sd_pool **out);
/* Ids count from 0 and stay below 2^29. Finding a known tuple takes no lock. */
sd_status sd_pool_add(sd_pool *pool, uint32_t tag, const int32_t *items, uint32_t count, uint32_t *id);

/* The same in two halves, so that the cache misses for several tuples overlap. */
typedef struct {
    uint32_t tag, count, hash;
    const int32_t *items;
} sd_pool_key;

void sd_pool_expect(const sd_pool *pool, uint32_t tag, const int32_t *items, uint32_t count, sd_pool_key *out);
sd_status sd_pool_add_key(sd_pool *pool, const sd_pool_key *key, uint32_t *id);

/* Takes no lock. */
const sd_tuple *sd_pool_at(const sd_pool *pool, uint32_t id);

#endif
