/* An open-addressing table that readers probe without a lock. A writer holds the mutex and publishes an entry only
 * when its tuple is whole. An outgrown table is kept, since a reader may still be in it: at worst that reader misses
 * a new tuple, and finds it under the lock. */
#include "lang/expr/pool.h"

#include "base/hash.h"
#include "base/slab.h"

#include <assert.h>
#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

enum { MAX_TUPLES = (1 << 29) - 4, FIRST_CAPACITY = 64 };

typedef struct {
    uint32_t capacity;
    const sd_tuple **tuples;    /* by id */
    _Atomic uint64_t entries[]; /* twice the capacity: 32 bits of hash above id + 1; 0 is free */
} table;

struct sd_pool {
    table *_Atomic table;
    char padding[64]; /* keeps what writers change off the readers' cache line */
    pthread_mutex_t lock;
    sd_arena arena;
    uint32_t count;
    sd_slab tuples;
};

static void insert(table *t, uint64_t entry) {
    uint32_t mask = 2 * t->capacity - 1, at = (uint32_t)(entry >> 32) & mask;
    while (atomic_load_explicit(&t->entries[at], memory_order_relaxed))
        at = (at + 1) & mask;
    atomic_store_explicit(&t->entries[at], entry, memory_order_release);
}

static sd_status grow(sd_pool *pool) {
    table *old = pool->table;
    uint32_t capacity = old ? 2 * old->capacity : FIRST_CAPACITY;
    table *t = sd_alloc(&pool->arena, 1, sizeof *t + 2 * (size_t)capacity * sizeof *t->entries);
    if (!t)
        return SD_NO_MEMORY;
    t->capacity = capacity;
    SD_TRY(SD_NEW(&pool->arena, t->tuples, capacity));
    if (old) {
        memcpy(t->tuples, old->tuples, pool->count * sizeof *t->tuples);
        for (uint32_t at = 0; at < 2 * old->capacity; at++)
            if (old->entries[at])
                insert(t, old->entries[at]);
    }
    pool->table = t;
    return SD_OK;
}

static void release(void *resource) {
    sd_pool *pool = resource;
    pthread_mutex_destroy(&pool->lock);
    sd_arena_free(&pool->arena);
}

sd_status sd_pool_new(sd_arena *arena, sd_pool **out) {
    sd_pool *pool;
    SD_TRY(SD_NEW(arena, pool, 1));
    if (pthread_mutex_init(&pool->lock, NULL))
        return SD_NO_MEMORY;
    SD_TRY(sd_defer(arena, release, pool));
    pool->tuples.arena = &pool->arena;
    *out = pool;
    return grow(pool);
}

static uint32_t find(const sd_pool *pool, const sd_pool_key *k) {
    const table *t = atomic_load_explicit(&pool->table, memory_order_acquire);
    for (uint32_t at = k->hash;; at++) {
        uint64_t entry = atomic_load_explicit(&t->entries[at & (2 * t->capacity - 1)], memory_order_acquire);
        if (!entry)
            return SD_NONE;
        if (entry >> 32 != k->hash)
            continue;
        const sd_tuple *tuple = t->tuples[(uint32_t)entry - 1];
        if (tuple->tag == k->tag && tuple->count == k->count &&
            (!k->count || !memcmp(tuple->items, k->items, k->count * sizeof *k->items)))
            return (uint32_t)entry - 1;
    }
}

static sd_status add_locked(sd_pool *pool, const sd_pool_key *k, uint32_t *id) {
    if ((*id = find(pool, k)) != SD_NONE)
        return SD_OK;
    if (pool->count == MAX_TUPLES)
        return SD_NO_MEMORY;
    if (pool->count == pool->table->capacity)
        SD_TRY(grow(pool));
    sd_tuple *tuple = sd_take(&pool->tuples, 1, sizeof *tuple + k->count * sizeof *k->items);
    if (!tuple)
        return SD_NO_MEMORY;
    tuple->tag = k->tag;
    tuple->count = k->count;
    if (k->count)
        memcpy(tuple->items, k->items, k->count * sizeof *k->items);
    *id = pool->count++;
    pool->table->tuples[*id] = tuple;
    insert(pool->table, (uint64_t)k->hash << 32 | pool->count);
    return SD_OK;
}

void sd_pool_expect(const sd_pool *pool, uint32_t tag, const int32_t *items, uint32_t count, sd_pool_key *out) {
    const table *t = atomic_load_explicit(&pool->table, memory_order_acquire);
    uint64_t hash = count ? sd_hash_bytes(items, count * sizeof *items) : 0;
    *out = (sd_pool_key){tag, count, (uint32_t)sd_hash_next(hash, tag), items};
    __builtin_prefetch((const void *)&t->entries[out->hash & (2 * t->capacity - 1)]);
}

sd_status sd_pool_add_key(sd_pool *pool, const sd_pool_key *key, uint32_t *id) {
    if ((*id = find(pool, key)) != SD_NONE)
        return SD_OK;
    pthread_mutex_lock(&pool->lock);
    sd_status status = add_locked(pool, key, id);
    pthread_mutex_unlock(&pool->lock);
    return status;
}

sd_status sd_pool_add(sd_pool *pool, uint32_t tag, const int32_t *items, uint32_t count, uint32_t *id) {
    sd_pool_key key;
    sd_pool_expect(pool, tag, items, count, &key);
    return sd_pool_add_key(pool, &key, id);
}

const sd_tuple *sd_pool_at(const sd_pool *pool, uint32_t id) {
    assert(id < pool->table->capacity && pool->table->tuples[id]);
    return atomic_load_explicit(&pool->table, memory_order_acquire)->tuples[id];
}
